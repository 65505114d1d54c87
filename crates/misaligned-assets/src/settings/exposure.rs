use bevy::prelude::*;
use misaligned_preset::{Curve, Gradient, Rgb, tunables};

tunables! {
    /// The shape, motion and colour of Exposure.
    #[derive(Reflect)]
    #[reflect(Default)]
    #[type_path = "misaligned_assets::exposure::look"]
    pub struct ExposureLook {
        /// The motes in a close plume at amount 1.
        pub motes: u32 = 16_000, 0..=100_000, "motes";
        /// The share of those that a medium plume keeps. They grow to make up for the rest.
        pub medium_share: f32 = 0.15, 0.02..=1.0, "";
        /// The size of a usual mote. A few are much larger.
        pub mote_size: f32 = 0.009, 0.001..=0.1, "m";
        /// The longest time from a mote's birth until it has settled.
        pub life: f32 = 6.0, 1.0..=30.0, "s";
        /// How high the plume rises at emission 1.
        pub height: f32 = 1.95, 0.1..=10.0, "m";
        /// How far the plume spreads from its middle.
        pub spread: f32 = 0.5, 0.0..=5.0, "m";
        /// The speed of the eddies that the motes share.
        pub turbulence: f32 = 0.3, 0.0..=2.0, "m/s";
        /// The width of an eddy.
        pub eddy_size: f32 = 0.6, 0.1..=5.0, "m";
        /// How fast motes tumble.
        pub tumble: f32 = 0.7, 0.0..=5.0, "turns/s";
        /// The time that the trail of a mote spans. One mote in six has one.
        pub trails: f32 = 0.09, 0.0..=0.5, "s";
        /// The density of the haze, and of its shadow.
        pub haze: f32 = 0.5, 0.0..=1.0, "";
        /// The length of the drift at residue 1.
        pub drift_length: f32 = 3.8, 0.2..=20.0, "m";
        /// The width of the drift at residue 1.
        pub drift_width: f32 = 2.0, 0.1..=10.0, "m";
        /// For each residue, the drift's share of its full length and width.
        pub drift_growth: Curve = Curve(vec![[0.0, 0.3], [0.2, 0.527], [0.5, 0.731], [1.0, 1.0]]);
        /// How strongly the wind has streaked the drift.
        pub streaks: f32 = 0.7, 0.0..=1.0, "";
        /// The distance from one scuff of a trail to the next.
        pub stride: f32 = 0.36, 0.1..=2.0, "m";
        /// The colours of motes and drift, from the darkest to the lightest.
        pub colors: Gradient = Gradient(vec![(0.0, Rgb::hex(0x48131A)), (1.0, Rgb::hex(0x851C27))]);
        /// The colour of the haze.
        pub haze_color: Rgb = Rgb::hex(0x922428);
    }
}
