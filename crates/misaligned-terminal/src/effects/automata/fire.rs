//! The demoscene fire: heat that blurs upward and cools.

use crate::{effects::prelude::*, simulation::furnace::Furnace};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Fire>(
    "fire",
    EffectKind::Automaton,
    "Soft flames that lick up from the bottom edge, taller with arousal.",
)
.palette(Palette::Fire);

tunables! {
    struct Fire {
        /// How much of the screen the flames reach in a neutral mood. Cooling follows from it.
        height: f32 = 0.62, 0.05..=1.5;
    }
}

impl Effect for Fire {
    type State = Furnace;

    fn draw(&self, furnace: &mut Furnace, frame: &mut Frame) {
        let height = self.height * (1.0 + 0.4 * frame.mood.arousal);
        furnace.run(frame, 0.6, |step| {
            if !step.is_hearth() {
                return step.diffuse(height * step.rows as f32);
            }
            let (sparks, draught) = (step.dice.at(step.tick).nth(step.y), step.draught());
            for (x, heat) in step.row.iter_mut().enumerate() {
                *heat = 0.76 + 0.5 * sparks.nth(x).unit() - 0.2 * draught(x);
            }
        });
        furnace.paint(frame, true, |heat, _| heat);
    }
}
