//! Op art: gratings that interfere.

use crate::{Row, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Moire>(
    "moire",
    EffectKind::Field,
    "Two sets of lines, their spacing swelling and shrinking, beat in opposite hues.",
)
.palette(Palette::Hue)
.raster(Raster::Braille);

tunables! {
    struct Moire {
        /// The mean distance between lines.
        spacing: f32 = 5.0, 2.5..=24.0, "pixels";
        /// How far that distance swells and shrinks.
        modulation: f32 = 0.5, 0.0..=1.0;
    }
}

impl Effect for Moire {
    /// For each column of pixels, its place in the first set and the bend of the second.
    type State = [Vec<f32>; 2];

    fn draw(&self, [places, bends]: &mut Self::State, frame: &mut Frame) {
        let pitch = 1.0 / (self.spacing * frame.pixel());
        let [slide, bend, hue] = [0.05, 0.031, 0.008].map(|hertz| phase(frame.motion, hertz));
        let depth = 0.14 * self.modulation;
        let [dark, bright] =
            [0.0, 1.0].map(|light| [hue, hue + 0.5].map(|hue| Sample::hue(hue, light)));
        places.clear();
        bends.clear();
        frame.rows(|Row { y, xs, .. }, samples| {
            if places.is_empty() {
                places.extend(xs.iter().map(|&x| x + depth * sin(0.4 * x + slide)));
                bends.extend(xs.iter().map(|&x| sin(0.2 * x + bend)));
            }
            let (sway, columns) = (0.07 * sin(0.6 * y + bend), places.iter().zip(&*bends));
            for ((sample, x), (place, bend)) in samples.iter_mut().zip(xs).zip(columns) {
                let first = pitch * (place + sway);
                // The second set is the first, bent. Fringes lie where they differ by whole lines.
                let shift = 0.55 * x * x + 1.5 * y * y + 0.8 * y * bend - 4.0 * slide;
                let is_line = |turns: f32| offset(turns).abs() < 0.17;
                let is_opposite = offset(0.5 * shift) > 0.0;
                let hued = |[own, opposite]: [Sample; 2]| if is_opposite { opposite } else { own };
                *sample = if is_line(first) | is_line(first + shift) {
                    hued(bright)
                } else {
                    hued(dark)
                };
            }
        });
    }
}
