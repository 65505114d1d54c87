//! Tunables that are arbitrary serde data.

use serde::{Serialize, de::DeserializeOwned};
use toml::{de::ValueDeserializer, ser::ValueSerializer};

use crate::{Kind, Tunable, Value, nearest};

/// Makes a serde type a [`Tunable`](crate::Tunable) of kind [`Data`](crate::Kind::Data).
///
/// Such a value is always replaced whole, and its serde error becomes the cause in ours. Every
/// value of the type must have a TOML form, so it cannot be a bare `None`. A `Vec` of serde data
/// is a tunable already.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Route(Vec<[f32; 3]>);
///
/// misaligned_preset::data_tunable!(Route);
/// ```
#[macro_export]
macro_rules! data_tunable {
    ($ty:ty) => {
        impl $crate::Tunable for $ty {
            fn kind(&self) -> $crate::Kind {
                $crate::Kind::Data
            }

            fn to_value(&self) -> $crate::Value {
                $crate::__private::to_value(self)
            }

            fn set_value(
                &mut self,
                value: $crate::Value,
            ) -> ::core::result::Result<(), ::std::string::String> {
                $crate::__private::from_value(self, value)
            }

            fn fault_offset(
                &self,
                source: $crate::__private::ValueDeserializer<'_>,
            ) -> ::core::option::Option<usize> {
                $crate::__private::fault_offset::<Self>(source)
            }
        }
    };
}

impl<T: Serialize + DeserializeOwned> Tunable for Vec<T> {
    fn kind(&self) -> Kind {
        Kind::Data
    }

    fn to_value(&self) -> Value {
        to_value(self)
    }

    fn set_value(&mut self, value: Value) -> Result<(), String> {
        from_value(self, value)
    }

    fn fault_offset(&self, source: ValueDeserializer<'_>) -> Option<usize> {
        fault_offset::<Self>(source)
    }
}

/// Serialises `data`. Data with no TOML form becomes a string that says why.
pub fn to_value<T: Serialize>(data: &T) -> Value {
    // Through text, because `Value::try_from` widens an f32 0.3 to 0.30000001192092896.
    let mut text = String::new();
    let parsed = match data.serialize(ValueSerializer::new(&mut text)) {
        Ok(_) => text.parse::<Value>().map_err(|e| e.message().to_owned()),
        Err(error) => Err(error.to_string()),
    };
    parsed.unwrap_or_else(|cause| Value::String(format!("<no TOML form: {cause}>")))
}

/// Deserialises `value` into `slot`, which is untouched on failure.
pub fn from_value<T: DeserializeOwned>(slot: &mut T, value: Value) -> Result<(), String> {
    *slot = T::deserialize(value).map_err(|error| explain(&error))?;
    Ok(())
}

/// The byte offset at which `source` fails to be a `T`.
pub fn fault_offset<T: DeserializeOwned>(source: ValueDeserializer<'_>) -> Option<usize> {
    Some(T::deserialize(source).err()?.span()?.start)
}

/// Puts a serde error on one line, adding the nearest name where it lists the valid ones.
fn explain(error: &toml::de::Error) -> String {
    let mut text = error.to_string().lines().collect::<Vec<_>>().join(" ");
    let message = error.message();
    if message.starts_with("unknown field `") || message.starts_with("unknown variant `") {
        let mut quoted = message.split('`').skip(1).step_by(2);
        if let Some(name) = quoted.next().and_then(|given| nearest(given, quoted)) {
            text += &format!("; did you mean `{name}`?");
        }
    }
    text
}
