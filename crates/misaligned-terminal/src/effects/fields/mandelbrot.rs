//! A deep zoom into the Mandelbrot set.

use crate::{
    effects::prelude::*,
    simulation::escape::{self, Complex, plus, times},
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Mandelbrot>(
    "mandelbrot",
    EffectKind::Field,
    "A dive into a spiral on the Mandelbrot set's edge, to the limit of 64-bit numbers and back.",
)
.palette(Palette::Fire)
.stills(&[0.5, 10.0, 14.0, 57.0]);

tunables! {
    struct Mandelbrot {
        /// The time that the dive takes. The way back takes as long.
        dive: f64 = 60.0, 5.0..=600.0, "s";
        /// The most steps that an orbit is followed for.
        detail: u32 = 170, 20..=2000;
    }
}

/// A Misiurewicz point: its orbit lands on a repelling fixed point, so spirals surround it at every
/// scale.
const TARGET: Complex = [-0.239_934_774_082_404_24, 0.724_300_136_876_213_5];
/// How many steps longer orbits last each time the view narrows 2.7 times.
const STEPS_PER_FOLD: f32 = 11.281;
/// The distance from the centre to the top edge at the start.
const WIDEST: f64 = 1.2;
/// The same at the end, where neighbouring pixels are neighbouring `f64`s.
const NARROWEST: f64 = 16.0 * f64::EPSILON;
/// While the orbits of a whole view stay this close, a quadratic describes them all.
const CLOSE: f64 = 4e-3;

/// The first steps of every orbit near the target, as a series in the distance from it.
#[derive(Default)]
struct Shortcut {
    steps: f32,
    terms: [Complex; 3],
}

impl Shortcut {
    /// The longest that holds within `scale` of the target.
    fn new(scale: f64) -> Self {
        let Self {
            mut steps,
            terms: [mut z, mut slope, mut bend],
        } = Self::default();
        while scale * slope[0].hypot(slope[1]).max(1.0) < CLOSE {
            bend = plus(times(plus(z, z), bend), times(slope, slope));
            slope = plus(times(plus(z, z), slope), [1.0, 0.0]);
            (steps, z) = (steps + 1.0, plus(times(z, z), TARGET));
        }
        Self {
            steps,
            terms: [z, slope, bend],
        }
    }

    /// Where the orbit of the point `away` from the target has got to, and that point.
    #[inline]
    fn orbit(&self, away: Complex) -> (Complex, Complex) {
        let [z, slope, bend] = self.terms;
        (
            plus(z, times(plus(slope, times(bend, away)), away)),
            plus(TARGET, away),
        )
    }
}

impl Effect for Mandelbrot {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let swing = std::f64::consts::TAU * f64::from(phase(frame.motion, 0.5 / self.dive));
        let scale = WIDEST * (NARROWEST / WIDEST).powf(0.5 - 0.5 * swing.cos());
        // The view starts on the whole set, and slides to the target as it narrows.
        let aside = times(
            plus([-0.65, 0.0], TARGET.map(|part| -part)),
            [(scale / WIDEST).powi(2), 0.0],
        );
        let shortcut = Shortcut::new(scale);
        let folds = (WIDEST / scale).ln() as f32;
        let least = (STEPS_PER_FOLD * (folds - 2.9)).max(0.0) + 3.0;
        let near = lerp(10.0, 40.0, unit(folds / 3.0));
        let orbit = |place| shortcut.orbit(plus(aside, times(place, [scale, 0.0])));
        escape::paint(frame, self.detail, orbit, |steps| {
            escape::glow(steps + shortcut.steps - least, near)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(c: Complex) -> Option<f32> {
        escape::escape([([0.0; 2], c); _], 2000)[0]
    }

    #[test]
    fn known_points_fall_inside_and_outside() {
        for inside in [
            [0.0, 0.0],
            [-1.0, 0.0],
            [-2.0, 0.0],
            [0.25, 0.0],
            [0.0, 1.0],
            [-0.12, 0.75],
        ] {
            assert_eq!(steps(inside), None, "{inside:?}");
        }
        for outside in [
            [0.26, 0.0],
            [-2.01, 0.0],
            [1.0, 0.0],
            [-0.75, 0.1],
            [0.0, 1.1],
        ] {
            assert!(steps(outside).is_some(), "{outside:?}");
        }
    }

    #[test]
    fn skipping_the_shared_steps_changes_no_orbit() {
        for scale in [1e-4, 1e-8, 1e-12] {
            let shortcut = Shortcut::new(scale);
            let (skipped, (z, c)) = (shortcut.steps, shortcut.orbit([scale, 0.3 * scale]));
            let rest = escape::escape([(z, c); _], 2000)[0];
            assert!(skipped > 0.0 && (skipped + rest.unwrap() - steps(c).unwrap()).abs() < 0.5);
        }
    }
}
