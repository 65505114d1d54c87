use std::{
    io,
    path::{Path, PathBuf},
};

/// Why an output was rejected or could not be written.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    /// The path does not suit what is to be written. This is the user's input error.
    #[error("{0}")]
    Unsupported(String),
    /// The system refused a write.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or directory.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
}

/// Returns a function for `map_err` that attributes an I/O error to `path`.
pub(super) fn attach_path(path: &Path) -> impl Fn(io::Error) -> OutputError {
    |cause| OutputError::Write {
        path: path.to_owned(),
        cause,
    }
}
