//! The trait behind every field of a preset.

pub(crate) mod data;
pub(crate) mod group;
pub(crate) mod number;

use toml::de::ValueDeserializer;

use crate::{Kind, Value};
use group::Field;

/// A value that a preset, a command line or a panel can set.
///
/// It is implemented for the number types, `[f32; 2]`, `[f32; 3]`, `bool`, `String`,
/// [`Rgb`](crate::Rgb), [`Curve`](crate::Curve), [`Gradient`](crate::Gradient) and any `Vec` of
/// serde data, and by [`tunables!`](crate::tunables), [`choices!`](crate::choices) and
/// [`data_tunable!`](crate::data_tunable).
///
/// Implement it by hand for a choice whose names are known only at run time:
///
/// ```
/// use misaligned_preset::{Kind, Tunable, Value, assign, tunables};
///
/// fn registry() -> Vec<&'static str> {
///     vec!["rain", "melt"]
/// }
///
/// #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct EffectName(String);
///
/// impl Tunable for EffectName {
///     fn kind(&self) -> Kind {
///         Kind::Choice(registry())
///     }
///
///     fn to_value(&self) -> Value {
///         self.0.to_value()
///     }
///
///     fn set_value(&mut self, value: Value) -> Result<(), String> {
///         self.0.set_value(value)
///     }
/// }
///
/// tunables! {
///     struct Screen {
///         /// What the screen shows.
///         effect: EffectName = EffectName("rain".into());
///     }
/// }
///
/// let mut screen = Screen::default();
/// assign(&mut screen, "effect=MELT").unwrap();
/// assert_eq!(screen.effect.0, "melt");
/// assert!(assign(&mut screen, "effect=snow").is_err());
/// ```
pub trait Tunable {
    /// The values this type takes. A field's declared range narrows it.
    fn kind(&self) -> Kind;

    /// The value as a preset writes it.
    fn to_value(&self) -> Value;

    /// Stores a value. Call [`set`](crate::set) instead, which checks it first.
    ///
    /// What arrives here fits the [`Kind`] and is in its plain form: a float for a number, an
    /// integer for an integer, and a choice spelt as its list spells it.
    ///
    /// # Errors
    ///
    /// The reason for refusing the value, in which case `self` must be left as it was.
    fn set_value(&mut self, value: Value) -> Result<(), String>;

    /// The fields of a group, or `None` for a leaf.
    #[doc(hidden)]
    fn fields(&self) -> Option<&'static [Field]> {
        None
    }

    /// The field that [`fields`](Self::fields) lists under this identifier.
    #[doc(hidden)]
    fn field(&self, _ident: &str) -> Option<&dyn Tunable> {
        None
    }

    /// As [`field`](Self::field), for writing.
    #[doc(hidden)]
    fn field_mut(&mut self, _ident: &str) -> Option<&mut dyn Tunable> {
        None
    }

    /// Whether every number inside is finite and in range. Never allocates.
    #[doc(hidden)]
    fn in_range(&self) -> bool {
        true
    }

    /// Where in its file a refused value goes wrong, for values that span many lines.
    #[doc(hidden)]
    fn fault_offset(&self, _source: ValueDeserializer<'_>) -> Option<usize> {
        None
    }
}

impl Tunable for bool {
    fn kind(&self) -> Kind {
        Kind::Flag
    }

    fn to_value(&self) -> Value {
        Value::Boolean(*self)
    }

    fn set_value(&mut self, value: Value) -> Result<(), String> {
        data::from_value(self, value)
    }
}

impl Tunable for String {
    fn kind(&self) -> Kind {
        Kind::Text
    }

    fn to_value(&self) -> Value {
        Value::String(self.clone())
    }

    fn set_value(&mut self, value: Value) -> Result<(), String> {
        data::from_value(self, value)
    }
}
