//! Writes the record of each source of dust whose inputs have changed.

use std::sync::Arc;

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

use super::{
    burst::BurstTime,
    components::{ExposureDust, Ground},
    enclosure::{Enclosure, EnclosureFit},
    history::Birth,
    look_rows::PERIOD,
    state::DustState,
    tables::{DecalTriangle, DustTables, SourceRecord, UNBOUNDED},
};
use crate::{
    clock::EffectClock,
    instance::{
        easing::Eased,
        looks::Looks,
        root::{Root, is_in_world, sort_for_allocation},
        slots::TableFull,
        time::Phase,
        transient::{AnyInput, get_input},
        transition::{TransitioningRoots, is_same},
    },
    lod::index::{EffectKind, Footprint, SpatialIndex},
    settings::exposure::ExposureLook,
    surface::{fits::Fits, projection::DecalBox},
    warning::{WarningKind, Warnings},
};

/// The share of its length by which a stain reaches upwind of its head. `UPWIND` in records.wesl.
pub(super) const UPWIND: f32 = 0.16;

/// The greatest height of a source above its ground, in root units.
const MAX_HEIGHT: f32 = 100.0;

/// Writes the ground, the drift's direction and the room of `dust` to `record`.
fn write_site(
    record: &mut SourceRecord,
    entity: Entity,
    root: &Root,
    dust: &ExposureDust,
    warnings: &mut Warnings,
) {
    (record.drift_head, record.up) = match dust.ground {
        Ground::Fixed { origin, up } if is_in_world(origin) && up.is_normalized() => {
            (root.convert_to_root_space(origin), *up)
        }
        Ground::Fixed { .. } => {
            warnings.warn_once(
                entity,
                WarningKind::Input,
                "its ground is not finite; the root's own floor is used",
            );
            (Vec3::ZERO, root.get_up())
        }
        Ground::Below(height) => {
            let height = warnings.clamp_input(
                entity,
                "the height above its ground",
                height,
                0.0..=MAX_HEIGHT,
            );
            (-root.get_up() * height, root.get_up())
        }
    };
    let direction = match dust.ground {
        Ground::Fixed { .. } => dust.drift_direction,
        Ground::Below(_) => root.transform.transform_vector3(dust.drift_direction),
    };
    record.drift_direction = direction
        .reject_from_normalized(record.up)
        .normalize_or(record.up.any_orthonormal_vector());

    let mut bounds = dust.bounds;
    if bounds
        .take_if(|bounds| !bounds.min.cmple(bounds.max).all())
        .is_some()
    {
        warnings.warn_once(
            entity,
            WarningKind::Input,
            "its bounds are inside out or not numbers; they are ignored",
        );
    }
    let corners = bounds.map_or(UNBOUNDED, |bounds| {
        [bounds.min, bounds.max].map(|corner| root.convert_to_root_space(corner.into()))
    });
    [record.room_min, record.room_max] =
        corners.map(|corner| corner.clamp(UNBOUNDED[0], UNBOUNDED[1]));
}

/// The position of the source in the space of a [`History`](super::history::History).
pub(super) fn get_history_position(root: &Root) -> Vec3 {
    root.get_origin() - root.jump_offset
}

pub(super) fn get_air_bounds(record: &SourceRecord) -> Aabb3d {
    Aabb3d::new(record.air_center, record.air_half_extents)
}

/// Writes the bounds of every flight to `record`, and returns the footprint of plume and drift.
/// While the wind is eased, they cover its whole way to its goal.
pub(super) fn write_air_bounds(
    record: &mut SourceRecord,
    root: &Root,
    state: &DustState,
    look: &ExposureLook,
    clock: &EffectClock,
) -> Footprint {
    let position = get_history_position(root);
    let winds = [
        record.inputs[1].get_value(clock),
        record.inputs[1].get_goal(),
    ];
    let current = winds.map(|wind| Birth {
        position,
        wind: wind.truncate(),
        ..default()
    });
    let drift_end = record.drift_head + record.drift_direction * look.drift_length;
    let (mut min, mut max) = (
        record.drift_head.min(drift_end),
        record.drift_head.max(drift_end),
    );
    let drift = Aabb3d {
        min: min.into(),
        max: max.into(),
    }
    .grow(Vec3::splat(
        0.5 * look.drift_width + UPWIND * look.drift_length,
    ));
    for birth in current
        .iter()
        .chain(state.history.iter().flat_map(|history| history.iter()))
    {
        let (start, displacement) = (
            (birth.position - position) / root.scale,
            birth.wind * look.life,
        );
        // An eddy swings its dust round by as much as the wind has stretched it.
        let swing = 0.3 * displacement.length();
        min = min.min(start.min(start + displacement) - swing);
        max = max.max(start.max(start + displacement) + swing);
    }
    if let Some(range) = state
        .enclosure
        .get_shown()
        .map(|enclosure| enclosure.get_floor_range())
    {
        (min, max) = (
            min + (record.up * range.x)
                .min(record.up * range.y)
                .min(Vec3::ZERO),
            max + (record.up * range.x)
                .max(record.up * range.y)
                .max(Vec3::ZERO),
        );
    }
    let (rise, margin) = (
        record.up * look.height,
        0.3 * look.height + 2.5 * look.spread + look.eddy_size,
    );
    let air = Aabb3d {
        min: (min + rise.min(Vec3::ZERO) - margin).into(),
        max: (max + rise.max(Vec3::ZERO) + margin).into(),
    };
    (record.air_center, record.air_half_extents) = (air.center().into(), air.half_size().into());
    Footprint {
        bounds: root.convert_bounds_to_world(air.merge(&drift)),
        scale: root.scale,
        tile_count: 0,
    }
}

impl DustTables {
    /// Makes the source of `state` far, with no history.
    pub(super) fn reset_level(&mut self, state: &mut DustState) {
        (state.history, state.previous_birth) = (None, None);
        self.births.release(&mut state.history_slot);
        if self.sources.contains(&state.slot) {
            self.sources
                .modify(state.slot.get_index(), |record| record.history = 0);
            self.levels.set(state.slot.get_index(), default());
        }
    }

    /// It keeps the history, which a stand-in may yet take over.
    fn release_source(&mut self, state: &mut DustState) {
        self.births.release(&mut state.history_slot);
        self.enclosures.release(&mut state.enclosure_slot);
        self.decal_triangles.release(&mut state.triangle_slot);
        self.sources.release(&mut state.slot);
    }
}

/// The query for the surroundings of the source of `record`.
fn create_query(record: &SourceRecord, look: &ExposureLook) -> EnclosureFit {
    let travel =
        record.inputs[1].get_goal().length() * look.life + 2.5 * look.spread + 0.6 * look.height;
    let half_width = 0.5 * look.drift_width;
    EnclosureFit {
        // In steps, so that a change of wind seldom needs a new fit.
        radius: (2.0 * travel.max(look.drift_length).log2())
            .ceil()
            .exp2()
            .sqrt(),
        ground_height: record.drift_head.dot(record.up),
        drift: DecalBox {
            origin: record.drift_head,
            direction: record.drift_direction,
            up: record.up,
            min: Vec3::new(-UPWIND * look.drift_length, 0.0, -half_width),
            max: Vec3::new(look.drift_length, 0.0, half_width),
        },
    }
}

#[derive(SystemParam)]
pub(super) struct SourceWriter<'w> {
    tables: ResMut<'w, DustTables>,
    fits: Fits<'w, EnclosureFit>,
    transitioning: ResMut<'w, TransitioningRoots>,
    warnings: ResMut<'w, Warnings>,
    clock: Res<'w, EffectClock>,
}

impl SourceWriter<'_> {
    /// Writes the enclosure and the triangles of the drift, and their indices to `record`.
    fn write_surroundings(
        &mut self,
        entity: Entity,
        root: &Root,
        state: &mut DustState,
        record: &mut SourceRecord,
        (look, duration): (&ExposureLook, f32),
    ) -> Result<(), TableFull> {
        let query = create_query(record, look);
        let target = self
            .fits
            .request(entity, root.scale, || Some((query, root.get_origin())))
            .unwrap_or(state.enclosure.get_target());
        let create_open = || {
            Some(Arc::new(Enclosure::create_open(
                query.radius,
                query.ground_height,
            )))
        };
        let has_changed =
            state
                .enclosure
                .advance(target.clone(), create_open, duration, &self.clock);
        self.transitioning
            .0
            .extend(state.enclosure.is_running().then_some(entity));

        let (tables, index) = (&mut *self.tables, state.slot.get_index());
        (record.enclosure, record.triangle_counts) = default();
        let had_words = tables.enclosures.contains(&state.enclosure_slot);
        record.enclosure = tables.enclosures.allocate(
            &mut state.enclosure_slot,
            state
                .enclosure
                .get_shown()
                .map_or(0, |_| Enclosure::WORD_COUNT),
        )?;
        if let Some(enclosure) = state
            .enclosure
            .get_shown()
            .filter(|_| has_changed || !had_words)
        {
            tables
                .enclosures
                .set_from(record.enclosure, enclosure.iter_words());
        }
        let triangles = target
            .as_ref()
            .map_or(&[][..], |enclosure| &enclosure.drift_triangles);
        let is_current = tables.decal_triangles.contains(&state.triangle_slot)
            && is_same(&state.projected.0, &target)
            && state.projected.1 == index;
        record.first_triangle = tables
            .decal_triangles
            .allocate(&mut state.triangle_slot, triangles.len() as u32)?;
        record.triangle_counts = target
            .as_ref()
            .map_or([0; 2], |enclosure| enclosure.triangle_counts);
        if !is_current {
            tables.decal_triangles.set_from(
                record.first_triangle,
                triangles
                    .iter()
                    .map(|&corners| DecalTriangle::new(corners, index, false)),
            );
        }
        state.projected = (target, index);
        Ok(())
    }
}

/// The goals of [`DustState::inputs`].
fn validate_inputs(entity: Entity, dust: &ExposureDust, warnings: &mut Warnings) -> [Vec4; 2] {
    let quantities = [
        ("the dust's amount", dust.amount),
        ("the dust's emission", dust.emission),
        ("the dust's residue", dust.residue),
    ];
    let quantities = quantities.map(|(name, value)| warnings.clamp_quantity(entity, name, value));
    let wind = dust.wind.to_array().map(|value| {
        warnings.clamp_input(
            entity,
            "the wind",
            value,
            -ExposureDust::MAX_WIND..=ExposureDust::MAX_WIND,
        )
    });
    [quantities, wind].map(|values| Vec3::from(values).extend(0.0))
}

type SourceComponents = (
    Entity,
    &'static Root,
    AnyInput<ExposureDust>,
    &'static mut DustState,
    Option<&'static BurstTime>,
);
type SourceChanged = (Or<(Changed<ExposureDust>, Changed<Root>)>, Allow<Disabled>);

pub(super) fn update_sources(
    mut sources: Query<SourceComponents, SourceChanged>,
    mut writer: SourceWriter,
    mut index: ResMut<SpatialIndex>,
    looks: Res<Looks>,
) {
    let is_settling = writer.clock.is_settling();
    if is_settling {
        writer.tables.sources.clear();
        writer.tables.births.clear();
        writer.tables.enclosures.clear();
        writer.tables.decal_triangles.clear();
        writer.tables.levels.resize(0);
    }
    let mut changed: Vec<_> = sources.iter_mut().collect();
    sort_for_allocation(
        &mut changed,
        |item| !writer.tables.sources.contains(&item.3.slot),
        |item| item.1,
    );

    for (entity, root, input, mut state, burst) in changed {
        let (dust, look) = (get_input(&input), looks.get(root.look_row));
        let duration = root.get_easing_duration(state.inputs.is_none(), look, &writer.clock);
        let goals = validate_inputs(entity, dust, &mut writer.warnings);
        if state.inputs.is_none() && duration > 0.0 {
            // The air was clear until now, so the plume rises from its source.
            state.previous_birth = Some(Birth {
                position: get_history_position(root),
                ..default()
            });
        }
        let inputs = state
            .inputs
            .get_or_insert([Eased::new(goals[0] * Vec4::Y), Eased::new(goals[1])]);
        inputs
            .iter_mut()
            .zip(goals)
            .for_each(|(eased, goal)| eased.set_goal(goal, duration, &writer.clock));
        let inputs = *inputs;

        if is_settling || !root.is_shown() {
            writer.tables.reset_level(&mut state);
            writer.tables.release_source(&mut state);
        }
        let is_new = !writer.tables.sources.contains(&state.slot);
        if let Err(error) = writer
            .tables
            .sources
            .allocate(&mut state.slot, root.is_shown().into())
        {
            writer
                .warnings
                .warn_once(entity, WarningKind::RecordMemory, error);
        }
        let footprint = (!state.slot.is_empty()).then(|| {
            let mut record = writer.tables.sources.get_records()[state.slot.get_index() as usize];
            if is_new {
                writer.tables.levels.set(state.slot.get_index(), default());
            }
            let (time, lives) = burst.map_or(
                (0.0, f64::from(root.variation.sample_unit(0)) * PERIOD),
                |time| (time.0, 0.0),
            );
            record.time = Phase::new(time, lives, f64::from(look.exposure.life).recip());
            (record.inputs, record.root, record.is_burst) =
                (inputs, root.get_index(), burst.is_some().into());
            write_site(&mut record, entity, root, dust, &mut writer.warnings);
            if let Err(error) = writer.write_surroundings(
                entity,
                root,
                &mut state,
                &mut record,
                (&look.exposure, duration),
            ) {
                writer.warnings.warn_once(
                    entity,
                    WarningKind::Input,
                    format_args!("{error}; its residue ignores level geometry"),
                );
            }
            // A drift that stays behind is not bounded by the walls around its source.
            record.drift_enclosure = if matches!(dust.ground, Ground::Below(_)) {
                record.enclosure
            } else {
                0
            };
            let footprint =
                write_air_bounds(&mut record, root, &state, &look.exposure, &writer.clock);
            writer.tables.sources.set(state.slot.get_index(), record);
            footprint
        });
        index.set_footprint(entity, EffectKind::Dust, footprint);
    }
}

pub(super) fn release_source(
    event: On<Remove<DustState>>,
    mut sources: Query<&mut DustState, Allow<Disabled>>,
    (mut tables, mut index): (ResMut<DustTables>, ResMut<SpatialIndex>),
) {
    if let Ok(mut state) = sources.get_mut(event.entity) {
        tables.release_source(&mut state);
        index.set_footprint(event.entity, EffectKind::Dust, None);
    }
}
