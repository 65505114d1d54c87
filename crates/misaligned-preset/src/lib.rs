//! Tunables that are declared once, and TOML presets that set them.
//!
//! A *tunable* is a field with a default, a help text and, for numbers, a range and a unit. A
//! settings panel, the file format, `--set KEY=VALUE` and a reference page all come from that one
//! declaration. This crate knows nothing of what is being tuned.
//!
//! # Declaring
//!
//! [`tunables!`] declares a group and [`choices!`] an enum of names. A field may also be a number,
//! a vector, a flag, text, an [`Rgb`], a [`Curve`] or a [`Gradient`], and any other serde type
//! joins in through [`data_tunable!`]. A crate that uses these macros depends on `serde` itself.
//!
//! ```
//! use misaligned_preset::{Rgb, Value, assign, choices, describe, get, tunables};
//!
//! choices! {
//!     /// A set of lights.
//!     pub enum Rig {
//!         /// Even studio light.
//!         Bright = "bright",
//!         /// One dim lamp.
//!         Dark = "dark",
//!     }
//! }
//!
//! tunables! {
//!     /// What surrounds the subject.
//!     pub struct Stage {
//!         /// Side of the floor.
//!         pub size: f32 = 8.0, 1.0..=100.0, "m";
//!         /// Colour of the floor.
//!         pub floor: Rgb = Rgb::hex(0x202428);
//!         /// Which lights are on.
//!         pub rig: Rig = Rig::Bright;
//!     }
//! }
//!
//! let mut stage = Stage::default();
//! assign(&mut stage, "rig=dark")?;
//! assert_eq!(stage.rig, Rig::Dark);
//! assert_eq!(get(&stage, "size")?, Value::Float(8.0));
//! assert_eq!(describe::<Stage>()[0].help, "Side of the floor.");
//!
//! let error = assign(&mut stage, "sise=3").unwrap_err();
//! assert_eq!(error.to_string(), "unknown key `sise`; did you mean `size`?");
//! # Ok::<(), misaligned_preset::KeyError>(())
//! ```
//!
//! # Using the declaration
//!
//! | To | Call |
//! |---|---|
//! | Build a panel | [`describe`], [`get`], [`set`] |
//! | Take a command line | [`assign`], [`set_text`], [`parse_number`] |
//! | Sweep or ramp a number | [`set_number`] |
//! | Keep a running game safe from values written in code | [`clamp`](clamp()) |
//! | Write a whole preset, or a manual page | [`to_toml`], [`try_to_toml`], [`reference`](reference()) |
//! | Read and write files | [`Library`], [`parse`], [`write_atomic`], [`WriteBatch`] |
//! | Reload one table of a preset in another program | [`TableWatcher`] |
//! | Edit a preset: undo, save, reload, recover | [`Draft`] |
//!
//! # Preset files
//!
//! A preset holds only what differs from its base:
//!
//! ```toml
//! version = 1          # 1 when absent
//! base = "both"        # a built-in, or a path relative to this file
//!
//! [camera]
//! focus.y = 0.5        # one part of a vector
//!
//! [look]
//! file = "cold.toml"   # in the tables that the library names in `includes`
//!
//! [look.thought]
//! viscosity = 0.6
//! ```
//!
//! Later wins: the defaults, the base (after its own base), an included file, the preset's own
//! keys. Names may be in any letter case, and a byte-order mark or CRLF line ends change nothing.
//! The first mistake stops the load, with one line that gives the file, the line and the cause.

mod advice;
mod choice;
mod clamp;
mod curve;
mod descriptor;
mod draft;
mod file;
mod gradient;
mod key;
mod kind;
mod nearest;
mod print;
mod ramp;
mod rgb;
mod text;
mod tunable;

pub use advice::parse_number;
pub use choice::{UnknownChoice, choose};
pub use clamp::clamp;
pub use curve::Curve;
pub use descriptor::{Descriptor, describe};
pub use draft::{Conflict, Draft, SaveError, Side};
pub use file::{
    Library, MAX_BYTES, PresetError, Problem, TableWatcher, VERSION, WriteBatch, block_writes,
    parse, require_values, write_atomic, write_atomic_with,
};
pub use gradient::Gradient;
pub use key::{KeyError, assign, get, set, set_number, set_text};
pub use kind::{Kind, ValueError};
pub use nearest::nearest;
pub use print::{reference, to_toml, try_to_toml};
pub use rgb::{ParseRgbError, Rgb};
pub use toml::Value;
pub use tunable::Tunable;

/// What the macros expand to. No part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::tunable::data::{fault_offset, from_value, to_value};
    pub use crate::tunable::group::{Field, to_table};
    pub use crate::tunable::number::Ranged;
    pub use toml::de::ValueDeserializer;
}
