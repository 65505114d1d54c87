//! The marker over the selected machine, and selection by a click on a cabinet.

use bevy::{light::NotShadowCaster, prelude::*};
use misaligned_stage::{chalk, furniture::MACHINE};

use crate::{
    basement::{Basement, on_floor, standing},
    selection::{DRAG_THRESHOLD, Selected},
};

/// The height of a machine with its monitor, in metres.
const HEIGHT: f32 = MACHINE.y + 0.82;

/// Hangs over the selected machine.
#[derive(Component)]
pub struct Marker;

pub fn spawn_marker(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    let pointer = Cone::new(0.16, 0.3)
        .mesh()
        .build()
        .rotated_by(Quat::from_rotation_x(std::f32::consts::PI));
    commands.spawn((
        Marker,
        Mesh3d(meshes.add(pointer.translated_by(Vec3::Y * (HEIGHT + 0.3)))),
        MeshMaterial3d(materials.add(chalk::unlit(LinearRgba::rgb(0.05, 0.45, 0.75)))),
        NotShadowCaster,
    ));
}

pub fn mark(
    sim: Res<Basement>,
    selected: Res<Selected>,
    mut marker: Single<&mut Transform, With<Marker>>,
) {
    let machine = &sim.layout()[selected.0];
    marker.set_if_neq(standing(machine.position, machine.facing));
}

/// Runs after the frame's pointer events, so a cabinet takes precedence over liquid behind it.
pub fn click(
    (buttons, window): (Res<ButtonInput<MouseButton>>, Single<&Window>),
    camera: Single<(&Camera, &GlobalTransform)>,
    (sim, mut selected): (Res<Basement>, ResMut<Selected>),
    mut pressed_at: Local<Vec2>,
) {
    let Some(cursor) = window.cursor_position() else {
        return;
    };
    if buttons.just_pressed(MouseButton::Left) {
        *pressed_at = cursor;
    }
    if !buttons.just_released(MouseButton::Left) || cursor.distance(*pressed_at) > DRAG_THRESHOLD {
        return;
    }
    let Ok(ray) = camera.0.viewport_to_world(camera.1, cursor) else {
        return;
    };
    let ray = RayCast3d::from_ray(ray, f32::MAX);
    let hits = sim.layout().machine_ids().filter_map(|id| {
        let area = sim.layout()[id].footprint();
        let body = Aabb3d::from_min_max(on_floor(area.min), on_floor(area.max) + Vec3::Y * HEIGHT);
        Some((ray.aabb_intersection_at(&body)?, id))
    });
    if let Some((_, id)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
        selected.0 = id;
    }
}
