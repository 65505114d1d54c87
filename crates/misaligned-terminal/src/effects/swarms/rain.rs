//! Columns of falling characters.

use crate::{Content, effects::prelude::*, grid::content::lay_out};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Rain>(
    "rain",
    EffectKind::Columns,
    "Streams of characters fall out of step, each with a bright head and a fading tail.",
)
.palette(Palette::Green);

tunables! {
    struct Rain {
        /// The characters to draw from. Empty means katakana and digits.
        charset: String = String::new();
        /// Uses the full-width forms of the characters, two columns to a stream.
        full_width: bool = false;
        /// How many of the possible streams fall.
        density: f32 = 0.8, 0.0..=1.0;
        /// How often a settled character changes.
        shimmer: f64 = 0.25, 0.0..=10.0, "Hz";
        /// Words that stand in the centre, and light up as streams pass.
        message: Content = Content::default();
    }
}

/// Streams that can share a column at once.
const STREAMS: usize = 2;
/// The palette's level just behind a head. The head alone is brighter.
const NECK: f32 = 0.78;
const TAIL: f32 = 0.16;

/// The level of a cell that lies `behind` rows behind the head of a stream `length` rows long.
fn brightness(behind: f32, length: f32) -> f32 {
    match behind {
        ..0.0 => 0.0,
        ..1.0 => 1.0,
        _ => lerp(NECK, TAIL, unit(behind / length)),
    }
}

impl Rain {
    fn alphabet(&self) -> Vec<Glyph> {
        let own: String = if !self.charset.is_empty() {
            self.charset
                .chars()
                .map(|letter| {
                    if self.full_width {
                        widened(letter)
                    } else {
                        letter
                    }
                })
                .collect()
        } else if self.full_width {
            ('ァ'..='ン').chain('０'..='９').collect()
        } else {
            ('\u{FF66}'..='\u{FF9D}').chain('0'..='9').collect()
        };
        let mut glyphs = lay_out(&own);
        glyphs.retain(|glyph| !glyph.is_tail());
        glyphs.extend(glyphs.is_empty().then_some(Glyph::BLANK));
        glyphs
    }

    fn fall(&self, frame: &mut Frame, alphabet: &[Glyph], x: usize, dice: Dice) {
        let rows = frame.grid.rows() as f32;
        let speed = dice.range(0, 0.28, 0.75) * rows.max(12.0);
        let period = f64::from(dice.range(1, 2.6, 3.6) * (rows + 4.0) / speed);
        let (drop, through) = cycle(frame.motion + period * f64::from(dice.unit()), period);
        let fate = dice.at(drop.wrapping_add(2));
        if fate.unit() >= self.density {
            return;
        }
        let head = through * period as f32 * speed;
        // The tail sets off later and crawls at its own pace, so a stream stretches or shrinks.
        let tail = (head - fate.range(0, 0.35, 1.0) * rows - 2.0) * fate.range(1, 0.8, 1.15);
        let depth = fate.range(2, 0.62, 1.25).min(1.0);
        for y in tail.max(0.0) as usize..(head as usize + 1).min(frame.grid.rows()) {
            let level = brightness(head - y as f32, head - tail) * depth;
            let place = fate.nth(y + 3);
            let hertz = if head - (y as f32) < 1.0 {
                12.0
            } else {
                self.shimmer
            };
            let change = tick(frame.motion + 1e3 * f64::from(place.unit()), hertz);
            let (color, x, y) = (frame.colors.ramp(level), x as isize, y as isize);
            if frame
                .grid
                .get(x, y)
                .is_some_and(|cell| cell.fg.luma() < color.luma())
            {
                let glow = frame
                    .colors
                    .ramp(level.min(NECK))
                    .with_alpha((level * level * 44.0) as u8);
                frame.grid.put(
                    x,
                    y,
                    Cell::new(place.at(change).pick(alphabet), color, glow),
                );
            }
        }
    }

    fn show_message(&self, frame: &mut Frame) {
        let (left, top) = self.message.centered_on(frame.grid.size());
        let (left, top, size) = (left as isize, top as isize, self.message.size());
        for y in 0..size.rows() as isize {
            for x in -2..size.columns() as isize + 2 {
                if let Some(cell) = frame.grid.get_mut(left + x, top + y) {
                    let glow = frame.colors.ramp(0.1).mix(cell.fg.opaque(), 0.2);
                    *cell = Cell::new(self.message.glyph(x, y), frame.colors.ramp(1.0), glow);
                }
            }
        }
    }
}

fn widened(letter: char) -> char {
    match letter {
        '!'..='~' => char::from_u32(u32::from(letter) + 0xFEE0).unwrap_or(letter),
        _ => letter,
    }
}

impl Effect for Rain {
    type State = Option<Vec<Glyph>>;

    fn draw(&self, alphabet: &mut Option<Vec<Glyph>>, frame: &mut Frame) {
        let alphabet = alphabet.get_or_insert_with(|| self.alphabet());
        let wide = self.full_width || alphabet.iter().any(|glyph| glyph.is_wide());
        for x in (0..frame.grid.columns()).step_by(1 + usize::from(wide)) {
            for stream in 0..STREAMS {
                self.fall(frame, alphabet, x, frame.dice.nth(x).nth(stream));
            }
        }
        self.show_message(frame);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_head_is_a_level_of_its_own_and_the_tail_fades() {
        let levels = [-1.0, 0.5, 1.0, 5.0, 10.0].map(|behind| brightness(behind, 10.0));
        assert_eq!((levels[0], levels[1]), (0.0, 1.0));
        assert!(levels[2] < NECK && levels[3] < levels[2] && levels[4] < levels[3]);
    }
}
