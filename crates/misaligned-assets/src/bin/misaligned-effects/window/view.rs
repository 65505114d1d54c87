//! How the preset is being looked at. None of this is an edit, so none of it is undone or saved.

use bevy::prelude::*;
use misaligned_assets::EffectClock;
use misaligned_capture::output::is_png;
use misaligned_preset::choices;

use super::Desk;
use crate::{
    preset::{LevelChoice, Orbit, Preset},
    scene::{self, Scene},
};

/// With more machines than this, the window leaves the level to distance and shows one room.
pub const MOST_FORCED_MACHINES: u32 = 100;

choices! {
    /// The readouts that a looping ramp drives.
    pub enum Swept {
        /// None.
        Off = "no ramp",
        /// Every amount and residue.
        Amount = "amount",
        /// Every rate and emission.
        Rate = "rate",
    }
}

/// A ramp that runs there and back, for ever.
pub struct Sweep {
    pub quantity: Swept,
    pub ends: [f64; 2],
    /// The time from one end to the other.
    pub seconds: f64,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            quantity: Swept::Off,
            ends: [0.0, 1.0],
            seconds: 6.0,
        }
    }
}

impl Sweep {
    fn value(&self, time: f64) -> f64 {
        let share = 1.0 - ((time / self.seconds).rem_euclid(2.0) - 1.0).abs();
        self.ends[0] + (self.ends[1] - self.ends[0]) * share
    }
}

#[derive(Resource, Default)]
pub struct View {
    pub camera: Orbit,
    /// The level that a key has forced, in place of the preset's.
    pub level: Option<LevelChoice>,
    pub sweep: Sweep,
    pub side_by_side: bool,
    pub shows_levels: bool,
    pub shows_route: bool,
    /// The preset's camera, level and time when they were last taken up.
    followed: Option<(Orbit, LevelChoice, f64)>,
}

/// Shows the preset on the desk from its own camera and time. A picture opens as it was taken.
pub fn start(world: &mut World, source: &str) {
    let preset = world.resource::<Desk>().shown();
    let mut view = world.resource_mut::<View>();
    view.camera = preset.camera.clone();
    view.followed = Some((preset.camera.clone(), preset.level, preset.time));
    view.level.take_if(|_| preset.level != LevelChoice::Auto);
    if is_png(source.as_ref()) {
        (view.level, view.sweep.quantity, view.side_by_side) = (None, Swept::Off, false);
        world.resource_mut::<EffectClock>().paused = true;
    }
    scene::restart(world, preset);
}

impl View {
    /// Follows the preset wherever it has changed, by an edit, an undo or a reload.
    fn follow(&mut self, preset: &Preset, clock: &mut EffectClock) {
        let now = (preset.camera.clone(), preset.level, preset.time);
        let Some((camera, level, time)) = self.followed.replace(now) else {
            return;
        };
        if camera != preset.camera {
            self.camera = preset.camera.clone();
        }
        if level != preset.level {
            self.level = None;
        }
        if time != preset.time {
            clock.seek(preset.time);
        }
    }
}

pub fn compose(
    desk: Res<Desk>,
    mut view: ResMut<View>,
    mut clock: ResMut<EffectClock>,
    mut scene: ResMut<Scene>,
) -> Result {
    let mut preset = desk.shown();
    view.follow(&preset, &mut clock);
    let is_crowd = preset.roots > MOST_FORCED_MACHINES;
    preset.camera = view.camera.clone();
    preset.level = match view.level.unwrap_or(preset.level) {
        LevelChoice::Close | LevelChoice::Medium if is_crowd => LevelChoice::Auto,
        level => level,
    };
    if view.sweep.quantity != Swept::Off {
        preset.set_quantity(
            view.sweep.quantity.name(),
            view.sweep.value(clock.seconds()).clamp(0.0, 1.0),
        )?;
    }
    if preset.terminal != scene.terminal && preset.terminal.stack().check().is_err() {
        preset.terminal = scene.terminal.clone();
    }
    // Motes keep the inputs of their birth, so with time stopped a change would never reach the air.
    if clock.paused && preset.exposure != scene.exposure {
        clock.settle();
    }
    scene.set_if_neq(Scene {
        preset,
        side_by_side: view.side_by_side && !is_crowd,
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_runs_there_and_back() {
        let sweep = Sweep {
            ends: [0.25, 0.75],
            seconds: 4.0,
            ..default()
        };
        assert_eq!(
            [0.0, 2.0, 4.0, 6.0, 8.0].map(|time| sweep.value(time)),
            [0.25, 0.5, 0.75, 0.5, 0.25]
        );
    }
}
