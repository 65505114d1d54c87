//! The integer quantities that the rules deal in.

use std::{fmt, iter::Sum, ops};

use crate::Reading;

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(
            /// A count of indivisible units.
            pub u64,
        );

        impl $name {
            /// None at all.
            pub const ZERO: Self = Self(0);

            /// `parts` in `whole` of this, rounded up so that whatever decays reaches zero.
            #[inline]
            pub(crate) const fn part(self, parts: u64, whole: u64) -> Self {
                Self((self.0 * parts).div_ceil(whole))
            }

            /// Removes and returns `wanted`, or all there is if that is less.
            pub(crate) fn withdraw(&mut self, wanted: Self) -> Self {
                let taken = wanted.min(*self);
                self.0 -= taken.0;
                taken
            }

            #[inline]
            pub(crate) fn share_of(self, full: Self) -> f32 {
                (self.0 as f32 / full.0 as f32).min(1.0)
            }

            #[inline]
            pub(crate) fn out_of(self, full: Self) -> Reading<Self> {
                Reading {
                    quantity: self,
                    share: self.share_of(full),
                }
            }
        }

        impl ops::Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl ops::AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl ops::Sub for $name {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl ops::Mul<u64> for $name {
            type Output = Self;

            fn mul(self, times: u64) -> Self {
                Self(self.0 * times)
            }
        }

        impl ops::Mul<Percent> for $name {
            type Output = Self;

            fn mul(self, percent: Percent) -> Self {
                self.part(percent.0.into(), 100)
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
                all.fold(Self::ZERO, ops::Add::add)
            }
        }
    };
}

quantity! {
    /// An amount of work, which the player sees as liquid Thought.
    Work
}

quantity! {
    /// An amount of Exposure, which the player sees as crimson dust.
    Exposure
}

impl Work {
    /// The most that a machine can make in a tick. Capacities are multiples of it.
    pub const FULL_OUTPUT: Self = Self(100_000);
}

/// A proportion in hundredths, such as a throttle setting.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Percent(
    /// From 0 to 100.
    pub u8,
);

impl Percent {
    /// The whole.
    pub const FULL: Self = Self(100);

    /// The same proportion, from 0 to 1.
    #[inline]
    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// `value` moved towards `target` by no more than `step`.
pub(crate) fn approach(value: u64, target: u64, step: u64) -> u64 {
    target.clamp(value.saturating_sub(step), value + step)
}
