//! Writing to standard output without blocking the player.
//!
//! A write blocks for as long as a pipe's reader or a terminal is stalled, and resumes after a
//! signal. It therefore runs on a thread of its own, which the process may exit without.

use std::{
    io::{self, Write},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

/// Set by [`write_last`], after which queued frames are dropped.
static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Writes one block of bytes at a time. The same buffer passes to the thread and back.
pub(super) struct Output {
    requests: Sender<Vec<u8>>,
    results: Receiver<io::Result<Vec<u8>>>,
    /// `None` while a write is in progress.
    buffer: Option<Vec<u8>>,
}

impl Output {
    pub(super) fn spawn() -> io::Result<Self> {
        IS_CLOSED.store(false, Ordering::SeqCst);
        let (requests, request_receiver) = mpsc::channel::<Vec<u8>>();
        let (result_sender, results) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            for bytes in request_receiver {
                let result = write_frame(&bytes).map(|()| bytes);
                if result_sender.send(result).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self {
            requests,
            results,
            buffer: Some(Vec::new()),
        })
    }

    /// Returns whether the last write has finished within `timeout`, or else its error.
    pub(super) fn wait_until_idle(&mut self, timeout: Duration) -> io::Result<bool> {
        if self.buffer.is_none() {
            match self.results.recv_timeout(timeout) {
                Ok(result) => self.buffer = Some(result?),
                Err(RecvTimeoutError::Timeout) => return Ok(false),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        Ok(true)
    }

    /// Starts to write `parts`. [`Self::wait_until_idle`] must have returned `true` since the last
    /// write.
    pub(super) fn start_write(&mut self, parts: &[&str]) -> io::Result<()> {
        let mut bytes = self.buffer.take().expect("no write is in progress");
        bytes.clear();
        for part in parts {
            bytes.extend_from_slice(part.as_bytes());
        }
        self.requests.send(bytes).map_err(io::Error::other)
    }
}

fn write_frame(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    if !IS_CLOSED.load(Ordering::SeqCst) {
        output.write_all(bytes)?;
    }
    output.flush()
}

/// Writes `text` after any frame in progress, and lets no frame follow it. Gives up after
/// `timeout`, and ignores errors, which mean that the terminal is gone.
pub(super) fn write_last(text: String, timeout: Duration) {
    IS_CLOSED.store(true, Ordering::SeqCst);
    let (sender, finished) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        let mut output = io::stdout().lock();
        sender.send(
            output
                .write_all(text.as_bytes())
                .and_then(|()| output.flush()),
        )
    });
    let _ = finished.recv_timeout(timeout);
}
