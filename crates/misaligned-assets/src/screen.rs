//! Terminal screens: a stack of cell-grid effects, as phosphor behind glass.
//!
//! `misaligned-terminal` fills a grid of cells. Cells go to the device, not pixels, and the shader
//! draws their glyphs from an atlas. Screens with the same inputs share one *channel*, which
//! is drawn once for all of them.

mod channel;
mod channels;
pub(crate) mod components;
mod encoding;
mod key;
mod material;
pub(crate) mod plugin;
pub(crate) mod records;
mod state;
