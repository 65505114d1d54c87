//! Writes the records of each trail whose inputs have changed.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    components::{ExposureTrail, TrailPoint},
    scuffs::{Scuff, ScuffFit, create_scuffs},
    state::TrailState,
    tables::{DecalTriangle, DustTables, ScuffRecord, StainRecord},
};
use crate::{
    clock::EffectClock,
    instance::{
        looks::Looks,
        root::{Root, is_in_world, sort_for_allocation},
        slots::TableFull,
        transient::{AnyInput, get_input},
    },
    lod::index::{EffectKind, Footprint, SpatialIndex},
    surface::fits::Fits,
    warning::{WarningKind, Warnings},
};

/// A trail whose ends both move by one vector of at least this length has moved as a whole.
const MIN_JUMP: f32 = 8.0;

/// The most scuffs in a trail: about 12 km of them.
const MAX_TRAIL_SCUFFS: usize = 1 << 15;

fn validate_points(
    entity: Entity,
    trail: &ExposureTrail,
    warnings: &mut Warnings,
) -> Vec<TrailPoint> {
    let excess = trail.points.len().saturating_sub(ExposureTrail::MAX_POINTS);
    if excess > 0 {
        warnings.warn_once(
            entity,
            WarningKind::Input,
            "its trail has more than the limit of 4,096 points; the first ones are dropped",
        );
    }
    let validate_point = |&TrailPoint { position, strength }| {
        if !is_in_world(position) {
            warnings.warn_once(entity, WarningKind::Input, "its trail has points that are not finite or are over 1,000 km out; they are skipped");
            return None;
        }
        Some(TrailPoint {
            position,
            strength: warnings.clamp_quantity(entity, "a trail's strength", strength),
        })
    };
    trail.points[excess..]
        .iter()
        .filter_map(validate_point)
        .collect()
}

/// Adds to `state.jump_offset` if all `points` have moved together, as when a game shifts its origin.
fn track_jump(state: &mut TrailState, points: &[TrailPoint], scale: f32) {
    let ends = [points.first(), points.last()]
        .map(|point| point.map_or(Vec3::ZERO, |point| point.position));
    let (old_count, old_ends) = std::mem::replace(&mut state.ends, (points.len(), ends));
    let [first, last] = [0, 1].map(|end| ends[end] - old_ends[end]);
    if old_count == points.len()
        && first.length() > MIN_JUMP * scale
        && first.distance(last) < 1e-5 * first.length()
    {
        state.jump_offset += first;
    }
}

type TrailComponents = (
    Entity,
    &'static Root,
    AnyInput<ExposureTrail>,
    &'static mut TrailState,
);
type TrailChanged = (Or<(Changed<ExposureTrail>, Changed<Root>)>, Allow<Disabled>);

#[derive(SystemParam)]
pub(super) struct ScuffWriter<'w> {
    tables: ResMut<'w, DustTables>,
    fits: Fits<'w, ScuffFit>,
    clock: Res<'w, EffectClock>,
}

impl ScuffWriter<'_> {
    fn write_scuffs(
        &mut self,
        entity: Entity,
        root: &Root,
        state: &mut TrailState,
        scuffs: &[Scuff],
        duration: f32,
    ) -> Result<(), TableFull> {
        let projections = self
            .fits
            .request(entity, root.scale, || ScuffFit::new(scuffs, root.scale))
            .unwrap_or(state.projections.as_ref());
        let get_triangles = |scuff: &Scuff| {
            projections
                .as_ref()
                .and_then(|projections| projections.get(&scuff.id))
                .map_or(&[][..], Vec::as_slice)
        };
        let triangle_count: usize = scuffs.iter().map(|scuff| get_triangles(scuff).len()).sum();
        let tables = &mut *self.tables;
        let mut first_triangle = tables
            .decal_triangles
            .allocate(&mut state.triangle_slot, triangle_count as u32)
            .inspect_err(|_| tables.scuffs.release(&mut state.slot))?;
        let first_scuff = tables
            .scuffs
            .allocate(&mut state.slot, scuffs.len() as u32)?;

        let previous_strengths =
            std::mem::replace(&mut state.strengths, HashMap::with_capacity(scuffs.len()));
        for (index, scuff) in (first_scuff..).zip(scuffs) {
            let mut strength = previous_strengths
                .get(&scuff.id)
                .copied()
                .unwrap_or_default();
            strength.set_goal(Vec4::X * scuff.strength, duration, &self.clock);
            state.strengths.insert(scuff.id, strength);
            let triangles = get_triangles(scuff);
            tables.scuffs.set(
                index,
                ScuffRecord {
                    stain: StainRecord {
                        first_triangle,
                        triangle_count: triangles.len() as u32,
                        ..scuff.stain
                    },
                    strength,
                },
            );
            first_triangle = tables.decal_triangles.set_from(
                first_triangle,
                triangles
                    .iter()
                    .map(|&corners| DecalTriangle::new(corners, index, true)),
            );
        }
        state.projections = projections;
        Ok(())
    }
}

pub(super) fn update_trails(
    mut trails: Query<TrailComponents, TrailChanged>,
    mut writer: ScuffWriter,
    (mut index, mut warnings): (ResMut<SpatialIndex>, ResMut<Warnings>),
    looks: Res<Looks>,
) {
    if writer.clock.is_settling() {
        writer.tables.scuffs.clear();
    }
    let mut changed: Vec<_> = trails.iter_mut().collect();
    sort_for_allocation(&mut changed, |_| true, |item| item.1);

    for (entity, root, input, mut state) in changed {
        let look = looks.get(root.look_row);
        let points = validate_points(entity, get_input(&input), &mut warnings);
        track_jump(&mut state, &points, root.scale);
        let shown_points = if root.is_shown() { &points[..] } else { &[] };

        let (newest_first, jump_offset) = (shown_points.array_windows().rev(), state.jump_offset);
        let mut all_scuffs = newest_first
            .flat_map(|&leg| create_scuffs(leg, root, jump_offset, look.exposure.stride));
        let mut scuffs: Vec<_> = all_scuffs.by_ref().take(MAX_TRAIL_SCUFFS).collect();
        // A leg that is walked again has the same scuffs again.
        let mut occurrences = HashMap::<u32, u32>::new();
        for scuff in &mut scuffs {
            scuff.id = scuff.id.wrapping_add(
                *occurrences
                    .entry(scuff.id)
                    .and_modify(|count| *count += 1)
                    .or_default(),
            );
        }
        if all_scuffs.next().is_some() {
            warnings.warn_once(
                entity,
                WarningKind::Input,
                "its trail has more than the limit of 32,768 scuffs; the first ones are dropped",
            );
        }
        // A trail that was hidden returns at once, as any other effect does.
        let was_shown = state.was_shown.replace(root.is_shown());
        let duration =
            root.get_easing_duration(writer.clock.real_delta() == 0.0, look, &writer.clock);
        if let Err(error) = writer.write_scuffs(
            entity,
            root,
            &mut state,
            &scuffs,
            if was_shown == Some(false) {
                0.0
            } else {
                duration
            },
        ) {
            warnings.warn_once(entity, WarningKind::RecordMemory, error);
        }
        let positions = shown_points.iter().map(|point| point.position);
        state.bounds = (!shown_points.is_empty())
            .then(|| Aabb3d::from_point_cloud(Isometry3d::IDENTITY, positions));
        index.set_footprint(
            entity,
            EffectKind::Trail,
            state.bounds.map(|bounds| Footprint {
                bounds,
                scale: root.scale,
                tile_count: 0,
            }),
        );
    }
}

pub(super) fn release_trail(
    event: On<Remove<TrailState>>,
    mut trails: Query<&mut TrailState, Allow<Disabled>>,
    (mut tables, mut index): (ResMut<DustTables>, ResMut<SpatialIndex>),
) {
    if let Ok(mut state) = trails.get_mut(event.entity) {
        tables.scuffs.release(&mut state.slot);
        tables.decal_triangles.release(&mut state.triangle_slot);
        index.set_footprint(event.entity, EffectKind::Trail, None);
    }
}
