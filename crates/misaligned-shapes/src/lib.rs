//! The shapes of Misaligned's liquid. Nothing here needs an engine.
//!
//! At a high rate the liquid is a sheet: two paths that part around a window and meet again behind
//! a lobe. A [`Bake`] holds it as [`Frame`]s of rising strain, and the [`Envelope`] around them.
//!
//! ```
//! use misaligned_shapes::{Bake, SheetLook};
//!
//! let bake = Bake::new(SheetLook::default());
//! let [from, to] = &bake.frames[8].poses;
//! let halfway = from.positions[0].lerp(to.positions[0], 0.5);
//! assert!(halfway.is_finite());
//! ```
//!
//! To mesh the surface at a strain of your own, give a [`Field`] to a [`Mesher`].

pub mod curves;
mod lanes;
mod sheet;

pub use glam;
pub use sheet::{Bake, Envelope, Extent, Field, Frame, Grid, Mesher, Net, Pose, SheetLook, Slice};

/// Where in its cycle the leading slug is. The lobe and the far pulse are there too.
pub const HEAD: f32 = 0.785;
