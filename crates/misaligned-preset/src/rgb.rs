//! Colours.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Kind, Tunable, Value, nearest::excerpt, tunable::data::from_value};

/// An sRGB colour, written `"#RRGGBB"`. The `#` is optional on reading, as shells dislike it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Red, green and blue in linear light, each from 0 to 1.
    pub fn to_linear(self) -> [f32; 3] {
        self.0.map(|byte| match f32::from(byte) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            encoded => (1.0 + (encoded - 1.0) / 1.055).powf(2.4),
        })
    }
}

/// Text that is not a colour.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a colour; write it as \"#RRGGBB\"", excerpt(.0))]
pub struct ParseRgbError(String);

impl FromStr for Rgb {
    type Err = ParseRgbError;

    fn from_str(text: &str) -> Result<Self, ParseRgbError> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self::hex(rgb)),
            _ => Err(ParseRgbError(text.to_owned())),
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02X}{green:02X}{blue:02X}")
    }
}

impl Serialize for Rgb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rgb {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

impl Tunable for Rgb {
    fn kind(&self) -> Kind {
        Kind::Colour
    }

    fn to_value(&self) -> Value {
        Value::String(self.to_string())
    }

    fn set_value(&mut self, value: Value) -> Result<(), String> {
        from_value(self, value)
    }
}
