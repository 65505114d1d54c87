//! Writes the record of each pool whose inputs or flows have changed.

use std::sync::Arc;

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

use super::{
    components::ThoughtPool,
    contacts::{Body, BodyId, Contacts, Outline},
    fit::basin::BasinFit,
    outline::{CHURN_PERIOD, get_max_spread},
    state::PoolState,
    tables::{LiquidTables, PoolRecord},
};
use crate::{
    clock::EffectClock,
    instance::{
        looks::Looks,
        phase::{EffectPhase, validate_phase},
        root::{Root, sort_for_allocation},
        root_updates::{AnyRoot, mark_root_changed},
        transient::{AnyInput, get_input},
        transition::TransitioningRoots,
    },
    lod::index::{EffectKind, Footprint, SpatialIndex},
    settings::thought::ThoughtLook,
    surface::fits::Fits,
    warning::{WarningKind, Warnings},
};

/// The range of a vessel's radius and height.
const VESSEL_SIZES: std::ops::RangeInclusive<f32> = 0.01..=100.0;

/// The farthest that an outline usually reaches from the centre, in radii.
const USUAL_OUTLINE: f32 = 1.25;

/// The farthest that an outline reaches from the centre, in radii.
const MAX_OUTLINE: f32 = 1.7;

/// The radius and the height of the pool of `record` at `amount`, in root units.
pub(super) fn get_pool_size(record: &PoolRecord, amount: f32, look: &ThoughtLook) -> Vec2 {
    if record.vessel == Vec2::ZERO {
        let radius = look.pool_radius * amount.sqrt();
        Vec2::new(
            radius,
            (1.0 + ThoughtLook::LIFT) * look.get_half_height(radius),
        )
    } else {
        record.vessel * Vec2::new(1.0, amount)
    }
}

/// The bounds in world space of a pool of this `size`.
pub(super) fn get_pool_bounds(root: &Root, record: &PoolRecord, size: Vec2) -> Aabb3d {
    root.convert_bounds_to_world(Aabb3d::new(
        record.up * record.lift,
        Vec3::splat(MAX_OUTLINE * get_max_spread(record) * size.x + size.y),
    ))
}

type PoolComponents = (
    Entity,
    Ref<'static, Root>,
    AnyInput<ThoughtPool>,
    &'static mut PoolState,
    &'static mut EffectPhase,
);
type PoolChanged = (
    Or<(Changed<ThoughtPool>, Changed<Root>, Changed<EffectPhase>)>,
    Allow<Disabled>,
);

#[derive(SystemParam)]
pub(super) struct PoolWriter<'w> {
    tables: ResMut<'w, LiquidTables>,
    contacts: ResMut<'w, Contacts>,
    index: ResMut<'w, SpatialIndex>,
    fits: Fits<'w, BasinFit>,
    transitioning: ResMut<'w, TransitioningRoots>,
    warnings: ResMut<'w, Warnings>,
    clock: Res<'w, EffectClock>,
}

impl PoolWriter<'_> {
    /// Writes the ground and the limits of the pool to `record`, which has its axes and its vessel.
    fn write_basin(
        &mut self,
        entity: Entity,
        root: &Root,
        state: &mut PoolState,
        record: &mut PoolRecord,
        (look, duration): (&ThoughtLook, f32),
    ) {
        let query = BasinFit {
            up: record.up,
            right: record.right,
            radius: look.pool_radius,
            is_vessel: record.vessel != Vec2::ZERO,
        };
        let target = self
            .fits
            .request(entity, root.scale, || Some((query, root.get_origin())))
            .unwrap_or(state.basin.get_target());
        let has_changed =
            state
                .basin
                .advance(target, || Some(Arc::default()), duration, &self.clock);
        self.transitioning
            .0
            .extend(state.basin.is_running().then_some(entity));

        let (level_ground, grids) = (default(), &mut self.tables.ground_grids);
        let basin = state.basin.get_shown().map_or(&level_ground, Arc::as_ref);
        let had_grid = grids.contains(&state.ground_slot);
        match grids.allocate(&mut state.ground_slot, basin.grid.len() as u32) {
            Ok(start) if has_changed || !had_grid => {
                _ = grids.set_from(start, basin.grid.iter().copied())
            }
            Ok(_) => {}
            Err(error) => self.warnings.warn_once(entity, WarningKind::Input, error),
        }
        (record.ground, record.lift) = (state.ground_slot.get_index(), basin.lift);
        record.limits = [0, 1].map(|axis| basin.limits.map(|limit| limit[axis]).into());
    }

    fn write_record(
        &mut self,
        entity: Entity,
        root: &Root,
        state: &mut PoolState,
        vessel: Vec2,
        (look, duration): (&ThoughtLook, f32),
    ) {
        let had_slot = self.tables.pools.contains(&state.slot);
        if let Err(error) = self
            .tables
            .pools
            .allocate(&mut state.slot, root.is_shown().into())
        {
            self.warnings
                .warn_once(entity, WarningKind::RecordMemory, error);
        }
        if state.slot.is_empty() {
            self.tables.release_pool(entity, state);
            self.contacts.set_body(BodyId::Pool(entity), None, false);
            return self.index.set_footprint(entity, EffectKind::Pool, None);
        }
        if state.origin.replace(root.get_origin()) != state.origin || !had_slot {
            self.tables.moved_pools.push(entity);
        }
        if !had_slot {
            self.tables.relinked_pools.push(entity);
        }
        let (index, up) = (state.slot.get_index(), root.get_up());
        let mut record = PoolRecord {
            amount: state.amount.unwrap_or_default(),
            churn: state
                .churn_velocity
                .get_phase(state.anchor, 0.0, CHURN_PERIOD),
            up,
            root: root.get_index(),
            right: Vec3::from(root.transform.matrix3.x_axis)
                .reject_from_normalized(up)
                .normalize_or(up.any_orthonormal_vector()),
            vessel,
            ..self.tables.pools.get_records()[index as usize]
        };
        self.write_basin(entity, root, state, &mut record, (look, duration));
        self.tables.pools.set(index, record);

        let (size, is_vessel) = (get_pool_size(&record, 1.0, look), vessel != Vec2::ZERO);
        self.index.set_footprint(
            entity,
            EffectKind::Pool,
            Some(Footprint {
                bounds: get_pool_bounds(root, &record, size),
                scale: root.scale,
                tile_count: 0,
            }),
        );
        let body = Body {
            index,
            origin: root.get_origin(),
            scale: root.scale,
            class: root.get_merge_class(),
            radius: size.x,
            reach: size.x
                * if is_vessel {
                    1.0
                } else {
                    USUAL_OUTLINE * get_max_spread(&record)
                },
            outline: Outline::Pool {
                center: up * record.lift,
                up,
                is_vessel,
                is_plain: state
                    .basin
                    .get_shown()
                    .is_none_or(|basin| basin.grid.is_empty()),
            },
        };
        self.contacts
            .set_body(BodyId::Pool(entity), Some(body), !had_slot);
    }
}

pub(super) fn update_pools(
    mut pools: Query<PoolComponents, PoolChanged>,
    mut writer: PoolWriter,
    looks: Res<Looks>,
) {
    if writer.clock.is_settling() {
        writer.tables.clear_slots();
    }
    // The plugin's own writes to the phase count as changes too.
    let mut changed: Vec<_> = (pools.iter_mut())
        .filter(|(_, root, (pool, _), state, phase)| {
            root.is_changed()
                || pool.as_ref().is_some_and(Ref::is_changed)
                || state.anchor != phase.pool
        })
        .collect();
    sort_for_allocation(
        &mut changed,
        |item| !writer.tables.pools.contains(&item.3.slot),
        |item| &item.1,
    );

    for (entity, root, input, mut state, mut phase) in changed {
        let (pool, look, warnings) = (
            get_input(&input),
            looks.get(root.look_row),
            &mut *writer.warnings,
        );
        let duration = root.get_easing_duration(state.amount.is_none(), look, &writer.clock);
        let goal = warnings.clamp_quantity(entity, "the pool's amount", pool.amount);
        state
            .amount
            .get_or_insert_default()
            .set_goal(Vec4::X * goal, duration, &writer.clock);
        let vessel = pool.vessel.map_or(Vec2::ZERO, |vessel| {
            let radius =
                warnings.clamp_input(entity, "the vessel's radius", vessel.radius, VESSEL_SIZES);
            Vec2::new(
                radius,
                warnings.clamp_input(entity, "the vessel's height", vessel.height, VESSEL_SIZES),
            )
        });
        validate_phase(entity, &mut phase, warnings);
        state.anchor = phase.pool;
        writer.write_record(entity, &root, &mut state, vessel, (&look.thought, duration));
    }
}

/// Marks the flows of each pool that has moved, appeared or gone, as their routes end at its centre.
pub(super) fn invalidate_linked_flows(mut tables: ResMut<LiquidTables>, mut roots: AnyRoot) {
    for pool in std::mem::take(&mut tables.moved_pools) {
        tables
            .iter_links(pool)
            .for_each(|(flow, _)| mark_root_changed(flow, &mut roots));
    }
}

/// Updates the ports and the churn of each pool whose flows have changed.
pub(super) fn update_pool_ports(
    mut pools: Query<(&mut PoolState, &mut EffectPhase)>,
    mut tables: ResMut<LiquidTables>,
    clock: Res<EffectClock>,
) {
    let mut relinked = std::mem::take(&mut tables.relinked_pools);
    relinked.sort_unstable();
    relinked.dedup();
    for &entity in &relinked {
        if let Ok((state, _)) = pools.get(entity)
            && !state.slot.is_empty()
        {
            tables.write_port_list(entity, state.slot.get_index());
        }
    }

    let mut stirred = std::mem::take(&mut tables.stirred_pools);
    stirred.extend(relinked);
    stirred.sort_unstable();
    stirred.dedup();
    for entity in stirred {
        let Some((mut state, mut phase)) = pools
            .get_mut(entity)
            .ok()
            .filter(|(state, _)| !state.slot.is_empty())
        else {
            continue;
        };
        let index = state.slot.get_index();
        let anchor = phase.reborrow().map_unchanged(|phase| &mut phase.pool);
        state
            .churn_velocity
            .set(anchor, clock.seconds(), tables.get_churn_speed(index));
        state.anchor = phase.pool;
        tables.pools.modify(index, |record| {
            record.churn = state
                .churn_velocity
                .get_phase(phase.pool, 0.0, CHURN_PERIOD)
        });
    }
}

pub(super) fn release_pool(
    event: On<Remove<PoolState>>,
    mut pools: Query<&mut PoolState, Allow<Disabled>>,
    (mut tables, mut index, mut contacts): (
        ResMut<LiquidTables>,
        ResMut<SpatialIndex>,
        ResMut<Contacts>,
    ),
) {
    contacts.set_body(BodyId::Pool(event.entity), None, false);
    if let Ok(mut state) = pools.get_mut(event.entity) {
        tables.release_pool(event.entity, &mut state);
        index.set_footprint(event.entity, EffectKind::Pool, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amount_sets_the_area_on_the_floor_and_the_level_in_a_vessel() {
        let get_size = |amount, vessel| {
            get_pool_size(
                &PoolRecord {
                    vessel,
                    ..default()
                },
                amount,
                &default(),
            )
        };
        assert!(
            ((get_size(0.8, Vec2::ZERO).x / get_size(0.2, Vec2::ZERO).x).powi(2) - 4.0).abs()
                < 1e-5
        );
        assert_eq!(get_size(0.5, Vec2::new(0.3, 0.8)), Vec2::new(0.3, 0.4));
    }
}
