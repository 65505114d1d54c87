//! A flower of nested petals.

use crate::{Polar, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Mandala>(
    "mandala",
    EffectKind::Field,
    "Rings of petals within petals unfold from the centre, ever faster.",
)
.palette(Palette::Hue)
.raster(Raster::Braille);

tunables! {
    struct Mandala {
        /// The petals in one ring.
        petals: u8 = 12, 3..=32;
        /// How far it has opened, where 1 reaches the top edge.
        radius: f32 = 3.0, 0.0..=8.0;
        /// From outlines alone to solid petals.
        body: f32 = 0.7, 0.0..=1.0;
        /// Rings added to its steady unfolding. Ramp it to accelerate.
        rush: f32 = 0.0, 0.0..=100.0, "rings";
    }
}

/// The rings between one radius and 2.7 times that radius.
const RINGS: f32 = 2.3;
/// The rings after which colours and petals repeat.
const REPEAT: f32 = 8.0;

/// The rows drawn so far. An even number of petals looks the same upside down, so the lower rows
/// are the upper ones reversed.
#[derive(Default)]
struct UpperHalf {
    ys: Vec<f32>,
    samples: Vec<Sample>,
}

impl UpperHalf {
    fn paint(&mut self, frame: &mut Frame, is_even: bool, sample: impl Fn(Polar) -> Sample) {
        self.ys.clear();
        self.samples.clear();
        // Samples that are coarser than the pixels may lie off centre.
        let are_opposite = |a: f32, b: f32| (a + b).abs() < 1e-4;
        frame.polar_rows(|row, samples| {
            if self.ys.pop_if(|y| are_opposite(*y, row.y)).is_some() {
                let first = self.samples.len() - samples.len();
                samples.copy_from_slice(&self.samples[first..]);
                samples.reverse();
                return self.samples.truncate(first);
            }
            row.shade_polar(samples, &sample);
            if is_even && row.y < -1e-4 && are_opposite(row.xs[0], row.xs[row.xs.len() - 1]) {
                self.ys.push(row.y);
                self.samples.extend_from_slice(samples);
            }
        });
    }
}

impl Effect for Mandala {
    type State = UpperHalf;

    fn draw(&self, half: &mut UpperHalf, frame: &mut Frame) {
        let travel = REPEAT * phase(frame.motion, 0.04) + self.rush;
        let (petals, spin) = (f32::from(self.petals), phase(frame.motion, 0.01));
        half.paint(frame, self.petals.is_multiple_of(2), |place| {
            let depth = place.log * RINGS - travel;
            let (inner, around) = (
                depth - 0.5 - offset(depth - 0.5),
                (place.angle + spin) * petals,
            );
            // Each ring's petals lie over the gaps of the next.
            let aside = 2.0 * offset(around + 0.5 * inner).abs();
            let edge = 1.0 - aside * (0.35 + 0.65 * aside) - (depth - inner);
            let is_inner = f32::from(edge > 0.0);
            let within = lerp(
                2.0 - aside * (0.35 - 0.65 * aside) - (depth - inner),
                edge,
                is_inner,
            );
            let rim = smoothstep(0.26, 0.08, edge.abs());
            let veins = 0.75 + 0.25 * sin(3.0 * within);
            let petal = self.body * veins * unit(1.0 - 0.55 * within);
            let lit = smoothstep(self.radius + 0.01, 0.7 * self.radius, place.radius)
                / (0.8 + 0.3 * place.radius);
            let heart = smoothstep(0.16, 0.04, place.radius);
            Sample::hue(
                (inner - is_inner) / REPEAT,
                (rim * is_inner).max(petal).max(heart) * lit,
            )
        });
    }
}
