use bevy::prelude::*;

use super::{
    components::{LevelOverride, ShownLevel},
    cost::Cost,
    detail::Detail,
};
use crate::{
    instance::root::RootRecord,
    settings::lod::{Level, LodPolicy},
};

/// The level state of one root. The default is that of a root that is not active.
#[derive(Component, Clone)]
#[require(ShownLevel)]
pub(crate) struct Lod {
    /// The last frame in which it was active.
    pub(super) active_frame: Option<u32>,
    /// Keeps it active for the next frame. An effect sets it while it has state to update.
    pub stays_active: bool,
    /// This frame's LOD distance to its nearest point.
    pub(super) distance: f32,
    /// This frame's cost at the close and the medium level, if it is in view.
    pub(super) costs: Option<[Cost; 2]>,
    /// The same for liquid that is out of view, and may cast a shadow into it.
    pub(super) shadow_costs: [Cost; 2],
    /// The finest level that the budget allows, while it is in view.
    pub(super) granted: Option<Level>,
    /// The same for its shadow, while it is out of view.
    pub(super) shadow_level: Level,
    /// Whether it was in view in the previous frame, so that a jump would be seen.
    pub(super) was_in_view: bool,
    pub(super) is_forced: bool,
    /// The finest and the coarsest detail allowed. Fades move these, and distance selects between.
    pub(super) detail_range: [f32; 2],
}

impl Default for Lod {
    fn default() -> Self {
        Self {
            active_frame: None,
            stays_active: false,
            distance: f32::INFINITY,
            costs: None,
            shadow_costs: default(),
            granted: None,
            shadow_level: Level::Close,
            was_in_view: false,
            is_forced: false,
            detail_range: RootRecord::FAR_ONLY,
        }
    }
}

pub(crate) type Levels = (&'static Lod, Option<&'static LevelOverride>);

impl Lod {
    /// Gives `stand_in` the levels of the root that it replaces.
    pub fn copy_to(
        stand_in: &mut EntityCommands,
        (lod, level_override): (&Self, Option<&LevelOverride>),
    ) {
        stand_in.insert(lod.clone());
        if let Some(&level_override) = level_override {
            stand_in.insert(level_override);
        }
    }

    /// Reports an effect of this root at the LOD `distance`, with its `costs` at close and medium.
    pub fn claim(&mut self, distance: f32, costs: [Cost; 2], is_in_view: bool) {
        self.distance = self.distance.min(distance);
        let sums = if is_in_view {
            self.costs.get_or_insert_default()
        } else {
            &mut self.shadow_costs
        };
        for (sum, cost) in sums.iter_mut().zip(costs) {
            *sum += if is_in_view {
                cost
            } else {
                Cost {
                    pieces: cost.pieces,
                    ..Cost::ZERO
                }
            };
        }
    }

    /// Whether a forced level exempts it from the budget.
    pub fn is_forced(&self) -> bool {
        self.is_forced
    }

    /// The detail of a part of the root at the LOD `distance`.
    pub fn get_detail(&self, distance: f32, policy: &LodPolicy) -> Detail {
        let [finest, coarsest] = self.detail_range;
        Detail(
            Detail::from_distance(distance, policy)
                .0
                .max(finest)
                .min(coarsest),
        )
    }

    /// The finest and the coarsest detail that the shaders may draw it at.
    pub fn get_drawn_range(&self) -> [f32; 2] {
        let [finest, coarsest] = self.detail_range;
        [finest.max(Detail::from(self.shadow_level).0), coarsest]
    }
}
