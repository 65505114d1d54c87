//! Particles, each a function of its number and its age.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Particles>(
    "particles",
    EffectKind::Particles,
    "Glyphs with dotted trails, in six sets and five patterns of flight.",
);

choices! {
    enum Glyphs {
        Dream = "dream",
        Decay = "decay",
        Spark = "spark",
        Blood = "blood",
        Ascending = "ascending",
        Noise = "noise",
    }

    enum Pattern {
        Burst = "burst",
        Fountain = "fountain",
        Rain = "rain",
        Convergence = "convergence",
        Dissolution = "dissolution",
    }
}

tunables! {
    struct Particles {
        /// The characters that a particle passes through as it ages.
        glyphs: Glyphs = Glyphs::Spark;
        /// Where particles start and how they fly. Dissolution starts from the content, centred, or
        /// from a ring when there is none.
        pattern: Pattern = Pattern::Fountain;
        /// How many there are in a neutral mood.
        density: f32 = 11.0, 0.1..=30.0, "% of cells";
        /// How long each lasts.
        life: f64 = 2.6, 0.3..=20.0, "s";
        /// The length of its trail.
        trail: u8 = 6, 0..=16, "dots";
    }
}

const MOST: usize = 4000;
/// The share of a life between two dots of a trail.
const TRAIL_STEP: f32 = 0.012;

impl Glyphs {
    /// The set, from young to old.
    fn by_age(self) -> &'static [Glyph] {
        match self {
            Self::Dream => &const { mosaic::glyphs(['·', '✧', '✦', '◆', '▪', '°', '·']) },
            Self::Decay => &const { mosaic::glyphs(['█', '▓', '▒', '░']) },
            Self::Spark => {
                &const {
                    mosaic::glyphs([
                        '▒', '◆', '◆', '✦', '✦', '✦', '✦', '✧', '✧', '✧', '▪', '▪', '°', '°', '·',
                        '░',
                    ])
                }
            }
            Self::Blood => &const { mosaic::glyphs(['▓', '▒', '░']) },
            Self::Ascending => &const { mosaic::glyphs(['✦', '◦', '°', '∙', '·', '˚', '˙']) },
            Self::Noise => {
                &const {
                    mosaic::glyphs([
                        '@', '%', '&', '#', '*', '{', '}', '[', ']', '|', '/', '\\', '!', '<', '>',
                        '+', '=', '^', '~',
                    ])
                }
            }
        }
    }
}

/// A parabola over one life, in the coordinates of a field.
struct Flight {
    start: [f32; 2],
    velocity: [f32; 2],
    fall: f32,
    /// From −1, gathering speed, to 1, coasting to a stop.
    drag: f32,
}

impl Flight {
    fn at(&self, age: f32) -> [f32; 2] {
        let run = age + self.drag * age * (1.0 - age);
        let along = |axis: usize| self.start[axis] + self.velocity[axis] * run;
        [along(0), along(1) + self.fall * age * age]
    }
}

impl Pattern {
    fn flight(self, dice: Dice, frame: &Frame) -> Flight {
        let (aspect, weight) = (frame.aspect(), 1.0 - 0.6 * frame.mood.pleasure);
        let heading = dice.range(0, 0.0, 1.0);
        let outward = |reach: f32| [reach * cos(heading), reach * sin(heading)];
        let (start, velocity, fall, drag) = match self {
            Self::Burst => (
                [0.0; 2],
                outward(dice.range(1, 0.1, 1.0).sqrt() * aspect.max(1.0) * 0.85),
                0.2 * weight,
                0.9,
            ),
            Self::Fountain => {
                let side = (dice.range(1, -1.0, 1.0) + dice.range(2, -1.0, 1.0)) * 0.8 * aspect;
                (
                    [0.0, 1.0],
                    [side, -dice.range(3, 5.2, 7.3)],
                    7.0 * weight.sqrt(),
                    0.0,
                )
            }
            Self::Rain => (
                [dice.range(1, -1.15, 1.0) * aspect, -1.05],
                [0.25, dice.range(2, 1.6, 2.6)],
                0.5 * weight,
                0.0,
            ),
            Self::Convergence => {
                let [x, y] = outward(1.0);
                let edge = outward(1.0 / (x.abs() / aspect).max(y.abs()));
                (edge, edge.map(|axis| -axis), 0.0, -0.7)
            }
            Self::Dissolution => {
                let start = written_place(dice.at(1), frame).unwrap_or(outward(0.5));
                let speed = dice.range(2, 0.2, 1.1);
                (
                    start,
                    start.map(|axis| axis * speed),
                    0.7 * weight - 0.2,
                    -0.85,
                )
            }
        };
        Flight {
            start,
            velocity,
            fall,
            drag,
        }
    }
}

/// A random place on the edge of the centred content's writing, if a few tries find one.
fn written_place(dice: Dice, frame: &Frame) -> Option<[f32; 2]> {
    let (content, screen) = (frame.content, frame.grid.size());
    let (columns, cells) = (content.size().columns(), content.size().area());
    let blank =
        |x: usize, y: usize, (dx, dy)| content.glyph(x as isize + dx, y as isize + dy).is_blank();
    let tries = (0..cells.min(24)).map(|attempt| dice.nth(attempt).below(cells));
    let (x, y) = tries
        .map(|cell| (cell % columns, cell / columns))
        .find(|&(x, y)| {
            !blank(x, y, (0, 0))
                && [(-1, 0), (1, 0), (0, -1), (0, 1)]
                    .into_iter()
                    .any(|side| blank(x, y, side))
        })?;
    let (left, top) = content.centered_on(screen);
    let signed = |cell: usize, cells: usize| (2 * cell + 1) as f32 / cells as f32 - 1.0;
    Some([
        signed(left + x, screen.columns()) * screen.aspect(),
        signed(top + y, screen.rows()),
    ])
}

impl Effect for Particles {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let size = frame.grid.size();
        let wanted = size.area() as f32 * self.density / 100.0 * (1.0 + 0.6 * frame.mood.arousal);
        let (half_width, half_height) = (size.columns() as f32 / 2.0, size.rows() as f32 / 2.0);
        let to_cells =
            |[x, y]: [f32; 2]| (half_width + 2.0 * half_height * x, half_height * (1.0 + y));
        let glyphs = self.glyphs.by_age();
        for index in 0..(wanted.ceil() as usize).min(MOST) {
            let slot = frame.dice.nth(index);
            // A burst's particles leave together, in two volleys a life.
            let delay = match self.pattern {
                Pattern::Burst => 0.5 * (index % 2) as f32 + 0.03 * slot.unit(),
                _ => slot.unit(),
            };
            let (birth, age) = cycle(frame.motion + f64::from(delay) * self.life, self.life);
            let dice = slot.at(birth);
            let flight = self.pattern.flight(dice, frame);
            let glow = if self.pattern == Pattern::Convergence {
                age.sqrt()
            } else {
                1.0 - age * age
            };
            let level = lerp(0.34, dice.range(9, 0.8, 1.2), glow);
            for dot in 1..=self.trail {
                let then = age - TRAIL_STEP * f32::from(dot);
                let (column, row) = to_cells(flight.at(then.max(0.0)));
                let fading = 0.8 - 0.45 * f32::from(dot) / f32::from(self.trail);
                frame.dot(column, row, frame.colors.ramp(level * fading));
            }
            let (column, row) = to_cells(flight.at(age));
            let stage = unit(age + dice.range(8, 0.0, 0.1)) * (glyphs.len() as f32 - 0.01);
            if column >= 0.0 && row >= 0.0 {
                let cell = Cell::ink(glyphs[stage as usize], frame.colors.ramp(level));
                frame.grid.put(column as isize, row as isize, cell);
            }
        }
    }
}
