//! A flow fills and drains, a pool is spawned and despawned, and dust bursts. Each change is a
//! transition.

mod support;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use misaligned_assets::prelude::*;

const PERIOD: Duration = Duration::from_secs(3);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MaterialEffectsPlugin))
        .add_systems(Startup, (support::spawn_stage, spawn_flow))
        .add_systems(Update, update_extent)
        .add_systems(
            Update,
            (toggle_pool, trigger_burst).run_if(on_timer(PERIOD)),
        )
        .run()
}

fn spawn_flow(mut commands: Commands) {
    let route = [Vec3::new(-2.5, 0.0, 1.2), Vec3::new(2.5, 0.0, 1.2)];
    commands.spawn((
        ThoughtFlow::new(route, 0.7, 0.5),
        FlowExtent {
            start: 0.0,
            end: 0.0,
        },
    ));
}

/// Advances the front for one `PERIOD`, and the tail for the next. The route is dry for the third.
fn update_extent(time: Res<Time>, mut extent: Single<&mut FlowExtent>) {
    let progress = (time.elapsed_secs() / PERIOD.as_secs_f32()) % 3.0;
    extent.end = progress.min(1.0);
    extent.start = (progress - 1.0).clamp(0.0, 1.0);
}

fn toggle_pool(pools: Query<Entity, With<ThoughtPool>>, mut commands: Commands) {
    if let Ok(pool) = pools.single() {
        commands.entity(pool).despawn();
    } else {
        commands.spawn((ThoughtPool::new(0.8), Transform::from_xyz(-1.5, 0.0, -0.8)));
    }
}

fn trigger_burst(mut commands: Commands) {
    commands.trigger(ExposureBurst {
        position: Vec3::new(1.5, 0.3, -0.8),
        amount: 0.8,
        ..default()
    });
}
