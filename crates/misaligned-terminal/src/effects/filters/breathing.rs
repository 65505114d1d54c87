//! Life on three timescales at once.

use crate::{effects::prelude::*, grid::color::HueTurn};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Breathing>(
    "breathing",
    EffectKind::Filter,
    "A quick flicker, a breath of hue and a drift over minutes, all at once.",
)
.showcase(|filter| showcase::over_lit_demo(showcase::bolder(filter, "depth", 5.0)));

tunables! {
    struct Breathing {
        /// The size of all three. At 1, the breath turns the hue by 4° either way.
        depth: f32 = 1.0, 0.0..=10.0, "×";
        /// The length of one breath.
        breath: f64 = 2.0, 0.5..=60.0, "s";
        /// The length of one drift.
        drift: f64 = 240.0, 10.0..=3600.0, "s";
    }
}

impl Effect for Breathing {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let flicker = frame.dice.at(tick(frame.motion, 12.0)).range(0, -1.0, 1.0);
        let [breath, drift] =
            [self.breath, self.drift].map(|period| sin(phase(frame.motion, 1.0 / period)));
        let hue = self.depth * (8.0 * drift - 4.0 * breath);
        let gain = 1.0 + self.depth * (0.006 * flicker + 0.03 * breath);
        HueTurn::new(hue, gain).apply_to(frame.grid);
    }
}
