//! Blobs that merge: the surface where a sum of inverse squares is 1.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Metaballs>(
    "metaballs",
    EffectKind::Field,
    "Blobs with a dotted rim. Pleasure merges or parts them; dominance unifies or fragments them.",
)
.raster(Raster::Rim);

tunables! {
    struct Metaballs {
        /// How many there are in a neutral mood. Dominance takes it to 1, and its lack doubles it.
        count: u8 = 6, 1..=12;
        /// Their size.
        size: f32 = 1.0, 0.2..=2.5, "×";
    }
}

#[derive(Clone, Copy)]
struct Ball {
    x: f32,
    y: f32,
    radius_squared: f32,
}

impl Ball {
    #[inline]
    fn influence(self, x: f32, y: f32) -> f32 {
        let (dx, dy) = (x - self.x, y - self.y);
        self.radius_squared / (dx * dx + dy * dy + 1e-6)
    }
}

#[derive(Default)]
struct Swarm {
    balls: Vec<Ball>,
    sums: Vec<f32>,
}

impl Metaballs {
    fn place(&self, balls: &mut Vec<Ball>, frame: &Frame) {
        let (usual, dominance) = (f32::from(self.count), frame.mood.dominance);
        // The count is fractional, so that a ball swells into being as the mood eases.
        let count = if dominance > 0.0 {
            lerp(usual, 1.0, dominance)
        } else {
            usual * (1.0 - dominance)
        };
        let roaming = (0.74 - 0.26 * frame.mood.pleasure) * (1.0 - 0.6 * unit(dominance));
        let area =
            0.3 * self.size * self.size * frame.aspect().min(1.7) / 1.7 * (1.0 + 0.3 * dominance);
        balls.clear();
        balls.reserve(2 * usize::from(self.count));
        balls.extend((0..count.ceil() as usize).map(|index| {
            let dice = frame.dice.nth(index);
            let swing = |key| {
                let hertz = dice.range(key, 0.035, 0.1).into();
                roaming * sin(phase(frame.motion, hertz) + dice.range(key + 1, 0.0, 1.0))
            };
            Ball {
                x: frame.aspect() * swing(0),
                y: 0.85 * swing(2),
                radius_squared: area / count
                    * dice.range(4, 0.45, 1.55)
                    * unit(count - index as f32),
            }
        }));
    }
}

/// The palette's level for a sum of influences: a halo up to 1, a step, and a domed body.
#[inline]
fn level(sum: f32) -> f32 {
    let halo = unit((sum - 0.42) / 0.58);
    0.3 * halo * halo + 0.2 * smoothstep(0.92, 1.08, sum) + 0.52 * unit(1.0 - 1.0 / (sum + 1e-6))
}

impl Effect for Metaballs {
    type State = Swarm;

    fn draw(&self, Swarm { balls, sums }: &mut Swarm, frame: &mut Frame) {
        self.place(balls, frame);
        frame.rows(|row, samples| {
            sums.clear();
            sums.resize(samples.len(), 0.0);
            for ball in balls.iter() {
                sums.iter_mut()
                    .zip(row.xs)
                    .for_each(|(sum, &x)| *sum += ball.influence(x, row.y));
            }
            samples
                .iter_mut()
                .zip(sums.iter())
                .for_each(|(out, &sum)| *out = Sample::level(level(sum)));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn influence_is_one_on_the_radius_and_finite_at_the_centre() {
        let ball = Ball {
            x: 1.0,
            y: 2.0,
            radius_squared: 25.0,
        };
        assert!((ball.influence(4.0, 6.0) - 1.0).abs() < 1e-5);
        assert!((ball.influence(7.0, 10.0) - 0.25).abs() < 1e-5);
        assert!(ball.influence(1.0, 2.0).is_finite());
    }
}
