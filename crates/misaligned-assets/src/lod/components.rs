use bevy::prelude::*;

use crate::settings::lod::Level;

/// Lets this camera drive LOD. While no active camera has it, all 3D cameras do.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets::lod::viewers"]
pub struct LodCamera;

/// Forces every root to one level, whatever the distance and the budget. `None` is automatic.
#[derive(Resource, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Resource, Default)]
#[type_path = "misaligned_assets::lod"]
pub struct ForcedLevel(pub Option<Level>);

/// Forces this root to one level. It wins over [`ForcedLevel`].
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Component)]
#[type_path = "misaligned_assets::lod"]
pub struct LevelOverride(pub Level);

/// Roots with a higher priority are served first from the budget. The default is 0.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets::lod"]
pub struct LodPriority(pub i32);

/// The level that a root's nearest point was last drawn at. The plugin adds it and writes it.
///
/// Under an orthographic or a narrow lens, a root that is well outside the view counts as far.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets::lod"]
pub struct ShownLevel(pub(super) Level);

impl ShownLevel {
    /// The level. During a fade, it is the one that shows more, and it does not flap.
    pub fn get(self) -> Level {
        self.0
    }
}

impl Default for ShownLevel {
    fn default() -> Self {
        Self(Level::Far)
    }
}
