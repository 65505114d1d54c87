//! Tiles drawn by formula, so that they meet their neighbours exactly.

use super::{Atlas, Tile};
use crate::{grid::color::byte, grid::glyph::mosaic};

const WIDTH: f32 = Atlas::TILE_WIDTH as f32;
const HEIGHT: f32 = Atlas::TILE_HEIGHT as f32;
const DOT_RADIUS: f32 = 1.9;

/// Hands over each drawn character's tile.
pub(super) fn each(add: &mut impl FnMut(char, &[Tile])) {
    for (step, glyph) in mosaic::SHADES.into_iter().enumerate() {
        // Even, not stippled: a stipple would beat against the pixels of a distant screen.
        add(glyph.char(), &[tile(|_, _| step as f32 / 4.0)]);
    }
    for mask in 0..16 {
        add(mosaic::quadrant(mask).char(), &[blocks(mask, 2)]);
    }
    for mask in 0..64 {
        add(mosaic::sextant(mask).char(), &[blocks(mask, 3)]);
    }
    add('\u{2800}', &[dots(0)]);
    for mask in 1..=u8::MAX {
        add(mosaic::braille(mask).char(), &[dots(mask)]);
    }
    for (eighths, (lower, left)) in (1u8..).zip(('▁'..='▇').zip(('▉'..='▏').rev())) {
        let share = f32::from(eighths) / 8.0;
        add(lower, &[tile(|_, y| y + 0.5 - HEIGHT * (1.0 - share))]);
        add(left, &[tile(|x, _| WIDTH * share - x + 0.5)]);
    }
    add('⬢', &[tile(|x, y| 0.5 - hexagon(x, y))]);
    add('⬡', &[tile(|x, y| 1.1 - (hexagon(x, y) + 0.6).abs())]);
}

/// The box for a missing narrow character, and the two halves of the box for a wide one.
pub(super) fn fallbacks() -> [Tile; 3] {
    let outline = |width: f32, shift: f32| {
        tile(move |x, y| {
            let across = (x + shift - width / 2.0).abs() - (width / 2.0 - 1.5);
            let down = (y - HEIGHT / 2.0).abs() - 6.5;
            1.0 - across.max(down).abs()
        })
    };
    [
        outline(WIDTH, 0.0),
        outline(2.0 * WIDTH, 0.0),
        outline(2.0 * WIDTH, WIDTH),
    ]
}

/// Samples `coverage` at the centre of each pixel.
fn tile(coverage: impl Fn(f32, f32) -> f32) -> Tile {
    std::array::from_fn(|index| {
        let (x, y) = (index % Atlas::TILE_WIDTH, index / Atlas::TILE_WIDTH);
        byte(coverage(x as f32 + 0.5, y as f32 + 0.5))
    })
}

/// Whether the pixel of a mask that lies at `x`, `y` is set, in a cell of two columns by `rows`.
fn is_set(mask: u8, rows: u8, x: f32, y: f32) -> bool {
    let (column, row) = (
        (x / WIDTH * 2.0) as u8,
        (y / HEIGHT * f32::from(rows)) as u8,
    );
    mask >> (2 * row + column) & 1 == 1
}

fn blocks(mask: u8, rows: u8) -> Tile {
    tile(|x, y| f32::from(is_set(mask, rows, x, y)))
}

fn dots(mask: u8) -> Tile {
    let pitch = WIDTH / 2.0;
    let dot = |x: f32, y: f32| {
        let from_centre = |at: f32| (at - pitch * ((at / pitch) as u8 as f32 + 0.5)).powi(2);
        DOT_RADIUS + 0.5 - (from_centre(x) + from_centre(y)).sqrt()
    };
    tile(|x, y| {
        if is_set(mask, 4, x, y) {
            dot(x, y)
        } else {
            0.0
        }
    })
}

/// The signed distance in pixels to a hexagon that stands on a corner.
fn hexagon(x: f32, y: f32) -> f32 {
    let (x, y) = ((x - WIDTH / 2.0).abs(), (y - HEIGHT / 2.0).abs());
    x.max(0.5 * x + 0.866 * y) - 4.8
}
