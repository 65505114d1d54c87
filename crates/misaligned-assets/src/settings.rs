//! Every art tunable, as a resource and as an asset.

pub(crate) mod exposure;
pub(crate) mod loader;
pub(crate) mod lod;
pub(crate) mod look;
pub(crate) mod screen;
pub(crate) mod thought;
