//! Small scenes to test in.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use misaligned_assets::*;

pub const FRAME: Duration = Duration::from_micros(16_667);

/// An app with no renderer, whose time steps a frame in each update.
pub fn bare_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, MaterialEffectsPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        // Nothing propagates visibility here.
        .add_observer(
            |added: On<Add<InheritedVisibility>>, mut all: Query<&mut InheritedVisibility>| {
                *all.get_mut(added.entity).unwrap() = InheritedVisibility::VISIBLE;
            },
        );
    app.finish();
    app
}

pub fn run(app: &mut App, frames: usize) -> EffectStats {
    (0..frames).for_each(|_| app.update());
    app.world().resource::<EffectStats>().clone()
}

/// A camera straight above a point of the floor.
pub fn above(x: f32, height: f32) -> (Camera3d, Transform) {
    (
        Camera3d::default(),
        Transform::from_xyz(x, height, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z),
    )
}

pub fn flow(route: &[[f32; 3]], rate: f32) -> ThoughtFlow {
    ThoughtFlow {
        route: route.iter().copied().map(Vec3::from).collect(),
        amount: 0.7,
        rate,
        ..default()
    }
}

pub fn dust() -> ExposureDust {
    ExposureDust {
        amount: 0.6,
        emission: 0.7,
        residue: 0.7,
        ..default()
    }
}

pub fn trail(points: impl IntoIterator<Item = [f32; 3]>) -> ExposureTrail {
    ExposureTrail {
        points: points
            .into_iter()
            .map(|at| TrailPoint {
                position: at.into(),
                strength: 0.8,
            })
            .collect(),
    }
}

pub fn counts(stats: &EffectStats) -> [u32; 3] {
    [stats.roots.close, stats.roots.medium, stats.roots.far]
}
