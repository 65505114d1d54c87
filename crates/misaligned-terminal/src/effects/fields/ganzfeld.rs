//! A field of vision with nothing in it.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Ganzfeld>(
    "ganzfeld",
    EffectKind::Field,
    "One colour without edge or depth, changing by one unit every few seconds.",
)
.stills(&[2.0, 100.0, 200.0]);

tunables! {
    struct Ganzfeld {
        /// The place on the palette that it starts from.
        from: f32 = 0.66, 0.0..=1.0;
        /// The place at which it turns back.
        to: f32 = 0.4, 0.0..=1.0;
        /// The time from one change to the next.
        step: f64 = 2.5, 0.5..=60.0, "s";
    }
}

impl Effect for Ganzfeld {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let [mut color, end] =
            [self.from, self.to].map(|level| frame.colors.ramp(level).channels());
        let length: i64 = (0..3).map(|c| i64::from(color[c].abs_diff(end[c]))).sum();
        let along = tick(frame.motion, 1.0 / self.step).rem_euclid((2 * length).max(1));
        for _ in 0..along.min(2 * length - along) {
            let furthest = (0..3)
                .max_by_key(|&c| color[c].abs_diff(end[c]))
                .unwrap_or(0);
            let channel = &mut color[furthest];
            *channel = if *channel < end[furthest] {
                *channel + 1
            } else {
                *channel - 1
            };
        }
        let [r, g, b] = color;
        frame
            .grid
            .cells_mut()
            .fill(Cell::solid(Color::rgb(r, g, b)));
    }
}
