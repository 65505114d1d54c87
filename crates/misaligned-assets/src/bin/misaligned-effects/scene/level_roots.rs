//! The effect roots of the `level` layout. Positions are in metres from the centre of a bay's floor.

use bevy::{asset::uuid_handle, prelude::*};
use misaligned_assets::{EffectLook, Rgb};

use super::{
    level_set::{DARK_FLOOR_HEIGHT, LANDING_HEIGHT, TABLE_HEIGHT, TERRAIN_MEAN_HEIGHT},
    readouts::Role,
};

/// The asset that [`create_second_look`] is stored in.
pub(super) const SECOND_LOOK: Handle<EffectLook> =
    uuid_handle!("0b6f4c1e-52d7-4a39-8e64-7c1d9a3f20b5");

/// `look` with blue liquid.
pub(super) fn create_second_look(look: &EffectLook) -> EffectLook {
    let mut look = look.clone();
    look.thought.ivory = Rgb::hex(0xA9CFF0);
    look.thought.silver = Rgb::hex(0x5F8CBA);
    look
}

pub(super) struct PoolSpec {
    pub position: [f32; 3],
    pub role: Role,
    pub has_vessel: bool,
    pub has_second_look: bool,
}

impl PoolSpec {
    /// `amount` is a fraction of the preset's.
    const fn new(position: [f32; 3], amount: f32) -> Self {
        Self {
            position,
            role: Role {
                amount,
                ..Role::PLAIN
            },
            has_vessel: false,
            has_second_look: false,
        }
    }
}

pub(super) struct FlowSpec {
    pub route: &'static [[f32; 3]],
    pub role: Role,
    /// The index in [`POOLS`] of the pool at the start of the route.
    pub source_index: Option<usize>,
    /// The end of the flow's `FlowExtent`, if it has one.
    pub extent_end: Option<f32>,
    pub has_second_look: bool,
}

impl FlowSpec {
    /// `rate` is a fraction of the preset's.
    const fn new(route: &'static [[f32; 3]], rate: f32) -> Self {
        Self {
            route,
            role: Role {
                rate,
                ..Role::PLAIN
            },
            source_index: None,
            extent_end: None,
            has_second_look: false,
        }
    }
}

pub(super) struct DustSpec {
    pub position: [f32; 3],
    pub drift_direction: Vec3,
    pub role: Role,
}

impl DustSpec {
    const fn new(position: [f32; 3], drift_direction: Vec3, airborne: f32) -> Self {
        Self {
            position,
            drift_direction,
            role: Role {
                airborne,
                ..Role::PLAIN
            },
        }
    }
}

pub(super) const VESSEL_POSITION: [f32; 3] = [4.4, 0.0, 2.3];
const TABLE_POOL_INDEX: usize = 0;
const VESSEL_POOL_INDEX: usize = 1;
const Y_JUNCTION: [f32; 3] = [-0.5, 0.0, 0.0];

/// The fraction of the preset's rate that gives a continuous rivulet at the default rate.
const RIVULET: f32 = 0.62;

#[rustfmt::skip]
pub(super) const POOLS: &[PoolSpec] = &[
    // 0.2 m from the table's left edge.
    PoolSpec::new([2.1, TABLE_HEIGHT, -2.65], 0.7),
    PoolSpec { has_vessel: true, has_second_look: true, ..PoolSpec::new(VESSEL_POSITION, 1.0) },
    // On the 15° ramp.
    PoolSpec { has_second_look: true, ..PoolSpec::new([0.5, 0.268, -2.6], 1.0) },
    // On the terrain.
    PoolSpec::new([-3.5, TERRAIN_MEAN_HEIGHT, 2.15], 0.9),
    // Two pools that overlap.
    PoolSpec::new([-0.75, 0.0, 2.65], 1.0),
    PoolSpec::new([0.15, 0.0, 2.65], 0.78),
];

#[rustfmt::skip]
pub(super) const FLOWS: &[FlowSpec] = &[
    // Down the stairs.
    FlowSpec::new(&[[-4.55, LANDING_HEIGHT, -3.2], [-4.55, 0.0, -0.5]], RIVULET),
    // Across the 25° ramp.
    FlowSpec::new(&[[-3.45, 0.466, -2.6], [-0.95, 0.466, -2.6]], 1.0),
    // Over the terrain.
    FlowSpec::new(&[[-4.95, TERRAIN_MEAN_HEIGHT, 0.85], [-1.85, TERRAIN_MEAN_HEIGHT, 0.65]], 1.0),
    // Over the table's front edge.
    FlowSpec {
        source_index: Some(TABLE_POOL_INDEX),
        ..FlowSpec::new(&[[3.15, TABLE_HEIGHT, -2.55], [3.25, 0.0, -0.9]], RIVULET)
    },
    // Out of the vessel.
    FlowSpec {
        source_index: Some(VESSEL_POOL_INDEX),
        has_second_look: true,
        ..FlowSpec::new(&[[3.75, 0.0, 3.05], [2.8, 0.0, 3.3]], RIVULET)
    },
    // The Y junction.
    FlowSpec::new(&[[-2.6, 0.0, -1.1], Y_JUNCTION], RIVULET),
    FlowSpec::new(&[[0.8, 0.0, -1.2], Y_JUNCTION], RIVULET),
    FlowSpec::new(&[[-0.7, 0.0, 1.5], Y_JUNCTION], RIVULET),
    // The X crossing.
    FlowSpec::new(&[[0.6, 0.0, -0.45], [2.4, 0.0, 1.05]], RIVULET),
    FlowSpec::new(&[[0.6, 0.0, 1.05], [2.4, 0.0, -0.45]], RIVULET),
    // The T junction, and a branch of it with a front.
    FlowSpec::new(&[[0.2, 0.0, 1.7], [3.4, 0.0, 1.7]], RIVULET),
    FlowSpec::new(&[[1.3, 0.0, 3.4], [1.3, 0.0, 1.7]], RIVULET),
    FlowSpec {
        extent_end: Some(0.65),
        ..FlowSpec::new(&[[2.15, 0.0, 1.7], [2.35, 0.0, 3.5]], RIVULET)
    },
];

pub(super) const DUST_SOURCES: &[DustSpec] = &[
    // In the room corner, 0.8 m upwind of its right wall.
    DustSpec::new([5.2, 0.0, -2.4], Vec3::X, 1.0),
    // On the landing of the stairs.
    DustSpec::new([-5.8, LANDING_HEIGHT, -3.3], Vec3::Z, 0.1),
    // On the dark floor.
    DustSpec::new([2.85, DARK_FLOOR_HEIGHT, 0.1], Vec3::X, 0.1),
];

pub(super) const TRAIL: &[[f32; 3]] = &[
    [2.85, DARK_FLOOR_HEIGHT, 1.0],
    [3.5, DARK_FLOOR_HEIGHT, 1.2],
    [4.1, DARK_FLOOR_HEIGHT, 1.1],
    [4.8, DARK_FLOOR_HEIGHT, 0.9],
    [5.55, DARK_FLOOR_HEIGHT, 0.95],
];
