//! Claims the cost of the active pools and flows, and counts the pieces that they then need.

use bevy::prelude::*;

use super::{
    flow::{get_flow_margin, is_wet},
    outline::get_max_spread,
    pool::{get_pool_bounds, get_pool_size},
    state::{CumulativeCounts, FlowState, PoolState},
    tables::{LiquidTables, PoolRecord},
};
use crate::{
    clock::EffectClock,
    instance::{looks::Looks, root::Root},
    lod::{activation::ActiveRoots, cost::Cost, detail::Detail, state::Lod, viewers::Viewers},
    settings::{
        lod::{Level, LodPolicy},
        thought::ThoughtLook,
    },
};

/// The shaders may round a distance differently, so counts use this share of it.
const DISTANCE_TOLERANCE: f32 = 0.99;

pub(super) type ActiveLiquid = (
    &'static Root,
    &'static mut Lod,
    AnyOf<(&'static mut PoolState, &'static mut FlowState)>,
);

/// The distance from `eye` to a pool of this `size`. `get_pool_lod_distance` in pools.wesl.
fn get_local_distance(record: &PoolRecord, size: Vec2, eye: Vec3) -> f32 {
    let size = size * Vec2::new(get_max_spread(record), 1.0);
    let height = eye.dot(record.up);
    let outside = Vec2::new(
        (eye - record.up * height).length() - size.x,
        (height - size.y).max(-height),
    );
    outside.max(Vec2::ZERO).length()
}

fn count_piece(counts: &mut CumulativeCounts, distance: f32, policy: &LodPolicy) {
    let level = Detail::from_distance(DISTANCE_TOLERANCE * distance, policy).get_mesh_level();
    counts[level as usize..]
        .iter_mut()
        .for_each(|count| *count += 1);
}

/// Of the pieces that distance alone puts at each level, those that `lod` allows there.
pub(super) fn restrict_counts(by_distance: CumulativeCounts, lod: &Lod) -> CumulativeCounts {
    let [finest, coarsest] = lod.get_drawn_range();
    let total = by_distance[2];
    let restrict = |level: Level| match Detail::from(level).0 + 1.0 {
        next_level if coarsest < next_level => total,
        next_level if finest < next_level => by_distance[level as usize],
        _ => 0,
    };
    [restrict(Level::Close), restrict(Level::Medium), total]
}

fn claim_pieces(lod: &mut Lod, distance: f32, [all, in_view]: [CumulativeCounts; 2]) {
    let is_in_view = in_view[2] > 0;
    let [close, medium, _] = if is_in_view { in_view } else { all };
    lod.claim(
        distance,
        [close, medium].map(|pieces| Cost {
            pieces,
            ..Cost::ZERO
        }),
        is_in_view,
    );
}

/// The LOD distance of a flow, and the counts of its route's pieces of about one cycle each.
fn measure_flow(
    root: &Root,
    state: &FlowState,
    look: &ThoughtLook,
    (viewers, policy, clock): (&Viewers, &LodPolicy, &EffectClock),
) -> Option<(f32, [CumulativeCounts; 2])> {
    let (route, [quantities, _]) = state
        .route
        .get_shown()
        .zip(state.inputs)
        .filter(|_| !state.slot.is_empty())?;
    let mut counts = [[0; 3]; 2];
    if is_wet(quantities.get_value(clock).x, look) {
        let piece_count = (route.get_length() / look.cycle).ceil();
        let radius = 0.5 * route.get_length() / piece_count;
        for index in 0..piece_count as u32 {
            let center = route.get_frame((2 * index + 1) as f32 * radius).position;
            let distance = viewers.get_lod_distance(root, |eye| eye.distance(center) - radius);
            count_piece(&mut counts[0], distance, policy);
            let bounds = Aabb3d::new(center, Vec3::splat(radius + get_flow_margin(look)));
            if viewers.is_in_view(root, root.convert_bounds_to_world(bounds)) {
                count_piece(&mut counts[1], distance, policy);
            }
        }
    }
    Some((
        viewers.get_lod_distance(root, |eye| route.find_nearest(eye).1),
        counts,
    ))
}

pub(super) fn claim_liquid(
    mut roots: Query<ActiveLiquid>,
    (active, tables, viewers): (Res<ActiveRoots>, Res<LiquidTables>, Res<Viewers>),
    (clock, looks): (Res<EffectClock>, Res<Looks>),
) {
    let policy = looks.get_policy();
    for &entity in &active.current {
        let Ok((root, mut lod, (pool, flow))) = roots.get_mut(entity) else {
            continue;
        };
        let look = &looks.get(root.look_row).thought;
        if let Some(mut pool) = pool.filter(|pool| !pool.slot.is_empty()) {
            let record = &tables.pools.get_records()[pool.slot.get_index() as usize];
            let amount = record.amount.get_value(&clock).x.clamp(0.0, 1.0);
            let size = get_pool_size(record, amount, look);
            let distance =
                viewers.get_lod_distance(root, |eye| get_local_distance(record, size, eye));
            pool.piece_counts = default();
            if amount > 0.0 {
                let is_in_view = viewers.is_in_view(root, get_pool_bounds(root, record, size));
                for counts in &mut pool.piece_counts[..1 + usize::from(is_in_view)] {
                    count_piece(counts, distance, policy);
                }
            }
            claim_pieces(&mut lod, distance, pool.piece_counts);
        }
        if let Some(mut flow) = flow {
            let measurement = measure_flow(root, &flow, look, (&viewers, policy, &clock));
            flow.piece_counts = measurement.map(|(_, counts)| counts).unwrap_or_default();
            if let Some((distance, counts)) = measurement {
                claim_pieces(&mut lod, distance, counts);
            }
        }
    }
}
