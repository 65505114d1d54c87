//! Wet ivory Thought, dry crimson Exposure and terminal screens for Bevy, at every zoom.
//!
//! # Getting started
//!
//! Add [`MaterialEffectsPlugin`], and spawn plain components beside a `Transform`. Such an entity
//! is a *root*.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use misaligned_assets::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, MaterialEffectsPlugin))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         let pool = commands.spawn(ThoughtPool::new(0.6)).id();
//!         let route = [Vec3::new(3.0, 0.0, 0.0), Vec3::new(3.0, 0.0, 3.0)];
//!         commands.spawn(ThoughtFlow::new(route, 0.7, 0.8).with_source(pool));
//!     })
//!     .run();
//! ```
//!
//! | Component | Shows |
//! |---|---|
//! | [`ThoughtFlow`] | Liquid on its way along a route |
//! | [`ThoughtPool`] | Liquid at rest, on the floor or in a [`Vessel`] |
//! | [`ExposureDust`] | A plume and its drift |
//! | [`ExposureTrail`] | Scuffs along a carrier's path |
//! | [`TerminalScreen`] | Demoscene layers on a mesh |
//!
//! Quantities run from 0 to 1. Write them whenever your game does, and they are eased. The plugin
//! never writes to these components and accumulates nothing: effects show state, and never own it.
//!
//! A root may also carry a [`LookOverride`], an [`EffectScale`], an [`EffectSeed`], [`SnapInputs`], a
//! [`LevelOverride`] and a [`LodPriority`]. It follows its `Visibility`, `RenderLayers` and
//! `NotShadowCaster`. The plugin gives it a [`ShownLevel`] and an [`EffectPhase`] to read.
//!
//! Mark level geometry with [`EffectSurface`], and the effects follow it. Liquid of one look merges
//! wherever it touches. [`FlowExtent`] wets part of a route, [`ExposureBurst`] is a one-shot cloud, and
//! [`EffectGeometry`] casts rays against what is drawn.
//!
//! Liquid and dust that do not change, and are not near a camera, cost no CPU time and no uploads.
//!
//! | Resource | Holds |
//! |---|---|
//! | [`EffectLook`] | Every art tunable, and the [`LodPolicy`]. [`LookFile`] loads it. |
//! | [`EffectClock`] | Pause, speed and seek |
//! | [`ForcedLevel`] | One [`Level`] for all roots |
//! | [`EffectStats`] | What was drawn. [`EffectDiagnosticsPlugin`] adds times. |
//!
//! # Troubleshooting
//!
//! - **Nothing is drawn.** All amounts default to 0. A route needs two distinct points.
//! - **The liquid is black.** It reflects the scene's light and never glows: add a light.
//! - **The liquid or the drift is hidden.** Mark the floor with [`EffectSurface`], or put the root and
//!   the route at its height.
//! - **It is coarse up close.** The budget in [`LodPolicy`] is spent, or another camera has
//!   [`LodCamera`].
//!
//! An input that is not finite or is out of range never stops the game. It is clamped or skipped,
//! with one warning that names the entity.

mod clock;
mod diagnostics;
mod exposure;
mod geometry;
mod instance;
mod lod;
#[cfg(feature = "picking")]
mod picking;
mod plugin;
mod render;
mod schedule;
mod screen;
mod settings;
#[cfg(test)]
mod shader_tests;
mod stats;
mod surface;
mod thought;
mod warning;

pub use clock::EffectClock;
pub use diagnostics::{EffectDiagnosticsPlugin, receive_render_stats};
pub use exposure::burst::ExposureBurst;
pub use exposure::components::{ExposureDust, ExposureTrail, Ground, TrailPoint};
pub use geometry::{EffectGeometry, EffectHit};
pub use instance::{
    phase::{EffectPhase, PhaseAnchor},
    root::{EffectScale, EffectSeed, SnapInputs},
};
pub use lod::components::{ForcedLevel, LevelOverride, LodCamera, LodPriority, ShownLevel};
pub use misaligned_preset::{Curve as LookCurve, Gradient as LookGradient, Rgb};
pub use misaligned_shapes::SheetLook;
/// The layers, moods and content that a [`TerminalScreen`] shows.
pub use misaligned_terminal as terminal;
#[cfg(feature = "picking")]
pub use picking::EffectPickingPlugin;
pub use plugin::MaterialEffectsPlugin;
pub use schedule::EffectSystems;
pub use screen::components::TerminalScreen;
pub use settings::{
    exposure::ExposureLook,
    lod::{Level, LodPolicy},
    look::{EffectLook, LookFile, LookOverride},
    screen::ScreenLook,
    thought::ThoughtLook,
};
pub use stats::{EffectStats, LevelCounts};
pub use surface::meshes::EffectSurface;
pub use thought::components::{FlowDirection, FlowExtent, ThoughtFlow, ThoughtPool, Vessel};
pub use warning::{EffectWarning, WarningKind};

/// The plugin, the components and the resources that most games use. No name in it clashes with
/// Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "picking")]
    pub use crate::EffectPickingPlugin;
    pub use crate::{
        EffectClock, EffectGeometry, EffectLook, EffectScale, EffectSeed, EffectStats,
        EffectSurface, ExposureBurst, ExposureDust, ExposureTrail, FlowDirection, FlowExtent,
        ForcedLevel, Ground, Level, LevelOverride, LodCamera, LodPriority, LookFile, LookOverride,
        MaterialEffectsPlugin, ShownLevel, SnapInputs, TerminalScreen, ThoughtFlow, ThoughtPool,
        TrailPoint, Vessel,
    };
}
