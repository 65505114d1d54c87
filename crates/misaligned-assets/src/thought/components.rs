use bevy::prelude::*;

use super::state::{FlowState, PoolState};
use crate::{
    instance::{phase::EffectPhase, root::Root},
    lod::state::Lod,
};

/// Thought on its way along a route.
///
/// Widths are in world metres: scaling the root stretches the route and not the liquid, which
/// [`EffectScale`](crate::EffectScale) scales.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Root, Lod, EffectPhase, FlowState)]
#[type_path = "misaligned_assets::thought"]
pub struct ThoughtFlow {
    /// The line that the liquid rests on, in the root's space. Its corners are rounded.
    pub route: Vec<Vec3>,
    /// Which way along the route the liquid runs.
    pub direction: FlowDirection,
    /// How much is on its way, from 0 to 1. It sets the cross-section.
    pub amount: f32,
    /// From 0 to 1. The speed is this times [`speed`](crate::ThoughtLook::speed), and slugs join into a rivulet
    /// and then a sheet as it rises.
    pub rate: f32,
    /// The [`ThoughtPool`] at the start of the route, which is extended to reach it.
    #[entities]
    pub from: Option<Entity>,
    /// The [`ThoughtPool`] at the end of the route. An end without a pool tapers shut.
    #[entities]
    pub to: Option<Entity>,
}

impl ThoughtFlow {
    /// The most points that a route may have.
    pub const MAX_POINTS: usize = 4096;
    /// The longest route, in metres at an [`EffectScale`](crate::EffectScale) of 1.
    pub const MAX_LENGTH: f32 = 10_000.0;

    /// A forward flow along `route`, with no pools.
    pub fn new(route: impl IntoIterator<Item = Vec3>, amount: f32, rate: f32) -> Self {
        Self {
            route: route.into_iter().collect(),
            amount,
            rate,
            ..default()
        }
    }

    /// Links the start of the route to the [`ThoughtPool`] on the entity `pool`.
    #[must_use]
    pub fn with_source(self, pool: Entity) -> Self {
        Self {
            from: Some(pool),
            ..self
        }
    }

    /// Links the end of the route to the [`ThoughtPool`] on the entity `pool`.
    #[must_use]
    pub fn with_sink(self, pool: Entity) -> Self {
        Self {
            to: Some(pool),
            ..self
        }
    }
}

/// The wet part of this root's [`ThoughtFlow`], as fractions of its route from the first point to the
/// last. Changes are eased. The downstream end is a round front, and the other a draining tail.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets"]
pub struct FlowExtent {
    /// From 0 to 1.
    pub start: f32,
    /// From 0 to 1. Nothing is drawn unless it is above `start`.
    pub end: f32,
}

impl Default for FlowExtent {
    fn default() -> Self {
        Self {
            start: 0.0,
            end: 1.0,
        }
    }
}

/// Which way a [`ThoughtFlow`] runs.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "misaligned_assets::thought"]
pub enum FlowDirection {
    /// From the first point of the route to the last.
    #[default]
    Forward,
    /// From the last point to the first.
    Backward,
}

/// Thought at rest, centred on the root. Any number of flows may link to it.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Root, Lod, EffectPhase, PoolState)]
#[type_path = "misaligned_assets::thought"]
pub struct ThoughtPool {
    /// From 0 to 1. It sets the area of a pool on the floor, and the level in a vessel.
    pub amount: f32,
    /// The vessel that holds it, if it is not on the floor.
    pub vessel: Option<Vessel>,
}

impl ThoughtPool {
    /// A pool on the floor.
    pub fn new(amount: f32) -> Self {
        Self {
            amount,
            vessel: None,
        }
    }

    /// Puts the pool in a [`Vessel`] of this `radius` and `height`.
    #[must_use]
    pub fn with_vessel(self, radius: f32, height: f32) -> Self {
        Self {
            vessel: Some(Vessel { radius, height }),
            ..self
        }
    }
}

/// The inside of an upright, round vessel that stands on the root. The game draws its walls.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
#[type_path = "misaligned_assets::thought"]
pub struct Vessel {
    /// In metres.
    pub radius: f32,
    /// The level at amount 1, in metres.
    pub height: f32,
}
