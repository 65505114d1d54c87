//! A screen's life, passing before it.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Review>(
    "review",
    EffectKind::Filter,
    "The last sixteen seconds flash by, as snapshots thrown on a pile.",
)
.replays(0.5, 8);

tunables! {
    struct Review {
        /// How many snapshots fall in a second.
        rate: f64 = 12.0, 0.5..=30.0, "Hz";
    }
}

/// How many snapshots show at once.
const PILE: i64 = 4;

impl Effect for Review {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let ((columns, rows), frames) = (frame.extent(), frame.earlier.frames);
        let (width, height) = (columns * 3 / 5, rows * 3 / 5);
        let now = tick(frame.motion, self.rate);
        for number in (now + 1 - PILE..=now).filter(|_| !frames.is_empty()) {
            let memory = &frames[number.rem_euclid(frames.len() as i64) as usize];
            let corner = |key| {
                let dice = frame.dice.at(number).at(key);
                let within = |key, room: isize| dice.at(key).below(room as usize + 1) as isize;
                [within(0, columns - width), within(1, rows - height)]
            };
            // Writing tends to start at the top left, so snapshots favour that part.
            let ([left, top], [from_x, from_y]) =
                (corner(0), corner(1).map(|far| far * (number & 1) as isize));
            let (paper, faded) = (frame.colors.ramp(0.5), 0.24 * (now - number) as f32);
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                if let Some(cell) = memory
                    .get(from_x + x - 1, from_y + y - 1)
                    .or(memory.get(0, 0))
                {
                    let cell = if x == 0 || y == 0 {
                        Cell::solid(cell.bg)
                    } else {
                        cell
                    };
                    frame.grid.put(
                        left + x,
                        top + y,
                        cell.recolored(|color| color.mix(paper, faded)),
                    );
                }
            }
            let edge = frame.colors.ramp(1.0).mix(paper, faded);
            frame.outline(
                [left, top],
                [left + width - 1, top + height - 1],
                Border::Heavy,
                edge,
            );
        }
    }
}
