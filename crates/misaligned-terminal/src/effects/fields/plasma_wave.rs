//! The plasma with a product term, whose ripples crowd towards the corners.

use std::f32::consts::TAU;

use crate::{Quality, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<PlasmaWave>(
    "plasma-wave",
    EffectKind::Field,
    "Bright cells parted by dark veins, rippling into hyperbolas towards the corners.",
)
.raster(Raster::Quadrant);

tunables! {
    struct PlasmaWave {
        /// From the centre to the top edge.
        reach: f32 = 3.2, 0.5..=12.0, "rad";
    }
}

/// The sum seldom passes three quarters of its range, so that much fills the palette.
const STRETCH: f32 = 1.0 / 0.72;

/// `|sin x + cos y + sin xy + sin t| / 4`, with `x` and `y` in radians and `t` in turns.
#[inline]
fn full(x: f32, y: f32, t: f32) -> f32 {
    (sin(x / TAU) + cos(y / TAU) + sin(x * y / TAU) + sin(t)).abs() / 4.0
}

/// The same with two waves.
#[inline]
fn cheap(x: f32, y: f32, t: f32) -> f32 {
    (sin(x / TAU + t) + cos(y / TAU)).abs() / 2.0
}

impl Effect for PlasmaWave {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let [t, sway, bob] = [0.13, 0.031, 0.023].map(|hertz| phase(frame.motion, hertz));
        let (reach, left, up) = (self.reach, 1.8 * sin(sway), 1.2 * sin(bob));
        if frame.quality == Quality::Full {
            frame.field(|x, y| Sample::level(STRETCH * full(x * reach + left, y * reach + up, t)));
        } else {
            frame.field(|x, y| Sample::level(cheap(x * reach + left, y * reach + up, t)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_variants_match_their_formulas() {
        let expected = (1f32.sin() + 2f32.cos() + 2f32.sin() + 1.0) / 4.0;
        assert!((full(1.0, 2.0, 0.25) - expected).abs() < 2e-3);
        assert!((cheap(0.0, 0.0, 0.25) - 1.0).abs() < 2e-3);
    }
}
