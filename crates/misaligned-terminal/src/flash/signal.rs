//! The quantities of a cell that WCAG 2.3.1 evaluates, as one SIMD vector.
//!
//! | Lanes | Quantity | Measured over |
//! |---|---|---|
//! | 0 to 5 | Relative luminance | The 2×3 parts of a block, 6 dots of braille, or text's ink and background |
//! | 6 | Relative luminance | The background behind text or dots; otherwise the whole cell |
//! | 7 | Relative luminance | The whole cell |
//! | 8 to 14 | `R − G − B` (the red flash of WCAG 2.1) | As lanes 0 to 6 |
//! | 15 | `R / (R + G + B)` (bounds the chromaticity change of WCAG 2.2) | The whole cell |

use std::sync::LazyLock;

use wide::{f32x8, i16x8, u8x16};

use crate::{Atlas, Cell, Glyph, Linear, Tile, luminance, math::lerp, mosaic};

/// The parts of a cell that have a lane each: 2 columns by 3 rows.
pub(super) const PART_COUNT: usize = 6;
/// The bit mask of the lanes that measure luminance. The other lanes measure red.
pub(super) const LUMINANCE_LANES: u32 = 0x00FF;

/// The smallest change of each lane that is a transition, where 255 is full scale. WCAG's values
/// are 25.5 for luminance and 15.9 for red; these leave a margin for rounding. A change of 0.2 in
/// CIE 1976 chromaticity from a saturated red changes lane 15 by more than 64.
pub(super) const THRESHOLDS: u8x16 = u8x16::from_array([
    24, 24, 24, 24, 24, 24, 24, 24, 15, 15, 15, 15, 15, 15, 15, 64,
]);

/// The `R / (R + G + B)` from which a colour is a saturated red.
const SATURATED_RED_RATIO: f32 = 0.8;
/// The lower bound of the denominator of lane 15, as chromaticity is undefined at black.
const MIN_CHANNEL_SUM: f32 = 0.1;

/// The ink of a text glyph is above WCAG's area threshold by itself from this coverage up.
const HEAVY_TEXT_COVERAGE: f32 = 0.25;
/// The dots of [`mosaic::braille_mask`] that have a lane. Of any five dots, which is the fewest
/// that cover a quarter of a cell, at least three are among these.
const MEASURED_DOTS: [u8; PART_COUNT] = [0, 1, 2, 5, 6, 7];

/// The measurement of one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signal {
    pub(super) lanes: u8x16,
    pub(super) has_saturated_red: bool,
}

/// For each tile of the atlas, the weight of the foreground in lanes 0 to 7.
pub(super) struct SignalMeter {
    atlas: &'static Atlas,
    weights: Vec<f32x8>,
}

impl SignalMeter {
    pub(super) fn get() -> &'static Self {
        static METER: LazyLock<SignalMeter> = LazyLock::new(SignalMeter::new);
        &METER
    }

    fn new() -> Self {
        let atlas = Atlas::get();
        // One letter replacing another is WCAG's "fine, balanced pattern", so the positions of the
        // strokes are not measured: only their total light, and their own colour if they are many.
        let weigh_text = |&coverage: &u8| {
            let mean = f32::from(coverage) / 255.0;
            let ink = if mean >= HEAVY_TEXT_COVERAGE {
                1.0
            } else {
                mean
            };
            f32x8::from_array([0.0, 0.0, ink, ink, 0.0, 0.0, 0.0, mean])
        };
        let mut weights: Vec<_> = atlas.mean_coverages().iter().map(weigh_text).collect();
        let mosaics = ('\u{2580}'..='\u{28FF}').chain('\u{1FB00}'..='\u{1FB3B}');
        for glyph in mosaics.map(Glyph::narrow).filter(|glyph| glyph.is_mosaic()) {
            let index = atlas.index(glyph);
            if index != Atlas::FALLBACK {
                let index = usize::from(index);
                let mut lanes = weights[index].to_array();
                let parts = if is_block(glyph) {
                    lanes[6] = lanes[7];
                    measure_parts(&atlas.tiles()[index])
                } else {
                    MEASURED_DOTS.map(|dot| f32::from(mosaic::braille_mask(glyph) >> dot & 1))
                };
                lanes[..PART_COUNT].copy_from_slice(&parts);
                weights[index] = f32x8::from_array(lanes);
            }
        }
        Self { atlas, weights }
    }

    /// The weight of the foreground in lanes 0 to 7.
    #[inline(always)]
    pub(super) fn get_weights(&self, glyph: Glyph) -> f32x8 {
        self.weights[usize::from(self.atlas.index(glyph))]
    }

    /// `gain` is the factor by which the display multiplies the light of `cell`.
    #[inline(always)]
    pub(super) fn measure(&self, cell: Cell, gain: f32) -> Signal {
        let weights = self.get_weights(cell.glyph);
        let coverage = weights.as_array()[7];
        let (fg, bg) = (cell.fg.to_linear(), cell.bg.to_linear());
        let scale = 255.0 * gain;
        let mix = |fg: f32, bg: f32| {
            let lanes = f32x8::splat(scale * bg) + weights * f32x8::splat(scale * (fg - bg));
            i16x8::from_i32x8_saturate(lanes.fast_round_int())
        };
        let (fg_sum, bg_sum) = (fg[0] + fg[1] + fg[2], bg[0] + bg[1] + bg[2]);
        let luminances = mix(luminance(fg), luminance(bg));
        let has_saturated_red = is_saturated_red(fg) | is_saturated_red(bg);
        let red_ratio = lerp(bg[0], fg[0], coverage)
            / lerp(bg_sum, fg_sum, coverage).max(MIN_CHANNEL_SUM / gain);
        let is_ratio_lane = i16x8::from_array([0, 0, 0, 0, 0, 0, 0, -1]);
        let reds = is_ratio_lane.select(
            i16x8::splat((255.0 * red_ratio) as i16),
            mix(get_red_excess(fg), get_red_excess(bg)),
        );
        Signal {
            // Narrowing saturates, which sets a negative red excess to 0, as WCAG does.
            lanes: u8x16::narrow_i16x8(luminances, reds),
            has_saturated_red,
        }
    }
}

#[inline(always)]
pub(super) fn is_saturated_red([r, g, b]: Linear) -> bool {
    r > SATURATED_RED_RATIO * (r + g + b)
}

/// `R − G − B`, which may be negative.
#[inline(always)]
pub(super) fn get_red_excess([r, g, b]: Linear) -> f32 {
    r - g - b
}

/// What the part lanes of a glyph stand for, from the smallest area to the largest.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub(super) enum GlyphKind {
    /// Braille, or a blank, which is braille with no dots.
    Dots = 0,
    Text,
    Block,
}

impl GlyphKind {
    #[inline]
    pub(super) fn classify(glyph: Glyph) -> Self {
        if glyph.is_text() {
            Self::Text
        } else if is_block(glyph) {
            Self::Block
        } else {
            Self::Dots
        }
    }
}

/// Whether the glyph fills parts of its cell, as opposed to strokes or dots over a background.
#[inline]
pub(super) fn is_block(glyph: Glyph) -> bool {
    glyph.is_mosaic() && glyph.code() != 0x2800 && mosaic::braille_mask(glyph) == 0
}

/// The mean coverage of each of the 2×3 parts of `tile`, from 0 to 1.
fn measure_parts(tile: &Tile) -> [f32; PART_COUNT] {
    let (mut sums, mut pixel_counts) = ([0.0; PART_COUNT], [0.0; PART_COUNT]);
    for (index, &coverage) in tile.iter().enumerate() {
        let (x, y) = (index % Atlas::TILE_WIDTH, index / Atlas::TILE_WIDTH);
        let part = 2 * (3 * (2 * y + 1) / (2 * Atlas::TILE_HEIGHT)) + 2 * x / Atlas::TILE_WIDTH;
        sums[part] += f32::from(coverage) / 255.0;
        pixel_counts[part] += 1.0;
    }
    std::array::from_fn(|part| sums[part] / pixel_counts[part])
}
