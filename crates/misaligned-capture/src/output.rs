//! Decides what an output path means, and writes images and films to it.
//!
//! - A path is validated, and tested for write access, when its [`Output`] is created.
//! - A file that the user named is replaced. Inside a directory, a file is replaced or deleted
//!   only if its checksum proves that this module wrote it and that it is unmodified. Any other is
//!   first copied into `backup/` in that directory.
//! - Nothing appears on the disk until an image or a film is complete. SIGINT, SIGTERM and SIGHUP
//!   terminate the process either before its files are written or after all of them are.

mod checksum;
mod destination;
mod directory;
mod error;
mod film;
mod signals;
#[cfg(test)]
mod tests;

pub use destination::{Output, check_stats_conflict, is_png};
pub use directory::{OutputDirectory, WriteReport, find_unused_path, write_numbered_png};
pub use error::OutputError;
pub use film::{FilmOutput, FilmWriter, MAX_FRAME_COUNT};
pub use signals::install_signal_handlers;
