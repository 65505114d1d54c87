//! The named stages of a timeline, and the layers that are placed on them.

use misaligned_preset::tunables;

use super::{Clock, Layer, Moment, Timing};
use crate::{EffectKind, Error, math::unit};

tunables! {
    /// One named part of a timeline. Stages follow each other without a gap.
    pub struct Stage {
        /// What inner layers call it by.
        pub name: String = String::new();
        /// How long it lasts, unless the timeline is given a duration of its own.
        pub duration: f64 = 2.0, 0.01..=1e6, "s";
        /// How far through it a still picture shows it best.
        pub still: f64 = 0.7, 0.0..=1.0;
    }
}

/// The seconds that these stages take.
pub(crate) fn length(stages: &[Stage]) -> f64 {
    stages.iter().map(|stage| stage.duration).sum()
}

/// A layer's timing, with its stages and those of its parent worked in.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    timing: Timing,
    /// The durations of the parent's stages that share the layer's progress equally.
    spanned: Vec<f64>,
    /// For a timeline, the seconds that its own stages take.
    length: Option<f64>,
}

impl Schedule {
    /// The schedule of `layer`, inside a layer that has the stages `outer`.
    pub(crate) fn new(layer: &Layer, outer: &[Stage]) -> Result<Self, Error> {
        let (mut timing, mut spanned) = (layer.timing, Vec::new());
        if !layer.stage.is_empty() {
            let (first, last) = span(&layer.stage, outer)?;
            timing.start += length(&outer[..first]);
            if timing.duration == 0.0 {
                spanned.extend(outer[first..=last].iter().map(|stage| stage.duration));
                timing.duration = length(&outer[first..=last]);
                if last + 1 < outer.len() {
                    timing.duration += timing.fade_out;
                } else {
                    timing.stay |= timing.fade_out == 0.0;
                }
            }
        }
        let own = &layer.script().stages;
        let length = (!own.is_empty()).then(|| length(own));
        if let Some(length) = length {
            timing.stay = true;
            if timing.duration == 0.0 {
                timing.duration = length / timing.speed;
            }
        } else if layer.effect.kind() == EffectKind::Transition {
            timing = timing.for_transition(layer.effect.info().shortest);
        }
        Ok(Self {
            timing,
            spanned,
            length,
        })
    }

    /// Whether the layer has stages of its own.
    pub(crate) fn is_timeline(&self) -> bool {
        self.length.is_some()
    }

    /// The layer's moment, or `None` while it is hidden. A timeline follows `drive`, if there is
    /// one, in place of the clock.
    pub(crate) fn at(&self, outer: Clock, drive: Option<f32>) -> Option<Moment> {
        let mut moment = match drive.filter(|_| self.is_timeline()) {
            Some(progress) => self.timing.driven(outer, progress),
            None => self.timing.at(outer)?,
        };
        if self.spanned.len() > 1 || (self.spanned.len() == 1 && self.timing.fade_out > 0.0) {
            moment.progress = self.across_stages(self.timing.elapsed(outer));
        }
        if let Some(length) = self.length {
            moment.clock.time = f64::from(moment.progress) * length;
        }
        Some(moment)
    }

    /// The clock inside the layer, whether it shows or not.
    pub(crate) fn enter(&self, outer: Clock, drive: Option<f32>) -> Clock {
        let moment = self.at(outer, drive);
        moment.map_or_else(|| self.timing.enter(outer), |moment| moment.clock)
    }

    /// Progress that gives each stage an equal share, and is eased within each.
    fn across_stages(&self, mut elapsed: f64) -> f32 {
        let mut passed = 0.0;
        for duration in &self.spanned {
            passed += self.timing.easing.apply(unit((elapsed / duration) as f32));
            elapsed -= duration;
        }
        self.timing.directed(passed / self.spanned.len() as f32)
    }
}

/// The first and last stage of `name` or `first..last`, where either end may be left open.
fn span(text: &str, stages: &[Stage]) -> Result<(usize, usize), Error> {
    if stages.is_empty() {
        return Err(Error::NoStages(text.into()));
    }
    let names: Vec<_> = stages.iter().map(|stage| stage.name.as_str()).collect();
    let find = |name: &str, open: usize| match name.trim() {
        "" => Ok(open),
        name => names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::UnknownStage {
                name: name.into(),
                known: format!("{names:?}"),
            }),
    };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (find(first, 0)?, find(last, names.len() - 1)?);
    if first > last {
        return Err(Error::BackwardStages(text.into()));
    }
    Ok((first, last))
}
