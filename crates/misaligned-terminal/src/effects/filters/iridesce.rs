//! Hues that run over whatever is written.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Iridesce>(
    "iridesce",
    EffectKind::Filter,
    "The palette's hues race along borders and words, and the ends of words glint.",
)
.palette(Palette::Hue);

tunables! {
    struct Iridesce {
        /// How much of the hue the borders take.
        borders: f32 = 1.0, 0.0..=1.0;
        /// How much everything else takes.
        words: f32 = 0.5, 0.0..=1.0;
        /// How fast the hues turn.
        rate: f64 = 0.6, 0.0..=4.0, "Hz";
        /// The share of borders and ends of words that are a denser character for a moment.
        glint: f32 = 0.0, 0.0..=1.0;
    }
}

/// A character like `glyph` with more ink.
fn denser(glyph: Glyph) -> Glyph {
    match (lines::parse(glyph), glyph.char()) {
        (Some((_, arms)), _) => Border::Heavy.glyph(arms),
        (_, letter @ 'a'..='z') => Glyph::narrow(letter.to_ascii_uppercase()),
        (_, '.' | '·') => Glyph::narrow(':'),
        _ => glyph,
    }
}

impl Effect for Iridesce {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (turn, colors) = (phase(frame.motion, self.rate), frame.colors);
        let dice = frame.dice.at(tick(frame.motion, 7.0));
        frame.remap(|x, y, source| {
            let mut cell = source.get(x, y).unwrap_or(Cell::CLEAR);
            if cell.glyph.is_blank() {
                return cell;
            }
            let is_line = lines::is_line(cell.glyph);
            let hue = colors.hue((x + 2 * y) as f32 / 56.0 - turn);
            cell.fg = cell
                .fg
                .mix(hue, if is_line { self.borders } else { self.words });
            let is_end = || {
                [x - 1, x + 1]
                    .iter()
                    .any(|&x| source.glyph(x, y).is_blank())
            };
            if dice.at((y << 10 | x) as i64).unit() < self.glint && (is_line || is_end()) {
                cell = Cell::new(
                    denser(cell.glyph),
                    cell.fg.plus(cell.fg.dimmed(0.4)),
                    cell.bg,
                );
            }
            cell
        });
    }
}
