//! The recent inputs of a plume. A mote reads those of its birth, so that a change never moves or
//! removes the motes that are already in the air.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

/// `SAMPLES_PER_LIFE` in flight.wesl.
const SAMPLES_PER_LIFE: f64 = 32.0;

/// The samples of one life, and one on either side to interpolate with.
const SAMPLE_COUNT: usize = SAMPLES_PER_LIFE as usize + 2;

/// `Birth` in records.wesl: what a mote is born with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Birth {
    pub position: Vec3,
    pub amount: f32,
    pub wind: Vec3,
    pub emission: f32,
}

/// Times and the `life` of a mote are in seconds.
pub(crate) struct History {
    life: f64,
    latest: Birth,
    /// The time of `latest`, in samples.
    latest_time: f64,
    /// The inputs at the whole numbers up to `latest_time`, newest first.
    samples: [Birth; SAMPLE_COUNT],
}

impl History {
    /// The records that [`iter_records`](Self::iter_records) gives.
    pub const RECORD_COUNT: u32 = SAMPLE_COUNT as u32 + 2;

    /// A history in which the inputs were always `birth`, up to `time`.
    pub fn new(birth: Birth, time: f64, life: f32) -> Self {
        let life = f64::from(life);
        Self {
            life,
            latest: birth,
            latest_time: time / life * SAMPLES_PER_LIFE,
            samples: [birth; SAMPLE_COUNT],
        }
    }

    /// Extends the history to `time`. The source moved evenly to `birth.position`, and had the other
    /// inputs of `birth` throughout.
    pub fn extend(&mut self, birth: Birth, time: f64, life: f32) {
        let life = f64::from(life);
        self.latest_time *= std::mem::replace(&mut self.life, life) / life;
        let time = time / life * SAMPLES_PER_LIFE;
        if time <= self.latest_time {
            return;
        }
        let new_count = ((time.floor() - self.latest_time.floor()) as usize).min(SAMPLE_COUNT);
        self.samples.rotate_right(new_count);
        for (age, sample) in (0..).zip(&mut self.samples[..new_count]) {
            let share =
                (time.floor() - f64::from(age) - self.latest_time) / (time - self.latest_time);
            let position =
                self.latest.position + (birth.position - self.latest.position) * share as f32;
            *sample = Birth { position, ..birth };
        }
        (self.latest, self.latest_time) = (birth, time);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Birth> {
        std::iter::once(&self.latest).chain(&self.samples)
    }

    /// Whether every value of every sample is within `tolerance` of that of `birth`.
    pub fn is_steady(&self, birth: &Birth, tolerance: f32) -> bool {
        let get_values = |birth: &Birth| bytemuck::cast::<_, [f32; 8]>(*birth);
        self.iter().all(|sample| {
            get_values(sample)
                .into_iter()
                .zip(get_values(birth))
                .all(|(old, new)| (old - new).abs() <= tolerance)
        })
    }

    /// A header whose `amount` is the age of the newest sample, in samples; the latest inputs; and
    /// the samples. `convert_position` gives a position in root space.
    pub fn iter_records(
        &self,
        convert_position: impl Fn(Vec3) -> Vec3,
    ) -> impl Iterator<Item = Birth> {
        let header = Birth {
            amount: (self.latest_time - self.latest_time.floor()) as f32,
            ..default()
        };
        std::iter::once(header).chain(self.iter().map(move |birth| Birth {
            position: convert_position(birth.position),
            ..*birth
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_reaches_only_the_samples_since_and_positions_are_interpolated() {
        let mut history = History::new(
            Birth {
                amount: 1.0,
                ..default()
            },
            5.0,
            1.0,
        );
        history.extend(
            Birth {
                position: Vec3::X * 8.0,
                ..default()
            },
            5.25,
            1.0,
        );
        let values: Vec<_> = history
            .samples
            .iter()
            .map(|birth| (birth.position.x, birth.amount))
            .collect();
        assert_eq!(
            values[..8],
            [8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0].map(|x| (x, 0.0))
        );
        assert_eq!(values[8..], [(0.0, 1.0); SAMPLE_COUNT - 8]);
    }

    #[test]
    fn a_quarter_of_a_new_life_replaces_a_quarter_of_the_samples() {
        for life in [4.0, 8.0] {
            let mut history = History::new(
                Birth {
                    amount: 1.0,
                    ..default()
                },
                3600.0,
                6.0,
            );
            history.extend(default(), 3600.0 + f64::from(life) / 4.0 + 1e-6, life);
            assert_eq!(
                history
                    .samples
                    .iter()
                    .filter(|birth| birth.amount == 0.0)
                    .count(),
                8
            );
        }
    }
}
