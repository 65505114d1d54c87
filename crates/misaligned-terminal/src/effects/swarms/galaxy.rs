//! A spiral galaxy of many bodies.
//!
//! Every body pulls on the few heavy ones and is pulled by them. The pull of one star on another is
//! left out, which makes a step's cost linear. Gravity is that of a plane, falling as 1/r, which
//! gives the flat rotation curve of a real disc.

use crate::{
    effects::prelude::*,
    frame::plate::Plate,
    simulation::episode::{Episode, World},
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Galaxy>(
    "galaxy",
    EffectKind::Particles,
    "Thousands of stars wind into spiral arms, pulled by a core and two companions.",
)
.stills(&[2.0, 6.0, 11.0, 17.0]);

tunables! {
    struct Galaxy {
        /// The number of arms.
        arms: u8 = 2, 1..=6;
        /// How far the disc leans away from the viewer.
        tilt: f32 = 50.0, 0.0..=85.0, "°";
    }
}

/// The masses of the core and its companions, times the constant of gravity.
const HEAVY: [f32; 3] = [0.012, 0.000_25, 0.000_15];
/// The mass of all the stars together.
const DISC: f32 = 0.001;
/// The square of the distance within which a heavy body's pull fades.
const SOFTENING: f32 = 0.09;

#[derive(Clone, Copy)]
struct Body {
    place: [f32; 2],
    velocity: [f32; 2],
    mass: f32,
}

impl Body {
    /// A body on a circular orbit of the core.
    fn orbiting(radius: f32, turns: f32, mass: f32) -> Self {
        let (x, y) = (radius * cos(turns), radius * sin(turns));
        let spin = (HEAVY[0] / (radius * radius + SOFTENING)).sqrt();
        Self {
            place: [x, y],
            velocity: [-spin * y, spin * x],
            mass,
        }
    }
}

/// The heavy bodies, and then the stars.
#[derive(Default)]
struct Bodies(Vec<Body>);

impl Bodies {
    fn scatter(&mut self, stars: usize, arms: u8, dice: Dice) {
        let heavy = |n: usize| {
            Body::orbiting(
                0.65 * n as f32,
                dice.range(-1 - n as i64, 0.0, 1.0),
                HEAVY[n],
            )
        };
        let star = |n: usize| {
            let dice = dice.nth(n);
            let radius = dice
                .unit()
                .powf(if n.is_multiple_of(7) { 4.0 } else { 1.15 });
            let stray = dice.range(0, -1.0, 1.0).powi(3)
                * if n.is_multiple_of(3) {
                    1.0
                } else {
                    lerp(0.7, 0.2, unit(3.0 * radius))
                };
            let arm = (n % usize::from(arms)) as f32 + stray + dice.range(1, -0.05, 0.05);
            Body::orbiting(
                radius,
                arm / f32::from(arms) - 0.6 * radius,
                DISC / stars as f32,
            )
        };
        self.0.clear();
        self.0
            .extend((0..HEAVY.len()).map(heavy).chain((0..stars).map(star)));
    }
}

impl World for Bodies {
    const HERTZ: i64 = 30;
    const SECONDS: i64 = 20;
    type Rules = Galaxy;

    fn seed(&mut self, rules: &Galaxy, frame: &Frame, dice: Dice) {
        self.scatter((4 * frame.grid.size().area()).min(14_000), rules.arms, dice);
    }

    fn step(&mut self, _: &Galaxy) {
        let step = 1.0 / Self::HERTZ as f32;
        for first in 0..HEAVY.len() {
            let (before, others) = self.0.split_at_mut(first + 1);
            let (heavy, mut recoil) = (&mut before[first], [0.0; 2]);
            for body in others {
                let apart = [0, 1].map(|axis| heavy.place[axis] - body.place[axis]);
                let pull = step / (apart[0] * apart[0] + apart[1] * apart[1] + SOFTENING);
                for axis in 0..2 {
                    body.velocity[axis] += apart[axis] * pull * heavy.mass;
                    recoil[axis] += apart[axis] * pull * body.mass;
                }
            }
            heavy.velocity = [0, 1].map(|axis| heavy.velocity[axis] - recoil[axis]);
        }
        for body in &mut self.0 {
            body.place = [0, 1].map(|axis| body.place[axis] + step * body.velocity[axis]);
        }
    }
}

impl Effect for Galaxy {
    type State = (Episode<Bodies>, Plate);

    fn draw(&self, (episode, plate): &mut Self::State, frame: &mut Frame) {
        let (Bodies(bodies), light) = episode.reach(self, frame);
        let squash = self.tilt.to_radians().cos();
        let fit = (0.95 / squash).min(0.95 * frame.aspect());
        let light = light * 2.0 * frame.grid.size().area() as f32 / bodies.len() as f32;
        plate.clear(frame);
        for (index, body) in bodies.iter().enumerate() {
            let [x, y] = [0, 1].map(|axis| fit * (body.place[axis] - bodies[0].place[axis]));
            plate.expose(
                [x, y * squash - 0.12 * x],
                if index % 32 == 1 { 3.5 * light } else { light },
            );
        }
        plate.develop(frame);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The momentum across and down, and the angular momentum.
    fn momenta(bodies: &[Body]) -> [f32; 3] {
        let each = |&Body {
                        place: [x, y],
                        velocity: [u, v],
                        mass,
                    }: &Body| [u, v, x * v - y * u].map(|part| mass * part);
        [0, 1, 2].map(|part| bodies.iter().map(|body| each(body)[part]).sum())
    }

    #[test]
    fn momentum_is_kept_while_the_bodies_trade_it() {
        let mut bodies = Bodies::default();
        bodies.scatter(500, 2, Dice::new(5));
        let (before, core) = (momenta(&bodies.0), momenta(&bodies.0[..1]));
        (0..Bodies::HERTZ * Bodies::SECONDS).for_each(|_| bodies.step(&Galaxy::default()));
        let change =
            |a: [f32; 3], b: [f32; 3]| (0..3).map(|part| (a[part] - b[part]).abs()).sum::<f32>();
        assert!(change(before, momenta(&bodies.0)) < 1e-3 * change(core, momenta(&bodies.0[..1])));
    }
}
