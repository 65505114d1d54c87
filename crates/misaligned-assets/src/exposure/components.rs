use bevy::prelude::*;

use super::state::{DustState, TrailState};
use crate::{instance::root::Root, lod::state::Lod};

/// A source of dust at the root, with its plume and its drift.
///
/// The three quantities are independent, and each runs from 0 to 1.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[require(Root, Lod, DustState)]
#[type_path = "misaligned_assets::exposure"]
pub struct ExposureDust {
    /// How much is in the air. At 0 there are no motes.
    pub amount: f32,
    /// How much of that the source throws up, and how high. The rest is stirred off the drift.
    pub emission: f32,
    /// How much has settled. It sets the area and the density of the drift.
    pub residue: f32,
    /// In world space, in metres a second. Each mote keeps the wind that it was born in.
    pub wind: Vec3,
    /// The way that the drift lies from the source, in the root's space, or in world space on
    /// [`Ground::Fixed`]. The wind does not turn it.
    pub drift_direction: Vec3,
    /// What the dust settles on.
    pub ground: Ground,
    /// A box in world space that the dust stays in, such as its room.
    pub bounds: Option<Aabb3d>,
}

impl Default for ExposureDust {
    fn default() -> Self {
        Self {
            amount: 0.0,
            emission: 0.0,
            residue: 0.0,
            wind: Vec3::X * 0.5,
            drift_direction: Vec3::X,
            ground: Ground::default(),
            bounds: None,
        }
    }
}

impl ExposureDust {
    /// The strongest wind along any axis, in metres a second.
    pub const MAX_WIND: f32 = 20.0;

    /// A source in the default wind, which settles on the root's own floor.
    pub fn new(amount: f32, emission: f32, residue: f32) -> Self {
        Self {
            amount,
            emission,
            residue,
            ..default()
        }
    }

    /// Sets the [`wind`](Self::wind).
    #[must_use]
    pub fn with_wind(self, wind: Vec3) -> Self {
        Self { wind, ..self }
    }
}

/// The plane that an [`ExposureDust`] settles on, where there is no [`EffectSurface`](crate::EffectSurface) below it.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Default)]
#[type_path = "misaligned_assets::exposure"]
pub enum Ground {
    /// The root's own floor, this many metres below it. The drift moves with the root.
    Below(f32),
    /// A plane in world space. The drift starts at `origin`, and stays there when the root moves.
    Fixed {
        /// The head of the drift.
        origin: Vec3,
        /// The plane's normal.
        up: Dir3,
    },
}

impl Default for Ground {
    fn default() -> Self {
        Self::Below(0.0)
    }
}

/// Scuffs of dust along the path of a carrier.
///
/// Scuffs belong to the points that they lie between, so adding or dropping points at either end
/// leaves the others in place.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Root, Lod, TrailState)]
#[type_path = "misaligned_assets::exposure"]
pub struct ExposureTrail {
    /// The path, in order.
    pub points: Vec<TrailPoint>,
}

impl ExposureTrail {
    /// The most points that a trail may have.
    pub const MAX_POINTS: usize = 4096;

    /// A trail through `positions`, which are in world space, with one `strength` all along.
    pub fn new(positions: impl IntoIterator<Item = Vec3>, strength: f32) -> Self {
        Self {
            points: positions
                .into_iter()
                .map(|position| TrailPoint { position, strength })
                .collect(),
        }
    }
}

/// A point of an [`ExposureTrail`].
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Default)]
#[type_path = "misaligned_assets::exposure"]
pub struct TrailPoint {
    /// On the floor, in world space.
    pub position: Vec3,
    /// How much dust was left here, from 0 to 1.
    pub strength: f32,
}
