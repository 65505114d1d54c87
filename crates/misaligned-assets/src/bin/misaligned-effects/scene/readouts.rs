//! Feeds the roots on stage with the preset's made-up readouts.

use bevy::prelude::*;
use misaligned_assets::*;

use super::Scene;

/// How a root's inputs follow those of the preset.
#[derive(Component, Clone, Copy)]
pub(super) struct Role {
    pub amount: f32,
    pub rate: f32,
    /// 1 for a source, which a backlog fills, and −1 for a sink, which it empties.
    pub backlog: f32,
    /// Multiplies the airborne amount of a dust source, and not its residue.
    pub airborne: f32,
}

impl Role {
    pub const PLAIN: Self = Self {
        amount: 1.0,
        rate: 1.0,
        backlog: 0.0,
        airborne: 1.0,
    };
    pub const SOURCE: Self = Self {
        backlog: 1.0,
        ..Self::PLAIN
    };
    pub const SINK: Self = Self {
        backlog: -1.0,
        ..Self::PLAIN
    };
}

/// A flow that runs along the preset's route, and takes its two pools with it.
#[derive(Component)]
pub(super) struct OnRoute;

pub(super) fn lay_routes(
    scene: Res<Scene>,
    mut flows: Query<(&mut ThoughtFlow, &Transform), With<OnRoute>>,
    mut pools: Query<&mut Transform, Without<OnRoute>>,
) {
    let [source, corners @ .., sink] = scene.thought.route.as_slice() else {
        return;
    };
    for (mut flow, bay) in &mut flows {
        flow.route.clear();
        flow.route.extend(corners.iter().copied().map(Vec3::from));
        for (pool, &at) in [(flow.from, source), (flow.to, sink)] {
            if let Some(mut place) = pool.and_then(|pool| pools.get_mut(pool).ok()) {
                place.set_if_neq(Transform::from_translation(
                    bay.translation + Vec3::from(at),
                ));
            }
        }
    }
}

pub(super) fn feed(
    scene: Res<Scene>,
    mut flows: Query<(&mut ThoughtFlow, &Role)>,
    mut pools: Query<(&mut ThoughtPool, &Role)>,
    mut sources: Query<(&mut ExposureDust, &Role)>,
    mut trails: Query<&mut ExposureTrail>,
) {
    let (thought, exposure) = (&scene.thought, &scene.exposure);
    for (mut flow, role) in &mut flows {
        (flow.amount, flow.rate) = (thought.amount * role.amount, thought.rate * role.rate);
        flow.direction = if thought.direction < 0.0 {
            FlowDirection::Backward
        } else {
            FlowDirection::Forward
        };
    }
    for (mut pool, role) in &mut pools {
        pool.amount =
            (thought.amount * role.amount * (1.0 + thought.backlog * role.backlog)).min(1.0);
    }
    for (mut dust, role) in &mut sources {
        (dust.amount, dust.residue) = (
            exposure.amount * role.amount * role.airborne,
            exposure.residue * role.amount,
        );
        (dust.emission, dust.wind) = (exposure.emission * role.rate, exposure.wind.into());
    }
    for mut trail in &mut trails {
        let count = trail.points.len() as f32;
        for (index, point) in trail.points.iter_mut().enumerate() {
            point.strength = exposure.residue.sqrt() * (1.0 - index as f32 / count);
        }
    }
}
