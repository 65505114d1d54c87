//! The dark lines of a picture tube.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Scanlines>(
    "scanlines",
    EffectKind::Filter,
    "Every third row is darker.",
)
.showcase(showcase::over_lit_demo);

tunables! {
    struct Scanlines {
        /// How much light the dark rows lose.
        strength: f32 = 0.4, 0.0..=1.0;
        /// The rows from one dark row to the next.
        spacing: usize = 3, 2..=16, "rows";
    }
}

impl Effect for Scanlines {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        // Nothing is darker than the void, so the other rows glow a little to show the lines there.
        let glow = frame.colors.ramp(0.2 * self.strength);
        let kept = byte(1.0 - self.strength);
        for (y, line) in frame.grid.lines_mut().enumerate() {
            if y % self.spacing == self.spacing - 1 {
                line.iter_mut().for_each(|cell| {
                    *cell = cell.recolored(|color| Color::BLACK.mix_bytes(color, kept))
                });
            } else {
                line.iter_mut()
                    .for_each(|cell| *cell = cell.recolored(|color| color.zip(glow, u8::max)));
            }
        }
    }
}
