//! The four form constants of hallucination that Heinrich Klüver described.
//!
//! The visual cortex sees the world in log-polar coordinates, so plain stripes and lattices there
//! appear as these shapes.

use crate::{Polar, Row, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Kluver>(
    "kluver",
    EffectKind::Field,
    "Funnel, spiral, honeycomb and cobweb, each drifting into the next.",
)
.raster(Raster::Braille);

choices! {
    enum Form {
        Drift = "drift",
        Funnel = "funnel",
        Spiral = "spiral",
        Honeycomb = "honeycomb",
        Cobweb = "cobweb",
    }
}

tunables! {
    struct Kluver {
        /// One form, or a drift through all four.
        form: Form = Form::Drift;
        /// How long a drift spends on each form.
        dwell: f64 = 6.0, 1.0..=120.0, "s";
    }
}

/// The cells of the honeycomb and the spokes of the cobweb, once around.
const AROUND: f32 = 12.0;
/// The angle that one of them spans, in radians.
const SECTOR: f32 = std::f32::consts::TAU / AROUND;
const ROOT_3: f32 = 1.732_050_8;

/// The phases of the motion, and the size of a pixel.
#[derive(Clone, Copy)]
struct Weave {
    flow: f32,
    turn: f32,
    pixel: f32,
}

impl Weave {
    /// A line a little over a pixel wide, by the distance from it.
    #[inline]
    fn thread(self, distance: f32) -> f32 {
        smoothstep(1.25 * self.pixel, 0.4 * self.pixel, distance)
    }

    #[inline]
    fn funnel(self, place: Polar) -> f32 {
        let ring = swell(3.2 * place.log + 3.0 * self.flow);
        ring * ring * smoothstep(-0.15, 1.1, place.radius)
    }

    #[inline]
    fn spiral(self, place: Polar) -> f32 {
        let arm = swell(3.0 * (place.radius - place.angle - self.flow));
        smoothstep(0.35, 0.95, arm) * (1.0 - 0.25 * place.radius)
    }

    #[inline]
    fn honeycomb(self, place: Polar) -> f32 {
        let u = (place.angle + self.turn) * AROUND;
        let v = place.log / (SECTOR * ROOT_3) - self.flow;
        let from_centre = |shift: f32| {
            let (x, y) = (offset(u + shift).abs(), ROOT_3 * offset(v + shift).abs());
            x.max(0.5 * (x + ROOT_3 * y))
        };
        let inside = 0.5 - from_centre(0.0).min(from_centre(0.5));
        let wall = self.thread((inside - 0.03) * SECTOR * place.radius);
        (0.85 * wall).max(0.5 * inside) * smoothstep(0.03, 0.4, place.radius)
    }

    #[inline]
    fn cobweb(self, place: Polar) -> f32 {
        let between = offset((place.angle + self.turn) * AROUND).abs();
        let spoke = self.thread(between * SECTOR * place.radius);
        // Each thread sags towards the hub between its two spokes.
        let sag = 0.36 * between * (1.0 - between);
        let ring = offset(3.6 * (place.log + sag) - self.flow).abs();
        let thread = self.thread(ring * place.radius / 3.6) * smoothstep(0.08, 0.25, place.radius);
        (0.72 * spoke).max(0.95 * thread)
    }

    /// Adds a form's levels, times `weight`, to `levels`.
    fn add(self, form: Form, weight: f32, row: Row, levels: &mut [f32]) {
        #[inline]
        fn each(row: Row, levels: &mut [f32], weight: f32, form: impl Fn(Polar) -> f32) {
            levels
                .iter_mut()
                .zip(row.polar())
                .for_each(|(level, place)| *level += weight * form(place));
        }
        match form {
            _ if weight <= 0.0 => {}
            Form::Drift | Form::Funnel => each(row, levels, weight, |place| self.funnel(place)),
            Form::Spiral => each(row, levels, weight, |place| self.spiral(place)),
            Form::Honeycomb => each(row, levels, weight, |place| self.honeycomb(place)),
            Form::Cobweb => each(row, levels, weight, |place| self.cobweb(place)),
        }
    }
}

impl Effect for Kluver {
    type State = Vec<f32>;

    fn draw(&self, levels: &mut Vec<f32>, frame: &mut Frame) {
        let (step, through) = cycle(frame.motion, self.dwell);
        let nth = |step: i64| Form::ALL[1 + step.rem_euclid(4) as usize];
        let (from, to, share) = match self.form {
            Form::Drift => (nth(step), nth(step + 1), smoothstep(0.68, 1.0, through)),
            fixed => (fixed, fixed, 0.0),
        };
        let weave = Weave {
            flow: phase(frame.motion, 0.16),
            turn: phase(frame.motion, 0.008),
            pixel: frame.pixel(),
        };
        frame.polar_rows(|row, samples| {
            levels.clear();
            levels.resize(samples.len(), 0.0);
            weave.add(from, 1.0 - share, row, levels);
            weave.add(to, share, row, levels);
            samples
                .iter_mut()
                .zip(levels.iter())
                .for_each(|(out, &level)| *out = Sample::level(level));
        });
    }
}
