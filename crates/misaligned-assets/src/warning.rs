//! Reports that a frame does not show all of its inputs.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

use bevy::prelude::*;

/// A reason why a frame differs from its inputs. A game runs on, and the plugin logs it once.
/// A tool that needs a complete image checks [`EffectStats::warning`](crate::EffectStats::warning).
#[derive(Reflect, Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectWarning {
    /// The input or the limit that is the cause.
    pub kind: WarningKind,
    /// The value, its limit and the consequence, in English.
    pub message: String,
}

/// The cause of an [`EffectWarning`].
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A root's input is not finite or is out of range, and was clamped or skipped.
    Input,
    /// A flow's route is too long or has too many points, and is not drawn.
    Route,
    /// A screen's stack is invalid, and the screen keeps its last valid inputs or is dark.
    Stack,
    /// The effects exceed the memory for their records, and some are not drawn.
    RecordMemory,
    /// The screens in view exceed the memory for their cells, and some show only their mean colour.
    CellMemory,
    /// The adapter lacks a capability, and nothing is drawn.
    Adapter,
}

impl EffectWarning {
    pub(crate) fn new(kind: WarningKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }
}

impl fmt::Display for EffectWarning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// The warnings that last beyond one frame.
#[derive(Resource, Default)]
pub(crate) struct Warnings {
    /// Set while the adapter cannot draw the effects.
    pub adapter: Option<EffectWarning>,
    /// The first warning of each root.
    by_root: BTreeMap<Entity, EffectWarning>,
}

impl Warnings {
    pub fn get_first(&self) -> Option<&EffectWarning> {
        self.adapter.as_ref().or(self.by_root.values().next())
    }

    pub fn remove_root(&mut self, root: Entity) {
        self.by_root.remove(&root);
    }

    /// Logs a problem with `root`, unless one has been logged for it.
    pub fn warn_once(&mut self, root: Entity, kind: WarningKind, message: impl fmt::Display) {
        self.by_root.entry(root).or_insert_with(|| {
            let consequence = match kind {
                WarningKind::Route => "; the flow is not drawn",
                WarningKind::Stack => "; the screen keeps its last valid inputs, or is dark",
                WarningKind::RecordMemory => "; the root is not drawn",
                _ => "",
            };
            warn!("effect root {root}: {message}{consequence}");
            EffectWarning::new(kind, message)
        });
    }

    /// Clamps the input `name` of `root` to `range`. NaN becomes the value nearest to 0.
    pub fn clamp_input(
        &mut self,
        root: Entity,
        name: &str,
        value: f32,
        range: RangeInclusive<f32>,
    ) -> f32 {
        if range.contains(&value) {
            return value;
        }
        let (min, max) = range.into_inner();
        let message = format_args!("{name} is {value}, outside {min} to {max}; it is clamped");
        self.warn_once(root, WarningKind::Input, message);
        if value.is_nan() { 0.0 } else { value }.clamp(min, max)
    }

    /// Clamps an input that runs from 0 to 1.
    pub fn clamp_quantity(&mut self, root: Entity, name: &str, value: f32) -> f32 {
        self.clamp_input(root, name, value, 0.0..=1.0)
    }
}
