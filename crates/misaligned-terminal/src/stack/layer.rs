//! One layer of a stack.

use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut, Range},
};

use misaligned_preset::{UnknownChoice, Value, data_tunable, tunables};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Blend, Ramps, Stage, Timing, styled};
use crate::{Content, EffectId, EffectInfo, Size, effects, screen::Memory};

styled! {
    /// An effect, and how it is laid over the layers beneath.
    pub struct Layer {
        /// What to draw. `none` makes a group of the inner layers.
        pub effect: EffectId = EffectId::from(&effects::scenes::none::ENTRY);
        /// The effect's parameters, where they differ from its defaults.
        pub params: Params = Params::default();
        /// For `opacity` or a numeric parameter, the values that it passes through as the layer
        /// runs.
        pub ramps: Ramps = Ramps::default();
        /// How strongly the layer shows.
        pub opacity: f32 = 1.0, 0.0..=1.0;
        /// How its colours combine with those beneath.
        pub blend: Blend = Blend::Normal;
        /// The part of the screen that it covers.
        pub region: Region = Region::default();
        /// When it shows.
        pub timing: Timing = Timing::default();
        /// The enclosing timeline's stage that it shows in, or a run of them as `first..last`.
        pub stage: String = String::new();
        /// Named stages, which make a group a timeline.
        pub stages: Vec<Stage> = Vec::new();
        /// Content for this layer and its inner ones, in place of the screen's.
        pub text: Content = Content::default();
        /// Inner layers: the members of a group, or the picture that a transition leads to.
        pub layers: Layers = Layers::default();
    }
}

impl Layer {
    /// An effect with its defaults, over the whole screen, for ever.
    pub fn new(effect: EffectId) -> Self {
        Self {
            effect,
            ..Self::default()
        }
    }

    /// As [`new`](Self::new), by id. The error offers the nearest one.
    pub fn named(id: &str) -> Result<Self, UnknownChoice> {
        id.parse().map(Self::new)
    }

    pub(crate) fn of(info: &'static EffectInfo) -> Self {
        Self::new(info.into())
    }

    /// The layer with one parameter set. It is checked when a screen is made.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.params.0.insert(name.to_owned(), value.into());
        self
    }

    /// The layer with `opacity` or a numeric parameter passing through `values` as it runs.
    pub fn ramping(mut self, name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        self.ramps
            .0
            .insert(name.to_owned(), values.into_iter().collect());
        self
    }

    /// The layer that holds this one's stages and inner layers: a sequence's timeline, or itself.
    pub(crate) fn script(&self) -> &Self {
        self.effect.info().timeline().unwrap_or(self)
    }

    /// How the layer looks back, for itself or on behalf of the layers of its timeline.
    pub(crate) fn memory(&self) -> Option<Memory> {
        let script = self.script();
        let inner = script.layers.iter().filter(|_| !script.stages.is_empty());
        let mut wanted = inner.filter_map(|layer| layer.effect.info().memory);
        self.effect
            .info()
            .memory
            .or_else(|| wanted.find(|memory| memory.beneath_timeline))
    }

    /// The layer, starting at `start` and lasting `duration` seconds.
    pub fn during(mut self, start: f64, duration: f64) -> Self {
        (self.timing.start, self.timing.duration) = (start, duration);
        self
    }

    /// The layer with these inner layers.
    pub fn holding(self, layers: impl IntoIterator<Item = Self>) -> Self {
        let layers = layers.into_iter().collect();
        Self { layers, ..self }
    }
}

/// An effect's parameters, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Params(pub BTreeMap<String, Value>);

data_tunable!(Params);

/// Layers, from the bottom up. Reading them from a file checks each, so that an error has a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Layers(pub Vec<Layer>);

data_tunable!(Layers);

impl<'de> Deserialize<'de> for Layers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let layers = Vec::<Checked>::deserialize(deserializer)?;
        Ok(layers.into_iter().map(|Checked(layer)| layer).collect())
    }
}

struct Checked(Layer);

impl<'de> Deserialize<'de> for Checked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The check runs inside a visitor, where the deserializer still knows the table's place.
        struct Table;

        impl<'de> de::Visitor<'de> for Table {
            type Value = Checked;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a layer's table")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Checked, A::Error> {
                let layer = Layer::deserialize(de::value::MapAccessDeserializer::new(map))?;
                layer.check().map_err(de::Error::custom)?;
                Ok(Checked(layer))
            }
        }

        deserializer.deserialize_struct("Layer", &[], Table)
    }
}

impl FromIterator<Layer> for Layers {
    fn from_iter<I: IntoIterator<Item = Layer>>(layers: I) -> Self {
        Self(layers.into_iter().collect())
    }
}

impl Deref for Layers {
    type Target = Vec<Layer>;

    fn deref(&self) -> &Vec<Layer> {
        &self.0
    }
}

impl DerefMut for Layers {
    fn deref_mut(&mut self) -> &mut Vec<Layer> {
        &mut self.0
    }
}

tunables! {
    /// A rectangle, in fractions of whatever encloses the layer.
    #[derive(Copy)]
    pub struct Region {
        /// The left edge.
        pub x: f32 = 0.0, 0.0..=1.0;
        /// The top edge.
        pub y: f32 = 0.0, 0.0..=1.0;
        /// The width.
        pub width: f32 = 1.0, 0.0..=1.0;
        /// The height.
        pub height: f32 = 1.0, 0.0..=1.0;
    }
}

impl Region {
    /// The columns and the rows that the region covers.
    pub(crate) fn on(self, size: Size) -> (Range<usize>, Range<usize>) {
        let span = |start: f32, length: f32, cells: usize| {
            let edge = |at: f32| ((at * cells as f32).round() as usize).min(cells);
            edge(start)..edge(start + length)
        };
        (
            span(self.x, self.width, size.columns()),
            span(self.y, self.height, size.rows()),
        )
    }
}
