//! Adds the liquid's kernels and draws to the frame's plan, and sizes their buffers.
//!
//! The sizes are upper bounds from the levels of the active roots, so a frame never has to wait for
//! a count from the GPU.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    contacts::Contacts,
    draw::{
        meshes::{Grade, LiquidTemplates, TemplateSet},
        specs,
    },
    levels::restrict_counts,
    look_rows::LiquidLooks,
    shape::kernels::*,
    state::{FlowState, PoolState},
    tables::{LiquidTables, LiquidUniform},
};
use crate::{
    instance::{looks::Looks, root::RootRecord},
    lod::{activation::ActiveRoots, index::SpatialIndex, state::Lod, viewers::Viewers},
    render::plan::{FramePlan, Workgroups},
    stats::EffectStats,
};

/// The most rings in a close and in a medium tile, from `get_fidelity` in rings.wesl.
const MAX_RINGS: [u64; 2] = [448, 128];

/// An upper bound on the mean number of rings in far tiles, and spare rings for a few dense ones.
const MEAN_FAR_RINGS: u64 = 24;
const SPARE_RINGS: u64 = 8192;

/// `MAX_PLAIN_RINGS` in tiles.wesl.
const MAX_PLAIN_RINGS: u64 = 9;

/// The LOD distance beyond which all far liquid is plain, in multiples of `far_from`.
const PLAIN_FROM: f32 = 2.4;

/// The usual number of rings in a close and in a medium tile.
const TYPICAL_RINGS: [u64; 2] = [128, 32];

/// What the active roots need, for the close and the medium level.
#[derive(Default)]
struct Demand {
    /// Upper bounds on the pieces that are drawn in any view.
    pools: [u64; 2],
    tiles: [u64; 2],
    /// Estimates of the pieces in the cameras' views.
    visible_pools: [u64; 2],
    visible_tiles: [u64; 2],
    /// The pools and flows of which no part can be far.
    near_only_count: u32,
}

fn add_counts(sums: &mut [u64; 2], [close, close_or_medium, _]: [u32; 3]) {
    *sums = [
        sums[0] + u64::from(close),
        sums[1] + u64::from(close_or_medium - close),
    ];
}

#[derive(SystemParam)]
pub(super) struct DemandInputs<'w, 's> {
    roots: Query<
        'w,
        's,
        (
            &'static Lod,
            AnyOf<(&'static PoolState, &'static FlowState)>,
        ),
    >,
    active: Res<'w, ActiveRoots>,
    index: Res<'w, SpatialIndex>,
    viewers: Res<'w, Viewers>,
    looks: Res<'w, Looks>,
}

impl DemandInputs<'_, '_> {
    fn measure_demand(&self) -> Demand {
        let mut demand = Demand::default();
        for (lod, (pool, flow)) in self
            .active
            .current
            .iter()
            .filter_map(|&entity| self.roots.get(entity).ok())
        {
            let is_near_only = lod.get_drawn_range()[1] < RootRecord::FAR_ONLY[1];
            if let Some(pool) = pool.filter(|pool| !pool.slot.is_empty()) {
                let [all, in_view] = pool.piece_counts.map(|counts| restrict_counts(counts, lod));
                add_counts(&mut demand.pools, all);
                add_counts(&mut demand.visible_pools, in_view);
                demand.near_only_count += u32::from(is_near_only);
            }
            if let Some(flow) = flow.filter(|flow| !flow.slot.is_empty()) {
                let [all, in_view] = flow.piece_counts.map(|counts| restrict_counts(counts, lod));
                // A piece holds at most one joint between two tiles, and a route's ends two more.
                let count_tiles = |pieces: u32| {
                    if pieces == 0 {
                        0
                    } else {
                        (2 * pieces + 2).min(flow.tile_slot.get_length())
                    }
                };
                add_counts(&mut demand.tiles, all.map(count_tiles));
                add_counts(&mut demand.visible_tiles, in_view);
                demand.near_only_count += u32::from(is_near_only);
            }
        }
        demand
    }

    fn count_far_tiles(&self) -> u64 {
        self.index.count_near_tiles(
            &self.viewers,
            PLAIN_FROM * self.looks.get_policy().get_far_from(),
        )
    }
}

fn estimate_triangles(demand: &Demand, templates: &TemplateSet) -> u64 {
    let estimate_level = |level: usize| {
        let strip_count = TYPICAL_RINGS[level] / Grade::ALL[level].get_strip_length() as u64;
        demand.visible_pools[level] * templates.pools[level].count_entry_triangles()
            + demand.visible_tiles[level]
                * strip_count
                * templates.tubes[level].count_entry_triangles()
    };
    estimate_level(0) + estimate_level(1)
}

/// For each [`Grade`], whether `counts` of close and medium pieces allow any piece to have it.
fn list_possible_grades([close, medium]: [u64; 2], may_be_far: bool) -> [bool; 4] {
    [close > 0, close + medium > 0, may_be_far, may_be_far]
}

pub(super) fn plan_liquid(
    inputs: DemandInputs,
    (templates, looks, contacts): (Res<LiquidTemplates>, Res<LiquidLooks>, Res<Contacts>),
    (mut tables, mut plan, mut stats): (
        ResMut<LiquidTables>,
        ResMut<FramePlan>,
        ResMut<EffectStats>,
    ),
) {
    let (pool_count, flow_count, tile_count) = (
        tables.pools.get_dispatch_length(),
        tables.flows.get_dispatch_length(),
        tables.tile_flows.get_dispatch_length(),
    );
    let demand = inputs.measure_demand();
    let (station_count, is_uneven) = (
        contacts.stations.get_dispatch_length(),
        tables.ground_grids.get_used_count() > 0,
    );
    let templates = &templates.0[usize::from(is_uneven || tables.draped_flow_count > 0)];
    let variant = usize::from(is_uneven || station_count > 0);
    stats.baking |= looks.is_baking;
    stats.estimated_triangles = estimate_triangles(&demand, templates);
    let may_be_far =
        demand.near_only_count < tables.pools.get_used_count() + tables.flows.get_used_count();
    let far_tile_count = if may_be_far {
        inputs.count_far_tiles()
    } else {
        0
    };
    let plain_tile_count = if may_be_far { u64::from(tile_count) } else { 0 };
    let job_count = demand.tiles[0] + demand.tiles[1] + far_tile_count;

    let run_jobs = if job_count > 0 && flow_count > 0 {
        Workgroups::Indirect(&JOB_DISPATCH)
    } else {
        Workgroups::None
    };
    plan.add_dispatch(&SHAPE_POOLS, Workgroups::from_thread_count(pool_count));
    plan.add_dispatch(&SHAPE_FLOWS, Workgroups::from_thread_count(flow_count));
    plan.add_dispatch(&CLASSIFY_TILES, Workgroups::from_thread_count(tile_count));
    plan.add_dispatch(&GENERATE_RINGS, run_jobs);
    plan.add_dispatch(
        &LIMIT_CASTER_SLOPES,
        if demand.tiles == [0; 2] {
            Workgroups::None
        } else {
            run_jobs
        },
    );
    plan.add_dispatch(
        &SAMPLE_STATIONS,
        if station_count > 0 {
            run_jobs
        } else {
            Workgroups::None
        },
    );
    if pool_count + flow_count == 0 {
        return;
    }

    let ring_counts = [
        demand.tiles[0] * MAX_RINGS[0],
        demand.tiles[1] * MAX_RINGS[1],
        far_tile_count * MEAN_FAR_RINGS + SPARE_RINGS,
        plain_tile_count * MAX_PLAIN_RINGS,
    ];
    let strip_lengths = Grade::ALL.map(|grade| grade.get_strip_length() as u32);
    let max_strip_count: u64 = ring_counts
        .iter()
        .zip(strip_lengths)
        .map(|(rings, length)| rings / u64::from(length))
        .sum();
    plan.reserve(&POOL_SHAPES, pool_count.into(), POOL_SHAPE_BYTES);
    plan.reserve(&FLOWS, flow_count.into(), FLOW_BYTES);
    plan.reserve(&STATION_SAMPLES, station_count.into(), STATION_SAMPLE_BYTES);
    plan.reserve(&JOBS, job_count, TILE_JOB_BYTES);
    plan.reserve(&RINGS, ring_counts[..3].iter().sum(), RING_BYTES);
    plan.reserve(&PLAIN_RINGS, ring_counts[3], PLAIN_RING_BYTES);

    let first_bin = plan.add_bins(strip_lengths);
    let first_pool_bin = plan.add_bins([1; 4]);
    let first_pool_item = plan.add_items(pool_count, pool_count.into());
    let first_tile_item = plan.add_items(tile_count, max_strip_count);
    tables.uniform.set(
        0,
        LiquidUniform {
            pool_count,
            flow_count,
            tile_count,
            first_pool_item,
            first_tile_item,
            first_bin,
        },
    );

    let tube_grades = list_possible_grades(demand.tiles, may_be_far && flow_count > 0);
    let pool_grades = list_possible_grades(demand.pools, may_be_far && pool_count > 0);
    let first_frame_bins: Vec<u32> = looks
        .sheets
        .iter()
        .map(|sheet| plan.add_bins((0..sheet.look.frames).map(|_| 1)))
        .collect();
    // The other variant is listed too, so that its pipelines are ready when bodies first touch.
    for (index, draws) in specs::DRAWS.iter().enumerate() {
        let [tube_grades, pool_grades] = [tube_grades, pool_grades]
            .map(|grades| grades.map(|is_possible| is_possible && index == variant));
        let tube_specs = [&draws.tube, &draws.tube, &draws.ridge, &draws.plain_ridge];
        let pool_specs = [&draws.pool, &draws.pool, &draws.pool, &draws.plain_pool];
        for (grade, bin) in (0..4).zip(0..) {
            plan.add_draw(
                pool_specs[grade],
                pool_grades[grade].then_some(&templates.pools[grade]),
                first_pool_bin + bin,
            );
            plan.add_draw(
                tube_specs[grade],
                tube_grades[grade].then_some(&templates.tubes[grade]),
                first_bin + bin,
            );
            if let Some((pool_skirt, tube_skirt)) = templates
                .pool_skirts
                .get(grade)
                .zip(templates.tube_skirts.get(grade))
            {
                plan.add_draw(
                    &draws.pool_skirt,
                    pool_grades[grade].then_some(pool_skirt),
                    first_pool_bin + bin,
                );
                plan.add_draw(
                    &draws.tube_skirt,
                    tube_grades[grade].then_some(tube_skirt),
                    first_bin + bin,
                );
            }
        }
        for (sheet, &first_frame_bin) in looks.sheets.iter().zip(&first_frame_bins) {
            plan.add_draw(
                &draws.sheet,
                tube_grades[0].then_some(&sheet.body),
                first_frame_bin,
            );
            plan.add_draw(
                &draws.sheet_skirt,
                tube_grades[0].then_some(&sheet.skirt),
                first_frame_bin,
            );
        }
    }
}
