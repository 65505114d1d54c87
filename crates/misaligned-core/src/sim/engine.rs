//! What a machine does: make work, queue it, and power up and down.

use super::{dust::Dust, flow::Flow};
use crate::{Exposure, Percent, RouteId, Work};

/// What a machine is doing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MachineState {
    /// On, but throttled to nothing.
    Idle,
    /// Making work.
    Working,
    /// Making work faster than its route takes it, with a queue that is full or nearly so.
    Overloaded,
    /// On its way to being off, which takes four seconds.
    ShuttingDown {
        /// From 0 to 1.
        progress: f32,
    },
    /// Making and emitting nothing. Its queue still drains.
    Off,
    /// On its way to being on, which takes four seconds.
    Booting {
        /// From 0 to 1.
        progress: f32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Power {
    On,
    Stopping { ticks: u8 },
    Off,
    Starting { ticks: u8 },
}

const SWITCHING_TICKS: u8 = 40;
/// An overload starts above one level of the queue and ends below another, so it cannot flicker.
const OVERLOADED_ABOVE: Percent = Percent(90);
const RELIEVED_BELOW: Percent = Percent(70);
/// What a full queue would let out in a tick. It falls with the square of the queue's level, so
/// a healthy queue stands between a tenth and a third full.
const FULL_RELEASE: Work = Work::FULL_OUTPUT.part(10, 1);
/// Empties the last of a queue.
const TRICKLE: Work = Work::FULL_OUTPUT.part(1, 200);
/// The emission of any working machine, and what full output adds to it.
const BASE_EMISSION: Percent = Percent(20);
const OUTPUT_EMISSION: Percent = Percent(55);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Engine {
    /// What it makes in a tick at full throttle.
    output: Work,
    /// How fast it drives its routes at full throttle.
    pump: Percent,
    overloaded: bool,
    pub throttle: Percent,
    pub power: Power,
    pub route: RouteId,
    pub queue: Work,
}

impl Engine {
    pub const QUEUE_CAPACITY: Work = Work::FULL_OUTPUT.part(40, 1);

    pub fn new(output: Work, pump: Percent, throttle: Percent, route: RouteId) -> Self {
        let (power, queue) = (Power::On, Work::ZERO);
        Self {
            output,
            pump,
            overloaded: false,
            throttle,
            power,
            route,
            queue,
        }
    }

    #[inline]
    pub fn state(&self) -> MachineState {
        let progress = |ticks| f32::from(ticks) / f32::from(SWITCHING_TICKS);
        match self.power {
            Power::On if self.throttle == Percent(0) => MachineState::Idle,
            Power::On if self.overloaded => MachineState::Overloaded,
            Power::On => MachineState::Working,
            Power::Stopping { ticks } => MachineState::ShuttingDown {
                progress: progress(ticks),
            },
            Power::Off => MachineState::Off,
            Power::Starting { ticks } => MachineState::Booting {
                progress: progress(ticks),
            },
        }
    }

    /// What it tries to make in a tick.
    pub fn effort(&self) -> Work {
        if self.power == Power::On {
            self.output * self.throttle
        } else {
            Work::ZERO
        }
    }

    /// How fast its routes run. They keep half their speed with no throttle, and so always drain.
    pub fn pumping(&self) -> Percent {
        let throttle = if self.power == Power::On {
            self.throttle.0
        } else {
            0
        };
        Percent((u16::from(self.pump.0) * (100 + u16::from(throttle)) / 200) as u8)
    }

    /// The Exposure in a tick that its present state calls for.
    pub fn emission(&self) -> Exposure {
        match self.state() {
            MachineState::Overloaded => Dust::FULL_EMISSION,
            MachineState::Working => {
                let by_output = Dust::FULL_EMISSION.part(self.effort().0, Work::FULL_OUTPUT.0);
                Dust::FULL_EMISSION * BASE_EMISSION + by_output * OUTPUT_EMISSION
            }
            _ => Exposure::ZERO,
        }
    }

    /// Runs for a tick, feeding `flow`. Returns the work made.
    pub fn work(&mut self, flow: &mut Flow) -> Work {
        self.power = match self.power {
            Power::Stopping { ticks } if ticks + 1 == SWITCHING_TICKS => Power::Off,
            Power::Starting { ticks } if ticks + 1 == SWITCHING_TICKS => Power::On,
            Power::Stopping { ticks } => Power::Stopping { ticks: ticks + 1 },
            Power::Starting { ticks } => Power::Starting { ticks: ticks + 1 },
            steady => steady,
        };

        let by_level = |work: Work| work.part(self.queue.0, Self::QUEUE_CAPACITY.0);
        let release = by_level(by_level(FULL_RELEASE)) + TRICKLE;
        flow.load(&mut self.queue, release);

        let made = self.effort().min(Self::QUEUE_CAPACITY - self.queue);
        self.queue += made;
        let limit = if self.overloaded {
            RELIEVED_BELOW
        } else {
            OVERLOADED_ABOVE
        };
        self.overloaded = self.queue > Self::QUEUE_CAPACITY * limit;
        made
    }
}
