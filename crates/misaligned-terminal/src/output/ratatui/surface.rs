//! Changing a ratatui buffer in place, in one pass that also records its cells for the flash limit.

use bytemuck::cast;
use ratatui_core::{
    buffer::{self, Buffer},
    layout::Rect,
    style::{self, Modifier},
};

use super::{
    capture::{import_colors, import_glyph},
    export::{export_color, set_colors},
    size_of,
};
use crate::{
    Cell, Color, Colors, Glyph, Grid, Size,
    grid::{color::HueTurn, content::resolver},
    registry::Surface,
};

/// Part of a buffer. The incoming image of a transition is the void.
pub(super) struct BufferSurface<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    colors: Colors,
    /// A copy of the cells of `area`, which every pass rewrites.
    frame: &'a mut Grid,
    /// Whether a pass has run, so that every cell has true colours and `frame` is current.
    is_resolved: bool,
    has_wide_glyphs: bool,
}

impl<'a> BufferSurface<'a> {
    /// `area` lies inside `buffer`, and is not empty.
    pub(super) fn new(
        buffer: &'a mut Buffer,
        area: Rect,
        colors: &Colors,
        frame: &'a mut Grid,
    ) -> Self {
        frame.resize(size_of(area));
        Self {
            buffer,
            area,
            colors: colors.clone(),
            frame,
            is_resolved: false,
            has_wide_glyphs: false,
        }
    }

    /// Gives every cell true colours, and leaves in `frame` what a terminal will display.
    pub(super) fn finish(mut self) {
        if !self.is_resolved {
            self.recolor(|color| color);
        }
        if self.has_wide_glyphs {
            for line in self.frame.lines_mut() {
                for x in 1..line.len() {
                    let Cell { glyph, fg, bg } = line[x - 1];
                    if glyph.is_head() {
                        line[x] = Cell::new(glyph.tail(), fg, bg);
                    }
                }
            }
        }
    }

    /// Each row of `area` in the buffer, with that row of `frame`.
    fn zip_lines(&mut self) -> impl Iterator<Item = (&mut [buffer::Cell], &mut [Cell])> {
        let first = self.buffer.index_of(self.area.x, self.area.y);
        self.buffer.content[first..]
            .chunks_mut(self.buffer.area.width.into())
            .zip(self.frame.lines_mut())
    }

    fn recolor(&mut self, change: impl Fn(Color) -> Color) {
        let resolve = resolver(&self.colors);
        let mut rewriter = CellRewriter::new(|color| change(resolve(color)));
        for (targets, copies) in self.zip_lines() {
            for (target, copy) in targets.iter_mut().zip(copies) {
                rewriter.rewrite(target, copy);
            }
        }
        (self.is_resolved, self.has_wide_glyphs) = (true, rewriter.has_wide_glyphs());
    }
}

/// Changes the colours of buffer cells, and reuses the result along a run of equal colours.
struct CellRewriter<F> {
    change: F,
    /// The [`Cell::colors`] of the previous cell, and the result in both formats.
    input: u64,
    output: [Color; 2],
    exported: [style::Color; 2],
    /// The union of the bits of all glyphs.
    glyph_bits: u32,
}

impl<F: Fn(Color) -> Color> CellRewriter<F> {
    fn new(change: F) -> Self {
        let output = [change(Color::BLACK); 2];
        Self {
            change,
            input: Cell::solid(Color::BLACK).colors(),
            output,
            exported: output.map(export_color),
            glyph_bits: 0,
        }
    }

    /// Changes `target`, and writes what it then shows to `copy`.
    #[inline(always)]
    fn rewrite(&mut self, target: &mut buffer::Cell, copy: &mut Cell) {
        let glyph = import_glyph(target);
        let colors = import_colors(target);
        if colors.colors() != self.input {
            self.update(colors.fg, colors.bg);
        }
        [target.fg, target.bg] = self.exported;
        target.modifier.remove(Modifier::REVERSED);
        // A blank loses its invisible foreground, as in any frame.
        *copy = Cell::new(
            glyph,
            self.output[usize::from(glyph.is_blank())],
            self.output[1],
        );
        self.glyph_bits |= cast::<Glyph, u32>(glyph);
    }

    #[inline(never)]
    fn update(&mut self, fg: Color, bg: Color) {
        self.input = Cell::new(Glyph::BLANK, fg, bg).colors();
        self.output = [(self.change)(fg), (self.change)(bg)];
        self.exported = self.output.map(export_color);
    }

    fn has_wide_glyphs(&self) -> bool {
        cast::<u32, Glyph>(self.glyph_bits).is_wide()
    }
}

impl Surface for BufferSurface<'_> {
    fn area(&self) -> usize {
        size_of(self.area).area()
    }

    fn turn_hues(&mut self, turn: HueTurn) {
        self.recolor(|color| turn.apply(color));
    }

    fn change_over(&mut self, turns: &[f32], progress: f32) {
        const LIST_LENGTH: usize = Size::MAX.columns().next_power_of_two();
        let mut rewriter = CellRewriter::new(resolver(&self.colors));
        let (void, columns) = (Cell::solid(self.colors.void()), self.frame.columns());
        let [mut erased, mut kept] = [[0_u16; LIST_LENGTH]; 2];
        for ((targets, copies), turns) in self.zip_lines().zip(turns.chunks(columns)) {
            // Partitioning the columns first avoids a branch that is taken at random.
            let mut erased_count = 0_usize;
            for (x, &turn) in turns.iter().enumerate() {
                erased[erased_count % LIST_LENGTH] = x as u16;
                kept[x.wrapping_sub(erased_count) % LIST_LENGTH] = x as u16;
                erased_count = erased_count.wrapping_add(usize::from(turn < progress));
            }
            for &x in &kept[..columns - erased_count] {
                rewriter.rewrite(&mut targets[usize::from(x)], &mut copies[usize::from(x)]);
            }
            for &x in &erased[..erased_count] {
                // Replacing a cell is several times faster than setting its symbol.
                let target = &mut targets[usize::from(x)];
                let attributes = (target.modifier, target.diff_option);
                *target = buffer::Cell::EMPTY;
                (target.modifier, target.diff_option) = attributes;
                set_colors(target, void);
                copies[usize::from(x)] = void;
            }
        }
        (self.is_resolved, self.has_wide_glyphs) = (true, rewriter.has_wide_glyphs());
    }
}
