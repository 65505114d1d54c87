//! Palettes, and the gradients that effects read them through.

use std::sync::{Arc, OnceLock};

use misaligned_preset::{Rgb, choices};
use oklab::{Oklab, oklab_to_srgb, srgb_to_oklab};

use crate::{
    Color,
    grid::color::{Lanes, Quad, byte, each},
    math::{lerp, offset},
};

choices! {
    /// A named set of colours.
    #[derive(Default)]
    pub enum Palette {
        /// Whatever encloses the layer chose, or else what suits the effect.
        #[default]
        Auto = "auto",
        /// Void, dream purple, rose and bone.
        Rosedust = "rosedust",
        /// Alert red, orange and steel on true black, with green and cyan accents.
        Nerv = "nerv",
        /// One amber phosphor on black, varying in brightness only.
        Amber = "amber",
        /// The browns of an old print.
        Sepia = "sepia",
        /// A green phosphor.
        Green = "green",
        /// Ember red through orange and yellow to white.
        Fire = "fire",
        /// The whole hue wheel.
        Hue = "hue",
    }
}

/// Colours written `0xRRGGBB`, each with its place on a gradient.
type Stops = &'static [(f32, u32)];

impl Palette {
    /// The ramp from dark to bright, and a loop of accents for palettes of more than one family.
    #[rustfmt::skip]
    fn stops(self) -> (Stops, &'static [u32]) {
        match self {
            Self::Auto | Self::Rosedust => (
                &[(0.0, 0x060608), (0.16, 0x241F36), (0.38, 0x585878), (0.68, 0xAA7088), (1.0, 0xC8B890)],
                &[0x585878, 0xAA7088, 0xC8B890, 0xAA7088],
            ),
            Self::Nerv => (
                &[(0.0, 0x000000), (0.22, 0x5A0C0C), (0.5, 0xFF4840), (0.78, 0xFF9830), (1.0, 0xE0E0D8)],
                &[0xFF4840, 0xFF9830, 0x50FF50, 0x20F0FF, 0xE0E0D8],
            ),
            Self::Amber => (&[(0.0, 0x000000), (0.12, 0x2E2006), (1.0, 0xE6A020)], &[]),
            Self::Sepia => (
                &[(0.0, 0x0C0704), (0.42, 0x8B4513), (0.72, 0xD2691E), (1.0, 0xDEB887)],
                &[],
            ),
            Self::Green => (
                &[(0.0, 0x010603), (0.3, 0x07501F), (0.8, 0x25E865), (1.0, 0xDFFFE6)],
                &[],
            ),
            Self::Fire => (
                &[(0.0, 0x060203), (0.16, 0x3E0708), (0.36, 0xB21B08), (0.58, 0xF56A0C), (0.8, 0xFFC233), (1.0, 0xFFF8DC)],
                &[],
            ),
            Self::Hue => (
                &[(0.0, 0x04030A), (0.16, 0x3A1690), (0.32, 0x1C62F0), (0.48, 0x12C4C8), (0.62, 0x58E040), (0.76, 0xFFD820), (0.9, 0xFF5A3C), (1.0, 0xFFB0E0)],
                &[0xFF3048, 0xFF9420, 0xF0E030, 0x30D860, 0x18C8E8, 0x3860FF, 0xA040F8, 0xF838C0],
            ),
        }
    }
}

/// A palette made ready to draw with: a ramp from dark to bright, and a loop of hues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colors {
    /// The ramp and then the loop. Alpha is how much ink the colour stands for.
    table: Arc<[Color; 512]>,
}

impl Colors {
    /// The colours of a named palette. `auto` is rosedust.
    pub fn named(palette: Palette) -> Self {
        static BUILT: [OnceLock<Colors>; Palette::ALL.len()] = [const { OnceLock::new() }; _];
        BUILT[palette as usize]
            .get_or_init(|| Self::build(palette))
            .clone()
    }

    fn build(palette: Palette) -> Self {
        let (ramp, accents) = palette.stops();
        let ramp: Vec<_> = ramp
            .iter()
            .map(|&(at, rgb)| (at, Color::hex(rgb)))
            .collect();
        let closed = accents.iter().chain(accents.first());
        Self::new(&ramp, &spaced(closed.map(|&rgb| Color::hex(rgb)).collect()))
    }

    /// An even gradient through `colors`, from dark to bright. `None` for fewer than two.
    pub fn own(colors: &[Rgb]) -> Option<Self> {
        let colors = colors.iter().map(|&Rgb([r, g, b])| Color::rgb(r, g, b));
        (colors.len() > 1).then(|| Self::new(&spaced(colors.collect()), &[]))
    }

    fn new(ramp: &[(f32, Color)], accents: &[(f32, Color)]) -> Self {
        let entry = |index: usize| match index.checked_sub(256) {
            None => gradient(ramp, index as f32 / 255.0).with_alpha(index as u8),
            Some(step) if accents.is_empty() => gradient(
                ramp,
                lerp(0.36, 1.0, 2.0 * offset(step as f32 / 256.0).abs()),
            ),
            Some(step) => gradient(accents, step as f32 / 256.0),
        };
        let table = Arc::new(std::array::from_fn(entry));
        Self { table }
    }

    /// The darkest colour: the background.
    #[inline]
    pub fn void(&self) -> Color {
        self.ramp(0.0)
    }

    /// The colour of plain text.
    #[inline]
    pub fn text(&self) -> Color {
        self.ramp(0.92)
    }

    /// The colour at `level`, from 0 (the void) to 1 (the brightest).
    #[inline]
    pub fn ramp(&self, level: f32) -> Color {
        self.table[usize::from(byte(level))].opaque()
    }

    /// The colour at `turns` around the palette's loop of bright hues.
    #[inline]
    pub fn hue(&self, turns: f32) -> Color {
        self.shade(Sample::hue(turns, 1.0))
    }

    /// The colour of a sample, with its ink as alpha.
    #[inline]
    pub(crate) fn shade(&self, sample: Sample) -> Color {
        let color = self.table[sample.0 as usize & 511];
        match (sample.0 >> 16) as u8 {
            0 => color,
            darkness => color.mix_bytes(self.table[0], darkness),
        }
    }

    /// [`shade`](Self::shade) for a row of samples.
    pub(crate) fn shade_row(&self, samples: &[[Sample; 4]], pixels: &mut [Quad]) {
        let (table, void) = (&*self.table, Quad::splat(self.table[0]));
        let color = |sample: Sample| table[sample.0 as usize & 511];
        for (quad, &[a, b, c, d]) in pixels.iter_mut().zip(samples) {
            *quad = Quad::new([color(a), color(b), color(c), color(d)]);
        }
        let all = samples
            .as_flattened()
            .iter()
            .fold(0, |all, sample| all | sample.0);
        if all >> 16 != 0 {
            for (quad, &[a, b, c, d]) in pixels.iter_mut().zip(samples) {
                let bits = Lanes::from_array([a.0 as i32, b.0 as i32, c.0 as i32, d.0 as i32]);
                *quad = quad.mix_bytes(void, each(bits, |bits| bits >> 16));
            }
        }
    }
}

/// What a field says about one pixel, in terms of whichever palette is in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample(u32);

impl Sample {
    /// A place on the ramp, from 0 (the void) to 1 (the brightest).
    #[inline]
    pub fn level(level: f32) -> Self {
        Self(byte(level).into())
    }

    /// A place on the loop of hues, in turns, lit from 0 (the void) to 1.
    #[inline]
    pub fn hue(turns: f32, light: f32) -> Self {
        let step = u32::from(byte(offset(turns - 0.5) + 0.5));
        Self(256 | step | u32::from(!byte(light)) << 16)
    }
}

fn spaced(colors: Vec<Color>) -> Vec<(f32, Color)> {
    let last = colors.len() as f32 - 1.0;
    let place = |(index, color)| (index as f32 / last, color);
    colors.into_iter().enumerate().map(place).collect()
}

/// Interpolates in Oklab, where equal steps look equal.
fn gradient(stops: &[(f32, Color)], at: f32) -> Color {
    let next = stops
        .partition_point(|stop| stop.0 < at)
        .clamp(1, stops.len() - 1);
    let ((start, from), (end, to)) = (stops[next - 1], stops[next]);
    let share = (at - start) / (end - start);
    let [from, to] = [from, to].map(|color| srgb_to_oklab(color.channels().into()));
    let rgb = oklab_to_srgb(Oklab {
        l: lerp(from.l, to.l, share),
        a: lerp(from.a, to.a, share),
        b: lerp(from.b, to.b, share),
    });
    Color::rgb(rgb.r, rgb.g, rgb.b)
}
