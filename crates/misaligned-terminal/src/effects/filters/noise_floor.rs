//! The faint static of a live signal.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<NoiseFloor>(
    "noise-floor",
    EffectKind::Filter,
    "Specks of dim static: 0.2% of cells when calm, and 0.4% when troubled.",
)
.showcase(|filter| showcase::over_demo(showcase::bolder(filter, "amount", 8.0)));

tunables! {
    struct NoiseFloor {
        /// The number of specks.
        amount: f32 = 1.0, 0.0..=25.0, "×";
    }
}

const HERTZ: f64 = 12.0;

impl Effect for NoiseFloor {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (dice, cells) = (
            frame.dice.at(tick(frame.motion, HERTZ)),
            frame.grid.cells_mut(),
        );
        let expected = cells.len() as f32 * self.amount * lerp(0.002, 0.004, frame.mood.unrest());
        for speck in (0..(expected + dice.unit()) as usize).map(|index| dice.nth(index)) {
            let cell = &mut cells[speck.below(cells.len())];
            let under = cell.backdrop(Atlas::get());
            let color = under.plus(frame.colors.ramp(speck.range(0, 0.25, 0.45)));
            *cell = Cell::new(speck.at(1).pick(&mosaic::SHADES[1..3]), color, under);
        }
    }
}
