//! Taking over the terminal, and giving it back.

use std::{
    io, panic,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crossterm::{
    Command,
    cursor::{Hide, Show},
    style::{Attribute, SetAttribute},
    terminal::{
        self, DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate, EnterAlternateScreen,
        LeaveAlternateScreen,
    },
};

use super::output::{Output, write_last};
use crate::Size;

/// How long a stalled terminal may delay the exit.
const RESTORE_TIMEOUT: Duration = Duration::from_secs(2);

static ACTIVE: AtomicBool = AtomicBool::new(false);

/// Holds the terminal in raw mode on the alternate screen, until it is dropped.
pub(super) struct Session(());

impl Session {
    pub(super) fn begin(output: &mut Output) -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        // The first call enables escape sequences in a Windows console.
        #[cfg(windows)]
        crossterm::ansi_support::supports_ansi();
        ACTIVE.store(true, Ordering::SeqCst);
        let session = Self(());
        // Restoring comes before the report, which would otherwise vanish with the screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        output.start_write(&[
            &encode(EnterAlternateScreen),
            &encode(Hide),
            &encode(DisableLineWrap),
        ])?;
        Ok(session)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore();
    }
}

/// The escape sequence of `command`.
fn encode(command: impl Command) -> String {
    let mut sequence = String::new();
    command
        .write_ansi(&mut sequence)
        .expect("a string accepts any write");
    sequence
}

fn restore() {
    if ACTIVE.swap(false, Ordering::SeqCst) {
        let sequences = [
            encode(EndSynchronizedUpdate),
            encode(SetAttribute(Attribute::Reset)),
            encode(EnableLineWrap),
            encode(LeaveAlternateScreen),
            encode(Show),
        ];
        write_last(sequences.concat(), RESTORE_TIMEOUT);
        // If this fails the terminal is gone, and there is nothing left to restore.
        let _ = terminal::disable_raw_mode();
    }
}

/// The window's size, unless the terminal has none to report. It fails once the terminal closes.
pub(super) fn window() -> io::Result<Option<Size>> {
    let (columns, rows) = match terminal::window_size() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => terminal::size()?,
        reported => reported.map(|window| (window.columns, window.rows))?,
    };
    Ok(Some(Size::clamped(columns.into(), rows.into())).filter(|size| size.area() > 0))
}
