//! Opening and saving, and what has to be said about them.

use std::path::PathBuf;

use bevy_egui::egui::{self, Button, Ui};
use misaligned_preset::{SaveError, Side};

use super::Lab;
use crate::window::{
    Desk,
    action::Action,
    desk::{self, Notice},
    shelf::Shelf,
    view::MOST_FORCED_MACHINES,
};

/// What a path is wanted for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Errand {
    Open,
    SaveAs,
    ExportLook,
}

impl Errand {
    /// Its title, what it takes, and what a new file's name ends in.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Open => [
                "Open",
                "A preset, or a PNG that the lab wrote. You can also drop one on the window.",
                "",
            ],
            Self::SaveAs => [
                "Save as",
                "The file holds only what differs from its base.",
                ".toml",
            ],
            Self::ExportLook => [
                "Export look",
                "Everything that ships, for a game's LookFile.",
                ".look.toml",
            ],
        }
    }
}

pub struct Dialog {
    errand: Errand,
    path: String,
    is_new: bool,
    /// Whether a file is in the way, and has been pointed out.
    is_taken: bool,
    problem: String,
}

impl Dialog {
    pub fn new(errand: Errand, desk: &Desk) -> Self {
        let path = match errand {
            Errand::Open => PathBuf::new(),
            _ => Shelf::suggest(desk.draft.name(), desk.draft.path(), errand.words()[2]),
        };
        Self {
            errand,
            path: path.to_string_lossy().into(),
            is_new: true,
            is_taken: false,
            problem: String::new(),
        }
    }

    /// Returns whether the errand is done.
    fn run(&mut self, lab: &mut Lab, overwrite: bool) -> bool {
        // A path that is copied from a file manager may come in quotes.
        let typed = self.path.trim().trim_matches('"');
        let typed = match (typed.strip_prefix("~/"), dirs::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest).to_string_lossy().into(),
            _ => typed.to_owned(),
        };
        let ending = self.errand.words()[2];
        let path = PathBuf::from(match typed.to_lowercase().ends_with(ending) {
            true => typed.clone(),
            false => format!("{}{ending}", typed.trim_end_matches(".toml")),
        });
        let result = match self.errand {
            _ if typed.is_empty() => return false,
            Errand::Open => {
                lab.commands.queue(desk::open(typed));
                return true;
            }
            Errand::SaveAs => lab.desk.save(Some(&path), overwrite),
            Errand::ExportLook => lab.desk.export_look(&path, overwrite),
        };
        self.is_taken = matches!(result, Err(SaveError::Exists(_)));
        if let Err(error) = &result {
            (self.problem, lab.desk.notice) = (error.to_string(), None);
        }
        result.is_ok()
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, context: &egui::Context, lab: &mut Lab) -> bool {
        let [title, help, _] = self.errand.words();
        let modal = egui::Modal::new("path".into()).show(context, |ui| {
            ui.set_width(380.0);
            ui.heading(title);
            ui.weak(help);
            let id = egui::Id::new("typed path");
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.path)
                    .id(id)
                    .desired_width(f32::INFINITY),
            );
            if field.has_focus() {
                self.is_new = false;
            } else {
                field.request_focus();
                // egui clears the selection of a field that it shows without focus.
                if self.is_new {
                    super::tunables::select_all(context, id, &self.path);
                }
            }
            if field.changed() {
                (self.is_taken, self.problem) = (false, String::new());
            }
            ui.colored_label(ui.visuals().error_fg_color, &self.problem);
            ui.horizontal(|ui| {
                let goes = ui.button(title).clicked()
                    || ui.input(|input| input.key_pressed(egui::Key::Enter));
                let replaces = self.is_taken && ui.button("Replace it").clicked();
                ui.button("Cancel").clicked() || ((goes || replaces) && self.run(lab, replaces))
            })
            .inner
        });
        modal.inner || modal.should_close()
    }
}

pub fn bar(ui: &mut Ui, lab: &mut Lab) {
    ui.add_space(6.0);
    let draft = &lab.desk.draft;
    let (is_dirty, can_undo, can_redo) = (draft.is_dirty(), draft.can_undo(), draft.can_redo());
    let name = format!(
        "{}{}",
        draft.name(),
        if is_dirty { " (unsaved)" } else { "" }
    );
    ui.horizontal(|ui| {
        lab.button(ui, "<", "The preset before", Action::StepPreset(-1));
        lab.button(ui, ">", "The next preset", Action::StepPreset(1));
        let list = egui::ComboBox::from_id_salt("preset")
            .selected_text(name)
            .width(230.0)
            .height(500.0)
            .truncate();
        let list = list.show_ui(ui, |ui| {
            for entry in lab.desk.shelf.entries() {
                if ui.selectable_label(false, entry.name).clicked() {
                    lab.commands.queue(desk::open(entry.source));
                }
            }
        });
        if list.response.clicked() {
            let Desk { draft, shelf, .. } = &mut *lab.desk;
            shelf.restock(draft.path());
        }
        lab.button(ui, "?", "List the keys", Action::ListKeys);
    });
    ui.horizontal(|ui| {
        lab.button(
            ui,
            "Open",
            "Open a preset or a picture",
            Action::Ask(Errand::Open),
        );
        lab.button(ui, "Save", "Save the preset", Action::Save);
        lab.button(
            ui,
            "Save as",
            "Save to another file",
            Action::Ask(Errand::SaveAs),
        );
        lab.button(
            ui,
            "Export look",
            "Write the look alone, for a game",
            Action::Ask(Errand::ExportLook),
        );
        lab.button(
            ui,
            "Picture",
            "Save a picture of the view, with its recipe",
            Action::Snapshot,
        );
    });
    ui.horizontal(|ui| {
        lab.offer(ui, Button::new("Undo"), can_undo, "Undo", Action::Undo);
        lab.offer(ui, Button::new("Redo"), can_redo, "Redo", Action::Redo);
        lab.offer(
            ui,
            Button::new("Revert"),
            is_dirty,
            "Drop the unsaved edits",
            Action::Revert,
        );
        ui.separator();
        lab.button(
            ui,
            "Pin A",
            "Keep this look, screen and light to compare with",
            Action::Pin,
        );
        let (has_pinned, is_flipped) = (lab.desk.has_pinned(), lab.desk.shows_pinned());
        lab.offer(
            ui,
            Button::new("Show A").selected(is_flipped),
            has_pinned,
            "Flip between A and your edits",
            Action::Flip,
        );
        lab.offer(
            ui,
            Button::new("Use A"),
            has_pinned,
            "Give this preset A's look",
            Action::AdoptPinned,
        );
    });
    ui.separator();
}

/// Notices, errors and conflicts, at the top of the stage.
pub fn messages(context: &egui::Context, stage: egui::Rect, lab: &mut Lab) {
    let draft = &lab.desk.draft;
    let mut errors: Vec<String> = [
        draft
            .error()
            .map(|error| format!("{error}\nThe last good version stays up.")),
        draft.recovery_error().map(String::from),
        draft
            .value()
            .terminal
            .stack()
            .check()
            .err()
            .map(|error| format!("terminal: {error}\nThe last good screen stays up.")),
    ]
    .into_iter()
    .flatten()
    .collect();
    if lab.scene.side_by_side != lab.view.side_by_side
        || lab.view.level.is_some_and(|level| level != lab.scene.level)
    {
        errors.extend((lab.scene.roots > MOST_FORCED_MACHINES).then(|| {
            format!("Close and medium can be forced on at most {MOST_FORCED_MACHINES} machines.")
        }));
    }
    let mut done = None;
    match &lab.desk.notice {
        Some(Notice::Failed(text)) => errors.push(text.clone()),
        Some(Notice::Done(text)) => done = Some(text.clone()),
        None => {}
    }
    let conflicts = draft.conflicts();
    if errors.is_empty() && conflicts.is_empty() && done.is_none() {
        return;
    }
    egui::Area::new("messages".into())
        .fixed_pos(stage.min + egui::Vec2::splat(8.0))
        .show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width((stage.width() - 32.0).max(100.0));
                for error in errors {
                    ui.colored_label(ui.visuals().error_fg_color, error);
                }
                if done.is_some_and(|text| {
                    ui.add(egui::Label::new(text).sense(egui::Sense::click()))
                        .clicked()
                }) {
                    lab.desk.notice = None;
                }
                for conflict in conflicts {
                    ui.colored_label(
                        ui.visuals().warn_fg_color,
                        format!("{} was changed both here and in the file.", conflict.key),
                    );
                    ui.horizontal_wrapped(|ui| {
                        for (whose, value, side) in [
                            ("Keep mine", &conflict.mine, Side::Mine),
                            ("Take the file's", &conflict.theirs, Side::Theirs),
                        ] {
                            if ui
                                .add(Button::new(format!("{whose}: {value}")).truncate())
                                .clicked()
                            {
                                lab.desk.travel(|draft| draft.resolve(&conflict.key, side));
                            }
                        }
                    });
                }
            });
        });
}
