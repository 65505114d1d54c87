//! Hot reload of one table of a preset, for a program that does not know the other keys.

use std::{marker::PhantomData, path::Path};

use super::{
    BASE_KEY, Files, Library, PresetError, Problem, Watch, document::Document,
    library::parse_table, source::Source,
};
use crate::Tunable;

/// Loads one table from a file, and reloads it when that file, a base or an included file changes.
///
/// `T` has that table as its only field. The file is a preset if it has the table or a `base`, and
/// is not named `*.TABLE.toml`. Otherwise it has the table's keys at its top level.
#[derive(Debug)]
pub struct TableWatcher<T> {
    watch: Watch,
    table: &'static [&'static str; 1],
    value_type: PhantomData<fn() -> T>,
}

impl<T: Tunable + Default> TableWatcher<T> {
    /// Loads `table`, given as in [`Library::includes`], and returns its initial value too.
    ///
    /// # Errors
    ///
    /// If `path` cannot be read, or on the first mistake in that table.
    pub fn open(path: &Path, table: &'static [&'static str; 1]) -> Result<(Self, T), PresetError> {
        let mut files = Files::default();
        let value = load_table(path, table, &mut files)?;
        let watcher = Self {
            watch: Watch::new(path, files),
            table,
            value_type: PhantomData,
        };
        Ok((watcher, value))
    }

    /// Returns the new value after a change. Call it about four times a second.
    ///
    /// A partly written file can be valid, so a change is loaded only once two consecutive polls
    /// have read the same bytes, and never while a file that had values has none.
    pub fn poll(&mut self) -> Option<T> {
        self.watch.poll(|path, files, last_good_files| {
            let value = load_table(path, self.table, files)?;
            for path in files.paths() {
                let check = |text| require_values(text, &path.to_string_lossy());
                if let Some(Ok(())) = last_good_files.text(path).map(check) {
                    check(files.text(path).unwrap_or_default())?;
                }
            }
            Ok(value)
        })
    }

    /// Why the files do not load, until they do.
    pub fn get_error(&self) -> Option<&str> {
        self.watch.error()
    }
}

fn load_table<T: Tunable + Default>(
    path: &Path,
    includes: &'static [&'static str; 1],
    files: &mut Files,
) -> Result<T, PresetError> {
    let [table] = *includes;
    let source = files.source(path)?;
    let has_preset_keys = {
        let document = Document::parse(&source)?;
        document.has_key(table) || document.has_key(BASE_KEY)
    };
    if source.has_table_suffix(table) || !has_preset_keys {
        return parse_table(&source, Some(table));
    }
    let library = Library {
        built_ins: &[],
        includes,
    };
    library.resolve(source, files, true)
}

/// Rejects `text` that sets no value. `origin` names it in errors.
///
/// A file that was truncated for rewriting parses as the defaults, so call this before a reload.
///
/// # Errors
///
/// If `text` is not TOML, or has only comments, table headers and `version`.
pub fn require_values(text: &str, origin: &str) -> Result<(), PresetError> {
    let source = Source::from_text(text, origin.to_owned())?;
    if Document::parse(&source)?.has_values() {
        Ok(())
    } else {
        Err(Problem::NoValues.at(origin, None))
    }
}
