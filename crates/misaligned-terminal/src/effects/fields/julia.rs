//! The Julia sets of a drifting constant.

use crate::{
    effects::prelude::*,
    simulation::escape::{self, Complex, plus, times},
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Julia>(
    "julia",
    EffectKind::Field,
    "A Julia set that curls and breaks as its constant drifts along the Mandelbrot set's edge.",
)
.palette(Palette::Hue)
.raster(Raster::Quadrant)
.stills(&[2.0, 14.1, 23.0, 60.0]);

tunables! {
    struct Julia {
        /// The time that the constant takes to go round.
        period: f64 = 90.0, 5.0..=3600.0, "s";
        /// How far outside the main cardioid it keeps. Below 0 the set is solid.
        margin: f64 = 0.055, -0.3..=0.3;
        /// The most steps that an orbit is followed for.
        detail: u32 = 150, 20..=2000;
    }
}

/// The constant whose fixed point has a multiplier of this size and angle. At size 1 it lies on
/// the main cardioid.
fn constant(size: f64, turns: f32) -> Complex {
    let (sin, cos) = (std::f64::consts::TAU * f64::from(turns)).sin_cos();
    let half = [0.5 * size * cos, 0.5 * size * sin];
    plus(half, times(half, half).map(|part| -part))
}

impl Effect for Julia {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        // It swings to and fro, short of the cusp, where the set is a plain blob.
        let turns = 0.5 + 0.3 * sin(phase(frame.motion, 1.0 / self.period) - 0.08);
        let c = constant(1.0 + self.margin, turns);
        let scale = f64::from((1.55 / frame.aspect()).max(1.15));
        escape::paint(
            frame,
            self.detail,
            |place| (times(place, [scale, 0.0]), c),
            |steps| escape::glow(steps - 3.0, 30.0),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_set_of_zero_is_the_unit_disc() {
        let starts = [[0.99, 0.0], [-0.7, 0.7], [1.01, 0.0], [-0.72, 0.72]];
        let fates = escape::escape(starts.map(|z| (z, constant(0.0, 0.3))), 100);
        assert_eq!(
            fates.map(|steps| steps.is_some()),
            [false, false, true, true]
        );
    }

    #[test]
    fn the_constant_passes_the_cusp_and_the_neck() {
        for (turns, real) in [(0.0, 0.25), (0.5, -0.75)] {
            let [x, y] = constant(1.0, turns);
            assert!((x - real).hypot(y) < 1e-9);
        }
    }
}
