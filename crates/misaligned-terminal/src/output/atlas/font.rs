//! Tiles cut from bitmap fonts.

use embedded_graphics::{geometry::Point, image::GetPixel, mono_font::MonoFont, prelude::*};
use embedded_graphics_unicodefonts::{MONO_9X18, MONO_10X20, MONO_18X18_JA};

use super::{Atlas, Tile};

/// Latin, Greek and Cyrillic; punctuation, symbols and box drawing; half-width katakana.
const NARROW: [(char, char); 5] = [
    (' ', '~'),
    ('\u{A0}', '\u{2FF}'),
    ('\u{370}', '\u{4FF}'),
    ('\u{2010}', '\u{27BF}'),
    ('\u{FF61}', '\u{FF9F}'),
];

/// CJK punctuation and kana; full-width forms.
const WIDE: [(char, char); 2] = [('\u{3000}', '\u{30FF}'), ('\u{FF01}', '\u{FF60}')];

/// Hands over each character's tiles. A character may come twice; the first is the better.
pub(super) fn each(add: &mut impl FnMut(char, &[Tile])) {
    cut::<1>(&MONO_10X20, &NARROW, add);
    cut::<1>(&MONO_9X18, &[('\u{2700}', '\u{27BF}')], add);
    cut::<2>(&MONO_18X18_JA, &WIDE, add);
}

/// Centres each glyph that `font` has in `ranges` on `CELLS` tiles.
fn cut<const CELLS: usize>(
    font: &MonoFont,
    ranges: &[(char, char)],
    add: &mut impl FnMut(char, &[Tile]),
) {
    let size = font.character_size;
    let (width, height) = (size.width as usize, size.height as usize);
    let per_row = font.image.size().width as usize / width;
    let left = (CELLS * Atlas::TILE_WIDTH - width) / 2;
    let top = (Atlas::TILE_HEIGHT - height) / 2;
    let missing = font.glyph_mapping.index(char::MAX);
    let look_up = |character| {
        (
            character,
            Some(font.glyph_mapping.index(character)).filter(|&index| index != missing),
        )
    };
    let mut glyphs = Vec::new();
    for &(first, last) in ranges {
        let (first, last) = (look_up(first), look_up(last));
        glyphs.push(first);
        locate(&look_up, first, last, &mut glyphs);
        glyphs.push(last);
    }
    for (character, index) in glyphs {
        let Some(index) = index else { continue };
        let origin = Point::new(
            (index % per_row * width) as i32,
            (index / per_row * height) as i32,
        );
        let mut tiles = [[0; size_of::<Tile>()]; CELLS];
        for y in 0..height {
            for x in 0..width {
                let pixel = font.image.pixel(origin + Point::new(x as i32, y as i32));
                if pixel.is_some_and(|pixel| pixel.is_on()) {
                    let (cell, x) = (
                        (left + x) / Atlas::TILE_WIDTH,
                        (left + x) % Atlas::TILE_WIDTH,
                    );
                    tiles[cell][(top + y) * Atlas::TILE_WIDTH + x] = u8::MAX;
                }
            }
        }
        add(character, &tiles);
    }
}

/// A character, and its index if the font has it.
type Entry = (char, Option<usize>);

/// Lists the characters that lie between `first` and `last`, in order.
///
/// The font's own lookup is a linear search, but its indices rise with the characters, so the ends
/// settle any stretch that is complete or empty.
fn locate(look_up: &impl Fn(char) -> Entry, first: Entry, last: Entry, found: &mut Vec<Entry>) {
    let mut between = (first.0..last.0).skip(1);
    let count = last.0 as usize - first.0 as usize - 1;
    match (first.1, last.1) {
        (Some(start), Some(end)) if end == start + 1 => {}
        (Some(start), Some(end)) if end == start + 1 + count => {
            found.extend(between.zip((start + 1..).map(Some)))
        }
        _ => {
            if let Some(middle) = between.nth(count / 2).map(look_up) {
                locate(look_up, first, middle, found);
                found.push(middle);
                locate(look_up, middle, last, found);
            }
        }
    }
}
