//! The points at which the field is sampled.

use std::ops::Range;

use glam::{UVec3, Vec2, Vec3};

use super::{SheetLook, field::LENGTH};

/// How much longer a cell is than wide. The surface bends less along the flow than across it.
const ELONGATION: f32 = 1.2;

/// A box of sample points that holds the liquid of one look at every strain. Its axes are along,
/// across and up, and its middle point across and up is on the route.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    /// The number of points on each axis.
    pub size: UVec3,
    /// The size of a cell.
    pub cell: Vec3,
}

impl Grid {
    /// The value of every sample outside the [`Self::layers`], which caps the ends.
    pub const CAP: f32 = 1.0;

    /// The grid for a look.
    pub fn new(look: &SheetLook) -> Self {
        let cells = (LENGTH / (ELONGATION * look.cell)).round();
        let reach = (0.66 * look.parting + look.minor_path)
            .max(look.lobe + 0.3)
            .max(2.0)
            + 0.9;
        // High tension swells the liquid where its parts overlap.
        let swelling = (look.tension - 1.0).max(0.0);
        let half = ((Vec2::new(reach, 0.8 * look.lobe + 1.0) + swelling) / look.cell).ceil();
        Self {
            // The first and the last layer of cells are centred on the ends, with a cap outside each.
            size: UVec3::new(
                cells as u32 + 4,
                2 * half.x as u32 + 1,
                2 * half.y as u32 + 1,
            ),
            cell: Vec3::new(LENGTH / cells, look.cell, look.cell),
        }
    }

    /// The layers of points, along the cycle, that sample the field.
    pub fn layers(&self) -> Range<u32> {
        1..self.size.x - 1
    }

    /// Where in the field a place on the grid is.
    #[inline]
    pub fn point(&self, place: Vec3) -> Vec3 {
        (place - self.route()) * self.cell
    }

    /// The place on the grid where the cycle starts.
    #[inline]
    pub(super) fn route(&self) -> Vec3 {
        (self.size / 2).as_vec3().with_x(1.5)
    }
}
