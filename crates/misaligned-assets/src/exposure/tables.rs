//! The records of all sources and trails.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::history::Birth;
use crate::instance::{
    easing::Eased, mirror::Mirror, root::MAX_ROOTS, slots::SlotTable, time::Phase,
};
use crate::render::specs::MAX_BUFFER_BYTES;

/// With the drifts of [`MAX_ROOTS`] sources, these stains fill 128 MiB. So does each other table.
const MAX_SCUFFS: u32 = 800_000;
const _: () = assert!(
    (MAX_ROOTS + MAX_SCUFFS + 2) as u64 * size_of::<StainRecord>() as u64 <= MAX_BUFFER_BYTES
);
const MAX_BIRTHS: u32 = 4_000_000;
const MAX_ENCLOSURE_WORDS: u32 = 32_000_000;
const MAX_DECAL_TRIANGLES: u32 = 2_500_000;

/// The bounds of dust that has none, in root units. They are small enough to calculate with.
pub(super) const UNBOUNDED: [Vec3; 2] = [Vec3::splat(-1e9), Vec3::splat(1e9)];

/// `Source` in sources.wesl. Positions are in root space.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SourceRecord {
    pub inputs: [Eased; 2],
    pub time: Phase,
    pub up: Vec3,
    pub root: u32,
    pub drift_head: Vec3,
    pub history: u32,
    pub drift_direction: Vec3,
    pub enclosure: u32,
    pub room_min: Vec3,
    pub first_triangle: u32,
    pub room_max: Vec3,
    pub triangle_counts: [u16; 2],
    pub air_center: Vec3,
    pub is_burst: u32,
    pub air_half_extents: Vec3,
    pub drift_enclosure: u32,
}

/// `Level` in sources.wesl. The default is the far level.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LevelRecord {
    pub population: f32,
    pub growth: f32,
    pub closeness: f32,
    pub nearness: f32,
}

/// `Stain` in records.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StainRecord {
    pub head: Vec3,
    pub length: f32,
    pub direction: Vec3,
    pub half_width: f32,
    pub up: Vec3,
    pub density: f32,
    pub room_min: Vec3,
    pub key: u32,
    pub room_max: Vec3,
    pub root: u32,
    pub is_scuff: f32,
    pub first_triangle: u32,
    pub triangle_count: u32,
    pub enclosure: u32,
}

/// `Scuff` in sources.wesl. Its stain is that at full strength.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ScuffRecord {
    pub stain: StainRecord,
    pub strength: Eased,
}

/// `DecalTriangle` in stain.wesl: a part of a stain that lies on level geometry.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DecalTriangle {
    first_corner: Vec3,
    owner: u32,
    second_corner: Vec3,
    is_scuff: u32,
    third_corner: Vec3,
    padding: u32,
}

impl DecalTriangle {
    /// `owner` is the index of its source or its scuff.
    pub fn new(
        [first_corner, second_corner, third_corner]: [Vec3; 3],
        owner: u32,
        is_scuff: bool,
    ) -> Self {
        Self {
            first_corner,
            owner,
            second_corner,
            is_scuff: is_scuff.into(),
            third_corner,
            padding: 0,
        }
    }
}

/// `MoteJob` in rasterize.wesl: the threads from `first_thread` on evaluate the motes of `source`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MoteJob {
    pub source: u32,
    pub first_thread: u32,
}

/// `DustUniform` in records.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DustUniform {
    pub source_count: u32,
    pub scuff_count: u32,
    pub first_item: u32,
    pub first_bin: u32,
    pub mote_job_count: u32,
    pub mote_thread_count: u32,
}

/// What the passes of each camera need to know of the frame's dust.
#[derive(Resource, Clone, Default)]
pub(crate) struct DustFrame {
    pub uniform: DustUniform,
    /// The bounds in world space of each plume that has motes.
    pub mote_bounds: Vec<Aabb3d>,
}

#[derive(Resource)]
pub(crate) struct DustTables {
    pub sources: SlotTable<SourceRecord>,
    /// By the index of a source.
    pub levels: Mirror<LevelRecord>,
    pub births: SlotTable<Birth>,
    pub scuffs: SlotTable<ScuffRecord>,
    pub enclosures: SlotTable<u32>,
    pub decal_triangles: SlotTable<DecalTriangle>,
    pub mote_jobs: Mirror<MoteJob>,
    /// By layer class.
    pub sun_directions: Mirror<Vec4>,
    pub uniform: Mirror<DustUniform>,
}

impl Default for DustTables {
    fn default() -> Self {
        Self {
            sources: SlotTable::new("sources of dust", MAX_ROOTS),
            levels: default(),
            births: SlotTable::new("samples in the histories of plumes", MAX_BIRTHS),
            scuffs: SlotTable::new("scuffs in all trails", MAX_SCUFFS),
            enclosures: SlotTable::new("samples of the space around dust", MAX_ENCLOSURE_WORDS),
            decal_triangles: SlotTable::new(
                "triangles under drifts and trails",
                MAX_DECAL_TRIANGLES,
            ),
            mote_jobs: default(),
            sun_directions: default(),
            uniform: default(),
        }
    }
}
