//! What the dust's shaders know of one camera, and the size of its splat buffer.

use bevy::{prelude::*, render::view::ExtractedView};
use bytemuck::{Pod, Zeroable};

use crate::render::specs::MAX_BUFFER_BYTES;

/// splats.wesl has the same constants.
const TILE_SIZE: u32 = 8;
const REGION_SIZE: u32 = 32;
const MAX_DEPTH_CODE: f32 = 65_535.0;

/// `DustView` in view.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DustViewUniform {
    pub(super) clip_from_offset: Mat4,
    pub(super) eye: Vec3,
    pub(super) index: u32,
    pub(super) forward: Vec3,
    pub(super) cell_width: f32,
    pub(super) depth_projection: Vec4,
    pub(super) depth_encoding: Vec3,
    pub(super) cell_size: u32,
    pub(super) viewport_origin: UVec2,
    pub(super) cell_counts: UVec2,
    pub(super) viewport_size: Vec2,
    pub(super) is_front_pass: u32,
    pub(super) defers_motes: u32,
    pub(super) region_counts: UVec2,
    pub(super) padding: [u32; 2],
}

/// A [`DustViewUniform`], padded to the alignment of a dynamic offset.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PaddedUniform(pub DustViewUniform, pub [u64; 10]);

impl DustViewUniform {
    /// `mote_bounds` set the range of depths that a splat can encode.
    pub(super) fn new(view: &ExtractedView, size: UVec2, mote_bounds: &[Aabb3d]) -> Self {
        let (world_from_view, projection) = (view.world_from_view.affine(), view.clip_from_view);
        let view_from_offset = world_from_view.matrix3.inverse();
        let (eye, forward) = (world_from_view.translation, -view_from_offset.row(2));
        let (nearest, farthest) =
            mote_bounds
                .iter()
                .fold((f32::MAX, f32::MIN), |(nearest, farthest), bounds| {
                    let (depth, radius) = (
                        forward.dot(bounds.center() - eye),
                        forward.abs().dot(bounds.half_size()),
                    );
                    (nearest.min(depth - radius), farthest.max(depth + radius))
                });
        let is_orthographic = projection.w_axis.w == 1.0;
        let nearest = if is_orthographic {
            nearest
        } else {
            nearest.max(0.0)
        };
        let range = (farthest - nearest).clamp(1e-6, 1e12);
        // Under perspective the codes are logarithmic, so their error is a share of the depth.
        let offset = if is_orthographic {
            range
        } else {
            nearest.max(1e-4 * range)
        };

        let mut uniform = Self {
            clip_from_offset: projection * Mat4::from_mat3a(view_from_offset),
            eye: eye.into(),
            forward: forward.into(),
            depth_projection: Vec4::new(
                -projection.z_axis.z,
                -projection.z_axis.w,
                projection.w_axis.z,
                projection.w_axis.w,
            ),
            depth_encoding: Vec3::new(
                nearest,
                offset,
                MAX_DEPTH_CODE / (1.0 + range / offset).log2(),
            ),
            viewport_origin: view.viewport.xy(),
            viewport_size: size.as_vec2(),
            ..default()
        };
        while uniform.cell_size == 0 || uniform.count_splat_bytes() > MAX_BUFFER_BYTES {
            uniform.cell_size += 1;
            uniform.cell_counts = size.map(|pixels| pixels.div_ceil(uniform.cell_size));
            uniform.region_counts = uniform.cell_counts.map(|cells| cells.div_ceil(REGION_SIZE));
        }
        uniform.cell_width =
            2.0 * uniform.cell_size as f32 / (projection.y_axis.y.abs() * size.y as f32);
        uniform
    }

    /// The size of the texture of light samples, which has two by two for each tile.
    pub(super) fn get_light_size(&self) -> UVec2 {
        2 * (REGION_SIZE / TILE_SIZE) * self.region_counts
    }

    pub(super) fn count_splat_bytes(&self) -> u64 {
        4 * (1
            + self.get_light_size().as_u64vec2().element_product()
            + 2 * self.cell_counts.as_u64vec2().element_product())
    }
}
