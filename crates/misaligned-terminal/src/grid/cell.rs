//! One cell of a grid.

use bytemuck::{Pod, Zeroable};

use super::color::{Lanes, Quad};
use crate::{Atlas, Color, Glyph, Linear};

/// One character cell, as three `u32`s: glyph, foreground, background.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Cell {
    /// What is written.
    pub glyph: Glyph,
    /// The colour of the glyph.
    pub fg: Color,
    /// The colour behind the glyph.
    pub bg: Color,
}

impl Cell {
    /// A cell that hides nothing beneath it.
    pub const CLEAR: Self = Self::solid(Color::CLEAR);

    /// A blank cell of one colour.
    #[inline]
    pub const fn solid(color: Color) -> Self {
        Self::new(Glyph::BLANK, color, color)
    }

    /// A glyph with no background of its own.
    #[inline]
    pub const fn ink(glyph: Glyph, fg: Color) -> Self {
        Self::new(glyph, fg, Color::CLEAR)
    }

    /// A glyph in one colour on another.
    #[inline]
    pub const fn new(glyph: Glyph, fg: Color, bg: Color) -> Self {
        Self { glyph, fg, bg }
    }

    /// Both colours as one number, to compare at once.
    #[inline(always)]
    pub(crate) fn colors(self) -> u64 {
        u64::from(self.fg.bits()) | u64::from(self.bg.bits()) << 32
    }

    /// The cell with its colours `share` of the way to `fg` and `bg`, from 0 to 255.
    #[inline(always)]
    pub(crate) fn mixed(self, fg: Color, bg: Color, share: u8) -> Self {
        let (own, other) = (
            Quad::new([self.fg, self.bg, self.fg, self.bg]),
            Quad::new([fg, bg, fg, bg]),
        );
        let [fg, bg, ..] = own.mix_bytes(other, Lanes::splat(share.into())).colors();
        Self::new(self.glyph, fg, bg)
    }

    /// The cell with `light` added to both colours.
    #[inline(always)]
    pub(crate) fn lit(self, light: Color) -> Self {
        let own = Quad::new([self.fg, self.bg, self.fg, self.bg]);
        let [fg, bg, ..] = own.plus(Quad::splat(light)).colors();
        Self::new(self.glyph, fg, bg)
    }

    /// The cell with `change` applied to both colours.
    #[inline]
    pub fn recolored(self, change: impl Fn(Color) -> Color) -> Self {
        Self::new(self.glyph, change(self.fg), change(self.bg))
    }

    /// The one colour that can stand in for the cell.
    #[inline]
    pub fn flat(self, atlas: &Atlas) -> Color {
        self.bg.mix_bytes(self.fg, atlas.coverage(self.glyph))
    }

    /// The colour that writing would stand on if it replaced the cell's glyph.
    #[inline]
    pub fn backdrop(self, atlas: &Atlas) -> Color {
        if self.glyph.is_mosaic() {
            self.flat(atlas)
        } else {
            self.bg
        }
    }

    /// The cell's mean colour in linear light.
    #[inline]
    pub fn light(self, atlas: &Atlas) -> Linear {
        let share = f32::from(atlas.coverage(self.glyph)) * (1.0 / 255.0);
        let (fg, bg) = (self.fg.to_linear(), self.bg.to_linear());
        std::array::from_fn(|channel| crate::math::lerp(bg[channel], fg[channel], share))
    }
}
