//! The dust's part of each look in use, as `look.wesl` reads it.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::{
    instance::{looks::Looks, mirror::Mirror},
    settings::exposure::ExposureLook,
};

/// The lives after which a plume repeats. `PERIOD` in records.wesl.
pub(super) const PERIOD: f64 = 64.0;

/// `TABLE_LENGTH` in look.wesl.
const TABLE_LENGTH: u32 = 101;

/// The speed of a plume along its path, in metres a second, which sets the spacing of its eddies.
const TYPICAL_SPEED: f32 = 0.5;

/// `DustLook` in look.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DustLookRecord {
    haze_color: [f32; 3],
    haze: f32,
    mote_size: f32,
    life: f32,
    height: f32,
    spread: f32,
    eddy_count: f32,
    eddy_angle: f32,
    tumble: f32,
    trails: f32,
    drift_size: [f32; 2],
    streaks: f32,
    mote_area: f32,
}

impl DustLookRecord {
    fn new(look: &ExposureLook) -> Self {
        let eddy_count = f64::from(TYPICAL_SPEED * look.life / look.eddy_size);
        Self {
            haze_color: look.haze_color.to_linear(),
            haze: look.haze,
            mote_size: look.mote_size,
            life: look.life,
            height: look.height,
            spread: look.spread,
            eddy_count: ((eddy_count * PERIOD).round() / PERIOD).max(1.0) as f32,
            eddy_angle: look.turbulence * look.life / (0.5 * look.eddy_size),
            tumble: look.tumble,
            trails: look.trails,
            drift_size: [look.drift_length, look.drift_width],
            streaks: look.streaks,
            mote_area: look.motes as f32 * look.mote_size.powi(2),
        }
    }
}

/// The look's colour at `tone`, interpolated in linear light.
fn sample_colors(look: &ExposureLook, tone: f32) -> Vec3 {
    let stops = &look.colors.0;
    stops.array_windows().fold(
        stops[0].1.to_linear().into(),
        |color: Vec3, &[(start, _), (end, next)]| {
            color.lerp(
                next.to_linear().into(),
                ((tone - start) / (end - start + 1e-5)).clamp(0.0, 1.0),
            )
        },
    )
}

#[derive(Resource, Default)]
pub(super) struct DustLooks {
    pub records: Mirror<DustLookRecord>,
    pub tables: Mirror<Vec4>,
    /// The revision of the [`Looks`] that the rows were made from.
    revision: u32,
}

impl DustLooks {
    pub fn refresh(&mut self, looks: &Looks) {
        if std::mem::replace(&mut self.revision, looks.get_revision()) == self.revision {
            return;
        }
        for (index, look) in (0..).zip(looks.iter()) {
            let Some(look) = look.map(|look| &look.exposure) else {
                continue;
            };
            self.records.set(index, DustLookRecord::new(look));
            let positions =
                (0..TABLE_LENGTH).map(|sample| sample as f32 / (TABLE_LENGTH - 1) as f32);
            self.tables.set_from(
                index * TABLE_LENGTH,
                positions.map(|x| sample_colors(look, x).extend(look.drift_growth.at(x))),
            );
        }
    }
}
