//! The selected machine's readouts and controls.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use misaligned_core::{MachineState, Percent, Sim};
use misaligned_stage::window::table;

use super::actions::{Action, LEGEND, SPEEDS};
use crate::{basement::Basement, binding::state_name, look_file::WatchedLook, selection::Selected};

pub fn draw(
    mut contexts: EguiContexts,
    (sim, selected, time): (Res<Basement>, Res<Selected>, Res<Time<Virtual>>),
    look: Option<Res<WatchedLook>>,
    mut commands: Commands,
) -> Result {
    let (id, layout) = (selected.0, sim.layout());
    let (machine, state) = (&layout[id], sim.machine_state(id));
    let route = sim.chosen_route(id);

    let panel = egui::Window::new("B1, the Basement")
        .default_pos([10.0, 10.0])
        .default_width(270.0)
        .resizable(false);
    panel.show(contexts.ctx_mut()?, |ui| {
        let mut on_click = |button: egui::Response, action| {
            if button.clicked() {
                commands.trigger(action);
            }
        };
        ui.horizontal(|ui| {
            on_click(
                ui.selectable_label(time.is_paused(), "pause"),
                Action::Pause,
            );
            for speed in SPEEDS {
                on_click(
                    ui.selectable_label(time.relative_speed() == speed, format!("{speed}×")),
                    Action::Speed(speed),
                );
            }
            let seconds = sim.tick() / Sim::TICKS_PER_SECOND as u64;
            ui.weak(format!("{}:{:02}", seconds / 60, seconds % 60));
        });
        ui.separator();
        ui.horizontal(|ui| {
            on_click(ui.button("<"), Action::SelectPrevious);
            on_click(ui.button(">"), Action::SelectNext);
            ui.heading(&machine.name);
            ui.label(state_name(state));
        });
        ui.weak(format!(
            "in the {}, sending to {}",
            layout[machine.room].name, layout[layout[route].sink].name
        ));

        let work = sim.work_in_flight(route);
        egui::Grid::new("readouts").show(ui, |ui| {
            for (name, share) in [
                ("Queue", sim.queue(id).share),
                ("Work in flight", work.amount),
                ("Rate", work.rate),
                ("Sink", sim.sink(layout[route].sink).share),
                ("Exposure", sim.exposure_amount(id).share),
                ("Emission", sim.emission(id).share),
                ("Residue", sim.residue(id).share),
            ] {
                ui.label(name);
                ui.add(
                    egui::ProgressBar::new(share)
                        .desired_width(170.0)
                        .show_percentage(),
                );
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            on_click(
                ui.button(if state == MachineState::Off {
                    "Start"
                } else {
                    "Stop"
                }),
                Action::StopOrStart,
            );
            on_click(ui.button("Reroute"), Action::Reroute);
            on_click(ui.button("Look at it"), Action::LookAtMachine);
            on_click(ui.button("Whole floor"), Action::LookAtFloor);
        });
        let mut throttle = sim.throttle(id).0;
        if ui
            .add(
                egui::Slider::new(&mut throttle, 0..=Percent::FULL.0)
                    .suffix("%")
                    .text("throttle"),
            )
            .changed()
        {
            commands.trigger(Action::Throttle(Percent(throttle)));
        }
        if let Some(error) = look.as_ref().and_then(|look| look.error.as_ref()) {
            ui.colored_label(egui::Color32::LIGHT_RED, error);
        }
        ui.collapsing("Keys", |ui| table(ui, "keys", LEGEND.iter().copied()));
    });
    Ok(())
}
