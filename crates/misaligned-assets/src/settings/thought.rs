use bevy::prelude::*;
use misaligned_preset::{Curve, Rgb, tunables};
use misaligned_shapes::SheetLook;

tunables! {
    /// The shape, motion and surface of Thought.
    #[derive(Reflect)]
    #[reflect(Default)]
    #[type_path = "misaligned_assets::thought::look"]
    pub struct ThoughtLook {
        /// The width of a rivulet at amount 1.
        pub width: f32 = 0.3, 0.02..=0.6, "m";
        /// The radius of a pool on the floor at amount 1.
        pub pool_radius: f32 = 0.74, 0.1..=3.0, "m";
        /// The depth that surface tension holds a wide pool at.
        pub depth: f32 = 0.13, 0.02..=0.4, "m";
        /// The speed of a flow at rate 1.
        pub speed: f32 = 0.9, 0.0..=10.0, "m/s";
        /// The length of one cycle: two slugs, or one sheet, window and lobe.
        pub cycle: f32 = 2.3, 0.5..=6.0, "m";
        /// How far a slug drags its filament before it snaps.
        pub viscosity: f32 = 0.5, 0.0..=1.0, "";
        /// For each rate, how far slugs have joined into a rivulet.
        pub joining: Curve = Curve(vec![[0.0, 0.0], [0.22, 0.0], [0.5, 1.0], [1.0, 1.0]]);
        /// For each rate, how far the rivulet has strained into a sheet with a window.
        pub straining: Curve = Curve(vec![[0.0, 0.0], [0.5, 0.0], [0.78, 1.0], [1.0, 1.0]]);
        /// How open a travelling window is through half a breath. It plays there and back.
        pub breathing: Curve = Curve(vec![[0.0, 1.0], [0.4, 1.0], [1.0, 0.38]]);
        /// The distance in which a window opens and seals once.
        pub breath: f32 = 3.4, 1.0..=20.0, "cycles";
        /// How far the liquid strays from its route, in widths.
        pub meander: f32 = 0.32, 0.0..=1.0, "";
        /// The radius that a route's corners are rounded to.
        pub corner_radius: f32 = 0.7, 0.05..=3.0, "m";
        /// How uneven the outline of a pool is.
        pub wobble: f32 = 0.68, 0.0..=1.0, "";
        /// The strength of the ripples that arriving liquid makes in a pool.
        pub ripples: f32 = 0.5, 0.0..=1.0, "";
        /// The main colour.
        pub ivory: Rgb = Rgb::hex(0xF9F2E5);
        /// The colour of the broad bands.
        pub silver: Rgb = Rgb::hex(0xB2B7BD);
        /// The colour of the thin veins.
        pub gunmetal: Rgb = Rgb::hex(0x3E434B);
        /// How much of the surface the bands and veins cover.
        pub marbling: f32 = 0.52, 0.0..=1.0, "";
        /// How far the bands are stretched along the flow. At 1 they run straight.
        pub anisotropy: f32 = 0.5, 0.0..=1.0, "";
        /// From glazed porcelain at 0 to a mirror at 1.
        pub metallic: f32 = 0.8, 0.0..=1.0, "";
        /// The blur of highlights.
        pub roughness: f32 = 0.12, 0.05..=1.0, "";
        /// The brightness of the reflected softboxes, against a white floor in the same light.
        pub softboxes: f32 = 3.2, 0.0..=20.0, "×";
        /// How dark the floor is where the liquid touches it.
        pub contact: f32 = 0.75, 0.0..=1.0, "";
        /// The high-rate sheet. A change bakes it again.
        pub sheet: SheetLook = SheetLook::default();
    }
}

impl ThoughtLook {
    /// The share of its half-height by which liquid's widest point stands above the floor. The
    /// rest is cut off by the floor, which leaves the overhang of a liquid that does not wet it.
    pub(crate) const LIFT: f32 = 0.3;

    /// The half-height of liquid that is `half_width` wide: round when small, and flat when large.
    pub(crate) fn get_half_height(&self, half_width: f32) -> f32 {
        let most = self.depth / (1.0 + Self::LIFT);
        half_width * most / (half_width * half_width + most * most).sqrt()
    }
}
