//! Everything that is drawn beside and over the stage.

mod curve;
mod files;
mod gradient;
mod layers;
mod overlay;
mod tabs;
mod transport;
mod tunables;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, emath::GuiRounding},
};
use misaligned_assets::{EffectClock, EffectStats};
use misaligned_stage::{Size, window::table};

use super::{Desk, View, action::Action, keys, stage::StageArea};
use crate::scene::Scene;
pub use files::Errand;

/// The width of the side panel, in points.
const WIDTH: f32 = 340.0;

/// The seconds over which the frame time is averaged.
const SMOOTHING: f32 = 0.5;

#[derive(Resource, Default)]
pub struct Panel {
    pub is_hidden: bool,
    pub lists_keys: bool,
    /// Whether this frame's keys went to a field.
    pub is_typing: bool,
    dialog: Option<files::Dialog>,
    tabs: tabs::Tabs,
    /// In seconds.
    frame_time: f32,
}

impl Panel {
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    /// Asks for a path.
    pub fn ask(&mut self, errand: Errand, desk: &Desk) {
        self.dialog = Some(files::Dialog::new(errand, desk));
    }
}

/// What the parts of the panel read and change.
#[derive(SystemParam)]
pub struct Lab<'w, 's> {
    desk: ResMut<'w, Desk>,
    view: ResMut<'w, View>,
    clock: ResMut<'w, EffectClock>,
    scene: Res<'w, Scene>,
    stats: Res<'w, EffectStats>,
    commands: Commands<'w, 's>,
}

impl Lab<'_, '_> {
    /// Adds a widget that does an action. Its tooltip gives the key.
    fn offer(
        &mut self,
        ui: &mut egui::Ui,
        widget: impl egui::Widget,
        enabled: bool,
        help: &str,
        action: Action,
    ) {
        let key = keys::key_for(action).map_or(String::new(), |key| format!(" ({key})"));
        if ui
            .add_enabled(enabled, widget)
            .on_hover_text(format!("{help}{key}"))
            .clicked()
        {
            self.commands.queue(action);
        }
    }

    fn button(&mut self, ui: &mut egui::Ui, label: &str, help: &str, action: Action) {
        self.offer(ui, egui::Button::new(label), true, help, action);
    }

    fn toggle(&mut self, ui: &mut egui::Ui, is_on: bool, label: &str, help: &str, action: Action) {
        self.offer(
            ui,
            egui::Button::new(label).selected(is_on),
            true,
            help,
            action,
        );
    }
}

fn costs(ui: &mut egui::Ui, stats: &EffectStats, frame_time: f32) {
    let roots = stats.roots;
    let nearest = stats
        .lod_distance
        .map_or(String::new(), |metres| format!("; nearest {metres:.1} m"));
    let baking = if stats.baking { ", baking" } else { "" };
    let rows = [
        (
            "Frame",
            format!(
                "{:.1} ms, {} draws, {} grids",
                frame_time * 1e3,
                stats.draws,
                stats.grids
            ),
        ),
        (
            "Drawn",
            format!("{} triangles, {} motes", stats.triangles, stats.motes),
        ),
        (
            "Roots",
            format!(
                "{} close, {} medium, {} far{nearest}",
                roots.close, roots.medium, roots.far
            ),
        ),
        (
            "Cache",
            format!(
                "{} of {} bakes{baking}",
                stats.bakes,
                EffectStats::MAX_BAKES
            ),
        ),
    ];
    table(ui, "cost", rows);
}

/// Masks an area to the shape of a shot, so that the window frames a preset as `shot` does.
fn letterbox(ui: &egui::Ui, free: egui::Rect) -> egui::Rect {
    let shot = egui::Vec2::from(Size::default().0.as_vec2().to_array());
    let stage = egui::Rect::from_center_size(free.center(), shot * (free.size() / shot).min_elem());
    let stage = stage.round_to_pixels(ui.pixels_per_point());
    for bar in [
        free.with_max_y(stage.min.y),
        free.with_min_y(stage.max.y),
        free.with_max_x(stage.min.x),
        free.with_min_x(stage.max.x),
    ] {
        ui.painter()
            .rect_filled(bar, 0.0, ui.visuals().extreme_bg_color);
    }
    stage
}

pub fn draw(
    mut contexts: EguiContexts,
    (mut panel, mut area): (ResMut<Panel>, ResMut<StageArea>),
    (time, keys): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>),
    mut lab: Lab,
    marks: overlay::Marks,
) -> Result {
    let context = contexts.ctx_mut()?;
    let panel = &mut *panel;
    panel
        .frame_time
        .smooth_nudge(&time.delta_secs(), 1.0 / SMOOTHING, time.delta_secs());
    context.options_mut(|options| {
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        options.zoom_with_keyboard = false;
    });
    let was_typing = context.text_edit_focused() || panel.dialog.is_some();

    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let ui = &mut egui::Ui::new(context.clone(), "lab".into(), whole);
    if !panel.is_hidden {
        egui::Panel::left("side")
            .exact_size(WIDTH)
            .resizable(false)
            .show(ui, |ui| {
                files::bar(ui, &mut lab);
                egui::Panel::bottom("costs").show(ui, |ui| costs(ui, &lab.stats, panel.frame_time));
                panel.tabs.show(ui, &mut lab);
            });
        egui::Panel::bottom("transport").show(ui, |ui| transport::bar(ui, &mut lab));
    }
    let free = ui.available_rect_before_wrap();
    let stage = if lab.scene.side_by_side {
        free
    } else {
        letterbox(ui, free)
    };
    marks.show(context, stage, &mut lab);
    files::messages(context, free, &mut lab);
    panel
        .dialog
        .take_if(|dialog| dialog.show(context, &mut lab));
    egui::Window::new("Keys")
        .open(&mut panel.lists_keys)
        .default_width(480.0)
        .resizable(false)
        .collapsible(false)
        .default_pos(stage.min + egui::Vec2::splat(12.0))
        .show(context, |ui| {
            let mouse = [("Drag, right drag, scroll", "Orbit, pan and zoom")];
            table(
                ui,
                "keys",
                keys::BINDINGS
                    .iter()
                    .map(|binding| (binding.keys, binding.help))
                    .chain(mouse),
            );
        });

    panel.is_typing = was_typing || context.text_edit_focused();
    if !panel.is_typing && context.input(|input| input.key_pressed(egui::Key::Tab)) {
        // A button with the focus would take Space and the arrows too.
        context.memory_mut(|memory| memory.stop_text_input());
    }
    let (is_dragging, pointer) = context.input(|input| {
        (
            input.pointer.any_down(),
            input.pointer.press_origin().or(input.pointer.hover_pos()),
        )
    });
    if !is_dragging && !panel.is_typing && keys.get_pressed().len() == 0 {
        lab.desk.draft.finish_edit();
    }
    let is_bare = |place| {
        context
            .layer_id_at(place)
            .is_none_or(|layer| layer.order == egui::Order::Background)
    };
    *area = StageArea {
        rect: Rect::new(stage.min.x, stage.min.y, stage.max.x, stage.max.y),
        has_mouse: pointer.is_some_and(|place| stage.contains(place) && is_bare(place))
            && context.dragged_id().is_none(),
    };
    Ok(())
}
