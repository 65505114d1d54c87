use bevy::prelude::*;

/// The time that effects move by. It follows [`Time<Virtual>`], so they stop when the game does.
///
/// Easing and level fades run on real time instead, and so finish while this clock is paused.
#[derive(Resource, Reflect, Debug, Clone)]
#[reflect(Resource, Default)]
pub struct EffectClock {
    /// Stops all motion. Amounts stay visible.
    pub paused: bool,
    /// Seconds of effect time for each second of virtual time.
    pub speed: f32,
    seconds: f64,
    delta: f32,
    real_delta: f32,
    real_seconds: f64,
    frame_index: u32,
    settle_requested: bool,
    settling: bool,
}

impl Default for EffectClock {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 1.0,
            seconds: 0.0,
            delta: 0.0,
            real_delta: 0.0,
            real_seconds: 0.0,
            frame_index: 0,
            settle_requested: false,
            settling: false,
        }
    }
}

impl EffectClock {
    /// The fastest [`speed`](Self::speed) that is followed.
    pub const MAX_SPEED: f32 = 1000.0;

    /// The farthest from zero that [`seek`](Self::seek) goes: about 300 years.
    pub const MAX_SECONDS: f64 = 1e10;

    /// The effect time, in seconds.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Jumps to a time and [settles](Self::settle) there. A time that is not finite is ignored.
    pub fn seek(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.seconds = seconds.clamp(-Self::MAX_SECONDS, Self::MAX_SECONDS);
            self.settle();
        }
    }

    /// Finishes all easing and fades in the next frame, as if the inputs had never been different.
    /// Call it after a camera cut or when a saved game is loaded. Fits to level geometry may still be
    /// running afterwards, as [`EffectStats::baking`](crate::EffectStats::baking) tells.
    pub fn settle(&mut self) {
        self.settle_requested = true;
    }

    /// Effect seconds since the previous frame.
    pub(crate) fn delta(&self) -> f32 {
        self.delta
    }

    /// Real seconds since the previous frame.
    pub(crate) fn real_delta(&self) -> f32 {
        self.real_delta
    }

    /// Real seconds since the app started.
    pub(crate) fn real_seconds(&self) -> f64 {
        self.real_seconds
    }

    /// The number of frames so far, modulo 2³².
    pub(crate) fn get_frame_index(&self) -> u32 {
        self.frame_index
    }

    /// Whether this frame settles with no real time passing, as in a capture. It is then no frame of
    /// a live display, and does not depend on the flash history.
    pub(crate) fn is_still(&self) -> bool {
        self.settling && self.real_delta == 0.0
    }

    pub(crate) fn is_settling(&self) -> bool {
        self.settling
    }
}

pub(crate) fn advance_clock(
    mut clock: ResMut<EffectClock>,
    game: Res<Time<Virtual>>,
    real: Res<Time<Real>>,
) {
    let stopped = clock.paused || clock.speed.is_nan();
    let speed = if stopped {
        0.0
    } else {
        clock.speed.clamp(0.0, EffectClock::MAX_SPEED)
    };
    let delta = game.delta_secs_f64() * f64::from(speed);
    clock.seconds += delta;
    clock.delta = delta as f32;
    clock.real_delta = real.delta_secs();
    clock.real_seconds = real.elapsed_secs_f64();
    clock.frame_index = clock.frame_index.wrapping_add(1);
    clock.settling = std::mem::take(&mut clock.settle_requested);
}
