//! Caps the close and medium work on screen, by priority and then by distance, and fades levels.

use std::cmp::Reverse;

use bevy::{ecs::query::QueryData, math::FloatOrd, prelude::*};

use super::{
    activation::ActiveRoots,
    components::{ForcedLevel, LevelOverride, LodPriority, ShownLevel},
    cost::Cost,
    detail::Detail,
    index::SpatialIndex,
    state::Lod,
};
use crate::{
    clock::EffectClock,
    instance::{
        looks::Looks,
        root::{Root, RootTable},
    },
    settings::lod::{Level, LodPolicy},
    stats::{EffectStats, LevelCounts},
};

/// The factor on a root's distance for each level that it already holds, so that two roots at nearly
/// one distance do not alternate.
const HYSTERESIS: f32 = 0.85;

/// The share of a fade by which it has to pass its middle before the [`ShownLevel`] changes.
const SHOWN_HYSTERESIS: f32 = 0.1;

/// For the close and the medium level, the share of [`Cost::extra_motes`] that plumes get.
#[derive(Resource, Default)]
pub(crate) struct ExtraMoteShares(pub [f32; 2]);

/// What is left of the close and the medium budget.
struct Budget {
    remaining: [Cost; 2],
    /// What a root has to leave over in order to rise to a level. Costs vary as pieces enter and
    /// leave the view, and without this the last root served would follow them.
    reserves: [Cost; 2],
    extra_motes: [u64; 2],
}

impl Budget {
    fn new(policy: &LodPolicy) -> Self {
        let create = |pieces, motes, screens| Cost {
            pieces,
            motes,
            screens,
            ..Cost::ZERO
        };
        let remaining = [
            create(
                policy.close_pieces,
                policy.close_motes,
                policy.close_screens,
            ),
            create(
                policy.medium_pieces,
                policy.medium_motes,
                policy.medium_screens,
            ),
        ];
        Self {
            remaining,
            reserves: remaining.map(|total| create(total.pieces / 12, 0, 0)),
            extra_motes: [0; 2],
        }
    }

    /// Grants the finest level whose cost fits. `held` is the root's level in the previous frame.
    fn grant(&mut self, costs: [Cost; 2], held: Option<Level>) -> Level {
        let fits = |level: Level| {
            let index = level as usize;
            let reserve = if held.is_some_and(|held| held > level) {
                self.reserves[index]
            } else {
                Cost::ZERO
            };
            costs[index] != Cost::ZERO
                && costs[index].fits_in(self.remaining[index].saturating_sub(reserve))
        };
        let Some(level) = [Level::Close, Level::Medium]
            .into_iter()
            .find(|&level| fits(level))
        else {
            return Level::Far;
        };
        let index = level as usize;
        self.remaining[index] = self.remaining[index].saturating_sub(costs[index]);
        self.extra_motes[index] += u64::from(costs[index].extra_motes);
        if level == Level::Close {
            // The rest of a long route is medium.
            self.remaining[1].pieces = self.remaining[1]
                .pieces
                .saturating_sub(costs[1].pieces - costs[0].pieces);
        }
        level
    }

    fn get_extra_mote_share(&self, index: usize) -> f32 {
        match self.extra_motes[index] {
            0 => 1.0,
            extra_motes => (self.remaining[index].motes as f32 / extra_motes as f32).min(1.0),
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Claimant {
    root: &'static Root,
    lod: &'static mut Lod,
    shown: &'static mut ShownLevel,
    priority: Option<&'static LodPriority>,
    level_override: Option<&'static LevelOverride>,
}

/// Moves `value` towards `goal` by at most `max_step`.
fn fade(value: &mut f32, goal: f32, max_step: f32) {
    *value = goal.clamp(*value - max_step, *value + max_step);
}

/// Sets the granted levels of the `active` roots. Returns the budget, and the number of demoted roots.
fn grant_levels(
    claimants: &mut Query<Claimant>,
    active: &[Entity],
    forced: Option<Level>,
    policy: &LodPolicy,
    is_settling: bool,
) -> (Budget, u32) {
    let mut queue = Vec::new();
    for &entity in active {
        let Ok(ClaimantItem {
            root,
            mut lod,
            priority,
            level_override,
            ..
        }) = claimants.get_mut(entity)
        else {
            continue;
        };
        let held = lod.granted.take().filter(|_| !is_settling);
        lod.is_forced = level_override.is_some() || forced.is_some();
        lod.shadow_level = Level::Close;
        let costs = lod.costs.unwrap_or(lod.shadow_costs);
        if lod.is_forced {
            continue;
        } else if costs == [Cost::ZERO; 2] {
            // Whatever a far root needs later has to be granted first, and is then faded in.
            lod.granted = lod
                .costs
                .map(|_| Detail::from_distance(lod.distance, policy).get_mesh_level());
            continue;
        }
        let held_level_count = held.map_or(0, |level| Level::Far as i32 - level as i32);
        let distance = FloatOrd(lod.distance * HYSTERESIS.powi(held_level_count));
        let rank = (
            lod.costs.is_none(),
            Reverse(priority.copied().unwrap_or_default()),
            distance,
            root.get_index(),
        );
        queue.push((rank, entity, costs, held));
    }
    queue.sort_unstable_by_key(|&(rank, ..)| rank);

    let mut budget = Budget::new(policy);
    let mut demoted_count = 0;
    for ((is_out_of_view, ..), entity, costs, held) in queue {
        let level = budget.grant(costs, held);
        let Ok(ClaimantItem { mut lod, .. }) = claimants.get_mut(entity) else {
            continue;
        };
        if is_out_of_view {
            lod.shadow_level = level;
        } else {
            lod.granted = Some(level);
            demoted_count += u32::from(
                level == Level::Far || (level == Level::Medium && costs[0] != Cost::ZERO),
            );
        }
    }
    (budget, demoted_count)
}

pub(crate) fn update_levels(
    mut claimants: Query<Claimant>,
    (active, index, forced): (Res<ActiveRoots>, Res<SpatialIndex>, Res<ForcedLevel>),
    (clock, looks): (Res<EffectClock>, Res<Looks>),
    (mut table, mut extra_shares, mut stats): (
        ResMut<RootTable>,
        ResMut<ExtraMoteShares>,
        ResMut<EffectStats>,
    ),
) {
    let policy = looks.get_policy();
    let (budget, demoted_count) = grant_levels(
        &mut claimants,
        &active.current,
        forced.0,
        policy,
        clock.is_settling(),
    );
    let fade_step = if clock.is_settling() || policy.fade <= 0.0 {
        f32::INFINITY
    } else {
        clock.real_delta() / policy.fade
    };

    let mut counts = LevelCounts {
        far: index
            .get_root_count()
            .saturating_sub(active.current.len() as u32),
        ..default()
    };
    let (mut nearest, mut had_motes) = (f32::INFINITY, false);
    for &entity in &active.current {
        let Ok(ClaimantItem {
            root,
            mut lod,
            mut shown,
            level_override,
            ..
        }) = claimants.get_mut(entity)
        else {
            continue;
        };
        let forced = level_override.map(|level| level.0).or(forced.0);
        let goals = [
            forced.or(lod.granted).unwrap_or(Level::Close),
            forced.unwrap_or(Level::Far),
        ];
        let snaps = clock.is_settling() || !lod.was_in_view;
        for (bound, goal) in lod.detail_range.iter_mut().zip(goals) {
            fade(
                bound,
                Detail::from(goal).0,
                if snaps { f32::INFINITY } else { fade_step },
            );
        }
        table.records.modify(root.get_index(), |record| {
            record.detail_range = lod.get_drawn_range()
        });

        let detail = lod.get_detail(lod.distance, policy);
        if snaps || (detail.0 - Detail::from(shown.0).0).abs() > 0.5 + SHOWN_HYSTERESIS {
            shown.set_if_neq(ShownLevel(detail.get_dominant_level()));
        }
        counts.increment(shown.0);
        nearest = nearest.min(lod.distance);
        had_motes |= lod.was_in_view && lod.costs.is_some_and(|[_, medium]| medium.motes > 0);
    }
    for (index, share) in extra_shares.0.iter_mut().enumerate() {
        fade(
            share,
            budget.get_extra_mote_share(index),
            if had_motes { fade_step } else { f32::INFINITY },
        );
    }
    (stats.roots, stats.demoted_roots) = (counts, demoted_count);
    stats.lod_distance = nearest.is_finite().then_some(nearest);
}
