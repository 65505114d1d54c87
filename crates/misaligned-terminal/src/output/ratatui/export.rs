//! Writing a grid into a ratatui buffer.

use ratatui_core::{
    buffer::{self, Buffer},
    layout::Rect,
    style::{self, Modifier},
    widgets::Widget,
};

use crate::{Cell, Color, Glyph, Grid};

impl Grid {
    /// Writes the cells into `area`. `held` has the glyphs that the buffer is known to hold there.
    pub(super) fn export(&self, held: &Grid, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.is_empty() {
            return;
        }
        let mut held = held.lines();
        for (line, y) in self.lines().zip(area.top()..area.bottom()) {
            let (first, held) = (buffer.index_of(area.x, y), held.next().unwrap_or_default());
            let targets = &mut buffer.content[first..][..area.width.into()];
            for (target, cell) in targets.iter_mut().zip(line) {
                set_colors(target, *cell);
            }
            let known = held.len().min(line.len()).min(targets.len());
            for ((target, cell), held) in targets.iter_mut().zip(line).zip(held) {
                if cell.glyph != held.glyph || cell.glyph.is_tail() {
                    set_glyph(target, cell.glyph);
                }
            }
            for (target, cell) in targets.iter_mut().zip(line).skip(known) {
                set_glyph(target, cell.glyph);
            }
            let last = targets.len() - 1;
            if line.get(last).is_some_and(|cell| cell.glyph.is_head()) {
                set_glyph(&mut targets[last], Glyph::BLANK);
            }
        }
    }

    /// Writes the cells that differ from `held`, a grid of the same size that the buffer holds at
    /// the top left of `area`. The grid fits in `area`, and `area` in the buffer.
    pub(super) fn export_differences(&self, held: &Grid, area: Rect, buffer: &mut Buffer) {
        for ((line, held), y) in self.lines().zip(held.lines()).zip(area.top()..) {
            let first = buffer.index_of(area.x, y);
            for ((target, cell), held) in buffer.content[first..].iter_mut().zip(line).zip(held) {
                if cell != held {
                    set_colors(target, *cell);
                }
                if cell.glyph != held.glyph {
                    set_glyph(target, cell.glyph);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn export_color(color: Color) -> style::Color {
    style::Color::Rgb(color.r, color.g, color.b)
}

#[inline(always)]
pub(super) fn set_colors(target: &mut buffer::Cell, Cell { fg, bg, .. }: Cell) {
    target.fg = export_color(fg);
    target.bg = export_color(bg);
    target.modifier.remove(Modifier::REVERSED);
}

/// ratatui keeps a blank in the second column of a wide glyph.
fn set_glyph(target: &mut buffer::Cell, glyph: Glyph) {
    let glyph = if glyph.is_tail() { Glyph::BLANK } else { glyph };
    let marks = glyph.marks();
    if marks.is_empty() {
        target.set_char(glyph.char());
        return;
    }
    let mut bytes = [0; 4 + Glyph::LONGEST_MARKS];
    let first = glyph.char().encode_utf8(&mut bytes).len();
    bytes[first..][..marks.len()].copy_from_slice(marks.as_bytes());
    target.set_symbol(str::from_utf8(&bytes[..first + marks.len()]).unwrap_or(" "));
}

/// Draws the cells from the top left of the area, in true colour.
impl Widget for &Grid {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.export(&Grid::default(), area, buffer);
    }
}
