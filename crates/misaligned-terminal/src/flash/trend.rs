//! Deferring the tracking of cells whose colours drift in one direction, as in a fade.
//!
//! Only peaks and valleys make transitions. While a cell keeps its glyph and both of its colours
//! move the same way, each luminance and red lane is monotonic, so only the last value of the drift
//! has to be recorded. That adds at most one transition, which cannot take a calm cell to the limit.

use std::ops::BitOr;

use super::signal::{get_red_excess, is_saturated_red};
use crate::{Cell, luminance};

/// A larger change in one frame is recorded at once, so that it has its exact time.
const MAX_DRIFT_STEP: f32 = 0.08;

/// The directions in which a cell has changed since it was last recorded, as a set of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct Trend(u8);

impl Trend {
    /// No change is pending.
    pub(super) const NONE: Self = Self(0);
    /// No change is pending, and the next one must be recorded.
    pub(super) const URGENT: Self = Self(0b11_0000);

    /// The trend of a change between the colours of two cells with the same glyph.
    #[inline(never)]
    pub(super) fn between(previous: Cell, cell: Cell) -> Self {
        let [old_fg, old_bg] = [previous.fg.to_linear(), previous.bg.to_linear()];
        let [fg, bg] = [cell.fg.to_linear(), cell.bg.to_linear()];
        let get_directions = |fg_step: f32, bg_step: f32| {
            let (low, high) = (fg_step.min(bg_step), fg_step.max(bg_step));
            let is_large = (low < -MAX_DRIFT_STEP) | (high > MAX_DRIFT_STEP);
            u8::from((low < 0.0) | is_large) | u8::from((high > 0.0) | is_large) << 1
        };
        let luminance_bits = get_directions(
            luminance(fg) - luminance(old_fg),
            luminance(bg) - luminance(old_bg),
        );
        let reds = [fg, old_fg, bg, old_bg].map(get_red_excess);
        if reds.iter().all(|&red| red <= 0.0) {
            return Self(luminance_bits);
        }
        if [fg, old_fg, bg, old_bg].into_iter().any(is_saturated_red) {
            return Self::URGENT;
        }
        Self(luminance_bits | get_directions(reds[0] - reds[1], reds[2] - reds[3]) << 2)
    }

    /// Whether no quantity has both risen and fallen.
    #[inline(always)]
    pub(super) fn is_monotonic(self) -> bool {
        self.0 & (self.0 >> 1) & 0b01_0101 == 0
    }

    /// Whether a change has been deferred.
    #[inline(always)]
    pub(super) fn is_pending(self) -> bool {
        self.0 & 0b1111 != 0
    }
}

impl BitOr for Trend {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
