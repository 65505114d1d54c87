//! The components that any root may have, and their validated values.

use bevy::{camera::visibility::RenderLayers, math::Affine3A, prelude::*};
use bytemuck::{Pod, Zeroable};

use super::{
    interner::Interner,
    slots::{Slot, SlotTable},
    variation::Variation,
};
use crate::{clock::EffectClock, settings::look::EffectLook};

/// Fixes the details of a root. Without it they are seeded by where the root first stood.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets::root"]
pub struct EffectSeed(pub u64);

/// Shows this root's inputs at once, without easing.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets::root"]
pub struct SnapInputs;

/// Multiplies this root's sizes, speeds and LOD distances, for a cup or a lake.
///
/// That includes the inputs that are sizes or speeds: a [`Vessel`](crate::Vessel), the wind, and the
/// height above the ground. Positions are unaffected, and a route follows the root's `Transform`.
/// Scaling a scene, its camera and this component together leaves the image unchanged.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets"]
pub struct EffectScale(pub f32);

impl EffectScale {
    /// The smallest scale.
    pub const MIN: f32 = 0.01;
    /// The largest scale.
    pub const MAX: f32 = 100.0;
}

impl Default for EffectScale {
    fn default() -> Self {
        Self(1.0)
    }
}

/// The most roots that are drawn. Every buffer that is derived from them then fits in 128 MiB,
/// and the texture of haze probes in 8,192 rows.
pub(crate) const MAX_ROOTS: u32 = 520_000;

/// The limit on the magnitude of a coordinate, in metres. Beyond it an `f32` cannot hold a shape.
const MAX_COORDINATE: f32 = 1e6;

/// Whether `point` is finite, and near enough to the origin to draw at.
pub(crate) fn is_in_world(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(MAX_COORDINATE)).all()
}

pub(crate) fn is_valid_transform(transform: Affine3A) -> bool {
    transform.is_finite() && is_in_world(transform.translation.into())
}

/// The validated values of a root's common components. It is marked as changed whenever its effects
/// have to be updated.
///
/// An effect is shaped in *root space*: the world's axes, with the root at the origin and `scale` as
/// the unit of length.
#[derive(Component)]
#[require(Transform, Visibility)]
pub(crate) struct Root {
    pub transform: Affine3A,
    pub scale: f32,
    pub variation: Variation,
    pub look_row: u32,
    pub layers: RenderLayers,
    pub snaps_inputs: bool,
    /// The sum of the displacements that were too fast to be motion, in metres.
    pub jump_offset: Vec3,
    /// Empty while the root is hidden, disabled or invalid.
    pub(super) slot: Slot,
    pub(super) layer_class: u32,
    pub(super) seed: Option<u64>,
}

impl Default for Root {
    fn default() -> Self {
        Self {
            transform: Affine3A::IDENTITY,
            scale: 1.0,
            variation: default(),
            look_row: 0,
            layers: default(),
            snaps_inputs: false,
            jump_offset: Vec3::ZERO,
            slot: default(),
            layer_class: 0,
            seed: None,
        }
    }
}

impl Root {
    pub fn is_shown(&self) -> bool {
        !self.slot.is_empty()
    }

    /// The index of its record, or 0 if it is not shown.
    pub fn get_index(&self) -> u32 {
        self.slot.get_index()
    }

    pub fn get_origin(&self) -> Vec3 {
        self.transform.translation.into()
    }

    /// The normal of the root's floor, even under a non-uniform scale.
    pub fn get_up(&self) -> Vec3 {
        let axes = self.transform.matrix3;
        let normal = axes.z_axis.cross(axes.x_axis);
        Vec3::from(normal * normal.dot(axes.y_axis).signum()).normalize_or(Vec3::Y)
    }

    pub fn convert_to_root_space(&self, point: Vec3) -> Vec3 {
        (point - self.get_origin()) / self.scale
    }

    pub fn convert_bounds_to_world(&self, bounds: Aabb3d) -> Aabb3d {
        Aabb3d {
            min: self.transform.translation + bounds.min * self.scale,
            max: self.transform.translation + bounds.max * self.scale,
        }
    }

    /// Roots merge only if they have the same look and layers.
    pub fn get_merge_class(&self) -> [u32; 2] {
        [self.look_row, self.layer_class]
    }

    /// The seconds over which a change of an input is eased. A new effect grows in,
    /// unless no real time passes in its first frame, as at start-up and in a still.
    pub fn get_easing_duration(&self, is_new: bool, look: &EffectLook, clock: &EffectClock) -> f32 {
        if (is_new && clock.real_delta() == 0.0) || self.snaps_inputs || clock.is_settling() {
            0.0
        } else {
            look.easing
        }
    }
}

/// `Root` in frame.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RootRecord {
    pub origin: Vec3,
    pub scale: f32,
    /// The finest and the coarsest detail that it may be drawn at.
    pub detail_range: [f32; 2],
    pub look: u32,
    pub layer_class: u32,
    pub variation: u32,
    pub flags: u32,
    /// The frame in which the two transforms below apply.
    pub moved_in_frame: u32,
    pub padding: u32,
    pub rotation_to_previous: Quat,
    pub offset_to_previous: Vec3,
    pub end_padding: u32,
}

impl RootRecord {
    pub const IS_VISIBLE: u32 = 1;
    pub const CASTS_SHADOWS: u32 = 2;
    /// The `detail_range` of a root that is not near a camera.
    pub const FAR_ONLY: [f32; 2] = [2.0; 2];
}

#[derive(Resource)]
pub(crate) struct RootTable {
    pub records: SlotTable<RootRecord>,
    /// The distinct sets of render layers that roots have.
    pub layer_classes: Interner<RenderLayers>,
}

impl Default for RootTable {
    fn default() -> Self {
        Self {
            records: SlotTable::new("effect roots", MAX_ROOTS),
            layer_classes: default(),
        }
    }
}

/// Sorts the `changed` effects by their roots' slots, if any of them needs a slot of its own. Slots
/// set the order of drawing, which then does not depend on entity ids or on the app's history.
pub(crate) fn sort_for_allocation<T>(
    changed: &mut [T],
    needs_slot: impl Fn(&T) -> bool,
    get_root: impl Fn(&T) -> &Root,
) {
    if changed.iter().any(needs_slot) {
        changed.sort_by_cached_key(|item| get_root(item).get_index());
    }
}
