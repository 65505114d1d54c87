//! A melt into a rising fire.

use super::melt::Melt;
use crate::{
    effects::{
        automata::doom_fire::{DoomFire, stepped},
        prelude::*,
    },
    simulation::furnace::Furnace,
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<DoomMelt>(
    "doom-melt",
    EffectKind::Transition,
    "Fire rises to meet the old picture as it melts, and dies down on the new one.",
)
.palette(Palette::Fire);

tunables! {
    struct DoomMelt {
        /// How far up the fire gets, half way through.
        blaze: f32 = 1.0, 0.0..=1.0;
    }
}

/// The brightness from which a flame hides what is behind it.
const OPAQUE: u8 = 64;

impl Effect for DoomMelt {
    type State = Furnace;

    fn draw(&self, furnace: &mut Furnace, frame: &mut Frame) {
        Melt::default().draw(&mut (), frame);
        if frame.progress >= 1.0 {
            return;
        }
        let damping =
            1.0 - self.blaze * smoothstep(0.0, 0.4, frame.progress.min(1.0 - frame.progress));
        frame.spare.copy_from(frame.grid);
        DoomFire::default().burn(furnace, frame);
        furnace.paint(frame, false, |heat, _| stepped(heat - damping));
        let (atlas, unlit) = (Atlas::get(), Cell::solid(frame.colors.void()));
        let cold = unlit.bg.luma();
        for (flame, &behind) in frame.grid.cells_mut().iter_mut().zip(frame.spare.cells()) {
            if *flame == unlit {
                *flame = behind;
                continue;
            }
            let glow = flame.flat(atlas);
            let heat = glow.luma().saturating_sub(cold);
            if heat < OPAQUE {
                *flame = behind.mixed(glow, glow, byte(f32::from(heat) / f32::from(OPAQUE)));
            }
        }
    }
}
