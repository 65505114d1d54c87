//! A fixed change of hue and brightness.

use crate::{
    effects::prelude::*,
    grid::color::HueTurn,
    registry::{Cellwise, Surface},
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Grade>(
    "grade",
    EffectKind::Filter,
    "Turns the hue and scales the brightness and the saturation.",
)
.cellwise::<Grade>();

tunables! {
    struct Grade {
        /// The turn of hue.
        hue: f32 = 0.0, -360.0..=360.0, "°";
        /// The brightness.
        gain: f32 = 1.0, 0.0..=4.0, "×";
        /// The saturation.
        saturation: f32 = 1.0, 0.0..=4.0, "×";
    }
}

impl Effect for Grade {
    type State = ();

    fn draw(&self, state: &mut (), frame: &mut Frame) {
        self.apply(state, frame.dice, frame.progress, frame);
    }
}

impl Cellwise for Grade {
    fn apply(&self, (): &mut (), _: Dice, _: f32, surface: &mut dyn Surface) {
        surface.turn_hues(HueTurn::saturating(self.hue, self.gain, self.saturation));
    }
}
