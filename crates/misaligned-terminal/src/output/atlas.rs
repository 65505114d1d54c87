//! A bitmap for every glyph, for whatever draws a grid in pixels.

mod font;
mod shapes;

use std::{fmt, sync::LazyLock};

use crate::{Color, Glyph, Grid, math::lerp};

/// One glyph's coverage, from 0 to 255, row by row from the top.
pub type Tile = [u8; Atlas::TILE_WIDTH * Atlas::TILE_HEIGHT];

/// No character from here on has a tile of its own.
const CODE_LIMIT: usize = 0x1FB3C;

/// Marks a character that has two tiles, left and then right.
const WIDE: u16 = 1 << 15;

/// The glyph bitmaps. The font is the public-domain X11 `misc-fixed`; braille, blocks, sextants
/// and hexagons are drawn by formula.
///
/// A character with no bitmap shows as a box. Of the wide characters, kana, CJK punctuation and
/// full-width forms have bitmaps, and the rest show as a box two cells wide. Combining marks are
/// not drawn.
pub struct Atlas {
    tiles: Vec<Tile>,
    means: Vec<u8>,
    by_code: Vec<u16>,
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Atlas({} tiles)", self.tiles.len())
    }
}

impl Atlas {
    /// A tile's width in pixels.
    pub const TILE_WIDTH: usize = 10;
    /// A tile's height in pixels.
    pub const TILE_HEIGHT: usize = 20;
    /// The tile of a narrow character that has no bitmap.
    pub const FALLBACK: u16 = 0;
    const WIDE_FALLBACK: u16 = 1;

    /// The one atlas, built on first use.
    #[inline]
    pub fn get() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(Atlas::build);
        &ATLAS
    }

    fn build() -> Self {
        let mut atlas = Self {
            tiles: shapes::fallbacks().to_vec(),
            means: Vec::new(),
            by_code: vec![Self::FALLBACK; CODE_LIMIT],
        };
        let mut add = |character: char, tiles: &[Tile]| {
            if let Some(entry @ &mut Self::FALLBACK) = atlas.by_code.get_mut(character as usize) {
                *entry = atlas.tiles.len() as u16 | if tiles.len() > 1 { WIDE } else { 0 };
                atlas.tiles.extend_from_slice(tiles);
            }
        };
        shapes::each(&mut add);
        font::each(&mut add);
        let mean = |tile: &Tile| {
            let sum: usize = tile.iter().map(|&coverage| usize::from(coverage)).sum();
            ((sum + tile.len() / 2) / tile.len()) as u8
        };
        atlas.means = atlas.tiles.iter().map(mean).collect();
        atlas
    }

    /// Every bitmap, by index.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Every bitmap's mean coverage, from 0 to 255, by index.
    pub fn mean_coverages(&self) -> &[u8] {
        &self.means
    }

    /// The index of a glyph's bitmap. Each half of a wide glyph has its own.
    #[inline]
    pub fn index(&self, glyph: Glyph) -> u16 {
        let entry = self.entry(glyph.code());
        if !glyph.is_wide() {
            return if entry & WIDE == 0 {
                entry
            } else {
                Self::FALLBACK
            };
        }
        let half = u16::from(glyph.is_tail());
        match entry {
            Self::FALLBACK => Self::WIDE_FALLBACK + half,
            pair if pair & WIDE != 0 => (pair & !WIDE) + half,
            narrow if glyph.is_head() => narrow,
            // A narrow letter made wide by its mark, as in `ｶﾞ`.
            _ => {
                let mark = glyph
                    .marks()
                    .chars()
                    .next()
                    .map(|mark| self.entry(mark.into()));
                let drawn = mark.filter(|&entry| entry != Self::FALLBACK && entry & WIDE == 0);
                drawn.unwrap_or(self.entry(' '.into()))
            }
        }
    }

    #[inline]
    fn entry(&self, code: u32) -> u16 {
        self.by_code
            .get(code as usize)
            .copied()
            .unwrap_or(Self::FALLBACK)
    }

    /// How much of its cell a glyph covers, from 0 to 255.
    #[inline]
    pub fn coverage(&self, glyph: Glyph) -> u8 {
        self.means[usize::from(self.index(glyph))]
    }

    /// Draws a grid as 8-bit sRGB pixels, row by row, one tile to a cell.
    pub fn draw(&self, grid: &Grid) -> Vec<[u8; 3]> {
        let mut pixels = Vec::with_capacity(grid.cells().len() * size_of::<Tile>());
        for line in grid.lines() {
            for y in 0..Self::TILE_HEIGHT {
                for cell in line {
                    let tile = &self.tiles[usize::from(self.index(cell.glyph))];
                    let row = &tile[y * Self::TILE_WIDTH..][..Self::TILE_WIDTH];
                    pixels.extend(
                        row.iter()
                            .map(|&ink| shade(cell.bg, cell.fg, ink).channels()),
                    );
                }
            }
        }
        pixels
    }
}

fn shade(bg: Color, fg: Color, coverage: u8) -> Color {
    match coverage {
        0 => bg,
        255 => fg,
        _ => {
            let (bg, fg, share) = (bg.to_linear(), fg.to_linear(), f32::from(coverage) / 255.0);
            Color::from_linear(std::array::from_fn(|c| lerp(bg[c], fg[c], share)))
        }
    }
}
