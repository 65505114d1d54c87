//! The game in a window.

mod actions;
mod panel;
mod selection;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    input::{egui_wants_any_keyboard_input, egui_wants_any_pointer_input},
};
use misaligned_assets::EffectPickingPlugin;
use misaligned_core::Sim;
use misaligned_stage::{Failure, rig, window};

use crate::{
    basement::Basement, binding::state_name, look_file::WatchedLook, selection::Selected,
    view::View,
};

/// Opens the window, and plays until it is closed.
pub fn open(sim: Sim, look: Option<WatchedLook>) -> Result<(), Failure> {
    window::run("misaligned-bevy shot", |app| {
        let view = View::of_floor(sim.layout());
        app.insert_resource(Basement(sim))
            .add_plugins((crate::plugin, EffectPickingPlugin, crate::selection::plugin))
            .add_observer(actions::act)
            .add_systems(Startup, selection::spawn_marker)
            .add_systems(
                Update,
                (
                    actions::press.run_if(not(egui_wants_any_keyboard_input)),
                    selection::click.run_if(not(egui_wants_any_pointer_input)),
                    selection::mark,
                    write_title,
                )
                    .chain(),
            )
            .add_systems(EguiPrimaryContextPass, panel::draw);
        look.into_iter().for_each(|look| look.install(app));
        app.world_mut().spawn((
            rig::camera(),
            view.transform(),
            window::orbit(view.focus, view.distance, view.yaw, view.pitch),
        ));
    })
}

fn write_title(
    sim: Res<Basement>,
    selected: Res<Selected>,
    time: Res<Time<Virtual>>,
    mut window: Single<&mut Window>,
) {
    let machine = &sim.layout()[selected.0];
    let title = format!(
        "B1, the Basement | {} {} at {}% to {} | {}",
        machine.name,
        state_name(sim.machine_state(selected.0)),
        sim.throttle(selected.0).0,
        sim.layout()[sim.layout()[sim.chosen_route(selected.0)].sink].name,
        if time.is_paused() {
            "paused".into()
        } else {
            format!("speed {}", time.relative_speed())
        },
    );
    if window.title != title {
        window.title = title;
    }
}
