//! Counting the transitions of one cell in a sliding window of presentation time.

use wide::u8x16;

use super::signal::{GlyphKind, LUMINANCE_LANES, PART_COUNT, Signal, THRESHOLDS};

/// A presentation time, in units of `1 / TICKS_PER_SECOND` seconds.
pub(super) type Tick = u64;

pub(super) const TICKS_PER_SECOND: f64 = 240.0;
/// The length of the window: WCAG's second, and 50 ms for the jitter of a display's latency.
pub(super) const WINDOW_TICKS: Tick = 252;
/// The most transitions that a window may hold: three flashes.
pub(super) const MAX_TRANSITIONS: usize = 6;
/// The area of a whole cell, in the units of [`Tracker::get_flashing_area`].
pub(super) const CELL_AREA: u32 = 40;
/// The area that counts for one lane of a block: a sixth of the cell, and half as much again, as a
/// half block also reaches into two parts whose means may stay below the threshold.
const PART_AREA: u32 = 10;
/// The area that counts for one lane of braille: 5.6% of the cell for its dot, and a share of the
/// dots that have no lane.
const DOT_AREA: u32 = 3;
/// The area that counts for each of the two lanes of text's ink, which covers about 30% of a cell.
const INK_AREA: u32 = 6;

/// The peaks and valleys of each lane of a [`Signal`], and the times of the latest transitions.
///
/// A time is stored as a lifetime: the ticks for which it stays in the window. A transition starts
/// when it passes its threshold and lasts until its peak, so the count is an upper bound whichever
/// of those moments an analyser takes.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(super) struct Tracker {
    /// 0 in a lane that is rising, and 255 in one that is falling.
    direction: u8x16,
    /// The peak of the current transition, XOR `direction`, so that it is always a maximum.
    peak: u8x16,
    /// The lifetime of the current transition at `updated_at`.
    current: u8x16,
    updated_at: Tick,
    /// Red lanes count before this tick, as the cell has shown a saturated red.
    red_until: Tick,
    /// The lifetimes of the earlier transitions at `reversed_at`, newest first.
    earlier: [u8x16; MAX_TRANSITIONS],
    reversed_at: Tick,
}

/// The bit mask of the lanes that are not 0.
#[inline(always)]
fn find_nonzero_lanes(lanes: u8x16) -> u32 {
    !lanes.simd_eq(u8x16::ZERO).to_bitmask() & 0xFFFF
}

/// The ticks from `then` to `now` in each lane, saturated at 255.
#[inline(always)]
fn get_elapsed(then: Tick, now: Tick) -> u8x16 {
    u8x16::splat(now.wrapping_sub(then).min(255) as u8)
}

impl Tracker {
    /// A tracker for a cell that has shown `signal` for longer than the window.
    pub(super) fn new(signal: Signal) -> Self {
        Self {
            peak: signal.lanes,
            ..bytemuck::Zeroable::zeroed()
        }
    }

    /// 255 in each lane in which `signal` starts a transition.
    #[inline(always)]
    fn find_reversals(&self, signal: Signal) -> u8x16 {
        let retreat = self.peak.saturating_sub(signal.lanes ^ self.direction);
        THRESHOLDS.saturating_sub(retreat).simd_eq(u8x16::ZERO)
    }

    /// The bit mask of the lanes that count, and whose transition of this `age` is in the window.
    /// The current transition has an `age` of 0, and `age` must be at least 1.
    #[inline(always)]
    fn find_lanes_in_window(&self, age: usize, counts_red: bool, now: Tick) -> u32 {
        let lifetimes = self.earlier[age - 1].saturating_sub(get_elapsed(self.reversed_at, now));
        let counts_red = counts_red || now < self.red_until;
        find_nonzero_lanes(lifetimes) & if counts_red { !0 } else { LUMINANCE_LANES }
    }

    /// Whether showing `signal` would put more than [`MAX_TRANSITIONS`] in the window.
    #[inline(always)]
    pub(super) fn would_exceed_limit(&self, signal: Signal, now: Tick) -> bool {
        let reversals = self.find_reversals(signal).to_bitmask();
        let age = MAX_TRANSITIONS - 1;
        reversals != 0
            && reversals & self.find_lanes_in_window(age, signal.has_saturated_red, now) != 0
    }

    /// Records that the cell changed to `signal` at `now`.
    #[inline(always)]
    pub(super) fn record(&mut self, signal: Signal, now: Tick) {
        let reversals = self.find_reversals(signal);
        let current = self
            .current
            .saturating_sub(get_elapsed(self.updated_at, now));
        if reversals.to_bitmask() != 0 {
            let (elapsed, mut newer) = (get_elapsed(self.reversed_at, now), current);
            for lifetimes in &mut self.earlier {
                let aged = lifetimes.saturating_sub(elapsed);
                *lifetimes = reversals.select(newer, aged);
                newer = aged;
            }
            self.reversed_at = now;
            self.direction ^= reversals;
            self.peak &= !reversals;
        }
        let value = signal.lanes ^ self.direction;
        self.peak = self.peak.max(value);
        self.current = current.max(self.peak.simd_eq(value) & u8x16::splat(WINDOW_TICKS as u8));
        self.updated_at = now;
        if signal.has_saturated_red {
            self.red_until = now + WINDOW_TICKS;
        }
    }

    /// Whether no lane has more than three transitions in the window.
    #[inline(always)]
    pub(super) fn is_calm(&self, now: Tick) -> bool {
        self.find_lanes_in_window(3, true, now) == 0
    }

    /// The most transitions of any lane in the window, from 1 to `MAX_TRANSITIONS + 1`. A cell with
    /// none gives 1 too.
    #[inline]
    pub(super) fn count_transitions(&self, now: Tick) -> usize {
        (1..=MAX_TRANSITIONS)
            .rfind(|&age| self.find_lanes_in_window(age, false, now) != 0)
            .map_or(1, |age| age + 1)
    }

    /// How much of the cell has more than [`MAX_TRANSITIONS`] in the window, up to [`CELL_AREA`].
    #[inline]
    pub(super) fn get_flashing_area(&self, kind: GlyphKind, now: Tick) -> u32 {
        let lanes = self.find_lanes_in_window(MAX_TRANSITIONS, false, now);
        let lane_area = match kind {
            GlyphKind::Dots => DOT_AREA,
            // The ink's red lanes also stand for the mean red of the cell.
            GlyphKind::Text if lanes & !LUMINANCE_LANES != 0 => CELL_AREA,
            GlyphKind::Text => INK_AREA,
            GlyphKind::Block => PART_AREA,
        };
        let lanes = (lanes | lanes >> 8) & 0xFF;
        match lanes {
            0 => 0,
            _ if lanes >> PART_COUNT != 0 => CELL_AREA,
            _ => (lanes.count_ones() * lane_area).min(CELL_AREA),
        }
    }
}
