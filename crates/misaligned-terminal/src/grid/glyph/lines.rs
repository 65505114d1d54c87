//! Box-drawing characters, by the sides of the cell that their arms reach.

use misaligned_preset::choices;

use crate::{Glyph, grid::glyph::mosaic::glyphs};

pub(crate) const LEFT: u8 = 1;
pub(crate) const RIGHT: u8 = 2;
pub(crate) const UP: u8 = 4;
pub(crate) const DOWN: u8 = 8;
pub(crate) const ACROSS: u8 = LEFT | RIGHT;
pub(crate) const UPRIGHT: u8 = UP | DOWN;

choices! {
    /// From the boldest to the slightest.
    pub(crate) enum Border {
        Double = "double",
        Heavy = "heavy",
        Light = "light",
        Round = "round",
    }
}

#[rustfmt::skip]
const FAMILIES: [[Glyph; 16]; 4] = [
    glyphs([' ', '═', '═', '═', '║', '╝', '╚', '╩', '║', '╗', '╔', '╦', '║', '╣', '╠', '╬']),
    glyphs([' ', '╸', '╺', '━', '╹', '┛', '┗', '┻', '╻', '┓', '┏', '┳', '┃', '┫', '┣', '╋']),
    glyphs([' ', '╴', '╶', '─', '╵', '┘', '└', '┴', '╷', '┐', '┌', '┬', '│', '┤', '├', '┼']),
    glyphs([' ', '╴', '╶', '─', '╵', '╯', '╰', '┴', '╷', '╮', '╭', '┬', '│', '┤', '├', '┼']),
];

impl Border {
    /// The character with these arms.
    #[inline]
    pub(crate) fn glyph(self, arms: u8) -> Glyph {
        FAMILIES[self as usize][usize::from(arms & 15)]
    }
}

/// Whether the glyph is a piece of a border.
#[inline]
pub(crate) fn is_line(glyph: Glyph) -> bool {
    matches!(glyph.code(), 0x2500..=0x2570 | 0x2574..=0x257F)
}

/// The family and the arms of a piece of a border. Dashes and mixed joints count as light.
pub(crate) fn parse(glyph: Glyph) -> Option<(Border, u8)> {
    if !is_line(glyph) {
        return None;
    }
    let known = Border::ALL.iter().find_map(|&border| {
        let arms = (0..16).rev().find(|&arms| border.glyph(arms) == glyph)?;
        Some((border, arms))
    });
    known.or(Some(match glyph.char() {
        '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => (Border::Light, ACROSS),
        '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => (Border::Light, UPRIGHT),
        _ => (Border::Light, ACROSS | UPRIGHT),
    }))
}
