//! Reading and writing tunables by dotted key, in any letter case.

pub(crate) mod place;
mod typed;

use crate::{
    Kind, Tunable, Value, ValueError,
    nearest::{excerpt, hint},
};
use place::Place;

/// Why a key could not be read or set. A failed call changes nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    /// There is no such key.
    #[error("unknown key `{}`{}", excerpt(key), advice(nearest.as_deref(), valid))]
    Unknown {
        /// The key as given.
        key: String,
        /// The whole key that was probably meant.
        nearest: Option<String>,
        /// The names that are valid where the key goes wrong.
        valid: Vec<&'static str>,
    },
    /// The key names a table, and was given a value.
    #[error("`{key}` is a table, not a value; its keys are {}", keys.join(", "))]
    IsTable {
        /// The table's key.
        key: String,
        /// The names in it.
        keys: Vec<&'static str>,
    },
    /// The value does not suit the key.
    #[error("`{key}`: {cause}")]
    Value {
        /// The key.
        key: String,
        /// What is wrong with the value.
        cause: ValueError,
    },
    /// [`set_number`] was given a key that is not a single number.
    #[error(
        "`{key}` is not a single number: it takes {kind}{}",
        part_advice(key, kind)
    )]
    NotNumeric {
        /// The key.
        key: String,
        /// What it takes.
        kind: Kind,
    },
    /// [`assign`] was given this text, which has no `=`.
    #[error("expected KEY=VALUE, found `{}`", excerpt(.0))]
    NotAnAssignment(String),
}

fn advice(nearest: Option<&str>, valid: &[&str]) -> String {
    if nearest.is_some() || valid.is_empty() {
        hint(nearest)
    } else {
        format!("; the keys there are {}", valid.join(", "))
    }
}

fn part_advice(key: &str, kind: &Kind) -> String {
    match kind {
        Kind::Vector { .. } => format!("; name one part, such as `{key}.x`"),
        _ => String::new(),
    }
}

/// The value at `key`. The key of a group gives its whole table.
///
/// # Errors
///
/// If there is no such key.
pub fn get<T: Tunable>(root: &T, key: &str) -> Result<Value, KeyError> {
    Ok(Place::find(root, key)?.read(root))
}

/// Sets `key`, after checking the value's type and range.
///
/// `1` will do for `1.0`, and `3.0` for `3`. Keys and choices may be in any letter case. One part
/// of a vector is `key.x`, `key.y` or `key.z`.
///
/// # Errors
///
/// If the key is unknown or names a table, or the value does not suit it. NaN and the infinities
/// suit no key.
pub fn set<T: Tunable>(root: &mut T, key: &str, value: Value) -> Result<(), KeyError> {
    Place::find(root, key)?.write(root, value)
}

/// Sets `key` from a value as it is typed on a command line.
///
/// Choices and colours need no quotes. Text is taken exactly as given, even if it looks like a
/// number. A vector is `1,2,3` or `[1,2,3]`, and a curve, a gradient or data is an inline TOML
/// value.
///
/// # Errors
///
/// As [`set`].
pub fn set_text<T: Tunable>(root: &mut T, key: &str, text: &str) -> Result<(), KeyError> {
    let place = Place::find(root, key)?;
    let value = typed::read(place.leaf_kind()?, text).map_err(|cause| place.refuse(cause))?;
    place.write(root, value)
}

/// Sets a numeric key, rounding to the nearest whole number if it takes integers.
///
/// # Errors
///
/// As [`set`], and if the key is not a number, an integer or one part of a vector.
pub fn set_number<T: Tunable>(root: &mut T, key: &str, number: f64) -> Result<(), KeyError> {
    let place = Place::find(root, key)?;
    let number = match place.leaf_kind()? {
        Kind::Number { .. } => number,
        Kind::Integer { .. } => number.round(),
        kind => {
            return Err(KeyError::NotNumeric {
                key: place.key.clone(),
                kind: kind.clone(),
            });
        }
    };
    place.write(root, Value::Float(number))
}

/// Applies `KEY=VALUE`, split at the first `=`.
///
/// # Errors
///
/// As [`set_text`], and if there is no `=`.
pub fn assign<T: Tunable>(root: &mut T, assignment: &str) -> Result<(), KeyError> {
    match assignment.split_once('=') {
        Some((key, text)) => set_text(root, key, text),
        None => Err(KeyError::NotAnAssignment(assignment.to_owned())),
    }
}

/// The key of `name` inside the table `prefix`, which is empty at the top.
pub(crate) fn join(prefix: &str, name: &str) -> String {
    if prefix.is_empty() {
        name.to_owned()
    } else {
        format!("{prefix}.{name}")
    }
}
