//! Four colours at once, for the loops that touch every pixel.
//!
//! With debug assertions on, a `bytemuck::cast` to a stricter alignment goes through memory, and
//! costs ten times the arithmetic around it. `wide`'s shift operators make such a cast, so this
//! module has shifts of its own.

use bytemuck::cast;
use wide::{i32x4, u8x16, u16x8, u32x4};

use super::Color;

/// A small number for each colour of a [`Quad`], or a mask from comparing such numbers.
pub(crate) type Lanes = i32x4;

/// Four colours in one vector register. A method named as one of [`Color`]'s gives the same result.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quad(u32x4);

/// `x >> 8`.
#[inline(always)]
fn high(x: u16x8) -> u16x8 {
    x.mul_keep_high(u16x8::splat(1 << 8))
}

/// `x << 8`.
#[inline(always)]
fn raised(x: u16x8) -> u16x8 {
    x * u16x8::splat(1 << 8)
}

/// Applies `change` to each lane.
#[inline(always)]
pub(crate) fn each(lanes: Lanes, change: impl Fn(u32) -> u32) -> Lanes {
    let ([a, b, c, d], change) = (lanes.to_array(), |lane: i32| change(lane as u32) as i32);
    Lanes::from_array([change(a), change(b), change(c), change(d)])
}

/// Divides by 255, rounding down, anything below 65,280.
#[inline(always)]
fn by_255(x: u16x8) -> u16x8 {
    high(x + u16x8::splat(1) + high(x))
}

/// `(a × b + carry) / 255` for numbers from 0 to 255, with a carry below 255.
#[inline(always)]
pub(crate) fn scaled(a: Lanes, b: Lanes, carry: Lanes) -> Lanes {
    let (a, b, carry): (u16x8, u16x8, u16x8) = (cast(a), cast(b), cast(carry));
    cast(by_255(a * b + carry))
}

impl Quad {
    #[inline(always)]
    pub(crate) fn new([a, b, c, d]: [Color; 4]) -> Self {
        Self(u32x4::from_array([a.bits(), b.bits(), c.bits(), d.bits()]))
    }

    #[inline(always)]
    pub(crate) fn splat(color: Color) -> Self {
        Self(u32x4::splat(color.bits()))
    }

    #[inline(always)]
    pub(crate) fn colors(self) -> [Color; 4] {
        let ([a, b, c, d], color) = (self.0.to_array(), Color::from_bits);
        [color(a), color(b), color(c), color(d)]
    }

    /// Of these four colours and the `next` four, those at even places and those at odd ones.
    #[inline(always)]
    pub(crate) fn unzip(self, next: Self) -> [Self; 2] {
        let ([a, b, c, d], [e, f, g, h]) = (self.0.to_array(), next.0.to_array());
        [
            Self(u32x4::from_array([a, c, e, g])),
            Self(u32x4::from_array([b, d, f, h])),
        ]
    }

    #[inline(always)]
    pub(crate) fn alphas(self) -> Lanes {
        each(cast(self.0), |bits| bits >> 24)
    }

    #[inline(always)]
    pub(crate) fn opaque(self) -> Self {
        Self(self.0 | u32x4::splat(Color::BLACK.bits()))
    }

    /// `other` where `mask` is set, and these colours elsewhere.
    #[inline(always)]
    pub(crate) fn unless(self, mask: Lanes, other: Self) -> Self {
        Self(cast::<_, u32x4>(mask).select(other.0, self.0))
    }

    /// Where these colours are the same as `other`.
    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Lanes {
        cast(self.0.simd_eq(other.0))
    }

    /// Where these colours have more alpha than `other`. Blue, green and red settle ties.
    #[inline(always)]
    pub(crate) fn outweighs(self, other: Self) -> Lanes {
        cast(self.0.simd_gt(other.0))
    }

    #[inline(always)]
    pub(crate) fn mix_bytes(self, other: Self, shares: Lanes) -> Self {
        let shares: u16x8 = cast(shares | each(shares, |share| share << 16));
        let weights = shares + high(shares + shares);
        self.widened(other, |from, to| {
            high(raised(from) + (to - from) * weights + u16x8::splat(128))
        })
    }

    /// Half way to `other`, rounding down.
    #[inline(always)]
    pub(crate) fn mean(self, other: Self) -> Self {
        let differing = (self.0 ^ other.0) & u32x4::splat(0xFEFE_FEFE);
        Self((self.0 & other.0) + cast::<_, u32x4>(each(cast(differing), |bits| bits >> 1)))
    }

    /// Each channel times the other's, where 255 stands for 1.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        self.widened(other, |a, b| by_255(a * b + u16x8::splat(127)))
    }

    #[inline(always)]
    pub(crate) fn inverted(self) -> Self {
        Self(self.0 ^ u32x4::splat(u32::MAX))
    }

    /// Combines all four channels, alpha included.
    #[inline(always)]
    pub(crate) fn zip(self, other: Self, combine: impl Fn(u8x16, u8x16) -> u8x16) -> Self {
        Self(cast(combine(cast(self.0), cast(other.0))))
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        let light = Self(other.0 & u32x4::splat(!Color::BLACK.bits()));
        self.zip(light, u8x16::saturating_add)
    }

    /// Combines all four channels in sixteen bits. The results must fit in eight.
    #[inline(always)]
    fn widened(self, other: Self, combine: impl Fn(u16x8, u16x8) -> u16x8) -> Self {
        let (a, b, low): (u16x8, u16x8, _) = (cast(self.0), cast(other.0), u16x8::splat(0xFF));
        Self(cast::<u16x8, _>(
            combine(a & low, b & low) | raised(combine(high(a), high(b))),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Dice;

    #[test]
    fn each_lane_gives_what_one_colour_does() {
        for share in 0..=u8::MAX {
            let dice = Dice::new(share.into());
            let [from, to] = [0, 4].map(|first| {
                std::array::from_fn(|lane| Color::from_bits(dice.nth(first + lane).bits() as u32))
            });
            let (a, b) = (Quad::new(from), Quad::new(to));
            let mixed = a.mix_bytes(b, Lanes::splat(share.into())).colors();
            for lane in 0..4 {
                assert_eq!(mixed[lane], from[lane].mix_bytes(to[lane], share));
                assert_eq!(a.plus(b).colors()[lane], from[lane].plus(to[lane]));
            }
        }
    }

    #[test]
    fn scaling_is_exact() {
        for (a, b) in (0..256).flat_map(|a| (0..256).map(move |b| (a, b))) {
            let carries = [0, 2, 127, 254];
            let lanes = scaled(Lanes::splat(a), Lanes::splat(b), Lanes::from_array(carries));
            assert_eq!(lanes.to_array(), carries.map(|carry| (a * b + carry) / 255));
        }
    }
}
