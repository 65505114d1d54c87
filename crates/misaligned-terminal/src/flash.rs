//! The limit of three flashes a second (WCAG 2.3.1), as the last stage before a display.

mod area;
mod cells;
mod changes;
mod signal;
mod smoother;
mod tracker;
mod trend;

use std::{fmt, mem};

use cells::{CellStates, DisplayResponse};
use smoother::reconcile_wide_glyphs;
use tracker::{TICKS_PER_SECOND, Tick};

use crate::{Cell, Color, ColorDepth, Grid, Linear, Size};

/// The longest step of the presentation time in seconds. All history has expired by then.
const MAX_STEP_SECONDS: f64 = 10.0;

/// Limits the flashes of one display, in presentation time.
///
/// [`Screen::advance`](crate::Screen::advance) and the widget have one built in. Keep one of your
/// own for a display whose screen is replaced, or on which you draw after the screen:
///
/// ```
/// use misaligned_terminal::{Cell, Color, FlashLimiter, Grid};
///
/// let mut limiter = FlashLimiter::default();
/// for frame_index in 0..60 {
///     let color = [Color::BLACK, Color::WHITE][frame_index % 2];
///     let strobe = Grid::new("80x24".parse()?, Cell::solid(color));
///     let displayed = limiter.limit(&strobe, frame_index as f64 / 30.0);
///     assert_eq!(*displayed == strobe, frame_index < 7);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Guarantees
///
/// - In any rectangle of a sixth of the grid's width and height, at most 20% of the area has more
///   than three general or red flashes in one second. Blocks and dots are measured in 2×3 parts of
///   a cell. Text is measured by its mean light, its background and its ink, but not by the
///   positions of its strokes, which are a fine, balanced pattern.
/// - A source that is below that threshold is displayed bit for bit. So is every cell that has not
///   changed. The threshold has margins: 0.094 for 0.1 in luminance, and 1.05 s for a second.
/// - The output depends only on the sequence of grids and times.
/// - It allocates only when the size changes.
///
/// The first three flashes of a strobe are displayed, as nothing tells them from allowed ones.
#[derive(Clone)]
pub struct FlashLimiter {
    response: DisplayResponse,
    states: Option<CellStates>,
    /// The last finite presentation time.
    presentation_time: Option<f64>,
    /// The sum of the forward steps of the presentation time, in seconds.
    elapsed: f64,
    /// The displayed grid, unless `is_passing_through`.
    displayed: Grid,
    /// Whether the displayed grid is the source that `states` holds, which saves a copy.
    is_passing_through: bool,
    draft: Grid,
    /// The 1×1 grid of [`Self::limit_color`].
    color_source: Grid,
    revision: u64,
    is_holding: bool,
}

/// A limiter for a true-colour display.
impl Default for FlashLimiter {
    fn default() -> Self {
        Self::new(ColorDepth::True)
    }
}

impl FlashLimiter {
    /// A limiter for grids that an [`AnsiWriter`](crate::AnsiWriter) of this `depth` will write.
    /// It measures the reduced colours, in which a small change of a cell can become a large one.
    pub fn new(depth: ColorDepth) -> Self {
        Self {
            response: DisplayResponse { depth, gain: 1.0 },
            states: None,
            presentation_time: None,
            elapsed: 0.0,
            displayed: Grid::default(),
            is_passing_through: false,
            draft: Grid::default(),
            color_source: Grid::default(),
            revision: 0,
            is_holding: false,
        }
    }

    /// Sets the factor by which the display multiplies linear light, as an emissive material does.
    /// A `gain` above 1 turns smaller changes into flashes. One below 1, or NaN, counts as 1.
    pub fn set_gain(&mut self, gain: f32) {
        self.response.gain = gain.max(1.0);
    }

    /// Returns the grid to display in place of `source` at `presentation_time`.
    ///
    /// `presentation_time` is in seconds from any origin, and must not run faster than the viewer's
    /// time: real time for a live display, and `frame_index / fps` for a film. A step back, or a
    /// value that is not finite, counts as no time. The history carries over to another size.
    pub fn limit(&mut self, source: &Grid, presentation_time: f64) -> &Grid {
        let seconds = self.advance_clock(presentation_time);
        let now = (self.elapsed * TICKS_PER_SECOND) as Tick;
        let size = source.size();
        let is_resized = size != self.grid().size();
        if size.area() == 0 {
            self.displayed.copy_from(source);
            (self.is_passing_through, self.is_holding) = (false, false);
            self.revision += u64::from(is_resized);
            return &self.displayed;
        }
        let states = self
            .states
            .get_or_insert_with(|| CellStates::new(source, self.response));
        states.response = self.response;
        if states.size() != size {
            *states = states.resample(source, now);
        }
        if is_resized {
            self.displayed.resize(size);
            self.draft.resize(size);
        }
        let has_source_changed = states.record(source, now);
        states.update_hazards(now);

        let was_passing_through = self.is_passing_through;
        self.is_passing_through = !states.needs_guards(now);
        let has_changed = if self.is_passing_through {
            self.is_holding = false;
            if was_passing_through {
                has_source_changed
            } else {
                self.displayed != *source
            }
        } else {
            self.draft.copy_from(source);
            states.apply_guards(&mut self.draft, now, seconds as f32);
            if self.draft != *source {
                reconcile_wide_glyphs(&mut self.draft);
            }
            self.is_holding = self.draft != *source;
            mem::swap(&mut self.displayed, &mut self.draft);
            if was_passing_through {
                has_source_changed
            } else {
                self.displayed != self.draft
            }
        };
        self.revision += u64::from(has_changed || is_resized);
        self.grid()
    }

    /// As [`limit`](Self::limit), for a display of one `color`, such as a distant screen's glow.
    /// It returns `color` exactly unless the limiter [is holding](Self::is_holding).
    pub fn limit_color(&mut self, color: Linear, presentation_time: f64) -> Linear {
        let mut source = mem::take(&mut self.color_source);
        source.reset(Size::clamped(1, 1), Cell::solid(Color::from_linear(color)));
        let displayed = self.limit(&source, presentation_time).mean_color();
        self.color_source = source;
        if self.is_holding { displayed } else { color }
    }

    /// The grid that [`limit`](Self::limit) last returned.
    pub fn grid(&self) -> &Grid {
        match &self.states {
            Some(states) if self.is_passing_through => states.source(),
            _ => &self.displayed,
        }
    }

    /// A number that increases whenever [`grid`](Self::grid) changes. It may also increase on the
    /// frame at which limiting starts, and is otherwise constant.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the displayed grid differs from its source. While it does, keep calling
    /// [`limit`](Self::limit) even if the source is paused: it catches up within about two seconds.
    pub fn is_holding(&self) -> bool {
        self.is_holding
    }

    /// Returns the seconds since the previous frame.
    fn advance_clock(&mut self, presentation_time: f64) -> f64 {
        if !presentation_time.is_finite() {
            return 0.0;
        }
        let previous = self.presentation_time.replace(presentation_time);
        let step = previous.map_or(0.0, |previous| presentation_time - previous);
        let step = step.clamp(0.0, MAX_STEP_SECONDS);
        self.elapsed += step;
        step
    }
}

impl fmt::Debug for FlashLimiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlashLimiter")
            .field("size", &self.grid().size())
            .field("revision", &self.revision)
            .field("is_holding", &self.is_holding)
            .finish_non_exhaustive()
    }
}
