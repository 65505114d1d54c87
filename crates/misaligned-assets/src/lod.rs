//! Which level each part of a root is drawn at.
//!
//! A root is far, and costs no CPU time, until the spatial index finds it near a camera. It is then
//! *active*: in each frame its effects claim a distance and a cost, and the budget grants a level.

pub(crate) mod activation;
pub(crate) mod budget;
pub(crate) mod components;
pub(crate) mod cost;
pub(crate) mod detail;
pub(crate) mod index;
pub(crate) mod state;
pub(crate) mod viewers;
