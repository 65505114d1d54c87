//! The plugin in an app of its own: two pools, a flow between them, and a source of dust.

use bevy::prelude::*;
use misaligned_assets::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MaterialEffectsPlugin))
        .add_systems(Startup, (spawn_room, spawn_effects))
        .add_systems(Update, show_readouts)
        .run()
}

fn spawn_effects(mut commands: Commands) {
    let queue = commands
        .spawn((ThoughtPool::new(0.6), Transform::from_xyz(-2.0, 0.0, -0.5)))
        .id();
    let sink = commands
        .spawn((ThoughtPool::new(0.4), Transform::from_xyz(2.0, 0.0, 1.0)))
        .id();
    let route = [Vec3::new(-1.5, 0.0, 1.3)];
    commands.spawn(
        ThoughtFlow::new(route, 0.7, 0.5)
            .with_source(queue)
            .with_sink(sink),
    );
    commands.spawn((
        ExposureDust::new(0.5, 0.7, 0.6),
        Transform::from_xyz(-0.8, 0.0, -1.0),
    ));
}

/// A game would copy its own state here. The plugin eases whatever it is given.
fn show_readouts(time: Res<Time>, mut flow: Single<&mut ThoughtFlow>) {
    flow.rate = 0.55 + 0.4 * (0.3 * time.elapsed_secs()).sin();
}

fn spawn_room(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(20.0)))),
        MeshMaterial3d(materials.add(Color::srgb(0.7, 0.72, 0.74))),
    ));
    commands.spawn((
        DirectionalLight {
            illuminance: 3500.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_xyz(2.0, 4.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 3.0, 4.5).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}
