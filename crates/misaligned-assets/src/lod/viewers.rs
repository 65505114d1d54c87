//! The cameras, as the budget needs them.

use bevy::{
    camera::{primitives::Frustum, visibility::RenderLayers},
    math::Affine3A,
    prelude::*,
};

use super::components::LodCamera;
use crate::instance::root::Root;

/// tan 22.5°: LOD distances are stated for a 45° vertical field of view.
const REFERENCE_SLOPE: f32 = std::f32::consts::SQRT_2 - 1.0;

/// A root within this distance of the view counts as in view, in root units. It then has its level
/// before it appears.
const VIEW_MARGIN: f32 = 0.5;

/// The same for a root to count as near under a lens that magnifies.
const MAGNIFIED_MARGIN: f32 = 4.0;

/// The LOD distance of a point is `zoom` times its distance from `eye`, plus `offset`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lens {
    pub eye: Vec3,
    pub zoom: f32,
    pub offset: f32,
}

impl Lens {
    fn get_lod_distance(&self, distance: f32) -> f32 {
        distance.max(0.0) * self.zoom + self.offset
    }
}

struct Viewer {
    entity: Entity,
    /// `None` if the camera does not drive LOD.
    lens: Option<Lens>,
    frustum: Frustum,
    layers: RenderLayers,
}

/// The active 3D cameras.
#[derive(Resource, Default)]
pub(crate) struct Viewers {
    current: Vec<Viewer>,
    previous: Vec<Viewer>,
}

/// Like Bevy, it ignores the far plane.
fn intersects(frustum: &Frustum, bounds: Aabb3d, margin: f32) -> bool {
    let bounds = bevy::camera::primitives::Aabb {
        center: bounds.center(),
        half_extents: bounds.half_size() + margin,
    };
    frustum.intersects_obb(&bounds, &Affine3A::IDENTITY, true, false)
}

pub(crate) fn get_distance_to_bounds(point: Vec3, bounds: Aabb3d) -> f32 {
    let point = Vec3A::from(point);
    (bounds.min - point)
        .max(point - bounds.max)
        .max(Vec3A::ZERO)
        .length()
}

impl Viewers {
    /// The entity and the lens of each camera that drives LOD.
    pub fn iter_lenses(&self) -> impl Iterator<Item = (Entity, Lens)> {
        self.current
            .iter()
            .filter_map(|viewer| Some((viewer.entity, viewer.lens?)))
    }

    /// Whether a part of `root` with these `bounds` in world space is in any camera's view.
    pub fn is_in_view(&self, root: &Root, bounds: Aabb3d) -> bool {
        (self.current.iter()).any(|viewer| {
            viewer.layers.intersects(&root.layers)
                && intersects(&viewer.frustum, bounds, VIEW_MARGIN * root.scale)
        })
    }

    /// Whether `bounds` were in any camera's view in the previous frame.
    pub(super) fn was_in_view(&self, bounds: Aabb3d) -> bool {
        self.previous
            .iter()
            .any(|viewer| intersects(&viewer.frustum, bounds, 0.0))
    }

    /// The LOD distance of a shape, or infinity if no camera drives LOD on the layers of `root`.
    /// `get_local_distance` gives its distance from an eye. Both are in root space.
    pub fn get_lod_distance(&self, root: &Root, get_local_distance: impl Fn(Vec3) -> f32) -> f32 {
        let viewers = self
            .current
            .iter()
            .filter(|viewer| viewer.layers.intersects(&root.layers));
        viewers
            .filter_map(|viewer| viewer.lens)
            .fold(f32::INFINITY, |nearest, lens| {
                let distance =
                    get_local_distance(root.convert_to_root_space(lens.eye)) * root.scale;
                nearest.min(lens.get_lod_distance(distance) / root.scale)
            })
    }

    /// A lower bound on the LOD distance of anything within `bounds` whose scale is at most `scale`.
    pub fn get_min_lod_distance(&self, bounds: Aabb3d, scale: f32) -> f32 {
        self.iter_lenses()
            .fold(f32::INFINITY, |nearest, (_, lens)| {
                nearest.min(lens.get_lod_distance(get_distance_to_bounds(lens.eye, bounds)) / scale)
            })
    }

    /// Whether anything within `bounds` may be within the LOD distance `limit`. A lens that magnifies
    /// would bring much of the world that near, so it counts only for what is about in view.
    pub(super) fn is_near(&self, bounds: Aabb3d, scale: f32, limit: f32) -> bool {
        self.iter_lenses().any(|(_, lens)| {
            let distance = get_distance_to_bounds(lens.eye, bounds);
            let is_in_view =
                |viewer: &Viewer| intersects(&viewer.frustum, bounds, MAGNIFIED_MARGIN * scale);
            lens.get_lod_distance(distance) < limit * scale
                && (distance < limit * scale || self.current.iter().any(is_in_view))
        })
    }
}

type CameraComponents = (
    Entity,
    &'static Camera,
    &'static Projection,
    &'static GlobalTransform,
    Option<&'static RenderLayers>,
    Has<LodCamera>,
);

pub(crate) fn update_viewers(
    cameras: Query<CameraComponents, With<Camera3d>>,
    mut viewers: ResMut<Viewers>,
) {
    let Viewers { current, previous } = &mut *viewers;
    std::mem::swap(current, previous);
    current.clear();
    let iter_active = || cameras.iter().filter(|(_, camera, ..)| camera.is_active);
    let any_is_marked = iter_active().any(|(.., is_marked)| is_marked);
    for (entity, _, projection, transform, layers, is_marked) in iter_active() {
        let clip_from_view = projection.get_clip_from_view();
        let factor = 1.0 / (clip_from_view.y_axis.y.abs() * REFERENCE_SLOPE);
        let is_orthographic = clip_from_view.w_axis.w == 1.0;
        let (zoom, offset) = if is_orthographic {
            (0.0, factor)
        } else {
            (factor, 0.0)
        };
        let lens = Lens {
            eye: transform.translation(),
            zoom,
            offset,
        };
        let drives_lod =
            (is_marked || !any_is_marked) && factor.is_finite() && lens.eye.is_finite();
        current.push(Viewer {
            entity,
            lens: drives_lod.then_some(lens),
            frustum: projection.compute_frustum(transform),
            layers: layers.cloned().unwrap_or_default(),
        });
    }
}
