//! The state of a game, and the order of a tick.

pub(crate) mod dust;
pub(crate) mod engine;
pub(crate) mod flow;
pub(crate) mod tank;
pub(crate) mod walker;

use rand_chacha::ChaCha8Rng;

pub use engine::MachineState;

use crate::{Exposure, Layout, MachineId, Work};
use dust::Dust;
use engine::Engine;
use flow::Flow;
use tank::Tank;
use walker::Walker;

/// A game in progress. Start one with [`Sim::basement`] or [`Sim::with_machines`].
///
/// # Panics
///
/// Like indexing, a readout panics on an id that is not in this game's [`Layout`].
#[derive(Debug, Clone, PartialEq)]
pub struct Sim {
    pub(crate) layout: Layout,
    pub(crate) tick: u64,
    pub(crate) rng: ChaCha8Rng,
    /// One for each machine.
    pub(crate) engines: Vec<Engine>,
    /// One for each machine.
    pub(crate) dust: Vec<Dust>,
    /// One for each route.
    pub(crate) flows: Vec<Flow>,
    /// One for each sink.
    pub(crate) tanks: Vec<Tank>,
    /// One for each person.
    pub(crate) walkers: Vec<Walker>,
    pub(crate) totals: Totals,
}

/// All that has ever entered and left the game.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Totals {
    pub made: Work,
    pub consumed: Work,
    pub emitted: Exposure,
    pub removed: Exposure,
}

impl Sim {
    /// How many ticks make a second of game time.
    pub const TICKS_PER_SECOND: u32 = 10;

    /// Advances one tick, at a cost linear in the number of machines.
    pub fn step(&mut self) {
        self.tick += 1;
        // Downstream goes first, so that the room it makes can be filled in the same tick.
        for tank in &mut self.tanks {
            self.totals.consumed += tank.consume();
        }
        // A machine and its routes take their turn together, so that a large floor is read once.
        let machines = self.engines.iter_mut().zip(&mut self.dust);
        for ((engine, dust), machine) in machines.zip(&self.layout.machines) {
            for route in machine.routes {
                let tank = &mut self.tanks[self.layout[route].sink.0];
                self.flows[route.0].advance(engine.pumping(), tank);
            }
            self.totals.made += engine.work(&mut self.flows[engine.route.0]);
            self.tanks[self.layout[engine.route].sink.0].pressure += engine.effort();
            self.totals.emitted += dust.emit(engine.emission());
            self.totals.removed += dust.settle();
        }
        for (walker, person) in self.walkers.iter_mut().zip(&self.layout.people) {
            if walker.walk(&person.round, &mut self.rng) {
                let covers = |id: &&MachineId| self.layout[**id].drift_covers(walker.pose.position);
                let underfoot = person
                    .nearby
                    .iter()
                    .find(covers)
                    .map(|id| &mut self.dust[id.0]);
                walker.tread(underfoot, self.tick);
            }
            self.totals.removed += walker.drop_faded(self.tick);
        }
    }

    /// Advances many ticks.
    pub fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.step();
        }
    }
}
