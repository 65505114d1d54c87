//! What a screen has to say: a text, or a captured user interface.

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use misaligned_preset::{Kind, Tunable, Value};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Atlas, Cell, Color, Colors, Glyph, Grid, Size};

const TAB_STOP: usize = 8;

/// Stands for the palette's text colour until content is drawn.
pub(crate) const INK: Color = Color::WHITE.with_alpha(0);
/// Stands for the palette's void until content is drawn.
pub(crate) const PAPER: Color = Color::CLEAR;

/// Text or a ratatui buffer, laid out in cells. A clone shares the cells, and compares at once.
///
/// In a preset it is a string, so colours from a buffer are not saved.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Content(pub(crate) Arc<Grid>);

impl Content {
    /// Lays out `text`, one row to a line, without wrapping.
    ///
    /// Tabs become spaces. Escape sequences and other controls are dropped, and so is whatever lies
    /// past [`Size::MAX`].
    pub fn from_text(text: &str) -> Self {
        let lines: Vec<_> = text.lines().take(Size::MAX.rows()).map(lay_out).collect();
        let columns = lines.iter().map(Vec::len).max().unwrap_or(0);
        let blank = Cell::new(Glyph::BLANK, INK, PAPER);
        let mut grid = Grid::new(Size::clamped(columns, lines.len()), blank);
        for (cells, glyphs) in grid.lines_mut().zip(lines) {
            for (cell, glyph) in cells.iter_mut().zip(glyphs) {
                cell.glyph = glyph;
            }
        }
        Self(Arc::new(grid))
    }

    /// The cells that the content takes up.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// Whether it has no cells at all.
    pub fn is_empty(&self) -> bool {
        self.size().area() == 0
    }

    /// The glyph at a column and row; blank outside the content.
    #[inline]
    pub fn glyph(&self, x: isize, y: isize) -> Glyph {
        self.0.glyph(x, y)
    }

    /// The column and row at which the content starts when it is centred on `size`. Content that
    /// is too large starts at the edge.
    pub fn centered_on(&self, size: Size) -> (usize, usize) {
        (
            size.columns().saturating_sub(self.size().columns()) / 2,
            size.rows().saturating_sub(self.size().rows()) / 2,
        )
    }

    /// Writes the content on `grid` from a column and row. Cells with no colours of their own take
    /// the palette's text colour, and keep the grid's background.
    pub fn draw(&self, grid: &mut Grid, (left, top): (usize, usize), colors: &Colors) {
        let (resolve, atlas) = (resolver(colors), Atlas::get());
        for (places, cells) in grid.lines_mut().skip(top).zip(self.0.lines()) {
            for (place, cell) in places.iter_mut().skip(left).zip(cells) {
                if cell.bg != PAPER {
                    *place = cell.recolored(resolve);
                } else if !cell.glyph.is_blank() {
                    *place = Cell::new(cell.glyph, resolve(cell.fg), place.backdrop(atlas));
                }
            }
        }
    }
}

/// Replaces [`INK`] and [`PAPER`] with the colours that they stand for.
pub(crate) fn resolver(colors: &Colors) -> impl Fn(Color) -> Color + Copy + use<> {
    let (text, void) = (colors.text(), colors.void());
    move |color| match color.a {
        0 if color == INK => text,
        0 => void,
        _ => color,
    }
}

/// The glyphs of one line, a cell each.
pub(crate) fn lay_out(line: &str) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    for cluster in without_escapes(line).graphemes(true) {
        match Glyph::from_cluster(cluster) {
            _ if glyphs.len() >= Size::MAX.columns() => break,
            Some(head) if head.is_head() => glyphs.extend([head, head.tail()]),
            Some(glyph) => glyphs.push(glyph),
            None if cluster == "\t" => {
                glyphs.resize((glyphs.len() + 1).next_multiple_of(TAB_STOP), Glyph::BLANK);
            }
            None => {}
        }
    }
    glyphs
}

/// Drops whole ECMA-48 sequences, so that coloured program output leaves no `[31m` behind.
fn without_escapes(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut rest = line.chars().peekable();
    while let Some(character) = rest.next() {
        let introducer = match character {
            '\x1B' => rest.next(),
            '\u{9B}' => Some('['),
            '\u{9D}' => Some(']'),
            _ => {
                plain.push(character);
                continue;
            }
        };
        match introducer {
            Some('[') => _ = rest.find(|c| ('@'..='~').contains(c)),
            Some(']' | 'P' | 'X' | '^' | '_') => {
                while rest
                    .next_if(|c| !matches!(c, '\x07' | '\x1B' | '\u{9C}'))
                    .is_some()
                {}
            }
            Some(' '..='/') => _ = rest.find(|c| !(' '..='/').contains(c)),
            _ => {}
        }
    }
    plain
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self::from_text(text)
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::from_text(&text)
    }
}

impl From<Content> for String {
    fn from(content: Content) -> Self {
        let mut text = content.0.to_string();
        text.pop();
        text
    }
}

/// Shows the size and a digest of the cells.
impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digest = DefaultHasher::new();
        self.hash(&mut digest);
        write!(f, "Content({}, {:016x})", self.size(), digest.finish())
    }
}

impl Tunable for Content {
    fn kind(&self) -> Kind {
        Kind::Text
    }

    fn to_value(&self) -> Value {
        Value::String(self.clone().into())
    }

    fn set_value(&mut self, value: Value) -> Result<(), String> {
        *self = Self::from_text(value.as_str().ok_or("expected text")?);
        Ok(())
    }
}
