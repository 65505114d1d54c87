//! The loss of an interface's words.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Unword>(
    "unword",
    EffectKind::Filter,
    "Letters drift apart, dots come between them, and then only dots are left.",
);

tunables! {
    struct Unword {
        /// How far it has gone: `SELF`, `S E L F`, `S.E.L.F`, `. . . .`, nothing.
        amount: f32 = 0.4, 0.0..=1.0;
    }
}

const STOP: Glyph = Glyph::narrow('.');

fn is_letter(cell: &Cell) -> bool {
    cell.glyph.is_text() && !lines::is_line(cell.glyph) && cell.glyph.char() != '·'
}

impl Effect for Unword {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let stretch = 1.0 + unit(self.amount / 0.25);
        frame.spare.copy_from(frame.grid);
        for (y, (line, source)) in frame.grid.lines_mut().zip(frame.spare.lines()).enumerate() {
            let dice = frame.dice.nth(y);
            let has = |x: usize, key, from, to| self.amount > dice.nth(x).range(key, from, to);
            for (x, cell) in line.iter_mut().enumerate() {
                if is_letter(cell) || has(x, 0, 0.1, 0.7) {
                    cell.glyph = Glyph::BLANK;
                }
            }
            let (Some(first), Some(last)) = (
                source.iter().position(is_letter),
                source.iter().rposition(is_letter),
            ) else {
                continue;
            };
            // A line grows about its middle, but keeps its start on the screen.
            let start = (first as f32 - 0.5 * (stretch - 1.0) * (last - first) as f32).max(0.0);
            let place = |x: usize| (start + (x - first) as f32 * stretch) as usize;
            let mut write = |x: usize, glyph, fg| {
                if let Some(cell) = line.get_mut(x) {
                    (cell.glyph, cell.fg) = (glyph, fg);
                }
            };
            for (x, cell) in source.iter().enumerate() {
                if !is_letter(cell) || cell.glyph.is_tail() || has(x, 1, 0.82, 0.99) {
                    continue;
                }
                if has(x, 2, 0.52, 0.78) {
                    write(place(x), STOP, cell.fg);
                    continue;
                }
                write(place(x), cell.glyph, cell.fg);
                if cell.glyph.is_head() {
                    write(place(x) + 1, cell.glyph.tail(), cell.fg);
                } else if has(x, 3, 0.3, 0.45) && source.get(x + 1).is_some_and(is_letter) {
                    write(place(x) + 1, STOP, cell.fg);
                }
            }
        }
    }
}
