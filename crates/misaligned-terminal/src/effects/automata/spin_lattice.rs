//! A sheet of spins under the Landau–Lifshitz–Gilbert equation.

use crate::{
    effects::prelude::*,
    simulation::episode::{Episode, World},
    simulation::{lattice::Lattice, stretch::Stretch},
};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<SpinLattice>(
    "spin-lattice",
    EffectKind::Automaton,
    "Magnetic spins precess and fall into line, leaving vortices that meet and cancel.",
)
.palette(Palette::Hue)
.stills(&[1.2, 3.0, 7.0, 14.0]);

tunables! {
    struct SpinLattice {
        /// The Gilbert damping: how fast spins settle.
        damping: f32 = 0.25, 0.02..=1.0;
        /// The field at right angles to the sheet, about which they precess.
        field: f32 = 0.04, -1.0..=1.0;
        /// Shows each spin's direction as an arrow, as well as a hue.
        arrows: bool = true;
    }
}

type Vector = [f32; 3];

/// The time of one step, where the exchange between neighbours is 1.
const STEP: f32 = 0.12;
/// How strongly spins prefer to lie in the sheet.
const EASY_PLANE: f32 = 0.35;
/// Clockwise from the right, as `y` runs down.
const ARROWS: [Glyph; 8] = mosaic::glyphs(['→', '↘', '↓', '↙', '←', '↖', '↑', '↗']);

fn cross([a, b, c]: Vector, [x, y, z]: Vector) -> Vector {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

/// One step of `(1 + α²) dm/dt = −m × H − α m × (m × H)`. It is taken as a rotation, by the Cayley
/// transform, so the spin keeps its length without being rescaled.
#[inline]
fn precess(spin: Vector, field: Vector, damping: f32) -> Vector {
    let (torque, half) = (cross(spin, field), 0.5 * STEP / (1.0 + damping * damping));
    let axis: Vector = std::array::from_fn(|c| half * (field[c] + damping * torque[c]));
    let once = cross(axis, spin);
    let (twice, weight) = (
        cross(axis, once),
        2.0 / (1.0 + axis.iter().map(|c| c * c).sum::<f32>()),
    );
    std::array::from_fn(|c| spin[c] + weight * (once[c] + twice[c]))
}

/// The three components of every spin.
#[derive(Default)]
struct Sheet([Lattice; 3]);

impl Sheet {
    fn heat(&mut self, size: [usize; 2], dice: Dice) {
        self.0.iter_mut().for_each(|part| part.reset(size, 0.0));
        for index in 0..self.0[0].values.len() {
            let z = dice.nth(index).range(0, -1.0, 1.0);
            let (y, x) = dice
                .nth(index)
                .range(1, 0.0, std::f32::consts::TAU)
                .sin_cos();
            let flat = (1.0 - z * z).sqrt();
            self.set(index, [flat * x, flat * y, z]);
        }
        self.0.iter_mut().for_each(Lattice::wrap);
    }

    fn spin(&self, index: usize) -> Vector {
        std::array::from_fn(|c| self.0[c].values[index])
    }

    fn set(&mut self, index: usize, spin: Vector) {
        (0..3).for_each(|c| self.0[c].values[index] = spin[c]);
    }
}

/// The angle of a vector in turns, to within 0.001, and several times faster than `atan2`.
#[inline]
fn angle(x: f32, y: f32) -> f32 {
    let slope = (y.abs() - x.abs()) / (y.abs() + x.abs() + 1e-12);
    let acute = 0.125 + slope * (0.125 + 0.0435 * (1.0 - slope.abs()));
    (0.25 - (0.25 - acute).copysign(x)).copysign(y)
}

impl World for Sheet {
    const HERTZ: i64 = 30;
    const SECONDS: i64 = 20;
    type Rules = SpinLattice;

    fn seed(&mut self, _: &SpinLattice, frame: &Frame, dice: Dice) {
        self.heat(Lattice::size_for(frame, 1, [72, 32]), dice);
    }

    /// The two colours of a chessboard take turns, each in the field of the other.
    fn step(&mut self, rules: &SpinLattice) {
        let (columns, stride) = (self.0[0].columns, self.0[0].stride());
        for colour in 0..2 {
            for y in 0..self.0[0].rows {
                for x in ((y + colour) % 2..columns).step_by(2) {
                    let index = self.0[0].index(x, y);
                    let around = [index - 1, index + 1, index - stride, index + stride]
                        .map(|at| self.spin(at));
                    let mut field: Vector =
                        std::array::from_fn(|c| around.iter().map(|spin| spin[c]).sum());
                    let spin = self.spin(index);
                    field[2] += rules.field - EASY_PLANE * spin[2];
                    self.set(index, precess(spin, field, rules.damping));
                }
            }
            self.0.iter_mut().for_each(Lattice::wrap);
        }
    }
}

impl Effect for SpinLattice {
    type State = (Episode<Sheet>, [Stretch; 2]);

    fn draw(&self, (episode, stretches): &mut Self::State, frame: &mut Frame) {
        let (Sheet([across, down, _]), light) = episode.reach(self, frame);
        let wash = light * if self.arrows { 0.5 } else { 1.0 };
        Lattice::paint(frame, [across, down], stretches, |[xs, ys], samples| {
            for (sample, (&x, &y)) in samples.iter_mut().zip(xs.iter().zip(ys)) {
                *sample = Sample::hue(angle(x, y), wash * (x * x + y * y));
            }
        });
        if self.arrows {
            arrows(frame, [across, down], stretches, light);
        }
    }
}

/// Writes an arrow in every other column.
fn arrows(
    frame: &mut Frame,
    [across, down]: [&Lattice; 2],
    [xs, ys]: &mut [Stretch; 2],
    light: f32,
) {
    let (size, colors, atlas) = (frame.grid.size(), frame.colors, Atlas::get());
    let share = |cell: usize, cells: usize| (cell as f32 + 0.5) / cells as f32;
    let columns = (0..size.columns())
        .step_by(2)
        .map(|x| share(x, size.columns()));
    across.aim(xs, columns.clone());
    down.aim(ys, columns);
    for (row, line) in frame.grid.lines_mut().enumerate() {
        across.read(xs, share(row, size.rows()));
        down.read(ys, share(row, size.rows()));
        for (cell, (&x, &y)) in line
            .iter_mut()
            .step_by(2)
            .zip(xs.line().iter().zip(ys.line()))
        {
            let turns = angle(x, y);
            let (arrow, paper) = (
                ARROWS[(8.0 * turns + 8.5) as i32 as usize % 8],
                cell.flat(atlas),
            );
            *cell = Cell::new(
                arrow,
                paper.mix(colors.hue(turns).plus(paper), light),
                paper,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spins_keep_unit_length_and_fall_into_line() {
        let mut sheet = Sheet::default();
        sheet.heat([16, 16], Dice::new(3));
        let alignment = |sheet: &Sheet| {
            let dot = |at: usize| {
                (0..3)
                    .map(|c| sheet.spin(at)[c] * sheet.spin(at + 1)[c])
                    .sum::<f32>()
            };
            (0..256)
                .map(|site| dot(sheet.0[0].index(site % 16, site / 16)))
                .sum::<f32>()
                / 256.0
        };
        assert!(alignment(&sheet).abs() < 0.15);
        (0..Sheet::HERTZ * Sheet::SECONDS).for_each(|_| sheet.step(&SpinLattice::default()));
        assert!(alignment(&sheet) > 0.9);
        for index in 0..sheet.0[0].values.len() {
            assert!((sheet.spin(index).iter().map(|c| c * c).sum::<f32>() - 1.0).abs() < 1e-4);
        }
    }

    #[test]
    fn the_quick_angle_agrees_with_the_true_one() {
        for degrees in -179i16..180 {
            let (y, x) = f32::from(degrees).to_radians().sin_cos();
            assert!((angle(x, y) - f32::from(degrees) / 360.0).abs() < 1e-3);
        }
    }

    #[test]
    fn a_free_spin_precesses_at_the_larmor_rate() {
        let [x, y, z] = (0..10).fold([1.0, 0.0, 0.0], |spin, _| {
            precess(spin, [0.0, 0.0, 1.0], 0.0)
        });
        assert!((y.atan2(x) - 10.0 * STEP).abs() < 0.01 && z == 0.0);
    }
}
