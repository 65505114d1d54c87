//! The hotkeys.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use super::{
    Desk,
    action::Action::{self, *},
    panel::{Errand, Panel},
};
use crate::preset::LevelChoice;

/// Some keys that belong together, what they do, and their actions.
pub struct Binding {
    /// Parted by spaces.
    pub keys: &'static str,
    pub help: &'static str,
    actions: &'static [Action],
}

const fn bind(keys: &'static str, help: &'static str, actions: &'static [Action]) -> Binding {
    Binding {
        keys,
        help,
        actions,
    }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = &[
    bind("1 2 3 4 5 6 7 8", "The built-in presets", &[BuiltIn(0), BuiltIn(1), BuiltIn(2), BuiltIn(3), BuiltIn(4), BuiltIn(5), BuiltIn(6), BuiltIn(7)]),
    bind("PageUp PageDown", "Step through all presets", &[StepPreset(-1), StepPreset(1)]),
    bind("[ ]", "Step through the terminal effects", &[StepEffect(-1), StepEffect(1)]),
    bind("Down Up", "Lower or raise the amounts", &[Amounts(-1.0), Amounts(1.0)]),
    bind("Left Right", "Lower or raise the rates", &[Rates(-1.0), Rates(1.0)]),
    bind("Ctrl+Z Ctrl+Shift+Z Ctrl+Y", "Undo, and redo", &[Undo, Redo, Redo]),
    bind("Ctrl+S Ctrl+Shift+S", "Save, and save as", &[Save, Ask(Errand::SaveAs)]),
    bind("Ctrl+O", "Open a preset or a picture", &[Ask(Errand::Open)]),
    bind("C", "Save a picture of the view", &[Snapshot]),
    bind("P B", "Pin the look as A, and flip between A and B", &[Pin, Flip]),
    bind("Q W E", "Force close, medium or far", &[Force(LevelChoice::Close), Force(LevelChoice::Medium), Force(LevelChoice::Far)]),
    bind("A", "Let distance pick the level", &[Force(LevelChoice::Auto)]),
    bind("L", "The three levels side by side", &[SideBySide]),
    bind("O", "Label each root with its level", &[ShowLevels]),
    bind("R", "Handles on the route", &[ShowRoute]),
    bind("F", "Go back to the preset's camera", &[Reframe]),
    bind("Space", "Pause", &[Pause]),
    bind(", .", "Step a frame back or on", &[StepFrame(-1.0), StepFrame(1.0)]),
    bind("- =", "Slower, or faster", &[StepSpeed(-1), StepSpeed(1)]),
    bind("T", "Loop a ramp of amount, then of rate", &[NextSweep]),
    bind("H", "Hide the panel", &[HidePanel]),
    bind("?", "List the keys", &[ListKeys]),
];

fn bound() -> impl Iterator<Item = (&'static str, Action)> {
    BINDINGS
        .iter()
        .flat_map(|binding| binding.keys.split(' ').zip(binding.actions.iter().copied()))
}

/// The first key that does something.
pub fn key_for(action: Action) -> Option<&'static str> {
    bound().find(|&(_, own)| own == action).map(|(key, _)| key)
}

/// The modifiers as each key came in. In a slow frame, they may be up again by its end.
#[derive(Default)]
pub struct Held {
    command: bool,
    shift: bool,
    alt: bool,
}

impl Held {
    /// What a key does: by its character, or failing that by its place, as on a Cyrillic layout.
    fn action(&self, key: &KeyboardInput) -> Option<Action> {
        let place = format!("{:?}", key.key_code);
        let place = ["Key", "Digit", "Arrow"]
            .iter()
            .fold(place.as_str(), |name, prefix| {
                name.trim_start_matches(prefix)
            });
        let character = match &key.logical_key {
            Key::Character(text) => text.to_uppercase(),
            _ => String::new(),
        };
        let is_latin = character.starts_with(|first: char| first.is_ascii_alphabetic());
        let modifiers = match (self.command && !self.alt, self.shift) {
            (true, true) => "Ctrl+Shift+",
            (true, false) => "Ctrl+",
            (false, _) => "",
        };
        let find = |name: &str| bound().find(|(key, _)| key.strip_prefix(modifiers) == Some(name));
        find(&character)
            .or_else(|| find(place).filter(|_| !is_latin))
            .map(|(_, action)| action)
    }
}

pub fn press(
    (mut keys, mut lost): (
        MessageReader<KeyboardInput>,
        MessageReader<KeyboardFocusLost>,
    ),
    panel: Res<Panel>,
    mut held: Local<Held>,
    mut commands: Commands,
) {
    if lost.read().count() > 0 {
        *held = default();
    }
    // A key may open a box to type in, and what follows it is then not for the lab.
    let mut is_typing = panel.is_typing;
    for key in keys.read() {
        let is_down = key.state.is_pressed();
        match key.key_code {
            KeyCode::ControlLeft
            | KeyCode::ControlRight
            | KeyCode::SuperLeft
            | KeyCode::SuperRight => held.command = is_down,
            _ if key.logical_key == Key::Control => held.command = is_down,
            KeyCode::ShiftLeft | KeyCode::ShiftRight => held.shift = is_down,
            KeyCode::AltLeft | KeyCode::AltRight => held.alt = is_down,
            _ if !is_down => {}
            _ => {
                let action = held
                    .action(key)
                    .filter(|action| !key.repeat || action.repeats());
                // No field has a use for the key that saves.
                let Some(action) =
                    action.filter(|&action| !is_typing || (action == Save && !panel.is_asking()))
                else {
                    continue;
                };
                if !key.repeat {
                    commands.queue(|world: &mut World| {
                        world.resource_mut::<Desk>().draft.finish_edit()
                    });
                }
                commands.queue(action);
                is_typing |= matches!(action, Ask(_));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_has_one_action() {
        assert!(
            BINDINGS
                .iter()
                .all(|binding| binding.keys.split(' ').count() == binding.actions.len())
        );
        assert!(bound().all(|(key, _)| bound().filter(|&(other, _)| other == key).count() == 1));
    }

    #[test]
    fn a_key_goes_by_its_letter_or_else_by_its_place() {
        let action = |command, key_code, text: &str| {
            let key = KeyboardInput {
                key_code,
                logical_key: Key::Character(text.into()),
                state: bevy::input::ButtonState::Pressed,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            };
            Held {
                command,
                ..default()
            }
            .action(&key)
        };
        assert_eq!(action(true, KeyCode::KeyW, "z"), Some(Undo));
        assert_eq!(action(true, KeyCode::KeyZ, "я"), Some(Undo));
        assert_eq!(action(false, KeyCode::Digit1, "&"), Some(BuiltIn(0)));
        assert_eq!(action(false, KeyCode::KeyW, "z"), None);
        assert_eq!(action(true, KeyCode::KeyC, "c"), None);
    }
}
