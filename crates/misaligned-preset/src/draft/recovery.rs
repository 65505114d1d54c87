//! Keeping unsaved edits on disk, and restoring them.
//!
//! A draft writes only a file of its own, and removes only that and the one it restored. If the
//! owner of that one is still running, it finds its file gone and writes it again.

use std::{
    cmp::Reverse,
    error::Error,
    fs,
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::merge::{Disputes, Edit};
use crate::{Tunable, nearest::printable, write_atomic};

/// How much of a preset's name goes into a file name.
const NAME_LETTERS: usize = 32;

/// One draft's share of a recovery folder.
#[derive(Debug)]
pub(super) struct Recovery {
    folder: PathBuf,
    /// How the names of all files for this preset begin.
    prefix: String,
    own: PathBuf,
    /// The file that holds the edits, its own or a restored one, and what it holds.
    kept: Option<(PathBuf, Record)>,
    read_error: Option<String>,
    write_error: Option<String>,
}

/// The contents of a recovery file.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    edit: Vec<Edit>,
}

impl Recovery {
    pub fn new(folder: &Path, name: &str, identity: &str) -> Self {
        // The name is there for people. One file can have several, so only the hash is matched.
        let letters = name.chars().filter(|letter| letter.is_alphanumeric());
        let name: String = letters.take(NAME_LETTERS).collect();
        let prefix = format!("{:016x}-", stable_hash(identity));
        let unique = RandomState::new().hash_one(std::process::id());
        Self {
            own: folder.join(format!("{prefix}{name}-{unique:016x}.toml")),
            folder: folder.to_owned(),
            prefix,
            kept: None,
            read_error: None,
            write_error: None,
        }
    }

    /// Removes the kept edits, and goes on as the recovery of another preset.
    pub fn move_to(&mut self, name: &str, identity: &str) {
        self.keep(Vec::new());
        *self = Self::new(&self.folder, name, identity);
    }

    pub fn error(&self) -> Option<&str> {
        self.write_error.as_deref().or(self.read_error.as_deref())
    }

    /// `stored` with the newest edits that it does not have already.
    pub fn restore<T: Tunable + Clone + PartialEq>(&mut self, stored: &T) -> Option<(T, Disputes)> {
        let candidates = self.newest_first().unwrap_or_else(|cause| {
            self.read_error = Some(message("look for unsaved edits in", &self.folder, &cause));
            Vec::new()
        });
        for path in candidates {
            let read = Record::read(&path)
                .and_then(|record| Ok((Disputes::replay(&record.edit, stored)?, record)));
            match read {
                Ok((restored, record)) => {
                    self.kept = Some((path, record));
                    if restored.0 != *stored {
                        return Some(restored);
                    }
                    self.keep(Vec::new());
                }
                Err(cause) => {
                    self.read_error = Some(message("restore unsaved edits from", &path, &*cause));
                }
            }
        }
        None
    }

    /// Makes the folder hold `edits`, touching it only if it does not.
    pub fn keep(&mut self, edits: Vec<Edit>) {
        let outcome = self.write(Record { edit: edits }).err();
        self.write_error =
            outcome.map(|cause| message("keep unsaved edits in", &self.folder, &*cause));
    }

    fn write(&mut self, record: Record) -> Result<(), Box<dyn Error>> {
        if record.edit.is_empty() {
            return Ok(self.release()?);
        }
        if let Some((path, kept)) = &self.kept
            && *kept == record
            && path.exists()
        {
            return Ok(());
        }
        write_atomic(&self.own, toml::to_string(&record)?.as_bytes())?;
        self.kept.take_if(|(path, _)| *path == self.own);
        let released = self.release();
        self.kept = Some((self.own.clone(), record));
        Ok(released?)
    }

    /// Removes the kept file, unless another draft has put newer edits in it.
    fn release(&mut self) -> io::Result<()> {
        if let Some((path, kept)) = &self.kept
            && (*path == self.own || Record::read(path).is_ok_and(|found| found == *kept))
            && let Err(error) = fs::remove_file(path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(error);
        }
        self.kept = None;
        Ok(())
    }

    fn newest_first(&self) -> io::Result<Vec<PathBuf>> {
        let absent = [ErrorKind::NotFound, ErrorKind::NotADirectory];
        let mut entries = match fs::read_dir(&self.folder) {
            Err(error) if absent.contains(&error.kind()) => return Ok(Vec::new()),
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        entries.retain(|entry| {
            entry
                .file_name()
                .to_string_lossy()
                .starts_with(&self.prefix)
        });
        entries.sort_by_cached_key(|entry| {
            Reverse(entry.metadata().and_then(|file| file.modified()).ok())
        });
        Ok(entries.iter().map(fs::DirEntry::path).collect())
    }
}

impl Record {
    fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        Ok(toml::from_str(&fs::read_to_string(path)?)
            .map_err(|error| error.message().to_owned())?)
    }
}

fn message(action: &str, path: &Path, cause: &dyn Error) -> String {
    printable(&format!("cannot {action} `{}`: {cause}", path.display()))
}

/// FNV-1a. The standard hasher may change between releases, which would orphan the files.
fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}
