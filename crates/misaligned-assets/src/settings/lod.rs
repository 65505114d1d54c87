use bevy::prelude::*;
use misaligned_preset::{choices, tunables};

choices! {
    /// One of the three ways to draw an effect.
    #[derive(Reflect, PartialOrd, Ord)]
    #[type_path = "misaligned_assets::lod"]
    pub enum Level {
        /// Every gesture.
        Close = "close",
        /// Merged slugs or one rivulet, and fewer motes.
        Medium = "medium",
        /// A pulse along the route, and a stain under haze.
        Far = "far",
    }
}

tunables! {
    /// Where the levels swap, and how much of the finer two may be on screen.
    #[derive(Reflect)]
    #[reflect(Default)]
    #[type_path = "misaligned_assets::lod"]
    pub struct LodPolicy {
        /// The distance at which close gives way to medium, at a 45° vertical field of view.
        pub medium_from: f32 = 9.0, 0.5..=500.0, "m";
        /// The distance at which medium gives way to far. It is never less than `medium_from`.
        pub far_from: f32 = 24.0, 0.5..=2000.0, "m";
        /// The width of each swap, as a share of its distance.
        pub band: f32 = 0.25, 0.01..=1.0, "";
        /// The time that a forced level or the budget takes to fade a root by one level.
        pub fade: f32 = 0.35, 0.0..=5.0, "s";
        /// The most pools and cycles of flow at the close level.
        pub close_pieces: u32 = 48, 0..=10_000, "pieces";
        /// The most pools and cycles of flow at the medium level.
        pub medium_pieces: u32 = 480, 0..=100_000, "pieces";
        /// The most motes in close plumes.
        pub close_motes: u32 = 32_000, 0..=2_000_000, "motes";
        /// The most motes in medium plumes.
        pub medium_motes: u32 = 32_000, 0..=2_000_000, "motes";
        /// The most screens at the close level.
        pub close_screens: u32 = 12, 0..=1000, "screens";
        /// The most screens at the medium level.
        pub medium_screens: u32 = 96, 0..=10_000, "screens";
    }
}

impl LodPolicy {
    /// `far_from`, or `medium_from` if that is greater.
    pub(crate) fn get_far_from(&self) -> f32 {
        self.far_from.max(self.medium_from)
    }

    /// The distance beyond which distance alone gives the far level.
    pub(crate) fn get_far_swap_end(&self) -> f32 {
        self.get_far_from() * (1.0 + 0.5 * self.band)
    }
}
