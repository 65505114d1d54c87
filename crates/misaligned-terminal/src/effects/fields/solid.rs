//! One flat colour.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Solid>(
    "solid",
    EffectKind::Field,
    "One colour of the palette: a backing, a tint or a fade.",
);

tunables! {
    struct Solid {
        /// The colour's place on the palette, from the void to the brightest.
        level: f32 = 0.0, 0.0..=1.0;
    }
}

impl Effect for Solid {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        frame
            .grid
            .cells_mut()
            .fill(Cell::solid(frame.colors.ramp(self.level)));
    }
}
