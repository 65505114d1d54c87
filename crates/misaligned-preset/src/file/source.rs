//! The text of one preset, and where it came from.

use std::path::{Path, PathBuf};

use super::{MAX_BYTES, PresetError, Problem};

/// A preset's text, with no byte-order mark and with LF line ends.
pub(super) struct Source {
    /// What messages call it.
    pub origin: String,
    /// The file, if it is one.
    pub path: Option<PathBuf>,
    pub text: String,
}

impl Source {
    pub fn from_text(text: &str, origin: String) -> Result<Self, PresetError> {
        if text.len() > MAX_BYTES {
            return Err(Problem::TooLarge.at(&origin, None));
        }
        let text = text
            .strip_prefix('\u{FEFF}')
            .unwrap_or(text)
            .replace("\r\n", "\n");
        Ok(Self {
            origin,
            path: None,
            text,
        })
    }

    pub fn from_file(path: &Path, bytes: &[u8]) -> Result<Self, PresetError> {
        let origin = path.display().to_string();
        let decoded = str::from_utf8(bytes);
        // `error_len` is `None` where the size limit cut a character in two.
        if decoded.is_err_and(|error| error.error_len().is_some())
            && let Some(extension) = path.extension()
            && !extension.eq_ignore_ascii_case("toml")
        {
            return Err(Problem::NotText(extension.display().to_string()).at(&origin, None));
        }
        if bytes.len() > MAX_BYTES {
            return Err(Problem::TooLarge.at(&origin, None));
        }
        let text = decoded.map_err(|error| {
            Problem::NotUtf8.at(&origin, Some(line_at(bytes, error.valid_up_to())))
        })?;
        Ok(Self {
            path: Some(path.to_owned()),
            ..Self::from_text(text, origin)?
        })
    }

    /// The folder that its paths are relative to, if it is a file.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    /// Whether it is a file whose name ends in `.TABLE.toml`, in any letter case.
    pub fn has_table_suffix(&self, table: &str) -> bool {
        let suffix = format!(".{table}.toml");
        self.path.is_some() && self.origin.to_lowercase().ends_with(&suffix)
    }

    /// Equal for two sources that are the same built-in, or the same file by any path.
    pub fn identity(&self) -> PathBuf {
        let canonical = self.path.as_ref().and_then(|path| path.canonicalize().ok());
        canonical.unwrap_or_else(|| PathBuf::from(&self.origin))
    }

    /// `problem`, on the line of this byte offset.
    pub fn error(&self, offset: usize, problem: impl Into<Problem>) -> PresetError {
        problem.into().at(&self.origin, Some(self.get_line(offset)))
    }

    /// The line, from 1, of the byte at `offset`.
    pub fn get_line(&self, offset: usize) -> usize {
        line_at(self.text.as_bytes(), offset)
    }

    /// Places an error that has no file of its own at the reference that led to it.
    pub fn blame(&self, offset: usize, error: PresetError) -> PresetError {
        match error.origin {
            Some(_) => error,
            None => self.error(offset, *error.problem),
        }
    }
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes
        .iter()
        .take(offset)
        .filter(|byte| **byte == b'\n')
        .count()
}
