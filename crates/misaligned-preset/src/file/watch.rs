//! Noticing that a preset's files have changed.

use std::path::{Path, PathBuf};

use super::{Files, PresetError};

/// A preset file, and the contents of all that it was loaded from.
#[derive(Debug)]
pub(crate) struct Watch {
    path: PathBuf,
    /// What the last good load read.
    good: Files,
    /// What a later load read before it failed, and why it did.
    broken: Option<(Files, String)>,
    /// A change that only one poll has found so far.
    pending: Option<Files>,
}

impl Watch {
    pub fn new(path: &Path, good: Files) -> Self {
        Self {
            path: path.to_owned(),
            good,
            broken: None,
            pending: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's text when it last loaded.
    pub fn text(&self) -> &str {
        self.good.text(&self.path).unwrap_or_default()
    }

    /// Its bases and the files that they and it include.
    pub fn dependencies(&self) -> impl Iterator<Item = &Path> {
        self.good.paths().filter(|path| *path != self.path)
    }

    pub fn error(&self) -> Option<&str> {
        self.broken.as_ref().map(|(_, message)| message.as_str())
    }

    /// Whether the disk holds what the last load, good or not, found there.
    pub fn is_current(&self) -> bool {
        let last = self.broken.as_ref().map_or(&self.good, |(files, _)| files);
        last.are_unchanged()
    }

    pub fn forget_pending(&mut self) {
        self.pending = None;
    }

    /// The result of `load`, if the files have changed, are the same as at the previous poll, and
    /// load. `load` is given the path, the files to read through, and those of the last good load.
    pub fn poll<T>(
        &mut self,
        load: impl FnOnce(&Path, &mut Files, &Files) -> Result<T, PresetError>,
    ) -> Option<T> {
        let pending = self.pending.take();
        if self.is_current() {
            return None;
        }
        // Even a first sight is loaded, as it may name other files, which have to stand as well.
        let mut files = self.good.afresh();
        let loaded = load(&self.path, &mut files, &self.good);
        if pending.as_ref() != Some(&files) {
            self.pending = Some(files);
            return None;
        }
        match loaded {
            Ok(value) => {
                (self.good, self.broken) = (files, None);
                Some(value)
            }
            Err(error) => {
                self.broken = Some((files, error.to_string()));
                None
            }
        }
    }
}
