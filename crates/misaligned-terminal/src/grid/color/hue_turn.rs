//! Turning hues.

use crate::{Color, Grid};

/// A turn of hue about the grey axis, and a gain, applied to many colours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HueTurn([i32; 3]);

impl HueTurn {
    const BITS: u32 = 12;

    pub(crate) fn new(degrees: f32, gain: f32) -> Self {
        Self::saturating(degrees, gain, 1.0)
    }

    /// As [`new`](Self::new), with the distance from grey scaled too.
    pub(crate) fn saturating(degrees: f32, gain: f32, saturation: f32) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (sin, cos) = (sin * saturation, cos * saturation);
        let (grey, skew) = ((1.0 - cos) / 3.0, sin / 3f32.sqrt());
        let weights = [cos + grey, grey - skew, grey + skew];
        Self(weights.map(|weight| (weight * gain * (1 << Self::BITS) as f32).round() as i32))
    }

    pub(crate) fn apply_to(self, grid: &mut Grid) {
        grid.recolor(|color| self.apply(color));
    }

    #[inline(always)]
    pub(crate) fn apply(self, color: Color) -> Color {
        let [own, next, last] = self.0;
        let turn = |x: u8, y: u8, z: u8| {
            // Sixty-four bits cannot overflow, so no check is compiled in.
            let part = |weight: i32, channel: u8| i64::from(weight) * i64::from(channel);
            let sum = part(own, x) + part(next, y) + part(last, z) + (1 << (Self::BITS - 1));
            (sum >> Self::BITS).clamp(0, 255) as u8
        };
        let Color { r, g, b, .. } = color;
        Color::rgb(turn(r, g, b), turn(g, b, r), turn(b, r, g))
    }
}
