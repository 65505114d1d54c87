//! Values on a grid of square sites, whose opposite edges are joined.

use super::stretch::{Between, Stretch};
use crate::{Frame, Sample, math::unit};

/// The sites have a margin of one all round, which [`wrap`](Self::wrap) fills from the far edge.
#[derive(Debug, Default)]
pub(crate) struct Lattice {
    pub(crate) values: Vec<f32>,
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

impl Lattice {
    /// An even number of columns and rows in the shape of the frame: `fineness` rows to a row of
    /// cells, within `most`.
    pub(crate) fn size_for(frame: &Frame, fineness: usize, most: [usize; 2]) -> [usize; 2] {
        let rows = (frame.grid.rows() * fineness).min(most[1]) as f32;
        let rows = rows.min(most[0] as f32 / frame.aspect());
        [rows * frame.aspect(), rows].map(|side| (side as usize).max(4).next_multiple_of(2))
    }

    /// Takes a new size and fills with one value, reusing the memory.
    pub(crate) fn reset(&mut self, [columns, rows]: [usize; 2], value: f32) {
        (self.columns, self.rows) = (columns, rows);
        self.values.clear();
        self.values.resize((columns + 2) * (rows + 2), value);
    }

    /// The distance between a site's index and that of the site below it.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.columns + 2
    }

    /// The index of a site.
    #[inline]
    pub(crate) fn index(&self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride() + x + 1
    }

    /// Brings the margin up to date.
    pub(crate) fn wrap(&mut self) {
        let (stride, rows) = (self.stride(), self.rows);
        for line in self.values.chunks_exact_mut(stride) {
            (line[0], line[stride - 1]) = (line[stride - 2], line[1]);
        }
        self.values
            .copy_within(rows * stride..(rows + 1) * stride, 0);
        self.values
            .copy_within(stride..2 * stride, (rows + 1) * stride);
    }

    /// Writes each site's excess of its four neighbours over itself. The margin of `out` is
    /// left meaningless.
    pub(crate) fn laplacian(&self, out: &mut Self) {
        let (all, stride) = (&self.values, self.stride());
        let across = all[stride - 1..].iter().zip(&all[stride + 1..]);
        let down = all.iter().zip(&all[2 * stride..]);
        let sites = out.values[stride..].iter_mut().zip(&all[stride..]);
        for ((out, here), ((left, right), (above, below))) in sites.zip(across.zip(down)) {
            *out = left + right + above + below - 4.0 * here;
        }
    }

    /// Makes `stretch` ready to [`read`](Self::read) at these shares of the width.
    pub(crate) fn aim(&self, stretch: &mut Stretch, shares: impl Iterator<Item = f32>) {
        stretch.start(shares.map(|across| between(across, self.columns)));
    }

    /// Interpolates the row at a share of the height.
    pub(crate) fn read(&self, stretch: &mut Stretch, down: f32) {
        stretch.read(&self.values, self.stride(), between(down, self.rows));
    }

    /// Fills the frame from lattices of one size. `shade` is given a row of each.
    pub(crate) fn paint<const N: usize>(
        frame: &mut Frame,
        lattices: [&Self; N],
        stretches: &mut [Stretch; N],
        shade: impl Fn([&[f32]; N], &mut [Sample]),
    ) {
        let (per_x, mut is_first) = (0.5 / frame.aspect(), true);
        frame.rows(|row, samples| {
            for (lattice, stretch) in lattices.iter().zip(&mut *stretches) {
                if is_first {
                    lattice.aim(stretch, row.xs.iter().map(|x| 0.5 + x * per_x));
                }
                lattice.read(stretch, 0.5 + 0.5 * row.y);
            }
            is_first = false;
            shade(stretches.each_ref().map(Stretch::line), samples);
        });
    }
}

/// The place at a share of an axis, counted from the margin.
fn between(share: f32, sites: usize) -> Between {
    let at = unit(share) * sites as f32 + 0.5;
    (at as usize, at - at as i32 as f32)
}
