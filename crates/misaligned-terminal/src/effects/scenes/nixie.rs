//! A row of cold-cathode tubes.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Nixie>(
    "nixie",
    EffectKind::Scene,
    "Glowing digits roll and settle in turn, in front of the ghosts of unlit ones.",
)
.palette(Palette::Fire)
.stills(&[0.6, 2.0, 4.5, 10.5]);

tunables! {
    struct Nixie {
        /// How many tubes there are.
        tubes: u8 = 5, 1..=12;
        /// The number to settle on. Below 0, each roll ends on a new one.
        number: i64 = -1, -1..=999_999_999_999;
        /// The time from one roll to the next.
        period: f64 = 6.0, 1.0..=600.0, "s";
    }
}

/// Each digit as one bent wire, through points on a grid of 7 by 13.
#[rustfmt::skip]
const WIRES: [&[[u8; 2]]; 10] = [
    &[[2, 0], [4, 0], [6, 3], [6, 9], [4, 12], [2, 12], [0, 9], [0, 3], [2, 0]],
    &[[1, 2], [3, 0], [3, 12]],
    &[[0, 2], [2, 0], [4, 0], [6, 2], [6, 4], [1, 9], [0, 12], [6, 12]],
    &[[0, 0], [6, 0], [3, 5], [5, 6], [6, 8], [6, 10], [4, 12], [2, 12], [0, 10]],
    &[[5, 12], [5, 0], [0, 9], [6, 9]],
    &[[6, 0], [1, 0], [0, 5], [4, 5], [6, 7], [6, 10], [4, 12], [2, 12], [0, 11]],
    &[[4, 0], [0, 7], [0, 10], [2, 12], [4, 12], [6, 10], [6, 7], [4, 5], [1, 6]],
    &[[0, 0], [6, 0], [2, 12]],
    &[[2, 5], [1, 4], [1, 1], [2, 0], [4, 0], [5, 1], [5, 4], [4, 5], [2, 5], [0, 7], [0, 10], [2, 12], [4, 12], [6, 10], [6, 7], [4, 5]],
    &[[2, 12], [6, 5], [6, 2], [4, 0], [2, 0], [0, 2], [0, 5], [2, 7], [5, 6]],
];
/// The share of the period in which tubes roll.
const ROLLING: f32 = 0.5;

/// Draws a digit about `centre`, with `step` between the points of its grid.
fn wire(frame: &mut Frame, digit: i64, centre: [f32; 2], step: f32, color: Color) {
    let place = |[x, y]: [u8; 2]| {
        [
            centre[0] + step * (f32::from(x) - 3.0),
            centre[1] + 1.15 * step * (f32::from(y) - 6.0),
        ]
    };
    for ends in WIRES[digit.rem_euclid(10) as usize].windows(2) {
        frame.stroke(place(ends[0]), place(ends[1]), color);
    }
}

impl Nixie {
    /// The digit that a tube shows, and how far it has rolled past the middle, from −½ to ½.
    fn reading(&self, frame: &Frame, tube: u8) -> (i64, f32) {
        let (roll, through) = cycle(frame.motion, self.period);
        let settled = |roll| match self.number {
            ..0 => frame.dice.at(roll).nth(tube.into()).below(10) as i64,
            number => number / 10i64.pow((self.tubes - 1 - tube).into()) % 10,
        };
        let (from, to) = (settled(roll - 1), settled(roll));
        let share = unit(through * f32::from(self.tubes + 1) / (ROLLING * f32::from(tube + 2)));
        let turned = smoothstep(0.0, 1.0, share) * ((to - from).rem_euclid(10) + 10) as f32;
        (from + turned.round() as i64, turned - turned.round())
    }
}

impl Effect for Nixie {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (colors, tubes) = (frame.colors, f32::from(self.tubes));
        let (pitch, dot) = (
            (1.94 * frame.aspect() / tubes).min(0.9),
            0.5 / frame.grid.rows() as f32,
        );
        let (step, middle) = (pitch / 11.0, |tube: u8| {
            pitch * (f32::from(tube) + 0.5 - 0.5 * tubes)
        });
        for tube in 0..self.tubes {
            let (digit, rolled) = self.reading(frame, tube);
            let ink =
                colors.ramp(0.7 + 0.08 * frame.dice.nth(tube.into()).noise(6.0 * frame.motion));
            for [dx, dy] in [[0.0, 0.0], [dot, 0.0], [0.0, dot]] {
                wire(
                    frame,
                    digit,
                    [middle(tube) + dx, dy - 5.0 * step * rolled],
                    step,
                    ink,
                );
            }
        }
        // A cell has one colour, so the lit wires are set aside while the ghosts are drawn.
        frame.spare.copy_from(frame.grid);
        for tube in 0..self.tubes {
            let (x, (digit, _)) = (middle(tube), self.reading(frame, tube));
            for ghost in [3, 4, 8] {
                wire(frame, digit + ghost, [x, 0.0], step, colors.ramp(0.23));
            }
            let corner = |side: f32| {
                frame
                    .locate([x + side * (0.5 * pitch - 1.5 * dot), side * 1.05 * pitch])
                    .map(|at| at as isize)
            };
            let (first, last) = (corner(-1.0), corner(1.0));
            frame.outline(first, last, Border::Round, colors.ramp(0.3));
            (first[0]..=last[0])
                .for_each(|x| frame.mark(x, last[1], mosaic::SHADES[3], colors.ramp(0.2)));
        }
        for (x, y, cell) in frame.grid.places_mut() {
            let is_lit = |dx, dy| !frame.spare.glyph(x + dx, y + dy).is_blank();
            if is_lit(0, 0) {
                *cell = frame.spare.get(x, y).unwrap_or(*cell);
            }
            let near = [
                (0, 0),
                (0, 0),
                (-1, 0),
                (1, 0),
                (-2, 0),
                (2, 0),
                (0, -1),
                (0, 1),
            ];
            let lit = near.into_iter().filter(|&(dx, dy)| is_lit(dx, dy)).count();
            cell.bg = colors.ramp(0.45).with_alpha(15 * lit as u8);
        }
    }
}
