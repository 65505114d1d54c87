//! Sampling a field at a raster's pixels.

use std::f32::consts::TAU;

use super::{Dither, Quality, Raster, encode::Band};
use crate::{Colors, Grid, Sample, Size};

/// A pixel's place seen from the centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Polar {
    /// The distance, where 1 reaches the top edge. It is never 0.
    pub radius: f32,
    /// Turns clockwise from the right, from 0 to 1.
    pub angle: f32,
    /// The natural logarithm of the radius.
    pub log: f32,
}

/// The pixels of one row of a field.
///
/// `y` runs from −1 at the top to 1 at the bottom. `x` is 0 at the centre and in the same unit, so
/// circles are round on every raster.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// The height of the row.
    pub y: f32,
    /// The place of each pixel across.
    pub xs: &'a [f32],
    polar: [&'a [f32]; 3],
}

impl Row<'_> {
    /// Each pixel in polar coordinates; nothing unless the row comes from
    /// [`Frame::polar_rows`](crate::Frame::polar_rows).
    #[inline]
    pub fn polar(&self) -> impl Iterator<Item = Polar> {
        let [radii, angles, logs] = self.polar;
        let places = radii.iter().zip(angles).zip(logs);
        places.map(|((&radius, &angle), &log)| Polar { radius, angle, log })
    }

    /// Fills `samples` from a function of each pixel in polar coordinates.
    // Apart from its caller, the loop is known to alias nothing, and vectorises.
    #[inline(never)]
    pub(crate) fn shade_polar(&self, samples: &mut [Sample], sample: &impl Fn(Polar) -> Sample) {
        for (out, place) in samples.iter_mut().zip(self.polar()) {
            *out = sample(place);
        }
    }
}

/// A layer's raster, with its coordinate tables and working memory.
#[derive(Debug, Default)]
pub(crate) struct Canvas {
    raster: Raster,
    dither: Dither,
    /// The size and the halvings of resolution that the tables were built for.
    built_for: (Size, u32),
    xs: Vec<f32>,
    ys: Vec<f32>,
    polar: [Vec<f32>; 3],
    /// One row of samples, while they are coarser than the pixels.
    coarse: Vec<Sample>,
    /// One row of samples, a pixel each.
    samples: Vec<[Sample; 4]>,
    band: Band,
}

impl Canvas {
    pub(crate) fn new(raster: Raster, dither: Dither) -> Self {
        Self {
            raster,
            dither,
            ..Self::default()
        }
    }

    /// The height of one sample, in the unit of [`Row`].
    pub(crate) fn pixel(&self, size: Size, quality: Quality) -> f32 {
        (2 << self.halvings(quality)) as f32 / (size.rows() * self.raster.pixels().1) as f32
    }

    fn halvings(&self, quality: Quality) -> u32 {
        let fine = u32::from(self.raster.pixels().0 > 1);
        match quality {
            Quality::Auto | Quality::Full => 0,
            Quality::Reduced => fine,
            Quality::Minimal => fine + 1,
        }
    }

    fn build_tables(&mut self, size: Size, halvings: u32, polar: bool) {
        if self.built_for != (size, halvings) {
            self.built_for = (size, halvings);
            let (across, down) = self.raster.pixels();
            let centres = |pixels: usize, reach: f32| {
                let centre =
                    move |first| (2 * first + (1 << halvings)) as f32 / pixels as f32 - 1.0;
                (0..pixels)
                    .step_by(1 << halvings)
                    .map(move |first| centre(first) * reach)
            };
            self.xs.clear();
            self.xs
                .extend(centres(size.columns() * across, size.aspect()));
            self.ys.clear();
            self.ys.extend(centres(size.rows() * down, 1.0));
            self.coarse.resize(self.xs.len(), Sample::default());
            self.polar.iter_mut().for_each(Vec::clear);
        }
        let [radii, angles, logs] = &mut self.polar;
        if polar && radii.is_empty() {
            for (&x, &y) in self
                .ys
                .iter()
                .flat_map(|y| self.xs.iter().map(move |x| (x, y)))
            {
                let radius = (x * x + y * y).sqrt().max(1e-3);
                radii.push(radius);
                angles.push((y.atan2(x) / TAU).rem_euclid(1.0));
                logs.push(radius.ln());
            }
        }
    }

    /// Fills `grid`, which is not empty, with the samples that `shade` gives for each row.
    pub(crate) fn paint(
        &mut self,
        grid: &mut Grid,
        colors: &Colors,
        quality: Quality,
        polar: bool,
        shade: &mut dyn FnMut(Row, &mut [Sample]),
    ) {
        let halvings = self.halvings(quality);
        self.build_tables(grid.size(), halvings, polar);
        self.band.start(self.raster, grid.columns());
        self.samples.resize(self.band.width(), Default::default());
        let down = self.raster.pixels().1;
        for (line, cells) in grid.lines_mut().enumerate() {
            for (y, pixels) in (line * down..).zip(self.band.rows_mut()) {
                if y.trailing_zeros() >= halvings {
                    let (index, xs) = (y >> halvings, &self.xs);
                    let span = index * xs.len()..(index + 1) * xs.len();
                    let polar = self
                        .polar
                        .each_ref()
                        .map(|all| all.get(span.clone()).unwrap_or(&[]));
                    let (row, samples) = (
                        Row {
                            y: self.ys[index],
                            xs,
                            polar,
                        },
                        self.samples.as_flattened_mut(),
                    );
                    if halvings == 0 {
                        shade(row, &mut samples[..xs.len()]);
                    } else {
                        shade(row, &mut self.coarse);
                        match halvings {
                            1 => repeat::<2>(&self.coarse, samples),
                            _ => repeat::<4>(&self.coarse, samples),
                        }
                    }
                }
                colors.shade_row(&self.samples, pixels);
            }
            self.band
                .encode(self.raster, self.dither, line, colors.void(), cells);
        }
    }
}

/// Writes each of `coarse` `N` times.
fn repeat<const N: usize>(coarse: &[Sample], samples: &mut [Sample]) {
    for (run, &sample) in samples.as_chunks_mut().0.iter_mut().zip(coarse) {
        *run = [sample; N];
    }
}
