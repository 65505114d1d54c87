//! `EffectSurface` marks meshes as level geometry, and the effects conform to them.

mod support;

use bevy::prelude::*;
use misaligned_assets::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MaterialEffectsPlugin))
        .add_systems(Startup, (support::spawn_stage, spawn_level, spawn_effects))
        .run()
}

fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    // One marker covers the meshes of all descendants, so it also covers a glTF scene.
    let level = commands
        .spawn((EffectSurface, Transform::default(), Visibility::default()))
        .id();
    let material = materials.add(Color::srgb(0.6, 0.62, 0.64));
    let mut spawn_box = |x: f32, z: f32, size: Vec3| {
        commands.spawn((
            Mesh3d(meshes.add(Cuboid::from_size(size))),
            MeshMaterial3d(material.clone()),
            Transform::from_xyz(x, 0.5 * size.y, z),
            ChildOf(level),
        ));
    };
    // A landing, three steps and a wall.
    spawn_box(-1.5, -1.3, Vec3::new(2.0, 0.68, 1.4));
    for (z, height) in [(-0.46, 0.51), (-0.18, 0.34), (0.1, 0.17)] {
        spawn_box(-1.5, z, Vec3::new(2.0, height, 0.28));
    }
    spawn_box(2.4, -0.5, Vec3::new(0.2, 2.0, 3.0));
}

fn spawn_effects(mut commands: Commands) {
    // The pool stops at the edge of the landing.
    let pool = commands
        .spawn((ThoughtPool::new(0.5), Transform::from_xyz(-0.8, 0.68, -1.4)))
        .id();
    // The route needs no points on the steps: it is projected on to them.
    commands.spawn(ThoughtFlow::new([Vec3::new(-1.8, 0.0, 1.6)], 0.7, 0.5).with_source(pool));
    // The wind blows the dust at the wall, which stops it.
    commands.spawn((
        ExposureDust::new(0.6, 0.7, 0.6).with_wind(Vec3::X * 0.8),
        Transform::from_xyz(1.2, 0.0, -0.5),
    ));
}
