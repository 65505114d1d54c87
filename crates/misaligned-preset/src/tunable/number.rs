//! Numbers and vectors: the tunables that have a range.

use std::ops::RangeInclusive;

use super::data::from_value;
use crate::{Kind, Tunable, Value};

/// A tunable that can be declared with a range.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number or a vector, so it takes no range"
)]
pub trait Ranged {
    /// The type of the range's ends.
    type End;

    /// The kind of a field with this range.
    fn kind_within(range: RangeInclusive<Self::End>) -> Kind;

    /// Whether every part lies in the range.
    fn is_within(&self, range: RangeInclusive<Self::End>) -> bool;
}

/// The f64 that prints as `narrow` does, and narrows back to the same bits.
fn widen(narrow: f32) -> f64 {
    // The filter catches the rare decimal that rounds differently by way of an f64.
    let decimal = narrow.to_string().parse::<f64>().ok();
    decimal
        .filter(|wide| *wide as f32 == narrow)
        .unwrap_or(f64::from(narrow))
}

/// TOML integers are signed 64-bit, so that is where every integer range ends.
fn saturate(integer: impl TryInto<i64>) -> i64 {
    integer.try_into().unwrap_or(i64::MAX)
}

macro_rules! scalars {
    ($($ty:ty),+ => $kind:ident, $value:ident, $convert:path, $is_writable:expr) => {$(
        impl Ranged for $ty {
            type End = Self;

            fn kind_within(range: RangeInclusive<Self>) -> Kind {
                Kind::$kind { min: $convert(*range.start()), max: $convert(*range.end()) }
            }

            #[inline]
            fn is_within(&self, range: RangeInclusive<Self>) -> bool {
                range.contains(self)
            }
        }

        impl Tunable for $ty {
            fn kind(&self) -> Kind {
                Self::kind_within(Self::MIN..=Self::MAX)
            }

            fn to_value(&self) -> Value {
                Value::$value($convert(*self))
            }

            fn set_value(&mut self, value: Value) -> Result<(), String> {
                from_value(self, value)
            }

            #[inline]
            fn in_range(&self) -> bool {
                $is_writable(*self)
            }
        }
    )+};
}

fn fits_toml(integer: impl TryInto<i64>) -> bool {
    integer.try_into().is_ok()
}

scalars!(f32 => Number, Float, widen, f32::is_finite);
scalars!(f64 => Number, Float, f64::from, f64::is_finite);
scalars!(u8, u16, u32, u64, usize, i32, i64 => Integer, Integer, saturate, fits_toml);

macro_rules! vectors {
    ($($len:literal),+) => {$(
        impl Ranged for [f32; $len] {
            type End = f32;

            fn kind_within(range: RangeInclusive<f32>) -> Kind {
                Kind::Vector { len: $len, min: widen(*range.start()), max: widen(*range.end()) }
            }

            #[inline]
            fn is_within(&self, range: RangeInclusive<f32>) -> bool {
                self.iter().all(|part| range.contains(part))
            }
        }

        impl Tunable for [f32; $len] {
            fn kind(&self) -> Kind {
                Self::kind_within(f32::MIN..=f32::MAX)
            }

            fn to_value(&self) -> Value {
                Value::Array(self.iter().map(Tunable::to_value).collect())
            }

            fn set_value(&mut self, value: Value) -> Result<(), String> {
                from_value(self, value)
            }

            #[inline]
            fn in_range(&self) -> bool {
                self.iter().all(Tunable::in_range)
            }
        }
    )+};
}

vectors!(2, 3);
