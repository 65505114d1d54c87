//! What an effect is given to draw one frame.

pub(crate) mod clouds;
pub(crate) mod front;
pub(crate) mod palette;
mod pen;
pub(crate) mod plate;
pub(crate) mod raster;

use std::fmt;

use crate::{
    Cell, Color, Colors, Content, Grid, Mood, Polar, Quality, Row, Sample, frame::raster::Canvas,
    grid::glyph::mosaic, math::Dice, screen::Earlier,
};

/// One layer's part of one frame. It is never empty.
pub struct Frame<'a> {
    /// Where to draw. It starts clear for an effect that makes its own picture, and as the layers
    /// beneath for a filter or a transition.
    pub grid: &'a mut Grid,
    /// For a transition, the incoming picture. Otherwise it means nothing.
    pub other: &'a Grid,
    /// A grid to use freely during this call.
    pub spare: &'a mut Grid,
    /// The only colours to use.
    pub colors: &'a Colors,
    /// Seconds since the layer started or last repeated, times its speed.
    pub time: f64,
    /// Seconds of motion. They run at the mood's pace and never restart.
    pub motion: f64,
    /// From 0 to 1 over the layer's duration, eased.
    pub progress: f32,
    /// The screen's mood.
    pub mood: Mood,
    /// The layer's own text, or else the screen's content.
    pub content: &'a Content,
    /// The layer's random numbers.
    pub dice: Dice,
    /// How much work to do. It is never `Auto`.
    pub quality: Quality,
    /// State kept from a frame of another epoch is stale, and must be rebuilt.
    pub epoch: u64,
    /// On a screen that splits colour channels in pixels, how many columns to split them by.
    pub pixel_split: Option<&'a mut f32>,
    /// How many times [`Screen::look_away`](crate::Screen::look_away) has been called.
    pub sightings: u32,
    pub(crate) earlier: Earlier<'a>,
    pub(crate) canvas: &'a mut Canvas,
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut frame = f.debug_struct("Frame");
        frame
            .field("size", &self.grid.size())
            .field("time", &self.time)
            .field("progress", &self.progress);
        frame.finish_non_exhaustive()
    }
}

impl Frame<'_> {
    /// How far `x` reaches either side of the centre, in the coordinates of [`Row`].
    pub fn aspect(&self) -> f32 {
        self.grid.size().aspect()
    }

    /// The height of one pixel of a field, in the coordinates of [`Row`].
    pub fn pixel(&self) -> f32 {
        self.canvas.pixel(self.grid.size(), self.quality)
    }

    /// Fills the grid from a function of `x` and `y`, through the layer's raster and palette. See
    /// [`Row`] for the coordinates.
    #[inline]
    pub fn field(&mut self, sample: impl Fn(f32, f32) -> Sample) {
        self.rows(|row, samples| {
            for (out, &x) in samples.iter_mut().zip(row.xs) {
                *out = sample(x, row.y);
            }
        });
    }

    /// As [`field`](Self::field), in polar coordinates.
    #[inline]
    pub fn polar(&mut self, sample: impl Fn(Polar) -> Sample) {
        self.polar_rows(|row, samples| row.shade_polar(samples, &sample));
    }

    /// As [`field`](Self::field), a row at a time.
    pub fn rows(&mut self, mut shade: impl FnMut(Row, &mut [Sample])) {
        self.canvas
            .paint(self.grid, self.colors, self.quality, false, &mut shade);
    }

    /// As [`polar`](Self::polar), a row at a time.
    pub fn polar_rows(&mut self, mut shade: impl FnMut(Row, &mut [Sample])) {
        self.canvas
            .paint(self.grid, self.colors, self.quality, true, &mut shade);
    }

    /// Lights one braille dot, at a column and row that may be fractional. It leaves writing alone,
    /// and a cell takes the colour of its brightest dot.
    #[inline]
    pub fn dot(&mut self, column: f32, row: f32, color: Color) {
        if column < 0.0 || row < 0.0 {
            return;
        }
        let (x, y) = ((column * 2.0) as i32 as usize, (row * 4.0) as i32 as usize);
        if let Some(cell) = self.grid.get_mut((x / 2) as isize, (y / 4) as isize)
            && !cell.glyph.is_text()
        {
            let (glyph, was_lit) = mosaic::with_dot(cell.glyph, y % 4 * 2 + x % 2);
            let brighter = !was_lit || color.luma() > cell.fg.luma();
            *cell = Cell::new(glyph, if brighter { color } else { cell.fg }, cell.bg);
        }
    }

    /// Replaces each cell with what `source` makes of its column, its row and the grid as it was.
    #[inline]
    pub fn remap(&mut self, mut source: impl FnMut(isize, isize, &Grid) -> Cell) {
        self.spare.copy_from(self.grid);
        for (y, line) in self.grid.lines_mut().enumerate() {
            for (x, cell) in line.iter_mut().enumerate() {
                *cell = source(x as isize, y as isize, self.spare);
            }
        }
    }
}
