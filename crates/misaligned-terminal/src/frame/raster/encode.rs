//! Choosing a glyph and two colours for each cell's pixels, four cells at a time.

use super::{Dither, Raster, dither::Quantizer};
use crate::{
    Cell, Color, Glyph,
    grid::{
        color::{Lanes, Quad, each},
        glyph::mosaic,
    },
};

/// How much of a cell's colour glows behind its dots or its character, out of 255.
const GLOW: Lanes = Lanes::splat(52);
/// The least ink in every pixel of a cell that the rim raster fills solid.
const SOLID: Lanes = Lanes::splat(110);

/// One row of cells as pixels, padded to a multiple of four cells. A pixel's alpha is its ink.
#[derive(Debug, Default)]
pub(super) struct Band {
    pixels: Vec<Quad>,
    levels: Vec<Lanes>,
    width: usize,
    quantizer: Quantizer,
}

impl Band {
    /// Starts a picture `columns` cells wide.
    pub(super) fn start(&mut self, raster: Raster, columns: usize) {
        let (across, down) = raster.pixels();
        self.width = across * columns.div_ceil(4);
        self.pixels.resize(self.width * down, Quad::default());
        self.levels.resize(self.width * down, Lanes::ZERO);
        self.quantizer.start(across * columns);
    }

    /// The quads in a row of pixels.
    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// The rows of pixels, to fill.
    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Quad]> {
        self.pixels.chunks_exact_mut(self.width)
    }

    /// Writes the cells of row `y`.
    pub(super) fn encode(
        &mut self,
        raster: Raster,
        dither: Dither,
        y: usize,
        void: Color,
        cells: &mut [Cell],
    ) {
        let void = Quad::splat(void);
        match raster {
            Raster::Auto | Raster::HalfBlock => {
                let (upper, lower) = self.pixels.split_at(self.width);
                by_fours(cells, |x| halves(upper[x], lower[x]));
            }
            Raster::Quadrant => self.blocks::<4>(cells, mosaic::quadrant),
            Raster::Sextant => self.blocks::<6>(cells, mosaic::sextant),
            Raster::Braille | Raster::Rim => {
                self.quantize(dither, 4 * y, 1);
                by_fours(cells, |x| self.dots(x, raster == Raster::Rim, void));
            }
            Raster::Shade | Raster::Ascii => {
                let ramp: &[Glyph] = if raster == Raster::Shade {
                    &mosaic::SHADES
                } else {
                    &mosaic::ASCII_RAMP
                };
                self.quantize(dither, y, ramp.len() as u8 - 1);
                by_fours(cells, |x| Four {
                    glyphs: glyphs(self.levels[x], |level| ramp[usize::from(level)]),
                    fg: lifted(self.pixels[x]),
                    bg: void.mix_bytes(self.pixels[x], GLOW),
                });
            }
        }
    }

    fn quantize(&mut self, dither: Dither, first_row: usize, top: u8) {
        let rows = self
            .pixels
            .chunks(self.width)
            .zip(self.levels.chunks_mut(self.width));
        for (y, (pixels, levels)) in (first_row..).zip(rows) {
            self.quantizer.row(dither, y, top, pixels, levels);
        }
    }

    /// Each pixel of the `x`th four cells in reading order, for a raster two pixels across.
    #[inline(always)]
    fn gather<const N: usize>(&self, x: usize) -> [Quad; N] {
        let mut pixels = [Quad::default(); N];
        for row in 0..N / 2 {
            let pair = &self.pixels[row * self.width + 2 * x..][..2];
            [pixels[2 * row], pixels[2 * row + 1]] = pair[0].unzip(pair[1]);
        }
        pixels
    }

    /// The braille masks of the `x`th four cells.
    #[inline(always)]
    fn masks(&self, x: usize) -> Lanes {
        let (mut first, mut second) = (Lanes::ZERO, Lanes::ZERO);
        for row in (0..4).rev() {
            let pair = &self.levels[row * self.width + 2 * x..][..2];
            (first, second) = (
                doubled(doubled(first)) | pair[0],
                doubled(doubled(second)) | pair[1],
            );
        }
        let ([a, b, c, d], [e, f, g, h]) = (first.to_array(), second.to_array());
        Lanes::from_array([a, c, e, g]) | doubled(Lanes::from_array([b, d, f, h]))
    }

    #[inline(always)]
    fn dots(&self, x: usize, rim: bool, void: Quad) -> Four {
        let pixels: [Quad; 8] = self.gather(x);
        let (densest, upper, lower) = (
            densest(&pixels),
            pixels[0].mean(pixels[3]),
            pixels[5].mean(pixels[6]),
        );
        let (middle, is_empty) = (upper.mean(lower), densest.alphas().simd_eq(Lanes::ZERO));
        let glow = if rim {
            doubled(middle.alphas().min(Lanes::splat(100))).max(GLOW)
        } else {
            GLOW
        };
        let dots = Four {
            glyphs: glyphs(is_empty.select(Lanes::ZERO, self.masks(x)), mosaic::braille),
            fg: lifted(densest).unless(is_empty, void),
            bg: void.mix_bytes(middle, glow).unless(is_empty, void),
        };
        if !rim {
            return dots;
        }
        let (is_faint, solid) = (
            faintest(&pixels).alphas().simd_lt(SOLID),
            halves(upper, lower),
        );
        Four {
            glyphs: is_faint.select(dots.glyphs, solid.glyphs),
            fg: solid.fg.unless(is_faint, dots.fg),
            bg: solid.bg.unless(is_faint, dots.bg),
        }
    }

    /// Splits each cell's pixels into the denser and the fainter, and blends each group's colours.
    fn blocks<const N: usize>(&self, cells: &mut [Cell], glyph: impl Fn(u8) -> Glyph) {
        by_fours(cells, |x| {
            let pixels: [Quad; N] = self.gather(x);
            let (mut fg, mut bg, mut masks) = (densest(&pixels), faintest(&pixels), Lanes::ZERO);
            let middle = fg.mean(bg).alphas();
            for (bit, &pixel) in pixels.iter().enumerate() {
                let is_dense = pixel.alphas().simd_gt(middle);
                masks |= is_dense & Lanes::splat(1 << bit);
                fg = fg.unless(is_dense, fg.mean(pixel));
                bg = bg.mean(pixel).unless(is_dense, bg);
            }
            Four {
                glyphs: glyphs(masks, &glyph),
                fg,
                bg,
            }
        });
    }
}

/// Four cells side by side. They are made opaque as they are written.
struct Four {
    glyphs: Lanes,
    fg: Quad,
    bg: Quad,
}

/// Fills `cells` from a function of the number of each four.
#[inline(always)]
fn by_fours(cells: &mut [Cell], four: impl Fn(usize) -> Four) {
    for (x, cells) in cells.chunks_mut(4).enumerate() {
        let Four { glyphs, fg, bg } = four(x);
        let (glyphs, fg, bg): ([Glyph; 4], _, _) = (
            bytemuck::cast(glyphs),
            fg.opaque().colors(),
            bg.opaque().colors(),
        );
        for lane in 0..4 {
            if let Some(cell) = cells.get_mut(lane) {
                *cell = Cell::new(glyphs[lane], fg[lane], bg[lane]);
            }
        }
    }
}

#[inline(always)]
fn glyphs(numbers: Lanes, glyph: impl Fn(u8) -> Glyph) -> Lanes {
    each(numbers, |number| bytemuck::cast(glyph(number as u8)))
}

#[inline(always)]
fn doubled(numbers: Lanes) -> Lanes {
    numbers + numbers
}

/// The pixel of each cell with the most ink.
#[inline(always)]
fn densest<const N: usize>(pixels: &[Quad; N]) -> Quad {
    pixels[1..].iter().fold(pixels[0], |most, &pixel| {
        most.unless(pixel.outweighs(most), pixel)
    })
}

/// The pixel of each cell with the least ink.
#[inline(always)]
fn faintest<const N: usize>(pixels: &[Quad; N]) -> Quad {
    pixels[1..].iter().fold(pixels[0], |least, &pixel| {
        least.unless(least.outweighs(pixel), pixel)
    })
}

#[inline(always)]
fn halves(upper: Quad, lower: Quad) -> Four {
    let (fg, bg, all) = (upper.opaque(), lower.opaque(), |glyph: Glyph| {
        Lanes::splat(bytemuck::cast(glyph))
    });
    Four {
        glyphs: fg
            .equals(bg)
            .select(all(Glyph::BLANK), all(mosaic::UPPER_HALF)),
        fg,
        bg,
    }
}

/// Brightens faint ink, which is already dimmed once by being sparse.
#[inline(always)]
fn lifted(pixels: Quad) -> Quad {
    pixels.mix_bytes(
        pixels.plus(pixels),
        each(pixels.inverted().alphas(), |lack| lack / 2),
    )
}
