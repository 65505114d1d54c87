//! Grids as the bytes that a real terminal understands.

mod depth;
mod pen;

pub use depth::ColorDepth;
use depth::Mark;
pub(crate) use depth::indexed;
use pen::Pen;

use crate::{Cell, Grid, Size};

/// Writes grids as text and escape sequences, at one colour depth.
#[derive(Debug)]
pub struct AnsiWriter {
    depth: ColorDepth,
    size: Size,
    /// Each cell last given and what the terminal shows for it; `None` where that is unknown.
    shown: Vec<Option<(Cell, Mark)>>,
    text: Vec<u8>,
}

impl AnsiWriter {
    /// A writer for a terminal whose screen holds anything.
    pub fn new(depth: ColorDepth) -> Self {
        Self {
            depth,
            size: Size::default(),
            shown: Vec::new(),
            text: Vec::new(),
        }
    }

    /// The whole grid as lines, with no cursor movement. Without colour it is plain text.
    pub fn lines(&mut self, grid: &Grid) -> &str {
        self.text.clear();
        for (y, line) in grid.lines().enumerate() {
            let mut pen = Pen::default();
            for (x, &cell) in line.iter().enumerate() {
                pen.write(self.depth.mark(cell, x, y), &mut self.text);
            }
            pen.lift(&mut self.text);
            self.text.push(b'\n');
        }
        self.text()
    }

    /// What turns the grid of the last call into this one, at the top left of the screen. It is
    /// empty if they look the same.
    pub fn changes(&mut self, grid: &Grid) -> &str {
        self.text.clear();
        if self.size != grid.size() {
            self.size = grid.size();
            self.shown.clear();
            self.shown.resize(self.size.area(), None);
            self.text.extend_from_slice(b"\x1b[2J");
        }
        let mut pen = Pen::default();
        let rows = grid
            .lines()
            .zip(self.shown.chunks_mut(grid.columns().max(1)));
        for (y, (line, shown)) in rows.enumerate() {
            let mut cursor = None;
            for (x, (&cell, shown)) in line.iter().zip(shown).enumerate() {
                if shown.is_some_and(|(last, _)| last == cell) {
                    continue;
                }
                let mark = self.depth.mark(cell, x, y);
                let looks_the_same = shown.is_some_and(|(_, last)| last == mark);
                *shown = Some((cell, mark));
                if looks_the_same || mark.glyph.is_tail() {
                    continue;
                }
                if cursor != Some(x) {
                    pen::move_to(x, y, &mut self.text);
                }
                pen.write(mark, &mut self.text);
                // Terminals disagree on the width of such clusters, so the next cell is addressed.
                let doubtful = mark.glyph.is_wide() || !mark.glyph.marks().is_empty();
                cursor = (!doubtful).then_some(x + 1);
            }
        }
        pen.lift(&mut self.text);
        self.text()
    }

    /// Forgets what the terminal shows, so that the next changes clear and redraw it all.
    pub fn forget(&mut self) {
        self.size = Size::default();
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.text).expect("only ASCII and whole characters are written")
    }
}
