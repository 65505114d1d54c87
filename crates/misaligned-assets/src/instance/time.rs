//! Times and phases as `time.wesl` reads them. Their precision does not depend on their magnitude.

use bytemuck::{Pod, Zeroable};

/// A time as whole seconds, modulo 2³², and a fraction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SplitTime {
    seconds: u32,
    fraction: f32,
}

impl SplitTime {
    pub fn from_seconds(seconds: f64) -> Self {
        let whole = seconds.floor();
        Self {
            // The offset moves the wrap-around from 0 to ±68 years.
            seconds: (whole as i64 + (1 << 31)) as u32,
            fraction: (seconds - whole) as f32,
        }
    }

    /// The seconds since `earlier`, which is within 68 years.
    pub fn subtract(self, earlier: Self) -> f32 {
        self.seconds.wrapping_sub(earlier.seconds).cast_signed() as f32
            + (self.fraction - earlier.fraction)
    }
}

/// A number of cycles that grows linearly with time. Both fields are 32.32 fixed-point numbers, with
/// the fraction first, and the shader's arithmetic on them wraps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Phase {
    base: [u32; 2],
    frequency: [u32; 2],
}

fn convert_to_fixed_point(value: f64) -> u64 {
    (value * 2f64.powi(32)).round() as i128 as u64
}

impl Phase {
    /// The phase that is `cycles` at `time`, and grows by `frequency` in each second.
    pub fn new(time: f64, cycles: f64, frequency: f64) -> Self {
        let fixed_frequency = convert_to_fixed_point(frequency);
        let at_whole_second = convert_to_fixed_point(cycles - frequency * (time - time.floor()));
        let seconds = u64::from(SplitTime::from_seconds(time).seconds);
        let base = at_whole_second.wrapping_sub(fixed_frequency.wrapping_mul(seconds));
        let split_words = |value: u64| [value as u32, (value >> 32) as u32];
        Self {
            base: split_words(base),
            frequency: split_words(fixed_frequency),
        }
    }
}
