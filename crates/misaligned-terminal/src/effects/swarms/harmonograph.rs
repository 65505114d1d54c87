//! The drawing machine of swinging pendulums.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Harmonograph>(
    "harmonograph",
    EffectKind::Particles,
    "A pen on dying pendulums traces a Lissajous figure that turns and shrinks.",
)
.palette(Palette::Hue)
.stills(&[3.0, 9.5, 21.5, 33.5]);

tunables! {
    struct Harmonograph {
        /// The time that one drawing takes.
        period: f64 = 12.0, 2.0..=120.0, "s";
        /// The swings of the slower pendulum in one drawing.
        swings: f32 = 14.0, 2.0..=60.0;
        /// The share of its swing that is left at the end.
        remaining: f32 = 0.25, 0.01..=1.0;
    }
}

/// The frequencies across and down, over that of the slower.
const RATIOS: [[f32; 2]; 5] = [[1.0, 2.0], [1.0, 1.0], [1.0, 1.5], [1.5, 1.0], [2.0, 1.0]];
/// The share of the period in which the pen moves.
const DRAWING: f32 = 0.75;
const MOST_POINTS: f32 = 30_000.0;

impl Harmonograph {
    /// The pen's place, from −1 to 1 on each axis, when `share` of the drawing is done.
    #[inline]
    fn pen(&self, frequencies: [f32; 2], lead: f32, share: f32) -> [f32; 2] {
        let (reach, swings) = ((share * self.remaining.ln()).exp(), self.swings * share);
        [
            reach * sin(frequencies[0] * swings),
            reach * sin(frequencies[1] * swings + lead),
        ]
    }
}

impl Effect for Harmonograph {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let (number, through) = cycle(frame.motion, self.period);
        let (dice, [across, down]) = (frame.dice.at(number), RATIOS[number.rem_euclid(5) as usize]);
        // The pendulums are slightly out of tune, which turns the figure.
        let frequencies = [across, down + dice.range(0, 0.18, 0.3) / self.swings];
        let (lead, hue) = (dice.range(1, 0.0, 0.1) + 0.1 * through, dice.unit());
        let (done, light) = (unit(through / DRAWING), smoothstep(1.0, 0.92, through));
        let fit = [0.95 * frame.aspect().min(1.9), 0.95];
        let points =
            (self.swings * 14.0 * frequencies[0].max(frequencies[1]) * frame.grid.rows() as f32)
                .min(MOST_POINTS);
        let place = |share| {
            let [x, y] = self.pen(frequencies, lead, share);
            [x * fit[0], y * fit[1]]
        };
        for share in (0..(done * points) as i32).map(|point| point as f32 / points) {
            let ink = Sample::hue(hue + 0.6 * share, light * lerp(1.0, 0.65, done - share));
            frame.plot(place(share), frame.colors.shade(ink).opaque());
        }
        if done < 1.0 {
            let [x, y] = frame.locate(place(done));
            frame.mark(
                x as isize,
                y as isize,
                Glyph::narrow('●'),
                frame.colors.ramp(1.0),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_swing_is_the_same_share_of_the_last() {
        let machine = Harmonograph {
            swings: 4.0,
            remaining: 1.0 / 16.0,
            ..Harmonograph::default()
        };
        for (swing, reach) in [1.0, 0.5, 0.25, 0.125].into_iter().enumerate() {
            let [x, y] = machine.pen([1.0, 2.0], 0.25, swing as f32 / 4.0);
            assert!(x.abs() < 1e-3 && (y - reach).abs() < 1e-3);
        }
    }
}
