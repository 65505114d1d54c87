//! The ways to show a grid: in a real terminal, in pixels, and in ratatui.

pub(crate) mod ansi;
pub(crate) mod atlas;
pub(crate) mod ratatui;
