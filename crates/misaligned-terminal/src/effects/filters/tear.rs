//! A scan that loses its hold.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Tear>(
    "tear",
    EffectKind::Filter,
    "Bands of rows jump sideways, with a bright seam where the scan broke.",
);

tunables! {
    struct Tear {
        /// The share of the rows that are torn.
        amount: f32 = 0.4, 0.0..=1.0;
        /// The furthest that a band jumps, as a share of the width.
        reach: f32 = 0.2, 0.0..=1.0;
        /// How often the tears change.
        rate: f64 = 9.0, 0.0..=30.0, "Hz";
    }
}

impl Effect for Tear {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (dice, mut band) = (frame.dice.at(tick(frame.motion, self.rate)), 0);
        for (y, line) in frame.grid.lines_mut().enumerate() {
            let is_seam = dice.nth(y).range(0, 0.0, 1.0) < 0.4;
            band += i64::from(is_seam);
            let roll = dice.at(-1 - band);
            if roll.unit() >= self.amount {
                continue;
            }
            let width = line.len();
            let jump = (roll.range(0, -self.reach, self.reach) * width as f32) as isize;
            line.rotate_right(jump.rem_euclid(width as isize) as usize);
            let (glow, seam) = (
                frame.colors.ramp(roll.range(1, 0.06, 0.2)),
                frame.colors.ramp(0.9),
            );
            for (x, cell) in line.iter_mut().enumerate() {
                cell.bg = cell.bg.zip(glow, u8::max);
                if is_seam && cell.glyph.is_blank() && roll.noise(x as f64 / 14.0) > 0.55 {
                    (cell.glyph, cell.fg) = (Glyph::narrow('▁'), seam);
                }
            }
        }
    }
}
