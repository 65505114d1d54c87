//! Flight down an endless textured tube.

use crate::{Polar, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Tunnel>(
    "tunnel",
    EffectKind::Field,
    "A surging flight down a textured tube that darkens with depth.",
)
.raster(Raster::Quadrant);

choices! {
    enum Texture {
        Xor = "xor",
        Plasma = "plasma",
    }
}

tunables! {
    struct Tunnel {
        /// The pattern on the wall.
        texture: Texture = Texture::Xor;
        /// The slowest speed of flight.
        speed: f64 = 0.25, -4.0..=4.0, "tiles/s";
        /// How much faster the flight gets at the peak of each 24-second surge.
        acceleration: f64 = 2.0, 0.0..=10.0, "×";
        /// The roll of the tube.
        spin: f64 = 0.025, -1.0..=1.0, "turns/s";
        /// How far the pattern winds with depth.
        twist: f32 = 0.04, -1.0..=1.0, "turns/tile";
    }
}

const TILES_AROUND: f32 = 4.0;
/// The depth in tiles of the wall at the top edge of the screen.
const DEPTH: f32 = 0.7;

/// `u XOR v` over a tile of 8×8 squares, from 0 to 1. `u` and `v` are in tiles.
#[inline]
fn xor(u: f32, v: f32) -> f32 {
    let square = |tiles: f32| (tiles * 8.0 + 12_582_912.0).to_bits() & 7;
    (square(u) ^ square(v)) as i32 as f32 / 7.0
}

impl Effect for Tunnel {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let travel = phase(surge(frame.motion, 24.0, self.acceleration), self.speed);
        let (roll, churn) = (phase(frame.motion, self.spin), phase(frame.motion, 0.11));
        let wall = |place: Polar| {
            let depth = DEPTH / place.radius;
            let u = (place.angle + roll + self.twist * depth) * TILES_AROUND;
            (u, depth + travel, smoothstep(0.02, 0.95, place.radius))
        };
        match self.texture {
            Texture::Xor => frame.polar(|place| {
                let (u, v, light) = wall(place);
                Sample::level((0.12 + 0.88 * xor(u, v)) * light)
            }),
            Texture::Plasma => frame.polar(|place| {
                let (u, v, light) = wall(place);
                let waves = sin(u + 0.3 * sin(v + churn)) + sin(2.0 * v + 0.25 * sin(u - churn));
                Sample::level(light * (0.56 + 0.23 * waves))
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_texture_is_u_xor_v_and_repeats() {
        assert_eq!(xor(5.0 / 8.0, 3.0 / 8.0), 6.0 / 7.0);
        assert_eq!(xor(5.0 / 8.0 - 2.0, 3.0 / 8.0 + 7.0), 6.0 / 7.0);
        assert_eq!(xor(0.25, 0.25), 0.0);
    }
}
