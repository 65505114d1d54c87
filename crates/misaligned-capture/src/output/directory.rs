//! Files whose names the program chooses, which may collide with the user's own.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use image::RgbImage;
use misaligned_preset::WriteBatch;

use super::{
    checksum::{add_markdown_checksum, add_png_checksum, has_valid_checksum},
    error::{OutputError, attach_path},
    signals::install_signal_handlers,
};
use crate::encode::{Note, encode_png};

/// The subdirectory for copies of files without a valid checksum.
const BACKUP_DIRECTORY: &str = "backup";

/// What a write did. It displays as the path, and then a line about any backups.
#[derive(Debug)]
pub struct WriteReport {
    /// The file or directory that was written, or `-` for standard output.
    pub path: PathBuf,
    /// The copies of the files without a valid checksum that were replaced or deleted.
    pub backups: Vec<PathBuf>,
}

impl WriteReport {
    pub(super) fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            backups: Vec::new(),
        }
    }
}

impl fmt::Display for WriteReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.path.display())?;
        let Some((first, others)) = self.backups.split_first() else {
            return Ok(());
        };
        write!(
            formatter,
            "\nnote: the previous file has no valid checksum, so it is kept as {}",
            first.display()
        )?;
        match others.len() {
            0 => Ok(()),
            count => write!(formatter, ", with {count} more"),
        }
    }
}

/// A directory in which no write or deletion loses a file that this module did not write.
#[derive(Debug, Clone)]
pub struct OutputDirectory(PathBuf);

impl OutputDirectory {
    /// Takes `path` as a directory, whatever its extension. It is created on the first write.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The directory's path.
    pub fn as_path(&self) -> &Path {
        &self.0
    }

    /// Fails if the directory cannot be created or written. It creates nothing.
    pub fn check_writable(&self) -> Result<(), OutputError> {
        create_unnamed_file(&self.0)
            .map(drop)
            .map_err(attach_path(&self.0))
    }

    /// The path of `NAME.png`.
    pub fn get_image_path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.png"))
    }

    /// Writes `image` and `notes` as a PNG called `file_name`.
    pub fn write_png(
        &self,
        file_name: impl AsRef<Path>,
        image: &RgbImage,
        notes: &[Note],
    ) -> Result<WriteReport, OutputError> {
        let path = self.0.join(file_name);
        let bytes = encode_png_with_checksum(image, notes).map_err(attach_path(&path))?;
        write_file(&path, &bytes)
    }

    /// Writes `text` as a Markdown page called `file_name`.
    pub fn write_markdown(&self, file_name: &str, text: &str) -> Result<WriteReport, OutputError> {
        write_file(&self.0.join(file_name), &add_markdown_checksum(text))
    }

    /// Deletes `file_name` if it has a valid checksum, and then the directory if that emptied it.
    /// A file that cannot be deleted stays.
    pub fn remove_generated_file(&self, file_name: impl AsRef<Path>) {
        let path = self.0.join(file_name);
        if has_valid_checksum(&path) && fs::remove_file(path).is_ok() {
            let _ = fs::remove_dir(&self.0);
        }
    }
}

/// Creates an unnamed temporary file in `path`, or else in its nearest existing ancestor.
pub(super) fn create_unnamed_file(path: &Path) -> io::Result<File> {
    let path = std::path::absolute(Path::new(".").join(path))?;
    let existing = path.ancestors().find(|ancestor| ancestor.exists());
    tempfile::tempfile_in(existing.ok_or(io::ErrorKind::NotFound)?)
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<WriteReport, OutputError> {
    let mut update = DirectoryUpdate::begin(path);
    update.stage_file(path, bytes)?;
    update.commit()
}

pub(super) fn encode_png_with_checksum(image: &RgbImage, notes: &[Note]) -> io::Result<Vec<u8>> {
    encode_png(image, notes).map(add_png_checksum)
}

/// A [`WriteBatch`] that backs up each affected file without a valid checksum.
pub(super) struct DirectoryUpdate {
    batch: WriteBatch,
    report: WriteReport,
}

impl DirectoryUpdate {
    /// `reported_path` is the path in the report, and in an error from the commit.
    pub fn begin(reported_path: &Path) -> Self {
        install_signal_handlers();
        Self {
            batch: WriteBatch::begin(),
            report: WriteReport::new(reported_path),
        }
    }

    pub fn stage_file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
        self.batch
            .stage_replacement(path, |file| file.write_all(bytes))
            .map_err(attach_path(path))?;
        self.stage_backup(path)
    }

    /// Does nothing if `path` is not a regular file.
    pub fn stage_removal(&mut self, path: &Path) -> Result<(), OutputError> {
        if path.is_file() {
            self.batch.stage_removal(path);
        }
        self.stage_backup(path)
    }

    pub fn commit(self) -> Result<WriteReport, OutputError> {
        self.batch
            .commit()
            .map_err(attach_path(&self.report.path))?;
        Ok(self.report)
    }

    /// The backup is a copy, so that it also preserves the target of a symbolic link.
    fn stage_backup(&mut self, path: &Path) -> Result<(), OutputError> {
        if !path.is_file() || has_valid_checksum(path) {
            return Ok(());
        }
        let backup_path = find_unused_path(
            &path.with_file_name(BACKUP_DIRECTORY),
            &path.file_stem().unwrap_or_default().to_string_lossy(),
            &format!(".{}", path.extension().unwrap_or_default().display()),
        );
        let copy_original = |backup: &mut File| {
            let mut original = File::open(path)?;
            backup.set_permissions(original.metadata()?.permissions())?;
            io::copy(&mut original, backup).map(drop)
        };
        self.batch
            .stage_creation(&backup_path, copy_original)
            .map_err(attach_path(&backup_path))?;
        self.report.backups.push(backup_path);
        Ok(())
    }
}

/// The first of `NAME-1SUFFIX`, `NAME-2SUFFIX` and so on that does not exist in `directory`.
pub fn find_unused_path(directory: &Path, name: &str, suffix: &str) -> PathBuf {
    let mut paths = (1..).map(|number| directory.join(format!("{name}-{number}{suffix}")));
    paths
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

/// Writes a new `NAME-N.png` in `directory`. It never replaces a file.
pub fn write_numbered_png(
    directory: &Path,
    name: &str,
    image: &RgbImage,
    notes: &[Note],
) -> Result<WriteReport, OutputError> {
    let bytes = encode_png_with_checksum(image, notes).map_err(attach_path(directory))?;
    let path = find_unused_path(directory, name, ".png");
    let mut update = DirectoryUpdate::begin(&path);
    update
        .batch
        .stage_creation(&path, |file| file.write_all(&bytes))
        .map_err(attach_path(&path))?;
    update.commit()
}
