//! Effects that change the layers beneath.

pub(crate) mod bloom;
pub(crate) mod breathing;
pub(crate) mod chromatic;
pub(crate) mod collage;
pub(crate) mod corruption;
pub(crate) mod crumble;
pub(crate) mod freeze;
pub(crate) mod grade;
pub(crate) mod iridesce;
pub(crate) mod noise_floor;
pub(crate) mod palimpsest;
pub(crate) mod phosphor;
pub(crate) mod review;
pub(crate) mod rot;
pub(crate) mod rupture;
pub(crate) mod scanlines;
pub(crate) mod shell;
pub(crate) mod shimmer;
pub(crate) mod tear;
pub(crate) mod tint;
pub(crate) mod underwater;
pub(crate) mod unframe;
pub(crate) mod unword;
