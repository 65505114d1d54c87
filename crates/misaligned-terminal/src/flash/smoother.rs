//! The appearance of a limited cell: its colours follow the source at a bounded rate.
//!
//! Nothing here guarantees the limit. The limiter rejects any result that would exceed it.

use super::{
    signal::{PART_COUNT, SignalMeter, get_red_excess, is_block},
    tracker::MAX_TRANSITIONS,
};
use crate::{Cell, Color, Glyph, Grid, Linear, luminance, math::lerp};

/// The fewest transitions in the window for which a cell is smoothed.
pub(super) const MIN_SMOOTHED_TRANSITIONS: usize = 4;
/// The slew rate in luminance per second at a distance of 1, for each count of transitions from
/// `MIN_SMOOTHED_TRANSITIONS` up. The gradation feathers the edge of a limited region. At the last
/// rate, a black and white strobe of 3 Hz ripples by about 0.09.
const SLEW_RATES: [f32; MAX_TRANSITIONS + 2 - MIN_SMOOTHED_TRANSITIONS] = [8.0, 4.0, 1.8, 0.75];
/// Converts a change of red excess to the change of luminance that is as near to its threshold.
const RED_TO_LUMINANCE: f32 = 1.6;
/// The most luminance that text or dots which have just changed may add to any lane, for the same
/// counts as `SLEW_RATES`.
const MAX_INK_LUMINANCES: [f32; SLEW_RATES.len()] = [1.0, 0.5, 0.25, 0.07];
/// The largest distance at which the colours of the halves of a wide glyph are unified.
const MAX_HALF_DISTANCE: f32 = 0.02;

/// A cell with colours in linear light, so that small steps do not round to nothing.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(super) struct Smoother {
    glyph: Glyph,
    fg: Linear,
    bg: Linear,
}

fn mix(from: Linear, to: Linear, weight: f32) -> Linear {
    let channel = |index: usize| lerp(from[index], to[index], weight);
    [channel(0), channel(1), channel(2)]
}

/// The difference between two colours, in units of luminance.
#[inline(always)]
fn get_distance(a: Linear, b: Linear) -> f32 {
    let change = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    let red_change = get_red_excess(a).max(0.0) - get_red_excess(b).max(0.0);
    luminance([change[0].abs(), change[1].abs(), change[2].abs()])
        .max(RED_TO_LUMINANCE * red_change.abs())
}

/// Moves `from` towards `to` by `step × √distance`. Unlike a constant step that settles near the
/// mean of a strobe, and unlike an exponential decay it reaches a steady target in finite time.
#[inline(always)]
fn approach(from: Linear, to: Linear, step: f32) -> Linear {
    mix(from, to, (step / get_distance(from, to).sqrt()).min(1.0))
}

impl Smoother {
    #[inline]
    pub(super) fn new(cell: Cell) -> Self {
        Self {
            glyph: cell.glyph,
            fg: cell.fg.to_linear(),
            bg: cell.bg.to_linear(),
        }
    }

    /// The state and the cell to show, `seconds` later, for a `source` that has had
    /// `transition_count` transitions in the window.
    #[inline]
    pub(super) fn follow(
        mut self,
        source: Cell,
        transition_count: usize,
        seconds: f32,
        meter: &SignalMeter,
    ) -> (Self, Cell) {
        let Some(level) = transition_count.checked_sub(MIN_SMOOTHED_TRANSITIONS) else {
            return (Self::new(source), source);
        };
        // The halves of a wide glyph are limited separately, so none may appear near the limit.
        let is_new_wide_glyph = source.glyph.is_wide() && source.glyph != self.glyph;
        let source = if is_new_wide_glyph && transition_count >= MAX_TRANSITIONS {
            Cell::solid(source.bg)
        } else {
            source
        };
        let target = Self::new(source);
        let step = SLEW_RATES[level] * seconds;
        if self.glyph != source.glyph {
            self.change_glyph(&target, MAX_INK_LUMINANCES[level], meter);
        }
        self.bg = approach(self.bg, target.bg, step);
        self.fg = if source.glyph.is_blank() {
            self.bg
        } else {
            approach(self.fg, target.fg, step)
        };
        let [fg, bg] = [Color::from_linear(self.fg), Color::from_linear(self.bg)];
        (self, Cell::new(source.glyph, fg, bg))
    }

    /// Takes the glyph of `target`, in colours that change the light of the cell little.
    #[inline]
    fn change_glyph(&mut self, target: &Self, max_ink: f32, meter: &SignalMeter) {
        let old = meter.get_weights(self.glyph).to_array();
        let new = meter.get_weights(target.glyph).to_array();
        let (old_coverage, new_coverage) = (old[7], new[7]);
        if !is_block(target.glyph) {
            // Text and dots are dimmed instead of blended, so that they stay legible as they move.
            if is_block(self.glyph) {
                self.bg = mix(self.bg, self.fg, old_coverage);
            }
            let ink_weight = new.into_iter().fold(0.0, f32::max);
            let ink = ink_weight * get_distance(target.fg, self.bg);
            self.fg = mix(self.bg, target.fg, max_ink / ink.max(max_ink));
        } else {
            // Each new colour is the mean of the old light over the parts that it will cover.
            let old = if is_block(self.glyph) {
                old
            } else {
                [old_coverage; 8]
            };
            let parts = old.iter().zip(new).take(PART_COUNT);
            let overlap = parts.map(|(old, new)| old * new).sum::<f32>() / PART_COUNT as f32;
            let get_mean = |covered: f32, area: f32| {
                let weight = if area > 0.01 {
                    covered / area
                } else {
                    old_coverage
                };
                mix(self.bg, self.fg, weight.clamp(0.0, 1.0))
            };
            (self.fg, self.bg) = (
                get_mean(overlap, new_coverage),
                get_mean(old_coverage - overlap, 1.0 - new_coverage),
            );
        }
        self.glyph = target.glyph;
    }
}

/// Restores whole wide glyphs after their halves were limited separately. Halves that still match
/// take the colours of the head. Any other half becomes a blank.
pub(super) fn reconcile_wide_glyphs(frame: &mut Grid) {
    let is_near =
        |a: Color, b: Color| get_distance(a.to_linear(), b.to_linear()) <= MAX_HALF_DISTANCE;
    for line in frame.lines_mut() {
        let mut cells = line.iter_mut().peekable();
        while let Some(cell) = cells.find(|cell| cell.glyph.is_wide()) {
            let Cell { glyph, fg, bg } = *cell;
            let is_tail = |next: &&mut Cell| {
                glyph.is_head()
                    && next.glyph == glyph.tail()
                    && is_near(next.fg, fg)
                    && is_near(next.bg, bg)
            };
            match cells.next_if(is_tail) {
                Some(tail) => (tail.fg, tail.bg) = (fg, bg),
                None => *cell = Cell::solid(bg),
            }
        }
    }
}
