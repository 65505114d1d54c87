//! A gradient with stops to drag, and a palette of evenly spaced colours.

use bevy_egui::egui::{self, Color32, Pos2, Rgba, Sense, Ui};
use misaligned_preset::{Gradient, Rgb};

use super::curve::{HANDLE, HELP, dragged_to, handle, tidy};

const HEIGHT: f32 = 22.0;

pub fn editor(ui: &mut Ui, gradient: &mut Gradient) {
    ui.vertical(|ui| {
        let (frame, response) = ui.allocate_exact_size(
            egui::vec2(ui.available_width() - 8.0, HEIGHT),
            Sense::click(),
        );
        let span = frame.shrink(HANDLE).x_range();
        let share_at = |place: Pos2| tidy((place.x - span.min) / span.span());
        let colour_at = |place| {
            let [red, green, blue] = gradient.at(share_at(place));
            Color32::from(Rgba::from_rgb(red, green, blue))
        };
        for step in 0..frame.width() as u32 {
            let place = frame.min + egui::vec2(step as f32 + 0.5, 0.0);
            ui.painter()
                .vline(place.x, frame.y_range(), (1.5, colour_at(place)));
        }
        let added = response
            .interact_pointer_pos()
            .filter(|_| response.double_clicked());
        let added = added.map(|place| (share_at(place), colour_at(place)));
        response.on_hover_text(HELP);

        let stops = &mut gradient.0;
        let mut removed = None;
        for index in 0..stops.len() {
            let (share, Rgb([red, green, blue])) = stops[index];
            let centre = Pos2::new(egui::lerp(span, share), frame.center().y);
            let handle = handle(ui, index, centre, Color32::from_rgb(red, green, blue));
            if let Some(place) = dragged_to(&handle) {
                let least = index.checked_sub(1).map_or(0.0, |before| stops[before].0);
                stops[index].0 =
                    share_at(place).clamp(least, stops.get(index + 1).map_or(1.0, |after| after.0));
            }
            if handle.secondary_clicked() && stops.len() > Gradient::MIN_STOPS {
                removed = Some(index);
            }
        }
        if let Some(index) = removed {
            stops.remove(index);
        }
        if let Some((share, colour)) = added.filter(|_| stops.len() < Gradient::MAX_STOPS) {
            stops.insert(
                stops.partition_point(|stop| stop.0 < share),
                (share, Rgb([colour.r(), colour.g(), colour.b()])),
            );
        }
        ui.horizontal_wrapped(|ui| {
            stops
                .iter_mut()
                .for_each(|stop| _ = ui.color_edit_button_srgb(&mut stop.1.0))
        });
    });
}

pub fn palette(ui: &mut Ui, colours: &mut Vec<Rgb>) {
    ui.horizontal_wrapped(|ui| {
        colours.retain_mut(|colour| {
            !ui.color_edit_button_srgb(&mut colour.0)
                .on_hover_text("Right-click to remove it.")
                .secondary_clicked()
        });
        if ui.small_button("+").clicked() {
            // A palette runs from dark to bright.
            colours.extend(colours.is_empty().then_some(Rgb::hex(0x060608)));
            colours.push(Rgb::hex(0xFFFFFF));
        }
    });
}
