//! Accounts of where all work and Exposure have gone. Each takes stock of the whole floor.

use crate::{Exposure, Sim, Work, sim::flow::Flow};

/// All the work in a game. `made` always equals the sum of the other fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WorkLedger {
    /// Made by machines since the start.
    pub made: Work,
    /// Waiting in queues.
    pub queued: Work,
    /// On routes.
    pub in_flight: Work,
    /// Waiting in sinks.
    pub in_sinks: Work,
    /// Consumed by sinks since the start.
    pub consumed: Work,
}

/// All the Exposure in a game. `emitted` always equals the sum of the other fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ExposureLedger {
    /// Emitted by machines, including what was there at the start.
    pub emitted: Exposure,
    /// In the air.
    pub airborne: Exposure,
    /// In drifts.
    pub residue: Exposure,
    /// On people's shoes.
    pub carried: Exposure,
    /// In footprints.
    pub in_trails: Exposure,
    /// Vented, cleaned away or faded since the start.
    pub removed: Exposure,
}

impl Sim {
    /// Takes stock of the work.
    pub fn work_ledger(&self) -> WorkLedger {
        WorkLedger {
            made: self.totals.made,
            queued: self.engines.iter().map(|engine| engine.queue).sum(),
            in_flight: self.flows.iter().map(Flow::count).sum(),
            in_sinks: self.tanks.iter().map(|tank| tank.level).sum(),
            consumed: self.totals.consumed,
        }
    }

    /// Takes stock of the Exposure.
    pub fn exposure_ledger(&self) -> ExposureLedger {
        let footprints = || self.walkers.iter().flat_map(|walker| &walker.trail);
        let laid: Exposure = footprints().map(|footprint| footprint.laid).sum();
        let in_trails = footprints()
            .map(|footprint| footprint.left(self.tick))
            .sum();
        ExposureLedger {
            emitted: self.totals.emitted,
            airborne: self.dust.iter().map(|dust| dust.air).sum(),
            residue: self.dust.iter().map(|dust| dust.residue).sum(),
            carried: self.walkers.iter().map(|walker| walker.carried).sum(),
            in_trails,
            removed: self.totals.removed + (laid - in_trails),
        }
    }
}
