//! What the plugin keeps for each pool and flow. All of it can be rebuilt from the inputs.

use std::sync::Arc;

use bevy::prelude::*;

use super::{fit::basin::Basin, shape::route::Route};
use crate::instance::{
    easing::Eased,
    phase::{AnchoredVelocity, EffectPhase, PhaseAnchor},
    slots::Slot,
    transition::Transition,
};

#[derive(Component, Default)]
pub(crate) struct PoolState {
    /// Empty unless it is drawn.
    pub slot: Slot,
    /// `None` until its inputs have been read.
    pub amount: Option<Eased>,
    /// Its position in the world, if it is drawn.
    pub origin: Option<Vec3>,
    pub basin: Transition<Basin>,
    pub ground_slot: Slot,
    /// The speed of its fastest flow, which stirs its surface.
    pub churn_velocity: AnchoredVelocity,
    /// The anchor that its record was made from.
    pub anchor: PhaseAnchor,
    /// As [`FlowState::piece_counts`]. A pool is one piece.
    pub piece_counts: [CumulativeCounts; 2],
}

/// What a route is made from, in root space.
#[derive(Default, PartialEq)]
pub(crate) struct RouteInputs {
    pub points: Vec<Vec3>,
    /// From the root's own space to root space.
    pub axes: Mat3A,
    pub pool_centers: [Option<Vec3>; 2],
    pub corner_radius: f32,
}

/// Numbers of pieces or tiles: at the close level, at close or medium, and in all.
pub(crate) type CumulativeCounts = [u32; 3];

#[derive(Component, Default)]
pub(crate) struct FlowState {
    /// All three are empty unless it is drawn.
    pub slot: Slot,
    pub span_slot: Slot,
    pub tile_slot: Slot,
    /// Its amount, its rate and the dry shares at its two ends, and its heading, which is 1 for forward and −1 for backward.
    pub inputs: Option<[Eased; 2]>,
    pub velocity: AnchoredVelocity,
    /// The phase that its record was made from.
    pub phase: EffectPhase,
    /// Whether it is in [`LiquidTables::easing_flows`](super::tables::LiquidTables::easing_flows).
    pub is_easing: bool,
    /// The pools that it is registered with, and the index that it is registered under.
    pub links: ([Option<Entity>; 2], u32),
    pub route_inputs: RouteInputs,
    pub route_origin: Vec3,
    /// The route of the inputs, and the one that is drawn, which may be draped or in a transition.
    pub given_route: Option<Arc<Route>>,
    pub route: Transition<Route>,
    pub is_draped: bool,
    /// While it is active, the pieces that distance alone puts at each level: all, and those in view.
    pub piece_counts: [CumulativeCounts; 2],
}
