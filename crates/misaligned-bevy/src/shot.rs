//! One deterministic picture of the game, without a window.

use bevy::prelude::*;
use misaligned_assets::{EffectClock, EffectStats, WarningKind, receive_render_stats};
use misaligned_capture::{Capture, output::Output};
use misaligned_core::Sim;
use misaligned_stage::{
    Failure, Size,
    output::{print_stats, tell},
    rig,
};

use crate::{basement::Basement, look_file::WatchedLook, view::View};

/// The name in the statistics, and the file stem in an output directory.
const SHOT_NAME: &str = "basement";

/// The game in a headless renderer, with its effects at the Sim's time.
pub fn capture(sim: Sim, look: Option<WatchedLook>, view: View) -> Result<Capture, Failure> {
    let seconds = sim.tick() as f64 / Sim::TICKS_PER_SECOND as f64;
    let mut capture = Capture::build(|app| {
        app.insert_resource(Basement(sim))
            .add_plugins(crate::plugin);
        look.into_iter().for_each(|look| look.install(app));
    })?;
    capture
        .world_mut()
        .resource_mut::<EffectClock>()
        .seek(seconds);
    capture
        .world_mut()
        .spawn((rig::camera(), Capture::camera(), view.transform()));
    Ok(capture.waiting_for(|world| !world.resource::<EffectStats>().baking))
}

/// Writes the settled picture, and prints what was drawn if `stats` is set.
pub fn write(
    capture: &mut Capture,
    output: &Output,
    size: Size,
    stats: bool,
) -> Result<(), Failure> {
    let picture = capture.still(size.0, |world| world.resource_mut::<EffectClock>().settle())?;
    receive_render_stats(capture.world_mut());
    if let Some(warning) = &capture.world().resource::<EffectStats>().warning {
        let message = format!("the image would be incomplete: {warning}");
        return Err(match warning.kind {
            WarningKind::Adapter => Failure::Environment(message),
            _ => Failure::Input(message),
        });
    }
    if stats {
        print_stats(
            SHOT_NAME,
            capture.world().resource::<EffectStats>(),
            capture.adapter(),
        )?;
    }
    tell(output.write_image(SHOT_NAME, &picture, &[])?);
    Ok(())
}
