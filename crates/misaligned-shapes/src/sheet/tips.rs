//! Keeps vertices with the tips of the window as it grows.
//!
//! A tip is a thin wedge, so the nearest way to its next surface is up or down. Vertices that went
//! that way would leave the rim, and tear it in mid-morph.

use super::{
    Field,
    field::{LENGTH, PLAIN_END},
    window::{is_open, places},
};
use crate::{
    curves::Curves,
    lanes::{Lanes, Real},
};

/// Where along the cycle the window starts and ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tips([f32; 2]);

impl Tips {
    pub fn of(field: &Field) -> Option<Self> {
        let places = places();
        let spacing = places[1] - places[0];
        let is_open = |along: &f32| is_open(field, *along);
        let refine = |mut inside: f32, mut step: f32| {
            for _ in 0..4 {
                step *= 0.5;
                if is_open(&(inside + step)) {
                    inside += step;
                }
            }
            inside + 0.5 * step
        };
        let (first, last) = (
            places.into_iter().find(is_open)?,
            places.into_iter().rfind(is_open)?,
        );
        Some(Self([refine(first, -spacing), refine(last, spacing)]))
    }

    /// The move from these tips to those of another field, if it has a window.
    pub fn slide_to(self, field: &Field) -> Option<Slide> {
        let ([start, end], Self(to)) = (self.0, Self::of(field)?);
        let shifts = [to[0] - start, to[1] - end];
        // Far enough that no two vertices change places, but never into the plain ends.
        let reach = shifts.map(|shift| 1.0 + 3.0 * shift.abs());
        let feet = [
            (start - reach[0]).max(PLAIN_END * LENGTH),
            (end + reach[1]).min((1.0 - PLAIN_END) * LENGTH),
        ];
        Some(Slide {
            tips: self.0,
            shifts,
            feet,
        })
    }
}

/// A stretch of the cycle that takes one window's tips to another's.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slide {
    tips: [f32; 2],
    shifts: [f32; 2],
    /// Nothing moves beyond these.
    feet: [f32; 2],
}

impl Slide {
    #[inline(always)]
    pub fn apply(&self, along: Lanes) -> Lanes {
        let Self { tips, shifts, feet } = *self;
        let shift = Lanes::splat(shifts[0]).mix(shifts[1].into(), along.ramp(tips[0], tips[1]));
        along + shift * along.smoothstep(feet[0], tips[0]) * along.smoothstep(feet[1], tips[1])
    }
}
