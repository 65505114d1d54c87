use std::time::{Duration, Instant};

use bevy::{
    app::{Plugins, TerminalCtrlCHandlerPlugin},
    camera::{RenderTarget, ShadowLodOrigin},
    light::cluster::GlobalClusterSettings,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{TextureFormat, TextureUsages},
        renderer::{RenderAdapterInfo, RenderDevice},
        view::NoIndirectDrawing,
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use image::RgbImage;

use crate::{CaptureError, draw_order, probe_adapter, readback, readiness};

/// How long a scene may take to load and compile.
const READY_TIMEOUT: Duration = Duration::from_secs(300);

/// The longer side of the target that frames are drawn to until the scene is ready.
const WARM_UP_SIDE: u32 = 32;

/// Frames that a new app needs before its first meshes are even queued.
const START_UP_FRAMES: usize = 2;

/// Marks the cameras that draw into the capture.
#[derive(Component)]
struct CaptureCamera;

/// Whether the renderer keeps the features whose order of work varies from run to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RenderMode {
    /// Direct draws in a fixed order, and light clustering on the CPU. Images have identical bytes.
    Repeatable,
    /// Bevy's defaults, with indirect draws and light clustering on the GPU. For benchmarks.
    Game,
}

/// A Bevy app without a window, whose time moves only when it is told to.
pub struct Capture {
    app: App,
    target: Option<(UVec2, Handle<Image>)>,
    is_loaded: Box<dyn Fn(&World) -> bool>,
}

impl Capture {
    /// Starts the renderer with Bevy's default plugins and `plugins`.
    pub fn new<M>(plugins: impl Plugins<M>) -> Result<Self, CaptureError> {
        Self::build(|app| _ = app.add_plugins(plugins))
    }

    /// Starts the renderer with Bevy's default plugins and whatever `build` adds.
    pub fn build(build: impl FnOnce(&mut App)) -> Result<Self, CaptureError> {
        Self::with_mode(RenderMode::Repeatable, build)
    }

    /// Like [`build`](Self::build), in the given `mode`.
    pub fn with_mode(mode: RenderMode, build: impl FnOnce(&mut App)) -> Result<Self, CaptureError> {
        probe_adapter()?;
        let mut app = App::new();
        let mut defaults = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(AssetPlugin {
                watch_for_changes_override: Some(false),
                ..default()
            })
            .set(LogPlugin {
                level: Level::WARN,
                filter: Self::LOG_FILTER.into(),
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        // A process has one logger, and may hold several captures.
        if bevy::log::tracing::dispatcher::has_been_set() {
            defaults = defaults.disable::<LogPlugin>();
        }
        app.add_plugins((defaults, readiness::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        if mode == RenderMode::Repeatable {
            app.add_plugins(draw_order::plugin)
                .register_required_components::<CaptureCamera, NoIndirectDrawing>();
        }
        build(&mut app);
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        if mode == RenderMode::Repeatable {
            world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
        }
        world
            .resource_mut::<Time<Virtual>>()
            .set_max_delta(Duration::MAX);

        let mut capture = Self {
            app,
            target: None,
            is_loaded: Box::new(|_| true),
        };
        for _ in 0..START_UP_FRAMES {
            capture.step(Duration::ZERO)?;
        }
        Ok(capture)
    }

    /// A log filter that hides what the renderer says about a healthy software adapter, and about
    /// shader imports that are still loading. A capture reports a wrong import as an error.
    pub const LOG_FILTER: &str = "wgpu=error,wgpu_hal=off,naga=warn,bevy_render::renderer=error,bevy_shader=error,bevy_egui=error,winit=error";

    /// Adds the app's own idea of being loaded, such as background work having finished.
    #[must_use]
    pub fn waiting_for(mut self, is_loaded: impl Fn(&World) -> bool + 'static) -> Self {
        self.is_loaded = Box::new(is_loaded);
        self
    }

    /// What a camera needs, at spawn, to draw into the capture.
    pub fn camera() -> impl Bundle {
        (
            CaptureCamera,
            ShadowLodOrigin,
            RenderTarget::None { size: UVec2::ONE },
        )
    }

    /// The app's world.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The app's world, to build or change the scene.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// The app, whose plugins have all finished.
    pub fn app_mut(&mut self) -> &mut App {
        &mut self.app
    }

    /// The name of the adapter that draws.
    pub fn adapter(&self) -> &str {
        &self.world().resource::<RenderAdapterInfo>().name
    }

    /// Waits until the scene is ready, with time standing still, and takes its picture.
    ///
    /// The waiting is done on a tiny target. `forget` runs after it, for an app to drop whatever
    /// it has learnt from those frames.
    pub fn still(
        &mut self,
        size: UVec2,
        forget: impl FnOnce(&mut World),
    ) -> Result<RgbImage, CaptureError> {
        self.warm_up(size)?;
        forget(self.world_mut());
        self.frame(size, Duration::ZERO)
    }

    /// The first part of [`still`](Self::still): waits until the scene is ready for an image of `size`.
    pub fn warm_up(&mut self, size: UVec2) -> Result<(), CaptureError> {
        self.check_size(size)?;
        let shrink = size.max_element().div_ceil(WARM_UP_SIDE);
        self.aim((size / shrink).max(UVec2::ONE));
        self.draw_whole_frame(Duration::ZERO)
    }

    /// Moves time on by `step`, and takes the next picture of a film.
    pub fn frame(&mut self, size: UVec2, step: Duration) -> Result<RgbImage, CaptureError> {
        self.check_size(size)?;
        let target = self.aim(size);
        self.draw_whole_frame(step)?;
        readback::read(self.app.sub_app(RenderApp).world(), &target)
    }

    /// Moves time on by `step`, runs one update and waits for the device. Reads nothing back.
    pub fn step(&mut self, step: Duration) -> Result<(), CaptureError> {
        self.update(step);
        self.wait_for_device()
    }

    /// Moves time on by `step` and runs one update, which submits a frame to the device.
    pub fn update(&mut self, step: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(step));
        self.app.update();
    }

    /// Blocks until the device has completed every submitted frame.
    pub fn wait_for_device(&self) -> Result<(), CaptureError> {
        readback::wait_for(self.world().resource())
    }

    fn check_size(&self, size: UVec2) -> Result<(), CaptureError> {
        let side = size.max_element();
        let limits = self.world().resource::<RenderDevice>().limits();
        let limit = limits.max_texture_dimension_2d;
        if side > limit {
            return Err(CaptureError::TooLarge { side, limit });
        }
        Ok(())
    }

    /// Points every capture camera at a target of this size.
    fn aim(&mut self, size: UVec2) -> Handle<Image> {
        let world = self.app.world_mut();
        let target = match self.target.take() {
            Some((old_size, target)) if old_size == size => target,
            _ => {
                let mut image =
                    Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
                (image.data, image.copy_on_resize) = (None, false);
                image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
                world.add_asset(image)
            }
        };
        let mut cameras =
            world.query_filtered::<(&mut RenderTarget, &mut Projection), With<CaptureCamera>>();
        for (mut aim, mut projection) in cameras.iter_mut(world) {
            if aim.as_image() != Some(&target) {
                *aim = target.clone().into();
                // Bevy reads a target's size again only when the projection changes.
                projection.set_changed();
            }
        }
        self.target = Some((size, target.clone()));
        target
    }

    fn draw_whole_frame(&mut self, mut step: Duration) -> Result<(), CaptureError> {
        let started = Instant::now();
        loop {
            self.step(std::mem::take(&mut step))?;
            if readiness::frame_is_whole(&self.app)? && (self.is_loaded)(self.world()) {
                return Ok(());
            }
            if started.elapsed() > READY_TIMEOUT {
                return Err(CaptureError::NeverReady(READY_TIMEOUT));
            }
        }
    }
}
