//! The library through its public API, and the player as a program.

mod ambient;
mod ansi;
#[cfg(feature = "player")]
mod commands;
mod effects;
mod every_effect;
mod flash_limiter;
mod flashes;
mod glyphs;
mod layers;
mod manual;
mod memory;
#[cfg(all(feature = "player", unix))]
mod pty;
mod quiet_effects;
mod rasters;
mod ratatui;
mod refusals;
mod sequences;
mod timelines;
mod wcag;

use misaligned_terminal::{Cell, Color, Content, Grid, Layer, Mood, Screen, Size, Stack};

/// Wide, half-width and combining characters, with a wide one at the end of a line.
const AWKWARD: &str = "人ｶﾞe\u{301}x人人ｶﾞe\u{301}人\n 人e\u{301}ｶﾞ 人 人 ｶﾞ人\nplain text, 人";

fn size(columns: usize, rows: usize) -> Size {
    Size::new(columns, rows).unwrap()
}

fn layer(id: &str) -> Layer {
    Layer::named(id).unwrap()
}

fn screen(stack: Stack, size: Size) -> Screen {
    Screen::new(stack, size, 7).unwrap()
}

/// The layers as they are, without the flash limit.
fn raw(layers: impl IntoIterator<Item = Layer>) -> Stack {
    Stack {
        flash_limit: false,
        ..Stack::new(layers)
    }
}

/// One frame in a neutral mood.
fn frame(stack: Stack, size: Size, time: f64, text: &str) -> Grid {
    screen(stack, size)
        .render(time, Mood::default(), &Content::from_text(text))
        .clone()
}

fn at(grid: &Grid, x: usize, y: usize) -> Cell {
    grid.get(x as isize, y as isize).unwrap()
}

/// The greatest difference between two colours in any channel.
fn distance(a: Color, b: Color) -> u8 {
    a.zip(b, u8::abs_diff).channels().into_iter().max().unwrap()
}

/// A screenful of one character.
fn filled(character: char, size: Size) -> String {
    (character.to_string().repeat(size.columns()) + "\n").repeat(size.rows())
}

fn create_emulator(rows: u16, columns: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

#[cfg(feature = "player")]
fn program() -> std::path::PathBuf {
    env!("CARGO_BIN_EXE_misaligned-terminal").into()
}
