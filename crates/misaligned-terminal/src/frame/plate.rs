//! A photographic plate, one grain to a braille dot, for effects made of very many points.

use crate::{
    Cell, Frame,
    grid::color::byte,
    grid::glyph::mosaic::{self, BRAILLE_RANKS},
};

#[derive(Debug, Default)]
pub(crate) struct Plate {
    /// The light on each dot of each cell, in reading order.
    light: Vec<[f32; 8]>,
    /// The cells across and down.
    size: [usize; 2],
}

impl Plate {
    /// Becomes a dark plate of the frame's size.
    pub(crate) fn clear(&mut self, frame: &Frame) {
        self.size = [frame.grid.columns(), frame.grid.rows()];
        self.light.clear();
        self.light.resize(frame.grid.size().area(), [0.0; 8]);
    }

    /// Adds light at a place in the coordinates of a field.
    #[inline]
    pub(crate) fn expose(&mut self, [x, y]: [f32; 2], light: f32) {
        let [columns, rows] = self.size;
        let unit = (2 * rows) as i32 as f32;
        // The margin of one keeps the rounding downward.
        let dot = |at: f32| (at as i32 as usize).wrapping_sub(1);
        let (x, y) = (
            dot(1.0 + columns as i32 as f32 + unit * x),
            dot(1.0 + unit + unit * y),
        );
        if x < 2 * columns && y < 4 * rows {
            self.light[y / 4 * columns + x / 2][y % 4 * 2 + x % 2] += light;
        }
    }

    /// Draws the plate as dots over a glow. Light of 1 comes out half as bright as can be.
    pub(crate) fn develop(&self, frame: &mut Frame) {
        let thresholds = BRAILLE_RANKS.map(|rank| 0.22 + 0.07 * f32::from(rank));
        for (cell, dots) in frame.grid.cells_mut().iter_mut().zip(&self.light) {
            let total: f32 = dots.iter().sum();
            if total > 0.0 {
                let mask = (0..8).fold(0, |mask, dot| {
                    mask | u8::from(dots[dot] > thresholds[dot]) << dot
                });
                let (ink, haze) = (
                    total / (total + 1.5 + 0.6 * u8::count_ones(mask) as f32),
                    total / (total + 14.0),
                );
                let glow = frame
                    .colors
                    .ramp(0.15 + 0.75 * haze)
                    .with_alpha(byte(2.2 * haze));
                *cell = Cell::new(
                    mosaic::braille(mask),
                    frame.colors.ramp(0.25 + 0.85 * ink),
                    glow,
                );
            }
        }
    }
}
