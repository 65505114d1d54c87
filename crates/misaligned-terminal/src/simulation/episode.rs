//! Simulations that never forget their past, made safe to seek.
//!
//! Such a simulation starts afresh at fixed intervals, so reaching any moment replays one episode
//! at most.

use crate::{
    Frame,
    math::{Dice, smoothstep, tick},
};

/// The seconds in which an episode fades in, and out.
const FADE: f32 = 0.8;

/// A world that steps on a fixed tick.
pub(crate) trait World: Default {
    /// The steps in a second.
    const HERTZ: i64;
    /// The seconds in an episode.
    const SECONDS: i64;
    /// The parameters.
    type Rules;

    /// Starts again, in the same memory.
    fn seed(&mut self, rules: &Self::Rules, frame: &Frame, dice: Dice);

    /// Takes one step.
    fn step(&mut self, rules: &Self::Rules);
}

#[derive(Debug, Default)]
pub(crate) struct Episode<W> {
    world: W,
    /// The epoch and the episode that `world` shows.
    stamp: Option<(u64, i64)>,
    steps: i64,
}

impl<W: World> Episode<W> {
    /// The world at the frame's time, and how far it has faded in, from 0 to 1.
    pub(crate) fn reach(&mut self, rules: &W::Rules, frame: &Frame) -> (&W, f32) {
        let (now, length) = (tick(frame.motion, W::HERTZ as f64), W::HERTZ * W::SECONDS);
        let (number, steps) = (now.div_euclid(length), now.rem_euclid(length));
        let stamp = Some((frame.epoch, number));
        if std::mem::replace(&mut self.stamp, stamp) != stamp || steps < self.steps {
            self.world.seed(rules, frame, frame.dice.at(number));
            self.steps = 0;
        }
        (self.steps..steps).for_each(|_| self.world.step(rules));
        self.steps = steps;
        let from_ends = steps.min(length - steps) as f32 / W::HERTZ as f32;
        (&self.world, smoothstep(0.0, FADE, from_ends))
    }
}
