//! One grid that screens with equal inputs share, and its flash limiter.

use misaligned_terminal::{FlashLimiter, Grid, Linear, Screen, Size};

use super::{components::TerminalScreen, encoding};
use crate::{clock::EffectClock, settings::lod::Level};

/// The frames for which a channel keeps its cells after its last near screen has left the view.
const CELL_RETENTION_FRAMES: u32 = 120;

/// The cells of a channel that has a close or medium screen.
pub(super) struct Cells {
    screen: Screen,
    /// The revision of the grid in `words`, and whether they include its glyphs.
    encoded: Option<(u64, bool)>,
    pub words: Vec<u32>,
    /// The index of `words` in the device's table.
    pub offset: Option<usize>,
    pub is_uploaded: bool,
    idle_frames: u32,
}

impl Cells {
    fn new(screen: Screen) -> Box<Self> {
        Box::new(Self {
            screen,
            encoded: None,
            words: Vec::new(),
            offset: None,
            is_uploaded: false,
            idle_frames: 0,
        })
    }
}

pub(super) struct Channel {
    inputs: TerminalScreen,
    seed: u64,
    /// The number of screens that show it, in this frame and in the previous one.
    pub screen_counts: [u32; 2],
    /// The finest level that a screen in view needs in this frame.
    pub requested_level: Option<Level>,
    pub cells: Option<Box<Cells>>,
    /// The effect time of the last draw.
    pub drawn_at: Option<f64>,
    /// Whether the inputs have changed since the last draw.
    pub is_stale: bool,
    /// The effect time of the last activity. It outlives `cells`.
    touched_at: Option<f64>,
    /// The real time at which the channel was opened.
    pub opened_at: f64,
    /// Limits the grid, or `source_mean` while no screen shows cells.
    limiter: FlashLimiter,
    /// Limits `mean`, which covers a whole far screen even if only a few cells flash.
    mean_limiter: FlashLimiter,
    /// The real time of the last call of `limiter`.
    limited_at: f64,
    /// The mean colour of the last grid.
    source_mean: Linear,
    /// The mean colour that is displayed.
    pub mean: Linear,
    /// The greatest peak gain of the looks of its screens in this frame.
    pub gain: f32,
}

fn draw_grid<'a>(
    screen: &'a mut Screen,
    inputs: &TerminalScreen,
    time: f64,
    is_still: bool,
) -> &'a Grid {
    screen.set_progress(inputs.progress);
    if is_still {
        screen.render(time, inputs.mood, &inputs.content)
    } else {
        screen.advance_unlimited(time, inputs.mood, &inputs.content)
    }
}

/// Whether a timer that fires once in a `period`, `offset` periods early, fires between two `times`.
pub(super) fn has_ticked(times: [f64; 2], period: f32, offset: f32) -> bool {
    let [then, now] =
        times.map(|time| (time / f64::from(period).max(1e-6) + f64::from(offset)).floor());
    then != now
}

impl Channel {
    pub fn new(inputs: &TerminalScreen, seed: u64, clock: &EffectClock) -> Self {
        Self {
            inputs: inputs.clone(),
            seed,
            screen_counts: [0; 2],
            requested_level: None,
            cells: None,
            drawn_at: None,
            is_stale: true,
            // A settled screen has had these inputs forever.
            touched_at: (!clock.is_settling()).then_some(clock.seconds()),
            opened_at: clock.real_seconds(),
            limiter: FlashLimiter::default(),
            mean_limiter: FlashLimiter::default(),
            limited_at: f64::NEG_INFINITY,
            source_mean: [0.0; 3],
            mean: [0.0; 3],
            gain: 0.0,
        }
    }

    /// Continues the display of the `previous` channel of a screen. With `has_same_stack` the grid
    /// continues too, so that a new mood or text does not restart the effects.
    ///
    /// If `previous` [has only that screen](Self::has_one_screen), its state is moved, not copied.
    pub fn inherit_state(
        &mut self,
        previous: &mut Self,
        has_same_stack: bool,
        clock: &EffectClock,
    ) {
        let is_only_screen = previous.has_one_screen();
        self.mean_limiter.clone_from(&previous.mean_limiter);
        (self.source_mean, self.mean) = (previous.source_mean, previous.mean);
        self.limiter = match is_only_screen {
            true => std::mem::take(&mut previous.limiter),
            false => previous.limiter.clone(),
        };
        if !has_same_stack {
            return;
        }
        self.cells = match is_only_screen {
            true => previous.cells.take(),
            false => previous
                .cells
                .as_ref()
                .map(|cells| Cells::new(cells.screen.clone())),
        };
        self.drawn_at = previous.drawn_at;
        if (previous.inputs.activity, &previous.inputs.content)
            == (self.inputs.activity, &self.inputs.content)
        {
            self.touched_at = previous.touched_at;
        } else if let Some(cells) = &mut self.cells {
            cells.screen.touch(clock.seconds());
        }
    }

    /// Whether one screen showed it in the previous frame, and none has retained it since.
    pub fn has_one_screen(&self) -> bool {
        self.screen_counts == [0, 1]
    }

    /// Takes over the screens of `other`, which has equal inputs, and the more complete history.
    pub fn merge_with(&mut self, other: Self) {
        let screen_counts =
            [0, 1].map(|frame| self.screen_counts[frame] + other.screen_counts[frame]);
        let gain = self.gain.max(other.gain);
        if (other.cells.is_some(), other.limited_at) > (self.cells.is_some(), self.limited_at) {
            *self = other;
        }
        (self.screen_counts, self.gain) = (screen_counts, gain);
    }

    pub fn request_level(&mut self, level: Level) {
        self.requested_level = Some(self.requested_level.map_or(level, |other| other.min(level)));
    }

    pub fn get_size(&self) -> Size {
        self.inputs.size
    }

    pub fn needs_cells(&self) -> bool {
        self.requested_level.is_some_and(|level| level < Level::Far)
    }

    /// The words that its cells take in the device's table.
    pub fn count_table_words(&self) -> usize {
        encoding::count_words(self.inputs.size)
    }

    /// The offset of its cells in the device's table, and the colour split in columns.
    pub fn get_cell_layout(&self) -> Option<(usize, f32)> {
        let cells = self.cells.as_ref()?;
        Some((cells.offset?, cells.screen.split()))
    }

    pub fn has_encoded_cells(&self) -> bool {
        self.cells
            .as_ref()
            .is_some_and(|cells| cells.encoded.is_some())
    }

    /// Whether the displayed image lags its source because of the flash limit.
    pub fn is_limited(&self) -> bool {
        self.limiter.is_holding() || self.mean_limiter.is_holding()
    }

    /// Drops the state that this frame does not need.
    pub fn begin_frame(&mut self, clock: &EffectClock) {
        let gain = std::mem::take(&mut self.gain);
        self.screen_counts = [0, self.screen_counts[0]];
        let needs_cells = self.needs_cells();
        let dropped = self.cells.take_if(|cells| {
            cells.is_uploaded = true;
            cells.idle_frames = if needs_cells {
                0
            } else {
                cells.idle_frames + 1
            };
            clock.is_settling() || cells.idle_frames > CELL_RETENTION_FRAMES
        });
        if clock.is_settling() {
            self.drawn_at = None;
        }
        if clock.is_still() || !self.inputs.stack.flash_limit {
            (self.limiter, self.mean_limiter) = Default::default();
        } else if dropped.is_some() && !needs_cells {
            // The history shrinks to one cell, and the clone frees the spare capacity.
            self.limit_mean(clock);
            self.limiter = self.limiter.clone();
        }
        self.limiter.set_gain(gain);
        self.mean_limiter.set_gain(gain);
    }

    fn create_screen(&self) -> Option<Screen> {
        let mut screen =
            Screen::new(self.inputs.stack.clone(), self.inputs.size, self.seed).ok()?;
        if let Some(time) = self.touched_at {
            screen.touch(time);
        }
        Some(screen)
    }

    /// Draws the grid, limits its flashes and encodes it. `lights` is scratch memory.
    pub fn draw_cells(&mut self, clock: &EffectClock, with_glyphs: bool, lights: &mut Vec<Linear>) {
        if self.cells.is_none() {
            self.cells = self.create_screen().map(Cells::new);
        }
        let Some(cells) = &mut self.cells else { return };
        cells.screen.set_pixel_split(true);
        let source = draw_grid(
            &mut cells.screen,
            &self.inputs,
            clock.seconds(),
            clock.is_settling(),
        );
        let (grid, revision) = if self.inputs.stack.flash_limit {
            self.limiter.limit(source, clock.real_seconds());
            (self.limiter.grid(), self.limiter.revision())
        } else {
            (cells.screen.grid(), cells.screen.revision())
        };

        let current = Some((revision, with_glyphs));
        if std::mem::replace(&mut cells.encoded, current) != current {
            encoding::encode(grid, with_glyphs, &mut cells.words, lights);
            self.source_mean = grid.mean_color();
            cells.is_uploaded = false;
        }
        self.present_mean(self.source_mean, clock);
        // The next far frame must not keep a mean that the limiter has altered.
        (self.drawn_at, self.is_stale) = (Some(clock.seconds()), self.is_limited());
    }

    /// Updates only the mean colour.
    pub fn draw_mean(&mut self, clock: &EffectClock) {
        let time = clock.seconds();
        if let Some(cells) = &mut self.cells {
            self.source_mean =
                draw_grid(&mut cells.screen, &self.inputs, time, clock.is_settling()).mean_color();
        } else if let Some(mut screen) = self.create_screen() {
            self.source_mean = draw_grid(&mut screen, &self.inputs, time, true).mean_color();
        }
        self.limit_mean(clock);
        (self.drawn_at, self.is_stale) = (Some(time), false);
    }

    /// Passes the last mean colour through both limiters, in place of a grid.
    pub fn limit_mean(&mut self, clock: &EffectClock) {
        let mean = match self.inputs.stack.flash_limit {
            true => self
                .limiter
                .limit_color(self.source_mean, clock.real_seconds()),
            false => self.source_mean,
        };
        self.present_mean(mean, clock);
    }

    fn present_mean(&mut self, mean: Linear, clock: &EffectClock) {
        self.limited_at = clock.real_seconds();
        self.mean = match self.inputs.stack.flash_limit {
            true => self.mean_limiter.limit_color(mean, self.limited_at),
            false => mean,
        };
    }
}
