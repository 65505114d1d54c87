//! Eight-bit sRGB colours, and the arithmetic that effects do on them.

mod hue_turn;
mod quad;

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};
use fast_srgb8::{f32x4_to_srgb8, srgb8_to_f32};
pub(crate) use hue_turn::HueTurn;
pub(crate) use quad::{Lanes, Quad, each, scaled};

/// An sRGB colour with alpha. Read as a little-endian `u32`, red is the low byte.
///
/// Every colour of a finished frame is opaque.
#[repr(C, align(4))]
#[derive(Clone, Copy, Debug, Default, Eq, Pod, Zeroable)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity, from 0 (clear) to 255.
    pub a: u8,
}

/// One comparison of 32 bits, where the derived one would make four of eight.
impl PartialEq for Color {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Hash for Color {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

/// Red, green and blue in linear light, each from 0 to 1.
pub type Linear = [f32; 3];

impl Color {
    /// No colour at all: what lies beneath shows.
    pub const CLEAR: Self = Self::rgb(0, 0, 0).with_alpha(0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xFFFFFF);

    /// An opaque colour from its channels.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// An opaque colour written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with another alpha.
    #[inline]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The same colour, opaque.
    #[inline]
    pub const fn opaque(self) -> Self {
        self.with_alpha(255)
    }

    /// The four channels, with red in the low byte and alpha in the high one.
    #[inline]
    pub fn bits(self) -> u32 {
        u32::from_le(bytemuck::cast(self))
    }

    /// The colour with these [`bits`](Self::bits).
    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        bytemuck::cast(bits.to_le())
    }

    /// Red, green and blue.
    #[inline]
    pub const fn channels(self) -> [u8; 3] {
        [self.r, self.g, self.b]
    }

    /// The colour `share` of the way to `other`, alpha included. `share` runs from 0 to 1.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        self.mix_bytes(other, byte(share))
    }

    /// As [`mix`](Self::mix), with a share from 0 to 255.
    #[inline]
    pub fn mix_bytes(self, other: Self, share: u8) -> Self {
        const ALTERNATE: u32 = 0x00FF_00FF;
        let weight = u32::from(share) + u32::from(share >> 7);
        // Two channels at a time have sixteen bits each, so one multiplication weighs both.
        let weigh = |shift: u32| {
            let part =
                |color: Self, weight| (color.bits() >> shift & ALTERNATE).wrapping_mul(weight);
            let sum = part(self, 256 - weight).wrapping_add(part(other, weight));
            sum.wrapping_add(0x0080_0080) >> 8 & ALTERNATE
        };
        Self::from_bits(weigh(0) | weigh(8) << 8)
    }

    /// The colour dimmed towards black. `level` runs from 0 to 1.
    #[inline]
    pub fn dimmed(self, level: f32) -> Self {
        Self::BLACK.with_alpha(self.a).mix(self, level)
    }

    /// Combines two colours channel by channel, and keeps this one's alpha.
    #[inline]
    pub fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self {
            r: combine(self.r, other.r),
            g: combine(self.g, other.g),
            b: combine(self.b, other.b),
            a: self.a,
        }
    }

    /// Both colours' light together, clipped at white.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, u8::saturating_add)
    }

    /// How bright the colour looks, from 0 to 255.
    #[inline]
    pub fn luma(self) -> u8 {
        ((u32::from(self.r) * 77 + u32::from(self.g) * 150 + u32::from(self.b) * 29) >> 8) as u8
    }

    /// The colour in linear light.
    #[inline]
    pub fn to_linear(self) -> Linear {
        [
            srgb8_to_f32(self.r),
            srgb8_to_f32(self.g),
            srgb8_to_f32(self.b),
        ]
    }

    /// The opaque colour nearest to `light`.
    #[inline]
    pub fn from_linear([r, g, b]: Linear) -> Self {
        let [r, g, b, _] = f32x4_to_srgb8([r, g, b, 0.0]);
        Self::rgb(r, g, b)
    }
}

/// The relative luminance of a colour, as WCAG defines it.
pub fn luminance([r, g, b]: Linear) -> f32 {
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

/// Maps 0…1 to 0…255, and clamps.
#[inline]
pub(crate) fn byte(unit: f32) -> u8 {
    // Adding 2²³ leaves the rounded value in the low bits, which vectorises where a cast does not.
    (crate::math::unit(unit) * 255.0 + 8_388_608.0).to_bits() as u8
}
