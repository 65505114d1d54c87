//! The packed grid of cells that every effect draws on.

mod cell;
pub(crate) mod color;
pub(crate) mod content;
pub(crate) mod glyph;
mod last;
mod size;

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Range,
};

pub use cell::Cell;
pub(crate) use last::Last;
pub use size::Size;

use crate::{Atlas, Color, Glyph, Linear};

/// Rows of cells, from the top left. A cell is twice as tall as it is wide.
#[derive(Clone, Debug, Default, Eq)]
pub struct Grid {
    size: Size,
    cells: Vec<Cell>,
}

/// Compares the cells as one block of memory.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.bytes() == other.bytes()
    }
}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.bytes()).hash(state);
    }
}

impl Grid {
    /// A grid filled with one cell.
    pub fn new(size: Size, cell: Cell) -> Self {
        let cells = vec![cell; size.area()];
        Self { size, cells }
    }

    /// The grid's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The width in cells.
    #[inline]
    pub fn columns(&self) -> usize {
        self.size.columns()
    }

    /// The height in cells.
    #[inline]
    pub fn rows(&self) -> usize {
        self.size.rows()
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Every cell, row by row, as bytes to upload.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.cells)
    }

    /// Every cell, row by row, to change.
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.cells
    }

    /// The rows, from the top.
    pub fn lines(&self) -> std::slice::ChunksExact<'_, Cell> {
        self.cells.chunks_exact(self.columns().max(1))
    }

    /// The rows, from the top, to change.
    pub fn lines_mut(&mut self) -> std::slice::ChunksExactMut<'_, Cell> {
        self.cells.chunks_exact_mut(self.size.columns().max(1))
    }

    /// Every cell with its column and row, to change.
    #[inline]
    pub(crate) fn places_mut(&mut self) -> impl Iterator<Item = (isize, isize, &mut Cell)> {
        let (columns, mut next) = (self.columns() as isize, (0, 0));
        self.cells.iter_mut().map(move |cell| {
            let (x, y) = next;
            next = if x + 1 < columns {
                (x + 1, y)
            } else {
                (0, y + 1)
            };
            (x, y, cell)
        })
    }

    /// The glyph at a column and row; blank off the grid.
    #[inline]
    pub(crate) fn glyph(&self, x: isize, y: isize) -> Glyph {
        self.get(x, y).map_or(Glyph::BLANK, |cell| cell.glyph)
    }

    /// The cell at a column and row, if that is on the grid.
    #[inline]
    pub fn get(&self, x: isize, y: isize) -> Option<Cell> {
        self.index(x, y).map(|index| self.cells[index])
    }

    /// The cell at a column and row, to change, if that is on the grid.
    #[inline]
    pub fn get_mut(&mut self, x: isize, y: isize) -> Option<&mut Cell> {
        self.index(x, y).map(|index| &mut self.cells[index])
    }

    /// Writes a cell, and after the head of a wide glyph its tail. Off the grid it does nothing.
    #[inline]
    pub fn put(&mut self, x: isize, y: isize, cell: Cell) {
        if let Some(place) = self.get_mut(x, y) {
            *place = cell;
        }
        if cell.glyph.is_head()
            && let Some(place) = self.get_mut(x + 1, y)
        {
            *place = Cell::new(cell.glyph.tail(), cell.fg, cell.bg);
        }
    }

    #[inline]
    fn index(&self, x: isize, y: isize) -> Option<usize> {
        let (x, y) = (x as usize, y as usize);
        (x < self.columns() && y < self.rows()).then(|| y * self.columns() + x)
    }

    /// Takes a new size and fills with one cell, reusing the memory.
    pub fn reset(&mut self, size: Size, cell: Cell) {
        self.size = size;
        self.cells.clear();
        self.cells.reserve(size.area());
        self.cells.resize(size.area().min(size.columns()), cell);
        // Copying blocks is several times faster than writing cells of three words.
        while self.cells.len() < size.area() {
            let missing = size.area() - self.cells.len();
            self.cells
                .extend_from_within(..missing.min(self.cells.len()));
        }
    }

    /// Takes a new size, for a caller that will write every cell.
    pub(crate) fn resize(&mut self, size: Size) {
        self.size = size;
        self.cells.resize(size.area(), Cell::CLEAR);
    }

    /// Becomes a copy of `other`, reusing the memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.cells.clone_from(&other.cells);
    }

    /// Becomes a copy of part of `other`, reusing the memory.
    pub(crate) fn crop(&mut self, other: &Self, columns: &Range<usize>, rows: &Range<usize>) {
        self.size = Size::clamped(columns.len(), rows.len());
        self.cells.clear();
        self.cells.reserve_exact(self.size.area());
        for line in other.lines().take(rows.end).skip(rows.start) {
            self.cells.extend_from_slice(&line[columns.clone()]);
        }
    }

    /// Applies `change` to every colour.
    #[inline]
    pub fn recolor(&mut self, change: impl Fn(Color) -> Color) {
        let mut last = Last::NONE;
        for cell in &mut self.cells {
            (cell.fg, cell.bg) = last.get(cell.colors(), || (change(cell.fg), change(cell.bg)));
        }
    }

    /// The mean colour of the drawn grid in linear light, given how much each glyph covers.
    pub fn mean_color(&self) -> Linear {
        let atlas = Atlas::get();
        let add = |a: Linear, b: Linear| [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
        // Summing each line apart keeps the rounding small on a large grid.
        let total = |line: &[Cell]| {
            line.iter()
                .map(|cell| cell.light(atlas))
                .fold([0.0; 3], add)
        };
        let sum = self.lines().map(total).fold([0.0; 3], add);
        sum.map(|total| total / self.size.area().max(1) as f32)
    }

    /// Finishes a frame. Each half of a wide glyph that has lost the other goes, so that columns
    /// stay aligned, and blank cells lose their unseen foreground, so that they compare equal.
    pub(crate) fn tidy(&mut self) {
        let mut any_wide = false;
        for cell in &mut self.cells {
            any_wide |= cell.glyph.is_wide();
            cell.fg = if cell.glyph.is_blank() {
                cell.bg
            } else {
                cell.fg
            };
        }
        if any_wide {
            self.mend_wide_glyphs();
        }
    }

    fn mend_wide_glyphs(&mut self) {
        for line in self.lines_mut() {
            let mut x = 0;
            while let Some(&Cell { glyph, .. }) = line.get(x) {
                if glyph.is_wide() {
                    let next = line.get(x + 1).map(|cell| cell.glyph);
                    if glyph.is_head() && next == Some(glyph.tail()) {
                        // A terminal draws both columns in the head's colours.
                        line[x + 1] = Cell::new(glyph.tail(), line[x].fg, line[x].bg);
                        x += 1;
                    } else {
                        line[x] = Cell::solid(line[x].bg);
                    }
                }
                x += 1;
            }
        }
    }
}

/// Writes the glyphs alone, one line for each row.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.lines() {
            line.iter().try_for_each(|cell| cell.glyph.fmt(f))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
