//! The files that one load has read, each exactly as it was read.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use super::{MAX_BYTES, PresetError, Problem, source::Source};

/// Reads each file once, and remembers what it found, even if that was nothing.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Files(Vec<(PathBuf, Contents)>);

#[derive(Debug, Clone, PartialEq)]
enum Contents {
    File(Vec<u8>),
    /// From a pipe or a device, which cannot be read again.
    Stream(Vec<u8>),
    Unreadable(ErrorKind, String),
}

impl Files {
    /// As if `path` held `text`.
    pub fn supposing(path: &Path, text: &str) -> Self {
        Self(vec![(path.to_owned(), Contents::File(text.into()))])
    }

    /// For another load, which reads anew all that can be.
    pub fn afresh(&self) -> Self {
        let streams = self.0.iter().filter(|(_, contents)| contents.is_stream());
        Self(streams.cloned().collect())
    }

    /// Whether every file still holds what it held.
    pub fn are_unchanged(&self) -> bool {
        self.0
            .iter()
            .all(|(path, contents)| contents.is_stream() || Contents::read(path) == *contents)
    }

    /// The files that could be read, in the order of reading.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let read = self.0.iter().filter(|(_, found)| found.bytes().is_ok());
        read.map(|(path, _)| path.as_path())
    }

    /// What `path` held, byte-order mark and all, if it was read and is text.
    pub fn text(&self, path: &Path) -> Option<&str> {
        let (_, contents) = self.0.iter().find(|(known, _)| known == path)?;
        str::from_utf8(contents.bytes().ok()?).ok()
    }

    pub(super) fn source(&mut self, path: &Path) -> Result<Source, PresetError> {
        let known = self.0.iter().position(|(known, _)| known == path);
        let index = known.unwrap_or_else(|| {
            self.0.push((path.to_owned(), Contents::read(path)));
            self.0.len() - 1
        });
        let bytes = self.0[index].1.bytes();
        let bytes = bytes.map_err(|cause| Problem::Unreadable {
            path: path.to_owned(),
            cause,
        })?;
        Source::from_file(path, bytes)
    }
}

impl Contents {
    fn read(path: &Path) -> Self {
        let read = File::open(path).and_then(|file| {
            let is_file = file.metadata()?.is_file();
            // The length is found by reading, as a pipe or a device reports none.
            let mut bytes = Vec::new();
            file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Ok(if is_file {
                Self::File(bytes)
            } else {
                Self::Stream(bytes)
            })
        });
        read.unwrap_or_else(|cause| Self::Unreadable(cause.kind(), cause.to_string()))
    }

    fn is_stream(&self) -> bool {
        matches!(self, Self::Stream(_))
    }

    fn bytes(&self) -> io::Result<&[u8]> {
        match self {
            Self::File(bytes) | Self::Stream(bytes) => Ok(bytes),
            Self::Unreadable(kind, message) => Err(io::Error::new(*kind, message.as_str())),
        }
    }
}
