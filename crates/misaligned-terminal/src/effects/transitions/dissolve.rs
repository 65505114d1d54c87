//! Cells change over one by one.

use crate::{
    effects::prelude::*,
    registry::{Cellwise, Surface},
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Dissolve>(
    "dissolve",
    EffectKind::Transition,
    "Cells change over in a random order.",
)
.cellwise::<Dissolve>();

tunables! {
    struct Dissolve {
        /// The width of the pieces.
        grain: usize = 1, 1..=32, "cells";
    }
}

impl Effect for Dissolve {
    /// For each cell, the progress at which it changes, and the grain that it was made for.
    type State = (Vec<f32>, usize);

    fn draw(&self, state: &mut Self::State, frame: &mut Frame) {
        self.apply(state, frame.dice, frame.progress, frame);
    }
}

impl Cellwise for Dissolve {
    fn apply(
        &self,
        (turns, grain): &mut Self::State,
        dice: Dice,
        progress: f32,
        surface: &mut dyn Surface,
    ) {
        let cells = surface.area();
        if std::mem::replace(grain, self.grain) != self.grain || turns.len() != cells {
            turns.clear();
            turns.extend((0..cells).map(|cell| dice.nth(cell / self.grain).unit()));
        }
        surface.change_over(turns, progress);
    }
}
