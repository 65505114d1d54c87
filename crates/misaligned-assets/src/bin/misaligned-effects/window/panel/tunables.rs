//! A row for every tunable, made from its declaration.

use bevy_egui::egui::{self, DragValue, Slider, SliderClamping, Ui};
use misaligned_preset::{Curve, Descriptor, Gradient, Kind, Rgb, Tunable, Value, get, set};

use super::{curve, gradient};

/// A range whose ends differ by more than this factor gets a logarithmic slider.
const WIDE_RANGE: f64 = 50.0;

/// The widths of a row's name and of its slider, in points.
const NAME_WIDTH: f32 = 86.0;
const SLIDER_WIDTH: f32 = 92.0;

/// How long a refusal is explained for.
const PROBLEM_SECONDS: f64 = 5.0;

/// The row of one key of `root`. A reset gives it its value in `base`.
pub fn row_of<T: Tunable>(ui: &mut Ui, root: &mut T, base: &T, tunable: &Descriptor) {
    if let (Ok(value), Ok(base)) = (get(root, &tunable.key), get(base, &tunable.key)) {
        row(ui, tunable, value, &base, |value| {
            set(root, &tunable.key, value).map_err(|error| error.to_string())
        });
    }
}

/// Shows a value, and hands each change to `store`. What it refuses is explained under the row.
pub fn row(
    ui: &mut Ui,
    tunable: &Descriptor,
    before: Value,
    base: &Value,
    store: impl FnOnce(Value) -> Result<(), String>,
) {
    let id = ui.id().with(&tunable.key);
    let mut value = before.clone();
    let mut outcome = Ok(());
    ui.push_id(id, |ui| {
        ui.horizontal(|ui| {
            let is_changed = before != *base;
            let name = tunable
                .key
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .replace('_', " ");
            let name = if is_changed {
                egui::RichText::new(name).strong()
            } else {
                name.into()
            };
            let size = egui::vec2(NAME_WIDTH, ui.spacing().interact_size.y);
            let named = ui.allocate_ui_with_layout(size, *ui.layout(), |ui| {
                ui.set_min_size(size);
                ui.add(
                    egui::Label::new(name)
                        .truncate()
                        .show_tooltip_when_elided(false),
                );
            });
            named.response.on_hover_text(format!(
                "{}\n\n{}: {} {}",
                tunable.help, tunable.key, tunable.kind, tunable.unit
            ));
            let reset = ui.add_visible(is_changed, egui::Button::new("⟲").small());
            outcome = widget(ui, tunable, &mut value);
            if !tunable.unit.is_empty() {
                ui.add(egui::Label::new(tunable.unit).truncate());
            }
            if reset.on_hover_text(format!("Reset to {base}")).clicked() {
                value = base.clone();
            }
        });
        let now = ui.input(|input| input.time);
        if value != before || outcome.is_err() {
            let problem = outcome.clone().and_then(|()| store(value.clone())).err();
            ui.data_mut(|data| data.insert_temp(id, problem.map(|problem| (problem, now))));
        }
        let problem = ui
            .data(|data| data.get_temp::<Option<(String, f64)>>(id))
            .flatten();
        if let Some((problem, _)) = problem.filter(|(_, since)| now < since + PROBLEM_SECONDS) {
            ui.colored_label(ui.visuals().error_fg_color, problem);
        }
    });
}

/// Edits a value as the type that it stands for.
fn as_type<T: Tunable + PartialEq + Clone>(
    value: &mut Value,
    mut typed: T,
    edit: impl FnOnce(&mut T),
) {
    if typed.set_value(value.clone()).is_ok() {
        let before = typed.clone();
        edit(&mut typed);
        if typed != before {
            *value = typed.to_value();
        }
    }
}

pub fn select_all(context: &egui::Context, field: egui::Id, text: &str) {
    let mut state = egui::text_edit::TextEditState::default();
    let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
    state
        .cursor
        .set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(context, field);
}

/// A field that keeps what is being typed, even while that is refused. Returns it when it changes.
fn field(ui: &mut Ui, shown: String, has_lines: bool) -> Option<String> {
    let id = ui.id().with("field");
    let typed = ui.memory(|memory| memory.data.get_temp(id).filter(|_| memory.has_focus(id)));
    let was_focused = ui.memory(|memory| memory.has_focus(id));
    let mut text: String = typed.unwrap_or(shown);
    let edit = if has_lines {
        egui::TextEdit::multiline(&mut text)
    } else {
        egui::TextEdit::singleline(&mut text)
    };
    let response = ui.add(edit.id(id).desired_rows(1).desired_width(f32::INFINITY));
    if !has_lines && !was_focused && response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("fresh"), true));
    }
    // Once the click that chose a short field is over, typing replaces all of it.
    if !ui.input(|input| input.pointer.any_down())
        && ui.data_mut(|data| data.remove_temp(id.with("fresh"))) == Some(true)
    {
        select_all(ui.ctx(), id, &text);
    }
    let changed = response.changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    changed.then_some(text)
}

fn widget(ui: &mut Ui, tunable: &Descriptor, value: &mut Value) -> Result<(), String> {
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    match (&tunable.kind, value) {
        (&Kind::Number { min, max }, Value::Float(number)) => {
            let usual = tunable.default.as_float().unwrap_or(max).abs().max(min);
            let is_wide =
                min >= 0.0 && max > WIDE_RANGE * if min > 0.0 { min } else { usual.max(1.0) };
            let mut shown = *number;
            let slider = Slider::new(&mut shown, min..=max)
                .clamping(SliderClamping::Edits)
                .logarithmic(is_wide)
                .smallest_positive(0.01);
            if ui.add(slider.max_decimals(4)).changed() {
                *number = shown;
            }
        }
        (&Kind::Integer { min, max }, Value::Integer(number)) => {
            let pace = (*number as f64 / 100.0).clamp(0.1, 100.0);
            ui.add(
                DragValue::new(number)
                    .range(min..=max)
                    .clamp_existing_to_range(false)
                    .update_while_editing(false)
                    .speed(pace),
            );
        }
        (&Kind::Vector { min, max, .. }, Value::Array(parts)) => {
            for part in parts {
                if let Value::Float(number) = part {
                    ui.add(DragValue::new(number).range(min..=max).speed(0.01));
                }
            }
        }
        (Kind::Flag, Value::Boolean(flag)) => _ = ui.checkbox(flag, ""),
        (Kind::Colour, value) => as_type(value, Rgb::default(), |colour| {
            ui.color_edit_button_srgb(&mut colour.0);
            if let Some(typed) =
                field(ui, colour.to_string(), false).and_then(|text| text.trim().parse().ok())
            {
                *colour = typed;
            }
        }),
        (Kind::Choice(names), Value::String(chosen)) => {
            egui::ComboBox::from_id_salt("choice")
                .selected_text(chosen.as_str())
                .height(400.0)
                .show_ui(ui, |ui| {
                    for &name in names {
                        ui.selectable_value(chosen, name.into(), name);
                    }
                });
        }
        (Kind::Curve, value) => {
            as_type(value, Curve(Vec::new()), |edited| curve::editor(ui, edited))
        }
        (Kind::Gradient, value) => as_type(value, Gradient(Vec::new()), |edited| {
            gradient::editor(ui, edited)
        }),
        (_, value) if tunable.key.ends_with("colors") => {
            as_type(value, Vec::new(), |colours| gradient::palette(ui, colours))
        }
        (_, Value::String(text)) => {
            if let Some(typed) = field(ui, text.clone(), tunable.key.ends_with("text")) {
                *text = typed;
            }
        }
        (_, value) => {
            if let Some(typed) = field(ui, value.to_string(), false) {
                *value = typed
                    .trim()
                    .parse()
                    .map_err(|_| "This is not a TOML value yet.")?;
            }
        }
    }
    Ok(())
}
