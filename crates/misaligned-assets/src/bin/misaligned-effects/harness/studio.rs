//! The lab's scene in a headless renderer.

use std::time::Duration;

use bevy::{
    log::{Level, LogPlugin, tracing::dispatcher},
    prelude::*,
};
use misaligned_assets::{EffectClock, EffectStats, receive_render_stats};
use misaligned_capture::{Capture, RgbImage};
use misaligned_stage::{Failure, output::print_stats};

use super::limits::{self, DrawGate};
use crate::{
    request::Request,
    scene::{self, Scene},
};

/// The longer side, in pixels, of the render target of a dry run.
const DRY_RUN_SIDE: u32 = 512;

/// A rendered image, and what it shows.
pub struct Frame {
    pub image: RgbImage,
    pub stats: EffectStats,
}

pub struct Studio {
    capture: Capture,
    prints_stats: bool,
    /// The number of scenes that have been loaded.
    scene_count: u64,
}

impl Studio {
    pub fn new(prints_stats: bool) -> Result<Self, Failure> {
        // A warning of the plugin becomes one refusal, and is not also logged for each root.
        if !dispatcher::has_been_set() {
            App::new().add_plugins(LogPlugin {
                level: Level::WARN,
                filter: format!("{},misaligned_assets=off", Capture::LOG_FILTER),
                ..default()
            });
        }
        let mut capture = Capture::new((scene::plugin, limits::plugin))?.waiting_for(|world| {
            let stats = world.resource::<EffectStats>();
            !stats.baking || stats.warning.is_some()
        });
        capture
            .world_mut()
            .spawn((misaligned_stage::rig::camera(), Capture::camera()));
        Ok(Self {
            capture,
            prints_stats,
            scene_count: 0,
        })
    }

    /// A number that changes whenever another scene is loaded.
    pub fn get_scene_id(&self) -> u64 {
        self.scene_count
    }

    /// Fails as [`render_still`](Self::render_still) would on a limit, and draws nothing.
    pub fn check_limits(&mut self, request: &Request, size: UVec2) -> Result<(), Failure> {
        let divisor = size.max_element().div_ceil(DRY_RUN_SIDE);
        self.load_scene(request, (size / divisor).max(UVec2::ONE), true)
            .map(drop)
    }

    /// The settled frame of `request`. It does not depend on what was rendered before.
    pub fn render_still(&mut self, request: &Request, size: UVec2) -> Result<Frame, Failure> {
        self.load_scene(request, size, false)
    }

    /// The frame `step` after the last one, as the scene eases towards the preset of `request`.
    pub fn render_next_frame(
        &mut self,
        request: &Request,
        size: UVec2,
        step: Duration,
    ) -> Result<Frame, Failure> {
        limits::check_preset(&request.preset).map_err(|refusal| refusal.into_failure(request))?;
        let world = self.capture.world_mut();
        // A ramp of `time` replaces the clock.
        if world.resource::<Scene>().time != request.preset.time {
            let mut clock = world.resource_mut::<EffectClock>();
            clock.paused = true;
            clock.seek(request.preset.time);
        }
        world
            .resource_mut::<Scene>()
            .set_if_neq(Scene::from(request.preset.clone()));
        let image = self.capture.frame(size, step)?;
        self.finish_frame(request, image)
    }

    /// Prints the `stats` of a frame of `request`, if `--stats` was given.
    pub fn report_stats(&self, request: &Request, stats: &EffectStats) -> Result<(), Failure> {
        if !self.prints_stats {
            return Ok(());
        }
        print_stats(&request.name, stats, self.capture.adapter())
    }

    fn load_scene(
        &mut self,
        request: &Request,
        size: UVec2,
        is_dry_run: bool,
    ) -> Result<Frame, Failure> {
        limits::check_preset(&request.preset).map_err(|refusal| refusal.into_failure(request))?;
        self.scene_count += 1;
        let world = self.capture.world_mut();
        world.resource_mut::<DrawGate>().is_dry_run = is_dry_run;
        world.resource_mut::<EffectClock>().paused = false;
        scene::restart(world, request.preset.clone());
        self.capture.warm_up(size)?;
        // A full buffer is known only once a frame is drawn. A second such frame would be as slow.
        self.check_drawn_frame(request)?;
        self.capture
            .world_mut()
            .resource_mut::<EffectClock>()
            .settle();
        let image = self.capture.frame(size, Duration::ZERO)?;
        self.finish_frame(request, image)
    }

    /// Returns the statistics of the last frame, unless it was refused or is incomplete.
    fn check_drawn_frame(&mut self, request: &Request) -> Result<EffectStats, Failure> {
        let world = self.capture.world_mut();
        receive_render_stats(world);
        let stats = world.resource::<EffectStats>().clone();
        let refusal = world.resource::<DrawGate>().refusal.clone();
        match refusal.or_else(|| limits::check_frame(world.resource::<Scene>(), &stats).err()) {
            Some(refusal) => Err(refusal.into_failure(request)),
            None => Ok(stats),
        }
    }

    fn finish_frame(&mut self, request: &Request, image: RgbImage) -> Result<Frame, Failure> {
        let stats = self.check_drawn_frame(request)?;
        Ok(Frame { image, stats })
    }
}
