//! The tunables of the sheet.

#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;
use misaligned_preset::tunables;

tunables! {
    /// The baked shape of Thought at high rate. Sizes are in half-widths of the rivulet.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
    pub struct SheetLook {
        /// How far apart the two paths swing.
        pub parting: f32 = 5.2, 0.0..=6.5, "";
        /// The half-width of the thinner path.
        pub minor_path: f32 = 0.38, 0.3..=0.9, "";
        /// The share of a cycle that is flat sheet, behind the window.
        pub web: f32 = 0.26, 0.1..=0.5, "";
        /// The half-width of the pressure lobe.
        pub lobe: f32 = 2.7, 1.0..=3.2, "";
        /// How far surface tension reaches between the paths.
        pub tension: f32 = 1.0, 0.3..=2.0, "";
        /// The frames between rivulet and open window.
        pub frames: u32 = 12, 8..=16, "frames";
        /// The width of a meshing cell.
        pub cell: f32 = 0.18, 0.08..=0.25, "";
    }
}
