//! The three numbers that colour every effect's behaviour.

use misaligned_preset::tunables;

tunables! {
    /// How the machine behind a screen feels. Zero is neutral.
    #[derive(Copy)]
    pub struct Mood {
        /// From distress to ease. Ease merges metaballs, lifts particles and quietens noise.
        pub pleasure: f32 = 0.0, -1.0..=1.0;
        /// From torpor to excitement. It sets every effect's speed, and raises flames, noise and
        /// the number of particles.
        pub arousal: f32 = 0.0, -1.0..=1.0;
        /// From scattered to in command. Command gathers many small metaballs into one.
        pub dominance: f32 = 0.0, -1.0..=1.0;
    }
}

impl Mood {
    /// How fast effects move: from 0.4 at the lowest arousal, through 1, to 2.5.
    pub fn pace(self) -> f64 {
        2.5f64.powf(self.arousal.into())
    }

    /// From 0, calm and content, to 1, excited and distressed.
    pub fn unrest(self) -> f32 {
        0.5 + 0.25 * (self.arousal - self.pleasure)
    }

    /// Each axis clamped to its range, with NaN as neutral.
    pub(crate) fn clamped(self) -> Self {
        let axis = |x: f32| if x.is_nan() { 0.0 } else { x.clamp(-1.0, 1.0) };
        Self {
            pleasure: axis(self.pleasure),
            arousal: axis(self.arousal),
            dominance: axis(self.dominance),
        }
    }
}
