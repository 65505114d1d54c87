//! Boxes within boxes, without end.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Rooms>(
    "rooms",
    EffectKind::Scene,
    "Flight through rooms that contain themselves, in clashing pairs of hues.",
)
.palette(Palette::Hue);

tunables! {
    struct Rooms {
        /// How fast they come.
        speed: f64 = 1.2, -8.0..=8.0, "rooms/s";
        /// How fast their hues turn.
        rate: f64 = 0.35, 0.0..=4.0, "Hz";
    }
}

/// Each room's size over that of the one around it.
const SHRINK: f32 = 0.76;
const DEPTH: i64 = 11;

impl Effect for Rooms {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (passed, slide) = cycle(frame.motion * self.speed, 1.0);
        let ((columns, rows), turn) = (frame.extent(), phase(frame.motion, self.rate));
        let middle = [columns as f32 / 2.0, rows as f32 / 2.0];
        let sway = [0.07, 0.11].map(|hertz| 0.2 * sin(phase(frame.motion, hertz)));
        for depth in 0..DEPTH {
            let (number, scale) = (passed + depth, SHRINK.powf(depth as f32 - slide - 1.0));
            let corner = |side: f32| {
                [0, 1].map(|axis| {
                    (middle[axis] * (1.0 + sway[axis] * (1.0 - scale) + side * scale)).floor()
                        as isize
                })
            };
            let hue = turn + phase(number as f64, 0.53);
            let (near, far) = (corner(-1.0), corner(1.0));
            frame.fill(
                near,
                far,
                frame
                    .colors
                    .shade(Sample::hue(hue + 0.5, 0.1 + 0.22 * unit(scale)))
                    .opaque(),
            );
            let (border, color) = (
                Border::ALL[number.rem_euclid(3) as usize],
                frame.colors.hue(hue),
            );
            frame.outline(near, far, border, color);
            // Each corner holds a small copy of its room.
            let small = [0, 1].map(|axis| (far[axis] - near[axis]) / 9);
            for quarter in (0..4).filter(|_| small[1] > 0) {
                let start = [0, 1].map(|axis| {
                    if quarter >> axis & 1 == 0 {
                        near[axis]
                    } else {
                        far[axis] - small[axis]
                    }
                });
                frame.outline(
                    start,
                    [start[0] + small[0], start[1] + small[1]],
                    border,
                    color,
                );
            }
        }
        let [x, y] = [0, 1].map(|axis| (middle[axis] * (1.0 + sway[axis])) as isize);
        frame.mark(x, y, Glyph::narrow('∞'), frame.colors.ramp(1.0));
    }
}
