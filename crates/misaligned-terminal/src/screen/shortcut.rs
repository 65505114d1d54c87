//! Stacks simple enough to act on content where it lies, with no grid in between.

use super::setting::Setting;
use crate::{
    AmbientScene, Colors, EffectKind, Error, Layer, Palette, Stack, Timing,
    effects::scenes::content,
    math::Dice,
    registry::{Applier, Surface},
    stack::{Clock, Schedule},
};

/// The layers of a stack that is the content under nothing but plain cellwise effects.
pub(crate) struct Shortcut {
    steps: Vec<(Schedule, Dice, Applier)>,
    colors: Colors,
}

impl Shortcut {
    /// `None` if the stack is any other.
    pub(super) fn new(stack: &Stack, seed: u64) -> Result<Option<Self>, Error> {
        let on_content = stack.layers.first() == Some(&Layer::of(&content::ENTRY));
        if !on_content || stack.ambient.scene != AmbientScene::Off {
            return Ok(None);
        }
        let (setting, mut steps) = (Setting::of(stack, seed), Vec::new());
        for (index, layer) in stack.layers.iter().enumerate().skip(1) {
            let (Some(applier), true) = (layer.effect.info().applier, is_plain(layer)?) else {
                return Ok(None);
            };
            let schedule = Schedule::new(layer, &[])?;
            let dice = setting.inside(layer, index, &schedule).own_dice();
            steps.push((schedule, dice, applier(layer)?));
        }
        let colors = setting.colors_or(Palette::Auto);
        Ok(Some(Self { steps, colors }))
    }

    /// The stack's colours. A transition leads to their void.
    pub(crate) fn colors(&self) -> &Colors {
        &self.colors
    }

    /// Applies the layers that show at `time`.
    pub(crate) fn apply(&mut self, time: f64, surface: &mut dyn Surface) {
        let time = super::sane(time);
        for (schedule, dice, apply) in &mut self.steps {
            if let Some(moment) = schedule.at(Clock { time, motion: time }, None) {
                apply(*dice, moment.progress, surface);
            }
        }
    }
}

/// Whether the layer covers the screen at full strength, and if it is a transition leads to nothing.
fn is_plain(layer: &Layer) -> Result<bool, Error> {
    let nothing = (layer.effect.kind() == EffectKind::Transition).then(Layer::default);
    let plain = Layer {
        params: layer.params.clone(),
        ramps: layer.ramps.clone(),
        timing: Timing {
            fade_in: 0.0,
            fade_out: 0.0,
            ..layer.timing
        },
        ..Layer::new(layer.effect.clone()).holding(nothing)
    };
    Ok(*layer == plain && layer.ramps.of_opacity(layer.effect.info())?.is_none())
}
