//! A tile of cloudy noise, for flames and haze.

use std::sync::LazyLock;

use crate::math::{Dice, lerp, smoothstep};

const SIDE: usize = 128;
/// Each octave's lattice spacing in texels, and its weight.
const OCTAVES: [(usize, f32); 3] = [(16, 0.45), (8, 0.35), (4, 0.2)];

/// One row of the tile, which repeats along its length.
#[derive(Clone, Copy)]
pub(crate) struct CloudRow(&'static [f32; SIDE]);

impl CloudRow {
    /// Row `y`. The tile repeats, so any number will do.
    pub(crate) fn new(y: i64) -> Self {
        static TILE: LazyLock<Vec<[f32; SIDE]>> = LazyLock::new(|| {
            (0..SIDE)
                .map(|y| std::array::from_fn(|x| cloud(x, y)))
                .collect()
        });
        Self(&TILE[y as usize % SIDE])
    }

    /// The noise at column `x`, from 0 to 1 and ½ on average.
    #[inline]
    pub(crate) fn at(self, x: usize) -> f32 {
        self.0[x % SIDE]
    }
}

fn cloud(x: usize, y: usize) -> f32 {
    let octave = |&(spacing, weight): &(usize, f32)| {
        let knots = SIDE / spacing;
        let knot = |dx: usize, dy: usize| {
            let dice = Dice::new(spacing as u64).nth((x / spacing + dx) % knots);
            dice.nth((y / spacing + dy) % knots).unit()
        };
        let within = |at: usize| smoothstep(0.0, spacing as f32, (at % spacing) as f32);
        let across = |dy| lerp(knot(0, dy), knot(1, dy), within(x));
        weight * lerp(across(0), across(1), within(y))
    };
    smoothstep(0.15, 0.85, OCTAVES.iter().map(octave).sum())
}
