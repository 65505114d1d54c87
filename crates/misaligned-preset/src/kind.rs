//! The kinds of tunable, and the values each accepts.

use std::fmt;

use crate::{
    Curve, Gradient, Rgb, UnknownChoice, Value, choose,
    nearest::{excerpt, printable},
    ramp,
};

/// The values a tunable takes. Ranges include both ends.
///
/// It displays as a phrase, such as "a number from 0 to 1".
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// A finite number.
    Number {
        /// The least value.
        min: f64,
        /// The greatest value.
        max: f64,
    },
    /// A whole number.
    Integer {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// An array of numbers, whose parts are also keys: `.x`, `.y` and `.z`.
    Vector {
        /// The number of parts.
        len: usize,
        /// The least value of each part.
        min: f64,
        /// The greatest value of each part.
        max: f64,
    },
    /// True or false.
    Flag,
    /// An [`Rgb`], as a string.
    Colour,
    /// A [`Curve`], as an array of `[x, y]`.
    Curve,
    /// A [`Gradient`], as an array of `[place, "#RRGGBB"]`.
    Gradient,
    /// Any string.
    Text,
    /// One of these names, as a string.
    Choice(Vec<&'static str>),
    /// Serde data of any shape, replaced whole.
    Data,
}

/// Why a value does not suit its key.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ValueError {
    /// It has the wrong type or shape.
    #[error("expected {expected}, found {found}")]
    WrongType {
        /// What the key takes.
        expected: Kind,
        /// The value as TOML.
        found: String,
    },
    /// It lies outside the range.
    #[error("{found} is out of range; expected {expected}")]
    OutOfRange {
        /// What the key takes.
        expected: Kind,
        /// The value as TOML.
        found: String,
    },
    /// It is, or holds, NaN or an infinity.
    #[error("{found} is not a finite number")]
    NotFinite {
        /// The number as TOML.
        found: String,
    },
    /// It names none of the choices.
    #[error(transparent)]
    Choice(#[from] UnknownChoice),
    /// The type itself refused it, for this reason.
    #[error("{}", printable(.0))]
    Refused(String),
}

impl Kind {
    /// Checks `value`, and returns it in the plain form that `Tunable::set_value` is promised.
    pub(crate) fn admit(&self, value: Value) -> Result<Value, ValueError> {
        if let Some(number) = first_non_finite(&value) {
            return Err(ValueError::NotFinite {
                found: quote(number),
            });
        }
        let wrong_type = || ValueError::WrongType {
            expected: self.clone(),
            found: quote(&value),
        };
        let out_of_range = || ValueError::OutOfRange {
            expected: self.clone(),
            found: quote(&value),
        };
        let number = |part: &Value, min: f64, max: f64| {
            let number = as_number(part).ok_or_else(wrong_type)?;
            within(number, min, max)
                .map(Value::Float)
                .ok_or_else(out_of_range)
        };
        let integer = |whole: i128, min: i64, max: i64| {
            let fitting = i64::try_from(whole)
                .ok()
                .filter(|whole| (min..=max).contains(whole));
            fitting.map(Value::Integer).ok_or_else(out_of_range)
        };
        match (self, &value) {
            (&Self::Number { min, max }, _) => number(&value, min, max),
            (&Self::Integer { min, max }, &Value::Integer(whole)) => {
                integer(whole.into(), min, max)
            }
            (&Self::Integer { min, max }, &Value::Float(whole)) if whole.fract() == 0.0 => {
                integer(whole as i128, min, max)
            }
            (&Self::Vector { len, min, max }, Value::Array(parts)) if parts.len() == len => {
                let parts = parts.iter().map(|part| number(part, min, max));
                parts.collect::<Result<_, _>>().map(Value::Array)
            }
            (Self::Colour, Value::String(text)) => match text.parse::<Rgb>() {
                Ok(colour) => Ok(Value::String(colour.to_string())),
                Err(_) => Err(wrong_type()),
            },
            (Self::Curve, Value::Array(points)) => ramp::admit::<Curve>(self, points),
            (Self::Gradient, Value::Array(stops)) => ramp::admit::<Gradient>(self, stops),
            (Self::Choice(names), Value::String(name)) => Ok(names[choose(name, names)?].into()),
            (Self::Flag, Value::Boolean(_)) | (Self::Text, Value::String(_)) | (Self::Data, _) => {
                Ok(value)
            }
            _ => Err(wrong_type()),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { min, max } => {
                write!(
                    formatter,
                    "a number from {} to {}",
                    brief(*min),
                    brief(*max)
                )
            }
            Self::Integer { min, max } => write!(formatter, "a whole number from {min} to {max}"),
            Self::Vector { len, min, max } => {
                write!(
                    formatter,
                    "{len} numbers, each from {} to {}",
                    brief(*min),
                    brief(*max)
                )
            }
            Self::Flag => formatter.write_str("true or false"),
            Self::Colour => formatter.write_str("a colour, \"#RRGGBB\""),
            Self::Curve => write!(
                formatter,
                "{} to {} points [x, y], each number from 0 to 1, x rising",
                Curve::MIN_POINTS,
                Curve::MAX_POINTS
            ),
            Self::Gradient => write!(
                formatter,
                "{} to {} stops [place, \"#RRGGBB\"], places in order from 0 to 1",
                Gradient::MIN_STOPS,
                Gradient::MAX_STOPS
            ),
            Self::Text => formatter.write_str("text"),
            Self::Choice(names) => write!(formatter, "one of {}", names.join(", ")),
            Self::Data => formatter.write_str("TOML data"),
        }
    }
}

/// `number` if it is in range, or the end that it misses by no more than f32 rounding: a slider
/// that holds an f32 0.3 must be able to reach a maximum of 0.3.
fn within(number: f64, min: f64, max: f64) -> Option<f64> {
    let end = match number {
        _ if number < min => min,
        _ if number > max => max,
        _ => return Some(number),
    };
    ((end as f32).is_finite() && end as f32 == number as f32).then_some(end)
}

fn as_number(value: &Value) -> Option<f64> {
    value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))
}

fn first_non_finite(value: &Value) -> Option<&Value> {
    match value {
        Value::Float(number) if !number.is_finite() => Some(value),
        Value::Array(items) => items.iter().find_map(first_non_finite),
        Value::Table(table) => table.values().find_map(first_non_finite),
        _ => None,
    }
}

/// A number with no trailing `.0` and no long run of zeros.
fn brief(number: f64) -> String {
    let debug = format!("{number:?}");
    debug.strip_suffix(".0").unwrap_or(&debug).to_owned()
}

/// A value as a message shows it.
pub(crate) fn quote(value: &Value) -> String {
    match value {
        Value::Float(number) if number.is_finite() => format!("{number:?}"),
        Value::Datetime(moment) => moment.to_string(),
        _ => excerpt(&value.to_string()),
    }
}
