//! Functions of place and time, drawn through a raster.

pub(crate) mod colour_field;
pub(crate) mod dot_field;
pub(crate) mod faint_grid;
pub(crate) mod ganzfeld;
pub(crate) mod halo;
pub(crate) mod interference;
pub(crate) mod julia;
pub(crate) mod kluver;
pub(crate) mod mandala;
pub(crate) mod mandelbrot;
pub(crate) mod mandelbulb;
pub(crate) mod metaballs;
pub(crate) mod moire;
pub(crate) mod plasma;
pub(crate) mod plasma_wave;
pub(crate) mod slit_scan;
pub(crate) mod solid;
pub(crate) mod tunnel;
