//! The size of a grid.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Error;

/// The size of a grid in cells, never past [`Size::MAX`]. It is written `80x24`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    columns: u16,
    rows: u16,
}

impl Size {
    /// The largest grid.
    pub const MAX: Self = Self {
        columns: 1000,
        rows: 500,
    };

    /// A size, or a refusal if it is past the limit.
    pub fn new(columns: usize, rows: usize) -> Result<Self, Error> {
        let size = Self::clamped(columns, rows);
        if (size.columns(), size.rows()) == (columns, rows) {
            Ok(size)
        } else {
            Err(Error::GridTooLarge { columns, rows })
        }
    }

    /// A size, cut down to the limit.
    pub fn clamped(columns: usize, rows: usize) -> Self {
        Self {
            columns: columns.min(Self::MAX.columns()) as u16,
            rows: rows.min(Self::MAX.rows()) as u16,
        }
    }

    /// The width.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The height.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The width over the height as drawn, with cells twice as tall as wide.
    pub fn aspect(self) -> f32 {
        f32::from(self.columns) / (2.0 * f32::from(self.rows.max(1)))
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.columns() * self.rows()
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let sides = text.split_once(['x', 'X', '×']);
        let numbers = sides.and_then(|(w, h)| Some((w.parse().ok()?, h.parse().ok()?)));
        let (columns, rows) = numbers.ok_or_else(|| Error::NotASize(text.into()))?;
        Self::new(columns, rows)
    }
}

impl TryFrom<String> for Size {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
