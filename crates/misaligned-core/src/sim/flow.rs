//! Work on its way along a route, as a row of cells that each pass a part to the next.

use super::tank::Tank;
use crate::{Extent, Percent, Work, quantity::approach};

/// How long work stays in a cell at full speed, which makes that speed about 1 m/s.
const TICKS_PER_CELL: u64 = 5;
/// A full route at full speed carries a quarter more than any machine can make.
const CELL_CAPACITY: Work = Work::FULL_OUTPUT.part(TICKS_PER_CELL * 125, 100);
/// How far the reported rate may move in a tick, in percent.
const RATE_STEP: u64 = 5;
/// The extent covers the cells that hold at least the smaller of these two thresholds: a fixed
/// quantity, and a fraction of the largest cell. `carry` spreads traces of work far ahead of the front.
const ABSOLUTE_EXTENT_THRESHOLD: Work = CELL_CAPACITY.part(2, 100);
const RELATIVE_EXTENT_THRESHOLD: Percent = Percent(25);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Flow {
    /// From the queue to the sink.
    cells: Vec<Work>,
    /// The sum of the cells.
    pub held: Work,
    /// The mean speed of the work, eased.
    pub rate: Percent,
}

impl Flow {
    pub fn new(cell_count: usize) -> Self {
        Self {
            cells: vec![Work::ZERO; cell_count],
            held: Work::ZERO,
            rate: Percent(0),
        }
    }

    #[inline]
    pub fn capacity(&self) -> Work {
        CELL_CAPACITY * self.cells.len() as u64
    }

    /// Counts the work cell by cell.
    pub fn count(&self) -> Work {
        self.cells.iter().copied().sum()
    }

    /// Finds the first and last threshold crossings, interpolating linearly between `cells`.
    pub fn compute_extent(&self) -> Extent {
        if self.held == Work::ZERO {
            return Extent::default();
        }
        let maximum = self.cells.iter().copied().max().unwrap_or_default();
        let threshold = (maximum * RELATIVE_EXTENT_THRESHOLD).min(ABSOLUTE_EXTENT_THRESHOLD);
        let last_index = (self.cells.len() - 1) as f32;
        Extent {
            start: find_crossing(self.cells.iter(), threshold) / last_index,
            end: (last_index - find_crossing(self.cells.iter().rev(), threshold)) / last_index,
        }
    }

    /// Takes up to `offered` from `queue`, as far as there is room.
    pub fn load(&mut self, queue: &mut Work, offered: Work) {
        let loaded = queue.withdraw(offered.min(CELL_CAPACITY - self.cells[0]));
        self.cells[0] += loaded;
        self.held += loaded;
    }

    pub fn advance(&mut self, speed: Percent, tank: &mut Tank) {
        let rate = if self.held == Work::ZERO {
            0
        } else {
            self.carry(speed, tank)
        };
        self.rate = Percent(approach(self.rate.0.into(), rate, RATE_STEP) as u8);
    }

    /// Moves whatever has room ahead of it. Returns the mean speed reached, in percent.
    fn carry(&mut self, speed: Percent, tank: &mut Tank) -> u64 {
        let pass = |cell: &mut Work, room: Work| {
            cell.withdraw(cell.part(speed.0.into(), 100 * TICKS_PER_CELL).min(room))
        };
        let last = self.cells.len() - 1;
        let delivered = pass(&mut self.cells[last], tank.room());
        let mut moved = delivered;
        for ahead in (1..=last).rev() {
            let room = CELL_CAPACITY - self.cells[ahead];
            let passed = pass(&mut self.cells[ahead - 1], room);
            self.cells[ahead] += passed;
            moved += passed;
        }
        let reached = moved.0 * 100 * TICKS_PER_CELL / self.held.0;
        tank.level += self.held.withdraw(delivered);
        // Rounding up hurries the last few units along, which is no reason to report more speed.
        reached.min(speed.0.into())
    }
}

/// Returns the fractional index at which `cells` first reach `threshold`, or 0 if they never do.
fn find_crossing<'a>(cells: impl Iterator<Item = &'a Work>, threshold: Work) -> f32 {
    let mut previous = None;
    for (index, &cell) in cells.enumerate() {
        if cell >= threshold {
            return previous.map_or(0.0, |previous: Work| {
                index as f32 - (cell - threshold).share_of(cell - previous)
            });
        }
        previous = Some(cell);
    }
    0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extent_matches_known_threshold_crossings() {
        for (cells, expected) in [
            ([0, 0, 0, 0, 0], (0.0, 0.0)),
            ([625_000; 5], (0.0, 1.0)),
            ([1; 5], (0.0, 1.0)),
            // The threshold is the absolute one, 12,500.
            ([625_000, 25_000, 0, 0, 0], (0.0, 0.375)),
            ([0, 2_500, 7_500, 17_500, 625_000], (0.625, 1.0)),
            // The threshold is a quarter of the maximum, 100.
            ([0, 0, 400, 0, 0], (0.3125, 0.6875)),
            // A gap between two occupied ranges is inside the extent.
            ([400, 0, 0, 200, 0], (0.0, 0.875)),
        ] {
            let mut flow = Flow::new(cells.len());
            flow.cells = cells.map(Work).into();
            flow.held = flow.count();
            let Extent { start, end } = flow.compute_extent();
            assert_eq!((start, end), expected, "cells = {cells:?}");
        }
    }
}
