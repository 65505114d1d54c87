//! Colour gradients.

use serde::{Deserialize, Serialize};

use crate::{
    Rgb, Tunable, Value,
    ramp::{self, Ramp, Span},
};

/// Colours at places along a line, written `[[0, "#F8F3E9"], [1, "#3E434B"]]`.
///
/// It has 1 to 8 stops, with places from 0 to 1 that never fall; two stops at one place make a hard
/// edge. Presets refuse any other, and [`clamp`](crate::clamp()) mends one that was written in
/// code. The default runs from black to white.
///
/// ```
/// assert_eq!(misaligned_preset::Gradient::default().at(0.5), [0.5; 3]);
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Gradient(pub Vec<(f32, Rgb)>);

impl Gradient {
    /// The fewest stops that a gradient has.
    pub const MIN_STOPS: usize = 1;
    /// The most stops that a gradient has.
    pub const MAX_STOPS: usize = 8;

    /// The colour at `x`, mixed and given in linear light.
    ///
    /// It is flat beyond the ends, and the later stop owns a hard edge. It neither allocates nor
    /// panics: NaN reads as the start, and no stops give black.
    pub fn at(&self, x: f32) -> [f32; 3] {
        match ramp::locate::<Self>(&self.0, x) {
            None => [0.0; 3],
            Some(Span::At((_, colour))) => colour.to_linear(),
            Some(Span::Between(index, along)) => {
                let [from, to] = [index, index + 1].map(|stop| self.0[stop].1.to_linear());
                std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * along)
            }
        }
    }
}

impl Default for Gradient {
    fn default() -> Self {
        Self(vec![(0.0, Rgb::hex(0x000000)), (1.0, Rgb::hex(0xFFFFFF))])
    }
}

impl Ramp for Gradient {
    type Knot = (f32, Rgb);
    const NOUN: &str = "stop";
    const COUNT: [usize; 2] = [Self::MIN_STOPS, Self::MAX_STOPS];
    const ALLOWS_STEPS: bool = true;

    fn place((place, _): Self::Knot) -> f32 {
        place
    }

    fn confined((place, colour): Self::Knot) -> Option<Self::Knot> {
        place.is_finite().then(|| (place.clamp(0.0, 1.0), colour))
    }

    fn write((place, colour): Self::Knot) -> Value {
        Value::Array(vec![place.to_value(), colour.to_value()])
    }
}

ramp::tunable!(Gradient);
