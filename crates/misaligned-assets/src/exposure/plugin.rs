use bevy::{prelude::*, render::RenderApp};

use super::{
    burst,
    components::{ExposureDust, ExposureTrail},
    draw::{meshes::DustTemplates, passes::add_dust_passes, specs},
    enclosure::EnclosureFit,
    levels::claim_dust,
    look_rows::DustLooks,
    plan::plan_dust,
    scuffs::ScuffFit,
    source, stand_ins,
    state::{DustState, TrailState},
    tables::{DustFrame, DustTables},
    trail,
};
use crate::{
    instance::root_updates::remove_state,
    render::{buffers::GpuBuffers, extract::ExtractFunctions, plugin::load_shaders},
    schedule::{EffectSystems, InternalSystems},
    surface::fits::add_fit,
};

pub(crate) fn add_exposure(app: &mut App) {
    add_fit::<EnclosureFit, DustState>(app);
    add_fit::<ScuffFit, TrailState>(app);
    app.init_resource::<DustFrame>()
        .init_resource::<DustLooks>()
        .init_resource::<DustTables>()
        .init_resource::<DustTemplates>()
        .add_observer(remove_state::<ExposureDust, DustState>)
        .add_observer(remove_state::<ExposureTrail, TrailState>)
        .add_observer(burst::spawn_burst)
        .add_observer(stand_ins::fade_out_source)
        .add_observer(stand_ins::fade_out_trail)
        .add_observer(source::release_source)
        .add_observer(trail::release_trail)
        .add_systems(
            PostUpdate,
            (
                (
                    burst::despawn_expired_bursts,
                    source::update_sources,
                    trail::update_trails,
                )
                    .chain()
                    .in_set(EffectSystems::Read),
                free_slots.in_set(InternalSystems::FreeSlots),
                claim_dust.in_set(InternalSystems::Claim),
                plan_dust.in_set(InternalSystems::PlanDust),
            ),
        );
}

fn free_slots(mut tables: ResMut<DustTables>) {
    tables.sources.free_released();
    tables.births.free_released();
    tables.scuffs.free_released();
    tables.enclosures.free_released();
    tables.decal_triangles.free_released();
    let source_count = tables.sources.get_length();
    tables.levels.resize(source_count);
}

fn extract_dust(main_world: &mut World, render_world: &mut World, buffers: &mut GpuBuffers) {
    render_world
        .resource_mut::<DustFrame>()
        .clone_from(main_world.resource());
    let tables = main_world.resource_mut::<DustTables>().into_inner();
    buffers.upload(&specs::DUST, &mut tables.uniform);
    buffers.upload(&specs::SOURCES, &mut tables.sources);
    buffers.upload(&specs::LEVELS, &mut tables.levels);
    buffers.upload(&specs::BIRTHS, &mut tables.births);
    buffers.upload(&specs::SCUFFS, &mut tables.scuffs);
    buffers.upload(&specs::ENCLOSURES, &mut tables.enclosures);
    buffers.upload(&specs::DECAL_TRIANGLES, &mut tables.decal_triangles);
    buffers.upload(&specs::MOTE_JOBS, &mut tables.mote_jobs);
    buffers.upload(&specs::SUN_DIRECTIONS, &mut tables.sun_directions);
    let looks = main_world.resource_mut::<DustLooks>().into_inner();
    buffers.upload(&specs::LOOKS, &mut looks.records);
    buffers.upload(&specs::LOOK_TABLES, &mut looks.tables);
}

pub(crate) fn add_exposure_rendering(app: &mut App) {
    load_shaders!(
        app,
        "draw/albedo.wesl",
        "draw/composite.wesl",
        "draw/haze.wesl",
        "draw/probe_layout.wesl",
        "draw/probes.wesl",
        "draw/rasterize.wesl",
        "draw/room.wesl",
        "draw/splats.wesl",
        "draw/stain.wesl",
        "draw/view.wesl",
        "enclosure.wesl",
        "flight.wesl",
        "look.wesl",
        "mote.wesl",
        "noise.wesl",
        "records.wesl",
        "sources.wesl",
    );
    let render_app = app.sub_app_mut(RenderApp);
    render_app
        .world_mut()
        .resource_mut::<ExtractFunctions>()
        .0
        .push(extract_dust);
    add_dust_passes(render_app);
}
