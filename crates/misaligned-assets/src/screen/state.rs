use bevy::prelude::*;

use super::key::Key;
use crate::instance::slots::Slot;

/// What the plugin keeps for each screen.
#[derive(Component, Default)]
pub(crate) struct ScreenState {
    pub slot: Slot,
    pub channel: Option<Key>,
    pub seed: u64,
    /// Whether its inputs have changed since it acquired its channel.
    pub is_stale: bool,
    /// The bounds of its mesh in world space, while it is shown.
    pub bounds: Option<Aabb3d>,
    /// Its LOD distance, while it is in view.
    pub distance: Option<f32>,
}
