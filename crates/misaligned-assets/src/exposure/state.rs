//! What the plugin keeps for each source and trail. All of it can be discarded.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    enclosure::Enclosure,
    history::{Birth, History},
};
use crate::instance::{easing::Eased, slots::Slot, transition::Transition};

#[derive(Component, Default)]
pub(crate) struct DustState {
    /// Empty unless it is drawn.
    pub slot: Slot,
    /// Its amount, emission and residue, and its wind.
    pub inputs: Option<[Eased; 2]>,
    /// The inputs of the previous frame, if it was then finer than far. Positions here and in
    /// `history` are in world space, less the root's jumps.
    pub previous_birth: Option<Birth>,
    /// `None` while the inputs have been steady for a life.
    pub history: Option<Box<History>>,
    pub history_slot: Slot,
    pub enclosure: Transition<Enclosure>,
    pub enclosure_slot: Slot,
    /// The enclosure whose triangles have been written, and the source that they name.
    pub projected: (Option<Arc<Enclosure>>, u32),
    pub triangle_slot: Slot,
    /// While it is active: its LOD distance, whether its plume is in view, and the greatest amount
    /// that any mote in the air was born with.
    pub distance: f32,
    pub is_in_view: bool,
    pub peak_amount: f32,
}

#[derive(Component, Default)]
pub(crate) struct TrailState {
    pub slot: Slot,
    pub triangle_slot: Slot,
    /// By the id of a scuff.
    pub strengths: HashMap<u32, Eased>,
    pub projections: Option<Arc<HashMap<u32, Vec<[Vec3; 3]>>>>,
    /// `None` until its points have been read.
    pub was_shown: Option<bool>,
    /// The number of points, and the first and the last.
    pub ends: (usize, [Vec3; 2]),
    /// The sum of the displacements of the whole trail. Scuffs are seeded by positions less this.
    pub jump_offset: Vec3,
    /// In world space.
    pub bounds: Option<Aabb3d>,
}
