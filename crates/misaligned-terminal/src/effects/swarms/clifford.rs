//! Clifford Pickover's attractor.

use crate::{effects::prelude::*, frame::plate::Plate};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Clifford>(
    "clifford",
    EffectKind::Particles,
    "The density of a strange attractor, folding like smoke as its constants drift.",
)
.palette(Palette::Fire);

tunables! {
    struct Clifford {
        /// How far the four constants drift.
        drift: f32 = 0.07, 0.0..=1.0;
        /// The brightness.
        exposure: f32 = 1.0, 0.1..=8.0, "×";
    }
}

/// `a`, `b`, `c` and `d`, in the middle of their drift.
const CONSTANTS: [f32; 4] = [-1.4, 1.6, 1.0, 0.7];
/// The middle of the attractor, across.
const MIDDLE: f32 = 0.3;
const DRIFT_HERTZ: [f64; 4] = [0.031, 0.023, 0.041, 0.017];
/// Orbits followed side by side.
const ORBITS: usize = 32;
/// The steps that an orbit takes to reach the attractor.
const SETTLING: usize = 12;
const MOST_POINTS: usize = 50_000;

/// `x' = sin ay + c cos ax`, `y' = sin bx + d cos by`.
#[inline]
fn next([a, b, c, d]: [f32; 4], [x, y]: [f32; 2]) -> [f32; 2] {
    let [a, b] = [a, b].map(|radians| radians * (1.0 / std::f32::consts::TAU));
    [sin(a * y) + c * cos(a * x), sin(b * x) + d * cos(b * y)]
}

impl Effect for Clifford {
    type State = Plate;

    fn draw(&self, plate: &mut Plate, frame: &mut Frame) {
        let constants: [f32; 4] = std::array::from_fn(|n| {
            CONSTANTS[n] + self.drift * sin(phase(frame.motion, DRIFT_HERTZ[n]))
        });
        let area = frame.grid.size().area();
        let points = (24 * area).min(MOST_POINTS);
        let light = self.exposure * 2.2 * area as f32 / points as f32;
        // No orbit leaves ±(1 + |c|) by ±(1 + |d|).
        let fit = [
            1.05 * frame.aspect().min(1.8) / (1.0 + constants[2].abs()),
            1.03 / (1.0 + constants[3].abs()),
        ];
        let [mut xs, mut ys]: [[f32; ORBITS]; 2] = [0, 1]
            .map(|axis| std::array::from_fn(|orbit| frame.dice.nth(orbit).range(axis, -1.0, 1.0)));
        plate.clear(frame);
        for step in 0..SETTLING + points.div_ceil(ORBITS) {
            for (x, y) in xs.iter_mut().zip(&mut ys) {
                [*x, *y] = next(constants, [*x, *y]);
            }
            if step >= SETTLING {
                for (x, y) in xs.iter().zip(&ys) {
                    plate.expose([(x - MIDDLE) * fit[0], y * fit[1]], light);
                }
            }
        }
        plate.develop(frame);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_the_map_and_is_chaotic() {
        // (sin 0.35 + cos 0.7, sin 0.8 + 0.7 cos 0.4)
        let [x, y] = next(CONSTANTS, [0.5, -0.25]);
        assert!((x - 1.107_74).abs() < 3e-3 && (y - 1.362_1).abs() < 3e-3);
        let orbit = |x| std::iter::successors(Some([x, 0.1]), |&at| Some(next(CONSTANTS, at)));
        assert!(
            orbit(0.1)
                .zip(orbit(0.1001))
                .take(100)
                .any(|(a, b)| (a[0] - b[0]).abs() > 1.0)
        );
    }
}
