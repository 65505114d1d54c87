//! The afterglow of a slow phosphor.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Phosphor>(
    "phosphor",
    EffectKind::Filter,
    "Whatever moves leaves a ghost of the frame before.",
)
.recalls(15.0, 1)
.showcase(|filter| {
    let mut comets = Layer::of(&crate::effects::fields::metaballs::ENTRY)
        .with("size", 0.55)
        .with("count", 4);
    (comets.timing.speed, comets.opacity, comets.raster) = (7.0, 0.75, Raster::HalfBlock);
    vec![comets, showcase::demo().with("speed", 2.5), filter]
});

tunables! {
    struct Phosphor {
        /// The brightness of the ghost.
        persistence: f32 = 0.3, 0.0..=1.0;
    }
}

impl Effect for Phosphor {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let Some(earlier) = frame.earlier.frames.get(1) else {
            return;
        };
        let kept = byte(self.persistence);
        for (cell, &before) in frame.grid.cells_mut().iter_mut().zip(earlier.cells()) {
            if *cell == before {
                continue;
            }
            let glowing = |now: Color, then: Color| now.zip(now.mix_bytes(then, kept), u8::max);
            let ghost = glowing(cell.bg, before.fg);
            cell.bg = glowing(cell.bg, before.bg);
            if cell.glyph == before.glyph {
                cell.fg = glowing(cell.fg, before.fg);
            } else if cell.glyph.is_blank() {
                (cell.glyph, cell.fg) = (before.glyph, ghost);
            } else if before.glyph.is_text() && cell.glyph.is_mosaic() {
                // There is no room for the old glyph, so its light stays behind the new one.
                cell.bg = cell.bg.mix_bytes(ghost, 128);
            }
        }
    }
}
