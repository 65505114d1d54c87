//! The geometry of the `level` layout. Lengths are in metres from the centre of a bay's floor.

use std::f32::consts::TAU;

use bevy::prelude::*;
use misaligned_stage::chalk::{Block, Builder, CHALK, PITCH, PUTTY, SLATE};

/// The width and depth of a bay.
pub const BAY_SIZE: Vec2 = Vec2::new(14.4, 7.2);
const BACK_Z: f32 = -0.5 * BAY_SIZE.y;

const STEP_COUNT: u32 = 5;
const STEP_RISE: f32 = 0.17;
const STEP_TREAD: f32 = 0.28;
const LANDING: Rect = create_area([-6.6, -4.0], [BACK_Z, -2.4]);
pub const LANDING_HEIGHT: f32 = STEP_COUNT as f32 * STEP_RISE;

/// The area of each ramp, and its slope in degrees. Ramps rise towards -Z.
const RAMPS: [(Rect, f32); 2] = [
    (create_area([-3.6, -0.8], [BACK_Z, -1.6]), 25.0),
    (create_area([-0.5, 1.5], [BACK_Z, -1.6]), 15.0),
];

const TERRAIN: Rect = create_area([-5.1, -1.7], [0.1, 3.0]);
const TERRAIN_CELL_SIZE: f32 = 0.08;
const TERRAIN_COLOR: Srgba = Srgba::rgb(0.56, 0.58, 0.54);
pub const TERRAIN_MEAN_HEIGHT: f32 = 0.2;
/// The amplitude, the wavelength and the direction in radians of each sine wave of the terrain.
const TERRAIN_WAVES: [[f32; 3]; 2] = [[0.085, 1.6, 0.35], [0.085, 2.3, 2.1]];

const TABLE: Rect = create_area([1.9, 3.7], [-3.3, -2.0]);
const TABLE_THICKNESS: f32 = 0.06;
pub const TABLE_HEIGHT: f32 = 0.75;

/// The two walls of the room corner. Both inner faces are visible from the preset's camera.
const WALLS: [Rect; 2] = [
    create_area([4.1, 6.15], [-3.45, -3.3]),
    create_area([6.0, 6.15], [-3.3, -1.5]),
];
const WALL_HEIGHT: f32 = 2.0;

const DARK_FLOOR: Rect = create_area([2.7, 5.7], [-0.6, 1.4]);
pub const DARK_FLOOR_HEIGHT: f32 = 0.003;

/// A rectangle in the XZ plane, from its range on each axis.
const fn create_area(x: [f32; 2], z: [f32; 2]) -> Rect {
    Rect {
        min: Vec2::new(x[0], z[0]),
        max: Vec2::new(x[1], z[1]),
    }
}

fn create_block(area: Rect, [bottom, top]: [f32; 2], color: Srgba) -> Block {
    let (center, size) = (area.center(), area.size());
    Block::at(
        [center.x, bottom, center.y],
        [size.x, top - bottom, size.y],
        0.0,
        color,
    )
}

/// The stairs, the table, the walls and the dark floor.
pub fn create_blocks() -> Vec<Block> {
    let underside = TABLE_HEIGHT - TABLE_THICKNESS;
    let mut blocks = vec![
        create_block(LANDING, [0.0, LANDING_HEIGHT], PUTTY),
        create_block(TABLE, [underside, TABLE_HEIGHT], PUTTY),
        create_block(DARK_FLOOR, [0.0, DARK_FLOOR_HEIGHT], PITCH),
    ];
    blocks.extend((1..STEP_COUNT).map(|index| {
        let front = LANDING.max.y + index as f32 * STEP_TREAD;
        let tread = create_area([LANDING.min.x, LANDING.max.x], [front - STEP_TREAD, front]);
        let height = LANDING_HEIGHT - index as f32 * STEP_RISE;
        create_block(tread, [0.0, height], PUTTY)
    }));
    let leg_offset = TABLE.half_size() - 0.1;
    for signs in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        let center = TABLE.center() + Vec2::from(signs) * leg_offset;
        let leg = Rect::from_center_size(center, Vec2::splat(0.07));
        blocks.push(create_block(leg, [0.0, underside], SLATE));
    }
    blocks.extend(WALLS.map(|wall| create_block(wall, [0.0, WALL_HEIGHT], CHALK)));
    blocks
}

fn get_terrain_height(position: Vec2) -> f32 {
    let waves = TERRAIN_WAVES.map(|[amplitude, wavelength, direction]| {
        amplitude * (TAU * position.dot(Vec2::from_angle(direction)) / wavelength).sin()
    });
    TERRAIN_MEAN_HEIGHT + waves.iter().sum::<f32>()
}

/// One mesh of the blocks, the ramps and the terrain.
pub fn create_mesh() -> Mesh {
    let mut builder = Builder::default();
    for block in create_blocks() {
        builder.block(block);
    }
    for (area, slope) in RAMPS {
        builder.add_height_field(area, UVec2::ONE, PUTTY, |position| {
            (area.max.y - position.y) * slope.to_radians().tan()
        });
    }
    let cell_counts = (TERRAIN.size() / TERRAIN_CELL_SIZE).as_uvec2();
    builder.add_height_field(TERRAIN, cell_counts, TERRAIN_COLOR, get_terrain_height);
    builder.build()
}
