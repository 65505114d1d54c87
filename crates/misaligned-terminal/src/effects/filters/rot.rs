//! Decay that closes in on the centre.

use crate::{Content, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Rot>(
    "rot",
    EffectKind::Filter,
    "Decay creeps in from the edges and one corner, around a warning of your own.",
)
.stills(&[4.5, 7.0, 10.0, 14.0])
.showcase(|filter| {
    showcase::worsening(showcase::bolder(
        filter,
        "warning",
        "⚠ DECAY IS NEARING THE CORE",
    ))
});

tunables! {
    struct Rot {
        /// How far in it has come.
        amount: f32 = 0.4, 0.0..=1.0;
        /// Words shown in the centre once it is a third of the way. They need not be true.
        warning: Content = Content::default();
    }
}

const CRUST: [Glyph; 3] = mosaic::glyphs(['░', '▒', '▓']);

/// What a glyph has become when it is `decay` of the way to crust.
fn decayed(glyph: Glyph, decay: f32) -> Glyph {
    let crust = rung(&CRUST, unit(2.0 * decay - 1.0));
    match lines::parse(glyph) {
        _ if decay > 0.5 => crust,
        Some((_, arms)) if decay < 0.25 => Border::Heavy.glyph(arms),
        Some((_, lines::ACROSS)) => Glyph::narrow('╌'),
        Some(_) => Glyph::narrow('╎'),
        None => glyph,
    }
}

impl Effect for Rot {
    type State = [Front; 2];

    fn draw(&self, [edges, corner]: &mut [Front; 2], frame: &mut Frame) {
        let edges = edges.turns(frame, Spread::Edges, 0.2);
        let corner = corner.turns(frame, Spread::Corner, 0.35);
        let (colors, creep) = (frame.colors, phase(frame.motion, 0.2));
        for (index, cell) in frame.grid.cells_mut().iter_mut().enumerate() {
            let dice = frame.dice.nth(index);
            let amount = self.amount * (0.97 + 0.03 * sin(dice.unit() + creep));
            let (decay, mould) = (
                passed(edges[index], 0.78 * amount, 0.45),
                passed(corner[index], 0.42 * amount, 0.4),
            );
            if decay > 0.0 {
                let stain = colors.ramp(dice.range(0, 0.2, 0.48));
                let (fg, bg) = (
                    cell.fg.mix(stain, unit(2.0 * decay)),
                    cell.bg.mix(colors.void(), decay),
                );
                *cell = Cell::new(decayed(cell.glyph, decay), fg, bg);
            }
            if mould > dice.range(1, 0.0, 0.7) {
                let spores = mosaic::braille_ramp((mould * dice.range(2, 3.0, 9.0)) as u8 + 1);
                (cell.glyph, cell.fg) = (spores, colors.ramp(dice.range(3, 0.45, 0.72)));
            }
        }
        if self.amount > 1.0 / 3.0 && !self.warning.is_empty() {
            let size = [
                self.warning.size().columns() as isize,
                self.warning.size().rows() as isize,
            ];
            let corner = frame.plaque(size, Border::Heavy, colors.ramp(0.68), colors.void());
            frame.caption(
                corner,
                &self.warning,
                colors.ramp(0.8 + 0.2 * swell(3.0 * creep)),
            );
        }
    }
}
