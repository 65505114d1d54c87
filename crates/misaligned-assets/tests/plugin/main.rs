//! The plugin in someone else's app.

mod alone;
mod cameras;
mod chaos;
mod compositing;
mod flashes;
mod inputs;
mod levels;
mod lifetime;
mod lights;
mod merging;
mod motion;
mod overrides;
mod picking;
mod pictures;
mod places;
mod retention;
mod room;
mod screens;
mod shader_errors;
mod surfaces;
#[expect(dead_code, reason = "the terminal crate's tests use the rest")]
#[path = "../../../misaligned-terminal/tests/terminal/wcag.rs"]
mod wcag;
mod world;
