//! The sum of four sine waves.

use std::f32::consts::TAU;

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Plasma>(
    "plasma",
    EffectKind::Field,
    "Four slow waves whose lengths never line up, flowing through the palette.",
);

tunables! {
    struct Plasma {
        /// How much of the pattern fits on the screen.
        scale: f32 = 1.0, 0.1..=8.0, "×";
        /// How many times the colours repeat from trough to crest.
        bands: f32 = 1.75, 0.25..=8.0;
    }
}

/// Pixels per radian of the waves across, down, diagonal and radial.
const LENGTHS: [f32; 4] = [8.3, 11.7, 15.1, 19.9];
/// Their speeds in radians a second. Together they repeat every 20π seconds.
const SPEEDS: [f64; 4] = [1.0, 0.8, 0.5, 1.5];
/// Pixels from the centre to the top edge, at scale 1.
const REACH: f32 = 34.0;

fn phases(seconds: f64) -> [f32; 4] {
    SPEEDS.map(|speed| phase(seconds, speed / std::f64::consts::TAU))
}

/// The plasma from 0 to 1, at `x`, `y` pixels from the centre.
#[inline]
fn value(x: f32, y: f32, phases: [f32; 4]) -> f32 {
    let wave =
        |index: usize, along: f32| sin(along * (1.0 / (LENGTHS[index] * TAU)) + phases[index]);
    let sum = wave(0, x) + wave(1, y) + wave(2, x + y) + wave(3, (x * x + y * y).sqrt());
    (sum + 4.0) / 8.0
}

impl Effect for Plasma {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (phases, drift) = (
            phases(frame.motion),
            phase(frame.motion, 0.1 / std::f64::consts::TAU),
        );
        let (reach, bands) = (REACH * self.scale, self.bands);
        frame.field(|x, y| {
            // Mostly a triangle wave, which gives every colour of the ramp an equal share.
            let turns = value(x * reach, y * reach, phases) * bands + drift;
            Sample::level(0.04 + 1.4 * offset(turns).abs() + 0.26 * swell(turns - 0.25))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_the_formula_and_loops() {
        // (sin(10/8.3 + 2) + sin(20/11.7 + 1.6) + sin(30/15.1 + 1) + sin(√500/19.9 + 3) + 4) / 8
        let expected = 0.386_49;
        for seconds in [2.0, 2.0 + 20.0 * std::f64::consts::PI] {
            assert!((value(10.0, 20.0, phases(seconds)) - expected).abs() < 1e-3);
        }
        assert_eq!(value(0.0, 0.0, phases(0.0)), 0.5);
    }
}
