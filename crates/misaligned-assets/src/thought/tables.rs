//! The records of all pools and flows, and the links between them.

use std::collections::BTreeMap;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bytemuck::{Pod, Zeroable};

use super::{
    shape::route::SpanRecord,
    state::{FlowState, PoolState},
};
use crate::instance::{
    easing::Eased, mirror::Mirror, root::MAX_ROOTS, slots::SlotTable, time::Phase,
};

/// The spans and the ground each fill 128 MiB, and the tile slots one dispatch.
const MAX_SPANS: u32 = 1_600_000;
const MAX_GROUND_WORDS: u32 = 32_000_000;
const MAX_TILE_SLOTS: u32 = 4_000_000;

/// `PoolRecord` in records.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PoolRecord {
    pub amount: Eased,
    pub churn: Phase,
    pub up: Vec3,
    pub root: u32,
    pub right: Vec3,
    pub first_port: u32,
    pub vessel: Vec2,
    pub ground: u32,
    pub lift: f32,
    pub limits: [Vec4; 2],
    pub station: u32,
    pub padding: [u32; 3],
}

/// `FlowRecord` in records.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FlowRecord {
    pub inputs: [Eased; 2],
    pub head: Phase,
    pub first_span: u32,
    pub end_span: u32,
    pub length: f32,
    pub root: u32,
    pub pools: [u32; 2],
    pub next_ports: [u32; 2],
    pub first_tile: u32,
    pub landmark: f32,
    pub first_station: u32,
    pub end_flags: u32,
}

/// `LiquidUniform` in records.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LiquidUniform {
    pub pool_count: u32,
    pub flow_count: u32,
    pub tile_count: u32,
    pub first_pool_item: u32,
    pub first_tile_item: u32,
    pub first_bin: u32,
}

#[derive(Resource)]
pub(crate) struct LiquidTables {
    pub pools: SlotTable<PoolRecord>,
    pub flows: SlotTable<FlowRecord>,
    pub spans: SlotTable<SpanRecord>,
    /// For each tile slot, the index of its flow.
    pub tile_flows: SlotTable<u32>,
    pub ground_grids: SlotTable<f32>,
    /// The flows whose routes follow level geometry.
    pub draped_flow_count: u32,
    /// For each pool that has been removed, the root that fades out in its place.
    pub stand_in_pools: EntityHashMap<Entity>,
    pub uniform: Mirror<LiquidUniform>,
    /// By the index of a flow, the speed at which it stirs its pools.
    pub flow_speeds: Vec<f32>,
    /// For each entity that flows link to: their entities and ends, and their indices or 0.
    links: EntityHashMap<BTreeMap<(Entity, u32), u32>>,
    /// The flows whose velocity may change in this frame.
    pub easing_flows: Vec<Entity>,
    /// The pools whose slot or position has changed, so that their flows have to follow.
    pub moved_pools: Vec<Entity>,
    /// The pools whose list of ports has to be written again, and those whose churn has to be.
    pub relinked_pools: Vec<Entity>,
    pub stirred_pools: Vec<Entity>,
}

impl Default for LiquidTables {
    fn default() -> Self {
        Self {
            pools: SlotTable::new("pools", MAX_ROOTS),
            flows: SlotTable::new("flows", MAX_ROOTS),
            spans: SlotTable::new("straight runs and bends in all routes", MAX_SPANS),
            tile_flows: SlotTable::new("cycles in all flows", MAX_TILE_SLOTS),
            ground_grids: SlotTable::new("heights under pools", MAX_GROUND_WORDS),
            draped_flow_count: 0,
            stand_in_pools: default(),
            uniform: default(),
            flow_speeds: default(),
            links: default(),
            easing_flows: default(),
            moved_pools: default(),
            relinked_pools: default(),
            stirred_pools: default(),
        }
    }
}

impl LiquidTables {
    /// Frees every slot, in a frame that settles.
    pub fn clear_slots(&mut self) {
        self.pools.clear();
        self.flows.clear();
        self.spans.clear();
        self.ground_grids.clear();
        self.tile_flows.clear();
    }

    pub fn release_pool(&mut self, pool: Entity, state: &mut PoolState) {
        self.pools.release(&mut state.slot);
        self.ground_grids.release(&mut state.ground_slot);
        if state.origin.take().is_some() {
            self.moved_pools.push(pool);
        }
    }

    pub fn release_flow(&mut self, state: &mut FlowState) {
        self.flows.release(&mut state.slot);
        self.set_draped(state, false);
        self.spans.release(&mut state.span_slot);
        self.tile_flows.release(&mut state.tile_slot);
    }

    pub fn set_draped(&mut self, state: &mut FlowState, is_draped: bool) {
        self.draped_flow_count = self.draped_flow_count + u32::from(is_draped)
            - u32::from(std::mem::replace(&mut state.is_draped, is_draped));
    }

    /// Registers `flow` with `pools` under its current index, in place of its earlier links.
    pub fn set_links(&mut self, flow: Entity, state: &mut FlowState, pools: [Option<Entity>; 2]) {
        let links = (pools, state.slot.get_index());
        let (old_pools, old_index) = std::mem::replace(&mut state.links, links);
        if (old_pools, old_index) == links {
            return;
        }
        for (end, pool) in (0..).zip(old_pools) {
            let Some((pool, ports)) =
                pool.and_then(|pool| Some((pool, self.links.get_mut(&pool)?)))
            else {
                continue;
            };
            ports.remove(&(flow, end));
            if ports.is_empty() {
                self.links.remove(&pool);
            }
            self.relinked_pools.push(pool);
        }
        for (end, pool) in (0..).zip(pools) {
            let Some(pool) = pool else { continue };
            self.links
                .entry(pool)
                .or_default()
                .insert((flow, end), links.1);
            self.relinked_pools.push(pool);
        }
    }

    /// The flows that link to `pool`, and which end of each does.
    pub fn iter_links(&self, pool: Entity) -> impl Iterator<Item = (Entity, u32)> {
        self.links
            .get(&pool)
            .into_iter()
            .flat_map(|ports| ports.keys().copied())
    }

    /// Writes the linked list of the ports of `pool`, whose record has this `index`, in the order of
    /// the flows' slots.
    pub fn write_port_list(&mut self, pool: Entity, index: u32) {
        let links = self.links.get(&pool).into_iter().flatten();
        let mut ports: Vec<u32> = links
            .filter(|(_, flow)| **flow != 0)
            .map(|((_, end), flow)| 2 * flow + end)
            .collect();
        ports.sort_unstable();
        let first_port = ports.into_iter().rev().fold(0, |next, port| {
            self.flows
                .modify(port / 2, |flow| flow.next_ports[port as usize % 2] = next);
            port
        });
        self.pools
            .modify(index, |record| record.first_port = first_port);
    }

    /// The speed of the fastest flow of the pool at `index`.
    pub fn get_churn_speed(&self, index: u32) -> f32 {
        let first_port = self.pools.get_records()[index as usize].first_port as usize;
        let get_next =
            |&port: &usize| Some(self.flows.get_records()[port / 2].next_ports[port % 2] as usize);
        let ports = std::iter::successors(Some(first_port), get_next).take_while(|&port| port != 0);
        ports
            .map(|port| self.flow_speeds[port / 2])
            .fold(0.0, f32::max)
    }
}
