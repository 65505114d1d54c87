//! Times two pieces of work in turn, so that a busy machine slows both alike.

use std::time::{Duration, Instant};

/// How long each run of one piece of work took, in milliseconds.
#[derive(Debug, Default, Clone)]
pub struct Samples(Vec<f64>);

impl Samples {
    /// Adds a run.
    pub fn push(&mut self, time: Duration) {
        self.0.push(time.as_secs_f64() * 1e3);
    }

    /// Runs `work`, and adds its time.
    pub fn time(&mut self, work: impl FnOnce()) {
        let start = Instant::now();
        work();
        self.push(start.elapsed());
    }

    /// The middle time.
    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    /// The mean of each consecutive `chunk_size` samples.
    pub fn average_chunks(&self, chunk_size: usize) -> Self {
        let chunks = self.0.chunks_exact(chunk_size);
        Self(
            chunks
                .map(|chunk| chunk.iter().sum::<f64>() / chunk_size as f64)
                .collect(),
        )
    }

    /// The least time that this many in a hundred runs kept within.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[(sorted.len() * percent).div_ceil(100) - 1]
    }
}

/// Runs `ours` and `baseline` in turn, `rounds` times after one round that is not counted. Each is
/// given the number of the round.
pub fn measure_interleaved(
    rounds: usize,
    mut ours: impl FnMut(usize),
    mut baseline: impl FnMut(usize),
) -> [Samples; 2] {
    ours(0);
    baseline(0);
    let mut samples = [Samples::default(), Samples::default()];
    for round in 1..=rounds {
        samples[0].time(|| ours(round));
        samples[1].time(|| baseline(round));
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let samples = Samples((1..=200).rev().map(f64::from).collect());
        assert_eq!(samples.median(), 100.0);
        assert_eq!(samples.percentile(99), 198.0);
        assert_eq!(Samples(vec![3.0, 1.0, 2.0]).median(), 2.0);
    }

    #[test]
    fn chunk_means_include_periodic_spikes() {
        let samples = Samples(vec![7.0, 1.0, 1.0, 10.0, 1.0, 1.0, 99.0]);
        assert_eq!(samples.average_chunks(3).0, [3.0, 4.0]);
    }
}
