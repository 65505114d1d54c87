//! A change that spreads across the screen, reaching each cell in its turn.

use misaligned_preset::choices;

use crate::{
    Frame, Size,
    frame::clouds::CloudRow,
    math::{lerp, unit},
};

choices! {
    #[derive(Default)]
    pub(crate) enum Spread {
        #[default]
        Centre = "centre",
        Edges = "edges",
        Corner = "corner",
        Upward = "upward",
        Downward = "downward",
        Clouds = "clouds",
    }
}

/// Each cell's turn, from 0 for the first to 1 for the last.
#[derive(Debug, Default)]
pub(crate) struct Front {
    turns: Vec<f32>,
    built_for: (Size, Spread, f32),
}

impl Front {
    /// The turns, row by row. `ragged`, from 0 to 1, is how far chance upsets their order.
    pub(crate) fn turns(&mut self, frame: &Frame, spread: Spread, ragged: f32) -> &[f32] {
        let size = frame.grid.size();
        if std::mem::replace(&mut self.built_for, (size, spread, ragged)) != (size, spread, ragged)
        {
            let (aspect, shift) = (size.aspect(), frame.dice.below(1 << 10));
            let signed = |cell: usize, cells: usize| (2 * cell + 1) as f32 / cells as f32 - 1.0;
            let turn = |index: usize| {
                let (column, row) = (index % size.columns(), index / size.columns());
                let (x, y) = (signed(column, size.columns()), signed(row, size.rows()));
                let cloud = CloudRow::new(2 * row as i64).at(column + shift);
                let orderly = match spread {
                    Spread::Centre => (x * aspect).hypot(y) / aspect.hypot(1.0),
                    Spread::Edges => 1.0 - (0.5 * (x.powi(4) + y.powi(4))).powf(0.25),
                    Spread::Corner => (x + 1.0).hypot(1.0 - y) / 8f32.sqrt(),
                    Spread::Upward => 0.5 - 0.5 * y,
                    Spread::Downward => 0.5 + 0.5 * y,
                    Spread::Clouds => cloud,
                };
                lerp(
                    orderly,
                    lerp(cloud, frame.dice.nth(index).unit(), 0.45),
                    ragged,
                )
            };
            self.turns.clear();
            self.turns.extend((0..size.area()).map(turn));
        }
        &self.turns
    }
}

/// How much of a front `width` deep has passed a cell, when `amount` of its whole run is done.
#[inline]
pub(crate) fn passed(turn: f32, amount: f32, width: f32) -> f32 {
    if amount >= 1.0 {
        1.0
    } else {
        unit((amount * (1.0 + width) - turn) / width)
    }
}

/// The step of `ladder` that lies `share` of the way along it.
#[inline]
pub(crate) fn rung<T: Copy>(ladder: &[T], share: f32) -> T {
    ladder[((share * ladder.len() as f32) as usize).min(ladder.len() - 1)]
}
