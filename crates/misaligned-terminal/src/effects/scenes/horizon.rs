//! A threshold.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Horizon>(
    "horizon",
    EffectKind::Scene,
    "A double line across the screen, with light beyond it.",
);

tunables! {
    struct Horizon {
        /// Where the line lies, from the top to the bottom.
        place: f32 = 0.5, 0.0..=1.0;
        /// How much of the width it spans.
        width: f32 = 1.0, 0.0..=1.0;
        /// The brightness of what lies beyond.
        glow: f32 = 0.6, 0.0..=1.0;
    }
}

impl Effect for Horizon {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let ((columns, rows), colors) = (frame.extent(), frame.colors);
        let (line, ripple) = (
            (self.place * (rows - 1) as f32) as isize,
            phase(frame.motion, 0.4),
        );
        for (x, y, cell) in frame.grid.places_mut() {
            let aside = ((2 * x + 1) as f32 / columns as f32 - 1.0).abs();
            let along = smoothstep(1.4 * self.width + 0.01, 0.0, aside);
            // The near side only reflects the light.
            let (reach, share) = if y < line { (0.7, 1.0) } else { (0.3, 0.35) };
            let near = unit(1.0 - (y - line).abs() as f32 / (reach * rows as f32));
            let light =
                self.glow * share * near * near * along * (0.92 + 0.08 * sin(3.0 * aside - ripple));
            *cell = Cell::solid(colors.ramp(0.9).with_alpha(byte(light)));
            if y == line && aside < self.width {
                (cell.glyph, cell.fg) = (Border::Double.glyph(lines::ACROSS), colors.ramp(1.0));
            }
        }
    }
}
