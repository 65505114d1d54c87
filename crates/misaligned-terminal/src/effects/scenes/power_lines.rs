//! Power lines as a nervous system.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<PowerLines>(
    "power-lines",
    EffectKind::Scene,
    "Wires sag between poles against a dusk sky, and pulses run along them.",
);

tunables! {
    struct PowerLines {
        /// How fast the pulses travel.
        speed: f64 = 22.0, 0.0..=200.0, "columns/s";
        /// The mean distance between pulses on one wire.
        gap: f64 = 60.0, 8.0..=400.0, "columns";
    }
}

/// The heights of the crossarms and of the straight cables under them, as shares of the screen.
const CROSSARMS: [f32; 3] = [0.1, 0.24, 0.38];
const CABLES: [f32; 3] = [0.66, 0.76, 0.86];
const SAG: f32 = 0.15;
const CABLE: [Glyph; 2] = mosaic::glyphs(['─', '═']);

impl PowerLines {
    /// For one wire, its colour and the strength of its pulse at a column.
    fn current<'a>(
        &self,
        frame: &Frame<'a>,
        wire: usize,
    ) -> impl Fn(f32) -> (Color, f32) + use<'a> {
        let (dice, colors) = (frame.dice.nth(wire), frame.colors);
        let gap = self.gap * f64::from(dice.range(0, 0.7, 1.3));
        let travel = dice.unit()
            + phase(
                frame.motion,
                self.speed * f64::from(dice.range(1, 0.6, 1.4)) / gap,
            );
        let way = if wire.is_multiple_of(2) { 1.0 } else { -1.0 } / gap as f32;
        move |column| {
            let pulse = unit(1.0 - (0.5 + offset(travel - way * column)) * gap as f32 / 11.0);
            (
                colors
                    .ramp(0.42 + 0.58 * pulse)
                    .plus(colors.ramp(pulse).dimmed(0.4 * pulse)),
                pulse,
            )
        }
    }
}

fn light_up(frame: &mut Frame, x: isize, y: isize, pulse: f32) {
    if let Some(cell) = frame.grid.get_mut(x, y) {
        cell.bg = cell.bg.mix(frame.colors.ramp(0.68), 0.5 * pulse * pulse);
    }
}

impl Effect for PowerLines {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let ((columns, rows), colors) = (frame.extent(), frame.colors);
        let (span, height) = ((2 * rows).max(12), rows as f32);
        let first_pole = (columns / 2 + span / 2) % span;
        for (y, line) in frame.grid.lines_mut().enumerate() {
            line.fill(Cell::solid(
                colors.ramp(0.02 + 0.17 * (y as f32 / height).powi(2)),
            ));
        }
        for (wire, arm) in CROSSARMS.into_iter().enumerate() {
            let current = self.current(frame, wire);
            for column in (0..2 * columns).map(|dot| 0.5 * dot as f32) {
                let aside = 2.0 * offset((column - first_pole as f32 - 0.5) / span as f32 + 0.5);
                let row = (arm * height).floor() + SAG * height * (1.0 - aside * aside);
                let (color, pulse) = current(column);
                frame.dot(column, row, color);
                light_up(frame, column as isize, row as isize, 0.75 * pulse);
            }
        }
        for (wire, share) in CABLES.into_iter().enumerate() {
            let (current, y) = (
                self.current(frame, CROSSARMS.len() + wire),
                (share * height) as isize,
            );
            for x in 0..columns {
                let (color, pulse) = current(x as f32);
                frame.mark(x, y, CABLE[x as usize % 2], color);
                light_up(frame, x, y, pulse);
            }
        }
        let wood = colors.ramp(0.56);
        for x in (first_pole..columns).step_by(span as usize) {
            (1..rows).for_each(|y| frame.mark(x, y, mosaic::SHADES[4], colors.ramp(0.34)));
            for arm in CROSSARMS {
                frame.write(
                    x - 4..x + 5,
                    (arm * height) as isize,
                    wood,
                    format_args!("┷━┷━╋━┷━┷"),
                );
            }
        }
    }
}
