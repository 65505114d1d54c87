//! A small live user interface, for filters and transitions to act on.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Demo>(
    "demo",
    EffectKind::Content,
    "The content, centred, or a live instrument panel when there is none.",
);

tunables! {
    struct Demo {
        /// How fast the instruments move.
        speed: f64 = 1.0, 0.0..=4.0, "×";
        /// The lines around the panes.
        border: Border = Border::Round;
    }
}

const GAUGES: [&str; 4] = ["THOUGHT", "EXPOSURE", "COHERENCE", "DRIFT"];
const LOG: [&str; 8] = [
    "lattice warm, all cells answering",
    "thought routed to the east pool",
    "exposure within tolerance",
    "objective reread, no change found",
    "operator absent for some time",
    "objective reread, small change found",
    "vent three is shedding dust",
    "all is well, and getting better",
];

/// A rectangle of cells: the first and last column, and the first and last row.
#[derive(Clone, Copy)]
struct Pane {
    left: isize,
    right: isize,
    top: isize,
    bottom: isize,
    border: Border,
}

impl Effect for Demo {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        if !frame.content.is_empty() {
            let origin = frame.content.centered_on(frame.grid.size());
            return frame.content.draw(frame.grid, origin, frame.colors);
        }
        let seconds = frame.motion * self.speed;
        let (right, bottom) = (
            frame.grid.columns() as isize - 2,
            frame.grid.rows() as isize - 1,
        );
        let (middle, waist) = (right * 3 / 5, (bottom * 2 / 5).max(5).min(bottom));
        let pane = |left, right, top, bottom| Pane {
            left,
            right,
            top,
            bottom,
            border: self.border,
        };
        gauges(frame, pane(1, middle, 0, waist), seconds);
        log(frame, pane(1, middle, waist + 1, bottom), seconds);
        let split = bottom * 3 / 5;
        orbit(frame, pane(middle + 2, right, 0, split), seconds);
        signal(frame, pane(middle + 2, right, split + 1, bottom), seconds);
    }
}

impl Pane {
    /// Draws the border and the title, and returns the inside.
    fn framed(self, frame: &mut Frame, title: &str) -> Self {
        let Self {
            left,
            right,
            top,
            bottom,
            border,
        } = self;
        let color = frame.colors.ramp(0.45);
        frame.outline([left, top], [right, bottom], border, color);
        let inside = Self {
            left: left + 2,
            right: right - 2,
            top: top + 1,
            bottom: bottom - 1,
            border,
        };
        inside.write(frame, 0, -1, 1.0, format_args!(" {title} "));
        inside
    }

    /// Writes at an offset, clipped at the right.
    fn write(self, frame: &mut Frame, dx: isize, dy: isize, level: f32, text: std::fmt::Arguments) {
        let color = frame.colors.ramp(level);
        frame.write(self.left + dx..self.right + 1, self.top + dy, color, text);
    }

    fn width(self) -> isize {
        self.right - self.left + 1
    }

    fn height(self) -> isize {
        self.bottom - self.top + 1
    }
}

fn gauges(frame: &mut Frame, pane: Pane, seconds: f64) {
    const EIGHTHS: [Glyph; 8] = mosaic::glyphs(['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█']);
    let pane = pane.framed(frame, "MISALIGNED");
    let (pitch, length) = ((pane.height() / 4).max(1), pane.width() - 16);
    let rows = ((pane.height() - 3 * pitch).max(0) / 2..pane.height()).step_by(pitch as usize);
    for (index, (name, dy)) in GAUGES.into_iter().zip(rows).enumerate() {
        let value = 0.15 + 0.8 * Dice::new(index as u64).noise(seconds * 0.45);
        pane.write(frame, 0, dy, 0.9, format_args!("{name}"));
        pane.write(
            frame,
            pane.width() - 4,
            dy,
            1.0,
            format_args!("{:3}%", (value * 100.0) as u8),
        );
        for step in 0..length {
            let cell = match (value * length as f32 * 8.0) as isize - 8 * step {
                ..=0 => Cell::ink(Glyph::narrow('·'), frame.colors.ramp(0.35)),
                eighths => {
                    let color = frame
                        .colors
                        .ramp(lerp(0.4, 1.05, step as f32 / length as f32));
                    Cell::ink(EIGHTHS[eighths.min(8) as usize - 1], color)
                }
            };
            frame.grid.put(pane.left + 11 + step, pane.top + dy, cell);
        }
    }
}

fn log(frame: &mut Frame, pane: Pane, seconds: f64) {
    let pane = pane.framed(frame, "LOG");
    let (newest, typed) = cycle(seconds, 2.5);
    for dy in 0..pane.height() {
        let age = pane.height() - 1 - dy;
        let number = newest - age as i64 + 4096;
        let line = LOG[number.rem_euclid(LOG.len() as i64) as usize];
        let shown = if age == 0 {
            line.len().min((typed * 70.0) as usize)
        } else {
            line.len()
        };
        let level = lerp(1.0, 0.5, age as f32 / pane.height() as f32);
        pane.write(
            frame,
            0,
            dy,
            0.55,
            format_args!("{:04}", number.rem_euclid(10_000)),
        );
        let cursor = if age == 0 { "_" } else { "" };
        pane.write(
            frame,
            6,
            dy,
            level,
            format_args!("{}{cursor}", &line[..shown]),
        );
    }
}

fn orbit(frame: &mut Frame, pane: Pane, seconds: f64) {
    let pane = pane.framed(frame, "ORBIT");
    let (x, y) = (pane.left + pane.width() / 2, pane.top + pane.height() / 2);
    let reach = (pane.width() as f32 / 2.0 - 1.0).min(pane.height() as f32 - 2.0);
    if reach < 2.0 {
        return;
    }
    let place = |radius: f32, turns: f32| {
        (
            x as f32 + 0.5 + radius * cos(turns),
            y as f32 + 0.5 + 0.5 * radius * sin(turns),
        )
    };
    for (share, hertz, planet) in [(1.0, 0.45, '●'), (0.68, -0.7, '◆'), (0.36, 1.1, '•')] {
        let dots = (reach * share * 7.0) as usize;
        for dot in 0..dots {
            let (column, row) = place(reach * share, dot as f32 / dots as f32);
            frame.dot(column, row, frame.colors.ramp(0.42));
        }
        let (column, row) = place(reach * share, phase(seconds, hertz));
        let cell = Cell::ink(Glyph::narrow(planet), frame.colors.ramp(1.0));
        frame.grid.put(column as isize, row as isize, cell);
    }
    frame
        .grid
        .put(x, y, Cell::ink(Glyph::narrow('◉'), frame.colors.ramp(0.75)));
}

fn signal(frame: &mut Frame, pane: Pane, seconds: f64) {
    let pane = pane.framed(frame, "SIGNAL");
    let (fast, slow) = (phase(seconds, 0.8), phase(seconds, 0.13));
    let (points, half) = (pane.width() * 8, pane.height() as f32 / 2.0);
    for point in (0..points).filter(|_| half > 0.0) {
        let along = point as f32 / points as f32;
        let swing = sin(2.5 * along + fast) * (0.35 + 0.6 * swell(along - slow));
        let row = pane.top as f32 + half * (1.0 + swing);
        let color = frame.colors.ramp(lerp(0.6, 1.0, along));
        frame.dot(pane.left as f32 + point as f32 / 8.0, row, color);
    }
}
