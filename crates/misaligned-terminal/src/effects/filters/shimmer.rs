//! Cells whose state is not settled.

use crate::{Content, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Shimmer>(
    "shimmer",
    EffectKind::Filter,
    "Marked cells cycle through ◐◑◒◓, and are otherwise each time the screen is seen again.",
)
.stills(&[2.0, 2.25, 2.5, 2.75])
.showcase(|filter| showcase::over_demo(showcase::bolder(filter, "share", 0.14)));

tunables! {
    struct Shimmer {
        /// The characters that mark a cell.
        marks: Content = Content::from_text("◐◑◒◓");
        /// The share of the other letters that are marked by chance, anew at each sighting.
        share: f32 = 0.0, 0.0..=1.0;
        /// How fast a cell steps.
        rate: f64 = 4.0, 0.0..=15.0, "Hz";
    }
}

const PHASES: [Glyph; 4] = mosaic::glyphs(['◐', '◑', '◒', '◓']);

impl Effect for Shimmer {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (now, sightings) = (tick(frame.motion, self.rate), i64::from(frame.sightings));
        for (index, cell) in frame.grid.cells_mut().iter_mut().enumerate() {
            if !cell.glyph.is_text() || cell.glyph.is_wide() {
                continue;
            }
            let (own, glyph) = (frame.dice.nth(index), cell.glyph);
            let sighting = own.at(sightings);
            let by_chance = sighting.unit() < self.share && !lines::is_line(glyph);
            if by_chance || self.marks.0.cells().iter().any(|mark| mark.glyph == glyph) {
                let step = now + sightings + own.below(4) as i64;
                let hue = frame.colors.hue(sighting.range(0, 0.3, 0.7));
                let glow = cell.bg.mix(frame.colors.ramp(0.35), 0.5);
                *cell = Cell::new(
                    PHASES[step.rem_euclid(4) as usize],
                    hue.plus(hue.dimmed(0.3)),
                    glow,
                );
            }
        }
    }
}
