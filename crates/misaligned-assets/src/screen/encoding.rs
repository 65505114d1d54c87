//! A grid as the shader reads it: a pyramid of its light, and then its glyphs.

use misaligned_terminal::{Atlas, Grid, Linear, Size};

/// The words for each cell: its tile in the atlas, and its two colours.
const CELL_WORDS: usize = 3;

/// The columns and rows of each level of the pyramid, down to a single value.
fn levels(size: Size) -> impl Iterator<Item = (usize, usize)> {
    let halve = |&(columns, rows): &(usize, usize)| {
        (columns * rows > 1).then(|| (columns.div_ceil(2), rows.div_ceil(2)))
    };
    std::iter::successors(Some((size.columns(), size.rows())), halve)
}

/// Where the glyphs begin.
pub(super) fn count_pyramid_words(size: Size) -> usize {
    levels(size).map(|(columns, rows)| columns * rows).sum()
}

/// The words of a grid, glyphs included.
pub(super) fn count_words(size: Size) -> usize {
    count_pyramid_words(size) + CELL_WORDS * size.area()
}

/// Ten bits for the square root of each channel, which keeps the dark end fine.
fn pack(light: Linear) -> u32 {
    let [red, green, blue] = light.map(|channel| (channel.sqrt() * 1023.0 + 0.5) as u32);
    red | green << 10 | blue << 20
}

/// Replaces `words` with the encoding of `grid`.
pub(super) fn encode(
    grid: &Grid,
    with_glyphs: bool,
    words: &mut Vec<u32>,
    lights: &mut Vec<Linear>,
) {
    let atlas = Atlas::get();
    words.clear();
    lights.clear();
    lights.extend(grid.cells().iter().map(|cell| cell.light(atlas)));

    let mut start = 0;
    for ((columns, rows), (half_columns, half_rows)) in
        levels(grid.size()).zip(levels(grid.size()).skip(1))
    {
        for (x, y) in (0..half_rows).flat_map(|y| (0..half_columns).map(move |x| (2 * x, 2 * y))) {
            let at = |dx: usize, dy: usize| {
                lights[start + (y + dy).min(rows - 1) * columns + (x + dx).min(columns - 1)]
            };
            let four = [at(0, 0), at(1, 0), at(0, 1), at(1, 1)];
            lights.push(std::array::from_fn(|channel| {
                0.25 * four.iter().map(|light| light[channel]).sum::<f32>()
            }));
        }
        start += columns * rows;
    }
    words.extend(lights.iter().copied().map(pack));

    if with_glyphs {
        let cells = grid.cells().iter();
        words.extend(cells.flat_map(|cell| {
            [
                atlas.index(cell.glyph).into(),
                cell.fg.bits(),
                cell.bg.bits(),
            ]
        }));
    }
}

#[cfg(test)]
mod tests {
    use misaligned_terminal::{Cell, Color};

    use super::*;

    #[test]
    fn the_top_of_the_pyramid_is_the_mean_light() {
        let mut grid = Grid::new(Size::clamped(4, 2), Cell::solid(Color::BLACK));
        grid.cells_mut()[..2].fill(Cell::solid(Color::rgb(255, 0, 0)));
        let mut encoded = Vec::new();
        encode(&grid, true, &mut encoded, &mut Vec::new());

        assert_eq!(
            (count_pyramid_words(grid.size()), encoded.len()),
            (8 + 2 + 1, count_words(grid.size()))
        );
        // A quarter of full red, whose square root is a half.
        assert_eq!(encoded[10], 512);
    }
}
