//! The bar under the stage: time, and what is shown.

use bevy_egui::egui::{self, DragValue, Ui};

use super::Lab;
use crate::{
    preset::LevelChoice,
    window::{
        action::{Action, SPEEDS},
        view::Swept,
    },
};

/// The seconds that the scrubber spans. It turns the page as the clock runs on.
const PAGE: f64 = 30.0;

/// The room that the scrubber leaves for what follows it, in points.
const AFTER_SCRUBBER: f32 = 150.0;

fn time(ui: &mut Ui, lab: &mut Lab) {
    lab.button(ui, "|<", "A frame back", Action::StepFrame(-1.0));
    lab.toggle(ui, lab.clock.paused, "Pause", "Pause", Action::Pause);
    lab.button(ui, ">|", "A frame on", Action::StepFrame(1.0));

    let mut seconds = lab.clock.seconds();
    let page = (seconds / PAGE).floor() * PAGE;
    ui.spacing_mut().slider_width = (ui.available_width() - AFTER_SCRUBBER).max(30.0);
    let scrubber = egui::Slider::new(&mut seconds, page..=page + PAGE - 1e-3)
        .clamping(egui::SliderClamping::Never);
    let scrubber = ui.add(scrubber.show_value(false).trailing_fill(true));
    let typed = ui.add(
        DragValue::new(&mut seconds)
            .range(0.0..=1e9)
            .speed(0.02)
            .fixed_decimals(2)
            .suffix(" s"),
    );
    if scrubber.dragged() || scrubber.clicked() || typed.dragged() || typed.has_focus() {
        lab.clock.paused = true;
        lab.clock.seek(seconds);
    }
    egui::ComboBox::from_id_salt("speed")
        .width(56.0)
        .selected_text(format!("{}×", lab.clock.speed))
        .show_ui(ui, |ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut lab.clock.speed, speed, format!("{speed}×"));
            }
        });
}

pub fn bar(ui: &mut Ui, lab: &mut Lab) {
    ui.add_space(4.0);
    ui.horizontal(|ui| time(ui, lab));
    ui.horizontal_wrapped(|ui| {
        for &level in LevelChoice::ALL {
            let is_on = lab.scene.level == level && !lab.scene.side_by_side;
            lab.toggle(
                ui,
                is_on,
                level.name(),
                "The level to show",
                Action::Force(level),
            );
        }
        lab.toggle(
            ui,
            lab.view.side_by_side,
            "all three",
            "The levels side by side",
            Action::SideBySide,
        );
        ui.separator();
        lab.toggle(
            ui,
            lab.view.shows_levels,
            "Labels",
            "Label each root with its level",
            Action::ShowLevels,
        );
        lab.toggle(
            ui,
            lab.view.shows_route,
            "Route",
            "Handles to drag the route by",
            Action::ShowRoute,
        );
        lab.button(
            ui,
            "Keep view",
            "Make this the preset's camera",
            Action::KeepView,
        );
        ui.separator();
        let quantity = lab.view.sweep.quantity;
        let label = if quantity == Swept::Off {
            "Ramp".into()
        } else {
            format!("Ramp: {quantity}")
        };
        lab.toggle(
            ui,
            quantity != Swept::Off,
            &label,
            "Loop a ramp of amount, then of rate",
            Action::NextSweep,
        );
        if quantity != Swept::Off {
            let sweep = &mut lab.view.sweep;
            for (end, word) in sweep.ends.iter_mut().zip(["from ", "to "]) {
                ui.add(
                    DragValue::new(end)
                        .range(0.0..=1.0)
                        .speed(0.01)
                        .prefix(word),
                );
            }
            ui.add(
                DragValue::new(&mut sweep.seconds)
                    .range(0.5..=60.0)
                    .speed(0.1)
                    .prefix("in ")
                    .suffix(" s"),
            );
        }
    });
}
