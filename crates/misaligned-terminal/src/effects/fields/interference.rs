//! Diffraction through a row of slits.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Interference>(
    "interference",
    EffectKind::Field,
    "Waves pass through slits, cross, and leave fringes on the far wall.",
);

tunables! {
    struct Interference {
        /// The number of slits.
        slits: u8 = 2, 1..=6;
        /// The wavelength, where 1 reaches from the centre to the top edge.
        wavelength: f32 = 0.26, 0.05..=1.0;
        /// The distance between slits, in the same unit.
        spacing: f32 = 0.75, 0.05..=1.5;
        /// How far that distance swings.
        sway: f32 = 0.25, 0.0..=0.9, "×";
    }
}

/// The barrier and the wall, as shares of the distance from the centre to the side.
const BARRIER: f32 = -0.66;
const WALL: f32 = 0.86;
/// A slit's width in wavelengths. It is under one, so that its wave spreads all round.
const SLIT: f32 = 0.6;

impl Interference {
    /// The height of each slit.
    fn openings(&self, spacing: f32) -> impl Iterator<Item = f32> + use<> {
        let middle = 0.5 * f32::from(self.slits - 1);
        (0..self.slits).map(move |slit| (f32::from(slit) - middle) * spacing)
    }

    /// One slit's wave, `x` past it and `y` to its side, as a complex amplitude.
    #[inline]
    fn wavelet(&self, x: f32, y: f32) -> [f32; 2] {
        let distance = (x * x + y * y + 1e-6).sqrt();
        let (turns, obliquity) = (distance / self.wavelength, 0.5 + 0.5 * x / distance);
        [cos(turns), sin(turns)].map(|part| part * obliquity / f32::from(self.slits))
    }

    /// The intensity of all the waves together, from 0 to 1.
    fn intensity(&self, spacing: f32, x: f32, y: f32) -> f32 {
        let wavelets = self.openings(spacing).map(|slit| self.wavelet(x, y - slit));
        let [re, im] = wavelets.fold([0.0; 2], |[a, b], [c, d]| [a + c, b + d]);
        re * re + im * im
    }
}

impl Effect for Interference {
    /// The complex amplitudes of one row.
    type State = Vec<[f32; 2]>;

    fn draw(&self, waves: &mut Self::State, frame: &mut Frame) {
        let spacing = self.spacing * (1.0 + self.sway * sin(phase(frame.motion, 0.04)));
        let (barrier, wall) = (BARRIER * frame.aspect(), WALL * frame.aspect());
        let (now, pixel) = (phase(frame.motion, 0.7), frame.pixel());
        let (cos_now, sin_now) = (cos(now), sin(now));
        frame.rows(|row, samples| {
            waves.clear();
            waves.resize(samples.len(), [0.0; 2]);
            for slit in self.openings(spacing) {
                for (wave, &x) in waves.iter_mut().zip(row.xs) {
                    let [re, im] = self.wavelet(x - barrier, row.y - slit);
                    *wave = [wave[0] + re, wave[1] + im];
                }
            }
            let gap = (0.5 * SLIT * self.wavelength).max(0.6 * pixel);
            let is_open = self
                .openings(spacing)
                .any(|slit| (row.y - slit).abs() < gap);
            let fringe = self.intensity(spacing, wall - barrier, row.y);
            for ((sample, &x), &[re, im]) in samples.iter_mut().zip(row.xs).zip(&*waves) {
                let (past, height) = (x - barrier, re * cos_now + im * sin_now);
                *sample = Sample::level(match past {
                    _ if x > wall => 1.1 * fringe * f32::from(x > wall + pixel),
                    _ if past.abs() < pixel && !is_open => 1.0,
                    ..0.0 => 0.1 + 0.5 * swell(past / self.wavelength - now + 0.25),
                    _ => 0.04 + 0.42 * ((re * re + im * im).sqrt() + height),
                });
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fringes_are_wavelength_times_distance_over_spacing_apart() {
        for (wavelength, spacing, distance) in [(0.05, 1.0, 20.0), (0.1, 1.5, 30.0)] {
            let slits = Interference {
                wavelength,
                ..Interference::default()
            };
            let light = |step: i32| slits.intensity(spacing, distance, step as f32 * 0.02);
            let darkest =
                |&step: &i32| light(step) < light(step - 1) && light(step) <= light(step + 1);
            let dark: Vec<_> = (0..400).filter(darkest).take(2).collect();
            let measured = (dark[1] - dark[0]) as f32 * 0.02;
            assert!(
                (measured / (wavelength * distance / spacing) - 1.0).abs() < 0.03,
                "{measured}"
            );
        }
    }
}
