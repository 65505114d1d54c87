//! The shared meshes. Their vertices hold parameters, which shaders turn into positions.

use std::ops::Range;

use bevy::{
    mesh::{VertexBufferLayout, VertexFormat},
    prelude::*,
    render::render_resource::VertexStepMode,
};
use bytemuck::{Pod, Zeroable};

/// `Vertex` in vertex.wesl.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TemplateVertex {
    batch: [u16; 2],
    pub position: Vec3,
    pub normal: Vec3,
    /// The pose that a baked frame morphs into.
    pub end_position: Vec3,
    pub end_normal: Vec3,
}

impl TemplateVertex {
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self {
            position,
            normal,
            ..default()
        }
    }

    pub fn with_end_pose(self, end_position: Vec3, end_normal: Vec3) -> Self {
        Self {
            end_position,
            end_normal,
            ..self
        }
    }

    pub fn create_layout(has_end_pose: bool) -> VertexBufferLayout {
        let vector_count = if has_end_pose { 4 } else { 2 };
        let formats = [VertexFormat::Uint16x2]
            .into_iter()
            .chain(std::iter::repeat_n(VertexFormat::Float32x3, vector_count));
        VertexBufferLayout {
            array_stride: size_of::<Self>() as u64,
            ..VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, formats)
        }
    }
}

/// The triangles that draw one entry.
#[derive(Default)]
pub(crate) struct Geometry {
    pub vertices: Vec<TemplateVertex>,
    pub indices: Vec<u32>,
}

impl Geometry {
    /// `row_count` × `column_count` quads, which face the way of `row direction × column direction`.
    pub fn create_grid(
        row_count: usize,
        column_count: usize,
        create_vertex: impl Fn(usize, usize) -> TemplateVertex,
    ) -> Self {
        let mut grid = Self::default();
        for row in 0..=row_count {
            grid.vertices
                .extend((0..=column_count).map(|column| create_vertex(row, column)));
        }
        for row in 0..row_count {
            for column in 0..column_count {
                let [a, b] = [row, row + 1].map(|row| (row * (column_count + 1) + column) as u32);
                grid.indices.extend([a, b, b + 1, a, b + 1, a + 1]);
            }
        }
        grid
    }

    /// Fills the loop of the first `corner_count` vertices.
    pub fn add_cap(&mut self, corner_count: usize) {
        // Halving the loop repeatedly gives well-shaped triangles, and no long slivers.
        let mut corners: Vec<u32> = (0..corner_count as u32).collect();
        while corners.len() > 2 {
            for index in (0..corners.len() - 1).step_by(2) {
                self.indices.extend([
                    corners[index],
                    corners[index + 1],
                    corners[(index + 2) % corners.len()],
                ]);
            }
            corners = corners.into_iter().step_by(2).collect();
        }
    }
}

/// A mesh with one part for each of some consecutive bins. One call draws all its parts.
pub(crate) struct Template {
    pub(super) geometry: Geometry,
    /// Ranges of indices.
    pub(super) parts: Vec<Range<u32>>,
    pub(super) batch_size: u16,
}

impl Template {
    /// Repeats each of `parts` `batch_size` times, so that one instance draws that many entries.
    /// Instances of a few vertices would leave most of a GPU's lanes idle.
    pub fn new(batch_size: u16, parts: impl IntoIterator<Item = Geometry>) -> Self {
        assert!(
            64u16.is_multiple_of(batch_size),
            "`LIST_ALIGNMENT` in draw_lists.wesl"
        );
        let mut geometry = Geometry::default();
        let append_part = |part: Geometry| {
            let first_index = geometry.indices.len() as u32;
            for entry in 0..batch_size {
                let first_vertex = geometry.vertices.len() as u32;
                let batch = [entry, batch_size];
                geometry.vertices.extend(
                    part.vertices
                        .iter()
                        .map(|&vertex| TemplateVertex { batch, ..vertex }),
                );
                geometry
                    .indices
                    .extend(part.indices.iter().map(|index| first_vertex + index));
            }
            first_index..geometry.indices.len() as u32
        };
        let parts = parts.into_iter().map(append_part).collect();
        Self {
            geometry,
            parts,
            batch_size,
        }
    }

    /// The triangles that its first part has for one entry.
    pub fn count_entry_triangles(&self) -> u64 {
        self.parts[0].len() as u64 / (3 * u64::from(self.batch_size))
    }
}
