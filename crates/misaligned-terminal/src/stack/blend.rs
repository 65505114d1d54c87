//! Laying one cell over another.

use misaligned_preset::choices;

use wide::u8x16;

use crate::{
    Atlas, Cell, Color,
    grid::color::{Lanes, Quad, scaled},
};

choices! {
    /// How a layer's colours combine with those beneath.
    pub enum Blend {
        /// Covers them.
        Normal = "normal",
        /// Adds its light.
        Add = "add",
        /// Adds its light, without clipping.
        Screen = "screen",
        /// Tints and darkens them.
        Multiply = "multiply",
        /// Keeps the brighter of each channel.
        Lighten = "lighten",
        /// Shows how far they differ.
        Difference = "difference",
    }
}

impl Blend {
    /// Each colour of `over` on the one of `under` in the same place.
    #[inline(always)]
    fn colors(self, under: [Color; 4], over: [Color; 4], opacity: u8) -> [Color; 4] {
        let (under, over) = (Quad::new(under), Quad::new(over));
        let blended = match self {
            Self::Normal => over,
            Self::Add => under.plus(over),
            Self::Screen => under.inverted().times(over.inverted()).inverted(),
            Self::Multiply => under.times(over),
            Self::Lighten => under.zip(over, u8x16::max),
            Self::Difference => under.zip(over, |a, b| a.max(b) - a.min(b)),
        };
        let shares = scaled(
            over.alphas(),
            Lanes::splat(opacity.into()),
            Lanes::splat(127),
        );
        under.mix_bytes(blended, shares).opaque().colors()
    }

    /// Lays the cells of `over` on the opaque ones of `under`, at an opacity from 0 to 255.
    pub(crate) fn line(self, under: &mut [Cell], over: &[Cell], opacity: u8) {
        let atlas = Atlas::get();
        for (under, &over) in under.iter_mut().zip(over) {
            if self == Self::Normal && opacity & over.fg.a & over.bg.a == u8::MAX {
                *under = over;
            } else if !over.glyph.is_blank() || over.bg.a != 0 {
                *under = self.cell(*under, over, opacity, atlas);
            }
        }
    }

    #[inline(always)]
    fn cell(self, under: Cell, over: Cell, opacity: u8, atlas: &Atlas) -> Cell {
        if !over.glyph.is_blank() && over.glyph != under.glyph {
            return self.contest(under, over, opacity, atlas);
        }
        let ink = if over.glyph.is_blank() {
            over.bg
        } else {
            over.fg
        };
        let [fg, bg, ..] = self.colors(
            [under.fg, under.bg, under.fg, under.bg],
            [ink, over.bg, ink, over.bg],
            opacity,
        );
        Cell::new(under.glyph, fg, bg)
    }

    /// A cell has room for one glyph, so the one that would stand out more is kept, and the other
    /// counts as a flat colour.
    #[inline(always)]
    fn contest(self, under: Cell, over: Cell, opacity: u8, atlas: &Atlas) -> Cell {
        let writes_over = self == Self::Normal && opacity > 127 && over.glyph.is_text();
        let is_settled = under.glyph.is_blank() || writes_over;
        let (below, above) = (
            under.backdrop(atlas),
            if is_settled {
                over.bg
            } else {
                over.backdrop(atlas)
            },
        );
        let [a, b, c, d] = self.colors(
            [below, below, under.fg, under.bg],
            [over.fg, over.bg, above, above],
            opacity,
        );
        let (upper, lower) = (Cell::new(over.glyph, a, b), Cell::new(under.glyph, c, d));
        if is_settled || prominence(upper) > prominence(lower) {
            upper
        } else {
            lower
        }
    }
}

/// How much a cell's glyph stands out. Writing counts for more, as it cannot be guessed from colour.
#[inline]
fn prominence(cell: Cell) -> u16 {
    let weight = u16::from(!cell.glyph.is_blank()) + 2 * u16::from(cell.glyph.is_text());
    weight * u16::from(cell.fg.zip(cell.bg, u8::abs_diff).luma())
}
