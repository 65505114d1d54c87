//! A signal rotting at the level of its protocol.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Corruption>(
    "corruption",
    EffectKind::Filter,
    "Characters turn to garbage, colour bleeds along rows, and lines of static cut in.",
)
.palette(Palette::Hue)
.showcase(showcase::worsening);

tunables! {
    struct Corruption {
        /// How far it has gone. Past 0.7 the screen sometimes washes out.
        amount: f32 = 0.4, 0.0..=1.0;
    }
}

const GARBAGE: [Glyph; 24] = mosaic::glyphs([
    'Ã', 'Â', '¤', '§', '¶', 'Ø', 'þ', 'ÿ', '¿', '‡', '∂', '∑', '≠', '⌂', 'Ж', 'Ѯ', 'ξ', 'Ψ', 'ｦ',
    'ﾂ', '▞', '▙', '╪', '▓',
]);

impl Effect for Corruption {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (colors, amount) = (frame.colors, self.amount);
        let [slow, quick] = [2.5, 12.0].map(|hertz| tick(frame.motion, hertz));
        for (y, line) in frame.grid.lines_mut().enumerate() {
            let row = frame.dice.nth(y);
            for (x, cell) in line
                .iter_mut()
                .enumerate()
                .filter(|(_, cell)| cell.glyph.is_text())
            {
                let dice = row.nth(x);
                if dice.unit() < 0.55 * amount * amount + 0.1 * amount {
                    cell.glyph = dice.at((quick + dice.bits() as i64 % 8) / 8).pick(&GARBAGE);
                }
            }
            let (fault, width) = (row.at(-1).at((slow + y as i64 % 2) / 2), line.len());
            let start = fault.at(0).below(width);
            if fault.unit() < 0.12 * amount {
                for (x, cell) in line.iter_mut().enumerate().skip(start / 4) {
                    let noise = row.at(quick).nth(x);
                    (cell.glyph, cell.fg) = (
                        mosaic::dense_braille(noise.bits()),
                        colors.ramp(1.0).dimmed(0.4 + 0.6 * noise.unit()),
                    );
                }
            } else if fault.unit() < 0.6 * amount {
                let (hue, length) = (
                    colors.hue(fault.range(1, 0.5, 1.0)),
                    fault.range(2, 0.15, 0.6) * width as f32,
                );
                for (along, cell) in line[start..].iter_mut().enumerate() {
                    let stain = unit(1.0 - along as f32 / length);
                    (cell.fg, cell.bg) = (
                        cell.fg.mix(hue, unit(2.0 * stain)),
                        cell.bg.mix(hue, 0.5 * stain),
                    );
                }
            }
        }
        let wash = smoothstep(
            0.0,
            0.2,
            frame.dice.at(-1).noise(frame.motion) - (1.7 - amount) * 1.1,
        );
        if wash > 0.0 {
            frame
                .grid
                .recolor(|color| color.mix(colors.ramp(1.0), 0.45 * wash));
        }
    }
}
