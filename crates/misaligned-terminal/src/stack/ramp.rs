//! Numbers that change while a layer shows.

use std::collections::BTreeMap;

use misaligned_preset::{Kind, Tunable, Value, data_tunable, describe, set_number};
use serde::{Deserialize, Serialize};

use crate::{EffectInfo, Error, Layer};

/// The name that ramps the layer itself, and not its effect.
const OPACITY: &str = "opacity";

/// For `opacity` or a numeric parameter, the values that it passes through, evenly spaced over the
/// layer's progress.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ramps(pub BTreeMap<String, Vec<f64>>);

data_tunable!(Ramps);

/// A ramp that has been checked against the field it moves.
#[derive(Clone, Debug)]
pub(crate) struct Ramp {
    field: String,
    whole: bool,
    values: Vec<f64>,
}

impl Ramps {
    /// The ramp of the layer's opacity, if it has one.
    pub(crate) fn of_opacity(&self, info: &EffectInfo) -> Result<Option<Ramp>, Error> {
        let values = self.0.get(OPACITY);
        let ramp = values.map(|values| Ramp::new::<Layer>(OPACITY, values, info));
        ramp.transpose()
    }

    /// The ramps of the parameters of `E`.
    pub(crate) fn of<E: Tunable + Default>(&self, info: &EffectInfo) -> Result<Vec<Ramp>, Error> {
        let ramps = self.0.iter().filter(|(name, _)| *name != OPACITY);
        ramps
            .map(|(name, values)| Ramp::new::<E>(name, values, info))
            .collect()
    }
}

impl Ramp {
    fn new<T: Tunable + Default>(
        name: &str,
        values: &[f64],
        info: &EffectInfo,
    ) -> Result<Self, Error> {
        if values.len() < 2 {
            return Err(Error::ShortRamp(name.into()));
        }
        for &value in values {
            set_number(&mut T::default(), name, value).map_err(|cause| info.refuse(cause))?;
        }
        let field = name.to_ascii_lowercase();
        let whole = describe::<T>()
            .iter()
            .any(|known| known.key == field && matches!(known.kind, Kind::Integer { .. }));
        let values = values.to_vec();
        Ok(Self {
            field,
            whole,
            values,
        })
    }

    /// The value at a progress from 0 to 1.
    pub(crate) fn at(&self, progress: f32) -> f64 {
        let along = f64::from(progress) * (self.values.len() - 1) as f64;
        let index = (along as usize).min(self.values.len() - 2);
        let (from, to) = (self.values[index], self.values[index + 1]);
        (from + (to - from) * (along - index as f64)).clamp(from.min(to), from.max(to))
    }

    /// Sets the field of `effect` to its value at `progress`, and returns that value.
    pub(crate) fn apply(&self, effect: &mut dyn Tunable, progress: f32) -> f64 {
        let number = self.at(progress);
        let value = if self.whole {
            Value::Integer(number.round() as i64)
        } else {
            Value::Float(number)
        };
        if let Some(field) = effect.field_mut(&self.field) {
            // It lies between two values that the field has accepted.
            let _ = field.set_value(value);
        }
        number
    }
}
