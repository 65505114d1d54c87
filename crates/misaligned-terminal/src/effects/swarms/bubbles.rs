//! Air on its way to the surface.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Bubbles>(
    "bubbles",
    EffectKind::Particles,
    "Dotted bubbles wobble upward, the large ones faster.",
);

tunables! {
    struct Bubbles {
        /// How many there are on a square screen.
        count: f32 = 22.0, 0.0..=100.0;
        /// The radius of the largest, where 1 reaches from the centre to the top edge.
        size: f32 = 0.24, 0.02..=1.0;
    }
}

const MOST: usize = 400;

impl Effect for Bubbles {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let aspect = frame.aspect();
        for index in 0..((self.count * aspect) as usize).min(MOST) {
            let slot = frame.dice.nth(index);
            let bulk = slot.unit().powi(3);
            let life = f64::from(lerp(4.5, 2.2, bulk));
            let (birth, age) = cycle(
                frame.motion + life * f64::from(slot.range(-1, 0.0, 1.0)),
                life,
            );
            let (dice, radius) = (
                slot.at(birth),
                self.size * lerp(0.1, 1.0, bulk) * (0.7 + 0.3 * age),
            );
            let x = dice.range(0, -aspect, aspect) + 0.05 * sin(2.5 * age + dice.unit());
            let y = (1.0 + self.size) * (1.0 - 2.0 * age);
            frame.circle(
                [x, y],
                radius,
                1.0,
                0.0,
                frame.colors.ramp(lerp(0.55, 0.9, bulk)),
            );
            frame.plot([x - 0.4 * radius, y - 0.4 * radius], frame.colors.ramp(1.0));
        }
    }
}
