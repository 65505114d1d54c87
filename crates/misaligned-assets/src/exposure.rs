//! Exposure: dry crimson dust, in the air and on the ground.
//!
//! Nothing is simulated. A mote's position is a function of its index and its age. A kernel
//! evaluates it once for each camera, and accumulates its coverage in a buffer. That buffer, the
//! haze and the settled stains are lit, and blended in depth order with the scene's own surfaces.

pub(crate) mod burst;
pub(crate) mod components;
pub(crate) mod draw {
    pub(super) mod meshes;
    pub(super) mod passes;
    pub(crate) mod specs;
    mod surface_depth;
    pub(crate) mod view_uniform;
    mod views;
}
mod enclosure;
pub(crate) mod history;
mod levels;
pub(crate) mod look_rows;
mod plan;
pub(crate) mod plugin;
mod scuffs;
mod source;
mod stand_ins;
pub(crate) mod state;
pub(crate) mod tables;
mod trail;
