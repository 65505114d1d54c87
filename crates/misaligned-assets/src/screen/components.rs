use bevy::prelude::*;
use misaligned_terminal::{Content, Mood, Size, Stack, Terminal};
use serde::{Deserialize, Serialize};

use super::state::ScreenState;
use crate::{instance::root::Root, lod::state::Lod};

/// Shows terminal effects on this entity's `Mesh3d`, which needs UVs and no material of its own.
///
/// UV (0, 0) is the top left of the grid. Cells are twice as tall as they are wide, so glyphs keep
/// their shape on a mesh of the grid's [`Size::aspect`].
///
/// Screens with equal inputs and the same [`EffectSeed`](crate::EffectSeed), or none, show the
/// same image and share the work of drawing it.
#[derive(Component, Reflect, Serialize, Deserialize, Debug, Clone, PartialEq)]
#[reflect(opaque, Component, Default, Clone, Serialize, Deserialize)]
#[require(Root, Lod, ScreenState)]
#[type_path = "misaligned_assets::screen"]
pub struct TerminalScreen {
    /// The columns and rows of the grid.
    pub size: Size,
    /// The layers that are drawn.
    pub stack: Stack,
    /// How the machine behind the screen feels. It drives speed, noise and the like.
    pub mood: Mood,
    /// The text, which shows wherever a layer uses it.
    pub content: Content,
    /// Holds a sequence at this share of its length, from 0 to 1, in place of playing it in time.
    pub progress: Option<f32>,
    /// Change this to any other number to wake the screen from its ambient scene. New content
    /// wakes it too.
    pub activity: u64,
}

impl TerminalScreen {
    /// A screen of the default size that shows `stack`.
    pub fn new(stack: Stack) -> Self {
        Self { stack, ..default() }
    }

    /// Sets the [`content`](Self::content) to plain `text`.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        Self {
            content: Content::from_text(text),
            ..self
        }
    }
}

impl Default for TerminalScreen {
    fn default() -> Self {
        Self::from(&Terminal::default())
    }
}

/// The screen that a preset's `[terminal]` table describes.
impl From<&Terminal> for TerminalScreen {
    fn from(terminal: &Terminal) -> Self {
        Self {
            size: terminal.size(),
            stack: terminal.stack(),
            mood: terminal.mood,
            content: terminal.content(),
            progress: None,
            activity: 0,
        }
    }
}
