//! Surface nets on [`Columns`].
//!
//! The vertices and quads are those of naive surface nets. The heights of the columns say which
//! cells the surface passes through, so no other cell is visited.

use glam::{Mat4, Vec3, Vec4, Vec4Swizzles};

use super::{Field, Grid, columns::Columns, pinholes::fill_pinholes};

/// The upper half of a closed surface. The lower half is its mirror image.
#[derive(Debug, Default)]
pub struct Net {
    /// One for each cell that the surface passes through, layer by layer, in the field's units.
    pub points: Vec<Vec3>,
    /// Anticlockwise from outside.
    pub quads: Vec<[u32; 4]>,
    /// The open edges, each in the direction that its quad walks it. A quad from one to its mirror
    /// image joins the halves.
    pub rim: Vec<[u32; 2]>,
}

/// Meshes fields on one grid, and keeps its buffers from one to the next.
#[derive(Debug)]
pub struct Mesher {
    columns: Columns,
    /// For each column of cells, what to add to a level to get its vertex. It may wrap.
    bases: Vec<u32>,
    net: Net,
}

impl Mesher {
    /// A mesher for the fields of the look that `grid` was made for.
    pub fn new(grid: Grid) -> Self {
        let columns = Columns::new(grid);
        Self {
            bases: vec![0; columns.heights.len()],
            columns,
            net: Net::default(),
        }
    }

    /// The surface that naive surface nets give when every point of the grid is sampled.
    pub fn mesh(&mut self, field: &Field) -> &Net {
        self.columns.sample(field);
        self.weave()
    }

    /// The same, with no hole but the window.
    pub(super) fn mesh_without_pinholes(&mut self, field: &Field) -> &Net {
        self.columns.sample(field);
        fill_pinholes(&mut self.columns);
        self.weave()
    }

    fn weave(&mut self) -> &Net {
        self.net.points.clear();
        self.net.quads.clear();
        self.net.rim.clear();
        for layer in 0..self.columns.wet.len() - 1 {
            let spans = self.columns.wet[layer..=layer + 1]
                .iter()
                .filter(|wet| !wet.is_empty());
            let start = spans.clone().map(|wet| wet.start - 1).min().unwrap_or(0);
            let end = spans.map(|wet| wet.end).max().unwrap_or(0);
            for across in start..end {
                self.weave_column(layer, across);
            }
        }
        &self.net
    }

    /// Adds the vertices of a column of cells, and the quads around the edges at its first corner.
    #[inline(always)]
    fn weave_column(&mut self, layer: usize, across: usize) {
        let Self {
            columns,
            bases,
            net,
        } = self;
        let (width, plane) = (columns.width, columns.heights.len());
        let at = layer * width + across;
        let around = &columns.heights[at..at + width + 2];
        let heights = [around[0], around[width], around[width + 1], around[1]];
        let [here, ahead, diagonal, beside] = heights.map(u32::from);
        let lowest = here.min(ahead).min(diagonal.min(beside)).saturating_sub(1);
        let highest = here.max(ahead).max(diagonal.max(beside));
        if highest == 0 {
            return;
        }

        let base = (net.points.len() as u32).wrapping_sub(lowest);
        bases[at] = base;
        let heights = Vec4::from_array(heights.map(f32::from));
        let ring = |level: u32| {
            let values = &columns.values[level as usize * plane + at..][..width + 2];
            let values = Vec4::new(values[0], values[width], values[width + 1], values[1]);
            Ring::new(values, heights - level as f32)
        };
        let corner = Vec3::new(layer as f32, across as f32, 0.0) - columns.grid.route().with_z(0.0);
        let mut floor = ring(lowest);
        for level in lowest..highest {
            let ceiling = ring(level + 1);
            let place = corner.with_z(level as f32) + floor.centroid_up_to(&ceiling);
            net.points.push(place * columns.grid.cell);
            floor = ceiling;
        }

        // An edge is only crossed inside the grid, where the cells around it have been woven.
        let base_before = |offset: usize| bases[at.saturating_sub(offset)];
        let (behind, left) = (base_before(width), base_before(1));
        if here > 0 {
            let top = |base: u32| base.wrapping_add(here - 1);
            net.quads.push([
                top(base_before(width + 1)),
                top(left),
                top(base),
                top(behind),
            ]);
        }
        net.wall([left, base], here, ahead);
        net.wall([base, behind], here, beside);
    }
}

impl Net {
    /// Adds the quads between two columns of unequal height. The `bases` are those of the cells on
    /// either side: left, then right, as seen from the `far` column.
    #[inline(always)]
    fn wall(&mut self, bases: [u32; 2], near: u32, far: u32) {
        let [left, right] = if near > far {
            bases
        } else {
            [bases[1], bases[0]]
        };
        for level in near.min(far)..near.max(far) {
            let (left, right) = (left.wrapping_add(level), right.wrapping_add(level));
            if level == 0 {
                self.rim.push([left, right]);
            } else {
                self.quads.push([left - 1, right - 1, right, left]);
            }
        }
    }
}

/// The four corners of a cell on one level, and the edges from each to the next.
struct Ring {
    values: Vec4,
    /// How many wet samples each column has from this level up.
    depths: Vec4,
    /// For each edge, 1 if the surface crosses it and where; otherwise zeros.
    crossed: Vec4,
    x: Vec4,
    y: Vec4,
}

impl Ring {
    const X: Vec4 = Vec4::new(0.0, 1.0, 1.0, 0.0);
    const Y: Vec4 = Vec4::new(0.0, 0.0, 1.0, 1.0);

    #[inline(always)]
    fn new(values: Vec4, depths: Vec4) -> Self {
        let is_crossed = depths.cmpgt(Vec4::ZERO) ^ depths.yzwx().cmpgt(Vec4::ZERO);
        let crossed = Vec4::select(is_crossed, Vec4::ONE, Vec4::ZERO);
        let share = Vec4::select(is_crossed, crossing(values, values.yzwx()), Vec4::ZERO);
        Self {
            values,
            depths,
            crossed,
            x: crossed * Self::X + share * (Self::X.yzwx() - Self::X),
            y: crossed * Self::Y + share * (Self::Y.yzwx() - Self::Y),
        }
    }

    /// The mean of the points where the surface crosses the edges of the cell between two rings.
    #[inline(always)]
    fn centroid_up_to(&self, above: &Self) -> Vec3 {
        let is_crossed = self.depths.cmpeq(Vec4::ONE);
        let upright = Vec4::select(is_crossed, Vec4::ONE, Vec4::ZERO);
        let share = Vec4::select(is_crossed, crossing(self.values, above.values), Vec4::ZERO);
        let edges = Mat4::from_cols(
            self.x + above.x + upright * Self::X,
            self.y + above.y + upright * Self::Y,
            above.crossed + share,
            self.crossed + above.crossed + upright,
        )
        .transpose();
        let sum = edges.x_axis + edges.y_axis + (edges.z_axis + edges.w_axis);
        (sum / sum.wwww()).xyz()
    }
}

/// The share of the way from one value to another at which the sign changes.
#[inline(always)]
fn crossing(from: Vec4, to: Vec4) -> Vec4 {
    from / (from - to)
}
