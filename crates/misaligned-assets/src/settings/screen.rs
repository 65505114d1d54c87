use bevy::prelude::*;
use misaligned_preset::tunables;

tunables! {
    /// The glass and phosphor of terminal screens. What they show is each screen's own stack.
    #[derive(Reflect)]
    #[reflect(Default)]
    #[type_path = "misaligned_assets::screen::look"]
    pub struct ScreenLook {
        /// The brightness of the phosphor. It does not depend on the camera's exposure.
        pub brightness: f32 = 1.35, 0.0..=10.0, "×";
        /// The depth of the scanlines.
        pub scanlines: f32 = 0.22, 0.0..=1.0, "";
        /// The share of each cell's light that spreads to its neighbours.
        pub glow: f32 = 0.14, 0.0..=1.0, "";
        /// How much darker the corners are.
        pub vignette: f32 = 0.3, 0.0..=1.0, "";
        /// How strongly the glass reflects the room's lights.
        pub glass: f32 = 0.2, 0.0..=1.0, "";
        /// The time between pictures at the medium level.
        pub medium_refresh: f32 = 0.2, 0.0..=2.0, "s";
        /// The least time between updates of the glow at the far level.
        pub far_refresh: f32 = 1.5, 0.0..=30.0, "s";
    }
}

impl ScreenLook {
    /// The greatest factor by which `screen.wesl` multiplies the light of a cell, at its centre.
    pub(crate) fn get_peak_gain(&self) -> f32 {
        self.brightness * (1.0 + 0.16 * self.vignette)
    }
}
