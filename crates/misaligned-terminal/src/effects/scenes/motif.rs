//! Patterns of characters, and figures seen in them.

use crate::{Content, effects::prelude::*, frame::clouds::CloudRow};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Motif>(
    "motif",
    EffectKind::Scene,
    "A wall of one repeated form, in which the content can appear as a figure.",
);

choices! {
    enum Form {
        Grid = "grid",
        Lines = "lines",
        Dots = "dots",
        Zigzags = "zigzags",
        Arcs = "arcs",
        Filigree = "filigree",
        Hexagons = "hexagons",
    }
}

tunables! {
    struct Motif {
        /// What is repeated.
        form: Form = Form::Grid;
        /// How much of the wall it covers, in drifting patches.
        cover: f32 = 1.0, 0.0..=1.0;
        /// How far it gathers into the shape of the content, enlarged to fit.
        figure: f32 = 0.0, 0.0..=1.0;
        /// How far its pieces have drifted out of place.
        scatter: f32 = 0.0, 0.0..=1.0;
    }
}

impl Form {
    /// One tile of the pattern. Each row repeats at its own length.
    fn tile(self) -> &'static [&'static [Glyph]] {
        macro_rules! tile {
            ($($row:expr),+) => { const { &[$(&mosaic::glyphs($row)),+] } };
        }
        match self {
            Self::Grid => tile!(['┼', '─', '─', '─'], ['│', ' ', ' ', ' ']),
            Self::Lines => tile!(['║', ' ', '║', ' ', '║', ' ', ' ', ' ']),
            Self::Dots => tile!(['•', ' ', '⠂', ' '], ['⠄', ' ', '•', ' ']),
            Self::Zigzags => tile!([' ', '╱', '╲', ' '], ['╱', ' ', ' ', '╲']),
            Self::Arcs => tile!(
                ['│', '│', '│', '╰', '─', '─', '╯', '│', '│', '│', ' ', ' '],
                ['│', '│', '╰', '─', '─', '─', '─', '╯', '│', '│', ' ', ' '],
                ['│', '╰', '─', '─', '─', '─', '─', '─', '╯', '│', ' ', ' '],
                ['╰', '─', '─', '─', '─', '─', '─', '─', '─', '╯', ' ', ' ']
            ),
            Self::Filigree => tile!(
                ['☙', '~', '❦', '~', '❧', ' '],
                [' ', '⚘', ' ', '⚘', ' ', '✿']
            ),
            Self::Hexagons => tile!(
                [' ', '╱', ' ', ' ', ' ', '╲', ' ', ' ', '⬡', ' '],
                ['╱', ' ', ' ', '⬢', ' ', ' ', '╲', '_', '_', '_'],
                ['╲', ' ', ' ', ' ', ' ', ' ', '╱', ' ', ' ', ' '],
                [' ', '╲', '_', '_', '_', '╱', ' ', ' ', ' ', ' ']
            ),
        }
    }
}

/// Whether a cell lies on the ink of `figure`, once that is enlarged to fill most of the screen.
fn is_within(figure: &Content, place: [isize; 2], screen: [isize; 2]) -> bool {
    let size = [figure.size().columns() as f32, figure.size().rows() as f32];
    let shrink = 1.05 * (size[0] / screen[0] as f32).max(size[1] / screen[1] as f32);
    let [x, y] = [0, 1].map(|axis| {
        let from_middle = place[axis] as f32 + 0.5 - 0.5 * screen[axis] as f32;
        (0.5 * size[axis] + from_middle * shrink + 1024.0) as isize - 1024
    });
    !figure.glyph(x, y).is_blank()
}

impl Effect for Motif {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let ((columns, rows), tile) = (frame.extent(), self.form.tile());
        let (drift, pulse) = (tick(frame.motion, 4.0) as usize, phase(frame.motion, 0.3));
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let row = tile[y as usize % tile.len()];
            let (glyph, dice) = (
                row[x as usize % row.len()],
                frame.dice.at((y << 10 | x) as i64),
            );
            let cloud = CloudRow::new(2 * y as i64).at((x as usize).wrapping_add(drift));
            let wave = swell((x + 2 * y) as f32 / 60.0 - pulse);
            let mut level = smoothstep(-0.3, 0.1, 1.4 * self.cover - 0.3 - cloud)
                * (0.5 + 0.25 * wave + 0.25 * cloud);
            if self.figure > 0.0 && is_within(frame.content, [x, y], [columns, rows]) {
                level = lerp(level, 1.0, self.figure);
                frame.grid.put(
                    x,
                    y,
                    Cell::solid(frame.colors.ramp(self.figure * (0.35 + 0.2 * cloud))),
                );
            } else {
                level *= 1.0 - 0.75 * self.figure;
            }
            if !glyph.is_blank() && level > 0.08 {
                let flung =
                    |key, reach: f32| (self.scatter * dice.range(key, -reach, reach)) as isize;
                frame.mark(
                    x + flung(0, 9.0),
                    y + flung(1, 5.0),
                    glyph,
                    frame.colors.ramp(level),
                );
            }
        }
    }
}
