//! When a layer shows, and how its time runs.

use misaligned_preset::{choices, tunables};

use crate::math::unit;

/// The seconds that a transition takes when its layer gives no duration.
const USUAL_TRANSITION: f64 = 1.5;

choices! {
    /// The shape of a change from 0 to 1.
    pub enum Easing {
        /// At one speed.
        Linear = "linear",
        /// Starts slowly.
        In = "in",
        /// Ends slowly.
        Out = "out",
        /// Starts and ends slowly.
        InOut = "in-out",
        /// Rebounds at the end, like a dropped ball.
        Bounce = "bounce",
    }
}

impl Easing {
    /// The eased value of `share`, which runs from 0 to 1.
    pub fn apply(self, share: f32) -> f32 {
        let curve = match self {
            _ if share >= 1.0 => return 1.0,
            Self::Linear => simple_easing::linear,
            Self::In => simple_easing::cubic_in,
            Self::Out => simple_easing::cubic_out,
            Self::InOut => simple_easing::cubic_in_out,
            Self::Bounce => simple_easing::bounce_out,
        };
        unit(curve(unit(share)))
    }
}

tunables! {
    /// When a layer shows, on the clock of whatever encloses it.
    #[derive(Copy)]
    pub struct Timing {
        /// When the layer appears.
        pub start: f64 = 0.0, 0.0..=1e9, "s";
        /// How long it lasts; 0 is for ever. A transition takes this long (1.5 s for 0) and then
        /// stays, and so does a sequence (its own length for 0).
        pub duration: f64 = 0.0, 0.0..=1e9, "s";
        /// The time from one start to the next; 0 is once only.
        pub repeat: f64 = 0.0, 0.0..=1e9, "s";
        /// How long it takes to appear.
        pub fade_in: f64 = 0.0, 0.0..=1e9, "s";
        /// How long it takes to vanish, before its duration ends.
        pub fade_out: f64 = 0.0, 0.0..=1e9, "s";
        /// How long a finished transition or sequence stays before it runs back; 0 is for ever.
        pub hold: f64 = 0.0, 0.0..=1e9, "s";
        /// Keeps the layer after its duration, with its ramps at their ends.
        pub stay: bool = false;
        /// The shape of the progress of a transition, a sequence or a ramp.
        pub easing: Easing = Easing::Linear;
        /// Runs that progress from its end to its start.
        pub reverse: bool = false;
        /// How fast the effect and its inner layers run.
        pub speed: f64 = 1.0, 0.0..=100.0, "×";
    }
}

/// The two times that a layer hands to its effect and its inner layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clock {
    pub(crate) time: f64,
    pub(crate) motion: f64,
}

/// Where a layer that is showing has got to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub(crate) clock: Clock,
    pub(crate) progress: f32,
    pub(crate) fade: f32,
}

impl Timing {
    /// The timing of a transition that must take at least `shortest` seconds.
    pub(crate) fn for_transition(self, shortest: f64) -> Self {
        let asked = if self.duration > 0.0 {
            self.duration
        } else {
            USUAL_TRANSITION
        };
        let duration = asked.max(shortest);
        Self {
            duration,
            stay: true,
            ..self
        }
    }

    /// The seconds since the layer last started.
    pub(super) fn elapsed(&self, outer: Clock) -> f64 {
        let since = outer.time - self.start;
        if self.repeat > 0.0 && since > 0.0 {
            since % self.repeat
        } else {
            since
        }
    }

    /// The clock inside the layer.
    pub(crate) fn enter(&self, outer: Clock) -> Clock {
        Clock {
            time: self.elapsed(outer) * self.speed,
            motion: outer.motion * self.speed,
        }
    }

    /// `share`, or what is left of it if the layer runs in reverse.
    pub(super) fn directed(&self, share: f32) -> f32 {
        if self.reverse { 1.0 - share } else { share }
    }

    /// The layer's moment when it is `run` of the way through, whatever the time.
    pub(super) fn driven(&self, outer: Clock, run: f32) -> Moment {
        Moment {
            clock: self.enter(outer),
            progress: self.easing.apply(self.directed(run)),
            fade: 1.0,
        }
    }

    /// The layer's moment, or `None` while it is hidden.
    pub(super) fn at(&self, outer: Clock) -> Option<Moment> {
        let elapsed = self.elapsed(outer);
        let ends = self.duration > 0.0 && !self.stay;
        if (elapsed < 0.0 && self.start > 0.0) || (ends && elapsed >= self.duration) {
            return None;
        }
        let share = |part: f64, whole: f64| {
            if whole > 0.0 {
                unit((part / whole) as f32)
            } else {
                1.0
            }
        };
        let mut run = share(elapsed, self.duration);
        if self.hold > 0.0 {
            run -= share(elapsed - self.duration - self.hold, self.duration);
        }
        let fade_out = if ends {
            share(self.duration - elapsed, self.fade_out)
        } else {
            1.0
        };
        Some(Moment {
            fade: share(elapsed, self.fade_in).min(fade_out),
            ..self.driven(outer, run)
        })
    }
}
