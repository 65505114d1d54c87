//! A grid that takes patience to see.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<FaintGrid>(
    "faint-grid",
    EffectKind::Field,
    "A ruled grid barely brighter than its ground, which comes and goes in slow bands.",
);

tunables! {
    struct FaintGrid {
        /// The ground's place on the palette.
        ground: f32 = 0.2, 0.0..=0.9;
        /// How much brighter the lines are, at most.
        contrast: f32 = 0.14, 0.0..=0.5;
        /// The rows from one line to the next. The columns are three times as many.
        spacing: usize = 2, 1..=16, "rows";
    }
}

impl Effect for FaintGrid {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (colors, drift, pitch) = (
            frame.colors,
            phase(frame.motion, 0.05),
            self.spacing as isize,
        );
        let ground = colors.ramp(self.ground);
        for (x, y, cell) in frame.grid.places_mut() {
            let across = u8::from(y % pitch == pitch / 2) * lines::ACROSS;
            let upright = u8::from(x % (3 * pitch) == pitch) * lines::UPRIGHT;
            let pressure = 0.55 + 0.45 * swell((x + 5 * y) as f32 / 130.0 - drift);
            let pencil = colors.ramp(self.ground + self.contrast * pressure);
            *cell = Cell::new(Border::Light.glyph(across | upright), pencil, ground);
        }
    }
}
