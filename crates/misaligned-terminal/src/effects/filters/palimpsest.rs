//! The ghosts of earlier pictures.

use crate::{Region, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Palimpsest>(
    "palimpsest",
    EffectKind::Filter,
    "What has been erased stays beneath what is written, four generations deep.",
)
.recalls(HERTZ, 4)
.stills(&[2.5, 4.5, 6.5, 8.5])
.showcase(|filter| {
    let places = [
        (0.0, 0.0),
        (0.45, 0.08),
        (0.05, 0.45),
        (0.42, 0.5),
        (0.22, 0.24),
    ];
    let drafts = (0u8..).zip(places).map(|(turn, (x, y))| {
        let mut draft = showcase::demo().during(f64::from(turn) / HERTZ, 1.0 / HERTZ);
        draft.region = Region {
            x,
            y,
            width: 0.55,
            height: 0.5,
        };
        draft.timing.repeat = places.len() as f64 / HERTZ;
        draft
    });
    drafts.chain([filter]).collect()
});

tunables! {
    struct Palimpsest {
        /// The share of its light that a ghost hands on to the next generation.
        persistence: f32 = 0.62, 0.0..=1.0;
    }
}

/// Generations a second.
const HERTZ: f64 = 0.5;

impl Effect for Palimpsest {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (frames, colors) = (frame.earlier.frames, frame.colors);
        let since = phase(frame.earlier.time, HERTZ);
        for (generation, earlier) in frames.iter().enumerate() {
            let age = generation as f32 + since;
            // The oldest fades right out, so that it does not vanish with a jump.
            let left = self.persistence.powf(0.7 * age + 0.3) * unit(frames.len() as f32 - age);
            for (cell, ghost) in frame.grid.cells_mut().iter_mut().zip(earlier.cells()) {
                if cell.glyph.is_blank() && !ghost.glyph.is_blank() {
                    let ash = ghost.fg.mix(colors.ramp(0.42), 0.25 * age);
                    (cell.glyph, cell.fg) = (ghost.glyph, cell.bg.mix(ash, left));
                }
            }
        }
    }
}
