//! What a sink does: hold work and consume it.

use std::mem;

use crate::{Percent, Work};

/// Below this level a sink slows in proportion, so that its pool shows how much it is given.
const FULL_PACE_FROM: Percent = Percent(70);
/// Empties the last of a pool.
const TRICKLE: Work = Work::FULL_OUTPUT.part(1, 100);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tank {
    /// The most that it consumes in a tick.
    pace: Work,
    /// What the machines that feed it tried to make in the last tick.
    pub pressure: Work,
    pub level: Work,
}

impl Tank {
    pub const CAPACITY: Work = Work::FULL_OUTPUT.part(120, 1);

    pub fn new(pace: Work) -> Self {
        Self {
            pace,
            pressure: Work::ZERO,
            level: Work::ZERO,
        }
    }

    /// How much it would take now.
    pub fn room(&self) -> Work {
        Self::CAPACITY - self.level
    }

    /// Runs for a tick. Returns the work consumed, which is none while it is choked.
    pub fn consume(&mut self) -> Work {
        let overrun = mem::take(&mut self.pressure) > self.pace;
        if overrun && self.level == Self::CAPACITY {
            return Work::ZERO;
        }
        let by_level = self
            .pace
            .part(self.level.0, (Self::CAPACITY * FULL_PACE_FROM).0);
        self.level.withdraw((by_level + TRICKLE).min(self.pace))
    }
}
