//! A picture that stops.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Freeze>(
    "freeze",
    EffectKind::Filter,
    "Holds the picture as it was when the layer started, for up to two seconds.",
)
.replays(4.0, 8);

tunables! {
    struct Freeze {
        /// How long before the layer's start the picture is taken.
        before: f64 = 0.0, 0.0..=2.0, "s";
    }
}

impl Effect for Freeze {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        if let Some(held) = frame.earlier.ago(frame.time + self.before) {
            for (x, y, cell) in frame.grid.places_mut() {
                *cell = held.get(x, y).unwrap_or(*cell);
            }
        }
    }
}
