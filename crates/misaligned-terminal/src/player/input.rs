//! Keys, signals and piped text.

use std::{
    collections::VecDeque,
    io::{self, BufRead, IsTerminal, Read},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use crossterm::event::{self, Event, KeyEvent};
use signal_hook::consts::TERM_SIGNALS;

use crate::Size;

/// Enough for the widest grid in any script, with colour codes. The rest of a line is skipped.
const LONGEST_LINE: u64 = 32 * Size::MAX.columns() as u64;

pub(super) enum Input {
    Key(KeyEvent),
    Resized,
}

/// The latest lines from standard input.
#[derive(Default)]
struct Piped {
    lines: VecDeque<String>,
    /// The height that the lines were last taken at; `None` if more have come since.
    taken_at: Option<usize>,
}

pub(super) struct Inputs {
    stop: Arc<AtomicBool>,
    piped: Arc<Mutex<Piped>>,
    events: Receiver<Input>,
    /// Keeps the channel open, so that waiting on it paces frames even with no keyboard.
    _sender: Sender<Input>,
}

impl Inputs {
    /// Starts listening. Reads block, and at a closed terminal may never return, so each has a
    /// thread of its own.
    pub(super) fn listen(keyboard: bool) -> io::Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, stop.clone())?;
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, stop.clone())?;
        }
        let (sender, events) = mpsc::channel();
        if keyboard {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || forward_events(&sender))?;
        }
        let piped = Arc::<Mutex<Piped>>::default();
        if !io::stdin().is_terminal() {
            let piped = piped.clone();
            thread::Builder::new().spawn(move || follow(&piped))?;
        }
        Ok(Self {
            stop,
            piped,
            events,
            _sender: sender,
        })
    }

    /// Whether a signal has asked the program to end.
    pub(super) fn should_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The next input, if one comes within `patience`.
    pub(super) fn next(&self, patience: Duration) -> Option<Input> {
        self.events.recv_timeout(patience).ok()
    }

    /// The last `rows` piped lines, unless they are as they were at the last call.
    pub(super) fn new_text(&self, rows: usize) -> Option<String> {
        let mut piped = self.piped.lock().unwrap_or_else(PoisonError::into_inner);
        let stale = !piped.lines.is_empty() && piped.taken_at.replace(rows) != Some(rows);
        let first = piped.lines.len().saturating_sub(rows);
        stale.then(|| piped.lines.range(first..).map(String::as_str).collect())
    }
}

fn forward_events(sender: &Sender<Input>) {
    while let Ok(event) = event::read() {
        let input = match event {
            Event::Key(key) if !key.is_release() => Input::Key(key),
            Event::Resize(..) => Input::Resized,
            _ => continue,
        };
        if sender.send(input).is_err() {
            break;
        }
    }
}

fn follow(piped: &Mutex<Piped>) {
    for line in lines(io::stdin().lock()).map_while(Result::ok) {
        let mut piped = piped.lock().unwrap_or_else(PoisonError::into_inner);
        if piped.lines.len() == Size::MAX.rows() {
            piped.lines.pop_front();
        }
        piped.lines.push_back(line);
        piped.taken_at = None;
    }
}

/// Each line with its ending, in bounded memory. Bytes that are not UTF-8 become `U+FFFD`.
fn lines(mut source: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut cut_short = false;
    let mut next = move || {
        if cut_short {
            source.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        source
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?;
        cut_short = line.last().is_some_and(|&last| last != b'\n');
        line.extend(cut_short.then_some(b'\n'));
        Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
    };
    std::iter::from_fn(move || next().transpose())
}

/// The first `rows` lines of `source`, however long the lines are and whatever bytes they hold.
pub fn read_text(source: impl BufRead, rows: usize) -> io::Result<String> {
    lines(source).take(rows).collect()
}
