//! What stands in a bay. Lengths are in metres from the middle of its floor.

use bevy::prelude::*;
use misaligned_assets::Vessel;
use misaligned_stage::{
    chalk::{Block, CHALK, PUTTY, SLATE},
    furniture::{self, MACHINE, Monitor, moved},
};

use super::level_set;
use crate::preset::Layout;

pub const SOURCE: Vec3 = Vec3::new(-2.45, 0.0, -1.65);
pub const VENT: Vec3 = Vec3::new(-0.85, 0.0, -0.85);
pub const TANK: Vec3 = Vec3::new(-2.45, 0.0, -0.35);
pub const VESSEL: Vessel = Vessel {
    radius: 0.42,
    height: 0.7,
};
pub const SPOUT: Vec3 = Vec3::new(TANK.x, 1.32, TANK.z);
pub const LEDGE: Aabb3d = Aabb3d {
    min: Vec3A::new(1.75, 0.0, -0.5),
    max: Vec3A::new(3.15, 0.56, 0.7),
};
const SINK: Vec3 = Vec3::new(3.0, 0.0, -0.2);
const DESK_TOP: Vec3 = Vec3::new(0.0, 0.75, -1.85);

/// Each monitor, and where it stands. The first shows the preset's `[terminal]` table.
pub fn monitors(layout: Layout) -> Vec<(Monitor, Vec3)> {
    let small = Monitor(Vec2::new(0.6, 0.45));
    match layout {
        Layout::Machine | Layout::Gestures | Layout::Level => Vec::new(),
        Layout::Building => vec![(Monitor::ON_MACHINE, SOURCE + Vec3::Y * MACHINE.y)],
        Layout::Desk => vec![
            (Monitor(Vec2::new(1.4, 0.84)), DESK_TOP),
            (small, DESK_TOP - Vec3::X * 1.2),
            (small, DESK_TOP + Vec3::X * 1.2),
        ],
    }
}

pub fn blocks(layout: Layout) -> Vec<Block> {
    let machine = [
        moved(furniture::machine(), SOURCE),
        moved(furniture::vent(), VENT),
    ]
    .concat();
    let mut blocks = match layout {
        Layout::Machine | Layout::Building => [machine, moved(furniture::sink(), SINK)].concat(),
        Layout::Gestures => {
            // Its lower edges are under the floor, as rounded ones would seem to hover.
            let foot = Vec3::from(0.5 * (LEDGE.min + LEDGE.max)).with_y(-0.1);
            let size = Vec3::from(LEDGE.max - LEDGE.min);
            let ledge = Block::at(foot, size + Vec3::Y * 0.1, 0.1, PUTTY);
            let plinth = Block::at(foot, (size + 0.03).with_y(0.13), 0.012, SLATE);
            let arm = Block::at(
                [SPOUT.x, MACHINE.y, SPOUT.z - 0.62],
                [0.28, 0.14, 1.56],
                0.04,
                CHALK,
            );
            let spout = Block::at(SPOUT - Vec3::Y * 0.16, [0.23, 0.14, 0.23], 0.03, SLATE);
            [machine, vec![ledge, plinth, arm, spout]].concat()
        }
        Layout::Level => level_set::create_blocks(),
        Layout::Desk => vec![
            Block::at(
                DESK_TOP - Vec3::new(0.0, 0.06, -0.1),
                [3.5, 0.06, 1.1],
                0.015,
                PUTTY,
            ),
            Block::at(
                DESK_TOP.with_y(0.0),
                [3.3, DESK_TOP.y - 0.06, 0.8],
                0.02,
                CHALK,
            ),
            Block::at(DESK_TOP + Vec3::Z * 0.47, [0.62, 0.022, 0.2], 0.008, SLATE),
        ],
    };
    blocks.extend(
        monitors(layout)
            .into_iter()
            .flat_map(|(monitor, at)| moved(monitor.blocks(), at)),
    );
    blocks
}
