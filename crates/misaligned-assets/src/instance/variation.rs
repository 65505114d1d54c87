//! Repeatable randomness that can be looked up at any index, in any order.

use misaligned_shapes::curves::b_spline;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

/// A source of numbers that makes one root, or one feature of it, unlike the others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Variation(u32);

/// A seed that differs between positions.
pub(crate) fn get_position_seed(position: [f32; 3]) -> u64 {
    position.into_iter().fold(0, |seed, coordinate| {
        seed.rotate_left(21).wrapping_mul(31) ^ u64::from(coordinate.to_bits())
    })
}

impl Variation {
    pub fn from_seed(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed).next_u32())
    }

    /// An independent variation for a numbered part.
    pub fn derive(self, index: i64) -> Self {
        let mut bits =
            (u64::from(self.0) << 32) ^ (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ (bits >> 31)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        bits = (bits ^ (bits >> 29)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        Self((bits >> 32) as u32)
    }

    /// The state, as `variation.wesl` takes it.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The `index`th number from 0 up to 1.
    pub fn sample_unit(self, index: i64) -> f32 {
        (self.derive(index).0 >> 8) as f32 / (1 << 24) as f32
    }

    /// The `index`th number from −1 up to 1.
    pub fn sample_signed(self, index: i64) -> f32 {
        self.sample_unit(index) * 2.0 - 1.0
    }

    /// A wave, mostly within ±1, that turns about once for each unit of `x`, with continuous curvature.
    pub fn sample_wave(self, x: f64) -> f32 {
        let cell = x.floor();
        let (index, t) = (cell as i64, (x - cell) as f32);
        let knot = |i: i64| {
            let swing = if i & 1 == 0 { 0.6 } else { -0.6 };
            swing + self.sample_signed(i)
        };
        1.4 * b_spline(t)
            .iter()
            .zip(index - 1..)
            .map(|(weight, i)| weight * knot(i))
            .sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_fill_the_unit_interval_evenly() {
        let variation = Variation::from_seed(3);
        let mut bins = [0; 10];
        (-5000..5000).for_each(|i| bins[(variation.sample_unit(i) * 10.0) as usize] += 1);
        assert!(
            bins.iter().all(|count| (900..1100).contains(count)),
            "{bins:?}"
        );
    }

    #[test]
    fn the_wave_is_continuous_after_three_days_of_travel() {
        let variation = Variation::from_seed(3);
        let jump = variation.sample_wave(259_200.001) - variation.sample_wave(259_199.999);
        assert!(jump.abs() < 0.01);
    }
}
