//! What the stage's monitors show.

use bevy::prelude::*;
use misaligned_assets::{
    TerminalScreen,
    terminal::{Layer, Mood, Terminal},
};

use super::Scene;

pub const STATUS_LAYER_COUNT: usize = 2;

/// The layers that put a machine's text over the preset's own.
fn create_status_layers() -> Result<[Layer; STATUS_LAYER_COUNT]> {
    Ok([
        Layer::named("grade")?.with("gain", 0.45),
        Layer::named("content")?,
    ])
}

#[derive(Component, Clone, Copy)]
#[require(TerminalScreen)]
pub(super) enum Programme {
    /// The preset's `[terminal]` table.
    Preset,
    /// That table, with a machine's own text over it.
    Status {
        machine: u64,
        load: Vec2,
    },
    Rain,
    Console,
}

impl Programme {
    fn settings(self, preset: &Terminal) -> Result<Terminal> {
        // The side monitors take the preset's palette and mood, and nothing else.
        let side = |effect: &str| -> Result<Terminal> {
            let Terminal {
                palette,
                ref colors,
                mood,
                ..
            } = *preset;
            Ok(Terminal {
                effect: effect.parse()?,
                columns: 48,
                rows: 18,
                palette,
                colors: colors.clone(),
                mood,
                ..default()
            })
        };
        match self {
            Self::Preset => Ok(preset.clone()),
            Self::Rain => side("rain"),
            Self::Console => side("breathing"),
            Self::Status { machine, load } => Ok(Terminal {
                text: format!(
                    "UNIT {:05}\n\nLOAD {:3.0}%\nRATE {:3.0}%\n{}",
                    machine + 1,
                    100.0 * load.x,
                    100.0 * load.y,
                    preset.text
                ),
                layers: preset
                    .layers
                    .iter()
                    .cloned()
                    .chain(create_status_layers()?)
                    .collect(),
                mood: Mood {
                    arousal: (preset.mood.arousal + 1.6 * load.y - 0.8).clamp(-1.0, 1.0),
                    ..preset.mood
                },
                ..preset.clone()
            }),
        }
    }
}

pub(super) fn feed(
    scene: Res<Scene>,
    mut monitors: Query<(Ref<Programme>, &mut TerminalScreen)>,
    mut shown: Local<Terminal>,
) -> Result {
    let is_new = std::mem::replace(&mut *shown, scene.terminal.clone()) != scene.terminal;
    for (programme, mut screen) in monitors
        .iter_mut()
        .filter(|(programme, _)| is_new || programme.is_added())
    {
        screen.set_if_neq(TerminalScreen::from(&programme.settings(&scene.terminal)?));
    }
    Ok(())
}
