//! Demoscene effects on a grid of character cells, with no renderer.
//!
//! A [`Stack`] of [`Layer`]s is plain data. A [`Screen`] turns it into a [`Grid`] for any time:
//!
//! ```
//! use misaligned_terminal::{Blend, Content, Layer, Mood, Screen, Stack};
//!
//! let stack = Stack::new([
//!     Layer { opacity: 0.4, ..Layer::named("plasma")? },
//!     Layer { blend: Blend::Add, ..Layer::named("rain")?.with("density", 0.3) },
//!     Layer::named("content")?.with("centered", true),
//!     Layer::named("scanlines")?,
//! ]);
//! let mut screen = Screen::new(stack, "80x24".parse()?, 7)?;
//! let grid = screen.render(2.0, Mood::default(), &Content::from_text("ALL IS WELL"));
//! assert!(grid.to_string().contains("WELL"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Draw in ratatui | [`Screen::widget`] |
//! | Write to a real terminal | [`AnsiWriter`] |
//! | Draw in pixels, or upload to a GPU | [`Atlas`], [`Grid::cells`], [`Screen::revision`] |
//! | Limit flashes in a film, or across screens | [`Screen::advance_at`], [`FlashLimiter`] |
//! | List the effects and their parameters | [`EffectId::catalog`], [`EffectInfo`] |
//! | Show one effect at its best | [`Stack::showcase`] |
//! | Drive a sequence from a game | [`Screen::set_progress`] |
//! | Read a screen from a preset | [`Terminal`] |
//! | Write an effect | [`EffectId::field`], [`Effect`] |
//!
//! # Guarantees
//!
//! - [`Screen::render`] gives the same frame for the same arguments, at any frame rate and after
//!   any seek. Frames may differ in their last bits between platforms.
//! - A steady frame allocates nothing.
//! - Unless [`Stack::flash_limit`] is switched off, [`Screen::advance`] and the widget show at most
//!   three flashes in a real second, whatever the stack, the content and the speed. See
//!   [`FlashLimiter`]. [`Screen::render`] gives stills, which are not limited.
//! - No cell holds a control character, or half of a wide one alone.
//!
//! # How a frame is made
//!
//! | Folder of `src/` | Its part |
//! |---|---|
//! | `stack` | The description of a screen, as data |
//! | `registry` | Finds each layer's effect by name |
//! | `screen` | Runs the layers for one time |
//! | `flash` | Limits the flashes of a sequence of grids |
//! | `effects`, `simulation` | The built-in effects, by family, and the machinery they share |
//! | `frame` | What an effect draws with: palettes, rasters and pens |
//! | `grid` | The cells that it draws on |
//! | `output`, `player` | Show a grid in a terminal, in pixels or in ratatui |
//!
//! # Features
//!
//! - `player` (default): the `misaligned-terminal` program, and the `player` module behind it.
//! - `tachyonfx`: `Screen::into_effect`.

#![warn(missing_debug_implementations, unnameable_types, unreachable_pub)]

mod effects;
mod error;
mod flash;
mod frame;
mod grid;
pub mod math;
mod output;
#[cfg(feature = "player")]
pub mod player;
mod registry;
mod screen;
mod simulation;
mod stack;

pub use error::Error;
pub use flash::FlashLimiter;
pub use frame::{
    Frame,
    palette::{Colors, Palette, Sample},
    raster::{Dither, Polar, Quality, Raster, Row},
};
pub use grid::{
    Cell, Grid, Size,
    color::{Color, Linear, luminance},
    content::Content,
    glyph::{Glyph, mosaic},
};
/// The crate that reads presets, and that parameters' values, descriptions and errors come from.
pub use misaligned_preset as preset;
pub use misaligned_preset::Rgb;
pub use output::{
    ansi::{AnsiWriter, ColorDepth},
    atlas::{Atlas, Tile},
    ratatui::{Dashboard, ScreenWidget},
};
pub use registry::{Effect, EffectId, EffectInfo, EffectKind, showcase::Highlight};
pub use screen::{Mood, Screen};
pub use stack::{
    Ambient, AmbientScene, Blend, Easing, Layer, Layers, Params, Ramps, Region, Stack, Stage,
    Terminal, Timing,
};
