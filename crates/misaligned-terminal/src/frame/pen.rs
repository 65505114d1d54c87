//! Drawing strokes, boxes and words on a frame.

use std::{fmt, ops::Range};

use crate::{
    Cell, Color, Content, Frame, Glyph,
    grid::glyph::lines::{self, Border},
    math::{cos, lerp, sin},
};

impl Frame<'_> {
    /// The columns and the rows.
    pub(crate) fn extent(&self) -> (isize, isize) {
        (self.grid.columns() as isize, self.grid.rows() as isize)
    }

    /// The column and row of a place in the coordinates of a field.
    #[inline]
    pub(crate) fn locate(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let (columns, rows) = (self.grid.columns() as f32, self.grid.rows() as f32);
        [0.5 * columns + rows * x, 0.5 * rows * (1.0 + y)]
    }

    /// Lights the braille dot at a place in the coordinates of a field.
    #[inline]
    pub(crate) fn plot(&mut self, place: [f32; 2], color: Color) {
        let [column, row] = self.locate(place);
        self.dot(column, row, color);
    }

    /// A line of dots, in the coordinates of a field.
    pub(crate) fn stroke(&mut self, from: [f32; 2], to: [f32; 2], color: Color) {
        let reach = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        let steps = (reach * 2.0 * self.grid.rows() as f32) as usize + 1;
        for step in 0..=steps {
            let share = step as f32 / steps as f32;
            self.plot([0, 1].map(|axis| lerp(from[axis], to[axis], share)), color);
        }
    }

    /// A circle of dots `gap` dots apart and turned by `turns`, in the coordinates of a field.
    pub(crate) fn circle(
        &mut self,
        [x, y]: [f32; 2],
        radius: f32,
        gap: f32,
        turns: f32,
        color: Color,
    ) {
        let around = std::f32::consts::TAU * radius * 2.0 * self.grid.rows() as f32;
        let dots = (around / gap) as usize + 1;
        for dot in 0..dots {
            let angle = turns + dot as f32 / dots as f32;
            self.plot([x + radius * cos(angle), y + radius * sin(angle)], color);
        }
    }

    /// Writes a glyph, and keeps the cell's background.
    #[inline]
    pub(crate) fn mark(&mut self, x: isize, y: isize, glyph: Glyph, color: Color) {
        if let Some(Cell { bg, .. }) = self.grid.get(x, y) {
            self.grid.put(x, y, Cell::new(glyph, color, bg));
        }
    }

    /// Blanks the cells from one corner to the other, both included.
    pub(crate) fn fill(
        &mut self,
        [left, top]: [isize; 2],
        [right, bottom]: [isize; 2],
        color: Color,
    ) {
        let (columns, rows) = self.extent();
        let span = |first: isize, last: isize, cells| {
            let start = first.clamp(0, cells);
            start as usize..(last + 1).clamp(start, cells) as usize
        };
        let (columns, rows) = (span(left, right, columns), span(top, bottom, rows));
        for line in self.grid.lines_mut().take(rows.end).skip(rows.start) {
            line[columns.clone()].fill(Cell::solid(color));
        }
    }

    /// A border through two corners.
    pub(crate) fn outline(
        &mut self,
        [left, top]: [isize; 2],
        [right, bottom]: [isize; 2],
        border: Border,
        color: Color,
    ) {
        let mut mark = |x, y, arms| self.mark(x, y, border.glyph(arms), color);
        for (y, arm) in [(top, lines::DOWN), (bottom, lines::UP)] {
            (left..right).for_each(|x| mark(x, y, lines::ACROSS));
            mark(left, y, arm | lines::RIGHT);
            mark(right, y, arm | lines::LEFT);
        }
        for y in top + 1..bottom {
            mark(left, y, lines::UPRIGHT);
            mark(right, y, lines::UPRIGHT);
        }
    }

    /// Writes as many narrow characters as fit in `columns`.
    pub(crate) fn write(
        &mut self,
        columns: Range<isize>,
        y: isize,
        color: Color,
        text: fmt::Arguments,
    ) {
        struct Each<F>(F);

        impl<F: FnMut(char)> fmt::Write for Each<F> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().for_each(&mut self.0);
                Ok(())
            }
        }

        let mut columns = columns;
        let mut each = Each(|character| {
            if let Some(x) = columns.next() {
                self.mark(x, y, Glyph::narrow(character), color);
            }
        });
        // The writer never fails.
        let _ = fmt::write(&mut each, text);
    }

    /// Writes `text` with its top left at a column and row.
    pub(crate) fn caption(&mut self, [left, top]: [isize; 2], text: &Content, color: Color) {
        for (y, line) in (top..).zip(text.0.lines()) {
            for (x, cell) in (left..).zip(line) {
                self.mark(x, y, cell.glyph, color);
            }
        }
    }

    /// An empty box of `paper` around the middle of the frame, with room for `width` by `height`
    /// cells. Returns the top left of that room.
    pub(crate) fn plaque(
        &mut self,
        [width, height]: [isize; 2],
        border: Border,
        ink: Color,
        paper: Color,
    ) -> [isize; 2] {
        let (columns, rows) = self.extent();
        let (left, top) = ((columns - width) / 2, (rows - height) / 2);
        let (first, last) = ([left - 2, top - 1], [left + width + 1, top + height]);
        self.fill(first, last, paper);
        self.outline(first, last, border, ink);
        [left, top]
    }
}
