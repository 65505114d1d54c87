//! Values that follow an input without a jump.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::time::SplitTime;
use crate::clock::EffectClock;

/// The time constants in one easing time. They cover 95% of a step.
const STIFFNESS: f32 = 4.75;

/// The time constants after which a value is exactly at its goal, so that a paused image is still.
const ARRIVAL: f32 = 14.0;

/// Four critically damped followers, as a closed form of real time that `easing.wesl` evaluates too.
/// It changes only when a goal does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Eased {
    /// The value at `start`, less `goal`.
    gap: Vec4,
    /// The change in one time constant, at `start`.
    velocity: Vec4,
    goal: Vec4,
    start: SplitTime,
    /// The time constants in a second, or 0 at rest.
    stiffness: f32,
    padding: f32,
}

impl Eased {
    /// At rest at `value`.
    pub fn new(value: Vec4) -> Self {
        Self {
            goal: value,
            ..default()
        }
    }

    /// The gap and the velocity at `time`, or `None` after arrival.
    fn evaluate(&self, time: SplitTime) -> Option<[Vec4; 2]> {
        let t = time.subtract(self.start) * self.stiffness;
        (self.stiffness > 0.0 && t < ARRIVAL).then(|| {
            let (pull, decay) = ((self.velocity + self.gap) * t, (-t).exp());
            [(self.gap + pull) * decay, (self.velocity - pull) * decay]
        })
    }

    pub fn get_goal(&self) -> Vec4 {
        self.goal
    }

    pub fn get_value(&self, clock: &EffectClock) -> Vec4 {
        let state = self.evaluate(SplitTime::from_seconds(clock.real_seconds()));
        state.map_or(self.goal, |[gap, _]| self.goal + gap)
    }

    pub fn has_arrived(&self, clock: &EffectClock) -> bool {
        self.evaluate(SplitTime::from_seconds(clock.real_seconds()))
            .is_none()
    }

    /// Moves towards `goal` over `duration` seconds, from the start of this frame on. With a
    /// `duration` of 0 it arrives at once.
    pub fn set_goal(&mut self, goal: Vec4, duration: f32, clock: &EffectClock) {
        let start = clock.real_seconds() - f64::from(clock.real_delta());
        self.set_goal_at(goal, duration, SplitTime::from_seconds(start));
    }

    fn set_goal_at(&mut self, goal: Vec4, duration: f32, start: SplitTime) {
        if duration < 1e-6 {
            *self = Self::new(goal);
        } else if goal != self.goal {
            let [gap, velocity] = self.evaluate(start).unwrap_or_default();
            *self = Self {
                gap: self.goal + gap - goal,
                velocity,
                goal,
                start,
                stiffness: STIFFNESS / duration,
                padding: 0.0,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get_value_at(eased: &Eased, seconds: f64) -> f32 {
        let state = eased.evaluate(SplitTime::from_seconds(seconds));
        eased.goal.x + state.map_or(0.0, |[gap, _]| gap.x)
    }

    #[test]
    fn a_step_is_95_percent_done_after_its_duration_and_then_arrives_exactly() {
        for start in [0.0, 1e7 + 0.9] {
            let mut eased = Eased::default();
            eased.set_goal_at(Vec4::ONE, 0.5, SplitTime::from_seconds(start));
            assert_eq!(get_value_at(&eased, start), 0.0);
            assert!((get_value_at(&eased, start + 0.5) - 0.95).abs() < 0.002);
            assert_eq!(get_value_at(&eased, start + 2.0), 1.0);
        }
    }

    #[test]
    fn a_new_goal_keeps_the_value_and_the_velocity() {
        let mut eased = Eased::default();
        eased.set_goal_at(Vec4::ONE, 0.5, SplitTime::from_seconds(0.0));
        let before = [0.099, 0.1].map(|seconds| get_value_at(&eased, seconds));
        eased.set_goal_at(Vec4::ZERO, 0.5, SplitTime::from_seconds(0.1));
        let after = [0.1, 0.101].map(|seconds| get_value_at(&eased, seconds));
        assert!((before[1] - after[0]).abs() < 1e-6);
        assert!(((after[1] - after[0]) / (before[1] - before[0]) - 1.0).abs() < 0.03);
    }
}
