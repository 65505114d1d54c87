//! Liquid of one look merges wherever it meets, branches, crosses or touches. It needs no set-up.

mod support;

use bevy::prelude::*;
use misaligned_assets::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MaterialEffectsPlugin))
        .add_systems(Startup, (support::spawn_stage, spawn_effects))
        .run()
}

fn spawn_effects(mut commands: Commands) {
    let routes = [
        // Three flows that end at one point.
        [[-3.2, -2.0], [-1.8, -0.5]],
        [[-0.4, -2.0], [-1.8, -0.5]],
        [[-1.8, 1.6], [-1.8, -0.5]],
        // Two flows that cross.
        [[0.5, -2.0], [3.0, 0.0]],
        [[0.5, 0.0], [3.0, -2.0]],
    ];
    for route in routes {
        let points = route.map(|[x, z]| Vec3::new(x, 0.0, z));
        commands.spawn(ThoughtFlow::new(points, 0.7, 0.5));
    }
    // Two pools that touch.
    for (x, amount) in [(0.6, 0.9), (1.5, 0.7)] {
        commands.spawn((ThoughtPool::new(amount), Transform::from_xyz(x, 0.0, 1.3)));
    }
}
