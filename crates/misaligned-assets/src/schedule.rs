use bevy::prelude::*;

/// The plugin's work, in order. It runs in [`PostUpdate`], once transforms and visibility have
/// been propagated. Inputs written before [`Prepare`](Self::Prepare) show in the same frame.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectSystems {
    /// Advances the clock, and reads the look, the cameras and the roots that changed.
    Prepare,
    /// Validates the inputs that changed, and writes their records.
    Read,
    /// Finds the roots near a camera, shares out the budget among them, and fades their levels.
    Level,
    /// Plans the frame's compute passes and draws, and draws the grids of screens.
    Shape,
    /// [`EffectStats`](crate::EffectStats) is complete afterwards.
    Submit,
}

/// Steps within the [`EffectSystems`].
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum InternalSystems {
    /// Marks the roots whose queries against level geometry have finished.
    ReceiveFits,
    /// Frees the records of the roots that were hidden or removed.
    FreeSlots,
    /// Effects report the distance and the cost of the active roots.
    Claim,
    /// The order of these two fixes the order of the items and the bins.
    PlanLiquid,
    PlanDust,
}
