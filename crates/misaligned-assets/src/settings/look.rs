use bevy::prelude::*;
use misaligned_preset::tunables;

use super::{exposure::ExposureLook, lod::LodPolicy, screen::ScreenLook, thought::ThoughtLook};

tunables! {
    /// How all effects look. Change the resource at any time, or load it with [`LookFile`].
    #[derive(Resource, Asset, Reflect)]
    #[reflect(Resource, Default)]
    #[type_path = "misaligned_assets::look"]
    pub struct EffectLook {
        /// The time in which a shown amount or rate catches up with its input.
        pub easing: f32 = 0.4, 0.0..=5.0, "s";
        /// The liquid.
        pub thought: ThoughtLook = ThoughtLook::default();
        /// The dust.
        pub exposure: ExposureLook = ExposureLook::default();
        /// The screens.
        pub screen: ScreenLook = ScreenLook::default();
        /// Which level is drawn where.
        pub lod: LodPolicy = LodPolicy::default();
    }
}

/// Keeps the [`EffectLook`] resource equal to a loaded `.look.toml` file, through reloads too.
#[derive(Resource, Reflect, Debug, Clone)]
#[reflect(Resource)]
#[type_path = "misaligned_assets::look"]
pub struct LookFile(pub Handle<EffectLook>);

/// Draws this root with another look than the [`EffectLook`] resource, such as a faction's or a
/// selection highlight. Its [`lod`](EffectLook::lod) and its screen refresh periods are ignored, as
/// the LOD policy is global.
///
/// Until the asset has loaded, the root has the global look. Roots with different looks share their
/// draws, unless their [`sheet`](ThoughtLook::sheet) differs.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets"]
pub struct LookOverride(pub Handle<EffectLook>);
