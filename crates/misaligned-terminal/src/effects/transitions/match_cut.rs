//! A change of scene around one cell that stays.

use crate::{Content, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<MatchCut>(
    "match-cut",
    EffectKind::Transition,
    "A ripple of █▓░ ░▓█ spreads from a pivot cell that never changes.",
)
// Half of this is the least that a cell gets for its seven steps: over a tick each at 30 Hz.
.shortest(0.5)
.showcase(|transition| {
    let pivot = Layer {
        text: Content::from_text("◉"),
        ..showcase::demo()
    };
    showcase::between(
        transition,
        vec![showcase::demo(), pivot],
        vec![Layer::of(&crate::effects::fields::tunnel::ENTRY)],
    )
});

tunables! {
    struct MatchCut {
        /// The pivot's place, in fractions of the width and the height.
        pivot: [f32; 2] = [0.5, 0.5], 0.0..=1.0;
        /// The share of the duration that the ripple takes to reach the corners.
        ripple: f32 = 0.5, 0.0..=0.5;
    }
}

/// The first three steps take the old picture's colour, and the last three the new one's.
const STEPS: [Glyph; 7] = mosaic::glyphs(['█', '▓', '░', ' ', '░', '▓', '█']);

impl Effect for MatchCut {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (columns, rows) = (frame.grid.columns(), frame.grid.rows());
        let along = |share: f32, cells: usize| (share * (cells - 1) as f32) as usize;
        let (pivot_x, pivot_y) = (along(self.pivot[0], columns), along(self.pivot[1], rows));
        let distance = |dx: usize, dy: usize| ((dx * dx + 4 * dy * dy) as f32).sqrt();
        let furthest = distance(pivot_x.max(columns - pivot_x), pivot_y.max(rows - pivot_y));
        let (void, floor, atlas) = (frame.colors.void(), frame.colors.ramp(0.24), Atlas::get());
        let tone = |cell: Cell| {
            if cell.glyph.is_text() {
                cell.fg
            } else {
                cell.flat(atlas)
            }
            .zip(floor, u8::max)
        };
        for (y, (line, incoming)) in frame.grid.lines_mut().zip(frame.other.lines()).enumerate() {
            for (x, (cell, &new)) in line.iter_mut().zip(incoming).enumerate() {
                let delay =
                    self.ripple * distance(x.abs_diff(pivot_x), y.abs_diff(pivot_y)) / furthest;
                let through = (frame.progress - delay) / (1.0 - self.ripple);
                if through > 0.0 && (x, y) != (pivot_x, pivot_y) {
                    *cell = match (through * STEPS.len() as f32) as usize {
                        step @ 0..4 => Cell::new(STEPS[step], tone(*cell), void),
                        step @ 4..7 => Cell::new(STEPS[step], tone(new), void),
                        _ => new,
                    };
                }
            }
        }
    }
}
