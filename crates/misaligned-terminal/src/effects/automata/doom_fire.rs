//! The fire of the console ports of Doom: grainy heat that drifts as it rises.

use crate::{effects::prelude::*, simulation::furnace::Furnace};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<DoomFire>(
    "doom-fire",
    EffectKind::Automaton,
    "A grainy wall of flame in 37 steps of heat, leaning with the wind.",
)
.palette(Palette::Fire);

tunables! {
    pub(crate) struct DoomFire {
        /// How much of the screen the flames reach in a neutral mood.
        height: f32 = 0.7, 0.05..=1.5;
        /// The sideways drift, from left to right.
        wind: f32 = -0.5, -1.0..=1.0;
    }
}

const HOTTEST: f32 = 36.0;

impl DoomFire {
    /// Brings `furnace` up to date. Its heat runs from 0 to 1.
    pub(crate) fn burn(&self, furnace: &mut Furnace, frame: &Frame) {
        let height = self.height * (1.0 + 0.4 * frame.mood.arousal);
        // Out of 256: below the first a cell draws from its left, and from the second its right.
        let [left, right] = [26.0, 230.0].map(|even| (even + 60.0 * self.wind) as u8);
        furnace.run(frame, 0.55, |step| {
            if step.is_hearth() {
                return step.row.fill(1.0);
            }
            // Half of all moves decay, so one decay is twice the mean loss in a row.
            let decay = 2.0 / (height * step.rows as f32);
            let (dice, draught) = (step.dice.at(step.tick).nth(step.y), step.draught());
            for (x, (heat, below)) in step.row[1..]
                .iter_mut()
                .zip(step.below.windows(3))
                .enumerate()
            {
                if below[0] + below[1] + below[2] == 0.0 {
                    *heat = 0.0;
                    continue;
                }
                let [drift, chance, ..] = dice.nth(x).bits().to_le_bytes();
                let source = below[usize::from(drift >= left) + usize::from(drift >= right)];
                let decays = f32::from(chance) < 50.0 + 156.0 * draught(x);
                *heat = (source - decay * f32::from(decays)).max(0.0);
            }
        });
    }
}

/// Rounds heat to one of the 37 steps.
#[inline]
pub(crate) fn stepped(heat: f32) -> f32 {
    heat - offset(heat * HOTTEST) / HOTTEST
}

impl Effect for DoomFire {
    type State = Furnace;

    fn draw(&self, furnace: &mut Furnace, frame: &mut Frame) {
        self.burn(furnace, frame);
        furnace.paint(frame, false, |heat, _| stepped(heat));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_37_steps_of_heat() {
        let mut steps: Vec<_> = (0..=1000)
            .map(|heat| (stepped(heat as f32 / 1000.0) * 1e4).round() as i32)
            .collect();
        steps.dedup();
        assert_eq!((steps.len(), steps[0], steps[36]), (37, 0, 10_000));
    }
}
