//! Dots that recede without end.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<DotField>(
    "dot-field",
    EffectKind::Field,
    "Polka dots in frames within frames, the near ones sliding further than the far.",
)
.palette(Palette::Nerv)
.raster(Raster::Quadrant);

tunables! {
    struct DotField {
        /// The distance between the nearest dots, where 1 reaches from the centre to the top edge.
        spacing: f32 = 0.36, 0.1..=1.0;
        /// How far the viewpoint sways.
        sway: f32 = 0.3, 0.0..=1.0;
    }
}

/// The size of each frame, from the nearest to the furthest.
const SCALES: [f32; 4] = [1.0, 0.66, 0.41, 0.22];

impl Effect for DotField {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (aspect, pixel) = (frame.aspect(), frame.pixel());
        let eye = [(0.06, 1.6), (0.045, 0.5)]
            .map(|(hertz, reach)| self.sway * reach * sin(phase(frame.motion, hertz)));
        frame.rows(|row, samples| {
            for (depth, scale) in SCALES.into_iter().enumerate() {
                // A frame moves less than the dots that are seen through it.
                let [left, top] = eye.map(|eye| 0.45 * eye * (scale - 1.0));
                let (half_width, within) = (aspect * scale, scale - (row.y - top).abs());
                if within < 0.0 {
                    break;
                }
                let edge = |x: f32| row.xs.partition_point(|&at| at < x);
                let span = edge(left - half_width)..edge(left + half_width);
                let (pitch, level) = (self.spacing * scale, lerp(0.42, 0.9, 1.0 - scale) + 0.12);
                let down = (row.y - eye[1] * scale) / pitch;
                let (v, stagger) = (offset(down), 0.5 * (down - offset(down)));
                let rim = if depth == 0 { -1.0 } else { 0.99 * pixel };
                for (sample, &x) in samples[span.clone()].iter_mut().zip(&row.xs[span]) {
                    let u = offset((x - eye[0] * scale) / pitch + stagger);
                    let dot = level * smoothstep(0.11, 0.07, u * u + v * v);
                    let inside = within.min(half_width - (x - left).abs());
                    *sample = Sample::level(if inside < rim {
                        1.0
                    } else {
                        dot * f32::from(inside > 1.5 * rim)
                    });
                }
            }
        });
    }
}
