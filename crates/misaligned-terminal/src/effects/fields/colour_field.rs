//! Fields of colour that breathe too slowly to be seen doing so.

use crate::{effects::prelude::*, frame::clouds::CloudRow};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<ColourField>(
    "colour-field",
    EffectKind::Field,
    "Soft slabs of colour, each brightening by a few units as its neighbour dims.",
)
.palette(Palette::Fire)
.stills(&[5.0, 10.0, 15.0]);

tunables! {
    struct ColourField {
        /// The length of one breath.
        period: f64 = 20.0, 2.0..=600.0, "s";
        /// Its depth. At 1, a colour moves about four units either way.
        depth: f32 = 1.0, 0.0..=20.0, "×";
    }
}

const GROUND: f32 = 0.24;
/// Each slab's top, bottom, level, and the sign of its breath.
const SLABS: [[f32; 4]; 3] = [
    [-0.88, -0.08, 0.6, 1.0],
    [0.02, 0.2, 0.1, -1.0],
    [0.3, 0.88, 0.41, -1.0],
];

impl Effect for ColourField {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (breath, aspect) = (
            0.01 * self.depth * sin(phase(frame.motion, 1.0 / self.period)),
            frame.aspect(),
        );
        frame.rows(|row, samples| {
            let [top, bottom, level, sign] =
                SLABS[SLABS.partition_point(|slab| slab[1] + 0.05 < row.y).min(2)];
            let (brush, within) = (
                CloudRow::new((40.0 * row.y + 40.0) as i64),
                (row.y - top).min(bottom - row.y),
            );
            for (sample, &x) in samples.iter_mut().zip(row.xs) {
                let grain = brush.at((24.0 * (x + aspect)) as i32 as usize) - 0.5;
                let inside = within.min(0.6 * (0.88 * aspect - x.abs())) + 0.04 * grain;
                let slab = smoothstep(-0.04, 0.07, inside);
                *sample = Sample::level(lerp(GROUND, level + sign * breath, slab) + 0.03 * grain);
            }
        });
    }
}
