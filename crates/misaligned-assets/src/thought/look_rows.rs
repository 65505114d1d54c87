//! The liquid's part of each look in use, as `look.wesl` reads it.

use std::sync::Arc;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use misaligned_shapes::Envelope;

use super::{
    bakes::{BakeCache, BakedSheet},
    shape::profile::{Gains, Regime},
};
use crate::{
    instance::{looks::Looks, mirror::Mirror},
    settings::thought::ThoughtLook,
    stats::EffectStats,
};

/// The layout of one look's table. `look.wesl` has the same constants.
const CURVE_SAMPLES: usize = 101;
const MAX_POSES: usize = 17;
const TABLE_LENGTH: usize = 2 * CURVE_SAMPLES + MAX_POSES * Envelope::STATION_COUNT;

/// `LiquidLook` in look.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LiquidLookRecord {
    ivory: [f32; 3],
    marbling: f32,
    silver: [f32; 3],
    softboxes: f32,
    gunmetal: [f32; 3],
    metallic: f32,
    roughness: f32,
    wander: f32,
    contact: f32,
    width: f32,
    pool_radius: f32,
    depth: f32,
    speed: f32,
    cycle: f32,
    viscosity: f32,
    breath: f32,
    meander: f32,
    wobble: f32,
    ripples: f32,
    sealed_until: f32,
    frame_count: u32,
    first_frame: u32,
}

struct Row {
    look: ThoughtLook,
    /// The bake of `look.sheet`, or another while that is being made.
    sheet: Option<Arc<BakedSheet>>,
}

impl Row {
    fn create_record(&self, first_frame: u32) -> LiquidLookRecord {
        let look = &self.look;
        LiquidLookRecord {
            ivory: look.ivory.to_linear(),
            marbling: look.marbling,
            silver: look.silver.to_linear(),
            softboxes: look.softboxes,
            gunmetal: look.gunmetal.to_linear(),
            metallic: look.metallic,
            roughness: look.roughness,
            wander: 2.0 * (1.0 - look.anisotropy),
            contact: look.contact,
            width: look.width,
            pool_radius: look.pool_radius,
            depth: look.depth,
            speed: look.speed,
            cycle: look.cycle,
            viscosity: look.viscosity,
            breath: look.breath,
            meander: look.meander,
            wobble: look.wobble,
            ripples: look.ripples,
            sealed_until: self
                .sheet
                .as_ref()
                .map_or(0.0, |sheet| sheet.envelope.sealed_until),
            frame_count: self.sheet.as_ref().map_or(0, |sheet| sheet.look.frames),
            first_frame,
        }
    }

    fn create_table(&self) -> Vec<Vec4> {
        let plain_envelope = Envelope::default();
        let envelope = self
            .sheet
            .as_ref()
            .map_or(&plain_envelope, |sheet| &sheet.envelope);
        let gains = Gains::new(&self.look, envelope);
        let positions = (0..CURVE_SAMPLES).map(|index| index as f32 / (CURVE_SAMPLES - 1) as f32);
        let regimes = positions.clone().map(|rate| {
            let (regime, [medium, far]) = (Regime::from_rate(rate, &self.look), gains.sample(rate));
            Vec4::new(regime.joining, regime.straining, medium, far)
        });
        let breathing = positions.map(|x| Vec4::X * self.look.breathing.at(x));
        let mut table: Vec<Vec4> = regimes
            .chain(breathing)
            .chain(
                envelope
                    .iter_control_points()
                    .map(|point| point.extend(0.0)),
            )
            .collect();
        table.resize(TABLE_LENGTH, Vec4::ZERO);
        table
    }

    /// Whether the two have equal tables.
    fn has_same_shape(&self, other: &Self) -> bool {
        let get_shape = |Self { look, sheet }: &Self| {
            let curves = [
                look.joining.clone(),
                look.straining.clone(),
                look.breathing.clone(),
            ];
            (
                curves,
                [look.width, look.cycle, look.viscosity, look.breath],
                sheet.as_ref().map(Arc::as_ptr),
            )
        };
        get_shape(self) == get_shape(other)
    }
}

#[derive(Resource, Default)]
pub(super) struct LiquidLooks {
    pub records: Mirror<LiquidLookRecord>,
    pub tables: Mirror<Vec4>,
    /// The distinct bakes of the rows, in the order of their bins.
    pub sheets: Vec<Arc<BakedSheet>>,
    /// Whether a row is waiting for its bake.
    pub is_baking: bool,
    rows: Vec<Option<Row>>,
    bakes: BakeCache,
    /// The revision of the [`Looks`] that the rows were made from.
    revision: u32,
}

pub(super) fn update_liquid_looks(
    looks: Res<Looks>,
    mut liquid: ResMut<LiquidLooks>,
    mut stats: ResMut<EffectStats>,
) {
    let has_new_bake = liquid.bakes.poll_task();
    if !has_new_bake && liquid.revision == looks.get_revision() {
        return;
    }
    let LiquidLooks {
        records,
        tables,
        sheets,
        is_baking,
        rows,
        bakes,
        revision,
    } = &mut *liquid;
    *revision = looks.get_revision();
    let newest = bakes.get_newest();
    rows.resize_with(looks.iter().count(), default);
    sheets.clear();
    *is_baking = false;
    for (index, (stored, look)) in (0..).zip(rows.iter_mut().zip(looks.iter())) {
        let old = stored.take();
        let Some(look) = look.map(|look| &look.thought) else {
            continue;
        };
        let exact_sheet = bakes.request(&look.sheet);
        *is_baking |= exact_sheet.is_none();
        let old_sheet = old
            .as_ref()
            .and_then(|old| old.sheet.clone())
            .filter(|_| !has_new_bake);
        let row = stored.insert(Row {
            look: look.clone(),
            sheet: exact_sheet.or(old_sheet).or(newest.clone()),
        });

        let mut first_frame = 0;
        if let Some(sheet) = &row.sheet {
            first_frame = sheets
                .iter()
                .take_while(|other| !Arc::ptr_eq(other, sheet))
                .map(|other| other.look.frames)
                .sum();
            if !sheets.iter().any(|other| Arc::ptr_eq(other, sheet)) {
                sheets.push(sheet.clone());
            }
        }
        records.set(index, row.create_record(first_frame));
        if old.is_none_or(|old| !old.has_same_shape(row)) {
            tables.set_from(index * TABLE_LENGTH as u32, row.create_table());
        }
    }
    bakes.evict_unused();
    stats.bakes = bakes.get_count();
}
