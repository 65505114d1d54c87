//! Playing a screen in a real terminal, with live keys.

mod controls;
mod input;
mod output;
mod session;
mod status;

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

pub use controls::KEYS;
use controls::Outcome;
pub use input::read_text;
use input::{Input, Inputs};
use output::Output;
use session::Session;

use crate::{AnsiWriter, ColorDepth, Content, Error, FlashLimiter, Grid, Screen, Size, Terminal};

/// How often a still picture checks that a pipe's reader is still there.
const KNOCK_TIME: Duration = Duration::from_secs(1);
/// How often signals and keys are checked while a write is blocked.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Asks the terminal to show what lies between these at once. Those that cannot ignore them.
const SYNCHRONIZED: [&str; 2] = ["\x1b[?2026h", "\x1b[?2026l"];

/// What to play, and how.
#[derive(Clone, Debug)]
pub struct Playback {
    /// The screen.
    pub terminal: Terminal,
    /// Its seed.
    pub seed: u64,
    /// The time to start from, in seconds.
    pub start: f64,
    /// A fixed size. With `None` the picture fills the window, and follows it.
    pub size: Option<Size>,
    /// The most frames a second, at least 1.
    pub fps: u16,
    /// How long to play, or `None` for until told to stop.
    pub length: Option<Duration>,
    /// The colours that the terminal shows.
    pub depth: ColorDepth,
}

/// Why playing failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The screen was refused.
    #[error(transparent)]
    Screen(#[from] Error),
    /// The terminal could not be used.
    #[error("cannot use the terminal: {0}")]
    Terminal(#[from] io::Error),
}

/// Plays on standard output until a key, a signal or the length ends it, or the terminal goes away.
///
/// Text piped to standard input becomes the content as it arrives. The terminal is restored however
/// this ends, a panic included. A signal or a key ends it even while the output is stalled; a
/// terminal then has two seconds to accept the sequences that restore its screen.
///
/// It takes over the process's signals and input for good, so it is
/// meant to be the last thing that a program does.
pub fn play(playback: Playback) -> Result<(), PlayError> {
    let screen = playback.terminal.screen(playback.seed)?;
    let interactive = io::stdout().is_terminal();
    let inputs = Inputs::listen(interactive)?;
    let mut output = Output::spawn()?;
    let _session = interactive
        .then(|| Session::begin(&mut output))
        .transpose()?;
    let mut player = Player {
        content: playback.terminal.content(),
        writer: AnsiWriter::new(playback.depth),
        limiter: FlashLimiter::new(playback.depth),
        started_at: Instant::now(),
        time: playback.start,
        playback,
        screen,
        interactive,
        speed: 1.0,
        paused: false,
        help: false,
        status_until: None,
        overlaid: Grid::default(),
        output,
        written_at: Instant::now(),
    };
    match player.run(&inputs) {
        // A terminal that refuses a write has been closed, and a pipe has lost its reader.
        Err(PlayError::Terminal(error))
            if interactive || error.kind() == io::ErrorKind::BrokenPipe =>
        {
            Ok(())
        }
        ended => ended,
    }
}

struct Player {
    playback: Playback,
    screen: Screen,
    content: Content,
    writer: AnsiWriter,
    /// It outlives `screen`, which keys replace, and sees the status line too.
    limiter: FlashLimiter,
    started_at: Instant,
    interactive: bool,
    time: f64,
    speed: f64,
    paused: bool,
    help: bool,
    status_until: Option<Instant>,
    /// The frame with the status line on it.
    overlaid: Grid,
    output: Output,
    written_at: Instant,
}

impl Player {
    fn run(&mut self, inputs: &Inputs) -> Result<(), PlayError> {
        let mut last_frame = self.started_at;
        self.screen.touch(self.time);
        while !inputs.should_stop() {
            if !self.output.wait_until_idle(POLL_INTERVAL)? {
                match self.wait(inputs, Instant::now())? {
                    Outcome::Quit => break,
                    Outcome::Continue => continue,
                }
            }
            let now = Instant::now();
            if (self.playback.length).is_some_and(|length| now - self.started_at >= length) {
                break;
            }
            if !self.paused {
                self.time += (now - last_frame).as_secs_f64() * self.speed;
            }
            last_frame = now;
            if let Some(text) = inputs.new_text(self.screen.size().rows()) {
                self.content = Content::from_text(&text);
                self.screen.touch(self.time);
            }
            self.write_frame(now)?;
            if self.wait(inputs, now + self.frame_interval())? == Outcome::Quit {
                break;
            }
        }
        Ok(())
    }

    fn frame_interval(&self) -> Duration {
        let mut fps = self.playback.fps.max(1);
        if self.screen.is_asleep(self.time) && !self.limiter.is_holding() {
            fps = fps.min(self.playback.terminal.ambient.fps.into());
        }
        Duration::from_secs(1) / fps.into()
    }

    /// Starts to write what brings the terminal up to date.
    fn write_frame(&mut self, now: Instant) -> io::Result<()> {
        let size = self.size()?;
        self.screen.resize(size);
        self.screen
            .advance_unlimited(self.time, self.playback.terminal.mood, &self.content);
        let mut frame = self.screen.grid();
        if self.help || self.paused || self.status_until.is_some_and(|until| now < until) {
            self.overlay();
            frame = &self.overlaid;
        }
        if self.playback.terminal.flash_limit {
            frame = self
                .limiter
                .limit(frame, (now - self.started_at).as_secs_f64());
        }
        let changes = self.writer.changes(frame);
        let parts: &[&str] = if !changes.is_empty() {
            &[SYNCHRONIZED[0], changes, SYNCHRONIZED[1]]
        } else if !self.interactive && now - self.written_at > KNOCK_TIME {
            &["\x1b[H"]
        } else {
            return Ok(());
        };
        self.written_at = now;
        self.output.start_write(parts)
    }

    fn size(&self) -> io::Result<Size> {
        let window = if self.interactive {
            session::window()?
        } else {
            None
        };
        Ok(match (self.playback.size, window) {
            (Some(fixed), Some(window)) => Size::clamped(
                fixed.columns().min(window.columns()),
                fixed.rows().min(window.rows()),
            ),
            (fixed, window) => fixed.or(window).unwrap_or(self.playback.terminal.size()),
        })
    }

    /// Handles input until the next frame is due.
    fn wait(&mut self, inputs: &Inputs, due: Instant) -> Result<Outcome, Error> {
        while let Some(input) = inputs.next(due.saturating_duration_since(Instant::now())) {
            match input {
                Input::Key(key) if self.press(key)? == Outcome::Quit => return Ok(Outcome::Quit),
                Input::Key(_) => {}
                Input::Resized => self.writer.forget(),
            }
        }
        Ok(Outcome::Continue)
    }
}
