//! Waves, hashes and easing for effects.
//!
//! Angles and phases are in turns. Time is an `f64` until [`phase`] has wrapped it, so motion is as
//! smooth after a month as in the first second.

/// The fraction of a turn reached after `seconds` at `hertz`, from 0 to 1.
#[inline]
pub fn phase(seconds: f64, hertz: f64) -> f32 {
    (seconds * hertz).rem_euclid(1.0) as f32
}

/// The number of the tick that holds `seconds`, on a clock of `hertz`.
#[inline]
pub fn tick(seconds: f64, hertz: f64) -> i64 {
    // The nudge keeps a time such as 3 × (1/30) from rounding down into the tick before.
    (seconds * hertz + 1e-6).floor() as i64
}

/// Splits `seconds` into the number of whole periods past, and the fraction of the present one.
#[inline]
pub fn cycle(seconds: f64, period: f64) -> (i64, f32) {
    let periods = seconds / period;
    (periods.floor() as i64, periods.rem_euclid(1.0) as f32)
}

/// The signed distance from the nearest whole number, from −½ to ½, for `x` within ±2²².
#[inline]
pub fn offset(x: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0;
    x - ((x + ROUNDER) - ROUNDER)
}

/// The sine of an angle in turns, to within 0.0012. Loops over it vectorise.
#[inline]
pub fn sin(turns: f32) -> f32 {
    let x = offset(turns);
    let parabola = x * (8.0 - 16.0 * x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// The cosine of an angle in turns; see [`sin`].
#[inline]
pub fn cos(turns: f32) -> f32 {
    sin(turns + 0.25)
}

/// A sine lifted to run from 0 to 1.
#[inline]
pub fn swell(turns: f32) -> f32 {
    0.5 + 0.5 * sin(turns)
}

/// Clamps to 0…1. NaN gives 0.
#[inline]
pub fn unit(x: f32) -> f32 {
    let floored = if x > 0.0 { x } else { 0.0 };
    if floored < 1.0 { floored } else { 1.0 }
}

/// The value `share` of the way from `a` to `b`.
#[inline]
pub fn lerp(a: f32, b: f32, share: f32) -> f32 {
    a + (b - a) * share
}

/// Rises smoothly from 0 at `from` to 1 at `to`. `from` may be the greater.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let share = unit((x - from) * (1.0 / (to - from)));
    share * share * (3.0 - 2.0 * share)
}

/// Random numbers addressed by key, not drawn in order, so that any moment can be computed alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice(u64);

impl Dice {
    /// The dice of a seed.
    pub fn new(seed: u64) -> Self {
        Self(seed).at(0)
    }

    /// Independent dice for `key`.
    #[inline]
    pub fn at(self, key: i64) -> Self {
        // The SplitMix64 finaliser.
        let stride = (key as u64).wrapping_add(1);
        let mut z = (self.0).wrapping_add(stride.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(z ^ z >> 31)
    }

    /// Independent dice for an index.
    #[inline]
    pub fn nth(self, index: usize) -> Self {
        self.at(index as i64)
    }

    /// Sixty-four random bits.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A number from 0 up to 1.
    #[inline]
    pub fn unit(self) -> f32 {
        (self.0 >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// The number for `key`, from `low` up to `high`.
    #[inline]
    pub fn range(self, key: i64, low: f32, high: f32) -> f32 {
        lerp(low, high, self.at(key).unit())
    }

    /// An index below `count`; 0 if `count` is.
    #[inline]
    pub fn below(self, count: usize) -> usize {
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub fn pick<T: Copy>(self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Noise from 0 to 1 that varies smoothly with `x`, with one new value per unit.
    #[inline]
    pub fn noise(self, x: f64) -> f32 {
        let (knot, within) = cycle(x, 1.0);
        let (from, to) = (self.at(knot), self.at(knot.wrapping_add(1)));
        lerp(from.unit(), to.unit(), smoothstep(0.0, 1.0, within))
    }
}

/// The distance covered after `seconds` by something whose speed swells from 1 to `1 + gain` and
/// back in each `period`.
pub(crate) fn surge(seconds: f64, period: f64, gain: f64) -> f64 {
    let turn = std::f64::consts::TAU;
    let ripple = (turn * (seconds / period).rem_euclid(1.0)).sin() * period / turn;
    seconds + 0.5 * gain * (seconds - ripple)
}
