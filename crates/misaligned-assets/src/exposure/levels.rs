//! Records the history of the active plumes, and claims their cost.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::{
    burst::BurstTime,
    history::{Birth, History},
    source::{get_air_bounds, get_history_position, write_air_bounds},
    state::{DustState, TrailState},
    tables::DustTables,
};
use crate::{
    clock::EffectClock,
    instance::{looks::Looks, root::Root},
    lod::{
        activation::ActiveRoots,
        cost::Cost,
        detail::Detail,
        index::{EffectKind, Footprint, SpatialIndex},
        state::Lod,
        viewers::{Viewers, get_distance_to_bounds},
    },
    settings::{exposure::ExposureLook, lod::Level},
};

/// The motes at amount 1 that a plume needs from the budget in order to be close. It is the default
/// of [`ExposureLook::motes`], so a look with more never has fewer close plumes than the default one.
const BASE_POPULATION: u32 = 16_000;

/// At far, a history is dropped when all its values are within this of the current ones.
const FAR_HISTORY_TOLERANCE: f32 = 0.05;

/// The motes at amount 1 at the close and the medium level, with these `extra_shares` of those above
/// the [`BASE_POPULATION`].
pub(super) fn get_populations(look: &ExposureLook, extra_shares: [f32; 2]) -> [f32; 2] {
    let base = look.motes.min(BASE_POPULATION);
    let [close, medium] =
        extra_shares.map(|share| base as f32 + (look.motes - base) as f32 * share);
    [close, medium * look.medium_share]
}

/// Extends or drops the history of an active source, and uploads it. Returns the source's footprint if
/// the history may have changed that.
fn update_history(
    root: &Root,
    state: &mut DustState,
    is_far: bool,
    tables: &mut DustTables,
    (look, clock): (&ExposureLook, &EffectClock),
) -> Option<Footprint> {
    let [quantities, wind] = state.inputs?.map(|eased| eased.get_value(clock));
    let [amount, emission, ..] = quantities.clamp(Vec4::ZERO, Vec4::ONE).to_array();
    let birth = Birth {
        position: get_history_position(root),
        amount,
        wind: wind.truncate(),
        emission,
    };
    let time = clock.seconds();

    let previous_birth = std::mem::replace(&mut state.previous_birth, (!is_far).then_some(birth));
    if let Some(previous) = previous_birth.filter(|&previous| previous != birth) {
        state.history.get_or_insert_with(|| {
            Box::new(History::new(
                previous,
                time - f64::from(clock.delta()),
                look.life,
            ))
        });
    }
    state.peak_amount = amount;
    let history = state.history.as_mut()?;
    history.extend(birth, time, look.life);
    state.peak_amount = history
        .iter()
        .map(|birth| birth.amount)
        .fold(amount, f32::max);

    let is_steady = history.is_steady(&birth, if is_far { FAR_HISTORY_TOLERANCE } else { 0.0 });
    // If the table is full, the plume follows its current inputs.
    let first_record = tables
        .births
        .allocate(
            &mut state.history_slot,
            if is_steady { 0 } else { History::RECORD_COUNT },
        )
        .unwrap_or(0);
    if first_record == 0 {
        state.history = None;
    } else {
        tables.births.set_from(
            first_record,
            history.iter_records(|position| (position - birth.position) / root.scale),
        );
    }
    let mut footprint = None;
    tables.sources.modify(state.slot.get_index(), |record| {
        record.history = first_record;
        footprint = Some(write_air_bounds(record, root, state, look, clock));
    });
    footprint
}

type ActiveDust = (
    &'static Root,
    &'static mut Lod,
    AnyOf<(&'static mut DustState, &'static TrailState)>,
    Option<&'static BurstTime>,
);

pub(super) fn claim_dust(
    mut roots: Query<ActiveDust, Allow<Disabled>>,
    (mut tables, mut index): (ResMut<DustTables>, ResMut<SpatialIndex>),
    (active, viewers): (Res<ActiveRoots>, Res<Viewers>),
    (clock, looks): (Res<EffectClock>, Res<Looks>),
) {
    for &entity in &active.deactivated {
        if let Ok((_, _, (Some(mut state), _), _)) = roots.get_mut(entity) {
            tables.reset_level(&mut state);
        }
    }
    let policy = looks.get_policy();
    for &entity in &active.current {
        let Ok((root, mut lod, (source, trail), burst)) = roots.get_mut(entity) else {
            continue;
        };
        if let Some(bounds) = trail.and_then(|trail| trail.bounds) {
            let distance = viewers.get_lod_distance(root, |eye| {
                get_distance_to_bounds(root.get_origin() + eye * root.scale, bounds) / root.scale
            });
            lod.claim(distance, default(), viewers.is_in_view(root, bounds));
        }
        let Some(mut state) = source.filter(|state| !state.slot.is_empty()) else {
            continue;
        };
        let look = &looks.get(root.look_row).exposure;
        let index_in_table = state.slot.get_index() as usize;
        let record = &tables.sources.get_records()[index_in_table];
        // `shape_source` in sources.wesl measures to the same segment.
        let spine = Segment3d::new(
            Vec3::ZERO,
            record.drift_head + record.drift_direction * 0.6 * look.drift_length,
        );
        state.distance =
            viewers.get_lod_distance(root, |eye| spine.closest_point(eye).distance(eye));
        let level = Detail::from_distance(state.distance, policy).get_mesh_level();

        let is_far = level == Level::Far
            && lod.get_detail(state.distance, policy).get_mesh_level() == Level::Far;
        if let Some(footprint) =
            update_history(root, &mut state, is_far, &mut tables, (look, &clock))
        {
            index.set_footprint(entity, EffectKind::Dust, Some(footprint));
        }
        if burst
            .is_some_and(|time| !(0.0..f64::from(look.life)).contains(&(clock.seconds() - time.0)))
        {
            state.peak_amount = 0.0;
        }
        lod.stays_active |= state.history.is_some();

        let air = get_air_bounds(&tables.sources.get_records()[index_in_table]);
        state.is_in_view = viewers.is_in_view(root, root.convert_bounds_to_world(air));
        let [base, full] = [0.0, 1.0].map(|share| {
            get_populations(look, [share; 2])
                .map(|population| (population * state.peak_amount).ceil() as u32)
        });
        let costs = [0, 1].map(|level| Cost {
            motes: base[level],
            extra_motes: full[level] - base[level],
            ..Cost::ZERO
        });
        lod.claim(
            state.distance,
            Cost::restrict(costs, level),
            state.is_in_view,
        );
    }
}
