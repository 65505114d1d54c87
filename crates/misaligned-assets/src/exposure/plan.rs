//! Sets the number of motes in each active plume, and adds the dust's work to the frame's plan.

use bevy::{camera::visibility::RenderLayers, ecs::system::SystemParam, prelude::*};

use super::{
    draw::{
        meshes::{DECAL_STRIP_LENGTH, DustTemplates},
        specs,
    },
    levels::get_populations,
    look_rows::DustLooks,
    source::get_air_bounds,
    state::DustState,
    tables::{DustFrame, DustTables, DustUniform, LevelRecord, MoteJob, StainRecord},
};
use crate::{
    instance::{
        looks::Looks,
        root::{Root, RootTable},
    },
    lod::{activation::ActiveRoots, budget::ExtraMoteShares, detail::Detail, state::Lod},
    render::{
        plan::{FramePlan, Workgroups},
        specs::WORKGROUP_SIZE,
    },
    stats::EffectStats,
    warning::{EffectWarning, WarningKind},
};

/// `MOTES_PER_THREAD` in rasterize.wesl.
pub(super) const MOTES_PER_THREAD: u32 = 16;

/// The threads of the largest dispatch.
const MAX_MOTE_THREADS: u32 = 65_535 * WORKGROUP_SIZE;

/// `ITEMS_PER_SOURCE` in records.wesl: a drift, a shadow and haze.
const ITEMS_PER_SOURCE: u32 = 3;

/// Motes grow by this power of their thinning. A half would keep their whole area.
const GROWTH_POWER: f32 = 0.42;

/// The motes at amount 1 before the far level fades them out, from those at close and at medium.
fn interpolate_populations([close, medium]: [f32; 2], detail: Detail) -> f32 {
    if close == 0.0 {
        0.0
    } else {
        close * (medium / close).powf(1.0 - detail.get_closeness())
    }
}

#[derive(SystemParam)]
pub(super) struct Plumes<'w, 's> {
    sources: Query<'w, 's, (&'static Root, &'static Lod, &'static DustState)>,
    active: Res<'w, ActiveRoots>,
    looks: Res<'w, Looks>,
    extra_shares: Res<'w, ExtraMoteShares>,
}

impl Plumes<'_, '_> {
    /// Writes the levels and the jobs of the active plumes, and returns the threads of those jobs.
    fn write_mote_jobs(
        &self,
        tables: &mut DustTables,
        mote_bounds: &mut Vec<Aabb3d>,
        stats: &mut EffectStats,
    ) -> u32 {
        let policy = self.looks.get_policy();
        let (mut job_count, mut thread_count) = (0, 0);
        (stats.motes, stats.motes_over_budget) = (0, 0);
        mote_bounds.clear();
        for (root, lod, state) in self
            .active
            .current
            .iter()
            .filter_map(|&entity| self.sources.get(entity).ok())
        {
            if state.slot.is_empty() {
                continue;
            }
            let (source, look) = (
                state.slot.get_index(),
                &self.looks.get(root.look_row).exposure,
            );
            let detail = lod.get_detail(state.distance, policy);
            let full_populations = get_populations(look, [1.0; 2]);
            let populations = if lod.is_forced() {
                full_populations
            } else {
                get_populations(look, self.extra_shares.0)
            };
            let (population, nearness) = (
                interpolate_populations(populations, detail),
                1.0 - detail.get_farness(),
            );
            let growth = (look.motes as f32 / population.max(1e-3)).powf(GROWTH_POWER);
            tables.levels.set(
                source,
                LevelRecord {
                    population: population * nearness,
                    growth,
                    closeness: detail.get_closeness(),
                    nearness,
                },
            );
            if !state.is_in_view {
                continue;
            }

            let count_motes = |population: f32, detail: Detail| {
                (population * (1.0 - detail.get_farness()) * state.peak_amount).ceil() as u32
            };
            let mote_count = count_motes(population, detail);
            let ideal_detail = if lod.is_forced() {
                detail
            } else {
                Detail::from_distance(state.distance, policy)
            };
            let ideal_count = count_motes(
                interpolate_populations(full_populations, ideal_detail),
                ideal_detail,
            );
            stats.motes = stats.motes.saturating_add(mote_count);
            stats.motes_over_budget = stats
                .motes_over_budget
                .saturating_add(ideal_count.saturating_sub(mote_count));
            let end_thread = thread_count + mote_count.div_ceil(MOTES_PER_THREAD);
            if end_thread > MAX_MOTE_THREADS {
                let message = format!(
                    "the plumes in view have more than the limit of {} motes",
                    MAX_MOTE_THREADS * MOTES_PER_THREAD
                );
                warn_once!("{message}; some of them are not drawn");
                stats.warning = Some(EffectWarning::new(WarningKind::RecordMemory, message));
            } else if mote_count > 0 {
                tables.mote_jobs.set(
                    job_count,
                    MoteJob {
                        source,
                        first_thread: thread_count,
                    },
                );
                mote_bounds.push(root.convert_bounds_to_world(get_air_bounds(
                    &tables.sources.get_records()[source as usize],
                )));
                (job_count, thread_count) = (job_count + 1, end_thread);
            }
        }
        tables.mote_jobs.resize(job_count);
        thread_count
    }
}

type Sun = (
    &'static DirectionalLight,
    &'static GlobalTransform,
    &'static InheritedVisibility,
    Option<&'static RenderLayers>,
);

/// The direction to the brightest directional light that casts shadows on `layers`, or zero.
fn find_sun_direction(suns: &Query<Sun>, layers: &RenderLayers) -> Vec3 {
    let casters = suns.iter().filter(|(light, _, visibility, light_layers)| {
        light.shadow_maps_enabled
            && visibility.get()
            && layers.intersects(light_layers.unwrap_or_default())
    });
    casters
        .max_by(|a, b| a.0.illuminance.total_cmp(&b.0.illuminance))
        .map_or(Vec3::ZERO, |sun| *sun.1.back())
}

pub(super) fn plan_dust(
    plumes: Plumes,
    (suns, roots, templates): (Query<Sun>, Res<RootTable>, Res<DustTemplates>),
    (mut tables, mut looks, mut frame): (ResMut<DustTables>, ResMut<DustLooks>, ResMut<DustFrame>),
    (mut plan, mut stats): (ResMut<FramePlan>, ResMut<EffectStats>),
) {
    let mote_thread_count = plumes.write_mote_jobs(&mut tables, &mut frame.mote_bounds, &mut stats);
    let (source_count, scuff_count) = (
        tables.sources.get_dispatch_length(),
        tables.scuffs.get_dispatch_length(),
    );
    plan.add_dispatch(
        &specs::SHAPE_DUST,
        Workgroups::from_thread_count(source_count + scuff_count),
    );
    frame.uniform = default();
    if source_count + scuff_count == 0 {
        return;
    }
    looks.refresh(&plumes.looks);
    let get_direction = |layers: Option<_>| {
        layers.map_or(Vec4::ZERO, |layers| {
            find_sun_direction(&suns, layers).extend(0.0)
        })
    };
    tables
        .sun_directions
        .replace_all(roots.layer_classes.iter().map(get_direction));

    let triangle_count = tables.decal_triangles.get_used_count();
    let item_count = ITEMS_PER_SOURCE * source_count + scuff_count;
    let first_item = plan.add_items(
        item_count,
        (item_count + triangle_count / DECAL_STRIP_LENGTH).into(),
    );
    let first_bin = plan.add_bins(
        [1; ITEMS_PER_SOURCE as usize]
            .into_iter()
            .chain([DECAL_STRIP_LENGTH]),
    );
    plan.reserve(&specs::PLUMES, source_count.into(), specs::PLUME_BYTES);
    plan.reserve(
        &specs::STAINS,
        (source_count + scuff_count).into(),
        size_of::<StainRecord>() as u64,
    );
    plan.add_draw(&specs::STAIN, Some(&templates.stain), first_bin);
    plan.add_draw(
        &specs::PROJECTED_STAIN,
        (triangle_count > 0).then_some(&templates.projected_stain),
        first_bin + ITEMS_PER_SOURCE,
    );
    plan.add_draw(
        &specs::HAZE,
        (source_count > 0).then_some(&templates.haze),
        first_bin + 1,
    );
    frame.uniform = DustUniform {
        source_count,
        scuff_count,
        first_item,
        first_bin,
        mote_job_count: tables.mote_jobs.get_length(),
        mote_thread_count,
    };
    tables.uniform.set(0, frame.uniform);
}
