//! The CPU's copy of a pool's outline, from pools.wesl and pool_shape.wesl.
//!
//! It leaves out the pulse of the swell at a port, which moves the rim by a few percent of the radius.

use std::f32::consts::TAU;

use bevy::prelude::*;
use misaligned_shapes::curves::smoothstep;

use super::tables::PoolRecord;
use crate::{instance::variation::Variation, settings::thought::ThoughtLook};

/// The travel of its flows after which a pool's surface repeats, in root units.
pub(crate) const CHURN_PERIOD: f32 = 48.0;

/// The most that limits multiply a pool's radius by.
const MAX_SPREAD: f32 = 1.5;

/// The weights of the harmonics in the wobble, and in the swell towards a port.
const WOBBLE: [f32; 6] = [0.0, 0.12, 0.085, 0.03, 0.026, 0.008];
const SWELL: [f32; 6] = [0.34, 0.27, 0.13, 0.04, 0.01, 0.0];

pub(super) fn get_max_spread(record: &PoolRecord) -> f32 {
    if record.limits == [Vec4::ZERO; 2] {
        1.0
    } else {
        MAX_SPREAD
    }
}

/// A flow at a pool's rim.
pub(crate) struct Port {
    /// In the pool's axes.
    pub position: Vec2,
    pub half_width: f32,
    /// From 1 where liquid leaves to −1 where it arrives.
    pub outflow: f32,
}

pub(crate) struct PoolOutline {
    pub radius: f32,
    harmonics: [Vec2; 6],
    limits: [Vec4; 2],
}

fn limit_distance(free: f32, limits: [Vec4; 2], direction: Vec2) -> f32 {
    let ratios = (limits[0] * direction.x + limits[1] * direction.y).max(Vec4::ZERO) * free;
    free / (1.0 + ratios.powf(8.0).element_sum()).powf(0.125)
}

fn spread_radius(radius: f32, limits: [Vec4; 2]) -> f32 {
    (0..4).fold(radius, |spread, _| {
        let squares = (0..16).map(|index| {
            limit_distance(spread, limits, Vec2::from_angle(index as f32 * TAU / 16.0)).powi(2)
        });
        (spread * radius / (1e-12 + squares.sum::<f32>() / 16.0).sqrt()).min(MAX_SPREAD * radius)
    })
}

impl PoolOutline {
    /// A round outline, as that of a vessel.
    pub fn new(record: &PoolRecord, amount: f32, look: &ThoughtLook) -> Self {
        let radius = if record.vessel == Vec2::ZERO {
            look.pool_radius * amount.sqrt()
        } else {
            record.vessel.x * smoothstep(0.0, 0.04, amount)
        };
        Self {
            radius: spread_radius(radius, record.limits),
            harmonics: default(),
            limits: record.limits,
        }
    }

    /// Makes it uneven, as on the floor. `churn` is its phase in cycles.
    pub fn add_harmonics(
        &mut self,
        variation: Variation,
        churn: f32,
        ports: &[Port],
        look: &ThoughtLook,
    ) {
        let get_pull = |port: &Port| (port.half_width / (0.2 * self.radius)).min(1.0);
        let total_pull = ports.iter().map(get_pull).sum::<f32>().max(1.0);
        let variation = variation.derive(1);
        self.harmonics = std::array::from_fn(|order| {
            let index = order as i64;
            let turns = if index % 2 == 0 {
                2 + index
            } else {
                -2 - index
            } as f32;
            let wobble = Vec2::from_angle(TAU * (variation.sample_unit(index) + turns * churn))
                * (0.75 + 0.25 * variation.sample_signed(index + 8));
            let get_swell = |port: &Port| {
                let strength = (0.2 + 0.06 * port.outflow)
                    * smoothstep(0.3, 0.8, port.position.length() / self.radius)
                    * get_pull(port);
                Vec2::from_angle((order + 1) as f32 * port.position.to_angle()) * strength
            };
            WOBBLE[order] * look.wobble * wobble
                + SWELL[order] * ports.iter().map(get_swell).sum::<Vec2>() / total_pull
        });
    }

    /// The distance from the centre to the outline at `angle`.
    pub fn get_distance(&self, angle: f32) -> f32 {
        let terms = (1u8..)
            .zip(self.harmonics)
            .map(|(order, term)| term.dot(Vec2::from_angle(f32::from(order) * angle)));
        limit_distance(
            self.radius * (1.0 + terms.sum::<f32>()),
            self.limits,
            Vec2::from_angle(angle),
        )
    }
}
