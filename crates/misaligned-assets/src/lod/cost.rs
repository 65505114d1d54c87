use std::ops::{Add, AddAssign};

use crate::settings::lod::Level;

/// What a root takes from the budget of one level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cost {
    pub pieces: u32,
    /// The motes that a plume needs in order to get the level.
    pub motes: u32,
    /// Further motes, of which it gets the share that the budget has left.
    pub extra_motes: u32,
    pub screens: u32,
}

impl Cost {
    pub const ZERO: Self = Self {
        pieces: 0,
        motes: 0,
        extra_motes: 0,
        screens: 0,
    };
    pub const SCREEN: Self = Self {
        screens: 1,
        ..Self::ZERO
    };

    /// Of the `costs` at the close and the medium level, those that apply at `level` and coarser.
    pub fn restrict(costs: [Self; 2], level: Level) -> [Self; 2] {
        match level {
            Level::Close => costs,
            Level::Medium => [Self::ZERO, costs[1]],
            Level::Far => [Self::ZERO; 2],
        }
    }

    pub fn fits_in(self, budget: Self) -> bool {
        self.pieces <= budget.pieces && self.motes <= budget.motes && self.screens <= budget.screens
    }

    pub fn saturating_sub(self, cost: Self) -> Self {
        Self {
            pieces: self.pieces.saturating_sub(cost.pieces),
            motes: self.motes.saturating_sub(cost.motes),
            extra_motes: self.extra_motes.saturating_sub(cost.extra_motes),
            screens: self.screens.saturating_sub(cost.screens),
        }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pieces: self.pieces + other.pieces,
            motes: self.motes + other.motes,
            extra_motes: self.extra_motes + other.extra_motes,
            screens: self.screens + other.screens,
        }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
