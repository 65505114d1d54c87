//! Finding presets by name or path, and layering them.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{
    Files, PresetError, Problem,
    document::{Document, Target},
    source::Source,
};
use crate::{KeyError, Tunable, key::place::Place, nearest, nearest::same_name};

/// A program's built-in presets, and the tables that may include a file.
///
/// ```
/// use misaligned_preset::{Library, tunables};
///
/// tunables! {
///     struct Scene {
///         /// How much there is.
///         amount: f32 = 0.5, 0.0..=1.0;
///         /// How fast it moves.
///         rate: f32 = 0.5, 0.0..=1.0;
///     }
/// }
///
/// const PRESETS: Library = Library {
///     built_ins: &[("full", "amount = 1"), ("still", "base = 'full'\nrate = 0")],
///     includes: &[],
/// };
///
/// let scene: Scene = PRESETS.load("still")?;
/// assert_eq!(scene, Scene { amount: 1.0, rate: 0.0 });
/// # Ok::<(), misaligned_preset::PresetError>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Library {
    /// Each built-in's name and TOML text. A built-in may be based on another, but on no file.
    pub built_ins: &'static [(&'static str, &'static str)],
    /// The dotted keys of the tables that take `file = "path"`, relative to the preset.
    ///
    /// That file has the table's keys at its top level, and an optional `version`. It is applied
    /// before the table's own keys.
    pub includes: &'static [&'static str],
}

/// A preset, and what it would be without its own values.
#[derive(Debug, Clone)]
pub(crate) struct Layers<T> {
    pub base: T,
    pub value: T,
}

impl Library {
    /// Loads a built-in, named in any letter case, or else a file.
    ///
    /// A file with a built-in's name is reached as `./name`.
    ///
    /// # Errors
    ///
    /// If `source` is neither, or on the first mistake in it or in anything it refers to.
    pub fn load<T: Tunable + Default>(&self, source: &str) -> Result<T, PresetError> {
        let files = &mut Files::default();
        self.resolve(self.open(source, Some(Path::new("")), files)?, files, false)
    }

    /// Loads a file, whatever it is called.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or on the first mistake in it or in anything it refers to.
    pub fn load_file<T: Tunable + Default>(&self, path: &Path) -> Result<T, PresetError> {
        let files = &mut Files::default();
        self.resolve(files.source(path)?, files, false)
    }

    /// The file and the line, from 1, that give the dotted `key` its value in the preset `source` or
    /// in one of its bases. `None` if no such file sets it. Included files are not searched.
    pub fn locate_key(&self, source: &str, key: &str) -> Option<(PathBuf, usize)> {
        // A pipe cannot be read a second time, and opening it may block.
        if !Path::new(source).is_file() {
            return None;
        }
        let files = &mut Files::default();
        let preset = self.open(source, Some(Path::new("")), files).ok()?;
        let chain = self.chain(preset, files, false).ok()?;
        chain.iter().find_map(|source| {
            let line = Document::parse(source).ok()?.find_line(key)?;
            Some((source.path.clone()?, line))
        })
    }

    /// The names of the built-ins.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.built_ins.iter().map(|(name, _)| *name)
    }

    /// The name and text of the built-in called `name`, in any letter case.
    pub(crate) fn built_in(&self, name: &str) -> Option<(&'static str, &'static str)> {
        let mut built_ins = self.built_ins.iter().copied();
        built_ins.find(|(known, _)| same_name(known, name))
    }

    /// The error for a name that is neither a built-in nor a file, if `error` says it is no file.
    pub(crate) fn explain_missing(&self, name: &str, error: PresetError) -> PresetError {
        match &*error.problem {
            Problem::Unreadable { cause, .. }
                if error.origin.is_none() && cause.kind() == ErrorKind::NotFound =>
            {
                self.unknown(name)
            }
            _ => error,
        }
    }

    /// Loads a file by way of `files`, which afterwards holds all that was tried.
    pub(crate) fn layers<T: Tunable + Default>(
        &self,
        path: &Path,
        files: &mut Files,
    ) -> Result<Layers<T>, PresetError> {
        let chain = self.chain(files.source(path)?, files, false)?;
        Ok(Layers {
            value: self.stack(&chain, files, false, false)?,
            base: self.stack(&chain, files, false, true)?,
        })
    }

    /// Loads `preset` over its bases.
    ///
    /// If `is_part`, top-level keys that `T` lacks are ignored. So is a base that has no extension
    /// and is no file, which is assumed to be a built-in of the program that wrote the preset.
    pub(super) fn resolve<T: Tunable + Default>(
        &self,
        preset: Source,
        files: &mut Files,
        is_part: bool,
    ) -> Result<T, PresetError> {
        let chain = self.chain(preset, files, is_part)?;
        self.stack(&chain, files, is_part, false)
    }

    /// Applies a chain to the defaults; if `base_only`, without its first preset's own values.
    fn stack<T: Tunable + Default>(
        &self,
        chain: &[Source],
        files: &mut Files,
        is_part: bool,
        base_only: bool,
    ) -> Result<T, PresetError> {
        let mut value = T::default();
        for (depth, source) in chain.iter().enumerate().rev() {
            let mut target = Target {
                root: &mut value,
                files,
                is_part,
                includes_only: base_only && depth == 0,
            };
            let applied = Document::parse(source)?.apply(&mut target, self.includes);
            applied.map_err(|error| self.explain_table_file(source, error))?;
        }
        Ok(value)
    }

    /// Replaces an unknown-key `error` if `source` is named as an includable file, not as a preset.
    fn explain_table_file(&self, source: &Source, error: PresetError) -> PresetError {
        let mut tables = self.includes.iter();
        let table = tables.find(|table| source.has_table_suffix(table));
        match (table, &*error.problem) {
            (Some(table), Problem::Key(KeyError::Unknown { .. })) => {
                Problem::TableFile(table).at(&source.origin, None)
            }
            _ => error,
        }
    }

    /// `preset`, then its base, then that one's base, and so on.
    fn chain(
        &self,
        mut preset: Source,
        files: &mut Files,
        is_part: bool,
    ) -> Result<Vec<Source>, PresetError> {
        let mut chain: Vec<Source> = Vec::new();
        let mut identities = vec![preset.identity()];
        while let Some(link) = { Document::parse(&preset)?.base()? } {
            let base = self.open(&link.name, preset.folder(), files);
            let is_foreign = |error: &PresetError| {
                matches!(*error.problem, Problem::UnknownSource { .. })
                    && Path::new(&link.name).extension().is_none()
            };
            if is_part && base.as_ref().is_err_and(is_foreign) {
                break;
            }
            let base = base.map_err(|error| preset.blame(link.offset, error))?;
            let identity = base.identity();
            if let Some(start) = identities.iter().position(|seen| *seen == identity) {
                let sources = chain[start..].iter().chain([&preset]);
                let mut cycle: Vec<_> = sources.map(|source| source.origin.clone()).collect();
                cycle.push(cycle[0].clone());
                return Err(preset.error(link.offset, Problem::Cycle(cycle)));
            }
            identities.push(identity);
            chain.push(std::mem::replace(&mut preset, base));
        }
        chain.push(preset);
        Ok(chain)
    }

    /// The built-in called `name`, or else that file in `folder`, if there is a folder.
    fn open(
        &self,
        name: &str,
        folder: Option<&Path>,
        files: &mut Files,
    ) -> Result<Source, PresetError> {
        if let Some((name, text)) = self.built_in(name) {
            return Source::from_text(text, format!("built-in `{name}`"));
        }
        let path = folder.ok_or_else(|| self.unknown(name))?.join(name);
        files
            .source(&path)
            .map_err(|error| self.explain_missing(name, error))
    }

    fn unknown(&self, name: &str) -> PresetError {
        PresetError::from(Problem::UnknownSource {
            name: name.to_owned(),
            built_ins: self.names().collect(),
            nearest: nearest(name, self.names()),
        })
    }
}

/// Reads one self-contained document, which has no `base`. `origin` names it in errors.
///
/// # Errors
///
/// On the first mistake in it.
pub fn parse<T: Tunable + Default>(text: &str, origin: &str) -> Result<T, PresetError> {
    parse_table(&Source::from_text(text, origin.to_owned())?, None)
}

/// Reads a self-contained document that has the keys of `table`, or else of `T`, at its top level.
pub(super) fn parse_table<T: Tunable + Default>(
    source: &Source,
    table: Option<&str>,
) -> Result<T, PresetError> {
    let mut value = T::default();
    let top = match table {
        Some(key) => Place::find(&value, key).map_err(Problem::from)?,
        None => Place::top(&value),
    };
    let mut target = Target {
        root: &mut value,
        files: &mut Files::default(),
        is_part: false,
        includes_only: false,
    };
    Document::parse(source)?.apply_alone(&mut target, &top)?;
    Ok(value)
}
