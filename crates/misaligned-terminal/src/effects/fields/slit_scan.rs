//! The star gate: rings of light that stream to a vanishing point.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<SlitScan>(
    "slit-scan",
    EffectKind::Field,
    "Rings of light, each turning its own hue, rush inward ever faster between glimpses of an eye.",
)
.palette(Palette::Hue)
.raster(Raster::Braille)
.stills(&[1.0, 3.0, 5.0, 6.4]);

tunables! {
    struct SlitScan {
        /// The number of rings between one radius and 2.7 times that radius.
        rings: f32 = 5.0, 1.0..=12.0;
        /// The time from one glimpse of the eye to the next. The rings speed up throughout.
        period: f64 = 7.0, 2.0..=60.0, "s";
        /// How long the eye stays; 0 leaves it out.
        eye: f64 = 1.2, 0.0..=2.0, "s";
    }
}

/// The hue between one ring and the next: the golden angle, so that neighbours always differ.
const HUE_STEP: f64 = 0.381_966;
/// Rings a second at the start of a run. By its end they are three times as fast.
const START_SPEED: f64 = 1.0;

impl SlitScan {
    fn rings(&self, frame: &mut Frame, run: i64, through: f32, light: f32) {
        let through = f64::from(through);
        let travel = START_SPEED * self.period * (2.0 * run as f64 + through + through * through);
        let (passed, slide) = cycle(travel, 1.0);
        let first_hue = phase(passed as f64, HUE_STEP);
        let axis = 0.25 * run.rem_euclid(2) as f32;
        let (density, glitter) = (self.rings, phase(frame.motion, 0.2));
        frame.polar(|place| {
            let along = place.log * density + slide;
            let across = offset(along);
            let ring = along - across;
            // A ring's hue is the square of its depth, so it turns faster the further in it is.
            let depth = 1.0 - (ring - slide) / density;
            let hue = first_hue + ring * HUE_STEP as f32 + 0.12 * depth * depth;
            let streaks = 0.74 + 0.26 * sin(23.0 * place.angle + 0.3 * ring + glitter);
            let walls = (0.25 + 2.6 * offset(2.0 * (place.angle + axis) + 0.5).abs()).min(1.0);
            let band = smoothstep(0.5, 0.12, across.abs()) * (0.75 - across);
            Sample::hue(
                hue,
                light * band * streaks * walls * 1.35 * unit(3.0 * place.radius),
            )
        });
    }
}

fn eye(frame: &mut Frame, run: i64, open: f32) {
    let hue = frame.dice.at(run).unit();
    let fit = 1.0 / (frame.aspect() / 1.5).min(1.0);
    frame.polar(|place| {
        let radius = place.radius * fit;
        let (x, y) = (radius * cos(place.angle), radius * sin(place.angle));
        let lid = 0.62 * open * (1.0 - x * x / 1.8) - y.abs();
        let iris = smoothstep(0.52, 0.48, radius);
        let fibres =
            (0.7 + 0.3 * sin(31.0 * place.angle + 2.0 * radius)) * smoothstep(0.18, 0.24, radius);
        let ball = lerp(0.14, fibres, iris) * smoothstep(0.0, 0.04, lid);
        let lashes = open * smoothstep(0.06, 0.015, lid.abs());
        Sample::hue(hue + 0.4 * iris + 0.3 * iris * radius, ball.max(lashes))
    });
    let (x, y) = (
        frame.grid.columns() as isize / 2,
        frame.grid.rows() as isize / 2,
    );
    let pupil = frame.colors.void().mix(frame.colors.hue(hue), open);
    frame.grid.put(
        x,
        y,
        Cell::new(Glyph::narrow('◉'), pupil, frame.colors.void()),
    );
}

impl Effect for SlitScan {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (run, through) = cycle(frame.motion, self.period);
        let (since, left) = (
            through * self.period as f32,
            (1.0 - through) * self.period as f32,
        );
        let until_eye = left - self.eye as f32;
        if until_eye < 0.0 {
            eye(frame, run, smoothstep(0.0, 0.3, left.min(-until_eye)));
        } else {
            let since = if run == 0 { 1.0 } else { since };
            self.rings(
                frame,
                run,
                through,
                smoothstep(0.0, 0.35, since.min(until_eye)),
            );
        }
    }
}
