//! Writing a draft to a file.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{
    Conflict, Draft, Home,
    merge::{Disputes, changes},
    real,
    relink::relink,
    rewrite::{Care, rewrite},
    stem,
};
use crate::{
    Tunable, VERSION, Value,
    file::{BASE_KEY, Files, Layers, VERSION_KEY, Watch, create_directories, shown},
    write_atomic_with,
};

/// How long a change that saving finds on disk must stand: the time between two polls.
const SETTLING: Duration = Duration::from_millis(250);

/// Why a [`Draft`] was not saved. No file has been changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The draft is a built-in or detached: ask for a path, and call [`Draft::save_as`].
    #[error("this preset has no file yet; save it under a name")]
    NeedsPath,
    /// These conflicts have to be [resolved](Draft::resolve) first.
    #[error("changed both here and on disk: {}; choose a side for each", keys(.0))]
    Conflicts(Vec<Conflict>),
    /// The file, or one that it refers to, does not load, for this reason.
    #[error("not saved, as the preset on disk does not load: {0}")]
    Broken(String),
    /// Another program is writing the file, or one that it refers to.
    #[error("the preset is still changing on disk; save again in a moment")]
    StillChanging,
    /// Another file is at this path, and overwriting was not asked for.
    #[error("`{}` already exists", shown(.0))]
    Exists(PathBuf),
    /// The file at this path is one of the preset's bases or included files.
    #[error("this preset is built on `{}`; choose another name", shown(.0))]
    OwnBase(PathBuf),
    /// The value has no preset that loads back to it, for this reason.
    #[error("not saved, as the file would not load back the same: {0}")]
    Unfaithful(String),
    /// The file could not be written.
    #[error("cannot write `{}`: {cause}", shown(path))]
    Unwritable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

fn keys(conflicts: &[Conflict]) -> String {
    let keys: Vec<_> = conflicts
        .iter()
        .map(|conflict| format!("`{}`", conflict.key))
        .collect();
    keys.join(", ")
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> SaveError {
    |cause| SaveError::Unwritable {
        path: path.to_owned(),
        cause,
    }
}

impl<T: Tunable + Default + Clone + PartialEq> Draft<T> {
    /// Writes the edits into the file, in one step, so that it loads back to exactly
    /// [`value`](Self::value).
    ///
    /// Only the text of changed keys is touched, and every comment stays. A key that was returned
    /// to its base value leaves the file. A change on disk that no poll has taken yet is given a
    /// quarter of a second to settle, and is merged first.
    ///
    /// # Errors
    ///
    /// If there is no file, there are conflicts, or the file does not load or cannot be written.
    pub fn save(&mut self) -> Result<(), SaveError> {
        let Home::File(watch) = &mut self.home else {
            return Err(SaveError::NeedsPath);
        };
        if !watch.is_current() {
            // The last poll may have been a moment ago, so what it found has not stood yet.
            watch.forget_pending();
            self.poll();
            thread::sleep(SETTLING);
            self.poll();
        }
        let current = self.watch().filter(|watch| watch.is_current());
        let watch = current.ok_or(SaveError::StillChanging)?;
        if let Some(error) = watch.error() {
            return Err(SaveError::Broken(error.to_owned()));
        }
        let conflicts = self.conflicts();
        if !conflicts.is_empty() {
            return Err(SaveError::Conflicts(conflicts));
        }
        let path = watch.path().to_owned();
        let (files, stored) = self.compose(&path, watch.text())?;
        if self.is_dirty() {
            let watch = replace(&path, files, || watch.is_current())?;
            self.settle_in(watch, stored);
        }
        Ok(())
    }

    /// Writes the draft to `path`, which becomes its file. The old file is left as it is, so
    /// conflicts with it are no obstacle.
    ///
    /// A built-in becomes the new file's base. A file's text is carried over, with its relative
    /// paths rewritten for the new folder. Given the draft's own file this is
    /// [`save`](Self::save), except that a deleted file is written anew.
    ///
    /// # Errors
    ///
    /// If another file is there and `overwrite` is false, if that file is one of the preset's
    /// bases or included files, if one of those does not load, or if `path` cannot be written.
    pub fn save_as(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        let exists = path.symlink_metadata().is_ok();
        if let Some(watch) = self.watch() {
            let target = real(path);
            if exists && real(watch.path()) == target {
                return self.save();
            }
            if watch.dependencies().any(|file| real(file) == target) {
                return Err(SaveError::OwnBase(path.to_owned()));
            }
        }
        if exists && !overwrite {
            return Err(SaveError::Exists(path.to_owned()));
        }
        // Relative paths are followed from the new folder, so it has to be there.
        let folder = path.parent().unwrap_or(path);
        create_directories(folder).map_err(unwritable(path))?;
        let version = format!("{VERSION_KEY} = {VERSION}\n");
        let text = match &self.home {
            Home::Detached => version,
            Home::BuiltIn => format!("{version}{BASE_KEY} = {}\n", Value::from(self.name())),
            Home::File(watch) => {
                relink(&self.library, watch.text(), watch.path(), path).map_err(unwritable(path))?
            }
        };
        let (files, stored) = self.compose(path, &text)?;
        self.settle_in(replace(path, files, || true)?, stored);
        self.name = stem(path);
        let identity = self.identity();
        if let Some(recovery) = &mut self.recovery {
            recovery.move_to(&self.name, &identity);
        }
        Ok(())
    }

    /// Rewrites `text` to give the value at `path`, and proves it by loading the result.
    fn compose(&self, path: &Path, text: &str) -> Result<(Files, Layers<T>), SaveError> {
        let load = |text: &str| {
            let mut files = Files::supposing(path, text);
            let layers = self.library.layers::<T>(path, &mut files);
            layers
                .map(|layers| (files, layers))
                .map_err(|error| error.to_string())
        };
        let (_, old) = load(text).map_err(SaveError::Broken)?;
        let attempt = |care| {
            let text =
                rewrite(text, &old, self.value(), care).ok_or("its text cannot be edited")?;
            let (files, new) = load(&text)?;
            if new.value == *self.value() {
                return Ok((files, new));
            }
            Err(match changes(&new.value, self.value()).first() {
                Some(edit) => format!("`{}` would change", edit.key),
                None => "a value has no TOML form".to_owned(),
            })
        };
        attempt(Care::Parts)
            .or_else(|_| attempt(Care::WholeKeys))
            .map_err(SaveError::Unfaithful)
    }

    fn settle_in(&mut self, watch: Watch, stored: Layers<T>) {
        self.home = Home::File(Box::new(watch));
        (self.stored, self.disputes) = (stored, Disputes::default());
        self.history.finish();
        self.keep_unsaved();
    }
}

/// Writes the text that `files` suppose at `path`, unless `is_safe` says no at the last moment.
fn replace(path: &Path, files: Files, is_safe: impl Fn() -> bool) -> Result<Watch, SaveError> {
    let watch = Watch::new(path, files);
    let mut is_refused = false;
    let written = write_atomic_with(path, |file| {
        file.write_all(watch.text().as_bytes())?;
        // Flushing is the slow part, so it comes before the last look.
        file.sync_all()?;
        is_refused = !is_safe();
        if is_refused {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            Ok(())
        }
    });
    match written {
        Ok(()) => Ok(watch),
        Err(_) if is_refused => Err(SaveError::StillChanging),
        Err(cause) => Err(unwritable(path)(cause)),
    }
}
