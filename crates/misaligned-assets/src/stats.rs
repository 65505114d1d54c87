use bevy::prelude::*;
use serde::Serialize;

use crate::{settings::lod::Level, warning::EffectWarning};

/// What the plugin drew in the last frame.
///
/// [`triangles`](Self::triangles), [`draws`](Self::draws) and [`upload_bytes`](Self::upload_bytes)
/// come from the renderer, a few frames late. Without one, the first is the estimate and the others are 0.
/// [`receive_render_stats`](crate::receive_render_stats) fetches them at once.
#[derive(Resource, Reflect, Serialize, Debug, Clone, Default, PartialEq)]
#[reflect(Resource, Default)]
#[non_exhaustive]
pub struct EffectStats {
    /// Roots that are not hidden, each counted once, at the level of its nearest point.
    pub roots: LevelCounts,
    /// Roots in view that the budget holds at a coarser level than their distance would give them.
    pub demoted_roots: u32,
    /// Triangles in the main passes of all cameras. Motes are not drawn as triangles.
    pub triangles: u64,
    /// An estimate of the triangles of close and medium liquid in view, which is known before the
    /// frame is drawn.
    #[serde(skip)]
    pub estimated_triangles: u64,
    /// Motes that the plumes in view are drawn with.
    pub motes: u32,
    /// The further motes that they would have without the budget.
    pub motes_over_budget: u32,
    /// Draw calls in the main passes of all cameras, not counting screens.
    pub draws: u32,
    /// Sets of baked frames in the cache.
    pub bakes: u32,
    /// The cell grids that were drawn for screens.
    pub grids: u32,
    /// The bytes of records and screen cells that were written to the device. It depends on earlier
    /// frames, so it is not serialised.
    #[serde(skip)]
    pub upload_bytes: u64,
    /// Whether a bake or a fit to level geometry is still running, and an older shape stands in for it.
    #[serde(skip)]
    pub baking: bool,
    /// Why the frame does not show all of its inputs, if it does not. A root's warning lasts until
    /// the root is despawned.
    #[serde(skip)]
    pub warning: Option<EffectWarning>,
    /// The distance that sets the level of the nearest root, in metres at a 45° field of view.
    pub lod_distance: Option<f32>,
}

impl EffectStats {
    /// The most [`bakes`](Self::bakes) that are kept, unless more are in use, so that going back to a
    /// recent look is instant.
    pub const MAX_BAKES: u32 = 4;
}

/// A count for each [`Level`].
#[derive(Reflect, Serialize, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
pub struct LevelCounts {
    /// At [`Level::Close`].
    pub close: u32,
    /// At [`Level::Medium`].
    pub medium: u32,
    /// At [`Level::Far`].
    pub far: u32,
}

impl LevelCounts {
    pub(crate) fn increment(&mut self, level: Level) {
        *match level {
            Level::Close => &mut self.close,
            Level::Medium => &mut self.medium,
            Level::Far => &mut self.far,
        } += 1;
    }
}
