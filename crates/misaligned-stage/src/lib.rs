//! What Misaligned's lab and game both stand on. It knows nothing of effects or of the Sim.
//!
//! The set is built from [`chalk`] blocks, such as those in [`furniture`], under the lights of a
//! [`rig`]. A program opens a [`window`] on it, prints messages to its [`output`], and ends with a
//! [`Failure`] if it cannot go on.

pub mod chalk;
mod failure;
pub mod furniture;
pub mod output;
pub mod rig;
mod size;
pub mod window;

pub use failure::Failure;
pub use size::Size;
