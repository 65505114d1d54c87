//! Colour channels that fail to line up.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Chromatic>(
    "chromatic",
    EffectKind::Filter,
    "Red slips right and blue slips left, with irregular wider flickers.",
);

tunables! {
    struct Chromatic {
        /// The usual distance between channels. Cells round it to whole columns.
        split: f32 = 1.0, 0.0..=4.0, "columns";
        /// Widens the split two or three times, for an instant, about every 0.4 seconds.
        flicker: bool = true;
    }
}

/// A flicker starts once in each window, at a random moment in its first [`JITTER`]. The gaps then
/// run from 8 to 15 frames at 30 a second.
const WINDOW: f64 = 11.5 / 30.0;
const JITTER: f32 = 3.5 / 11.5;
const FLICKER: f32 = 2.0 / 11.5;

impl Chromatic {
    fn split_at(&self, seconds: f64, dice: Dice) -> f32 {
        let (window, through) = cycle(seconds, WINDOW);
        let since = through - dice.at(window).range(0, 0.0, JITTER);
        let flickers = self.flicker && (0.0..FLICKER).contains(&since);
        self.split
            * if flickers {
                dice.at(window).range(1, 2.0, 3.0)
            } else {
                1.0
            }
    }
}

/// One cell from the three that its red, green and blue come from.
///
/// A cell has one glyph. It keeps its own if it has one, and else shows a neighbour's ghost in
/// that neighbour's channel.
#[inline]
fn converge(red: Cell, own: Cell, blue: Cell) -> Cell {
    // A ghost in the space between two words would run them together.
    let between_words = red.glyph.is_text() && blue.glyph.is_text();
    let glyph = match (own.glyph, red.glyph) {
        (Glyph::BLANK, _) if between_words => Glyph::BLANK,
        (Glyph::BLANK, Glyph::BLANK) => blue.glyph,
        (Glyph::BLANK, ghost) => ghost,
        (own, _) => own,
    };
    let ink = |cell: Cell| {
        if cell.glyph.is_blank() {
            cell.bg
        } else {
            cell.fg
        }
    };
    let fg = Color::rgb(ink(red).r, ink(own).g, ink(blue).b);
    let bg = Color::rgb(red.bg.r, own.bg.g, blue.bg.b);
    // Writing keeps some of its own colour, to stay legible.
    let fg = if own.glyph.is_text() {
        fg.mix_bytes(own.fg, 100)
    } else {
        fg
    };
    Cell::new(glyph, fg, bg)
}

impl Effect for Chromatic {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let split = self.split_at(frame.motion, frame.dice);
        if let Some(total) = &mut frame.pixel_split {
            **total += split;
            return;
        }
        let columns = split.round() as usize;
        frame.spare.copy_from(frame.grid);
        for (line, source) in frame.grid.lines_mut().zip(frame.spare.lines()) {
            for (x, cell) in line.iter_mut().enumerate() {
                let beside = |x: usize| source.get(x).copied().unwrap_or(*cell);
                *cell = converge(beside(x.wrapping_sub(columns)), *cell, beside(x + columns));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flickers_come_8_to_15_frames_apart() {
        let wide = |millisecond: &i32| {
            Chromatic::default().split_at(f64::from(*millisecond) / 1e3, Dice::new(1)) > 1.0
        };
        let starts: Vec<_> = (0..20_000)
            .filter(|now| wide(now) && !wide(&(now - 1)))
            .collect();
        let gaps = || starts.windows(2).map(|pair| pair[1] - pair[0]);
        assert!(gaps().all(|gap| (266..=501).contains(&gap)));
        assert!(gaps().max().unwrap() - gaps().min().unwrap() > 100);
    }
}
