//! Reading a ratatui buffer as content.

use std::sync::Arc;

use ratatui_core::{
    buffer::{self, Buffer},
    layout::Rect,
    style::{self, Modifier},
};

use super::size_of;
use crate::{
    Cell, Color, Content, Glyph,
    grid::content::{INK, PAPER},
    output::ansi::indexed,
};

impl Content {
    /// Captures the glyphs and colours of an area of a ratatui buffer.
    ///
    /// Default colours become the palette's, and named ones take xterm's values.
    pub fn from_buffer(buffer: &Buffer, area: Rect) -> Self {
        let mut content = Self::default();
        content.capture(buffer, area);
        content
    }

    /// Reuses the memory, unless a clone shares it.
    pub(super) fn capture(&mut self, buffer: &Buffer, area: Rect) {
        let area = area.intersection(buffer.area);
        let grid = Arc::make_mut(&mut self.0);
        grid.resize(size_of(area));
        for (line, y) in grid.lines_mut().zip(area.top()..) {
            let sources = &buffer.content[buffer.index_of(area.x, y)..];
            let mut places = line.iter_mut().zip(sources);
            while let Some((place, source)) = places.next() {
                let cell = import(source);
                *place = cell;
                if cell.glyph.is_head()
                    && let Some((place, _)) = places.next()
                {
                    *place = Cell::new(cell.glyph.tail(), cell.fg, cell.bg);
                }
            }
        }
    }
}

#[inline(always)]
fn import(cell: &buffer::Cell) -> Cell {
    Cell {
        glyph: import_glyph(cell),
        ..import_colors(cell)
    }
}

#[inline(always)]
pub(super) fn import_glyph(cell: &buffer::Cell) -> Glyph {
    Glyph::from_cluster(cell.symbol()).unwrap_or(Glyph::BLANK)
}

/// A blank in the colours that the cell shows.
#[inline(always)]
pub(super) fn import_colors(cell: &buffer::Cell) -> Cell {
    let (fg, bg) = (import_color(&cell.fg, INK), import_color(&cell.bg, PAPER));
    if cell.modifier.contains(Modifier::REVERSED) {
        Cell::new(Glyph::BLANK, bg, fg)
    } else {
        Cell::new(Glyph::BLANK, fg, bg)
    }
}

#[inline(always)]
fn import_color(color: &style::Color, default: Color) -> Color {
    match *color {
        style::Color::Reset => default,
        style::Color::Rgb(r, g, b) => Color::rgb(r, g, b),
        _ => import_named(color),
    }
}

/// The colour that xterm shows for a name or an index.
#[inline(never)]
fn import_named(color: &style::Color) -> Color {
    use style::Color::*;
    indexed(match *color {
        Indexed(index) => index,
        Black | Reset | Rgb(..) => 0,
        Red => 1,
        Green => 2,
        Yellow => 3,
        Blue => 4,
        Magenta => 5,
        Cyan => 6,
        Gray => 7,
        DarkGray => 8,
        LightRed => 9,
        LightGreen => 10,
        LightYellow => 11,
        LightBlue => 12,
        LightMagenta => 13,
        LightCyan => 14,
        White => 15,
    })
}
