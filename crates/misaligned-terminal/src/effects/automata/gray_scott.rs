//! The Gray–Scott model of reaction and diffusion.

use crate::{
    effects::prelude::*,
    simulation::episode::{Episode, World},
    simulation::{lattice::Lattice, stretch::Stretch},
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<GrayScott>(
    "gray-scott",
    EffectKind::Automaton,
    "Two chemicals react and diffuse, and a few drops grow into coral or dividing spots.",
)
.raster(Raster::Quadrant)
.stills(&[2.0, 6.0, 12.0, 26.0]);

tunables! {
    struct GrayScott {
        /// The rate at which the first chemical is fed in. 0.035 makes spots.
        feed: f32 = 0.055, 0.01..=0.1;
        /// The rate at which the second is removed. 0.065 makes spots.
        kill: f32 = 0.062, 0.04..=0.07;
    }
}

/// How fast each chemical diffuses, in sites squared a step.
const DIFFUSION: [f32; 2] = [0.16, 0.08];
/// Amounts are kept above this, as arithmetic on tinier numbers is very slow.
const TRACE: f32 = 1e-9;
/// The side of a drop, in sites.
const DROP: usize = 6;

#[derive(Default)]
struct Dish {
    now: [Lattice; 2],
    /// Working memory for the Laplacians.
    spread: [Lattice; 2],
}

impl Dish {
    fn pour(&mut self, size: [usize; 2], dice: Dice) {
        for [u, v] in [&mut self.now, &mut self.spread] {
            u.reset(size, 1.0);
            v.reset(size, TRACE);
        }
        let [u, v] = &mut self.now;
        for drop in (0..2 + size[0] * size[1] / 1100).map(|drop| dice.nth(drop)) {
            let [left, top] = [0, 1].map(|axis| drop.nth(axis).below(size[axis]));
            for site in 0..DROP * DROP {
                let index = u.index(
                    (left + site % DROP) % size[0],
                    (top + site / DROP) % size[1],
                );
                (u.values[index], v.values[index]) = (0.5, drop.range(site as i64, 0.22, 0.34));
            }
        }
        self.now.iter_mut().for_each(Lattice::wrap);
    }
}

impl World for Dish {
    const HERTZ: i64 = 180;
    const SECONDS: i64 = 30;
    type Rules = GrayScott;

    fn seed(&mut self, _: &GrayScott, frame: &Frame, dice: Dice) {
        self.pour(Lattice::size_for(frame, 3, [160, 72]), dice);
    }

    fn step(&mut self, &GrayScott { feed, kill }: &GrayScott) {
        let ([u, v], [spread_u, spread_v]) = (&mut self.now, &mut self.spread);
        u.laplacian(spread_u);
        v.laplacian(spread_v);
        let spreads = spread_u.values.iter().zip(&spread_v.values);
        for ((u, v), (spread_u, spread_v)) in u.values.iter_mut().zip(&mut v.values).zip(spreads) {
            let reaction = *u * *v * *v;
            *u += DIFFUSION[0] * spread_u - reaction + feed * (1.0 - *u);
            *v = (*v + DIFFUSION[1] * spread_v + reaction - (feed + kill) * *v).max(TRACE);
        }
        self.now.iter_mut().for_each(Lattice::wrap);
    }
}

impl Effect for GrayScott {
    type State = (Episode<Dish>, [Stretch; 1]);

    fn draw(&self, (episode, stretch): &mut Self::State, frame: &mut Frame) {
        let (Dish { now: [_, v], .. }, light) = episode.reach(self, frame);
        Lattice::paint(frame, [v], stretch, |[amounts], samples| {
            for (sample, amount) in samples.iter_mut().zip(amounts) {
                *sample = Sample::level(light * (0.03 + amount * (0.5 + 6.0 * amount)));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size of each separate patch of the second chemical, after 10,000 steps.
    fn patches(feed: f32, kill: f32) -> Vec<usize> {
        let mut dish = Dish::default();
        dish.pour([64, 64], Dice::new(1));
        (0..10_000).for_each(|_| dish.step(&GrayScott { feed, kill }));
        let v = &dish.now[1];
        let mut wet: Vec<_> = (0..64 * 64)
            .map(|at| v.values[v.index(at % 64, at / 64)] > 0.2)
            .collect();
        let flood = |start| {
            let (mut open, mut size) = (vec![start], 0);
            while let Some(at) = open.pop() {
                if std::mem::take::<bool>(&mut wet[at]) {
                    size += 1;
                    let beside = |(dx, dy)| (at + dx) % 64 + (at / 64 + dy) % 64 * 64;
                    open.extend([(1, 0), (63, 0), (0, 1), (0, 63)].map(beside));
                }
            }
            size
        };
        (0..64 * 64).map(flood).filter(|&size| size > 0).collect()
    }

    #[test]
    fn five_drops_divide_into_spots_where_coral_would_join_up() {
        let spots = patches(0.035, 0.065);
        assert!(
            spots.len() > 15 && spots.iter().all(|&size| size < 80),
            "{spots:?}"
        );
        assert!(patches(0.055, 0.062).iter().any(|&size| size > 300));
    }
}
