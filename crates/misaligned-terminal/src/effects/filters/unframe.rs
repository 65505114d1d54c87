//! The loss of an interface's borders.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Unframe>(
    "unframe",
    EffectKind::Filter,
    "Borders grow thin, then break into dashes and dots, and go.",
);

tunables! {
    struct Unframe {
        /// How thin the lines are: double, light, rounded, and last with dots for corners.
        thin: f32 = 1.0, 0.0..=1.0;
        /// How broken they are: dashes, then dots, then nothing.
        broken: f32 = 0.3, 0.0..=1.0;
    }
}

const DOT: Glyph = Glyph::narrow('·');

impl Effect for Unframe {
    type State = Front;

    fn draw(&self, front: &mut Front, frame: &mut Frame) {
        let turns = front.turns(frame, Spread::Clouds, 0.1);
        for ((x, y, cell), &turn) in frame.grid.places_mut().zip(turns) {
            let Some((_, arms)) = lines::parse(cell.glyph) else {
                continue;
            };
            let [light, round] = [Border::Light, Border::Round].map(|border| border.glyph(arms));
            let is_straight = matches!(arms, lines::ACROSS | lines::UPRIGHT);
            let light = if cell.glyph == round { round } else { light };
            let thinned = [
                cell.glyph,
                light,
                round,
                if is_straight { round } else { DOT },
            ];
            let whole = rung(&thinned, passed(turn, self.thin, 2.0));
            let [dash, dot] =
                [whole, DOT].map(|kept| if (x + y) % 2 == 0 { kept } else { Glyph::BLANK });
            let broken = [whole, dash, dash, dot, dot, Glyph::BLANK];
            cell.glyph = rung(&broken, passed(turn, self.broken, 2.0));
        }
    }
}
