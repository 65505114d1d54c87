//! A gauge pushed past its end.

use crate::{Content, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Meter>(
    "meter",
    EffectKind::Scene,
    "A labelled bar that fills, trembles near the top, and shatters.",
)
.palette(Palette::Nerv);

tunables! {
    struct Meter {
        /// What it measures.
        label: Content = Content::from_text("EMOTION");
        /// How full it is.
        value: f32 = 0.78, 0.0..=1.0;
        /// How far its pieces have flown.
        shatter: f32 = 0.0, 0.0..=1.0;
    }
}

const SHARDS: [Glyph; 8] = mosaic::glyphs(['◢', '◣', '◤', '◥', '▞', '▚', '╱', '╲']);
/// The pieces that each cell breaks into, besides itself.
const SPLINTERS: i64 = 2;

impl Meter {
    fn whole(&self, frame: &mut Frame) {
        let (colors, label) = (frame.colors, self.label.size().columns() as isize);
        let bar = (frame.extent().0 * 3 / 4 - label - 9).max(4);
        let ink = colors.ramp(lerp(0.85, 0.5, self.value));
        let [left, y] = frame.plaque([label + bar + 6, 1], Border::Heavy, ink, colors.void());
        let jolt = frame.dice.at(tick(frame.motion, 14.0)).range(0, -1.9, 1.9);
        let left = left + (jolt * smoothstep(0.7, 1.0, self.value)) as isize;
        frame.caption([left, y], &self.label, colors.ramp(1.0));
        for step in 0..bar {
            let share = (step as f32 + 0.5) / bar as f32;
            let glyph = mosaic::SHADES[if share < self.value { 4 } else { 1 }];
            frame.mark(
                left + label + 1 + step,
                y,
                glyph,
                colors.ramp(lerp(0.95, 0.45, share)),
            );
        }
        let (start, percent) = (left + label + bar + 2, (self.value * 100.0) as u8);
        frame.write(
            start..start + 4,
            y,
            colors.ramp(1.0),
            format_args!("{percent:3}%"),
        );
    }

    fn scatter(&self, frame: &mut Frame) {
        let (columns, rows) = frame.extent();
        frame.spare.copy_from(frame.grid);
        frame.grid.cells_mut().fill(Cell::CLEAR);
        for (x, y, piece) in frame
            .spare
            .places_mut()
            .filter(|(.., cell)| !cell.glyph.is_blank())
        {
            for splinter in 0..=SPLINTERS {
                let dice = frame.dice.at((y << 10 | x) as i64).at(splinter);
                let across = (x - columns / 2) as f32 + dice.range(0, -0.2, 0.2) * columns as f32;
                let down = (dice.range(1, -1.1, 0.7) + 0.5 * self.shatter) * rows as f32;
                let glyph = if splinter == 0 {
                    piece.glyph
                } else {
                    dice.pick(&SHARDS)
                };
                if dice.range(2, 0.4, 1.0) > self.shatter {
                    let [dx, dy] = [across, down].map(|far| (far * self.shatter) as isize);
                    frame.grid.put(x + dx, y + dy, Cell::ink(glyph, piece.fg));
                }
            }
        }
    }
}

impl Effect for Meter {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        self.whole(frame);
        if self.shatter > 0.0 {
            self.scatter(frame);
        }
    }
}
