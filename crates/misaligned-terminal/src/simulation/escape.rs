//! The iteration `z² + c` that the Mandelbrot and Julia sets share.

use wide::f64x4;

use crate::{Frame, Sample};

/// A complex number: the real part and the imaginary.
pub(crate) type Complex = [f64; 2];

/// Orbits are followed this many at a time, which lets the processor overlap them.
const LANES: usize = 4;
/// The square of the radius past which an orbit has escaped.
const BAILOUT: f64 = 256.0;

#[inline]
pub(crate) fn times([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

#[inline]
pub(crate) fn plus([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a + c, b + d]
}

/// For each start and constant, the steps until it escapes, with a smooth fraction. `None` if it
/// has not after `most`.
#[inline]
pub(crate) fn escape(orbits: [(Complex, Complex); LANES], most: u32) -> [Option<f32>; LANES] {
    let [mut x, mut y] = [0, 1].map(|part| f64x4::from_array(orbits.map(|(z, _)| z[part])));
    let [real, imaginary] = [0, 1].map(|part| f64x4::from_array(orbits.map(|(_, c)| c[part])));
    let (mut steps, mut last, mut bound) = (f64x4::ZERO, f64x4::ZERO, !f64x4::ZERO);
    for _ in 0..most {
        let (xx, yy) = (x * x, y * y);
        last = bound.select(xx + yy, last);
        steps += bound & f64x4::ONE;
        (x, y) = (xx - yy + real, (x + x) * y + imaginary);
        bound &= (xx + yy).simd_lt(f64x4::splat(BAILOUT));
        if bound.none() {
            break;
        }
    }
    let (steps, last) = (steps.to_array(), last.to_array());
    std::array::from_fn(|lane| {
        let overshoot = || (last[lane] as f32).log2().log2();
        (last[lane] >= BAILOUT).then(|| steps[lane] as f32 + 3.0 - overshoot())
    })
}

/// Fills the frame. `orbit` gives a place's start and constant, and `shade` colours its steps.
#[inline]
pub(crate) fn paint(
    frame: &mut Frame,
    most: u32,
    orbit: impl Fn(Complex) -> (Complex, Complex),
    shade: impl Fn(f32) -> Sample,
) {
    frame.rows(|row, samples| {
        for (xs, samples) in row.xs.chunks(LANES).zip(samples.chunks_mut(LANES)) {
            let start = |lane: usize| orbit([xs[lane.min(xs.len() - 1)].into(), row.y.into()]);
            for (sample, steps) in samples
                .iter_mut()
                .zip(escape(std::array::from_fn(start), most))
            {
                *sample = steps.map_or(Sample::level(0.0), &shade);
            }
        }
    });
}

/// The colour of a place whose orbit lasts `steps`. It is half way up the ramp at `near`, and never
/// turns back, so that detail finer than a pixel reads as light and not as noise.
#[inline]
pub(crate) fn glow(steps: f32, near: f32) -> Sample {
    let steps = steps.max(0.0);
    Sample::level(0.02 + 1.15 * steps / (steps + 1.3 * near))
}
