//! The heat grid that every fire runs on.
//!
//! A cell's heat comes only from rows below it, so after as many ticks as there are rows nothing
//! is left of the past. Any moment can therefore be reached exactly by a short replay.

use super::stretch::Stretch;
use crate::{
    Frame, Sample,
    frame::clouds::CloudRow,
    math::{Dice, tick},
};

/// The grid is no finer than this, however large the screen.
const MOST_ROWS: usize = 96;
const MOST_COLUMNS: usize = 320;
/// The rows below the screen, where the fuel is.
pub(crate) const HEARTH: usize = 2;

/// One row of one tick, with what lies under it. Each slice has a cell of margin at either end.
pub(crate) struct Step<'a> {
    pub(crate) tick: i64,
    pub(crate) y: usize,
    /// The rows on the screen.
    pub(crate) rows: usize,
    pub(crate) row: &'a mut [f32],
    pub(crate) below: &'a [f32],
    pub(crate) two_below: &'a [f32],
    /// Random numbers that are the same for every row and tick.
    pub(crate) dice: Dice,
}

impl Step<'_> {
    /// Whether the row is under the screen, and so has nothing below it.
    pub(crate) fn is_hearth(&self) -> bool {
        self.y >= self.rows
    }

    /// Cold and warm pockets of air that rise with the flames, from 0 to 1, by column.
    pub(crate) fn draught(&self) -> impl Fn(usize) -> f32 + use<> {
        let (y, shift) = (self.y as i64, self.dice.below(1 << 16));
        let sway = (self.dice.noise((self.tick + y) as f64 / 40.0) * 9.0) as usize;
        let slow = CloudRow::new((y + self.tick) / 2 + shift as i64);
        let quick = CloudRow::new(y + self.tick * 11 / 7);
        move |x| {
            let (near, far) = (
                x.wrapping_add(shift + sway),
                x.wrapping_add(x / 2).wrapping_add(shift / 7),
            );
            0.6 * slow.at(near) + 0.4 * quick.at(far)
        }
    }

    /// The classic stencil: the mean of the three cells below and the one two rows below, cooled
    /// so that heat of 1 dies out after rising `reach` rows.
    pub(crate) fn diffuse(&mut self, reach: f32) {
        // The stencil rises a row and a quarter each tick.
        let (cooling, draught) = (1.25 / reach, self.draught());
        let sources = self.below.windows(3).zip(&self.two_below[1..]);
        for (x, (heat, (three, fourth))) in self.row[1..].iter_mut().zip(sources).enumerate() {
            let mean = (three[0] + three[1] + three[2] + fourth) / 4.0018;
            let chill = draught(x);
            *heat = (mean - cooling * 3.4 * chill * chill).max(0.0);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Furnace {
    heat: Vec<f32>,
    columns: usize,
    rows: usize,
    /// The epoch and the tick that `heat` shows.
    stamp: Option<(u64, i64)>,
    stretch: Stretch,
}

impl Furnace {
    /// The columns and rows of heat for a frame. Its cells are square.
    pub(crate) fn size_for(frame: &Frame) -> (usize, usize) {
        let (columns, rows) = (frame.grid.columns() as f32, 2.0 * frame.grid.rows() as f32);
        let scale = (MOST_ROWS as f32 / rows)
            .min(MOST_COLUMNS as f32 / columns)
            .min(2.0);
        let side = |pixels: f32| ((pixels * scale) as usize).max(2);
        (side(columns), side(rows))
    }

    /// Brings the heat up to the frame's time, with flames that climb `climb` screens a second.
    pub(crate) fn run(&mut self, frame: &Frame, climb: f64, rule: impl Fn(&mut Step)) {
        (self.columns, self.rows) = Self::size_for(frame);
        let (stride, depth) = (self.columns + 2, self.rows + HEARTH);
        let now = tick(frame.motion, (climb * self.rows as f64).max(12.0));
        let oldest = now - depth as i64;
        let from = match self.stamp.replace((frame.epoch, now)) {
            Some((epoch, then)) if epoch == frame.epoch && (oldest..=now).contains(&then) => then,
            _ => oldest,
        };
        self.heat.resize(stride * (depth + 2), 0.0);
        for tick in from + 1..=now {
            // Heat in the top rows leaves the screen before `now`, so it cannot matter.
            let first = (now - tick) as usize;
            for y in first..depth {
                let (row, under) = self.heat[y * stride..].split_at_mut(stride);
                let (below, two_below) = under[..2 * stride].split_at(stride);
                let (rows, dice) = (self.rows, frame.dice);
                rule(&mut Step {
                    tick,
                    y,
                    rows,
                    row,
                    below,
                    two_below,
                    dice,
                });
                (row[0], row[stride - 1]) = (row[1], row[stride - 2]);
            }
        }
    }

    /// Draws the heat, interpolated if `smooth`, with `level` mapping it to the palette's ramp.
    /// `level` is also given the index of the nearest cell, counted row by row without margins.
    pub(crate) fn paint(
        &mut self,
        frame: &mut Frame,
        smooth: bool,
        level: impl Fn(f32, usize) -> f32,
    ) {
        let (stride, per_x) = (self.columns + 2, 0.5 / frame.aspect());
        let locate = |share: f32, cells: usize| {
            let at = (share * cells as f32 - 0.5).clamp(0.0, cells as f32 - 1.0);
            let (whole, part) = (at as usize, at - at as i32 as f32);
            (whole, if smooth { part } else { f32::from(part > 0.5) })
        };
        let nearest = |(whole, part): (usize, f32)| whole.wrapping_add(usize::from(part > 0.5));
        let mut is_first = true;
        frame.rows(|row, samples| {
            if std::mem::take(&mut is_first) {
                self.stretch
                    .start(row.xs.iter().map(|x| locate(0.5 + x * per_x, self.columns)));
            }
            let y = locate(0.5 + 0.5 * row.y, self.rows);
            self.stretch.read(&self.heat[1..], stride, y);
            let (first, heats) = (
                nearest(y) * self.columns,
                self.stretch.line().iter().zip(self.stretch.columns()),
            );
            for (sample, (&heat, &x)) in samples.iter_mut().zip(heats) {
                *sample = Sample::level(level(heat, first.wrapping_add(nearest(x))));
            }
        });
    }
}
