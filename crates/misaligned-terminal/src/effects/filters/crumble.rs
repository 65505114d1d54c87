//! Writing that loses its form.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Crumble>(
    "crumble",
    EffectKind::Filter,
    "Whatever is written breaks down through shades or dots, behind a ragged front.",
);

choices! {
    enum Debris {
        Shades = "shades",
        Dots = "dots",
        Braille = "braille",
    }
}

tunables! {
    struct Crumble {
        /// How far it has gone.
        amount: f32 = 0.5, 0.0..=1.0;
        /// Where it spreads from.
        spread: Spread = Spread::Clouds;
        /// What is left: shades or dots that thin to nothing, or dense braille that seethes.
        into: Debris = Debris::Shades;
    }
}

const SHADES: [Glyph; 8] = mosaic::glyphs(['▓', '▒', '▒', '░', '░', '⠪', '⠂', ' ']);
const DOTS: [Glyph; 6] = mosaic::glyphs(['⠿', '⠟', '⠇', '⠃', '⠁', ' ']);

impl Effect for Crumble {
    type State = Front;

    fn draw(&self, front: &mut Front, frame: &mut Frame) {
        let turns = front.turns(frame, self.spread, 0.45);
        let dice = frame.dice.at(tick(frame.motion, 10.0));
        for (index, (cell, &turn)) in frame.grid.cells_mut().iter_mut().zip(turns).enumerate() {
            let gone = passed(turn, self.amount, 0.6);
            if gone > 0.0 && !cell.glyph.is_blank() {
                cell.glyph = match self.into {
                    Debris::Shades => rung(&SHADES, gone),
                    Debris::Dots => rung(&DOTS, gone),
                    Debris::Braille => mosaic::dense_braille(dice.nth(index).bits()),
                };
            }
        }
    }
}
