//! The object that turns a stack and a time into a grid.

mod clock;
mod mood;
mod picture;
mod recall;
mod scene;
mod setting;
mod shortcut;

use std::{fmt, mem, time::Instant};

use clock::PresentationClock;
pub use mood::Mood;
use picture::{Inputs, Pace, Picture};
pub(crate) use recall::{Earlier, Memory};
use shortcut::Shortcut;

use crate::{Cell, Content, Error, FlashLimiter, Grid, Size, Stack, math::unit};

/// Times are clamped to this many seconds either side of zero: about 300 years.
const TIME_LIMIT: f64 = 1e10;
/// A step longer than this many seconds is a seek, and not the next frame.
const LONGEST_STEP: f64 = 2.0;

/// A [`Stack`] made ready to draw at one size.
///
/// [`render`](Self::render) gives a still, which depends on its arguments alone.
/// [`advance`](Self::advance) gives the next frame of an animation, and limits flashes. They agree
/// while mood and content stay the same and nothing flashes. Once every layer has shown, neither
/// allocates.
pub struct Screen {
    stack: Stack,
    seed: u64,
    picture: Picture,
    limiter: FlashLimiter,
    clock: PresentationClock,
    inputs: Inputs,
    /// Whether the picture holds traces of an earlier mood or content.
    unsettled: bool,
    /// The time last asked for.
    time: Option<f64>,
    /// The time that `grid` shows, while nothing else has changed.
    drawn: Option<f64>,
    /// The last frame before the flash limit.
    grid: Grid,
    draft: Grid,
    /// The last frame after the flash limit, if `is_altered`.
    limited: Grid,
    /// Whether the flash limit altered the last frame.
    is_altered: bool,
    revision: u64,
    split: f32,
    /// Memory for the next capture of a ratatui buffer.
    pub(crate) capture: Content,
    /// The cells that `shortcut` last left in a ratatui buffer.
    pub(crate) buffer_frame: Grid,
    /// A faster way to draw on a ratatui buffer, for the stacks that have one.
    pub(crate) shortcut: Option<Shortcut>,
}

impl Screen {
    /// Checks a stack and prepares it. Screens with the same stack, size and seed draw alike.
    pub fn new(stack: Stack, size: Size, seed: u64) -> Result<Self, Error> {
        stack.check_at_size(size)?;
        let picture = Picture::new(&stack, seed)?;
        Ok(Self {
            shortcut: Shortcut::new(&stack, seed)?,
            grid: Grid::new(size, Cell::solid(picture.void())),
            inputs: Inputs::new(size),
            stack,
            seed,
            picture,
            limiter: FlashLimiter::default(),
            clock: PresentationClock::default(),
            limited: Grid::default(),
            is_altered: false,
            unsettled: false,
            time: None,
            drawn: None,
            draft: Grid::default(),
            revision: 0,
            split: 0.0,
            capture: Content::default(),
            buffer_frame: Grid::default(),
        })
    }

    /// The frame at `time` seconds, whatever was drawn before. Any seek costs a bounded replay.
    ///
    /// Besides the arguments, only [`touch`](Self::touch), [`set_progress`](Self::set_progress) and
    /// [`look_away`](Self::look_away) have a bearing on it. A change of mood, content or progress is
    /// a seek, so use [`advance`](Self::advance) for inputs that change as you play.
    ///
    /// A still has no flash limit. Do not show a sequence of them without a [`FlashLimiter`].
    pub fn render(&mut self, time: f64, mood: Mood, content: &Content) -> &Grid {
        let has_changed = self.draw_still(sane(time), mood, content);
        self.present_frame(has_changed, None)
    }

    /// The frame at `time` seconds, carrying on from the frame before, to be displayed now.
    ///
    /// A new mood changes speed without a jump, flames keep burning, and phosphor shows the old
    /// content. A step back, or of more than two seconds, is a seek as in [`render`](Self::render).
    ///
    /// The flash limit reads the system's clock. For frames that are not displayed as they are
    /// drawn, as in a film or a test, use [`advance_at`](Self::advance_at).
    pub fn advance(&mut self, time: f64, mood: Mood, content: &Content) -> &Grid {
        self.advance_limited(time, None, mood, content)
    }

    /// As [`advance`](Self::advance), for a frame that is displayed at `presentation_time` seconds;
    /// see [`FlashLimiter::limit`]. It reads no clock, so equal calls give equal frames.
    pub fn advance_at(
        &mut self,
        time: f64,
        presentation_time: f64,
        mood: Mood,
        content: &Content,
    ) -> &Grid {
        self.advance_limited(time, Some(presentation_time), mood, content)
    }

    /// As [`advance`](Self::advance), with no flash limit whatever the stack says. Pass the frame
    /// through a [`FlashLimiter`] of your own before it is displayed.
    pub fn advance_unlimited(&mut self, time: f64, mood: Mood, content: &Content) -> &Grid {
        let has_changed = self.draw_next(sane(time), mood, content);
        self.present_frame(has_changed, None)
    }

    /// Whether the flash limit altered the last frame that it saw. While it does, keep drawing
    /// frames even if the time is paused; see [`FlashLimiter::is_holding`].
    pub fn is_holding(&self) -> bool {
        self.limiter.is_holding()
    }

    /// Takes over the flash history of the `previous` screen on the same display, so that a change
    /// of stack or seed is limited like any other change.
    pub fn inherit_flash_history(&mut self, previous: &mut Self) {
        mem::swap(&mut self.limiter, &mut previous.limiter);
        mem::swap(&mut self.clock, &mut previous.clock);
    }

    /// Uses the system's clock if `presentation_time` is `None`.
    pub(crate) fn advance_limited(
        &mut self,
        time: f64,
        presentation_time: Option<f64>,
        mood: Mood,
        content: &Content,
    ) -> &Grid {
        let has_changed = self.draw_next(sane(time), mood, content);
        let presentation_time = self.resolve_presentation_time(time, presentation_time);
        self.present_frame(has_changed, presentation_time)
    }

    /// What to display in place of a `frame` that was drawn outside the screen, if that differs.
    pub(crate) fn limit_external_frame(
        &mut self,
        frame: &Grid,
        time: f64,
        presentation_time: Option<f64>,
    ) -> Option<&Grid> {
        let presentation_time = self.resolve_presentation_time(time, presentation_time)?;
        self.limiter.limit(frame, presentation_time);
        self.limiter.is_holding().then(|| self.limiter.grid())
    }

    /// The `given` time, or else the clock's. `None` if the stack has no flash limit.
    fn resolve_presentation_time(&mut self, time: f64, given: Option<f64>) -> Option<f64> {
        let read_clock = || self.clock.advance(Instant::now(), sane(time));
        (self.stack.flash_limit).then(|| given.unwrap_or_else(read_clock))
    }

    /// Holds every sequence at a `progress` from 0 to 1, or with `None` lets it follow the time.
    ///
    /// The time still moves whatever moves within a stage. Follow it with
    /// [`advance`](Self::advance) in a running game: the flash limit then holds however the progress
    /// jumps.
    pub fn set_progress(&mut self, progress: Option<f32>) {
        let progress = progress.map(unit);
        if mem::replace(&mut self.inputs.progress, progress) != progress {
            self.disturb();
        }
    }

    /// [`set_progress`](Self::set_progress) and then [`render`](Self::render): a still picture.
    pub fn render_progress(
        &mut self,
        progress: f32,
        time: f64,
        mood: Mood,
        content: &Content,
    ) -> &Grid {
        self.set_progress(Some(progress));
        self.render(time, mood, content)
    }

    /// Reports that the screen has left the viewer's sight. What `shimmer` marks will have changed
    /// when it is seen again.
    pub fn look_away(&mut self) {
        self.inputs.sightings = self.inputs.sightings.wrapping_add(1);
        self.disturb();
    }

    /// Reports activity at `time`, which wakes the screen from its ambient scene or puts that off.
    pub fn touch(&mut self, time: f64) {
        self.inputs.activity.touch(sane(time), &self.stack.ambient);
        self.disturb();
    }

    /// Whether the ambient scene alone shows at `time`. Frames then change at its own low rate.
    pub fn is_asleep(&self, time: f64) -> bool {
        self.inputs.activity.sleep(time, &self.stack.ambient) >= 1.0
    }

    /// Draws at another size from the next frame on.
    pub fn resize(&mut self, size: Size) {
        if size != self.inputs.size {
            self.inputs.size = size;
            self.forget();
        }
    }

    /// Says whether the caller splits colour channels in pixels. If so, `chromatic` leaves the
    /// cells alone and reports its [`split`](Self::split). It is off at first.
    pub fn set_pixel_split(&mut self, in_pixels: bool) {
        if mem::replace(&mut self.inputs.pixel_split, in_pixels) != in_pixels {
            self.forget();
        }
    }

    /// How many columns red lies to the right of green in the last frame, and blue to the left.
    /// It is 0 without [`set_pixel_split`](Self::set_pixel_split), and applies to the whole grid.
    pub fn split(&self) -> f32 {
        self.split
    }

    /// The last frame of [`render`](Self::render) or [`advance`](Self::advance).
    pub fn grid(&self) -> &Grid {
        if self.is_altered {
            &self.limited
        } else {
            &self.grid
        }
    }

    /// A number that changes exactly when the cells of [`grid`](Self::grid) do.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The stack being drawn.
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The size of the next frame.
    pub fn size(&self) -> Size {
        self.inputs.size
    }

    /// The content last drawn.
    pub fn content(&self) -> &Content {
        &self.inputs.content
    }

    /// Returns whether they differ from the last ones.
    fn take_inputs(&mut self, mood: Mood, content: &Content) -> bool {
        let mood = mood.clamped();
        let changed = mood != self.inputs.mood || *content != self.inputs.content;
        (self.inputs.mood, self.inputs.content) = (mood, content.clone());
        changed
    }

    fn disturb(&mut self) {
        self.unsettled = true;
        self.drawn = None;
    }

    fn settle(&mut self) {
        self.inputs.pace = Pace::steady(self.inputs.mood.pace());
        self.unsettled = false;
        self.forget();
    }

    fn forget(&mut self) {
        self.inputs.epoch += 1;
        self.drawn = None;
    }

    /// Draws the frame that depends on the arguments alone. Returns whether `grid` changed.
    fn draw_still(&mut self, time: f64, mood: Mood, content: &Content) -> bool {
        if self.take_inputs(mood, content) || self.unsettled {
            self.settle();
        }
        self.draw(time)
    }

    /// Draws the frame that follows the previous one. Returns whether `grid` changed.
    fn draw_next(&mut self, time: f64, mood: Mood, content: &Content) -> bool {
        let follows = |last: &f64| (0.0..=LONGEST_STEP).contains(&(time - last));
        let Some(last) = self.time.filter(follows) else {
            return self.draw_still(time, mood, content);
        };
        if self.take_inputs(mood, content) {
            self.inputs.pace = self.inputs.pace.changed(last, self.inputs.mood.pace());
            self.disturb();
        }
        self.draw(time)
    }

    /// Returns whether `grid` changed. If it did, `draft` holds its previous cells.
    fn draw(&mut self, time: f64) -> bool {
        self.time = Some(time);
        let time = self.inputs.activity.frame_time(time, &self.stack.ambient);
        if self.drawn.replace(time) == Some(time) {
            return false;
        }
        self.split = self.picture.draw(time, &self.inputs, &mut self.draft);
        let has_changed = self.draft != self.grid;
        if has_changed {
            mem::swap(&mut self.grid, &mut self.draft);
        }
        has_changed
    }

    /// Passes `grid` through the limiter if there is a `presentation_time`, and updates `revision`.
    /// `has_changed` is the result of [`Self::draw`].
    fn present_frame(&mut self, has_changed: bool, presentation_time: Option<f64>) -> &Grid {
        let is_altered = presentation_time.is_some_and(|time| {
            if self.limited.size() != self.grid.size() && !self.is_altered {
                // Allocates now, and not at the first flash.
                self.limited.resize(self.grid.size());
            }
            self.limiter.limit(&self.grid, time);
            self.limiter.is_holding()
        });
        let is_new = if is_altered || self.is_altered {
            let previous = match (self.is_altered, has_changed) {
                (true, _) => &self.limited,
                (false, true) => &self.draft,
                (false, false) => &self.grid,
            };
            previous
                != if is_altered {
                    self.limiter.grid()
                } else {
                    &self.grid
                }
        } else {
            has_changed
        };
        if is_altered {
            self.limited.copy_from(self.limiter.grid());
        }
        self.is_altered = is_altered;
        self.revision += u64::from(is_new);
        self.grid()
    }
}

/// A clone has the same settings, last activity and flash history, and none of the frames.
impl Clone for Screen {
    fn clone(&self) -> Self {
        let mut screen = Self::new(self.stack.clone(), Size::clamped(0, 0), self.seed)
            .expect("the stack was checked when this screen was made");
        // A resized screen may be larger than `new` allows.
        screen.resize(self.size());
        screen.grid = Grid::new(self.size(), Cell::solid(screen.picture.void()));
        (screen.limiter, screen.clock) = (self.limiter.clone(), self.clock);
        screen.inputs.activity = self.inputs.activity;
        screen.inputs.progress = self.inputs.progress;
        screen.inputs.sightings = self.inputs.sightings;
        screen.inputs.pixel_split = self.inputs.pixel_split;
        screen
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut screen = f.debug_struct("Screen");
        screen
            .field("stack", &self.stack)
            .field("size", &self.size());
        screen.finish_non_exhaustive()
    }
}

fn sane(time: f64) -> f64 {
    if time.is_nan() {
        0.0
    } else {
        time.clamp(-TIME_LIMIT, TIME_LIMIT)
    }
}
