//! The display of a machine that decides by vote.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Nerv>(
    "nerv",
    EffectKind::Scene,
    "A command display: dotted circles, hexagons, a helix, and three voices whose vote is stamped.",
)
.palette(Palette::Nerv)
.stills(&[2.0, 5.0, 11.0, 17.0]);

tunables! {
    struct Nerv {
        /// The time from one vote to the next.
        period: f64 = 6.0, 2.0..=120.0, "s";
    }
}

/// Places on the palette's loop of hues.
const RED: f32 = 0.0;
const ORANGE: f32 = 0.2;
const GREEN: f32 = 0.4;
const CYAN: f32 = 0.6;
const STEEL: f32 = 0.8;

/// Each voice, and where it sits as shares of the width and the height.
const VOICES: [(&str, [f32; 2]); 3] = [
    ("REASON", [0.5, 0.22]),
    ("CARE", [0.36, 0.76]),
    ("WILL", [0.64, 0.76]),
];
/// The stamp for each number of voices in favour.
const VERDICTS: [(&str, f32); 4] = [
    ("R E F U S E D", RED),
    ("R E F U S E D", RED),
    ("W A R N I N G", ORANGE),
    ("A P P R O V E D", GREEN),
];

fn circles(frame: &mut Frame) {
    let turn = phase(frame.motion, 0.01);
    for ring in 1..=5u8 {
        let color = frame
            .colors
            .hue(ORANGE)
            .dimmed(0.85 - 0.07 * f32::from(ring));
        frame.circle(
            [0.0, 0.05],
            0.17 * f32::from(ring),
            3.0,
            if ring % 2 == 0 { turn } else { -turn },
            color,
        );
    }
}

fn hexagons(frame: &mut Frame) {
    let (columns, rows) = frame.extent();
    for y in 2..rows - 1 {
        for x in (1 + y % 2..columns / 5).step_by(2) {
            let alarm = frame
                .dice
                .at((y * 1024 + x) as i64)
                .noise(0.5 * frame.motion)
                + 0.3 * sin(y as f32 / rows as f32 - phase(frame.motion, 0.2));
            let (glyph, color) = if alarm > 0.6 {
                ('⬢', frame.colors.hue(RED))
            } else {
                ('⬡', frame.colors.hue(ORANGE).dimmed(0.55))
            };
            frame.mark(x, y, Glyph::narrow(glyph), color);
        }
    }
}

fn helix(frame: &mut Frame) {
    let (aspect, turn, dots) = (
        frame.aspect(),
        phase(frame.motion, 0.25),
        5 * frame.grid.rows(),
    );
    let (middle, reach) = (0.8 * aspect, 0.13 * aspect);
    for dot in 0..dots {
        let y = lerp(-0.78, 0.88, dot as f32 / dots as f32);
        let (side, front) = (reach * sin(0.9 * y + turn), cos(0.9 * y + turn));
        if dot % 8 == 0 {
            frame.stroke(
                [middle - side, y],
                [middle + side, y],
                frame.colors.hue(STEEL).dimmed(0.35),
            );
        }
        for (way, hue) in [(1.0, CYAN), (-1.0, GREEN)] {
            frame.plot(
                [middle + way * side, y],
                frame.colors.hue(hue).dimmed(0.75 + 0.25 * way * front),
            );
        }
    }
}

/// A box about a cell, with two lines of text.
fn panel(
    frame: &mut Frame,
    [x, y]: [isize; 2],
    half: isize,
    lines: [&str; 2],
    hue: f32,
    border: Border,
) {
    let (ink, first, last) = (frame.colors.hue(hue), [x - half, y - 2], [x + half, y + 1]);
    frame.fill(first, last, frame.colors.void().mix(ink, 0.18));
    frame.outline(first, last, border, ink);
    for (y, line) in (y - 1..).zip(lines) {
        frame.write(
            x - line.len() as isize / 2..x + half,
            y,
            ink,
            format_args!("{line}"),
        );
    }
}

impl Effect for Nerv {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let ((columns, rows), colors) = (frame.extent(), frame.colors);
        let (motion, through) = cycle(frame.motion, self.period);
        frame.grid.cells_mut().fill(Cell::solid(colors.void()));
        circles(frame);
        hexagons(frame);
        helix(frame);
        let sync = 40.0 + 59.0 * frame.dice.noise(0.4 * frame.motion);
        frame.write(
            1..columns,
            0,
            colors.hue(ORANGE),
            format_args!("MOTION {:04}", (motion + 263).rem_euclid(10_000)),
        );
        frame.write(
            columns - 11..columns,
            0,
            colors.hue(CYAN),
            format_args!("SYNC {sync:4.1}%"),
        );
        // The verdicts take turns, and chance decides who dissents.
        let (ayes, first) = (
            [3, 1, 2][motion.rem_euclid(3) as usize],
            frame.dice.at(motion).below(3),
        );
        for (seat, (name, [x, y])) in VOICES.into_iter().enumerate() {
            let (vote, hue) = match (seat + first) % 3 < ayes {
                _ if through < 0.18 * (seat + 1) as f32 => (
                    [".", "...", "....."][tick(frame.motion, 4.0).rem_euclid(3) as usize],
                    CYAN,
                ),
                true => ("AYE", GREEN),
                false => ("NAY", RED),
            };
            let place = [
                (x * columns as f32) as isize,
                (y * rows as f32) as isize + 1,
            ];
            panel(
                frame,
                place,
                (columns / 11).max(4),
                [name, vote],
                hue,
                Border::Heavy,
            );
        }
        if through > 0.64 {
            let (word, hue) = VERDICTS[ayes];
            let (width, ink) = (word.len() as isize + 4, colors.hue(hue));
            let [x, y] = frame.plaque([width, 1], Border::Double, colors.void(), ink);
            frame.write(x + 2..columns, y, colors.void(), format_args!("{word}"));
        }
    }
}
