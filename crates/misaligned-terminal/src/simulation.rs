//! The machinery that several simulated effects share.

pub(crate) mod episode;
pub(crate) mod escape;
pub(crate) mod furnace;
pub(crate) mod lattice;
pub(crate) mod stretch;
