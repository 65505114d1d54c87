//! The meshes that all haze and stains share.

use std::{f32::consts::TAU, sync::Arc};

use bevy::prelude::*;

use crate::render::template::{Geometry, Template, TemplateVertex};

/// The triangles of a projected stain in one entry.
pub(crate) const DECAL_STRIP_LENGTH: u32 = 8;

/// `PUFF_COUNT` in haze.wesl.
const PUFF_COUNT: u32 = 10;

/// A triangle around the unit circle for each puff. A vertex has its corner and its puff, and the x
/// of its normal is 1 for a shadow.
fn create_puffs(is_shadow: bool) -> Geometry {
    let create_vertex = |index: u32| {
        let corner = 2.0 * Vec2::from_angle(TAU * (0.25 + (index % 3) as f32 / 3.0));
        TemplateVertex::new(
            corner.extend((index / 3) as f32),
            Vec3::X * f32::from(is_shadow),
        )
    };
    Geometry {
        vertices: (0..3 * PUFF_COUNT).map(create_vertex).collect(),
        indices: (0..3 * PUFF_COUNT).collect(),
    }
}

#[derive(Resource)]
pub(crate) struct DustTemplates {
    pub stain: Arc<Template>,
    pub projected_stain: Arc<Template>,
    /// The shadows of the puffs, and then the puffs.
    pub haze: Arc<Template>,
}

impl Default for DustTemplates {
    fn default() -> Self {
        // A vertex has its triangle and its corner.
        let create_corner = |index: u32| {
            TemplateVertex::new(
                Vec3::new((index / 3) as f32, (index % 3) as f32, 0.0),
                Vec3::ZERO,
            )
        };
        let triangles = Geometry {
            vertices: (0..3 * DECAL_STRIP_LENGTH).map(create_corner).collect(),
            indices: (0..3 * DECAL_STRIP_LENGTH).collect(),
        };
        let quad = Geometry::create_grid(1, 1, |row, column| {
            TemplateVertex::new(
                Vec3::new(row as f32, column as f32, 0.5) * 2.0 - 1.0,
                Vec3::ZERO,
            )
        });
        Self {
            stain: Arc::new(Template::new(32, [quad])),
            projected_stain: Arc::new(Template::new(4, [triangles])),
            haze: Arc::new(Template::new(16, [true, false].map(create_puffs))),
        }
    }
}
