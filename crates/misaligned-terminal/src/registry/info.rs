//! What the registry knows about one effect.

use misaligned_preset::{
    Descriptor, KeyError, Tunable, Value, describe, get, reference, set, set_text,
};

use super::{Applier, Cellwise, Drawer, Effect, EffectKind, showcase};
use crate::{Error, Layer, Palette, Raster, math::Dice, screen::Memory, stack::Ramp};

type Build<T> = fn(&Layer) -> Result<T, Error>;

/// One entry of the registry.
#[derive(Clone, Copy, Debug)]
pub struct EffectInfo {
    /// The name in presets and on command lines.
    pub id: &'static str,
    /// Its family.
    pub kind: EffectKind,
    /// What it shows, in a line.
    pub summary: &'static str,
    /// The palette it takes when none is chosen.
    pub palette: Palette,
    /// The raster it takes when none is chosen, if it draws through one.
    pub raster: Raster,
    pub(crate) in_place: bool,
    pub(crate) memory: Option<Memory>,
    pub(crate) timeline: Option<fn() -> &'static Layer>,
    pub(crate) stills: &'static [f64],
    pub(crate) shortest: f64,
    pub(crate) showcase: fn(Layer) -> Vec<Layer>,
    pub(crate) applier: Option<Build<Applier>>,
    describe: fn() -> Vec<Descriptor>,
    reference: fn() -> String,
    read: fn(&str, &str) -> Result<Value, KeyError>,
    pub(super) build: Build<Drawer>,
}

impl EffectInfo {
    pub(crate) const fn new<E: Effect + Tunable + Default>(
        id: &'static str,
        kind: EffectKind,
        summary: &'static str,
    ) -> Self {
        Self {
            id,
            kind,
            summary,
            palette: Palette::Rosedust,
            raster: Raster::HalfBlock,
            in_place: matches!(kind, EffectKind::Field | EffectKind::Automaton),
            memory: None,
            timeline: None,
            stills: match kind {
                EffectKind::Transition => &[1.3, 1.8, 2.3, 3.5],
                _ => &[2.0, 4.7, 9.3, 14.1],
            },
            shortest: 0.0,
            showcase: match kind {
                EffectKind::Filter => showcase::over_demo,
                EffectKind::Transition => showcase::to_and_fro,
                EffectKind::Sequence => showcase::looped,
                _ => |layer| vec![layer],
            },
            describe: describe::<E>,
            reference: reference::<E>,
            read: |name, text| {
                let mut effect = E::default();
                set_text(&mut effect, name, text)?;
                get(&effect, name)
            },
            applier: None,
            build: drawer::<E>,
        }
    }

    pub(crate) const fn palette(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    pub(crate) const fn raster(self, raster: Raster) -> Self {
        Self { raster, ..self }
    }

    /// Promises to leave an opaque grid opaque, as fields do, so that it may draw straight on one.
    pub(crate) const fn in_place(mut self) -> Self {
        self.in_place = true;
        self
    }

    /// Lets the effect act straight on a ratatui buffer.
    pub(crate) const fn cellwise<E: Cellwise + Tunable + Default>(mut self) -> Self {
        self.applier = Some(applier::<E>);
        self
    }

    /// Asks for the layers beneath as they were on the last `depth` ticks of a clock of `hertz`.
    pub(crate) const fn recalls(mut self, hertz: f64, depth: usize) -> Self {
        self.memory = Some(Memory {
            hertz,
            depth,
            beneath_timeline: false,
        });
        self
    }

    /// As [`recalls`](Self::recalls), but in a timeline it asks for what lies beneath the timeline.
    pub(crate) const fn replays(mut self, hertz: f64, depth: usize) -> Self {
        self.memory = Some(Memory {
            hertz,
            depth,
            beneath_timeline: true,
        });
        self
    }

    /// Sets the fewest seconds that a transition may take.
    pub(crate) const fn shortest(self, shortest: f64) -> Self {
        Self { shortest, ..self }
    }

    /// Replaces the layers that show the effect off, given a layer of the effect itself.
    pub(crate) const fn showcase(self, showcase: fn(Layer) -> Vec<Layer>) -> Self {
        Self { showcase, ..self }
    }

    /// Replaces the times at which the showcase is worth a picture.
    pub(crate) const fn stills(self, stills: &'static [f64]) -> Self {
        Self { stills, ..self }
    }

    /// For a sequence, the group of stages and layers that it stands for. Clone it to make a
    /// variation.
    pub fn timeline(&self) -> Option<&'static Layer> {
        self.timeline.map(|timeline| timeline())
    }

    /// Each parameter, with its default, range, unit and help.
    pub fn parameters(&self) -> Vec<Descriptor> {
        (self.describe)()
    }

    /// The parameters as a Markdown table.
    pub fn reference(&self) -> String {
        (self.reference)()
    }

    /// Reads a parameter's value as it is typed on a command line.
    pub fn parse_parameter(&self, name: &str, text: &str) -> Result<Value, Error> {
        (self.read)(name, text).map_err(|cause| self.refuse(cause))
    }

    pub(crate) fn refuse(&self, cause: KeyError) -> Error {
        Error::Parameter {
            effect: self.id,
            cause: cause.into(),
        }
    }
}

/// The layer's effect with its parameters set, a fresh state, and its ramps.
fn tuned<E: Effect + Tunable + Default>(layer: &Layer) -> Result<(E, E::State, Vec<Ramp>), Error> {
    let (info, mut effect) = (layer.effect.info(), E::default());
    for (name, value) in &layer.params.0 {
        set(&mut effect, name, value.clone()).map_err(|cause| info.refuse(cause))?;
    }
    Ok((effect, E::State::default(), layer.ramps.of::<E>(info)?))
}

fn applier<E: Cellwise + Tunable + Default>(layer: &Layer) -> Result<Applier, Error> {
    let (mut effect, mut state, ramps) = tuned::<E>(layer)?;
    Ok(Box::new(move |dice, progress, surface| {
        for ramp in &ramps {
            ramp.apply(&mut effect, progress);
        }
        effect.apply(&mut state, dice, progress, surface);
    }))
}

fn drawer<E: Effect + Tunable + Default>(layer: &Layer) -> Result<Drawer, Error> {
    let (mut effect, mut state, ramps) = tuned::<E>(layer)?;
    Ok(Box::new(move |frame| {
        for ramp in &ramps {
            // What an effect remembers from other parameters is stale.
            let value = ramp.apply(&mut effect, frame.progress);
            frame.epoch = Dice::new(frame.epoch).at(value.to_bits() as i64).bits();
        }
        effect.draw(&mut state, frame);
    }))
}
