//! A retained, GPU-driven renderer that knows no effect type.
//!
//! In the main world, effects keep their records in mirrored tables and describe each frame in a
//! [`FramePlan`](plan::FramePlan). Only the records that changed are uploaded. On the GPU:
//!
//! 1. The effects' kernels ease the inputs, cull for every view, generate shapes, and write *items*.
//! 2. A prefix sum turns the items into a list of *entries* for each view and *bin*.
//! 3. One indirect draw for each bin and mesh serves each of the main, prepass and shadow phases.

pub(crate) mod buffers;
pub(crate) mod draws;
pub(crate) mod extract;
pub(crate) mod kernels;
pub(crate) mod pipelines;
pub(crate) mod plan;
pub(crate) mod plugin;
pub(crate) mod readback;
pub(crate) mod specs;
pub(crate) mod template;
pub(crate) mod views;
