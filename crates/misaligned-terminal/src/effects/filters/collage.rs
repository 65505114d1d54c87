//! A picture cut up and pasted from other alphabets.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Collage>(
    "collage",
    EffectKind::Filter,
    "Torn scraps of other scripts and ornaments are pasted over the picture.",
)
.palette(Palette::Hue);

tunables! {
    struct Collage {
        /// How many scraps there are.
        scraps: u8 = 13, 0..=40;
        /// How long each stays.
        life: f64 = 5.0, 0.5..=120.0, "s";
    }
}

/// Letters take the place of the writing under a scrap.
const SCRIPTS: [&[Glyph]; 4] = [
    &mosaic::glyphs(['Д', 'Ж', 'З', 'И', 'Л', 'Ф', 'Ц', 'Щ', 'Ю', 'Я', 'б', 'ы']),
    &mosaic::glyphs(['α', 'β', 'γ', 'δ', 'ζ', 'θ', 'λ', 'ξ', 'Σ', 'φ', 'ψ', 'Ω']),
    &mosaic::glyphs(['ｱ', 'ｶ', 'ｻ', 'ﾀ', 'ﾅ', 'ﾊ', 'ﾏ', 'ﾔ', 'ﾗ', 'ﾜ', 'ﾈ', 'ﾎ']),
    &mosaic::glyphs(['Æ', 'ß', 'Þ', 'ð', 'Ŋ', 'ø', 'ł', 'Ŧ', 'ŵ', 'ç', 'Ħ', 'œ']),
];
/// Ornaments paper a whole scrap.
const ORNAMENTS: [&[Glyph]; 3] = [
    &mosaic::glyphs(['❧', ' ', '☙', ' ', '❦', ' ']),
    &mosaic::glyphs(['✿', ' ', '⚘', ' ']),
    &mosaic::glyphs(['▲', '■', '●', '◆', '▼']),
];

impl Effect for Collage {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (columns, rows) = frame.extent();
        for scrap in 0..usize::from(self.scraps) {
            let slot = frame.dice.nth(scrap);
            let dice =
                slot.at(cycle(frame.motion + self.life * f64::from(slot.unit()), self.life).0);
            let share =
                |key, low, high, cells: isize| (dice.range(key, low, high) * cells as f32) as isize;
            let (left, top) = (share(0, -0.1, 0.9, columns), share(1, -0.1, 0.9, rows));
            let (width, height) = (share(2, 0.14, 0.32, columns), share(3, 0.16, 0.38, rows));
            let [dark, bright] = [(0.0, 0.3), (0.4, 1.0)].map(|(turn, light)| {
                frame
                    .colors
                    .shade(Sample::hue(dice.unit() + turn, light))
                    .opaque()
            });
            let (ink, paper) = if scrap % 4 == 1 {
                (frame.colors.void(), bright.mix(dark, 0.25))
            } else {
                (bright, dark)
            };
            for y in top..=top + height {
                let torn = left
                    + ((y - top) as f32 * dice.range(4, -1.0, 1.0)
                        + dice.range(y as i64 + 999, 0.0, 2.0)) as isize;
                for x in torn..=torn + width {
                    let (under, roll) = (frame.grid.glyph(x, y), dice.at((y * 1024 + x) as i64));
                    let glyph = match ORNAMENTS.get(scrap % 7) {
                        Some(pattern) => {
                            pattern[(x + 3 * y).rem_euclid(pattern.len() as isize) as usize]
                        }
                        None if under.is_blank() && roll.at(0).unit() < 0.45 => under,
                        None => roll.pick(SCRIPTS[scrap % 7 - ORNAMENTS.len()]),
                    };
                    frame.grid.put(x, y, Cell::new(glyph, ink, paper));
                }
            }
        }
    }
}
