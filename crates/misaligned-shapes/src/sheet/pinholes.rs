//! A grid sees the narrow ends of a window as a row of pinholes. This closes them.

use std::ops::Range;

use super::columns::Columns;

/// A run of dry columns with liquid on both sides of it in its layer.
struct Gap {
    layer: usize,
    across: Range<usize>,
    is_open: bool,
}

/// Wets every dry column but for the outside and the window itself.
pub(super) fn fill_pinholes(columns: &mut Columns) {
    let mut gaps = gaps(columns);
    let width = columns.width;
    let columns_of =
        |gap: &Gap| gap.layer * width + gap.across.start..gap.layer * width + gap.across.end;

    for index in 0..gaps.len() {
        let Gap { layer, across, .. } = &gaps[index];
        let is_a_bay = [layer - 1, layer + 1].iter().any(|&beside| {
            let wet = &columns.wet[beside];
            across.start < wet.start || across.end > wet.end
        });
        if is_a_bay {
            open_from(index, &mut gaps);
        }
    }
    let dryness = |gap: &Gap| {
        columns.values[columns_of(gap)]
            .iter()
            .copied()
            .fold(0.0, f32::max)
    };
    let enclosed = (0..gaps.len()).filter(|&index| !gaps[index].is_open);
    let window = enclosed
        .map(|index| (dryness(&gaps[index]), index))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, window)) = window {
        open_from(window, &mut gaps);
    }
    for column in gaps.iter().filter(|gap| !gap.is_open).flat_map(columns_of) {
        columns.wet_slightly(column);
    }
}

fn gaps(columns: &Columns) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = Vec::new();
    for (layer, wet) in columns.wet.iter().enumerate() {
        let heights = &columns.heights[layer * columns.width..];
        for dry in wet.clone().filter(|&across| heights[across] == 0) {
            match gaps.last_mut() {
                Some(gap) if (gap.layer, gap.across.end) == (layer, dry) => gap.across.end += 1,
                _ => gaps.push(Gap {
                    layer,
                    across: dry..dry + 1,
                    is_open: false,
                }),
            }
        }
    }
    gaps
}

/// Opens a gap, and all that are joined to it.
fn open_from(start: usize, gaps: &mut [Gap]) {
    gaps[start].is_open = true;
    let mut next = vec![start];
    while let Some(at) = next.pop() {
        let (layer, across) = (gaps[at].layer, gaps[at].across.clone());
        for (index, gap) in gaps.iter_mut().enumerate() {
            let overlaps = gap.across.start < across.end && across.start < gap.across.end;
            if !gap.is_open && gap.layer.abs_diff(layer) == 1 && overlaps {
                gap.is_open = true;
                next.push(index);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, SheetLook};

    #[test]
    fn pinholes_are_filled_and_the_window_and_bays_are_not() {
        // A layer to a line. A digit is a dry sample's value, and `o` is a pinhole.
        let plan = [
            "11111111", "1##9###1", "1##9###1", "1######1", "1#o##2#1", "1###33#1", "1###2##1",
            "1##o###1", "1######1", "11111111",
        ];
        let mut columns = Columns::new(Grid::new(&SheetLook::default()));
        let width = columns.width;
        let marks = plan
            .iter()
            .enumerate()
            .flat_map(|(layer, line)| line.chars().zip(layer * width..));
        for (mark, column) in marks.clone() {
            columns.heights[column] = u8::from(mark == '#');
            columns.values[column] = mark.to_digit(10).map_or(0.5, |digit| digit as f32);
        }
        columns.wet[1..9].fill(1..7);

        fill_pinholes(&mut columns);
        for (mark, column) in marks {
            assert_eq!(
                columns.heights[column] == 0,
                mark.is_ascii_digit(),
                "column {column}"
            );
        }
    }
}
