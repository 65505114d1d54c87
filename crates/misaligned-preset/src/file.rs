//! Preset files: reading them in layers, and replacing them in one step.

mod document;
mod error;
mod files;
mod library;
mod source;
mod syntax;
mod table_watcher;
mod watch;
mod write;

pub(crate) use document::{BASE_KEY, FILE_KEY, VERSION_KEY};
pub(crate) use error::shown;
pub use error::{PresetError, Problem};
pub(crate) use files::Files;
pub(crate) use library::Layers;
pub use library::{Library, parse};
pub use table_watcher::{TableWatcher, require_values};
pub(crate) use watch::Watch;
pub(crate) use write::create_directories;
pub use write::{WriteBatch, block_writes, write_atomic, write_atomic_with};

/// The version of the preset format that this crate writes, and the newest that it reads.
pub const VERSION: i64 = 1;

/// The size of the largest preset that is read or written: 8 MiB.
///
/// Escapes make printed text up to six times as long, so any 1 MiB of text can be printed.
pub const MAX_BYTES: usize = 8 << 20;
