//! What is drawn on the stage itself: labels, and the handles of the route.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2};
use misaligned_assets::{Level, ShownLevel, ThoughtFlow};

use super::{Lab, curve::dragged_to};
use crate::{
    preset::{Layout, ROUTE_REACH},
    scene::{camera::Pane, floor_plan::FloorPlan},
};

/// The most roots that get a word. Those farther off get a dot.
const MOST_LABELS: usize = 40;
const MOST_DOTS: usize = 5000;

const ROUTE_COLOUR: Color32 = Color32::from_rgb(20, 110, 220);

fn colour_of(level: Level) -> Color32 {
    match level {
        Level::Close => Color32::from_rgb(0, 125, 70),
        Level::Medium => Color32::from_rgb(175, 105, 0),
        Level::Far => Color32::from_rgb(50, 80, 190),
    }
}

fn label(painter: &Painter, place: Pos2, anchor: Align2, text: &str, fill: Color32) {
    let words = painter.layout_no_wrap(
        text.into(),
        egui::FontId::proportional(13.0),
        Color32::WHITE,
    );
    let frame = anchor.anchor_size(place, words.size());
    painter.rect_filled(frame.expand(3.0), 3.0, fill);
    painter.galley(frame.min, words, Color32::WHITE);
}

#[derive(SystemParam)]
pub struct Marks<'w, 's> {
    panes: Query<'w, 's, (&'static Camera, &'static GlobalTransform, &'static Pane)>,
    roots: Query<
        'w,
        's,
        (
            &'static GlobalTransform,
            &'static ShownLevel,
            Option<&'static ThoughtFlow>,
        ),
    >,
}

#[derive(Clone, Copy)]
struct Eye<'a>(&'a Camera, &'a GlobalTransform);

impl Eye<'_> {
    fn project(self, point: Vec3) -> Option<Pos2> {
        Some(
            self.0
                .world_to_viewport(self.1, point)
                .ok()?
                .to_array()
                .into(),
        )
    }

    /// The point under the mouse on the level plane through `old`.
    fn slide(self, old: Vec3, mouse: Pos2) -> Option<Vec3> {
        let ray = self
            .0
            .viewport_to_world(self.1, Vec2::new(mouse.x, mouse.y))
            .ok()?;
        Some(ray.get_point(ray.intersect_plane(old, InfinitePlane3d::new(Vec3::Y))?))
    }
}

impl Marks<'_, '_> {
    pub fn show(&self, context: &egui::Context, stage: egui::Rect, lab: &mut Lab) {
        let painter = context
            .layer_painter(egui::LayerId::background())
            .with_clip_rect(stage);
        if lab.desk.has_pinned() {
            let (name, fill) = match lab.desk.shows_pinned() {
                true => ("A: pinned", Color32::from_rgb(175, 60, 0)),
                false => ("B: your edits", Color32::from_gray(50)),
            };
            label(
                &painter,
                stage.right_top() + egui::vec2(-12.0, 12.0),
                Align2::RIGHT_TOP,
                name,
                fill,
            );
        }
        for (camera, transform, &Pane(index)) in self.panes.iter().filter(|pane| pane.0.is_active) {
            let eye = Eye(camera, transform);
            if let Some(pane) = camera
                .logical_viewport_rect()
                .filter(|_| lab.scene.side_by_side)
            {
                let (level, foot) = (
                    Level::ALL[index],
                    Pos2::new(pane.center().x, pane.max.y - 12.0),
                );
                label(
                    &painter,
                    foot,
                    Align2::CENTER_BOTTOM,
                    level.name(),
                    colour_of(level),
                );
                painter.vline(pane.min.x, stage.y_range(), (2.0, Color32::BLACK));
            } else if lab.view.shows_levels {
                self.levels(&painter, eye);
            }
            if lab.view.shows_route && index == 0 {
                route(&painter, eye, lab);
            }
        }
    }

    fn levels(&self, painter: &Painter, eye: Eye) {
        let seen = self.roots.iter().filter_map(|(transform, level, flow)| {
            let middle = flow.and_then(|flow| flow.route.get(flow.route.len() / 2));
            let point = transform.transform_point(middle.copied().unwrap_or_default());
            let place = eye
                .project(point)
                .filter(|&place| painter.clip_rect().contains(place))?;
            Some((point.distance(eye.1.translation()), place, level.get()))
        });
        let mut seen: Vec<_> = seen.collect();
        seen.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (rank, &(_, place, level)) in seen.iter().enumerate().take(MOST_DOTS).rev() {
            if rank < MOST_LABELS {
                label(
                    painter,
                    place - egui::vec2(0.0, 14.0),
                    Align2::CENTER_BOTTOM,
                    level.name(),
                    colour_of(level),
                );
            } else {
                painter.circle_filled(place, 2.5, colour_of(level));
            }
        }
    }
}

/// A handle that floats over the stage, so that the camera leaves the mouse to it.
fn grip(
    painter: &Painter,
    id: egui::Id,
    centre: Pos2,
    fill: Color32,
    help: &str,
) -> egui::Response {
    let area = egui::Area::new(id)
        .order(egui::Order::Middle)
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(centre)
        .constrain(false);
    let shown = area.show(painter.ctx(), |ui| {
        ui.allocate_response(egui::Vec2::splat(20.0), egui::Sense::click_and_drag())
    });
    painter.circle(
        centre,
        if shown.inner.hovered() { 8.0 } else { 6.5 },
        fill,
        (1.5, Color32::WHITE),
    );
    shown.inner.on_hover_text(help)
}

fn route(painter: &Painter, eye: Eye, lab: &mut Lab) {
    let stage = painter.clip_rect();
    if !matches!(lab.scene.layout, Layout::Machine | Layout::Building) {
        let words = "This layout's routes are fixed to its furniture. Try the preset `liquid`.";
        return label(
            painter,
            stage.center_bottom() - egui::vec2(0.0, 12.0),
            Align2::CENTER_BOTTOM,
            words,
            ROUTE_COLOUR,
        );
    }
    let bay = FloorPlan::new(lab.scene.roots)
        .bays()
        .next()
        .unwrap_or_default();
    let in_view = |point: Vec3| {
        eye.project(bay + point)
            .filter(|&place| stage.contains(place))
    };
    lab.desk.edit(|preset| {
        let points: Vec<Vec3> = preset
            .thought
            .route
            .iter()
            .copied()
            .map(Vec3::from)
            .collect();
        let route = &mut preset.thought.route;
        let line = points.iter().filter_map(|&point| eye.project(bay + point));
        painter.line(line.collect(), (1.5, ROUTE_COLOUR));

        for (index, &point) in points.iter().enumerate() {
            let Some(centre) = in_view(point) else {
                continue;
            };
            let handle = grip(
                painter,
                egui::Id::new(("point", index)),
                centre,
                ROUTE_COLOUR,
                "Drag to move it. Right-click to remove it.",
            );
            let mouse = dragged_to(&handle).map(|mouse| stage.shrink(2.0).clamp(mouse));
            if let Some(moved) = mouse.and_then(|mouse| eye.slide(bay + point, mouse)) {
                let in_centimetres = ((moved - bay) * 100.0).round() / 100.0;
                route[index] = in_centimetres.clamp_length_max(ROUTE_REACH - 1.0).into();
            }
            if handle.secondary_clicked() && points.len() > 2 {
                route.remove(index);
                return;
            }
        }
        for (index, leg) in points
            .windows(2)
            .enumerate()
            .filter(|_| points.len() < ThoughtFlow::MAX_POINTS)
        {
            let middle = leg[0].midpoint(leg[1]);
            let add = |centre| {
                grip(
                    painter,
                    egui::Id::new(("leg", index)),
                    centre,
                    Color32::from_black_alpha(90),
                    "Click to add a point.",
                )
            };
            if in_view(middle).is_some_and(|centre| add(centre).clicked()) {
                route.insert(index + 1, middle.into());
            }
        }
    });
}
