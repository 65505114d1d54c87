//! One preset being edited.

mod history;
mod merge;
mod recovery;
mod relink;
mod rewrite;
mod save;

use std::path::{Path, PathBuf};

use crate::{
    Library, PresetError, Tunable, clamp,
    file::{Files, Layers, Watch},
    get, set,
};
use history::History;
use merge::Disputes;
pub use merge::{Conflict, Side};
use recovery::Recovery;
pub use save::SaveError;

/// One preset being edited: the model behind an editor's panel.
///
/// Show [`value`](Self::value), pass each change to [`edit`](Self::edit), call
/// [`finish_edit`](Self::finish_edit) when a gesture ends, and [`poll`](Self::poll) about four
/// times a second. The file may be edited by hand meanwhile: the two sets of edits merge key by
/// key, and a key that both changed becomes a [`Conflict`].
///
/// ```
/// use misaligned_preset::{Draft, Library, tunables};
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
/// const PRESETS: Library = Library { built_ins: &[("full", "amount = 1")], includes: &[] };
///
/// let mut draft = Draft::<Scene>::open(PRESETS, "full", None)?;
/// draft.edit(Scene { rate: 0.3, ..draft.value().clone() });
/// draft.finish_edit();
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("slow.toml");
/// draft.save_as(&path, false)?;
/// assert_eq!(std::fs::read_to_string(path)?, "version = 1\nbase = \"full\"\nrate = 0.3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Recovery
///
/// Given a recovery folder, a draft keeps its unsaved edits in a file of its own there, until it is
/// clean. The next draft of the same preset restores them. If several drafts left edits, it
/// restores the newest, and the others wait for a later one.
#[derive(Debug)]
pub struct Draft<T: Tunable + Default + Clone + PartialEq> {
    library: Library,
    name: String,
    home: Home,
    /// The preset as it was last loaded or saved.
    stored: Layers<T>,
    history: History<T>,
    disputes: Disputes,
    recovery: Option<Recovery>,
    was_recovered: bool,
}

/// Where a draft came from, or was last saved.
#[derive(Debug)]
enum Home {
    BuiltIn,
    Detached,
    File(Box<Watch>),
}

impl<T: Tunable + Default + Clone + PartialEq> Draft<T> {
    /// Opens a built-in, or else a file, and restores any unsaved edits of it from the `recovery`
    /// folder. A pipe or a device gives a [detached](Self::detached) draft.
    ///
    /// # Errors
    ///
    /// As [`Library::load`]. Trouble with recovery is no error: see
    /// [`recovery_error`](Self::recovery_error).
    pub fn open(
        library: Library,
        source: &str,
        recovery: Option<&Path>,
    ) -> Result<Self, PresetError> {
        if let Some((name, _)) = library.built_in(source) {
            let value: T = library.load(name)?;
            let base = value.clone();
            return Ok(Self::new(
                library,
                name,
                Home::BuiltIn,
                Layers { base, value },
                recovery,
            ));
        }
        let (path, mut files) = (Path::new(source), Files::default());
        let stored = library
            .layers(path, &mut files)
            .map_err(|error| library.explain_missing(source, error))?;
        if !path.is_file() {
            return Ok(Self::detached(library, &stem(path), stored.value, recovery));
        }
        let home = Home::File(Box::new(Watch::new(path, files)));
        Ok(Self::new(library, &stem(path), home, stored, recovery))
    }

    /// A draft of a value that has no file, such as a picture's recipe. It starts clean, and its
    /// base is the defaults. Recovery knows it by its name and value together.
    pub fn detached(library: Library, name: &str, mut value: T, recovery: Option<&Path>) -> Self {
        clamp(&mut value);
        let base = T::default();
        Self::new(
            library,
            name,
            Home::Detached,
            Layers { base, value },
            recovery,
        )
    }

    fn new(
        library: Library,
        name: &str,
        home: Home,
        stored: Layers<T>,
        recovery: Option<&Path>,
    ) -> Self {
        let mut draft = Self {
            library,
            name: name.to_owned(),
            home,
            history: History::new(stored.value.clone()),
            stored,
            disputes: Disputes::default(),
            recovery: None,
            was_recovered: false,
        };
        if let Some(folder) = recovery {
            let mut recovery = Recovery::new(folder, name, &draft.identity());
            if let Some((value, disputes)) = recovery.restore(&draft.stored.value) {
                draft.history.step_to(value);
                (draft.disputes, draft.was_recovered) = (disputes, true);
            }
            draft.recovery = Some(recovery);
        }
        draft
    }

    /// The preset with every edit so far.
    pub fn value(&self) -> &T {
        self.history.value()
    }

    /// What a reset returns a key to: what a file's base and included files give, a built-in
    /// itself, or the defaults for a detached draft.
    pub fn base(&self) -> &T {
        &self.stored.base
    }

    /// The file's stem, the built-in's name, or the name of a detached draft.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that [`save`](Self::save) writes, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.watch().map(Watch::path)
    }

    /// Whether the value differs from what was last loaded or saved.
    pub fn is_dirty(&self) -> bool {
        *self.value() != self.stored.value
    }

    /// Whether opening restored unsaved edits. One undo then returns to the preset as stored.
    pub fn was_recovered(&self) -> bool {
        self.was_recovered
    }

    /// Why the files on disk do not load, until they do. The last good value stays meanwhile.
    pub fn error(&self) -> Option<&str> {
        self.watch()?.error()
    }

    /// Why unsaved edits cannot be kept in the recovery folder, or why some could not be restored.
    pub fn recovery_error(&self) -> Option<&str> {
        self.recovery.as_ref()?.error()
    }

    /// Shows `new` at once, [clamped](clamp()). All edits until the next
    /// [`finish_edit`](Self::finish_edit) are one undo step.
    pub fn edit(&mut self, mut new: T) {
        clamp(&mut new);
        if new != *self.value() {
            self.disputes
                .forget_settled(self.history.value(), &self.stored.value);
            self.history.edit(new);
        }
    }

    /// Closes the undo step. With none open it does nothing, so it may be called every frame.
    pub fn finish_edit(&mut self) {
        if self.history.finish() {
            self.keep_unsaved();
        }
    }

    /// Whether there is a step to undo, finished or not.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is an undone step to redo.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Takes back one of the last 256 steps, if there is one.
    pub fn undo(&mut self) {
        self.history.undo();
        self.keep_unsaved();
    }

    /// Makes the last undone step again, if there is one.
    pub fn redo(&mut self) {
        self.history.redo();
        self.keep_unsaved();
    }

    /// Drops the unsaved edits, as one undo step.
    pub fn revert(&mut self) {
        self.history.step_to(self.stored.value.clone());
        self.keep_unsaved();
    }

    /// Looks for changes on disk, and keeps the edits of an unfinished step for recovery. Returns
    /// whether it reloaded.
    ///
    /// A change counts once two polls in a row have found it, because a file that is being written
    /// can be valid. It merges with the unsaved edits, as one undo step.
    pub fn poll(&mut self) -> bool {
        let reloaded = self.reload();
        self.keep_unsaved();
        reloaded
    }

    /// The keys that were changed both here and on disk, to different values. The draft shows its
    /// own value for each, and cannot be saved over the file until all are resolved.
    pub fn conflicts(&self) -> Vec<Conflict> {
        self.disputes.conflicts(self.value(), &self.stored.value)
    }

    /// Settles the conflict over `key`, if there is one. Taking theirs is an undo step.
    pub fn resolve(&mut self, key: &str, side: Side) {
        if !self.conflicts().iter().any(|conflict| conflict.key == key) {
            return;
        }
        match side {
            Side::Mine => self.disputes.forget(key),
            Side::Theirs => {
                let mut value = self.value().clone();
                let theirs = get(&self.stored.value, key);
                if theirs
                    .and_then(|theirs| set(&mut value, key, theirs))
                    .is_ok()
                {
                    self.history.step_to(value);
                }
            }
        }
        self.keep_unsaved();
    }

    fn watch(&self) -> Option<&Watch> {
        match &self.home {
            Home::File(watch) => Some(watch),
            Home::BuiltIn | Home::Detached => None,
        }
    }

    fn reload(&mut self) -> bool {
        let Home::File(watch) = &mut self.home else {
            return false;
        };
        let Some(stored) = watch.poll(|path, files, _| self.library.layers::<T>(path, files))
        else {
            return false;
        };
        let merged = self
            .disputes
            .merge(self.history.value(), &self.stored.value, &stored.value);
        self.history.step_to(merged);
        self.stored = stored;
        true
    }

    /// Equal for two drafts of the same preset.
    fn identity(&self) -> String {
        match &self.home {
            Home::BuiltIn => format!("built-in {}", self.name),
            Home::Detached => format!("detached {} {}", self.name, self.stored.value.to_value()),
            Home::File(watch) => real(watch.path()).display().to_string(),
        }
    }

    fn keep_unsaved(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(
                self.disputes
                    .edits(self.history.value(), &self.stored.value),
            );
        }
    }
}

impl<T: Tunable + Default + Clone + PartialEq> Drop for Draft<T> {
    fn drop(&mut self) {
        self.keep_unsaved();
    }
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// The same for every path to one file; for a missing file, as far as its folder tells.
fn real(path: &Path) -> PathBuf {
    path.canonicalize()
        .or_else(|_| relink::in_real_folder(path))
        .unwrap_or_else(|_| path.to_owned())
}
