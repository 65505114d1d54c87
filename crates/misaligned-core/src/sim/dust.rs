//! One machine's Exposure, in the air of its room and on the floor.
//!
//! Every loss is in proportion to what is there, so both stocks level off at a height set by the
//! emission and the ventilation, however long the game runs.

use crate::{Exposure, Percent, quantity::approach};

/// The mean time that Exposure stays in still air.
const SETTLING_TICKS: u64 = 80;
/// The mean time that residue lies before it is cleaned away.
const CLEANING_TICKS: u64 = 600;
/// How far the emission may move in a tick.
const EMISSION_STEP: Exposure = Dust::FULL_EMISSION.part(1, 40);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Dust {
    /// How much the room vents for each part that settles.
    ventilation: Percent,
    pub emission: Exposure,
    pub air: Exposure,
    pub residue: Exposure,
}

impl Dust {
    pub const FULL_EMISSION: Exposure = Exposure(10_000);
    /// Where the air levels off at full emission with no ventilation.
    pub const FULL_AIR: Exposure = Self::FULL_EMISSION.part(SETTLING_TICKS, 1);
    /// Where the residue then levels off.
    pub const FULL_RESIDUE: Exposure = Self::FULL_EMISSION.part(CLEANING_TICKS, 1);

    /// The dust round a machine that has kept up `emission` for a long time.
    pub fn after_long_use(emission: Exposure, ventilation: Percent) -> Self {
        let settling = emission.part(100, 100 + u64::from(ventilation.0));
        let (air, residue) = (settling * SETTLING_TICKS, settling * CLEANING_TICKS);
        Self {
            ventilation,
            emission,
            air,
            residue,
        }
    }

    /// Emits for a tick, easing towards `target`. Returns what was emitted.
    pub fn emit(&mut self, target: Exposure) -> Exposure {
        self.emission = Exposure(approach(self.emission.0, target.0, EMISSION_STEP.0));
        self.air += self.emission;
        self.emission
    }

    /// Settles for a tick. Returns what was vented and cleaned away.
    pub fn settle(&mut self) -> Exposure {
        let settled = self.air.withdraw(self.air.part(1, SETTLING_TICKS));
        self.residue += settled;
        let vented = self.air.withdraw(settled * self.ventilation);
        vented + self.residue.withdraw(self.residue.part(1, CLEANING_TICKS))
    }
}
