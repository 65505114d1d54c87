//! The meaning of an output path, and the writing of stills.

use std::{
    fs::File,
    io::{self, ErrorKind, IsTerminal, Read, Write},
    path::{self, Path, PathBuf},
};

use image::RgbImage;
use misaligned_preset::write_atomic_with;

use super::{
    directory::{OutputDirectory, WriteReport, create_unnamed_file, encode_png_with_checksum},
    error::{OutputError, attach_path},
    signals::install_signal_handlers,
};
use crate::encode::{Note, encode_gif, encode_jpeg};

const STDOUT_PATH: &str = "-";

const STILL_FORMATS: &[(&str, Format)] = &[
    ("png", Format::Png),
    ("jpg", Format::Jpeg),
    ("jpeg", Format::Jpeg),
    ("gif", Format::Gif),
];

const VIDEO_EXTENSIONS: [&str; 2] = ["mp4", "webm"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Format {
    Png,
    Jpeg,
    Gif,
}

#[derive(Debug, Clone)]
pub(super) enum Destination {
    /// A file that the user named, or `-` for standard output.
    File(PathBuf, Format),
    Directory(OutputDirectory),
}

fn has_extension(path: &Path, expected: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(expected))
}

/// Whether `path` ends in `.png`, in any letter case.
pub fn is_png(path: &Path) -> bool {
    has_extension(path, "png")
}

fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == STDOUT_PATH
}

impl Destination {
    /// `formats` maps the accepted extensions to formats, and `subject` names what has them.
    pub fn parse(
        path: &Path,
        subject: &str,
        formats: &[(&str, Format)],
    ) -> Result<Self, OutputError> {
        if is_stdout(path) {
            if io::stdout().is_terminal() {
                return Err(OutputError::Unsupported(
                    "`-` writes a PNG to standard output, which is a terminal; pipe or redirect it"
                        .into(),
                ));
            }
            return Ok(Self::File(path.into(), Format::Png));
        }
        let is_directory = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        let Some(extension) = path.extension().filter(|_| !is_directory) else {
            return Ok(Self::Directory(OutputDirectory::new(path)));
        };
        if let Some(&(_, format)) = formats.iter().find(|(name, _)| has_extension(path, name)) {
            return Ok(Self::File(path.into(), format));
        }
        let is_video = VIDEO_EXTENSIONS
            .iter()
            .any(|name| has_extension(path, name));
        let extensions: Vec<_> = formats.iter().map(|(name, _)| format!(".{name}")).collect();
        Err(OutputError::Unsupported(format!(
            "cannot write {subject} to `{}`: {} `.{}` is not supported; use {}, or end the path with `/` for a directory",
            path.display(),
            if is_video {
                "the video format"
            } else {
                "the extension"
            },
            extension.display(),
            extensions.join(", "),
        )))
    }

    pub fn as_path(&self) -> &Path {
        match self {
            Self::File(path, _) => path,
            Self::Directory(directory) => directory.as_path(),
        }
    }

    /// Creates an unnamed temporary file on the destination's file system, which the system
    /// deletes however the process ends. It fails if the destination cannot be written.
    pub fn create_spool_file(&self) -> io::Result<File> {
        match self {
            Self::File(path, _) if is_stdout(path) => tempfile::tempfile(),
            Self::File(path, _) if path.is_file() => {
                File::options().write(true).open(path)?;
                create_unnamed_file(&path.canonicalize()?.with_file_name(""))
            }
            // A pipe or a device is written directly, so its directory may be read-only.
            Self::File(path, _) if path.exists() => tempfile::tempfile(),
            _ => create_unnamed_file(self.as_path()),
        }
    }

    /// Fails if the destination cannot be written. It creates nothing.
    pub fn check_writable(&self) -> Result<(), OutputError> {
        if !is_stdout(self.as_path()) {
            self.create_spool_file()
                .map_err(attach_path(self.as_path()))?;
        }
        Ok(())
    }
}

/// Copies `contents` to a file that the user named, or to standard output.
pub(super) fn write_named_file(path: &Path, mut contents: impl Read) -> io::Result<WriteReport> {
    if is_stdout(path) {
        let mut stdout = io::stdout().lock();
        match io::copy(&mut contents, &mut stdout).and_then(|_| stdout.flush()) {
            // A reader such as `head` may close the pipe early.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            result => result?,
        }
    } else {
        install_signal_handlers();
        write_atomic_with(path, |file| io::copy(&mut contents, file).map(drop))?;
    }
    Ok(WriteReport::new(path))
}

/// A validated destination for still images.
#[derive(Debug, Clone)]
pub struct Output(Destination);

impl Output {
    /// Interprets `path`.
    ///
    /// | `path` | Meaning |
    /// |---|---|
    /// | `-` | A PNG on standard output |
    /// | An existing directory, a trailing `/`, or no extension | A directory of `NAME.png` |
    /// | `.png`, `.jpg`, `.jpeg` or `.gif`, in any letter case | A file of that format |
    ///
    /// # Errors
    ///
    /// If `path` has any other extension, or cannot be written.
    pub fn new(path: &Path) -> Result<Self, OutputError> {
        let destination = Destination::parse(path, "a still", STILL_FORMATS)?;
        destination.check_writable()?;
        Ok(Self(destination))
    }

    /// The path that the image called `name` is written to, or `-` for standard output.
    pub fn get_path(&self, name: &str) -> PathBuf {
        match &self.0 {
            Destination::File(path, _) => path.clone(),
            Destination::Directory(directory) => directory.get_image_path(name),
        }
    }

    /// Writes the image called `name`. Only a PNG stores `notes`.
    pub fn write_image(
        &self,
        name: &str,
        image: &RgbImage,
        notes: &[Note],
    ) -> Result<WriteReport, OutputError> {
        match &self.0 {
            Destination::Directory(directory) => {
                directory.write_png(format!("{name}.png"), image, notes)
            }
            Destination::File(path, format) => {
                let bytes = match format {
                    Format::Png => encode_png_with_checksum(image, notes),
                    Format::Jpeg => encode_jpeg(image),
                    Format::Gif => encode_gif(image),
                };
                bytes
                    .and_then(|bytes| write_named_file(path, bytes.as_slice()))
                    .map_err(attach_path(path))
            }
        }
    }
}

/// Rejects `--stats`, which prints to standard output, if the image goes there too.
///
/// # Errors
///
/// If `path` is `-` and `prints_stats` is set.
pub fn check_stats_conflict(path: &Path, prints_stats: bool) -> Result<(), OutputError> {
    if prints_stats && is_stdout(path) {
        return Err(OutputError::Unsupported(
            "`--stats` and `-o -` both write to standard output; write the image to a file".into(),
        ));
    }
    Ok(())
}
