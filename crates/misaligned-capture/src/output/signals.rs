//! Defers terminating signals while files are being written.

/// Makes SIGINT, SIGTERM and SIGHUP wait for open write batches, and then terminate the process as
/// they would have. A signal that is already ignored or handled, as under `nohup`, is left alone.
///
/// This module calls it before it writes. A program that also writes through `misaligned_preset`
/// should call it after installing its own handlers. Only the first call has an effect, and only
/// on Unix.
pub fn install_signal_handlers() {
    #[cfg(unix)]
    {
        static INSTALL: std::sync::Once = std::sync::Once::new();
        INSTALL.call_once(unix::spawn_signal_thread);
    }
}

#[cfg(unix)]
mod unix {
    use std::{ffi::c_int, mem, ptr, sync::mpsc, thread};

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    /// Returns once the handlers are registered. If that fails, the default actions stay.
    pub fn spawn_signal_thread() {
        let (registered_sender, registered_receiver) = mpsc::channel::<()>();
        // The thread registers the handlers itself: without it, they would swallow the signals.
        let _ = thread::Builder::new()
            .name("signals".into())
            .spawn(move || {
                let candidates = [SIGINT, SIGTERM, SIGHUP].into_iter();
                let signals = Signals::new(candidates.filter(|&signal| has_default_action(signal)));
                drop(registered_sender);
                if let Ok(mut signals) = signals
                    && let Some(signal) = signals.forever().next()
                {
                    misaligned_preset::block_writes();
                    let _ = emulate_default_handler(signal);
                }
            });
        let _ = registered_receiver.recv();
    }

    #[expect(unsafe_code, reason = "no safe API reads a signal's disposition")]
    fn has_default_action(signal: c_int) -> bool {
        // SAFETY: all-zero bytes are a valid `sigaction`, and a null new action only queries.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &raw mut action) == 0
                && action.sa_sigaction == libc::SIG_DFL
        }
    }
}
