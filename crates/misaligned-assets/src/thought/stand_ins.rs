//! Hands the state of a removed pool or flow to a root that fades out in its place.

use bevy::prelude::*;

use super::{
    components::{FlowExtent, ThoughtFlow, ThoughtPool},
    state::{FlowState, PoolState},
    tables::LiquidTables,
};
use crate::{
    instance::transient::{PrivateInput, StandInSpawner},
    lod::state::{Levels, Lod},
};

/// The pool that a root stands in for.
#[derive(Component)]
pub(super) struct RemovedPool(Entity);

pub(super) fn fade_out_pool(
    event: On<Remove<ThoughtPool>>,
    mut pools: Query<(&ThoughtPool, &mut PoolState, Levels)>,
    mut spawner: StandInSpawner,
    mut tables: ResMut<LiquidTables>,
) {
    if let Ok((pool, mut state, levels)) = pools.get_mut(event.entity)
        && state.amount.is_some()
        && let Some(mut stand_in) = spawner.spawn(event.entity, false)
    {
        let state = PoolState {
            amount: state.amount,
            basin: std::mem::take(&mut state.basin),
            churn_velocity: state.churn_velocity,
            ..default()
        };
        stand_in.insert((
            PrivateInput(ThoughtPool {
                amount: 0.0,
                ..*pool
            }),
            state,
            RemovedPool(event.entity),
        ));
        Lod::copy_to(&mut stand_in, levels);
        tables.stand_in_pools.insert(event.entity, stand_in.id());
    }
}

pub(super) fn forget_stand_in_pool(
    event: On<Remove<RemovedPool>>,
    stand_ins: Query<&RemovedPool>,
    mut tables: ResMut<LiquidTables>,
) {
    if let Ok(RemovedPool(original)) = stand_ins.get(event.entity) {
        tables.stand_in_pools.remove(original);
    }
}

pub(super) fn fade_out_flow(
    event: On<Remove<ThoughtFlow>>,
    mut flows: Query<(&ThoughtFlow, Option<&FlowExtent>, &mut FlowState, Levels)>,
    mut spawner: StandInSpawner,
) {
    if let Ok((flow, extent, mut state, levels)) = flows.get_mut(event.entity)
        && state.route.get_shown().is_some()
        && let Some(mut stand_in) = spawner.spawn(event.entity, false)
    {
        let state = FlowState {
            inputs: state.inputs,
            velocity: state.velocity,
            route_inputs: std::mem::take(&mut state.route_inputs),
            route_origin: state.route_origin,
            given_route: state.given_route.take(),
            route: std::mem::take(&mut state.route),
            ..default()
        };
        stand_in.insert((
            PrivateInput(ThoughtFlow {
                amount: 0.0,
                ..flow.clone()
            }),
            PrivateInput(extent.copied().unwrap_or_default()),
            state,
        ));
        Lod::copy_to(&mut stand_in, levels);
    }
}
