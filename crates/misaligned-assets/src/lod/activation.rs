//! Selects the roots whose levels are worked out in this frame.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

use super::{
    components::{ForcedLevel, LevelOverride, ShownLevel},
    index::SpatialIndex,
    state::Lod,
    viewers::Viewers,
};
use crate::{
    clock::EffectClock,
    instance::{
        looks::Looks,
        root::{Root, RootRecord, RootTable},
    },
    settings::lod::Level,
};

#[derive(Resource, Default)]
pub(crate) struct ActiveRoots {
    /// The roots near a camera, those with a forced level, and those that are still fading.
    pub current: Vec<Entity>,
    /// The roots that were active in the previous frame, and are not now.
    pub deactivated: Vec<Entity>,
}

#[derive(SystemParam)]
pub(crate) struct ActivationInputs<'w, 's> {
    overrides: Query<'w, 's, (Entity, &'static LevelOverride)>,
    forced: Res<'w, ForcedLevel>,
    viewers: Res<'w, Viewers>,
    looks: Res<'w, Looks>,
    clock: Res<'w, EffectClock>,
}

type LodComponents = (&'static Root, &'static mut Lod, &'static mut ShownLevel);

pub(crate) fn activate_roots(
    mut roots: Query<LodComponents, Allow<Disabled>>,
    mut active: ResMut<ActiveRoots>,
    mut index: ResMut<SpatialIndex>,
    mut table: ResMut<RootTable>,
    inputs: ActivationInputs,
) {
    let ActivationInputs {
        overrides,
        forced,
        viewers,
        looks,
        clock,
    } = inputs;
    index.refresh();
    let mut candidates: Vec<Entity> = match forced.0 {
        Some(Level::Close | Level::Medium) => index.iter_roots().collect(),
        _ => index
            .iter_near_roots(&viewers, looks.get_policy().get_far_swap_end())
            .collect(),
    };
    if candidates.is_empty() {
        // `EffectStats::lod_distance` needs one root, however far away.
        let has_viewer = |entity| {
            roots
                .get(entity)
                .is_ok_and(|(root, ..)| viewers.get_lod_distance(root, |_| 0.0).is_finite())
        };
        candidates.extend(index.find_nearest_root(&viewers, has_viewer));
    }
    let is_forced_near =
        |(entity, level): (Entity, &LevelOverride)| (level.0 < Level::Far).then_some(entity);
    candidates.extend(
        overrides
            .iter()
            .filter_map(is_forced_near)
            .filter(|&entity| index.contains(entity)),
    );
    let ActiveRoots {
        current,
        deactivated,
    } = &mut *active;
    std::mem::swap(current, deactivated);
    candidates.extend(deactivated.iter().filter(|&&entity| {
        let is_busy = |lod: &Lod| lod.stays_active || lod.detail_range[1] < RootRecord::FAR_ONLY[1];
        !clock.is_settling()
            && roots.get(entity).is_ok_and(|(_, lod, _)| is_busy(lod))
            && index.contains(entity)
    }));

    let frame = Some(clock.get_frame_index());
    current.clear();
    for entity in candidates {
        let Ok((_, mut lod, _)) = roots.get_mut(entity) else {
            continue;
        };
        if lod.active_frame == frame {
            continue;
        }
        lod.was_in_view = match lod.active_frame {
            Some(_) => lod.costs.is_some(),
            None => index.was_in_view(entity, &viewers),
        };
        (lod.active_frame, lod.stays_active) = (frame, false);
        (lod.distance, lod.costs, lod.shadow_costs) = (f32::INFINITY, None, default());
        current.push(entity);
    }

    deactivated.retain(|&entity| {
        let Ok((root, mut lod, mut shown)) = roots.get_mut(entity) else {
            return false;
        };
        if lod.active_frame == frame {
            return false;
        }
        *lod = Lod::default();
        shown.set_if_neq(ShownLevel::default());
        if root.is_shown() {
            table.records.modify(root.get_index(), |record| {
                record.detail_range = RootRecord::FAR_ONLY
            });
        }
        true
    });
}
