//! Ways from one picture to another.

pub(crate) mod dissolve;
pub(crate) mod doom_melt;
pub(crate) mod match_cut;
pub(crate) mod melt;
pub(crate) mod quake_console;
pub(crate) mod reveal;
