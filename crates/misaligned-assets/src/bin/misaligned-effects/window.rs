//! The interactive lab.
//!
//! The [`Desk`] holds the preset that is being edited, and the [`View`] how it is being looked at.
//! Keys and the panel change those two, and the scene is composed from them in every frame.

mod action;
mod desk;
mod keys;
mod panel;
mod shelf;
mod snapshot;
mod stage;
mod view;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::EguiPrimaryContextPass;
use misaligned_assets::{EffectClock, EffectStats};
use misaligned_stage::{Failure, window};

use crate::{
    preset::Layout,
    scene::{self, Scene, SceneSystems},
};
use desk::Desk;
use view::View;

/// How often files are looked at.
const POLL: Duration = Duration::from_millis(200);

pub fn open(source: &str) -> Result<(), Failure> {
    let draft = desk::draft_of(source)?;
    window::run("misaligned-effects shot both_close", |app| {
        // After Bevy's Ctrl-C handler is installed, so that Ctrl-C still closes the window normally.
        misaligned_capture::output::install_signal_handlers();
        app.add_plugins((scene::plugin, stage::plugin))
            .init_resource::<View>()
            .init_resource::<panel::Panel>()
            .init_resource::<snapshot::Snapshots>()
            .insert_resource(Desk::new(draft))
            .add_systems(
                Update,
                (
                    desk::open_dropped_files,
                    desk::poll.run_if(on_real_timer(POLL)),
                    snapshot::collect,
                    view::compose,
                    write_title,
                )
                    .chain()
                    .before(SceneSystems),
            )
            .add_systems(EguiPrimaryContextPass, (panel::draw, keys::press).chain());
        view::start(app.world_mut(), source);
    })
}

fn write_title(
    (desk, scene): (Res<Desk>, Res<Scene>),
    (clock, stats): (Res<EffectClock>, Res<EffectStats>),
    mut window: Single<&mut Window>,
) {
    let effect = match scene.layout {
        Layout::Desk => format!(": {}", scene.terminal.effect),
        _ => String::new(),
    };
    let states = [
        (desk.shows_pinned(), " | showing A"),
        (desk.draft.is_dirty(), " | unsaved"),
        (desk.draft.error().is_some(), " | broken file"),
        (!desk.draft.conflicts().is_empty(), " | conflict"),
    ];
    let title = format!(
        "Effects lab | {}{effect} | {} ({} close, {} medium, {} far) | amount {:.2} rate {:.2} | {}{}",
        desk.draft.name(),
        scene.level,
        stats.roots.close,
        stats.roots.medium,
        stats.roots.far,
        scene.thought.amount,
        scene.thought.rate,
        if clock.paused { "paused" } else { "playing" },
        states
            .map(|(is_so, words)| if is_so { words } else { "" })
            .concat(),
    );
    if window.title != title {
        window.title = title;
    }
}
