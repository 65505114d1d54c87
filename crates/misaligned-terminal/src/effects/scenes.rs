//! Writing and composed pictures.

pub(crate) mod content;
pub(crate) mod demo;
pub(crate) mod horizon;
pub(crate) mod meter;
pub(crate) mod motif;
pub(crate) mod nerv;
pub(crate) mod nixie;
pub(crate) mod none;
pub(crate) mod power_lines;
pub(crate) mod rooms;
