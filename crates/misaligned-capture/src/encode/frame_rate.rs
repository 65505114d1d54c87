//! Frame rates, including fractional ones such as 29.97.

use std::{fmt, str::FromStr, time::Duration};

use misaligned_preset::parse_number;

/// From 1 to 1000 frames per second, in steps of 0.001.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FrameRate {
    millihertz: u32,
}

impl FrameRate {
    /// The lowest rate.
    pub const MIN: Self = Self { millihertz: 1_000 };
    /// The highest rate.
    pub const MAX: Self = Self {
        millihertz: 1_000_000,
    };
    /// GIF delays are in centiseconds, and viewers lengthen any delay below 2.
    pub const MAX_FOR_GIF: Self = Self { millihertz: 50_000 };

    /// Rounds `fps` to the nearest step.
    ///
    /// # Errors
    ///
    /// If `fps` is outside [`MIN`](Self::MIN) to [`MAX`](Self::MAX).
    pub fn new(fps: f64) -> Result<Self, String> {
        let (min, max) = (Self::MIN, Self::MAX);
        if !(min.to_fps()..=max.to_fps()).contains(&fps) {
            return Err(format!(
                "{fps} is out of range; expected {min} to {max} frames per second"
            ));
        }
        Ok(Self {
            millihertz: (fps * 1000.0).round() as u32,
        })
    }

    /// The rate in frames per second.
    pub fn to_fps(self) -> f64 {
        f64::from(self.millihertz) / 1000.0
    }

    /// The start time of a frame, rounded down to a nanosecond.
    pub fn get_start_time(self, frame_index: u32) -> Duration {
        Duration::from_secs(u64::from(frame_index) * 1000) / self.millihertz
    }

    /// The fraction of two `u16` that is nearest to one frame's duration in seconds.
    pub(super) fn get_apng_delay(self) -> (u16, u16) {
        let fps = self.to_fps();
        let fractions = (1..=1000_u16).map_while(|numerator| {
            let denominator = (f64::from(numerator) * fps).round() as u32;
            Some((numerator, u16::try_from(denominator).ok()?))
        });
        let get_error = |&(numerator, denominator): &(u16, u16)| {
            (f64::from(denominator) / f64::from(numerator) - fps).abs()
        };
        fractions
            .min_by(|a, b| get_error(a).total_cmp(&get_error(b)))
            .expect("a numerator of 1 fits at every valid rate")
    }

    /// A frame's delay in centiseconds. Start times are rounded, so errors do not accumulate.
    pub(super) fn get_gif_delay(self, frame_index: u32) -> u16 {
        let get_start = |index: u32| (f64::from(index) * 100.0 / self.to_fps()).round();
        (get_start(frame_index + 1) - get_start(frame_index)) as u16
    }
}

impl FromStr for FrameRate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(parse_number(text)?)
    }
}

impl fmt::Display for FrameRate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_fps().fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_and_fractional_rates_have_exact_timing() {
        for (text, apng_delay, frame_count, seconds) in [
            ("30", (1, 30), 30, 1),
            ("29.97", (100, 2997), 2997, 100),
            ("23.976", (125, 2997), 2997, 125),
            ("12.5", (2, 25), 25, 2),
        ] {
            let rate: FrameRate = text.parse().unwrap();
            assert_eq!(rate.to_string(), text);
            assert_eq!(rate.get_apng_delay(), apng_delay);
            assert_eq!(
                rate.get_start_time(frame_count),
                Duration::from_secs(seconds)
            );
            let gif_delays = (0..frame_count).map(|index| u64::from(rate.get_gif_delay(index)));
            assert_eq!(gif_delays.sum::<u64>(), seconds * 100);
        }
        assert_eq!(FrameRate::new(999.999).unwrap().get_apng_delay(), (1, 1000));
    }

    #[test]
    fn an_invalid_rate_names_the_cause() {
        for (text, expected) in [
            ("0", "1 to 1000"),
            ("nan", "1 to 1000"),
            ("29,97", "`29.97`"),
        ] {
            let message = text.parse::<FrameRate>().unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }
}
