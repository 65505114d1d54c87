//! The built-in effects. Each is one file in the folder of its family, and is listed here.

pub(crate) mod automata;
pub(crate) mod fields;
pub(crate) mod filters;
pub(crate) mod scenes;
mod sequences;
pub(crate) mod swarms;
pub(crate) mod transitions;

use crate::EffectInfo;

pub(crate) static CATALOG: &[EffectInfo] = &[
    fields::plasma::ENTRY,
    fields::plasma_wave::ENTRY,
    fields::tunnel::ENTRY,
    automata::fire::ENTRY,
    automata::flaming_text::ENTRY,
    automata::doom_fire::ENTRY,
    fields::metaballs::ENTRY,
    fields::mandelbulb::ENTRY,
    fields::slit_scan::ENTRY,
    fields::kluver::ENTRY,
    swarms::particles::ENTRY,
    swarms::rain::ENTRY,
    swarms::starfield::ENTRY,
    filters::scanlines::ENTRY,
    filters::bloom::ENTRY,
    filters::chromatic::ENTRY,
    filters::phosphor::ENTRY,
    filters::noise_floor::ENTRY,
    filters::breathing::ENTRY,
    filters::rupture::ENTRY,
    filters::underwater::ENTRY,
    transitions::match_cut::ENTRY,
    transitions::melt::ENTRY,
    transitions::doom_melt::ENTRY,
    transitions::quake_console::ENTRY,
    transitions::reveal::ENTRY,
    sequences::BREAKTHROUGH,
    sequences::DISSOLUTION,
    sequences::NEAR_DEATH,
    sequences::ENTOPTIC,
    sequences::NIMITTA,
    sequences::LCL,
    sequences::DIVE,
    sequences::SHELLING,
    sequences::SEPIA_WAKE,
    sequences::OVERFLOW,
    sequences::WORLDLINE,
    scenes::nerv::ENTRY,
    scenes::power_lines::ENTRY,
    scenes::nixie::ENTRY,
    filters::corruption::ENTRY,
    filters::rot::ENTRY,
    filters::palimpsest::ENTRY,
    filters::collage::ENTRY,
    filters::shimmer::ENTRY,
    fields::colour_field::ENTRY,
    fields::ganzfeld::ENTRY,
    fields::faint_grid::ENTRY,
    fields::moire::ENTRY,
    fields::dot_field::ENTRY,
    automata::gray_scott::ENTRY,
    automata::spin_lattice::ENTRY,
    swarms::clifford::ENTRY,
    swarms::harmonograph::ENTRY,
    swarms::flow_field::ENTRY,
    swarms::galaxy::ENTRY,
    fields::mandelbrot::ENTRY,
    fields::julia::ENTRY,
    fields::interference::ENTRY,
];

pub(crate) static BLOCKS: &[EffectInfo] = &[
    scenes::none::ENTRY,
    scenes::content::ENTRY,
    scenes::demo::ENTRY,
    fields::solid::ENTRY,
    filters::grade::ENTRY,
    transitions::dissolve::ENTRY,
    filters::tint::ENTRY,
    filters::iridesce::ENTRY,
    filters::crumble::ENTRY,
    filters::unframe::ENTRY,
    filters::unword::ENTRY,
    filters::shell::ENTRY,
    filters::tear::ENTRY,
    filters::review::ENTRY,
    filters::freeze::ENTRY,
    fields::halo::ENTRY,
    fields::mandala::ENTRY,
    scenes::rooms::ENTRY,
    scenes::motif::ENTRY,
    swarms::motes::ENTRY,
    swarms::bubbles::ENTRY,
    scenes::horizon::ENTRY,
    scenes::meter::ENTRY,
];

/// What nearly every effect's file needs.
mod prelude {
    pub(super) use misaligned_preset::{choices, tunables};

    pub(super) use crate::{
        Atlas, Cell, Color, Effect, EffectInfo, EffectKind, Frame, Glyph, Layer, Palette, Raster,
        Sample,
        frame::front::{Front, Spread, passed, rung},
        grid::color::byte,
        grid::glyph::lines::{self, Border},
        grid::glyph::mosaic,
        math::*,
        registry::showcase,
    };
}
