//! A screen's stack of layers, and the parameters of each effect.

use bevy_egui::egui::{self, Button, Ui, collapsing_header::CollapsingState};
use misaligned_assets::terminal::{EffectId, EffectKind, Layer, Layers, Params, Stack};
use misaligned_preset::{describe, get, set};

use super::tunables::row;

/// The keys of a layer that are always in view. The rest are under "More".
const USUAL: [&str; 3] = ["opacity", "blend", "palette"];

/// A row for each parameter of an effect. Only those that differ from its defaults are kept.
pub fn parameters(ui: &mut Ui, effect: &EffectId, params: &mut Params) {
    ui.push_id(effect.name(), |ui| {
        for parameter in effect.info().parameters() {
            let is_this = |name: &String| name.eq_ignore_ascii_case(&parameter.key);
            let given = params
                .0
                .iter()
                .find(|(name, _)| is_this(name))
                .map(|(_, value)| value.clone());
            // A file may have `1` for `1.0`, or a choice in capitals.
            let plain = given.and_then(|value| {
                let text = value
                    .as_str()
                    .map_or_else(|| value.to_string(), String::from);
                effect.info().parse_parameter(&parameter.key, &text).ok()
            });
            row(
                ui,
                &parameter,
                plain.unwrap_or(parameter.default.clone()),
                &parameter.default,
                |value| {
                    let mut changed = params.clone();
                    changed.0.retain(|name, _| !is_this(name));
                    changed.0.extend(
                        (value != parameter.default).then(|| (parameter.key.clone(), value)),
                    );
                    *params = checked(Layer {
                        params: changed,
                        ..Layer::new(effect.clone())
                    })?
                    .params;
                    Ok(())
                },
            );
        }
    });
}

fn checked(layer: Layer) -> Result<Layer, String> {
    let mut alone = Stack::new([Layer {
        stage: String::new(),
        ..layer.clone()
    }]);
    alone.flash_limit = false;
    alone
        .check()
        .map(|()| layer)
        .map_err(|error| error.to_string())
}

fn settings(ui: &mut Ui, layer: &mut Layer, depth: usize) {
    ui.weak(layer.effect.info().summary);
    let keys = describe::<Layer>();
    let rows = |ui: &mut Ui, layer: &mut Layer, usual: bool| {
        let has_row = |key: &str| {
            !["effect", "params", "layers"].contains(&key) && USUAL.contains(&key) == usual
        };
        for tunable in keys.iter().filter(|tunable| has_row(&tunable.key)) {
            let Ok(value) = get(layer, &tunable.key) else {
                continue;
            };
            row(ui, tunable, value, &tunable.default, |value| {
                let mut changed = layer.clone();
                set(&mut changed, &tunable.key, value).map_err(|error| error.to_string())?;
                *layer = checked(changed)?;
                Ok(())
            });
        }
    };
    rows(ui, layer, true);
    parameters(ui, &layer.effect, &mut layer.params);
    ui.collapsing("More", |ui| rows(ui, layer, false));
    if matches!(
        layer.effect.kind(),
        EffectKind::Group | EffectKind::Transition
    ) && depth < Stack::MAX_DEPTH
    {
        ui.collapsing("Inner layers", |ui| stack(ui, &mut layer.layers, depth + 1));
    }
}

/// Every effect, by family.
fn catalogue(ui: &mut Ui) -> Option<EffectId> {
    let mut chosen = None;
    for &kind in EffectKind::ALL {
        ui.menu_button(kind.name(), |ui| {
            for effect in EffectId::all().filter(|effect| effect.kind() == kind) {
                if ui
                    .button(effect.name())
                    .on_hover_text(effect.info().summary)
                    .clicked()
                {
                    chosen = Some(effect);
                }
            }
        });
    }
    chosen
}

pub fn stack(ui: &mut Ui, layers: &mut Layers, depth: usize) {
    let count = layers.len();
    ui.add_enabled_ui(count < Stack::MAX_LAYERS - 1, |ui| {
        layers.extend(
            ui.menu_button("Add a layer", catalogue)
                .inner
                .flatten()
                .map(Layer::new),
        );
    });
    let (mut swapped, mut removed) = (None, None);
    for (index, layer) in layers.iter_mut().enumerate().take(count).rev() {
        let id = ui.id().with((index, layer.effect.name()));
        let header =
            CollapsingState::load_with_default_open(ui.ctx(), id, true).show_header(ui, |ui| {
                ui.strong(layer.effect.name());
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.add_space(8.0);
                    if ui.small_button("Remove").clicked() {
                        removed = Some(index);
                    }
                    if ui
                        .add_enabled(index > 0, Button::new("Down").small())
                        .clicked()
                    {
                        swapped = Some(index - 1);
                    }
                    if ui
                        .add_enabled(index + 1 < count, Button::new("Up").small())
                        .clicked()
                    {
                        swapped = Some(index);
                    }
                });
            });
        header.body_unindented(|ui| ui.push_id(id, |ui| settings(ui, layer, depth)));
        ui.separator();
    }
    if let Some(lower) = swapped {
        layers.swap(lower, lower + 1);
    }
    if let Some(index) = removed {
        layers.remove(index);
    }
}
