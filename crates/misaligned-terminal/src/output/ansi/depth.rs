//! Showing a cell on a terminal with fewer colours.

use std::sync::LazyLock;

use misaligned_preset::choices;

use crate::{
    Atlas, Cell, Color, Glyph,
    frame::raster::bayer,
    grid::glyph::mosaic::{SHADES, braille_mask},
};

choices! {
    /// How many colours a terminal shows.
    pub enum ColorDepth {
        /// Any 24-bit colour.
        True = "truecolor",
        /// The xterm palette.
        Indexed = "256",
        /// The basic colours. Shades stand in for brightness.
        Basic = "16",
        /// No colour. Shades stand in for brightness.
        None = "none",
    }
}

/// A colour as a terminal is told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ink {
    #[default]
    Default,
    Basic(u8),
    Indexed(u8),
    Rgb([u8; 3]),
}

/// A cell as a terminal is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    pub(super) glyph: Glyph,
    pub(super) fg: Ink,
    pub(super) bg: Ink,
}

const CUBE_STEPS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// Writing whose strongest channel differs from its background's by less than this is left out.
const FAINTEST: u8 = 20;

impl ColorDepth {
    /// The depth that the environment's `NO_COLOR`, `COLORTERM` and `TERM` describe.
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let term = variable("TERM");
        if Self::is_refused() || term == "dumb" {
            Self::None
        } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
            || term.is_empty()
            || ["direct", "kitty", "ghostty", "alacritty", "foot"]
                .iter()
                .any(|name| term.contains(name))
        {
            Self::True
        } else if term.contains("256") {
            Self::Indexed
        } else {
            Self::Basic
        }
    }

    /// Whether `NO_COLOR` is set to anything.
    pub fn is_refused() -> bool {
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
    }

    /// The cell as a terminal of this depth shows it at column `x` and row `y`, with xterm's
    /// palette and white on black as its default colours.
    pub(crate) fn quantize(self, cell: Cell, x: usize, y: usize) -> Cell {
        let Mark { glyph, fg, bg } = self.mark(cell, x, y);
        let resolve = |ink, default| match ink {
            Ink::Default => default,
            Ink::Basic(index) | Ink::Indexed(index) => indexed(index),
            Ink::Rgb([r, g, b]) => Color::rgb(r, g, b),
        };
        Cell::new(glyph, resolve(fg, Color::WHITE), resolve(bg, Color::BLACK))
    }

    #[inline(always)]
    pub(super) fn mark(self, cell: Cell, x: usize, y: usize) -> Mark {
        let Cell { glyph, fg, bg } = cell;
        match self {
            Self::True => Mark {
                glyph,
                fg: Ink::Rgb(fg.channels()),
                bg: Ink::Rgb(bg.channels()),
            },
            Self::Indexed => Mark {
                glyph,
                fg: Ink::Indexed(nearest_indexed(fg)),
                bg: Ink::Indexed(nearest_indexed(bg)),
            },
            Self::Basic => {
                let (glyph, color) = by_density(cell, x, y);
                let fg = Ink::Basic(if glyph.is_blank() {
                    0
                } else {
                    nearest_basic(color)
                });
                Mark {
                    glyph,
                    fg,
                    bg: Ink::Basic(0),
                }
            }
            Self::None => Mark {
                glyph: by_density(cell, x, y).0,
                fg: Ink::Default,
                bg: Ink::Default,
            },
        }
    }
}

fn strength(color: Color) -> u8 {
    color.r.max(color.g).max(color.b)
}

/// A glyph that carries the cell's brightness by itself, and the colour it stands for.
fn by_density(cell: Cell, x: usize, y: usize) -> (Glyph, Color) {
    let is_drawing = cell.glyph.is_text() || braille_mask(cell.glyph) != 0;
    if cell.glyph.is_wide()
        || (is_drawing && strength(cell.fg.zip(cell.bg, u8::abs_diff)) >= FAINTEST)
    {
        return (cell.glyph, cell.fg);
    }
    let color = cell.flat(Atlas::get());
    let brightness = (u16::from(color.luma()) + u16::from(strength(color))) / 2;
    // Palettes seldom reach white, so full ink comes early; the narrow dither keeps edges clean.
    let step = (brightness.saturating_sub(16) * 6 + 64 + u16::from(bayer(x, y)) / 2) / 256;
    (SHADES[usize::from(step).min(4)], color)
}

/// The basic colour of the same hue. It is never black, because the glyph carries the darkness.
fn nearest_basic(color: Color) -> u8 {
    let (high, low) = (strength(color), color.r.min(color.g).min(color.b));
    if high - low <= high / 5 {
        return [8, 7, 7, 15][usize::from(high / 64)];
    }
    let middle = low + (high - low) / 3;
    let [r, g, b] = color.channels().map(|channel| u8::from(channel > middle));
    r | g << 1 | b << 2 | u8::from(high > 190) << 3
}

fn nearest_indexed(color: Color) -> u8 {
    let step = |channel: u8| {
        if channel < 48 {
            0
        } else {
            (channel.max(75) - 35) / 40
        }
    };
    let cube = 16 + 36 * step(color.r) + 6 * step(color.g) + step(color.b);
    let grey = 232 + (color.luma().saturating_sub(3) / 10).min(23);
    let error = |index: u8| {
        let (shown, square) = (indexed(index), |a: u8, b: u8| {
            u32::from(a.abs_diff(b)) * u32::from(a.abs_diff(b))
        });
        square(shown.r, color.r) + square(shown.g, color.g) + square(shown.b, color.b)
    };
    if error(cube) <= error(grey) {
        cube
    } else {
        grey
    }
}

/// The colour that xterm shows for an index.
#[inline]
pub(crate) fn indexed(index: u8) -> Color {
    static COLORS: LazyLock<[Color; 256]> =
        LazyLock::new(|| std::array::from_fn(|index| xterm(index as u8)));
    COLORS[usize::from(index)]
}

fn xterm(index: u8) -> Color {
    #[rustfmt::skip]
    const BASIC: [u32; 16] = [
        0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
        0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
    ];
    match index {
        ..16 => Color::hex(BASIC[usize::from(index)]),
        16..232 => {
            let [r, g, b] =
                [36, 6, 1].map(|place| CUBE_STEPS[usize::from((index - 16) / place % 6)]);
            Color::rgb(r, g, b)
        }
        232.. => Color::hex(0x010101 * (8 + 10 * u32::from(index - 232))),
    }
}
