//! Queries against level geometry.
//!
//! An effect describes what it needs to know of its surroundings as a [`Fit`](fits::Fit). The query
//! runs off the main thread when it or a nearby surface changes, and never in a still frame.

pub(crate) mod fits;
pub(crate) mod meshes;
pub(crate) mod projection;
pub(crate) mod surroundings;
