//! Thought: wet ivory liquid that stands in pools and runs along routes.
//!
//! A flow is cut into *tiles*, each one cycle of its pattern, which travel with the liquid. Kernels
//! shape a tile in route space (along, across, up) as a row of *rings*. The vertex shader places a
//! shared mesh on those rings: a tube, or at high rate a baked frame of the sheet.

mod bakes;
pub(crate) mod components;
pub(crate) mod contacts;
pub(crate) mod draw {
    pub(super) mod meshes;
    pub(crate) mod specs;
}
mod fit {
    pub(super) mod basin;
    pub(super) mod drape;
}
pub(crate) mod flow;
mod levels;
pub(crate) mod look_rows;
pub(crate) mod outline;
mod plan;
pub(crate) mod plugin;
mod pool;
#[cfg(test)]
mod ring_tests;
mod route_updates;
pub(crate) mod shape {
    mod comet;
    pub(crate) mod kernels;
    pub(crate) mod profile;
    pub(crate) mod route;
    mod slugs;
}
mod stand_ins;
pub(crate) mod state;
pub(crate) mod tables;
