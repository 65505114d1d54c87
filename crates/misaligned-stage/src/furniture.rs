//! Furniture as blocks. Each piece stands on the origin and faces +Z. Lengths are in metres.

use bevy::prelude::*;

use crate::chalk::{Block, CHALK, PITCH, PUTTY, SLATE};

/// The width, height and depth of a [`machine`].
pub const MACHINE: Vec3 = Vec3::new(1.2, 1.28, 0.9);

/// Where a machine's signal lamp is.
pub const SIGNAL_LAMP: Vec3 = Vec3::new(0.33, 1.02, 0.45);

/// The radius of that lamp.
pub const LAMP_RADIUS: f32 = 0.055;

/// The height of a [`vent`].
pub const VENT_HEIGHT: f32 = 0.0013;

/// A cabinet over a dark slot, from which Thought runs.
pub fn machine() -> Vec<Block> {
    let face = |x: f32, y: f32, [width, height]: [f32; 2], colour| {
        Block::at(
            [x, y, 0.5 * MACHINE.z],
            [width, height, 0.024],
            0.008,
            colour,
        )
    };
    let mut blocks = vec![
        Block::at([0.0, 0.16, 0.0], MACHINE - Vec3::Y * 0.16, 0.055, CHALK),
        Block::at([0.0, 0.0, -0.05], [1.08, 0.32, 0.8], 0.01, PITCH),
        face(0.0, 0.8, [1.1, 0.008], PUTTY),
        face(SIGNAL_LAMP.x, SIGNAL_LAMP.y - 0.085, [0.17, 0.17], SLATE),
    ];
    blocks.extend((0..3).map(|key| face(-0.37 + 0.15 * key as f32, 0.965, [0.11, 0.11], PUTTY)));
    blocks.extend((0..5).map(|slat| face(0.0, 0.32 + 0.075 * slat as f32, [0.86, 0.022], SLATE)));
    blocks
}

/// A low housing that Thought drains into.
pub fn sink() -> Vec<Block> {
    let mut blocks = vec![
        Block::at([0.0, 0.17, 0.0], [0.8, 0.42, 1.25], 0.055, CHALK),
        Block::at(Vec3::ZERO, [0.7, 0.32, 1.13], 0.01, PITCH),
    ];
    blocks.extend((-3..=3).map(|slot| {
        Block::at(
            [0.0, 0.58, 0.12 * slot as f32],
            [0.5, 0.016, 0.035],
            0.006,
            SLATE,
        )
    }));
    blocks
}

/// A grille in the floor, from which Exposure rises. It lies flush, so that dust settles on it too.
pub fn vent() -> Vec<Block> {
    let plate = |x: f32, [width, depth]: [f32; 2], share: f32, colour| {
        Block::at(
            Vec3::X * x,
            [width, share * VENT_HEIGHT, depth],
            0.0,
            colour,
        )
    };
    let mut blocks = vec![
        plate(0.0, [0.48; 2], 0.7, PUTTY),
        plate(0.0, [0.36; 2], 0.85, PITCH),
    ];
    blocks.extend((-1..=1).map(|slat| plate(0.1 * slat as f32, [0.04, 0.37], 1.0, PUTTY)));
    blocks
}

/// A monitor with glass of some width and height.
#[derive(Debug, Clone, Copy)]
pub struct Monitor(pub Vec2);

impl Monitor {
    /// The one that stands on a [`machine`].
    pub const ON_MACHINE: Self = Self(Vec2::new(0.9, 0.6));

    const NECK: f32 = 0.07;
    const BEZEL: f32 = 0.075;
    const DEPTH: f32 = 0.5;

    /// The middle of its glass.
    pub fn glass(self) -> Vec3 {
        Vec3::new(
            0.0,
            Self::NECK + Self::BEZEL + 0.5 * self.0.y,
            0.5 * Self::DEPTH + 0.008,
        )
    }

    /// Its case and foot.
    pub fn blocks(self) -> Vec<Block> {
        let case = (self.0 + 2.0 * Self::BEZEL).extend(Self::DEPTH);
        vec![
            Block::at(Vec3::Y * Self::NECK, case, 0.04, CHALK),
            Block::at(
                Vec3::ZERO,
                [0.45 * case.x, Self::NECK, 0.6 * Self::DEPTH],
                0.01,
                SLATE,
            ),
            Block {
                centre: self.glass() - Vec3::Z * 0.014,
                size: (self.0 + 0.05).extend(0.024),
                bevel: 0.01,
                colour: PITCH,
            },
        ]
    }
}

/// Blocks moved by an offset.
pub fn moved(blocks: Vec<Block>, by: Vec3) -> Vec<Block> {
    blocks
        .into_iter()
        .map(|block| Block {
            centre: block.centre + by,
            ..block
        })
        .collect()
}
