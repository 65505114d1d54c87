//! Light that spills from bright cells.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x8, u8x16};

use crate::{effects::prelude::*, grid::Last};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Bloom>(
    "bloom",
    EffectKind::Filter,
    "Bright cells glow onto their surroundings.",
)
.showcase(|filter| showcase::over_demo(showcase::bolder(filter, "strength", 1.3)));

tunables! {
    struct Bloom {
        /// The brightness of the glow.
        strength: f32 = 0.7, 0.0..=3.0, "×";
        /// The brightness at which a colour starts to glow.
        threshold: f32 = 0.3, 0.0..=0.95;
        /// How many times the glow is blurred. Each spreads it further.
        spread: u8 = 1, 1..=6;
    }
}

/// Red, green, blue and padding, from 0 to 255.
type Glow = f32x4;

#[inline(always)]
fn mix(a: Glow, b: Glow, share: f32) -> Glow {
    a + (b - a) * share
}

/// The nearest colours to two glows, clipped at white.
#[inline(always)]
fn colors(left: Glow, right: Glow) -> [Color; 2] {
    let ([a, b, c, d], [e, f, g, h]) = (
        left.fast_round_int().to_array(),
        right.fast_round_int().to_array(),
    );
    let words = i16x8::from_i32x8_saturate(i32x8::from_array([a, b, c, d, e, f, g, h]));
    let [left, right, ..]: [Color; 4] = cast(u8x16::narrow_i16x8(words, words));
    [left, right]
}

/// Two buffers with one value for each 2×2 cells, inside a dark border.
#[derive(Default)]
struct Haze {
    front: Vec<Glow>,
    back: Vec<Glow>,
    stride: usize,
}

impl Haze {
    fn gather(&mut self, frame: &Frame, threshold: f32) {
        self.stride = frame.grid.columns().div_ceil(2) + 2;
        for buffer in [&mut self.front, &mut self.back] {
            buffer.clear();
            buffer.resize(
                self.stride * (frame.grid.rows().div_ceil(2) + 2),
                Glow::ZERO,
            );
        }
        let (atlas, floor) = (Atlas::get(), (threshold * 255.0) as u8);
        let per_step = 1.0 / f32::from(255 - floor).min(90.0);
        let mut last = Last::NONE;
        let light = |cell: Cell| {
            let ink = if cell.glyph.is_blank() {
                cell.bg
            } else {
                cell.fg
            };
            // Thin strokes glow more than their area alone would.
            let Color { r, g, b, .. } =
                cell.bg.mix_bytes(ink, atlas.coverage(cell.glyph) / 2 + 128);
            let weight = 0.25 * unit(f32::from(ink.luma().saturating_sub(floor)) * per_step);
            Glow::from_array([r.into(), g.into(), b.into(), 0.0]) * weight
        };
        for (y, line) in frame.grid.lines().enumerate() {
            let sums = &mut self.front[(y / 2 + 1) * self.stride + 1..];
            for (x, &cell) in line.iter().enumerate() {
                sums[x / 2] += last.get(cell, || light(cell));
            }
        }
    }

    /// Blurs between values `step` apart, and leaves the border dark.
    fn blur(&mut self, step: usize) {
        let stride = self.stride;
        for first in (stride + 1..self.front.len() - stride).step_by(stride) {
            let inner = |from: usize| &self.front[from..from + stride - 2];
            let sources = inner(first - step)
                .iter()
                .zip(inner(first))
                .zip(inner(first + step));
            for (out, ((&before, &here), &after)) in self.back[first..].iter_mut().zip(sources) {
                *out = mix(
                    here,
                    mix(before, after, 0.5),
                    if step == 1 { 0.6 } else { 0.3 },
                );
            }
        }
        std::mem::swap(&mut self.front, &mut self.back);
    }
}

impl Effect for Bloom {
    type State = Haze;

    fn draw(&self, haze: &mut Haze, frame: &mut Frame) {
        haze.gather(frame, self.threshold);
        for _ in 0..self.spread {
            haze.blur(1);
            haze.blur(1);
            haze.blur(haze.stride);
        }
        let gain = self.strength * 1.1;
        for (y, line) in frame.grid.lines_mut().enumerate() {
            let (near, far) = (y / 2 + 1, y / 2 + 2 * (y % 2));
            let [near, far] =
                [near, far].map(|row| &haze.front[row * haze.stride..][..haze.stride]);
            let column = |x: usize| mix(near[x], far[x], 0.25) * gain;
            let (mut before, mut here) = (column(0), column(1));
            for (x, pair) in (2..).zip(line.chunks_mut(2)) {
                let after = column(x);
                let [left, right] = colors(mix(here, before, 0.25), mix(here, after, 0.25));
                pair[0] = pair[0].lit(left);
                if let Some(cell) = pair.get_mut(1) {
                    *cell = cell.lit(right);
                }
                (before, here) = (here, after);
            }
        }
    }
}
