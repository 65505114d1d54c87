//! Drives the built programs as their users do.

mod amount_read;
mod check;
mod errors;
mod films;
mod flashes;
mod game;
mod limits;
mod manual;
mod materials;
mod output_files;
mod pictures;
mod program;
mod recipes;
mod screens;
mod shots;
#[expect(dead_code, reason = "the terminal crate's tests use the rest")]
#[path = "../../../crates/misaligned-terminal/tests/terminal/wcag.rs"]
mod wcag;
mod window;
mod xvfb;
