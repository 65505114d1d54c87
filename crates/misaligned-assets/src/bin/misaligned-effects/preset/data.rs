//! The lists in a preset.

use bevy::prelude::*;
use misaligned_assets::{EffectPhase, PhaseAnchor, ThoughtFlow};
use misaligned_preset::data_tunable;
use serde::{Deserialize, Serialize};

/// The farthest that a point of a route may be from the middle of its bay, in metres.
pub const ROUTE_REACH: f32 = 100.0;

/// The source pool, the corners of the flow, and the sink pool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Deref, DerefMut)]
#[serde(try_from = "Vec<[f32; 3]>")]
pub struct Route(Vec<[f32; 3]>);

data_tunable!(Route);

impl Default for Route {
    fn default() -> Self {
        Self(vec![
            [-2.15, 0.0, -0.35],
            [-1.6, 0.0, 1.3],
            [0.5, 0.0, 1.4],
            [1.85, 0.0, 0.65],
        ])
    }
}

impl TryFrom<Vec<[f32; 3]>> for Route {
    type Error = String;

    fn try_from(points: Vec<[f32; 3]>) -> Result<Self, String> {
        if !(2..=ThoughtFlow::MAX_POINTS).contains(&points.len()) {
            return Err(format!(
                "a route has from 2 to {} points, and this has {}",
                ThoughtFlow::MAX_POINTS,
                points.len()
            ));
        }
        match points
            .as_flattened()
            .iter()
            .find(|part| !(-ROUTE_REACH..=ROUTE_REACH).contains(*part))
        {
            Some(part) => Err(format!(
                "{part} is out of range; a route keeps within {ROUTE_REACH} m"
            )),
            None => Ok(Self(points)),
        }
    }
}

/// The phase of one root, whose speed or route has changed since time 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RootPhase {
    /// Roots are numbered in the order in which the stage spawns them.
    pub root: u32,
    /// A time in seconds, and the travel by then in metres.
    flow: [f64; 2],
    pool: [f64; 2],
    route_start: f32,
}

impl RootPhase {
    /// The most that a recipe holds, which keeps it within the limit for a preset.
    pub const MOST: usize = 6000;

    pub fn new(root: u32, phase: &EffectPhase) -> Self {
        let [flow, pool] = [phase.flow, phase.pool].map(|anchor| [anchor.time, anchor.travel]);
        Self {
            root,
            flow,
            pool,
            route_start: phase.route_start,
        }
    }

    pub fn phase(&self) -> EffectPhase {
        let [flow, pool] =
            [self.flow, self.pool].map(|[time, travel]| PhaseAnchor { time, travel });
        EffectPhase {
            flow,
            pool,
            route_start: self.route_start,
        }
    }
}
