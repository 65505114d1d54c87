//! A plane cut through the Mandelbulb.

use wide::f32x8;

use crate::{Quality, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Mandelbulb>(
    "mandelbulb",
    EffectKind::Field,
    "A turning slice of the 3D fractal: a void inside a bright rim, in a purple glow.",
)
.raster(Raster::Braille);

tunables! {
    struct Mandelbulb {
        /// The power of the iteration. The bulb has one lobe fewer around its axis.
        power: u8 = 8, 2..=12;
        /// The depth of detail at full quality.
        iterations: u8 = 7, 3..=24;
        /// The magnification.
        zoom: f32 = 1.0, 0.4..=4.0, "×";
    }
}

/// The squared radius past which a point has escaped.
const BAILOUT: f32 = 4.0;
/// The points that are iterated together.
const LANES: usize = 8;

type Complex = (f32x8, f32x8);
type Points = [f32x8; 3];

#[inline(always)]
fn times((a, b): Complex, (c, d): Complex) -> Complex {
    (a * c - b * d, a * d + b * c)
}

/// A complex number to a power above 0.
#[inline(always)]
fn raise(base: Complex, power: u8) -> Complex {
    let mut result = base;
    for bit in (0..power.ilog2()).rev() {
        result = times(result, result);
        if power >> bit & 1 == 1 {
            result = times(result, base);
        }
    }
    result
}

/// The spherical power: the radius is raised to `power`, and both angles are multiplied by it.
/// Two complex powers do that without trigonometry.
#[inline(always)]
fn spherical_power([x, y, z]: Points, power: u8) -> Points {
    let from_axis = (x * x + y * y + 1e-12).sqrt();
    let (height, out) = raise((z, from_axis), power);
    let inverse = 1.0 / from_axis;
    let (east, north) = raise((x * inverse, y * inverse), power);
    [out * east, out * north, height]
}

/// The base-2 logarithm of a positive number, to within 0.09.
#[inline(always)]
fn rough_log2(x: f32) -> f32 {
    x.to_bits() as i32 as f32 / 8_388_608.0 - 127.0
}

#[inline(always)]
fn square([x, y, z]: Points) -> f32x8 {
    x * x + y * y + z * z
}

/// For each seed, the steps that its orbit took and its last squared radius.
#[inline(always)]
fn orbits(seeds: Points, power: u8, iterations: u8) -> [f32x8; 2] {
    let (mut points, mut steps, mut last) = (seeds, f32x8::ZERO, square(seeds));
    for _ in 1..iterations {
        let moves = last.simd_le(f32x8::splat(BAILOUT));
        if moves.none() {
            break;
        }
        let [x, y, z] = spherical_power(points, power);
        points = [x + seeds[0], y + seeds[1], z + seeds[2]];
        last = moves.select(square(points), last);
        steps += moves & f32x8::ONE;
    }
    [steps, last]
}

/// The smoothed number of iterations that an orbit survived, and whether it then escaped.
#[inline(always)]
fn escape_time(steps: f32, square: f32, power: u8) -> (f32, bool) {
    let overshoot = rough_log2(rough_log2(square) / 2.0) * (1.0 / rough_log2(power.into()));
    (steps + 1.0 - overshoot, square > BAILOUT)
}

impl Effect for Mandelbulb {
    /// The steps and the last squared radius of each pixel in a row.
    type State = [Vec<f32>; 2];

    fn draw(&self, [steps, squares]: &mut Self::State, frame: &mut Frame) {
        let [roll, nod, rise, shimmer] =
            [0.008, 0.017, 0.029, 0.15].map(|hertz| phase(frame.motion, hertz));
        let (tilt, height) = (0.25 * swell(nod - 0.25), 0.5 * sin(rise) * sin(rise) + 0.12);
        let reach = 1.04 / self.zoom / frame.aspect().min(1.0);
        let (roll, tilt) = (
            (cos(roll) * reach, sin(roll) * reach),
            (cos(tilt), sin(tilt)),
        );
        let [roll, tilt] = [roll, tilt].map(|(cos, sin)| (f32x8::splat(cos), f32x8::splat(sin)));
        let on_slice = move |xs: f32x8, y: f32| {
            let (u, v) = times((xs, f32x8::splat(y)), roll);
            let (v, w) = times((v, f32x8::splat(height)), tilt);
            [u, v, w]
        };
        let most = if frame.quality == Quality::Full {
            u8::MAX
        } else {
            5
        };
        let (power, iterations) = (self.power, self.iterations.min(most));
        frame.rows(|row, samples| {
            steps.clear();
            squares.clear();
            for xs in row.xs.chunks(LANES) {
                let xs = f32x8::from_array(std::array::from_fn(|lane| xs[lane.min(xs.len() - 1)]));
                let [taken, last] = orbits(on_slice(xs, row.y), power, iterations);
                steps.extend(taken.to_array());
                squares.extend(last.to_array());
            }
            for (sample, (&steps, &square)) in samples.iter_mut().zip(steps.iter().zip(&*squares)) {
                let (time, escaped) = escape_time(steps, square, power);
                let glow = 0.49 * unit(time / 1.8) * (0.75 + 0.25 * sin(3.0 * time + shimmer));
                let level = glow + 0.65 * smoothstep(1.6, 4.2, time);
                *sample = Sample::level(if escaped { level } else { 0.0 });
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_is_the_spherical_one() {
        let [x, y, z] = [0.3f32, -0.5, 0.7];
        let (point, radius) = ([x, y, z].map(f32x8::splat), x.hypot(y).hypot(z));
        for power in 2..=12 {
            let n = f32::from(power);
            let (theta, phi) = (n * (z / radius).acos(), n * y.atan2(x));
            let expected = [
                theta.sin() * phi.cos(),
                theta.sin() * phi.sin(),
                theta.cos(),
            ];
            for (actual, expected) in spherical_power(point, power).into_iter().zip(expected) {
                assert!((actual.to_array()[0] - radius.powf(n) * expected).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn the_axis_leaves_the_set_where_the_real_multibrot_does() {
        // On the axis the map is z⁸ + c, bounded from −2^(1/7) = −1.104 to 7 / 8^(8/7) = 0.650.
        let heights = [0.0, 0.64, -1.09, 0.3, 0.7, -1.12, 1.5, 3.0];
        let [_, last] = orbits(
            [f32x8::ZERO, f32x8::ZERO, f32x8::from_array(heights)],
            8,
            24,
        );
        let escaped = last.to_array().map(|square| escape_time(0.0, square, 8).1);
        assert_eq!(
            escaped,
            [false, false, false, false, true, true, true, true]
        );
    }
}
