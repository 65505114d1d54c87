//! The state of each cell of a limiter, and its update for one frame.
//!
//! A cell is either *unguarded*, and shows its source, or *guarded*, and never shows a change that
//! exceeds the limit. An unguarded cell may exceed the limit only while every visual field that
//! contains it is below the area threshold.

use std::mem;

use bytemuck::{Zeroable, zeroed_vec};

use super::{
    area::HazardMap,
    changes::{BLOCK_LENGTH, find_changes},
    signal::{GlyphKind, Signal, SignalMeter},
    smoother::{MIN_SMOOTHED_TRANSITIONS, Smoother},
    tracker::{Tick, Tracker, WINDOW_TICKS},
    trend::Trend,
};
use crate::{Cell, ColorDepth, Grid, Size, grid::Last};

/// How often hazards are renewed while only cells inside them exceed the limit.
const HAZARD_INTERVAL: Tick = WINDOW_TICKS / 8;

#[derive(Clone, Copy, Debug, Zeroable)]
struct Status {
    /// An upper bound of the tick at which the source stops exceeding the limit.
    flashing_until: Tick,
    /// The cell has been in a field above the threshold within the window before this tick.
    hazard_until: Tick,
    /// The largest kind that it has shown since it began to exceed the limit.
    kind: GlyphKind,
    is_guarded: bool,
    /// Whether it was first guarded in this frame, and so has shown its source until now.
    is_new_guard: bool,
}

/// What a guarded cell has displayed.
#[derive(Clone, Copy, Debug, Zeroable)]
struct Guard {
    tracker: Tracker,
    smoother: Smoother,
    cell: Cell,
}

impl Guard {
    fn new(tracker: &Tracker, cell: Cell) -> Self {
        Self {
            tracker: *tracker,
            smoother: Smoother::new(cell),
            cell,
        }
    }
}

/// How a display changes the colours of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct DisplayResponse {
    pub(super) depth: ColorDepth,
    /// The factor on linear light, from 1 up.
    pub(super) gain: f32,
}

/// Measures cells as a display shows them.
#[derive(Clone, Copy)]
struct DisplayMeter {
    meter: &'static SignalMeter,
    response: DisplayResponse,
    columns: usize,
}

impl DisplayMeter {
    fn new(response: DisplayResponse, size: Size) -> Self {
        Self {
            meter: SignalMeter::get(),
            response,
            columns: size.columns(),
        }
    }

    #[inline(always)]
    fn measure(self, cell: Cell, index: usize) -> Signal {
        if self.response.depth == ColorDepth::True {
            self.meter.measure(cell, self.response.gain)
        } else {
            self.measure_reduced(cell, index)
        }
    }

    #[inline(never)]
    fn measure_reduced(self, cell: Cell, index: usize) -> Signal {
        let (x, y) = (index % self.columns, index / self.columns);
        self.meter
            .measure(self.response.depth.quantize(cell, x, y), self.response.gain)
    }
}

/// The history of every cell of a grid that is not empty.
#[derive(Clone, Debug)]
pub(super) struct CellStates {
    pub(super) response: DisplayResponse,
    /// The cells last given.
    source: Grid,
    trackers: Vec<Tracker>,
    /// The changes of `source` that `trackers` have yet to record.
    trends: Vec<Trend>,
    statuses: Vec<Status>,
    /// Valid where the cell is guarded. The other entries are never written, so the operating
    /// system need not back them with memory.
    guards: Vec<Guard>,
    hazard_map: HazardMap,
    /// The maxima of the fields of [`Status`] with these names.
    flashing_until: Tick,
    hazard_until: Tick,
    has_guards: bool,
    /// The first tick at which [`Self::update_hazards`] has to run again.
    hazards_due_at: Tick,
}

impl CellStates {
    /// The state of cells that have shown `source` for longer than the window.
    pub(super) fn new(source: &Grid, response: DisplayResponse) -> Self {
        let (size, mut hazard_map) = (source.size(), HazardMap::default());
        hazard_map.reserve(size);
        let meter = DisplayMeter::new(response, size);
        let track = |(index, &cell)| Tracker::new(meter.measure(cell, index));
        Self {
            response,
            source: source.clone(),
            trackers: source.cells().iter().enumerate().map(track).collect(),
            trends: zeroed_vec(size.area()),
            statuses: zeroed_vec(size.area()),
            guards: zeroed_vec(size.area()),
            hazard_map,
            flashing_until: 0,
            hazard_until: 0,
            has_guards: false,
            hazards_due_at: 0,
        }
    }

    pub(super) fn size(&self) -> Size {
        self.source.size()
    }

    /// The cells last recorded, which are the displayed ones unless [`Self::apply_guards`] differs.
    pub(super) fn source(&self) -> &Grid {
        &self.source
    }

    /// The states for a grid of the size of `source`. Each new cell takes the history of the old
    /// cell that has had the most transitions, of those that it overlaps.
    pub(super) fn resample(&self, source: &Grid, now: Tick) -> Self {
        let (old, new) = (self.size(), source.size());
        let mut states = Self::new(source, self.response);
        let find_overlap = |index: usize, old_length: usize, new_length: usize| {
            index * old_length / new_length..((index + 1) * old_length).div_ceil(new_length)
        };
        for index in 0..new.area() {
            let columns = find_overlap(index % new.columns(), old.columns(), new.columns());
            let old_index = find_overlap(index / new.columns(), old.rows(), new.rows())
                .flat_map(|y| columns.clone().map(move |x| y * old.columns() + x))
                .max_by_key(|&index| self.trackers[index].count_transitions(now))
                .expect("each cell overlaps a cell of a grid that is not empty");
            states.source.cells_mut()[index] = self.source.cells()[old_index];
            states.trackers[index] = self.trackers[old_index];
            states.trends[index] = self.trends[old_index];
            states.statuses[index] = self.statuses[old_index];
            if self.statuses[old_index].is_guarded {
                states.guards[index] = self.guards[old_index];
            }
        }
        states.flashing_until = self.flashing_until;
        states.hazard_until = self.hazard_until;
        states.has_guards = self.has_guards;
        states
    }

    /// Records the cells of `source` that changed, and returns whether there were any.
    pub(super) fn record(&mut self, source: &Grid, now: Tick) -> bool {
        let meter = DisplayMeter::new(self.response, source.size());
        let (mut has_changed, mut last_trend) = (false, Last::NONE);
        // Reduced colours are not monotonic.
        let can_defer = self.response.depth == ColorDepth::True;
        let mut offsets = [0_u8; BLOCK_LENGTH];
        for (first, cells) in (0..)
            .step_by(BLOCK_LENGTH)
            .zip(source.cells().chunks(BLOCK_LENGTH))
        {
            let previous_cells = &mut self.source.cells_mut()[first..][..cells.len()];
            let trends = &mut self.trends[first..][..cells.len()];
            let mut offset_count = 0_usize;
            for (word_index, mut changes) in
                find_changes(cells, previous_cells).into_iter().enumerate()
            {
                has_changed |= changes != 0;
                while changes != 0 {
                    let offset = word_index << 6 | changes.trailing_zeros() as usize;
                    changes &= changes.wrapping_sub(1);
                    let (cell, previous) = (&cells[offset], &mut previous_cells[offset]);
                    if can_defer && cell.glyph == previous.glyph && trends[offset] != Trend::URGENT
                    {
                        let key = (previous.colors(), cell.colors());
                        let trend = trends[offset]
                            | last_trend.get(key, || Trend::between(*previous, *cell));
                        if trend.is_monotonic() {
                            (trends[offset], *previous) = (trend, *cell);
                            continue;
                        }
                    }
                    offsets[offset_count % BLOCK_LENGTH] = offset as u8;
                    offset_count = offset_count.wrapping_add(1);
                }
            }
            self.record_changes(first, cells, &offsets[..offset_count], meter, now);
        }
        has_changed
    }

    /// Updates the trackers at `offsets` within `cells`, a block that starts at index `first`.
    #[inline(never)]
    fn record_changes(
        &mut self,
        first: usize,
        cells: &[Cell],
        offsets: &[u8],
        meter: DisplayMeter,
        now: Tick,
    ) {
        for &offset in offsets {
            let (index, cell) = (first + usize::from(offset), cells[usize::from(offset)]);
            let previous = mem::replace(&mut self.source.cells_mut()[index], cell);
            let (tracker, trend) = (&mut self.trackers[index], &mut self.trends[index]);
            if trend.is_pending() {
                tracker.record(meter.measure(previous, index), now);
            }
            let signal = meter.measure(cell, index);
            if tracker.would_exceed_limit(signal, now) {
                let status = &mut self.statuses[index];
                let kind = GlyphKind::classify(cell.glyph).max(GlyphKind::classify(previous.glyph));
                status.kind = if now < status.flashing_until {
                    status.kind.max(kind)
                } else {
                    kind
                };
                status.flashing_until = now + WINDOW_TICKS;
                (self.flashing_until, self.has_guards) = (status.flashing_until, true);
                if now >= status.hazard_until {
                    self.hazards_due_at = now;
                }
                if !mem::replace(&mut status.is_guarded, true) {
                    status.is_new_guard = true;
                    self.guards[index] = Guard::new(tracker, previous);
                }
            }
            tracker.record(signal, now);
            *trend = if tracker.is_calm(now) {
                Trend::NONE
            } else {
                Trend::URGENT
            };
        }
    }

    /// Marks the cells of every field in which too large an area of the source flashes.
    pub(super) fn update_hazards(&mut self, now: Tick) {
        if now >= self.flashing_until || now < self.hazards_due_at {
            return;
        }
        self.hazards_due_at = now + HAZARD_INTERVAL;
        let cells = self.statuses.iter().zip(&self.trackers);
        let areas = cells.map(|(status, tracker)| {
            if now < status.flashing_until {
                tracker.get_flashing_area(status.kind, now)
            } else {
                0
            }
        });
        if let Some(hazards) = self.hazard_map.find_hazards(self.source.size(), areas) {
            self.hazard_until = now + WINDOW_TICKS;
            for (status, &hazard) in self.statuses.iter_mut().zip(hazards) {
                if hazard != 0 {
                    status.hazard_until = self.hazard_until;
                }
            }
        }
    }

    /// Whether [`Self::apply_guards`] has any work to do.
    pub(super) fn needs_guards(&self, now: Tick) -> bool {
        self.has_guards || now < self.hazard_until
    }

    /// Replaces each guarded cell of `frame`, a copy of the source, with what it may display.
    /// `seconds` have passed since the previous frame.
    pub(super) fn apply_guards(&mut self, frame: &mut Grid, now: Tick, seconds: f32) {
        let meter = DisplayMeter::new(self.response, frame.size());
        let mut offsets = [0_u8; BLOCK_LENGTH];
        self.has_guards = false;
        for (first, cells) in (0..)
            .step_by(BLOCK_LENGTH)
            .zip(frame.cells_mut().chunks_mut(BLOCK_LENGTH))
        {
            // Two short loops let the processor overlap more cells than one long loop does.
            let mut offset_count = 0;
            for (offset, cell) in cells.iter_mut().enumerate() {
                if self.propose_cell(first + offset, cell, meter.meter, now, seconds) {
                    offsets[offset_count] = offset as u8;
                    offset_count += 1;
                }
            }
            for offset in offsets[..offset_count].iter().copied().map(usize::from) {
                let (cell, guard) = (&mut cells[offset], &mut self.guards[first + offset]);
                let signal = meter.measure(*cell, first + offset);
                if guard.tracker.would_exceed_limit(signal, now) {
                    (*cell, guard.smoother) = (guard.cell, Smoother::new(guard.cell));
                } else {
                    guard.tracker.record(signal, now);
                    guard.cell = *cell;
                }
            }
        }
    }

    /// Starts, continues or ends the guard at `index`, and replaces the source `cell` with what to
    /// display. Returns whether that is a change which the guard has yet to accept.
    #[inline(always)]
    fn propose_cell(
        &mut self,
        index: usize,
        cell: &mut Cell,
        meter: &SignalMeter,
        now: Tick,
        seconds: f32,
    ) -> bool {
        let status = &mut self.statuses[index];
        let is_hazard = now < status.hazard_until;
        if !is_hazard && !status.is_guarded {
            return false;
        }
        let (tracker, guard) = (&mut self.trackers[index], &mut self.guards[index]);
        let is_new_guard = mem::take(&mut status.is_new_guard);
        if !is_hazard {
            status.is_guarded = false;
            if !is_new_guard {
                // The next frame records the step from the displayed cell to its source.
                (*tracker, *cell) = (guard.tracker, guard.cell);
                self.source.cells_mut()[index] = guard.cell;
                (self.trends[index], self.has_guards) = (Trend::URGENT, true);
            }
            return false;
        }
        if !status.is_guarded {
            if self.trends[index] == Trend::URGENT
                && tracker.count_transitions(now) >= MIN_SMOOTHED_TRANSITIONS
            {
                (status.is_guarded, self.has_guards) = (true, true);
                *guard = Guard::new(tracker, *cell);
            }
            return false;
        }
        self.has_guards = true;
        (guard.smoother, *cell) =
            (guard.smoother).follow(*cell, tracker.count_transitions(now), seconds, meter);
        *cell != guard.cell
    }
}
