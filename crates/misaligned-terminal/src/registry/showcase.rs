//! Arrangements of layers that show an effect off.

use misaligned_preset::Value;

use crate::{
    EffectId, Layer,
    effects::{fields::plasma, scenes::demo},
    stack::length,
};

/// The seconds in which a transition's showcase repeats.
const LOOP: f64 = 8.0;

/// The seconds for which a sequence's showcase rests on its end.
const REST: f64 = 2.0;

/// A time at which [`Stack::showcase`](crate::Stack::showcase) is worth a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Highlight {
    /// The time in seconds.
    pub time: f64,
    /// For a sequence, the name of the stage.
    pub stage: Option<&'static str>,
}

impl EffectId {
    /// The times that show the effect best, in order: one for each stage of a sequence, and three
    /// or four for anything else.
    pub fn highlights(&self) -> Vec<Highlight> {
        let Some(Layer { stages, .. }) = self.info().timeline() else {
            let still = |&time| Highlight { time, stage: None };
            return self.info().stills.iter().map(still).collect();
        };
        let highlights = stages.iter().enumerate().map(|(index, stage)| Highlight {
            time: length(&stages[..index]) + stage.still * stage.duration,
            stage: Some(&stage.name),
        });
        highlights.collect()
    }

    /// The seconds that a sequence takes at its own pace; `None` for any other effect.
    pub fn length(&self) -> Option<f64> {
        self.info()
            .timeline()
            .map(|timeline| length(&timeline.stages))
    }
}

/// A sequence on the content or the demo panel, again and again.
pub(crate) fn looped(mut sequence: Layer) -> Vec<Layer> {
    sequence.timing.repeat = length(&sequence.script().stages) + REST;
    vec![demo().with("border", "double"), sequence]
}

pub(crate) fn demo() -> Layer {
    Layer::of(&demo::ENTRY)
}

/// A dim plasma, to stand behind or against the demo panel.
pub(crate) fn backdrop(opacity: f32) -> Layer {
    Layer {
        opacity,
        ..Layer::of(&plasma::ENTRY)
    }
}

/// Turns up a parameter of an effect that is meant to go unnoticed, unless it has been set.
pub(crate) fn bolder(layer: Layer, name: &str, value: impl Into<Value>) -> Layer {
    if is_set(&layer, name) {
        layer
    } else {
        layer.with(name, value)
    }
}

/// A filter on the content or the demo panel.
pub(crate) fn over_demo(filter: Layer) -> Vec<Layer> {
    vec![demo(), filter]
}

/// As [`over_demo`], with some light behind the panel for the filter to work on.
pub(crate) fn over_lit_demo(filter: Layer) -> Vec<Layer> {
    vec![backdrop(0.25), demo(), filter]
}

/// A transition from the demo panel to a plasma, and the same again to come back.
pub(crate) fn to_and_fro(transition: Layer) -> Vec<Layer> {
    between(transition, vec![demo()], vec![backdrop(1.0)])
}

/// A transition from one picture to another, and the same again to come back.
pub(crate) fn between(transition: Layer, first: Vec<Layer>, second: Vec<Layer>) -> Vec<Layer> {
    let there = transition.clone().during(1.0, 2.0).holding(second);
    let back = transition.during(5.0, 2.0).holding(first.clone());
    let mut whole = Layer::default().holding(first.into_iter().chain([there, back]));
    whole.timing.repeat = LOOP;
    vec![whole]
}

/// A transition that runs, stays a while and runs back.
pub(crate) fn in_and_out(transition: Layer) -> Layer {
    let mut layer = transition.during(1.0, 2.0);
    (layer.timing.hold, layer.timing.repeat) = (3.0, LOOP);
    layer
}

/// A filter on the demo panel whose `amount`, unless it has been set, grows and starts again.
pub(crate) fn worsening(mut filter: Layer) -> Vec<Layer> {
    if !is_set(&filter, "amount") {
        filter = filter.during(0.0, 2.0 * LOOP).ramping("amount", [0.1, 1.0]);
        filter.timing.repeat = 2.0 * LOOP;
    }
    vec![demo().with("border", "double"), filter]
}

fn is_set(layer: &Layer, name: &str) -> bool {
    layer
        .params
        .0
        .keys()
        .any(|key| key.eq_ignore_ascii_case(name))
}
