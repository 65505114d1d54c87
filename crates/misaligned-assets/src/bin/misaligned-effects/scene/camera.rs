use bevy::{
    camera::{Exposure, ScalingMode},
    core_pipeline::tonemapping::Tonemapping,
    post_process::dof::{DepthOfField, DepthOfFieldMode},
    prelude::*,
};

use super::Scene;
use crate::preset::{Orbit, Tonemapper};

/// The blur of the far distance at a defocus of 1, as a share of the picture's height.
const WIDEST_BLUR: f32 = 0.03;

/// The distance from the focus to the farthest corner of the room.
pub fn room_radius(scene: &Scene) -> f32 {
    0.5 * scene.get_floor_plan().size().length() + Vec3::from(scene.camera.focus).length() + 3.5
}

/// How far the camera stands from its focus. An orthographic one zooms, and stays outside the room.
pub fn standoff(scene: &Scene) -> f32 {
    if scene.camera.orthographic {
        room_radius(scene)
    } else {
        scene.camera.distance
    }
}

/// A camera on one of the rooms that stand side by side. Any other looks at the first.
#[derive(Component, Clone, Copy)]
pub struct Pane(pub usize);

type Lens = (
    &'static mut Projection,
    &'static mut Tonemapping,
    &'static mut Exposure,
);

/// A lens that blurs the far distance by the same share of the picture, wherever it is focused.
fn depth_of_field(defocus: f32, distance: f32, fov: f32) -> DepthOfField {
    let sensor_height = 0.02 * distance;
    let focal_length = 0.5 * sensor_height / (0.5 * fov).tan();
    let blur = defocus * WIDEST_BLUR * sensor_height;
    DepthOfField {
        mode: DepthOfFieldMode::Bokeh,
        focal_distance: distance,
        sensor_height,
        aperture_f_stops: focal_length * focal_length / (blur * (distance - focal_length)),
        ..default()
    }
}

pub(super) fn place(
    scene: Res<Scene>,
    mut cameras: Query<(Entity, &mut Transform, Lens, Option<&Pane>)>,
    mut commands: Commands,
) {
    for (camera, mut transform, (mut projection, mut tonemapping, mut exposure), pane) in
        &mut cameras
    {
        let Some(room) = scene.rooms().nth(pane.map_or(0, |pane| pane.0)) else {
            continue;
        };
        let Orbit {
            distance,
            yaw,
            pitch,
            focus,
            field_of_view,
            defocus,
            orthographic,
        } = scene.camera;
        let fov = field_of_view.to_radians();
        if defocus > 0.0 && !orthographic {
            commands
                .entity(camera)
                .try_insert(depth_of_field(defocus, distance, fov));
        } else {
            commands.entity(camera).try_remove::<DepthOfField>();
        }
        *transform = misaligned_stage::rig::on_orbit(
            room.origin + Vec3::from(focus),
            standoff(&scene),
            yaw,
            pitch,
        );

        let far = standoff(&scene) + room_radius(&scene);
        *projection = if orthographic {
            Projection::Orthographic(OrthographicProjection {
                far,
                scale: distance,
                scaling_mode: ScalingMode::FixedVertical {
                    viewport_height: 2.0 * (0.5 * fov).tan(),
                },
                ..OrthographicProjection::default_3d()
            })
        } else {
            Projection::Perspective(PerspectiveProjection {
                fov,
                near: 0.05,
                far,
                ..default()
            })
        };

        exposure.ev100 = Exposure::default().ev100 - scene.stage.exposure;
        *tonemapping = match scene.stage.tonemapper {
            Tonemapper::Neutral => Tonemapping::KhronosPbrNeutral,
            Tonemapper::TonyMcMapface => Tonemapping::TonyMcMapface,
            Tonemapper::Agx => Tonemapping::AgX,
            Tonemapper::Aces => Tonemapping::AcesFitted,
            Tonemapper::Linear => Tonemapping::Linear,
        };
    }
}
