//! How far liquid has travelled, kept so that a change of speed never makes it jump.

use bevy::prelude::*;

use super::time::Phase;
use crate::{
    clock::EffectClock,
    warning::{WarningKind, Warnings},
};

/// Where a root's liquid is in its pattern. The plugin adds it, and keeps it up to date.
///
/// An image is a function of this, the inputs, the look, the seed, the time and the camera. Save
/// it and spawn a root with it to have every slug where it was. Most games can ignore it.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets::phase"]
pub struct EffectPhase {
    /// The travel of the root's [`ThoughtFlow`](crate::ThoughtFlow).
    pub flow: PhaseAnchor,
    /// The travel that stirs the root's [`ThoughtPool`](crate::ThoughtPool).
    pub pool: PhaseAnchor,
    /// The distance along the route of the place where it first started, in metres. It keeps the
    /// pattern still when the route is extended or trimmed.
    pub route_start: f32,
}

/// The last change of speed. The default is at time zero, so a root that has kept one speed looks
/// the same however late it was spawned.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Default)]
#[type_path = "misaligned_assets::phase"]
pub struct PhaseAnchor {
    /// In seconds of the [`EffectClock`].
    pub time: f64,
    /// How far the liquid had come by then, in metres at an [`EffectScale`](crate::EffectScale) of 1.
    pub travel: f64,
}

/// Resets the `phase` of `root`, with a warning, if it is not finite or is too large.
pub(crate) fn validate_phase(root: Entity, phase: &mut Mut<EffectPhase>, warnings: &mut Warnings) {
    let EffectPhase {
        flow,
        pool,
        route_start,
    } = **phase;
    let values = [
        flow.time,
        flow.travel,
        pool.time,
        pool.travel,
        route_start.into(),
    ];
    if !values
        .iter()
        .all(|value| value.abs() <= 100.0 * EffectClock::MAX_SECONDS)
    {
        warnings.warn_once(
            root,
            WarningKind::Input,
            "its phase is not finite or is too large; it is reset",
        );
        **phase = default();
    }
}

/// The velocity since a [`PhaseAnchor`], in metres a second.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct AnchoredVelocity(Option<f32>);

impl AnchoredVelocity {
    /// Changes the velocity at the time `now`. If it differs, `anchor` moves to that time.
    pub fn set(&mut self, mut anchor: Mut<PhaseAnchor>, now: f64, velocity: f32) {
        let previous = self.0.replace(velocity).unwrap_or(velocity);
        if previous != velocity {
            anchor.travel += f64::from(previous) * (now - anchor.time);
            anchor.time = now;
        }
    }

    /// The travel at the time `now`.
    pub fn get_travel(self, anchor: PhaseAnchor, now: f64) -> f64 {
        anchor.travel + f64::from(self.0.unwrap_or_default()) * (now - anchor.time)
    }

    /// The travel from `anchor` on, plus `offset`, in cycles of the length `period`.
    pub fn get_phase(self, anchor: PhaseAnchor, offset: f32, period: f32) -> Phase {
        let period = f64::from(period);
        let frequency = f64::from(self.0.unwrap_or_default()) / period;
        Phase::new(
            anchor.time,
            (anchor.travel + f64::from(offset)) / period,
            frequency,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_change_of_velocity_moves_the_anchor() {
        let mut world = World::new();
        let mut root = world.spawn(EffectPhase::default());
        let mut anchored = AnchoredVelocity::default();
        let anchors =
            [(10.0, 2.0), (11.0, 0.5), (13.0, 0.5), (15.0, 0.0)].map(|(now, velocity)| {
                let phase = root.get_mut::<EffectPhase>().unwrap();
                anchored.set(phase.map_unchanged(|phase| &mut phase.flow), now, velocity);
                let PhaseAnchor { time, travel } = root.get::<EffectPhase>().unwrap().flow;
                (time, travel)
            });
        assert_eq!(
            anchors,
            [(0.0, 0.0), (11.0, 22.0), (11.0, 22.0), (15.0, 24.0)]
        );
    }
}
