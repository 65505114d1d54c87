//! A curve, with points to drag.

use bevy_egui::egui::{self, Pos2, Rect, Sense, Stroke, Ui, emath::RectTransform};
use misaligned_preset::Curve;

const HEIGHT: f32 = 64.0;

/// The radius of a handle, in points.
pub const HANDLE: f32 = 4.5;

/// The least distance along between two points.
const GAP: f32 = 0.01;

pub const HELP: &str = "Drag a point. Double-click to add one, and right-click one to remove it.";

/// A share that is short to read in a file.
pub fn tidy(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * 1e3).round() / 1e3
}

/// Something round to take hold of.
pub fn handle(ui: &mut Ui, index: usize, centre: Pos2, fill: egui::Color32) -> egui::Response {
    let reach = Rect::from_center_size(centre, egui::Vec2::splat(3.5 * HANDLE));
    let response = ui.interact(reach, ui.id().with(index), Sense::click_and_drag());
    let outline = ui.style().interact(&response).fg_stroke;
    ui.painter().circle(
        centre,
        HANDLE + f32::from(response.hovered()),
        fill,
        outline,
    );
    response
}

/// Where a handle is being dragged to.
pub fn dragged_to(handle: &egui::Response) -> Option<Pos2> {
    handle
        .interact_pointer_pos()
        .filter(|_| handle.dragged_by(egui::PointerButton::Primary) || handle.drag_stopped())
}

pub fn editor(ui: &mut Ui, curve: &mut Curve) {
    let (frame, response) = ui.allocate_exact_size(
        egui::vec2(ui.available_width() - 8.0, HEIGHT),
        Sense::click(),
    );
    let unit_square = Rect::from_min_max(Pos2::new(0.0, 1.0), Pos2::new(1.0, 0.0));
    let to_screen = RectTransform::from_to(unit_square, frame.shrink(HANDLE));
    let from_screen = |place| <[f32; 2]>::from(to_screen.inverse() * place).map(tidy);

    let colour = ui.visuals().hyperlink_color;
    ui.painter()
        .rect_filled(frame, 2.0, ui.visuals().extreme_bg_color);
    let line = (0..=64)
        .map(|step| step as f32 / 64.0)
        .map(|x| to_screen * Pos2::new(x, curve.at(x)));
    ui.painter().line(line.collect(), Stroke::new(1.5, colour));

    let points = &mut curve.0;
    let mut removed = None;
    for index in 0..points.len() {
        let [x, y] = points[index];
        let handle = handle(ui, index, to_screen * Pos2::new(x, y), colour)
            .on_hover_text(format!("{x}, {y}"));
        if let Some([to_x, to_y]) = dragged_to(&handle).map(from_screen) {
            let least = index
                .checked_sub(1)
                .map_or(0.0, |before| tidy(points[before][0] + GAP));
            let most = points
                .get(index + 1)
                .map_or(1.0, |after| tidy(after[0] - GAP));
            points[index] = [to_x.clamp(least.min(x), most.max(x)), to_y];
        }
        if handle.secondary_clicked() && points.len() > Curve::MIN_POINTS {
            removed = Some(index);
        }
    }
    if let Some(index) = removed {
        points.remove(index);
    }
    let added = response
        .interact_pointer_pos()
        .filter(|_| response.double_clicked())
        .map(from_screen);
    if let Some(point) = added
        .filter(|new| points.len() < Curve::MAX_POINTS && points.iter().all(|old| old[0] != new[0]))
    {
        points.insert(points.partition_point(|old| old[0] < point[0]), point);
    }
    response.on_hover_text(HELP);
}
