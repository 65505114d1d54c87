//! Samples the field only where the surface needs it.
//!
//! The field never falls with distance from the middle plane, so the wet samples of an upright
//! column are one run from that plane. Sampling climbs each column to the first dry sample, and
//! then as high as its neighbours are wet. That finds both ends of every edge that the surface
//! crosses, with no guess about the width of a band.

use std::ops::Range;

use glam::Vec3;

use super::{Field, Grid, field::Section};
use crate::lanes::{LANES, Lanes};

/// The samples of a [`Grid`] from the middle plane up. Columns are numbered across, layer by layer.
#[derive(Debug)]
pub(super) struct Columns {
    pub grid: Grid,
    /// The columns in a layer: those of the grid, rounded up to whole blocks of [`LANES`].
    pub width: usize,
    /// The number of wet samples in each column. It is 0 all round the edge of the grid.
    pub heights: Vec<u8>,
    /// For each layer, the span across that holds its wet columns.
    pub wet: Vec<Range<usize>>,
    /// Level by level. Those that no crossed edge ends on may be stale.
    pub values: Vec<f32>,
    /// For each block, the height of its tallest column.
    tallest: Vec<u8>,
}

impl Columns {
    pub fn new(grid: Grid) -> Self {
        let width = (grid.size.y as usize).next_multiple_of(LANES);
        let count = width * grid.size.x as usize;
        Self {
            grid,
            width,
            heights: vec![0; count],
            wet: vec![0..0; grid.size.x as usize],
            values: vec![0.0; count * (grid.size.z as usize / 2 + 1)],
            tallest: vec![0; count / LANES],
        }
    }

    pub fn sample(&mut self, field: &Field) {
        let grid = self.grid;
        let section = |layer: usize| {
            let along = Lanes::splat(grid.point(Vec3::X * layer as f32).x);
            grid.layers()
                .contains(&(layer as u32))
                .then(|| field.section(along))
        };
        let layers = grid.size.x as usize;
        // A layer is finished one step late, when the heights on both sides of it are known.
        let mut behind = None;
        for layer in 0..=layers {
            let here = section(layer);
            if layer < layers {
                self.climb(layer, here.as_ref());
            }
            if layer > 0 {
                self.match_neighbours(layer - 1, behind.as_ref());
            }
            behind = here;
        }
    }

    /// Samples each block of a layer up to its first level that is all dry.
    fn climb(&mut self, layer: usize, section: Option<&Section<Lanes>>) {
        let (blocks, top) = (self.width / LANES, (self.grid.size.z / 2) as u8);
        let mut wet: Option<Range<usize>> = None;
        for block in 0..blocks {
            let (mut heights, mut level) = (0u64, 0);
            loop {
                let values = self.sample_block(section, layer, block, level);
                let is_wet = values.below(0.0);
                if is_wet == 0 || level == top {
                    break;
                }
                heights += ONE_TO_A_BYTE[usize::from(is_wet)];
                level += 1;
            }
            let first = block * LANES;
            self.heights[layer * self.width + first..][..LANES]
                .copy_from_slice(&heights.to_le_bytes()[..LANES]);
            self.tallest[layer * blocks + block] = level;
            if heights != 0 {
                let start = wet.map_or(first + heights.trailing_zeros() as usize / 8, |wet| {
                    wet.start
                });
                wet = Some(start..first + heights.ilog2() as usize / 8 + 1);
            }
        }
        // Liquid that reached a side of the grid would leave the surface open.
        let last = self.grid.size.y as usize - 1;
        let heights = &mut self.heights[layer * self.width..][..self.width];
        heights[0] = 0;
        heights[last..].fill(0);
        self.wet[layer] = wet.map_or(0..0, |wet| wet.start.max(1)..wet.end.min(last));
    }

    /// Samples the dry levels of a layer that lie beside wet ones.
    fn match_neighbours(&mut self, layer: usize, section: Option<&Section<Lanes>>) {
        let blocks = self.width / LANES;
        for block in 0..blocks {
            let at = layer * blocks + block;
            let height = |heights: &[u8], at: usize| heights.get(at).copied().unwrap_or(0);
            let beside = height(&self.tallest, at.wrapping_sub(blocks))
                .max(height(&self.tallest, at + blocks))
                .max(height(&self.heights, (at * LANES).wrapping_sub(1)))
                .max(height(&self.heights, (at + 1) * LANES));
            for level in self.tallest[at] + 1..beside {
                self.sample_block(section, layer, block, level);
            }
        }
    }

    /// Makes a dry column just wet, with a film over it.
    pub fn wet_slightly(&mut self, column: usize) {
        const FILM: f32 = 1e-3;
        let above = column + self.heights.len();
        self.heights[column] = 1;
        (self.values[column], self.values[above]) = (-FILM, self.grid.cell.z);
    }

    #[inline(always)]
    fn sample_block(
        &mut self,
        section: Option<&Section<Lanes>>,
        layer: usize,
        block: usize,
        level: u8,
    ) -> Lanes {
        let across = (Lanes::counting_from(block * LANES) - self.grid.route().y) * self.grid.cell.y;
        let up = Lanes::splat(f32::from(level) * self.grid.cell.z);
        let values = match section {
            Some(section) => section.value(across, up),
            None => Lanes::splat(Grid::CAP),
        };
        let first = usize::from(level) * self.heights.len() + layer * self.width + block * LANES;
        if let Some(block) = self.values[first..].first_chunk_mut() {
            *block = values.to_array();
        }
        values
    }
}

/// Each byte with its bits spread out, one to a byte, so that one addition counts in eight lanes.
static ONE_TO_A_BYTE: [u64; 256] = {
    let mut spread = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        spread[bits] = spread[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    spread
};
