//! Colour quantisation for a whole film.
//!
//! A palette index is a function of the source colour alone, so a pixel that is constant in the
//! source is constant in the output. Memory depends on the number of distinct colours, and not on
//! the number of frames.

use image::RgbImage;
use quantette::{
    PaletteCounts, PaletteSize,
    color_map::{IndexedColorMap, NearestNeighborColorMap},
    color_space::{oklab_to_srgb8, srgb8_to_oklab},
    deps::palette::{Oklab, Srgb},
    wu::{BinnerF32x3, WuF32x3},
};

/// The number of 24-bit colours. The tables of this size are resident only where they are touched.
const COLOR_COUNT: usize = 1 << 24;

/// The histogram of Wu's quantiser, in Oklab. Chalk and ivory need fine steps of lightness.
type Binner = BinnerF32x3<128, 48, 48>;

fn pack_color([red, green, blue]: [u8; 3]) -> usize {
    usize::from(red) << 16 | usize::from(green) << 8 | usize::from(blue)
}

/// The pixel count of each colour in the frames added so far.
pub(crate) struct Histogram {
    /// Indexed by [`pack_color`].
    pixel_counts: Vec<u32>,
    distinct_colors: Vec<Srgb<u8>>,
    total_pixel_count: u64,
}

/// Up to [`Palette::MAX_LENGTH`] colours, and the index for each colour of a [`Histogram`].
pub(crate) struct Palette {
    pub colors: Vec<[u8; 3]>,
    /// Indexed by [`pack_color`].
    indices: Vec<u8>,
}

impl Histogram {
    pub fn new() -> Self {
        Self {
            pixel_counts: vec![0; COLOR_COUNT],
            distinct_colors: Vec::new(),
            total_pixel_count: 0,
        }
    }

    pub fn add_frame(&mut self, frame: &RgbImage) {
        self.total_pixel_count += u64::from(frame.width()) * u64::from(frame.height());
        for &color in frame.as_chunks::<3>().0 {
            let count = &mut self.pixel_counts[pack_color(color)];
            if *count == 0 {
                self.distinct_colors.push(color.into());
            }
            *count = count.saturating_add(1);
        }
    }

    pub fn into_palette(self) -> Palette {
        let (colors, color_indices) = if self.distinct_colors.len() <= Palette::MAX_LENGTH.into() {
            (self.distinct_colors.clone(), (0..=u8::MAX).collect())
        } else {
            self.quantize()
        };
        let mut indices = vec![0; COLOR_COUNT];
        for (color, index) in self.distinct_colors.into_iter().zip(color_indices) {
            indices[pack_color(color.into())] = index;
        }
        Palette {
            colors: colors.into_iter().map(Into::into).collect(),
            indices,
        }
    }

    /// Returns the palette, and the index of each of `distinct_colors`.
    fn quantize(&self) -> (Vec<Srgb<u8>>, Vec<u8>) {
        // The linear term keeps large flat areas accurate, and the root keeps a few saturated pixels
        // from being outweighed by them. The weights sum to less than 2^31.
        let get_weight = |&color: &Srgb<u8>| {
            let pixel_count = self.pixel_counts[pack_color(color.into())];
            let parts_per_million = 1e6 * f64::from(pixel_count) / self.total_pixel_count as f64;
            (parts_per_million + 256.0 * parts_per_million.sqrt()).ceil() as u32
        };
        let weights = self.distinct_colors.iter().map(get_weight).collect();
        let samples: PaletteCounts<Oklab> =
            PaletteCounts::new(srgb8_to_oklab(&self.distinct_colors), weights)
                .expect("each colour has a weight, and their sum fits");
        let binner = Binner::new(Binner::OKLAB_COMPONENT_RANGES_FROM_SRGB8);
        let palette = WuF32x3::run_palette_counts(&samples, binner)
            .expect("there is at least one colour")
            .palette(PaletteSize::from_u8_clamped(Palette::MAX_LENGTH));
        let colors = oklab_to_srgb8(&palette);
        let color_map = NearestNeighborColorMap::new(palette);
        let indices = samples
            .palette()
            .iter()
            .map(|color| color_map.palette_index(color));
        (colors, indices.collect())
    }
}

impl Palette {
    /// One of a GIF's 256 indices is reserved for transparency.
    pub const MAX_LENGTH: u8 = 255;

    /// The index of `color`, which must be in the histogram that this palette came from.
    pub fn get_index(&self, color: [u8; 3]) -> u8 {
        self.indices[pack_color(color)]
    }
}
