//! Streamlines of curl noise.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<FlowField>(
    "flow-field",
    EffectKind::Particles,
    "Streams of dots wind around the eddies of a slowly changing current.",
)
.palette(Palette::Hue);

tunables! {
    struct FlowField {
        /// How many streams there are.
        density: f32 = 1.0, 0.1..=4.0, "×";
        /// How many eddies fit on the screen.
        scale: f32 = 1.0, 0.2..=4.0, "×";
    }
}

/// The waves that make the noise.
const WAVES: usize = 5;
/// Streams traced side by side.
const LANES: usize = 16;
/// The length of a stream's whole path, where 1 reaches from the centre to the top edge.
const PATH: f32 = 1.3;
/// The share of its path that a stream covers at once.
const TAIL: f32 = 0.7;
/// The dots drawn for each step along a path.
const DOTS: usize = 3;
const LIFE: f64 = 4.0;

/// Noise as a sum of plane waves. Each has its turns per unit across and down, and a phase.
struct Current([[f32; 3]; WAVES]);

impl Current {
    fn new(dice: Dice, scale: f32, seconds: f64) -> Self {
        Self(std::array::from_fn(|wave| {
            let (dice, share) = (dice.nth(wave), wave as f32 / WAVES as f32);
            let (heading, pitch) = (
                2.0 * share + dice.range(0, 0.0, 0.08),
                scale * lerp(0.3, 0.75, share),
            );
            let drift = phase(seconds, dice.range(1, -0.02, 0.02).into());
            [
                pitch * cos(heading),
                pitch * sin(heading),
                dice.unit() + drift,
            ]
        }))
    }

    /// The curl of the noise, which neither gathers nor thins what it carries.
    #[inline]
    fn at(&self, x: f32, y: f32) -> [f32; 2] {
        self.0
            .iter()
            .fold([0.0; 2], |[u, v], &[across, down, shift]| {
                let slope = cos(across * x + down * y + shift);
                [u + down * slope, v - across * slope]
            })
    }
}

impl Effect for FlowField {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (current, aspect) = (
            Current::new(frame.dice.at(-1), self.scale, frame.motion),
            frame.aspect(),
        );
        let (rows, drift) = (frame.grid.rows().min(100) as f32, phase(frame.motion, 0.01));
        let steps = (2.0 * rows * PATH) as usize / DOTS + 2;
        let streams = self.density * 5.0 * rows.min(32.0) * aspect.min(6.0);
        for batch in 0..(streams as usize).div_ceil(LANES) {
            let lives: [_; LANES] = std::array::from_fn(|lane| {
                let slot = frame.dice.nth(batch * LANES + lane);
                let (birth, age) = cycle(frame.motion + LIFE * f64::from(slot.unit()), LIFE);
                (slot.at(birth), age * (1.0 + TAIL))
            });
            let mut xs = lives.map(|(dice, _)| dice.range(0, -aspect, aspect));
            let mut ys = lives.map(|(dice, _)| dice.range(1, -1.0, 1.0));
            for step in 0..steps {
                let (from_x, from_y) = (xs, ys);
                for (x, y) in xs.iter_mut().zip(&mut ys) {
                    let [u, v] = current.at(*x, *y);
                    let stride = PATH / steps as f32 / (u * u + v * v + 0.01).sqrt();
                    (*x, *y) = (*x + u * stride, *y + v * stride);
                }
                for (lane, (dice, head)) in lives.iter().enumerate() {
                    let behind = (head - step as f32 / steps as f32) / TAIL;
                    if (0.0..1.0).contains(&behind) {
                        let hue = 0.52 + drift + 0.07 * (xs[lane] + ys[lane]) + 0.08 * dice.unit();
                        let ink = frame
                            .colors
                            .shade(Sample::hue(hue, 1.1 - 0.9 * behind))
                            .opaque();
                        for share in (0..DOTS).map(|dot| dot as f32 / DOTS as f32) {
                            frame.plot(
                                [
                                    lerp(from_x[lane], xs[lane], share),
                                    lerp(from_y[lane], ys[lane], share),
                                ],
                                ink,
                            );
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_much_flows_out_of_any_circle_as_into_it() {
        for seed in 0..8 {
            let current = Current::new(Dice::new(seed), 1.0, 3.0);
            let outward = |step: u16| {
                let (y, x) = f32::from(step).to_radians().sin_cos();
                let [u, v] = current.at(0.3 + 0.5 * x, 0.5 * y);
                u * x + v * y
            };
            let (net, gross) = (0..360)
                .map(outward)
                .fold((0.0, 0.0), |(net, gross), flow| {
                    (net + flow, gross + flow.abs())
                });
            assert!(net.abs() < 0.005 * gross, "{net} of {gross}");
        }
    }
}
