//! A chart of an endless night sky, sliding slowly by.

use crate::{effects::prelude::*, frame::clouds::CloudRow};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Starfield>(
    "starfield",
    EffectKind::Particles,
    "A star map drifts by: twinkling stars, named constellations and a band of haze.",
);

tunables! {
    struct Starfield {
        /// How fast the constellations drift. Fainter stars lag behind.
        drift: f64 = 1.2, -20.0..=20.0, "columns/s";
        /// How many faint stars there are.
        density: f32 = 1.0, 0.0..=3.0, "×";
        /// Joins the bright stars with lines, and names them.
        constellations: bool = true;
        /// The brightness of the galaxy's band.
        haze: f32 = 1.0, 0.0..=2.0, "×";
    }
}

const NAMES: [&str; 12] = [
    "lyra", "vela", "ara", "corvus", "draco", "pyxis", "norma", "grus", "lupus", "carina", "hydra",
    "pavo",
];
/// The columns and rows of sky that hold one constellation.
const PATCH: (i64, usize) = (34, 12);

impl Starfield {
    fn haze(&self, frame: &mut Frame) {
        let (shift, slide) = cycle(frame.motion * self.drift * 0.4, 1.0);
        let (rows, colors) = (frame.grid.rows() as f32, frame.colors);
        let bend = phase(shift as f64 + f64::from(slide), 1.0 / 260.0) + frame.dice.unit();
        for (y, line) in frame.grid.lines_mut().enumerate() {
            let clouds = CloudRow::new(2 * y as i64);
            for (x, cell) in line.iter_mut().enumerate() {
                let from_band = y as f32 / rows - 0.5 - 0.36 * sin(x as f32 / 260.0 + bend);
                let at = x.wrapping_add(shift as usize);
                let cloud = lerp(clouds.at(at), clouds.at(at.wrapping_add(1)), slide);
                let glow = self.haze * smoothstep(0.36, 0.0, from_band.abs()) * (0.3 + 0.7 * cloud);
                cell.bg = colors.ramp(0.26).with_alpha((glow * 120.0) as u8);
            }
        }
    }

    /// One depth of faint stars, with a few in each column of sky.
    fn dust(&self, frame: &mut Frame, depth: i64, lag: f64, level: f32) {
        let (shift, slide) = cycle(frame.motion * self.drift * lag, 1.0);
        let rows = frame.grid.rows() as f32;
        for x in 0..=frame.grid.columns() {
            let column = frame.dice.at(depth).at(shift + x as i64);
            for star in 0..(rows * 0.028 * self.density + column.unit()) as usize {
                let dice = column.nth(star);
                let twinkle = 0.8 + 0.4 * dice.noise(frame.motion * 0.9);
                let color = frame
                    .colors
                    .ramp(level * dice.range(-1, 0.6, 1.1) * twinkle);
                frame.dot(
                    x as f32 - slide + dice.unit(),
                    dice.range(-2, 0.0, rows),
                    color,
                );
            }
        }
    }

    /// A chain of bright stars that wanders across the patch whose corner is at `left`, `top`.
    fn constellation(&self, frame: &mut Frame, dice: Dice, left: f32, top: f32) {
        let count = 4 + dice.below(3);
        let star = |index: usize| {
            let dice = dice.nth(index);
            let along = (index as f32 + dice.range(0, -0.6, 0.6)) / count as f32;
            let row = dice.range(1, 1.0, PATCH.1 as f32 - 3.0);
            (
                left + (4.0 + along * (PATCH.0 - 9) as f32).floor(),
                top + row.floor(),
            )
        };
        for index in 0..count {
            let (x, y) = star(index);
            if self.constellations && index > 0 {
                let (from_x, from_y) = star(if index == count - 1 {
                    dice.at(-1).below(2) + index - 2
                } else {
                    index - 1
                });
                let dots = ((x - from_x).hypot(2.0 * (y - from_y)) * 1.4) as usize;
                for share in (1..dots).map(|dot| dot as f32 / dots as f32) {
                    frame.dot(
                        lerp(from_x, x, share) + 0.5,
                        lerp(from_y, y, share) + 0.5,
                        frame.colors.ramp(0.4),
                    );
                }
            }
            let own = dice.nth(index).at(2);
            let level = 0.78 + 0.3 * own.noise(frame.motion * 0.6);
            write(
                frame,
                x,
                y,
                own.pick(&['✦', '✦', '✧', '•', '∗', '★']),
                level,
            );
        }
        if self.constellations {
            let name = dice.at(-2).pick(&NAMES);
            for (index, letter) in name.chars().enumerate() {
                write(
                    frame,
                    left + 11.0 + index as f32,
                    top + PATCH.1 as f32 - 3.0,
                    letter,
                    0.5,
                );
            }
        }
    }
}

fn write(frame: &mut Frame, x: f32, y: f32, letter: char, level: f32) {
    if let Some(cell) = frame.grid.get_mut(x as isize, y as isize) {
        (cell.glyph, cell.fg) = (Glyph::narrow(letter), frame.colors.ramp(level));
    }
}

impl Effect for Starfield {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        self.haze(frame);
        self.dust(frame, 0, 0.4, 0.42);
        self.dust(frame, 1, 0.7, 0.8);
        for band in 0..frame.grid.rows().div_ceil(PATCH.1) {
            let dice = frame.dice.at(2).nth(band);
            let shift = tick(frame.motion * self.drift, 1.0) + band as i64 * 19;
            let last = (shift + frame.grid.columns() as i64).div_euclid(PATCH.0);
            for patch in shift.div_euclid(PATCH.0)..=last {
                let (left, top) = (
                    patch * PATCH.0 - shift,
                    band * PATCH.1 + dice.at(patch).at(-4).below(3),
                );
                self.constellation(frame, dice.at(patch), left as f32, top as f32);
            }
        }
    }
}
