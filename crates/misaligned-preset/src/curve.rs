//! Response curves.

use serde::{Deserialize, Serialize};

use crate::{
    Tunable, Value,
    ramp::{self, Ramp, Span},
};

/// A smooth curve through points `[x, y]`, written `[[0, 0], [0.5, 0.2], [1, 1]]`.
///
/// It has 2 to 16 points, with x and y from 0 to 1 and x strictly rising. Presets refuse any other,
/// and [`clamp`](crate::clamp()) mends one that was written in code. The default is the identity.
///
/// ```
/// let ease = misaligned_preset::Curve(vec![[0.0, 0.0], [0.5, 0.2], [1.0, 1.0]]);
/// assert_eq!(ease.at(0.5), 0.2);
/// assert_eq!(ease.at(7.0), 1.0);
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Curve(pub Vec<[f32; 2]>);

impl Curve {
    /// The fewest points that a curve has.
    pub const MIN_POINTS: usize = 2;
    /// The most points that a curve has.
    pub const MAX_POINTS: usize = 16;

    /// The height at `x`, on a monotone cubic.
    ///
    /// It never overshoots a point, is flat beyond the ends, and is a straight line if there are
    /// two points. It neither allocates nor panics: NaN reads as the start, and no points give 0.
    pub fn at(&self, x: f32) -> f32 {
        match ramp::locate::<Self>(&self.0, x) {
            None => 0.0,
            Some(Span::At([_, y])) => y,
            Some(Span::Between(index, along)) => {
                let ([_, from], [_, to]) = (self.0[index], self.0[index + 1]);
                let leaving = self.steepening(index, index.checked_sub(1));
                let arriving = self.steepening(index, Some(index + 1));
                let rest = 1.0 - along;
                let eased = along + along * rest * (rest * leaving - along * arriving);
                (from + (to - from) * eased)
                    .max(from.min(to))
                    .min(from.max(to))
            }
        }
    }

    /// How much steeper than its chord `segment` is where it meets `neighbour`: from -1 (level)
    /// to 2. The slope there is Fritsch and Butland's weighted harmonic mean of the two chords.
    fn steepening(&self, segment: usize, neighbour: Option<usize>) -> f32 {
        let chord = |index: usize| {
            let ([x0, y0], [x1, y1]) = (self.0.get(index)?, self.0.get(index + 1)?);
            Some((f64::from(x1 - x0), f64::from(y1 - y0)))
        };
        let (Some((run, rise)), Some((other_run, other_rise))) =
            (chord(segment), neighbour.and_then(chord))
        else {
            return 0.0;
        };
        if rise * other_rise <= 0.0 {
            return -1.0;
        }
        let (weight, other_weight) = (run + 2.0 * other_run, other_run + 2.0 * run);
        let ratio = (rise * other_run) / (other_rise * run);
        ((weight + other_weight) / (weight + other_weight * ratio) - 1.0) as f32
    }
}

impl Default for Curve {
    fn default() -> Self {
        Self(vec![[0.0, 0.0], [1.0, 1.0]])
    }
}

impl Ramp for Curve {
    type Knot = [f32; 2];
    const NOUN: &str = "point";
    const COUNT: [usize; 2] = [Self::MIN_POINTS, Self::MAX_POINTS];
    const ALLOWS_STEPS: bool = false;

    fn place([x, _]: Self::Knot) -> f32 {
        x
    }

    fn confined(point: Self::Knot) -> Option<Self::Knot> {
        let is_finite = point.iter().all(|part| part.is_finite());
        is_finite.then(|| point.map(|part| part.clamp(0.0, 1.0)))
    }

    fn write(point: Self::Knot) -> Value {
        point.to_value()
    }
}

ramp::tunable!(Curve);
