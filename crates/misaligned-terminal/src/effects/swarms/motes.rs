//! Dust in the empty places.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Motes>(
    "motes",
    EffectKind::Particles,
    "Dim dots that flicker and wander, and can gather into a ring.",
);

tunables! {
    struct Motes {
        /// How many there are.
        density: f32 = 0.15, 0.0..=2.0, "per cell";
        /// Their brightness.
        level: f32 = 0.6, 0.0..=1.0;
        /// How far they have gathered into a ring.
        gather: f32 = 0.0, 0.0..=1.0;
        /// How far they wander.
        wander: f32 = 0.06, 0.0..=1.0;
    }
}

const RING: f32 = 0.55;

impl Effect for Motes {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (aspect, [sway, flicker]) = (
            frame.aspect(),
            [0.13, 0.9].map(|hertz| phase(frame.motion, hertz)),
        );
        for index in 0..(self.density * frame.grid.size().area() as f32) as usize {
            let bits = frame.dice.nth(index).bits();
            let [across, down, own, late] =
                [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0);
            let (x, y) = (aspect * (2.0 * across - 1.0), 2.0 * down - 1.0);
            let pull = smoothstep(0.4 * late, 0.6 + 0.4 * late, self.gather);
            let scale = lerp(1.0, RING / (x * x + y * y + 1e-6).sqrt(), pull);
            let place = [
                x * scale + self.wander * sin(own + sway),
                y * scale + self.wander * sin(late - sway),
            ];
            frame.plot(
                place,
                frame
                    .colors
                    .ramp(self.level * (0.55 + 0.45 * swell(7.0 * own + flicker))),
            );
        }
    }
}
