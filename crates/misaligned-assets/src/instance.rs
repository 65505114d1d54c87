//! What all roots have in common: slots, validation, looks, easing and phase.

pub(crate) mod bounds_tree;
pub(crate) mod easing;
pub(crate) mod interner;
pub(crate) mod looks;
pub(crate) mod mirror;
pub(crate) mod phase;
pub(crate) mod root;
pub(crate) mod root_updates;
pub(crate) mod slots;
pub(crate) mod time;
pub(crate) mod transient;
pub(crate) mod transition;
pub(crate) mod variation;
