//! Rows that slide against each other.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Rupture>(
    "rupture",
    EffectKind::Filter,
    "Rows slide on a sine wave while every glyph stays sharp.",
);

tunables! {
    struct Rupture {
        /// The furthest that a row slides.
        amplitude: f32 = 3.0, 0.0..=40.0, "columns";
        /// How long the wave takes to build from nothing.
        onset: f32 = 2.0, 0.0..=600.0, "s";
    }
}

/// `sin(0.3 y + 3 t) × amplitude`, in whole columns.
fn slide(row: usize, seconds: f64, amplitude: f32) -> isize {
    let turns = phase(
        0.3 * row as f64 + 3.0 * seconds,
        1.0 / std::f64::consts::TAU,
    );
    (sin(turns) * amplitude).round() as isize
}

impl Effect for Rupture {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let built = if self.onset > 0.0 {
            unit(frame.time as f32 / self.onset)
        } else {
            1.0
        };
        for (y, line) in frame.grid.lines_mut().enumerate() {
            let columns = slide(y, frame.motion, self.amplitude * built);
            line.rotate_right(columns.rem_euclid(line.len() as isize) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_follow_the_sine() {
        assert_eq!(
            [0, 1, 2, 5, 10, 16].map(|row| slide(row, 0.0, 3.0)),
            [0, 1, 2, 3, 0, -3]
        );
        assert_eq!(slide(0, 0.5, 3.0), 3);
    }
}
