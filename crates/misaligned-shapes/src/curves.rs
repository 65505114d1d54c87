//! The small curves that shapes are built from.

use crate::lanes::Real;

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be in either order.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    x.smoothstep(from, to)
}

/// A hill of height 1 that is flat at its feet, `from` and `to`.
#[inline]
pub fn hill(from: f32, to: f32, x: f32) -> f32 {
    x.hill(from, to)
}

/// The cubic smooth maximum. It equals `a.max(b)` where the two are `reach` or more apart.
#[inline]
pub fn smooth_max(a: f32, b: f32, reach: f32) -> f32 {
    a.smooth_max(b, Reach::new(reach))
}

/// The cubic smooth minimum.
#[inline]
pub fn smooth_min(a: f32, b: f32, reach: f32) -> f32 {
    a.smooth_min(b, Reach::new(reach))
}

/// How near two values must be for a smooth minimum or maximum to blend them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reach<T> {
    width: T,
    gain: T,
}

impl<T: Real> Reach<T> {
    #[inline(always)]
    pub fn new(width: T) -> Self {
        let gain = T::from(1.0) / (width.squared() * 6.0).at_least(f32::MIN_POSITIVE);
        Self { width, gain }
    }

    #[inline(always)]
    fn fillet(self, gap: T) -> T {
        let overlap = (self.width - gap.abs()).at_least(0.0);
        overlap.squared() * (overlap * self.gain)
    }
}

/// The curves, for any [`Real`].
pub(crate) trait Curves: Real {
    /// The share of the way from `from` to `to`, held between 0 and 1.
    #[inline(always)]
    fn ramp(self, from: f32, to: f32) -> Self {
        ((self - from) / (to - from)).at_least(0.0).at_most(1.0)
    }

    #[inline(always)]
    fn smoothstep(self, from: f32, to: f32) -> Self {
        let t = self.ramp(from, to);
        t * t * (t * -2.0 + 3.0)
    }

    /// A parabola of height 1 between `from` and `to`, and 0 beyond them.
    #[inline(always)]
    fn arch(self, from: f32, to: f32) -> Self {
        let t = self.ramp(from, to);
        t * 4.0 * (Self::from(1.0) - t)
    }

    #[inline(always)]
    fn hill(self, from: f32, to: f32) -> Self {
        let arch = self.arch(from, to);
        arch * arch * (arch * 0.65 + 0.35)
    }

    #[inline(always)]
    fn smooth_max(self, other: Self, reach: Reach<Self>) -> Self {
        self.at_least(other) + reach.fillet(self - other)
    }

    #[inline(always)]
    fn smooth_min(self, other: Self, reach: Reach<Self>) -> Self {
        self.at_most(other) - reach.fillet(self - other)
    }
}

impl<T: Real> Curves for T {}

/// The weights of the four knots around `t`, from 0 to 1, in a uniform cubic B-spline.
#[inline]
pub fn b_spline(t: f32) -> [f32; 4] {
    let s = 1.0 - t;
    let inner = |t: f32| 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    [s * s * s / 6.0, inner(t), inner(s), t * t * t / 6.0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smooth_maximum_adds_a_sixth_of_its_reach_at_a_tie_and_nothing_beyond() {
        assert!((smooth_max(1.0, 1.0, 0.6) - 1.1).abs() < 1e-6);
        assert_eq!(smooth_max(1.0, 0.4, 0.6), 1.0);
        assert_eq!(smooth_max(1.0, 1.0, 0.0), 1.0);
    }
}
