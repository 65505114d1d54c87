//! Reading a coarse grid of values at finer places, a row at a time.

use crate::math::lerp;

/// A place on one axis: the index of the value before it, and the weight of the next.
pub(crate) type Between = (usize, f32);

/// Bilinear interpolation that stretches each source row across once, however many rows read it.
#[derive(Debug, Default)]
pub(crate) struct Stretch {
    columns: Vec<Between>,
    /// The upper of the two source rows in `stretched`.
    held: Option<usize>,
    stretched: [Vec<f32>; 2],
    line: Vec<f32>,
}

impl Stretch {
    /// Starts on new values, which will be read at these places across.
    pub(crate) fn start(&mut self, columns: impl Iterator<Item = Between>) {
        self.held = None;
        self.columns.clear();
        self.columns.extend(columns);
    }

    /// The places across.
    pub(crate) fn columns(&self) -> &[Between] {
        &self.columns
    }

    /// Interpolates one row from `values`, whose rows start `stride` apart.
    pub(crate) fn read(&mut self, values: &[f32], stride: usize, (y, down): Between) {
        let kept = match self.held.replace(y) {
            Some(held) if held == y => 2,
            Some(held) if held + 1 == y => 1,
            _ => 0,
        };
        self.stretched.rotate_left(kept);
        for (y, stretched) in (y..).zip(&mut self.stretched).skip(kept) {
            let source = &values[y * stride..];
            stretched.clear();
            stretched.extend(
                self.columns
                    .iter()
                    .map(|&(x, right)| lerp(source[x], source[x + 1], right)),
            );
        }
        let [upper, lower] = &self.stretched;
        self.line.clear();
        self.line.extend(
            upper
                .iter()
                .zip(lower)
                .map(|(&upper, &lower)| lerp(upper, lower, down)),
        );
    }

    /// The row last read.
    pub(crate) fn line(&self) -> &[f32] {
        &self.line
    }
}
