//! A light at the end of a tunnel.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Halo>(
    "halo",
    EffectKind::Field,
    "A light in the centre, with rings that close in on it.",
);

tunables! {
    struct Halo {
        /// The radius of the light, where 1 reaches the top edge.
        radius: f32 = 0.15, 0.0..=8.0;
        /// How far it glows beyond that.
        glow: f32 = 0.4, 0.01..=8.0;
        /// Its brightness.
        level: f32 = 1.0, 0.0..=1.0;
        /// The brightness of the rings.
        rings: f32 = 0.6, 0.0..=1.0;
        /// How fast they close in; below 0 they spread.
        speed: f64 = 0.8, -4.0..=4.0, "rings/s";
    }
}

impl Effect for Halo {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let travel = phase(frame.motion, self.speed);
        frame.polar(|place| {
            let beyond = (place.radius - self.radius).max(0.0);
            let light = unit(1.0 - beyond / self.glow);
            let ring = swell(2.0 * place.log + travel);
            let wall = self.rings * (0.1 + 0.9 * ring * ring) / (1.0 + 0.9 * beyond * beyond);
            Sample::level(lerp(wall, 1.0, self.level * light * light))
        });
    }
}
