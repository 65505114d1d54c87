//! Simulations on a fixed tick, drawn through a raster.

pub(crate) mod doom_fire;
pub(crate) mod fire;
pub(crate) mod flaming_text;
pub(crate) mod gray_scott;
pub(crate) mod spin_lattice;
