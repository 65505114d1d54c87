//! Effects that never read a glyph or a neighbour, and so can act on cells in any format.

use crate::{Effect, Frame, grid::color::HueTurn, math::Dice};

/// Cells that can be changed where they lie.
pub(crate) trait Surface {
    /// The number of cells.
    fn area(&self) -> usize;

    /// Turns both colours of every cell.
    fn turn_hues(&mut self, turn: HueTurn);

    /// Shows the incoming picture in each cell whose turn is below `progress`.
    fn change_over(&mut self, turns: &[f32], progress: f32);
}

/// An effect that draws through a [`Surface`] alone.
pub(crate) trait Cellwise: Effect {
    fn apply(&self, state: &mut Self::State, dice: Dice, progress: f32, surface: &mut dyn Surface);
}

/// A cellwise effect together with its state. It is given the layer's dice and progress.
pub(crate) type Applier = Box<dyn FnMut(Dice, f32, &mut dyn Surface) + Send + Sync>;

impl Surface for Frame<'_> {
    fn area(&self) -> usize {
        self.grid.size().area()
    }

    fn turn_hues(&mut self, turn: HueTurn) {
        turn.apply_to(self.grid);
    }

    fn change_over(&mut self, turns: &[f32], progress: f32) {
        let cells = self.grid.cells_mut().iter_mut().zip(self.other.cells());
        for ((old, new), &turn) in cells.zip(turns) {
            *old = *std::hint::select_unpredictable(turn < progress, new, &*old);
        }
    }
}
