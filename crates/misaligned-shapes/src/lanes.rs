//! Arithmetic that is written once, and runs on one number or on several at a time.

use std::{
    array,
    ops::{Add, Div, Mul, Sub},
};

use glam::Vec3;
use wide::f32x8;

/// Several numbers that are worked on together.
///
/// `wide` spreads a number over its lanes with a cast that debug assertions make slow, so this
/// wrapper does it with the `const` constructor.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lanes(f32x8);

/// How many numbers there are in [`Lanes`].
pub(crate) const LANES: usize = 8;

impl Lanes {
    pub const ZERO: Self = Self::splat(0.0);
    pub const ONE: Self = Self::splat(1.0);

    #[inline(always)]
    pub const fn new(values: [f32; LANES]) -> Self {
        Self(f32x8::from_array(values))
    }

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self::new([value; LANES])
    }

    /// The whole numbers from `first` on, one to a lane.
    #[inline(always)]
    pub fn counting_from(first: usize) -> Self {
        Self::new([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + first as f32
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; LANES] {
        *self.0.as_array()
    }

    /// One bit for each lane, set where it is less than `limit`.
    #[inline(always)]
    pub fn below(self, limit: f32) -> u8 {
        self.0.simd_lt(Self::splat(limit).0).to_bitmask() as u8
    }
}

impl From<f32> for Lanes {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self::splat(value)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),+) => {$(
        impl<T: Into<Lanes>> $operator<T> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }
    )+};
}

operators!(Add add, Sub sub, Mul mul, Div div);

/// An `f32` or [`Lanes`]. Every operation gives each lane the bits that it gives an `f32`.
pub(crate) trait Real:
    Copy
    + From<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
{
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn at_least(self, other: impl Into<Self>) -> Self;
    fn at_most(self, other: impl Into<Self>) -> Self;

    #[inline(always)]
    fn squared(self) -> Self {
        self * self
    }

    #[inline(always)]
    fn mix(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }
}

impl Real for f32 {
    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn at_least(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        if other > self { other } else { self }
    }

    #[inline(always)]
    fn at_most(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        if other < self { other } else { self }
    }
}

impl Real for Lanes {
    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0 & Self::splat(f32::from_bits(u32::MAX >> 1)).0)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn at_least(self, other: impl Into<Self>) -> Self {
        Self(other.into().0.fast_max(self.0))
    }

    #[inline(always)]
    fn at_most(self, other: impl Into<Self>) -> Self {
        Self(other.into().0.fast_min(self.0))
    }
}

/// One vector to a lane.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Vectors {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

impl Vectors {
    /// From 1 to [`LANES`] vectors. The last fills any lanes that are left.
    #[inline(always)]
    pub fn gather(vectors: &[Vec3]) -> Self {
        let all: [Vec3; LANES] = match vectors.first_chunk() {
            Some(all) => *all,
            None => array::from_fn(|lane| vectors[lane.min(vectors.len() - 1)]),
        };
        Self {
            x: Lanes::new(array::from_fn(|lane| all[lane].x)),
            y: Lanes::new(array::from_fn(|lane| all[lane].y)),
            z: Lanes::new(array::from_fn(|lane| all[lane].z)),
        }
    }

    #[inline(always)]
    pub fn scatter(self) -> [Vec3; LANES] {
        let (x, y, z) = (self.x.to_array(), self.y.to_array(), self.z.to_array());
        array::from_fn(|lane| Vec3::new(x[lane], y[lane], z[lane]))
    }

    #[inline(always)]
    pub fn length_squared(self) -> Lanes {
        self.x * self.x + self.y * self.y + self.z * self.z
    }
}
