use bevy::{prelude::*, render::RenderApp};

use super::{
    components::{FlowExtent, ThoughtFlow, ThoughtPool},
    contacts::{Contacts, update_contacts},
    draw::meshes::LiquidTemplates,
    fit::{basin::BasinFit, drape::Drape},
    flow, levels,
    look_rows::{LiquidLooks, update_liquid_looks},
    plan::plan_liquid,
    pool,
    shape::kernels,
    stand_ins,
    state::{FlowState, PoolState},
    tables::LiquidTables,
};
use crate::{
    instance::root_updates::{AnyRoot, mark_root_changed, remove_state},
    render::{buffers::GpuBuffers, extract::ExtractFunctions, plugin::load_shaders},
    schedule::{EffectSystems, InternalSystems},
    surface::fits::add_fit,
};

pub(crate) fn add_thought(app: &mut App) {
    add_fit::<BasinFit, PoolState>(app);
    add_fit::<Drape, FlowState>(app);
    app.init_resource::<LiquidLooks>()
        .init_resource::<Contacts>()
        .init_resource::<LiquidTables>()
        .init_resource::<LiquidTemplates>()
        .add_observer(remove_state::<ThoughtFlow, FlowState>)
        .add_observer(remove_state::<ThoughtPool, PoolState>)
        .add_observer(|event: On<Remove<FlowExtent>>, mut roots: AnyRoot| {
            mark_root_changed(event.entity, &mut roots)
        })
        .add_observer(stand_ins::fade_out_flow)
        .add_observer(stand_ins::fade_out_pool)
        .add_observer(stand_ins::forget_stand_in_pool)
        .add_observer(flow::release_flow)
        .add_observer(pool::release_pool)
        .add_systems(
            PostUpdate,
            (
                (
                    update_liquid_looks,
                    pool::update_pools,
                    pool::invalidate_linked_flows,
                    flow::update_flows,
                    flow::advance_easing_flows,
                    pool::update_pool_ports,
                    update_contacts,
                )
                    .chain()
                    .in_set(EffectSystems::Read),
                free_slots.in_set(InternalSystems::FreeSlots),
                levels::claim_liquid.in_set(InternalSystems::Claim),
                plan_liquid.in_set(InternalSystems::PlanLiquid),
            ),
        );
}

fn free_slots(mut tables: ResMut<LiquidTables>, mut contacts: ResMut<Contacts>) {
    tables.pools.free_released();
    tables.flows.free_released();
    tables.spans.free_released();
    tables.tile_flows.free_released();
    tables.ground_grids.free_released();
    contacts.stations.free_released();
}

fn upload_liquid(main_world: &mut World, _: &mut World, buffers: &mut GpuBuffers) {
    let tables = main_world.resource_mut::<LiquidTables>().into_inner();
    buffers.upload(&kernels::LIQUID, &mut tables.uniform);
    buffers.upload(&kernels::POOL_RECORDS, &mut tables.pools);
    buffers.upload(&kernels::FLOW_RECORDS, &mut tables.flows);
    buffers.upload(&kernels::SPANS, &mut tables.spans);
    buffers.upload(&kernels::TILE_FLOWS, &mut tables.tile_flows);
    buffers.upload(&kernels::GROUND_GRIDS, &mut tables.ground_grids);
    buffers.upload(
        &kernels::STATIONS,
        &mut main_world.resource_mut::<Contacts>().stations,
    );
    let looks = main_world.resource_mut::<LiquidLooks>().into_inner();
    buffers.upload(&kernels::LOOKS, &mut looks.records);
    buffers.upload(&kernels::LOOK_TABLES, &mut looks.tables);
}

pub(crate) fn add_thought_rendering(app: &mut App) {
    load_shaders!(
        app,
        "draw/contact.wesl",
        "draw/ground.wesl",
        "draw/liquid.wesl",
        "draw/marble.wesl",
        "draw/merge.wesl",
        "draw/pool_surface.wesl",
        "draw/shading.wesl",
        "draw/studio.wesl",
        "draw/surface_point.wesl",
        "shape/casters.wesl",
        "shape/comet.wesl",
        "shape/cut.wesl",
        "shape/flows.wesl",
        "shape/jobs.wesl",
        "shape/join.wesl",
        "shape/look.wesl",
        "shape/pool_shape.wesl",
        "shape/pools.wesl",
        "shape/profile.wesl",
        "shape/records.wesl",
        "shape/ring.wesl",
        "shape/rings.wesl",
        "shape/route.wesl",
        "shape/sampling.wesl",
        "shape/slugs.wesl",
        "shape/station_samples.wesl",
        "shape/stations.wesl",
        "shape/tiles.wesl",
    );
    app.sub_app_mut(RenderApp)
        .world_mut()
        .resource_mut::<ExtractFunctions>()
        .0
        .push(upload_liquid);
}
