//! Reducing ink to a few levels.

use super::Dither;
use crate::grid::color::{Lanes, Quad, scaled};

/// The threshold of an 8×8 Bayer matrix, from 2 to 254.
#[inline]
pub(crate) fn bayer(x: usize, y: usize) -> u8 {
    let quarter = |bit: usize| ((x ^ y) >> bit & 1) << 1 | y >> bit & 1;
    (quarter(0) << 6 | quarter(1) << 4 | quarter(2) << 2 | 2) as u8
}

/// Dithers a picture one row at a time, from the top.
#[derive(Debug, Default)]
pub(super) struct Quantizer {
    /// The error owed to each pixel of the next row, in sixteenths, after one of padding.
    owed: Vec<i32>,
    width: usize,
}

impl Quantizer {
    /// Starts a picture `width` pixels wide.
    pub(super) fn start(&mut self, width: usize) {
        self.width = width;
        self.owed.clear();
        self.owed.resize(width + 1, 0);
    }

    /// Gives each pixel of row `y` a level from 0 to `top`, by its ink.
    pub(super) fn row(
        &mut self,
        dither: Dither,
        y: usize,
        top: u8,
        pixels: &[Quad],
        levels: &mut [Lanes],
    ) {
        if dither == Dither::FloydSteinberg {
            return self.diffuse(top.into(), pixels, levels);
        }
        let thresholds =
            [0, 4].map(|first| Lanes::from_array([0, 1, 2, 3].map(|x| bayer(first + x, y).into())));
        let top = Lanes::splat(top.into());
        for (index, (out, quad)) in levels.iter_mut().zip(pixels).enumerate() {
            *out = scaled(quad.alphas(), top, thresholds[index % 2]);
        }
    }

    fn diffuse(&mut self, top: i32, pixels: &[Quad], levels: &mut [Lanes]) {
        let pixels = pixels.iter().flat_map(|quad| quad.colors());
        let levels = &mut bytemuck::cast_slice_mut::<_, i32>(levels)[..self.width];
        let mut from_left = 0;
        self.owed[0] = 0;
        for (x, (pixel, out)) in pixels.zip(levels).enumerate() {
            let wanted = i32::from(pixel.a) * top + (self.owed[x + 1] + 7 * from_left) / 16;
            let level = ((wanted + 127) / 255).clamp(0, top);
            let error = wanted - level * 255;
            self.owed[x] += 3 * error;
            self.owed[x + 1] = 5 * error + from_left;
            from_left = error;
            *out = level;
        }
    }
}
