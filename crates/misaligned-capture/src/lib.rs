//! Renders any Bevy app to pixels, repeatably and without a display.
//!
//! Build a [`Capture`] with your plugins, spawn a scene with a camera that carries
//! [`Capture::camera`], and ask for a [`Capture::still`]. The picture is complete: every shader
//! has compiled and every mesh is on the device, or the call fails and says why.
//!
//! On one adapter the same world gives the same bytes, whatever was drawn before it. That does
//! not extend to features that read the frame count, such as TAA and temporal shadow filtering.
//!
//! [`Difference`] compares two pictures as an eye would, and [`output`] writes images and films.

mod adapter;
mod capture;
mod difference;
mod draw_order;
pub mod encode;
mod error;
mod imports;
pub mod output;
mod readback;
mod readiness;

// Linked only for the Bevy features that its manifest enables.
use misaligned_features as _;

pub use adapter::{hush_driver, probe_adapter};
pub use capture::{Capture, RenderMode};
pub use difference::Difference;
pub use error::CaptureError;
pub use image::RgbImage;
