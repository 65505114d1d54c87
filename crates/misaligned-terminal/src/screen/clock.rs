//! The presentation time of frames whose caller gives none.

use std::time::Instant;

/// The most by which the presentation time may run slower than real time.
const MAX_SLOWDOWN: f64 = 4.0;

/// Measures real time between frames.
///
/// While the effect time advances more slowly than real time, the clock follows it, down to
/// `1 / MAX_SLOWDOWN` of real time. That is stricter for a live display, and keeps a recording that
/// renders more slowly than it will play within the limit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PresentationClock {
    /// The real time and the effect time of the previous frame.
    previous: Option<(Instant, f64)>,
    seconds: f64,
}

impl PresentationClock {
    /// Returns the presentation time of a frame that shows `effect_time` at the instant `now`.
    pub(super) fn advance(&mut self, now: Instant, effect_time: f64) -> f64 {
        if let Some((then, previous_time)) = self.previous.replace((now, effect_time)) {
            let real_step = now.duration_since(then).as_secs_f64();
            let effect_step = effect_time - previous_time;
            self.seconds += if effect_step > 0.0 {
                effect_step.clamp(real_step / MAX_SLOWDOWN, real_step)
            } else {
                real_step
            };
        }
        self.seconds
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_step_is_never_longer_than_real_time_and_never_stops() {
        let start = Instant::now();
        for (effect_step, expected) in [
            (8.0, 1.0),
            (0.5, 0.5),
            (0.01, 0.25),
            (0.0, 1.0),
            (-3.0, 1.0),
        ] {
            let mut clock = PresentationClock::default();
            clock.advance(start, 5.0);
            let actual = clock.advance(start + Duration::from_secs(1), 5.0 + effect_step);
            assert_eq!(actual, expected, "effect_step = {effect_step}");
        }
    }
}
