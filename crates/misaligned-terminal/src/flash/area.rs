//! The area criterion of WCAG 2.3.1: flashes count above 25% of any 10° visual field.

use super::tracker::CELL_AREA;
use crate::Size;

/// How many visual fields span each side of the grid. WCAG's estimate is 3 for a full screen at a
/// typical distance; 6 also covers a viewer at half of that distance.
const FIELDS_PER_SIDE: usize = 6;
/// The fraction of a field that may flash. The margin to WCAG's 0.25 is for thin strokes of text,
/// whose area is not counted.
const MAX_FLASHING_FRACTION: f32 = 0.2;

/// Finds the visual fields in which too large an area flashes. It holds working memory only.
#[derive(Clone, Debug, Default)]
pub(super) struct HazardMap {
    values: Vec<u32>,
    /// The summed-area table of `values`, with a leading row and column of zeros.
    sums: Vec<u32>,
}

impl HazardMap {
    /// Allocates the memory for a grid of `size`.
    pub(super) fn reserve(&mut self, size: Size) {
        self.values = bytemuck::zeroed_vec(size.area());
        self.sums = bytemuck::zeroed_vec((size.columns() + 1) * (size.rows() + 1));
    }

    /// Given the flashing area of each cell, returns a value for each cell that is not 0 if a field
    /// that contains the cell is above the threshold. Returns `None` if no field is.
    pub(super) fn find_hazards(
        &mut self,
        size: Size,
        flashing_areas: impl Iterator<Item = u32>,
    ) -> Option<&[u32]> {
        let field_area = (CELL_AREA as usize * size.area()) as f32 / FIELDS_PER_SIDE.pow(2) as f32;
        let max_area = (MAX_FLASHING_FRACTION * field_area) as u32;
        for (value, area) in self.values.iter_mut().zip(flashing_areas) {
            *value = area;
        }
        if self.values.iter().copied().fold(0, u32::wrapping_add) <= max_area {
            return None;
        }
        let (columns, rows) = (size.columns(), size.rows());
        let [width, height] = [columns, rows].map(|side| side.div_ceil(FIELDS_PER_SIDE));

        // Marks the top left cell of each field that is above the threshold.
        self.build_sums(columns);
        self.values.fill(0);
        for top in 0..=rows - height {
            let [upper, lower] = [top, top + height].map(|y| get_row(&self.sums, columns, y));
            let marks = &mut self.values[top * columns..][..=columns - width];
            for (left, mark) in marks.iter_mut().enumerate() {
                *mark = u32::from(sum_box(upper, lower, left, left + width) > max_area);
            }
        }
        if self.values.iter().fold(0, |any, mark| any | mark) == 0 {
            return None;
        }

        // Dilates each mark to its whole field.
        self.build_sums(columns);
        for (y, counts) in self.values.chunks_exact_mut(columns).enumerate() {
            let edges = [(y + 1).saturating_sub(height), y + 1];
            let [upper, lower] = edges.map(|y| get_row(&self.sums, columns, y));
            for (right, count) in (1_usize..).zip(counts) {
                *count = sum_box(upper, lower, right.saturating_sub(width), right);
            }
        }
        Some(&self.values)
    }

    fn build_sums(&mut self, columns: usize) {
        for (y, values) in self.values.chunks_exact(columns).enumerate() {
            let (above, below) = self.sums[y * (columns + 1)..].split_at_mut(columns + 1);
            let mut row_sum = 0_u32;
            for ((sum, above), &value) in below[1..].iter_mut().zip(&above[1..]).zip(values) {
                row_sum = row_sum.wrapping_add(value);
                *sum = above.wrapping_add(row_sum);
            }
        }
    }
}

fn get_row(sums: &[u32], columns: usize, y: usize) -> &[u32] {
    &sums[y * (columns + 1)..][..=columns]
}

/// The sum over columns `left..right`, between two rows of a summed-area table.
#[inline(always)]
fn sum_box(upper: &[u32], lower: &[u32], left: usize, right: usize) -> u32 {
    let sum_before = |x: usize| lower[x].wrapping_sub(upper[x]);
    sum_before(right).wrapping_sub(sum_before(left))
}
