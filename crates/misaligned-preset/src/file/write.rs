//! Atomic, durable file replacement.

use std::{
    fs::{self, File, Permissions},
    io::{self, ErrorKind, Write},
    mem,
    path::{self, Path, PathBuf},
    sync::{PoisonError, RwLock, RwLockReadGuard},
};

use tempfile::TempPath;

/// Each [`WriteBatch`] holds a read lock for as long as it may own temporary files.
static WRITE_GATE: RwLock<()> = RwLock::new(());

/// Waits until no [`WriteBatch`] is open, and blocks every later one permanently.
///
/// Call it before terminating the process on a signal: no temporary file exists afterwards, and no
/// batch is partly committed.
pub fn block_writes() {
    mem::forget(WRITE_GATE.write());
}

/// Writes `bytes` to `path` so that a reader, or a crash, finds the old file or the new one, whole.
///
/// Missing directories are created. A new file has the permissions that the umask gives. An
/// existing one keeps its own, and a symbolic link to it stays a link. A device or a pipe cannot
/// be replaced, so it is written to directly. On success the file and its directory entry have
/// been synced to the disk.
///
/// # Errors
///
/// If the file or its directory cannot be written. The old file is then untouched, unless only the
/// final sync of the directory failed. No temporary file remains.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomic_with(path, |file| file.write_all(bytes))
}

/// Like [`write_atomic`], for contents that are written incrementally.
///
/// # Errors
///
/// As [`write_atomic`], and if `write` fails.
pub fn write_atomic_with(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // No batch is opened for a pipe: it can block indefinitely, and so would `block_writes`.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return write(&mut File::options().write(true).open(path)?);
    }
    let mut batch = WriteBatch::begin();
    batch.stage_replacement(path, write)?;
    batch.commit()
}

/// Changes to regular files, of which none is applied until all contents are on the disk.
///
/// Dropping a batch discards them. A thread must not open a second batch while one is open.
#[derive(Debug)]
pub struct WriteBatch {
    creations: Vec<(TempPath, PathBuf)>,
    replacements: Vec<(TempPath, PathBuf)>,
    removals: Vec<PathBuf>,
    /// Declared last, so that it is released after the temporary files have been deleted.
    _gate: RwLockReadGuard<'static, ()>,
}

impl WriteBatch {
    /// Opens an empty batch.
    pub fn begin() -> Self {
        Self {
            creations: Vec::new(),
            replacements: Vec::new(),
            removals: Vec::new(),
            _gate: WRITE_GATE.read().unwrap_or_else(PoisonError::into_inner),
        }
    }

    /// Stages a new file. [`commit`](Self::commit) fails if `path` exists by then.
    ///
    /// # Errors
    ///
    /// If the directory cannot be written, or `write` fails.
    pub fn stage_creation(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = path::absolute(path)?;
        let temporary = write_temporary(&path, None, write)?;
        self.creations.push((temporary, path));
        Ok(())
    }

    /// Stages a file that replaces any regular file at `path`, as [`write_atomic`] does.
    ///
    /// # Errors
    ///
    /// If `path` is read-only or no regular file, its directory cannot be written, or `write` fails.
    pub fn stage_replacement(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let (path, permissions) = match path.metadata() {
            Ok(metadata) if metadata.is_file() => {
                // A rename would replace a read-only file, so request write access first.
                File::options().write(true).open(path)?;
                (path.canonicalize()?, Some(metadata.permissions()))
            }
            Ok(_) => return Err(io::Error::other("not a regular file")),
            Err(error) if error.kind() == ErrorKind::NotFound => (path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        let temporary = write_temporary(&path, permissions, write)?;
        self.replacements.push((temporary, path));
        Ok(())
    }

    /// Stages the deletion of `path`.
    pub fn stage_removal(&mut self, path: &Path) {
        self.removals.push(path.to_owned());
    }

    /// Applies the creations, then the replacements, then the removals. Each group is synced to
    /// the disk before the next begins, so a backup is durable before its original is replaced.
    ///
    /// # Errors
    ///
    /// On the first rename, deletion or sync that fails. Earlier changes stay applied.
    pub fn commit(self) -> io::Result<()> {
        self.commit_with(sync_directory)
    }

    fn commit_with(mut self, mut sync: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        let mut sync_parents = |paths: Vec<PathBuf>| {
            let mut parents: Vec<_> = paths.iter().filter_map(|path| path.parent()).collect();
            parents.dedup();
            parents.into_iter().try_for_each(&mut sync)
        };
        let create = |(file, path): (TempPath, _)| file.persist_noclobber(&path).map(|()| path);
        let replace = |(file, path): (TempPath, _)| file.persist(&path).map(|()| path);
        let remove = |path| fs::remove_file(&path).and_then(|()| path::absolute(path));
        sync_parents(apply_all(&mut self.creations, create)?)?;
        sync_parents(apply_all(&mut self.replacements, replace)?)?;
        sync_parents(apply_all(&mut self.removals, remove)?)
    }
}

/// Drains `changes` through `apply`, and returns the changed paths.
fn apply_all<T, E>(
    changes: &mut Vec<T>,
    apply: impl FnMut(T) -> Result<PathBuf, E>,
) -> Result<Vec<PathBuf>, E> {
    changes.drain(..).map(apply).collect()
}

/// Writes and syncs a temporary file in the directory of the absolute `path`.
fn write_temporary(
    path: &Path,
    permissions: Option<Permissions>,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<TempPath> {
    let directory = path.parent().ok_or(ErrorKind::InvalidInput)?;
    create_directories(directory)?;
    // `tempfile` would create it readable by its owner alone.
    let mut temporary =
        tempfile::Builder::new().make_in(directory, |name| File::create_new(name))?;
    let file = temporary.as_file_mut();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    write(file)?;
    file.sync_all()?;
    Ok(temporary.into_temp_path())
}

/// Creates `directory` and its missing ancestors, and syncs the entry of each.
pub(crate) fn create_directories(directory: &Path) -> io::Result<()> {
    let directory = path::absolute(Path::new(".").join(directory))?;
    let missing = directory.ancestors().take_while(|path| !path.exists());
    let missing_count = missing.count();
    fs::create_dir_all(&directory)?;
    let mut parents = directory.ancestors().skip(1).take(missing_count);
    parents.try_for_each(sync_directory)
}

fn sync_directory(directory: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(directory).and_then(|directory| directory.sync_all()) {
        // Windows, write-only directories and some network file systems do not support this.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commit_syncs_each_directory_after_its_changes_and_before_the_next_group() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        let paths = ["backup/created", "replaced", "removed"].map(|name| root.join(name));
        let [created, replaced, removed] = &paths;
        fs::write(replaced, "old").unwrap();
        fs::write(removed, "old").unwrap();

        let write = |file: &mut File| file.write_all(b"new");
        let mut batch = WriteBatch::begin();
        batch.stage_removal(removed);
        batch.stage_replacement(replaced, write).unwrap();
        batch.stage_creation(created, write).unwrap();
        let mut syncs = Vec::new();
        let record_sync = |directory: &Path| {
            let read = |path| fs::read_to_string(path).unwrap_or_default();
            syncs.push((directory.to_owned(), paths.each_ref().map(read).join(",")));
            Ok(())
        };
        batch.commit_with(record_sync).unwrap();

        let expected = [
            (root.join("backup"), "new,old,old".to_owned()),
            (root.clone(), "new,new,old".to_owned()),
            (root, "new,new,".to_owned()),
        ];
        assert_eq!(syncs, expected);
    }
}
