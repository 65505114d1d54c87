//! The picture's brightness, read through the palette.

use crate::{effects::prelude::*, grid::Last};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Tint>(
    "tint",
    EffectKind::Filter,
    "Repaints the picture in the palette, behind a spreading front: a wash, a vignette or a white-out.",
);

tunables! {
    struct Tint {
        /// How far the front has spread.
        amount: f32 = 1.0, 0.0..=1.0;
        /// Where it spreads from.
        spread: Spread = Spread::Centre;
        /// The depth of the front.
        softness: f32 = 0.6, 0.01..=4.0;
        /// How much the colours change behind it.
        strength: f32 = 1.0, 0.0..=1.0;
        /// The place on the palette that black takes.
        darkest: f32 = 0.0, 0.0..=1.0;
        /// The place that white takes.
        brightest: f32 = 1.0, 0.0..=1.0;
    }
}

/// The luma from which a colour counts as white. Text is seldom brighter.
const WHITE: f32 = 200.0;

impl Effect for Tint {
    /// The front, and how much each cell changes.
    type State = (Front, Vec<u8>);

    fn draw(&self, (front, shares): &mut Self::State, frame: &mut Frame) {
        if self.amount * self.strength == 0.0 {
            return;
        }
        let level = |luma| lerp(self.darkest, self.brightest, unit(luma as f32 / WHITE));
        let by_luma: [Color; 256] = std::array::from_fn(|luma| frame.colors.ramp(level(luma)));
        let Self {
            amount,
            softness,
            strength,
            ..
        } = *self;
        let share = |&turn| byte(strength * smoothstep(0.0, 1.0, passed(turn, amount, softness)));
        shares.clear();
        shares.extend(front.turns(frame, self.spread, 0.0).iter().map(share));
        let (wash, mut last) = (
            |color: Color| by_luma[usize::from(color.luma())],
            Last::NONE,
        );
        for (cell, &share) in frame.grid.cells_mut().iter_mut().zip(&*shares) {
            (cell.fg, cell.bg) = last.get((cell.colors(), share), || {
                let Cell { fg, bg, .. } = cell.mixed(wash(cell.fg), wash(cell.bg), share);
                (fg, bg)
            });
        }
    }
}
