//! Cells that flicker through random characters and settle.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Reveal>(
    "reveal",
    EffectKind::Transition,
    "Cells flicker through random characters and settle on the new picture, or the reverse.",
)
.showcase(|transition| vec![showcase::in_and_out(transition.holding([showcase::demo()]))]);

tunables! {
    struct Reveal {
        /// The share of the duration that each cell spends flickering.
        flicker: f32 = 0.45, 0.05..=1.0;
        /// From cells settling in a random order, to a sweep from the top left.
        sweep: f32 = 0.45, 0.0..=1.0;
    }
}

const SCRAMBLE: [Glyph; 24] = mosaic::glyphs([
    '#', '%', '&', '@', '$', '?', '/', '<', '>', '=', '+', '*', '0', '1', '7', 'X', '§', '¤', 'Ξ',
    'ｦ', 'ｼ', 'ﾈ', '░', '▚',
]);
const HERTZ: f64 = 14.0;

impl Effect for Reveal {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        if frame.progress >= 1.0 {
            return frame.grid.copy_from(frame.other);
        }
        let (columns, rows) = (frame.grid.columns() as f32, frame.grid.rows() as f32);
        let (now, atlas) = (tick(frame.motion, HERTZ), Atlas::get());
        for (y, (line, incoming)) in frame.grid.lines_mut().zip(frame.other.lines()).enumerate() {
            let row = frame.dice.nth(y);
            for (x, (cell, &new)) in line.iter_mut().zip(incoming).enumerate() {
                let dice = row.nth(x);
                let turn = lerp(
                    dice.unit(),
                    0.5 * (x as f32 / columns + y as f32 / rows),
                    self.sweep,
                );
                let through = (frame.progress - turn * (1.0 - self.flicker)) / self.flicker;
                if through >= 1.0 {
                    *cell = new;
                } else if through > 0.0 {
                    let bg = cell.backdrop(atlas).mix(new.backdrop(atlas), through);
                    let roll = dice.at(now);
                    let ink = frame.colors.ramp(roll.range(0, 0.35, 0.8) + 0.3 * through);
                    let blank = cell.glyph.is_blank() && new.glyph.is_blank();
                    *cell = if blank {
                        Cell::solid(bg)
                    } else {
                        Cell::new(roll.pick(&SCRAMBLE), ink, bg)
                    };
                }
            }
        }
    }
}
