//! Refuses a frame that would be incomplete or too expensive, before the device draws it.

use bevy::prelude::*;
use misaligned_assets::{EffectStats, WarningKind};
use misaligned_stage::Failure;

use crate::{
    preset::{Layout, LevelChoice, Preset},
    request::Request,
    scene::{STATUS_LAYER_COUNT, Scene},
};

const MAX_FORCED_PRIMITIVES: u64 = 5_000_000;

/// Limits on the routes of all machines together. Their memory does not depend on the view.
const MAX_ROUTE_POINTS: u64 = 1_000_000;
const MAX_ROUTE_KILOMETRES: f64 = 5000.0;

/// An exceeded limit.
#[derive(Clone)]
pub struct Refusal {
    /// The value and the limit.
    message: String,
    /// The preset keys that determine the value. Empty if the cause is the machine.
    keys: &'static [&'static str],
}

impl Refusal {
    pub fn into_failure(self, request: &Request) -> Failure {
        if self.keys.is_empty() {
            return Failure::Environment(self.message);
        }
        let origin = request.origins.describe(self.keys);
        Failure::Input(format!(
            "{}: {}",
            origin.as_ref().unwrap_or(&request.name),
            self.message
        ))
    }
}

/// Checks the limits that apply to spawning the scene of `preset`.
pub fn check_preset(preset: &Preset) -> Result<(), Refusal> {
    if !preset.thought.enabled || !matches!(preset.layout, Layout::Machine | Layout::Building) {
        return Ok(());
    }
    let (route, machine_count) = (&preset.thought.route, preset.roots);
    let point_count = route.len() as u64 * u64::from(machine_count);
    let legs = route
        .array_windows()
        .map(|&[from, to]| Vec3::from(from).distance(to.into()));
    let kilometres = f64::from(legs.sum::<f32>()) * f64::from(machine_count) / 1e3;
    let excess = if point_count > MAX_ROUTE_POINTS {
        format!("have {point_count} points in all, and the limit is {MAX_ROUTE_POINTS}")
    } else if kilometres > MAX_ROUTE_KILOMETRES {
        format!(
            "are {} km long in all, and the limit is {MAX_ROUTE_KILOMETRES} km",
            kilometres.ceil()
        )
    } else {
        return Ok(());
    };
    Err(Refusal {
        message: format!("the routes of {machine_count} machines {excess}"),
        keys: &["thought.route", "roots"],
    })
}

/// Checks the frame that the plugin has just prepared for `preset`.
pub fn check_frame(preset: &Preset, stats: &EffectStats) -> Result<(), Refusal> {
    const GEOMETRY_KEYS: &[&str] = &["thought.route", "roots", "level"];
    let primitive_count = stats.estimated_triangles + u64::from(stats.motes);
    if preset.level != LevelChoice::Auto && primitive_count > MAX_FORCED_PRIMITIVES {
        return Err(Refusal {
            message: format!(
                "the image has about {primitive_count} triangles and motes at the {} level, and the limit for a forced level is {} million; \
                 use fewer machines, or the level `auto`",
                preset.level,
                MAX_FORCED_PRIMITIVES / 1_000_000
            ),
            keys: GEOMETRY_KEYS,
        });
    }
    let Some(warning) = &stats.warning else {
        return Ok(());
    };
    let mut message = warning.message.clone();
    if warning.kind == WarningKind::Stack && preset.layout == Layout::Building {
        message += &format!(
            "; the layout `building` adds {STATUS_LAYER_COUNT} layers to `terminal.layers`"
        );
    }
    let keys: &[&str] = match warning.kind {
        WarningKind::Adapter => &[],
        WarningKind::Route => &["thought.route"],
        WarningKind::Stack => &["terminal.layers"],
        WarningKind::CellMemory => &["terminal.columns", "terminal.rows", "roots"],
        _ => GEOMETRY_KEYS,
    };
    Err(Refusal { message, keys })
}

/// Decides whether the cameras draw the current frame.
#[derive(Resource, Default)]
pub struct DrawGate {
    /// Prepare and check frames, and draw none.
    pub is_dry_run: bool,
    /// Why the last frame was not drawn.
    pub refusal: Option<Refusal>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<DrawGate>()
        .add_systems(First, activate_cameras)
        .add_systems(Last, gate_cameras);
}

/// The plugin prepares only what an active camera sees.
fn activate_cameras(mut cameras: Query<&mut Camera>) {
    for mut camera in cameras.iter_mut().filter(|camera| !camera.is_active) {
        camera.is_active = true;
    }
}

fn gate_cameras(
    mut gate: ResMut<DrawGate>,
    scene: Res<Scene>,
    stats: Res<EffectStats>,
    mut cameras: Query<&mut Camera>,
) {
    gate.refusal = check_frame(&scene, &stats).err();
    if gate.is_dry_run || gate.refusal.is_some() {
        for mut camera in &mut cameras {
            camera.is_active = false;
        }
    }
}
