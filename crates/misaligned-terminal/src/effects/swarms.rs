//! Moving marks on a clear background.

pub(crate) mod bubbles;
pub(crate) mod clifford;
pub(crate) mod flow_field;
pub(crate) mod galaxy;
pub(crate) mod harmonograph;
pub(crate) mod motes;
pub(crate) mod particles;
pub(crate) mod rain;
pub(crate) mod starfield;
