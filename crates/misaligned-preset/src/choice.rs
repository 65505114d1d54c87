//! Enums that presets write by name.

use crate::nearest::{excerpt, hint, nearest, same_name};

/// Declares an enum whose variants are written by name.
///
/// It gets `Debug`, `Clone`, `Copy`, `PartialEq`, `Eq`, `Hash`, `ALL`, `name`, `Display`, `FromStr`
/// (in any letter case), serde by name and [`Tunable`](crate::Tunable). Further attributes pass
/// through.
///
/// ```
/// misaligned_preset::choices! {
///     /// A level of detail.
///     pub enum Level {
///         /// Everything.
///         Close = "close",
///         /// A glow.
///         Far = "far",
///     }
/// }
///
/// assert_eq!("FAR".parse(), Ok(Level::Far));
/// assert_eq!(Level::ALL[0].name(), "close");
/// ```
#[macro_export]
macro_rules! choices {
    ($(
        $(#[$($attr:tt)*])*
        $vis:vis enum $name:ident {
            $($(#[$($variant_attr:tt)*])* $variant:ident = $text:literal),+ $(,)?
        }
    )+) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        $(#[$($attr)*])*
        $vis enum $name {
            $($(#[$($variant_attr)*])* $variant,)+
        }

        impl $name {
            /// Every choice, in declaration order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name in presets and on command lines.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::UnknownChoice;

            fn from_str(name: &str) -> ::core::result::Result<Self, $crate::UnknownChoice> {
                $crate::choose(name, &[$($text),+]).map(|index| Self::ALL[index])
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                <::std::string::String as ::serde::Deserialize>::deserialize(deserializer)?
                    .parse()
                    .map_err(::serde::de::Error::custom)
            }
        }

        impl $crate::Tunable for $name {
            fn kind(&self) -> $crate::Kind {
                $crate::Kind::Choice(::std::vec![$($text),+])
            }

            fn to_value(&self) -> $crate::Value {
                $crate::Value::from(self.name())
            }

            fn set_value(
                &mut self,
                value: $crate::Value,
            ) -> ::core::result::Result<(), ::std::string::String> {
                $crate::__private::from_value(self, value)
            }
        }
    )+};
}

/// A name that is none of the choices.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not one of {}{}", excerpt(name), choices.join(", "), hint(*nearest))]
pub struct UnknownChoice {
    /// The name as given.
    pub name: String,
    /// The valid names.
    pub choices: Vec<&'static str>,
    /// The valid name that was probably meant.
    pub nearest: Option<&'static str>,
}

/// The index of `name` among `choices`, in any letter case.
///
/// # Errors
///
/// If it is not there; the error offers the nearest name.
pub fn choose(name: &str, choices: &[&'static str]) -> Result<usize, UnknownChoice> {
    let found = choices.iter().position(|choice| same_name(choice, name));
    found.ok_or_else(|| UnknownChoice {
        name: name.to_owned(),
        choices: choices.to_vec(),
        nearest: nearest(name, choices.iter().copied()),
    })
}
