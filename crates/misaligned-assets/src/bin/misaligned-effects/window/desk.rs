//! The preset that is being edited, the one that it is compared with, and their files.

use std::path::{Path, PathBuf};

use bevy::{platform::collections::HashMap, prelude::*};
use misaligned_assets::terminal::Params;
use misaligned_capture::output::is_png;
use misaligned_preset::{Draft, SaveError, to_toml, write_atomic};
use misaligned_stage::Failure;

use super::{shelf::Shelf, view};
use crate::{
    preset::{LIBRARY, Preset},
    request::{self, Request},
};

/// What the last action had to say.
pub enum Notice {
    Done(String),
    Failed(String),
}

#[derive(Resource)]
pub struct Desk {
    pub draft: Draft<Preset>,
    /// Look A. The draft is B.
    pinned: Option<Preset>,
    is_flipped: bool,
    /// Those of the terminal effects that have been left.
    parameters: HashMap<&'static str, Params>,
    pub notice: Option<Notice>,
    pub shelf: Shelf,
}

/// Where unsaved edits are kept.
fn recovery_folder() -> PathBuf {
    let state = dirs::state_dir().or_else(dirs::data_local_dir);
    state
        .unwrap_or_else(std::env::temp_dir)
        .join("misaligned/unsaved")
}

/// Opens a built-in, a shot name, a preset file or a picture.
pub fn draft_of(source: &str) -> Result<Draft<Preset>, Failure> {
    let recovery = recovery_folder();
    let (_, file, level) = request::find(source)?;
    if level.is_some() || is_png(file.as_ref()) {
        let Request { name, preset, .. } = Request::named(source)?;
        return Ok(Draft::detached(LIBRARY, &name, preset, Some(&recovery)));
    }
    Ok(Draft::open(LIBRARY, file, Some(&recovery))?)
}

/// Gives `preset` what A and B can differ in: the look, the screen and the light.
fn dress(preset: &mut Preset, like: &Preset) {
    preset.look = like.look.clone();
    preset.terminal = like.terminal.clone();
    preset.stage = like.stage.clone();
}

impl Desk {
    pub fn new(draft: Draft<Preset>) -> Self {
        let mut desk = Self {
            draft,
            pinned: None,
            is_flipped: false,
            parameters: default(),
            notice: None,
            shelf: default(),
        };
        desk.greet();
        desk
    }

    fn greet(&mut self) {
        self.shelf.restock(self.draft.path());
        self.is_flipped = false;
        self.parameters.clear();
        self.notice = self
            .draft
            .was_recovered()
            .then(|| Notice::Done("Your unsaved edits are back. Revert drops them.".into()));
    }

    /// Passes a changed copy of the preset to the draft. An edit is always seen, so it leaves A.
    pub fn edit(&mut self, change: impl FnOnce(&mut Preset)) {
        let mut preset = self.draft.value().clone();
        change(&mut preset);
        let old = &self.draft.value().terminal;
        if preset.terminal.effect != old.effect {
            // Parameters belong to one effect, and are there again when it is.
            self.parameters
                .insert(old.effect.name(), old.params.clone());
            preset.terminal.params = self
                .parameters
                .get(preset.terminal.effect.name())
                .cloned()
                .unwrap_or_default();
        }
        if preset.terminal != *old
            && old.stack().check().is_ok()
            && let Err(error) = preset.terminal.stack().check()
        {
            self.notice = Some(Notice::Failed(error.to_string()));
        } else if preset != *self.draft.value() {
            self.draft.edit(preset);
            (self.is_flipped, self.notice) = (false, None);
        }
    }

    /// Moves through the draft's history.
    pub fn travel(&mut self, step: impl FnOnce(&mut Draft<Preset>)) {
        step(&mut self.draft);
        (self.is_flipped, self.notice) = (false, None);
    }

    /// The preset with A's look, if that is showing.
    pub fn shown(&self) -> Preset {
        let mut preset = self.draft.value().clone();
        if let Some(pinned) = self.pinned.as_ref().filter(|_| self.is_flipped) {
            dress(&mut preset, pinned);
        }
        preset
    }

    pub fn has_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    pub fn shows_pinned(&self) -> bool {
        self.is_flipped
    }

    pub fn pin(&mut self) {
        (self.pinned, self.is_flipped) = (Some(self.draft.value().clone()), false);
        self.notice = Some(Notice::Done(
            "Pinned as A. Make a change, and press B to flip.".into(),
        ));
    }

    pub fn flip(&mut self) {
        self.is_flipped = self.has_pinned() && !self.is_flipped;
        self.notice =
            (!self.has_pinned()).then(|| Notice::Failed("Pin a look first, with P.".into()));
    }

    pub fn adopt_pinned(&mut self) {
        if let Some(pinned) = self.pinned.clone() {
            self.parameters.insert(
                pinned.terminal.effect.name(),
                pinned.terminal.params.clone(),
            );
            self.edit(|preset| dress(preset, &pinned));
        }
    }

    /// Saves to `path`, or else to the preset's own file, and says how it went.
    pub fn save(&mut self, path: Option<&Path>, overwrite: bool) -> Result<(), SaveError> {
        let saved = match path {
            Some(path) => self.draft.save_as(path, overwrite),
            None => self.draft.save(),
        };
        self.notice = match (&saved, self.draft.path()) {
            (Ok(()), Some(path)) => Some(Notice::Done(format!("Saved {}", path.display()))),
            (Ok(()) | Err(SaveError::NeedsPath), _) => None,
            (Err(error), _) => Some(Notice::Failed(error.to_string())),
        };
        self.shelf.restock(self.draft.path());
        saved
    }

    /// Writes the look alone, as a game loads it.
    pub fn export_look(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        let written =
            match path.exists() && !overwrite {
                true => Err(SaveError::Exists(path.into())),
                false => write_atomic(path, to_toml(&self.draft.value().look).as_bytes()).map_err(
                    |cause| SaveError::Unwritable {
                        path: path.into(),
                        cause,
                    },
                ),
            };
        self.notice = Some(match &written {
            Ok(()) => Notice::Done(format!("Saved {}", path.display())),
            Err(error) => Notice::Failed(error.to_string()),
        });
        written
    }
}

/// Puts another preset on the desk. The unsaved edits of the old one wait for its return.
pub fn open(source: String) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let mut desk = world.resource_mut::<Desk>();
        desk.draft.finish_edit();
        if desk.draft.is_dirty() && desk.draft.recovery_error().is_some() {
            desk.notice = Some(Notice::Failed(
                "Save or revert first: these edits cannot be kept otherwise.".into(),
            ));
            return;
        }
        // The old draft lets go of its unsaved edits first, in case this is the same preset.
        let stand_in = Draft::detached(LIBRARY, "", Preset::default(), None);
        let opened = draft_of(&source).and_then(|_| {
            desk.draft = stand_in;
            draft_of(&source)
        });
        match opened {
            Ok(draft) => {
                desk.draft = draft;
                desk.greet();
                view::start(world, &source);
            }
            Err(failure) => desk.notice = Some(Notice::Failed(failure.to_string())),
        }
    }
}

pub fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.queue(open(path_buf.to_string_lossy().into()));
        }
    }
}

pub fn poll(mut desk: ResMut<Desk>) {
    if desk.draft.poll() {
        desk.is_flipped = false;
        desk.notice = Some(Notice::Done("Reloaded, as the file has changed.".into()));
    }
}
