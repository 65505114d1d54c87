//! Why a preset did not load.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    KeyError, MAX_BYTES, VERSION,
    nearest::{excerpt, hint, printable},
};

/// Why a preset did not load. It displays as one whole line, `file:line: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{}{problem}", location(origin.as_deref(), *line))]
pub struct PresetError {
    /// The file or built-in that holds the mistake. `None` if the source that was asked for could
    /// not be read at all, in which case the problem names it.
    pub origin: Option<String>,
    /// The line of the mistake, counted from 1.
    pub line: Option<usize>,
    /// The cause.
    pub problem: Box<Problem>,
}

/// The cause of a [`PresetError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A source or a `base` names nothing.
    #[error(
        "`{}` is neither a built-in preset ({}) nor a file{}{}",
        excerpt(name), list(built_ins), hint(*nearest), advise_on_path(name)
    )]
    UnknownSource {
        /// The name as given.
        name: String,
        /// The names of the built-ins.
        built_ins: Vec<&'static str>,
        /// The built-in that was probably meant.
        nearest: Option<&'static str>,
    },
    /// A file could not be read.
    #[error("cannot read `{}`: {cause}{}", shown(path), advise_on_path(&path.to_string_lossy()))]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The text is longer than [`MAX_BYTES`].
    #[error("larger than the limit for a preset, {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The printed preset would have this many bytes, which is more than [`MAX_BYTES`].
    #[error(
        "with every key written out the preset is {0} bytes, and the limit is {limit} MiB; \
         shorten its text or lists",
        limit = MAX_BYTES >> 20
    )]
    TooLargeToPrint(usize),
    /// The file is not UTF-8.
    #[error("not UTF-8 text; save the file as UTF-8")]
    NotUtf8,
    /// A file with this extension, which is not `toml`, is not UTF-8.
    #[error("a `.{}` file is not a preset, which is TOML text in UTF-8", excerpt(.0))]
    NotText(String),
    /// A file named `*.TABLE.toml`, for this table, was loaded as a whole preset.
    #[error(
        "a `.{0}.toml` file holds the keys of `[{0}]` and is not a preset; \
         include it in a preset with `{0}.file = \"PATH\"`"
    )]
    TableFile(&'static str),
    /// A reloaded file has only comments, table headers and `version`.
    #[error("the file sets no value, so it is assumed to be partly written")]
    NoValues,
    /// The text is not TOML, for this reason.
    #[error("not valid TOML: {}", printable(.0))]
    Syntax(String),
    /// `version` is this number, which is greater than [`VERSION`].
    #[error("version {0} is newer than this program, which reads version {VERSION}")]
    NewerVersion(i64),
    /// `version`, `base` or `file` has a value that makes no sense for it.
    #[error("`{key}`: expected {expected}, found {found}")]
    BadDirective {
        /// The key.
        key: &'static str,
        /// What it takes.
        expected: &'static str,
        /// The value as TOML.
        found: String,
    },
    /// This key, `base` or `file`, is in a document that cannot refer to other files.
    #[error("`{0}` is not allowed here: this document must be self-contained")]
    NotSelfContained(&'static str),
    /// These presets are each based on the next, and the last is the first.
    #[error("`base` forms a cycle: {}", printable(&.0.join(" -> ")))]
    Cycle(Vec<String>),
    /// Two keys of one table are the same name.
    #[error(
        "`{}` and `{}` differ only in letter case; keep one",
        excerpt(first),
        excerpt(second)
    )]
    DuplicateKey {
        /// The earlier spelling.
        first: String,
        /// The later spelling.
        second: String,
    },
    /// A key is unknown, or its value does not suit it.
    #[error(transparent)]
    Key(#[from] KeyError),
}

impl From<Problem> for PresetError {
    fn from(problem: Problem) -> Self {
        Self {
            origin: None,
            line: None,
            problem: Box::new(problem),
        }
    }
}

impl Problem {
    pub(crate) fn at(self, origin: &str, line: Option<usize>) -> PresetError {
        PresetError {
            origin: Some(origin.to_owned()),
            line,
            problem: Box::new(self),
        }
    }
}

fn location(origin: Option<&str>, line: Option<usize>) -> String {
    match (origin.map(printable), line) {
        (Some(origin), Some(line)) => format!("{origin}:{line}: "),
        (Some(origin), None) => format!("{origin}: "),
        (None, _) => String::new(),
    }
}

/// Advice for a path with backslashes. In double quotes, TOML has already turned `\b`, `\n`, `\t`
/// and the like into control characters.
fn advise_on_path(path: &str) -> &'static str {
    if path.contains(char::is_control) || (path.contains('\\') && !std::path::is_separator('\\')) {
        "; write paths with `/`, not with backslashes"
    } else {
        ""
    }
}

fn list(names: &[&str]) -> String {
    if names.is_empty() {
        "there are none".to_owned()
    } else {
        names.join(", ")
    }
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
