//! The old picture runs down the screen in columns.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Melt>(
    "melt",
    EffectKind::Transition,
    "Columns of the old picture slide off the bottom, each a little after its neighbour.",
);

tunables! {
    pub(super) struct Melt {
        /// The share of the duration between the first column starting and the last.
        raggedness: f32 = 0.4, 0.0..=0.9;
        /// The width of the strips that slide together.
        strip: usize = 2, 1..=16, "columns";
    }
}

const LONGEST_DELAY: u8 = 15;

/// Each strip's delay in steps: a random walk, so neighbours are at most one step apart.
fn delays(dice: Dice) -> impl Iterator<Item = u8> {
    (0..).scan(
        dice.below(usize::from(LONGEST_DELAY) + 1) as u8,
        move |delay, strip| {
            let step = dice.nth(strip).pick(&[-1, -1, 0, 1, 1]);
            *delay = delay.saturating_add_signed(step).min(LONGEST_DELAY);
            Some(*delay)
        },
    )
}

impl Effect for Melt {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (columns, rows) = (frame.grid.columns(), frame.grid.rows());
        let (cells, incoming) = (frame.grid.cells_mut(), frame.other.cells());
        for (first, delay) in (0..columns).step_by(self.strip).zip(delays(frame.dice)) {
            let wait = self.raggedness * f32::from(delay) / f32::from(LONGEST_DELAY);
            let run = unit((frame.progress - wait) / (1.0 - self.raggedness));
            // Every strip gathers speed alike.
            let fallen = (run * (0.4 + 0.6 * run) * rows as f32).round() as usize;
            for x in first..(first + self.strip).min(columns) {
                for y in (0..rows).rev() {
                    cells[y * columns + x] = match y.checked_sub(fallen) {
                        Some(from) => cells[from * columns + x],
                        None => incoming[y * columns + x],
                    };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_at_most_one_step_apart() {
        let delays: Vec<_> = delays(Dice::new(3)).take(1000).collect();
        assert!(delays.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1));
        assert_eq!(
            (delays.iter().min(), delays.iter().max()),
            (Some(&0), Some(&15))
        );
    }
}
