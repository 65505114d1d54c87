//! The picture seen through moving water.

use crate::{Grid, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Underwater>(
    "underwater",
    EffectKind::Filter,
    "The picture sways on both axes, under rippling threads of light.",
);

tunables! {
    struct Underwater {
        /// The furthest that the picture sways sideways. It bobs as far, which is half as many rows.
        amplitude: f32 = 2.2, 0.0..=12.0, "columns";
        /// The length of the waves.
        wavelength: f32 = 64.0, 4.0..=400.0, "columns";
        /// The brightness of the light that the ripples focus.
        caustics: f32 = 0.5, 0.0..=1.0;
    }
}

impl Underwater {
    /// `A sin(ky + ωt)` columns and `A cos(kx + ωt)` columns' worth of rows, with `ωt` in turns.
    #[inline]
    fn displacement(&self, x: f32, y: f32, turns: f32) -> (f32, f32) {
        let k = 1.0 / self.wavelength;
        (
            self.amplitude * sin(2.0 * y * k + turns),
            0.5 * self.amplitude * cos(x * k + turns),
        )
    }
}

/// Whether some phrase, single spaces included, crosses the left edge of column `x`.
fn is_joined(grid: &Grid, x: usize) -> bool {
    let is_letter = |cell: &Cell| cell.glyph.is_text() && !lines::is_line(cell.glyph);
    grid.lines().any(|line| {
        let letter = |x: usize| line.get(x).is_some_and(is_letter);
        (letter(x - 1) && (letter(x) || letter(x + 1))) || (letter(x.wrapping_sub(2)) && letter(x))
    })
}

impl Effect for Underwater {
    /// How many rows each column bobs by, and the light on each cell of a row.
    type State = (Vec<isize>, Vec<Color>);

    fn draw(&self, (bobs, glows): &mut Self::State, frame: &mut Frame) {
        let [sway, glint] = [0.3, 0.11].map(|hertz| phase(frame.motion, hertz));
        let (last_x, last_y) = (
            frame.grid.columns() as isize - 1,
            frame.grid.rows() as isize - 1,
        );
        let (light, k) = (frame.colors.ramp(0.36), 3.0 / self.wavelength);
        let whole = |shift: f32| (shift - offset(shift)) as i32 as isize;
        bobs.clear();
        while bobs.len() < frame.grid.columns() {
            // Columns that a phrase runs across bob as one, so that no line of text is broken.
            let first = bobs.len();
            let end = (first + 1..)
                .find(|&x| !is_joined(frame.grid, x))
                .unwrap_or(first + 1);
            let middle = 0.5 * (first + end - 1) as f32;
            bobs.resize(end, whole(self.displacement(middle, 0.0, sway).1));
        }
        frame.spare.copy_from(frame.grid);
        for (y, line) in (0..).zip(frame.grid.lines_mut()) {
            let dx = self.displacement(0.0, y as f32, sway).0;
            for (x, cell) in (whole(dx)..).zip(&mut *line) {
                let column = x.clamp(0, last_x);
                let row = y + bobs[column as usize];
                // Past the edge there is only the colour of the edge, or its words would show twice.
                let edge = || {
                    frame
                        .spare
                        .get(column, row.clamp(0, last_y))
                        .map(|cell| Cell::solid(cell.bg))
                };
                *cell = frame.spare.get(x, row).or_else(edge).unwrap_or(Cell::CLEAR);
            }
            if self.caustics > 0.0 {
                glows.clear();
                glows.extend((0..line.len() as i32).map(|x| {
                    let dy = self.displacement(x as f32, y as f32, sway).1;
                    let (u, v) = ((x as f32 + 2.0 * dx) * k, 2.0 * (y as f32 + 2.0 * dy) * k);
                    let focus = unit(
                        1.0 - 0.8 * (sin(u + 0.4 * v + glint) + sin(v - 0.3 * u - glint)).abs(),
                    );
                    light.dimmed(self.caustics * (0.2 + 0.8 * focus * focus))
                }));
                for (cell, &glow) in line.iter_mut().zip(&*glows) {
                    *cell = cell.lit(glow);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_is_moved_by_a_wave_along_the_other() {
        let water = Underwater {
            amplitude: 2.0,
            wavelength: 40.0,
            caustics: 0.0,
        };
        assert_eq!(water.displacement(0.0, 0.0, 0.0), (0.0, 1.0));
        assert_eq!(water.displacement(20.0, 5.0, 0.0), (2.0, -1.0));
    }
}
