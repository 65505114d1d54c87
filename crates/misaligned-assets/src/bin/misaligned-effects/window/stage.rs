//! The part of the window that shows the scene: its cameras, and the mouse that orbits them.

use bevy::{
    camera::{CameraOutputMode, Viewport, visibility::RenderLayers},
    prelude::*,
    render::render_resource::BlendState,
};
use bevy_egui::{EguiGlobalSettings, EguiPostUpdateSet, PrimaryEguiContext};
use bevy_panorbit_camera::{ActiveCameraData, PanOrbitCamera, PanOrbitCameraSystemSet};
use misaligned_assets::Level;
use misaligned_stage::rig;

use super::{View, view};
use crate::{
    preset::Orbit,
    scene::{Scene, SceneSystems, camera::Pane},
};

/// What the panel leaves of the window.
#[derive(Resource, Default)]
pub struct StageArea {
    /// In logical pixels.
    pub rect: Rect,
    /// Whether the mouse is the camera's: it is over the stage, and no drag began elsewhere.
    pub has_mouse: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<StageArea>()
        .configure_sets(
            PostUpdate,
            PanOrbitCameraSystemSet.after(EguiPostUpdateSet::EndPass),
        )
        .add_systems(
            Update,
            (
                exchange.before(view::compose),
                fit_panes.after(SceneSystems),
            ),
        )
        .add_systems(
            PostUpdate,
            lend_mouse
                .after(EguiPostUpdateSet::EndPass)
                .before(PanOrbitCameraSystemSet),
        );
    let world = app.world_mut();
    world
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    for index in 0..Level::ALL.len() {
        let camera = Camera {
            order: index as isize,
            is_active: index == 0,
            ..default()
        };
        let mut pane = world.spawn((rig::camera(), camera, Pane(index)));
        if index == 0 {
            pane.insert(PanOrbitCamera::default());
        }
    }
    let over_the_stage = Camera {
        order: Level::ALL.len() as isize,
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        clear_color: ClearColorConfig::Custom(Color::NONE),
        ..default()
    };
    world.spawn((
        PrimaryEguiContext,
        Camera2d,
        Msaa::Off,
        RenderLayers::none(),
        over_the_stage,
    ));
}

fn fit_panes(
    area: Res<StageArea>,
    scene: Res<Scene>,
    window: Single<&Window>,
    mut panes: Query<(&mut Camera, &Pane)>,
) {
    let count = scene.rooms().count() as u32;
    let whole = window.physical_size().max(UVec2::ONE);
    let [least, most] = [area.rect.min, area.rect.max]
        .map(|corner| (corner * window.scale_factor()).round().as_uvec2());
    let least = least.min(whole - 1);
    let size = (most.min(whole).saturating_sub(least) / UVec2::new(count, 1)).max(UVec2::ONE);
    for (mut camera, &Pane(index)) in &mut panes {
        camera.is_active = (index as u32) < count;
        camera.viewport = Some(Viewport {
            physical_position: (least + UVec2::X * size.x * index as u32).min(whole - size),
            physical_size: size,
            ..default()
        });
    }
}

fn lend_mouse(
    area: Res<StageArea>,
    camera: Single<Entity, With<PanOrbitCamera>>,
    mut active: ResMut<ActiveCameraData>,
) {
    *active = ActiveCameraData {
        entity: area.has_mouse.then_some(*camera),
        viewport_size: Some(area.rect.size()),
        window_size: Some(area.rect.size()),
        manual: true,
    };
}

/// Copies whichever has changed to the other: the mouse-driven camera, or the view's.
fn exchange(
    mut view: ResMut<View>,
    mut camera: Single<&mut PanOrbitCamera>,
    mut agreed: Local<Option<(Orbit, [f32; 3], Vec3)>>,
) {
    let pose = |camera: &PanOrbitCamera| {
        [camera.radius, camera.yaw, camera.pitch].map(Option::unwrap_or_default)
    };
    match &*agreed {
        Some((orbit, old, focus)) if *orbit == view.camera => {
            let [distance, yaw, pitch] = pose(&camera);
            if (pose(&camera), camera.focus) != (*old, *focus) {
                let (yaw, pitch) = (yaw.to_degrees() % 360.0, pitch.to_degrees());
                view.camera = Orbit {
                    distance,
                    yaw,
                    pitch,
                    focus: camera.focus.into(),
                    ..view.camera
                };
                misaligned_preset::clamp(&mut view.camera);
            }
        }
        _ => {
            let Orbit {
                distance,
                yaw,
                pitch,
                focus,
                ..
            } = view.camera;
            **camera = misaligned_stage::window::orbit(focus.into(), distance, yaw, pitch);
        }
    }
    *agreed = Some((view.camera.clone(), pose(&camera), camera.focus));
}
