//! Turning a field of pixels into cells.

mod canvas;
mod dither;
mod encode;

use misaligned_preset::choices;

pub(crate) use canvas::Canvas;
pub use canvas::{Polar, Row};
pub(crate) use dither::bayer;

use crate::Size;

choices! {
    /// How a cell is divided into pixels.
    #[derive(Default)]
    pub enum Raster {
        /// Whatever encloses the layer chose, or else what suits the effect.
        #[default]
        Auto = "auto",
        /// 2×4 dots in one colour, over a faint glow.
        Braille = "braille",
        /// 2×3 blocks in two colours. It needs a font with Unicode 13's sextants.
        Sextant = "sextant",
        /// 2×2 blocks in two colours.
        Quadrant = "quadrant",
        /// Two square pixels, each in its own colour.
        HalfBlock = "half-block",
        /// Half-blocks where the field is bright, and braille where it fades out.
        Rim = "rim",
        /// One of `░▒▓█`.
        Shade = "shade",
        /// One of `.:-=+*#%@`.
        Ascii = "ascii",
    }

    /// How rasters of dots and characters show the levels between their steps.
    #[derive(Default)]
    pub enum Dither {
        /// Whatever encloses the layer chose, or else ordered.
        #[default]
        Auto = "auto",
        /// A fixed pattern, which holds still in motion.
        Ordered = "ordered",
        /// Error diffusion across cell borders: finer in a still, restless in motion.
        FloydSteinberg = "floyd-steinberg",
    }

    /// How much work effects do.
    #[derive(Default)]
    pub enum Quality {
        /// Full up to 16,000 cells, reduced up to 100,000, and minimal beyond.
        #[default]
        Auto = "auto",
        /// Every pixel is sampled.
        Full = "full",
        /// Fine rasters are sampled at half resolution, and effects take their cheap variants.
        Reduced = "reduced",
        /// As reduced, with half the resolution again.
        Minimal = "minimal",
    }
}

impl Raster {
    /// The columns and rows of pixels in one cell.
    pub const fn pixels(self) -> (usize, usize) {
        match self {
            Self::Braille | Self::Rim => (2, 4),
            Self::Sextant => (2, 3),
            Self::Quadrant => (2, 2),
            Self::Auto | Self::HalfBlock => (1, 2),
            Self::Shade | Self::Ascii => (1, 1),
        }
    }
}

impl Quality {
    /// The quality to draw a grid of `size` at. It is never `Auto`.
    pub fn on(self, size: Size) -> Self {
        match (self, size.area()) {
            (Self::Auto, ..=16_000) => Self::Full,
            (Self::Auto, ..=100_000) => Self::Reduced,
            (Self::Auto, _) => Self::Minimal,
            (chosen, _) => chosen,
        }
    }
}
