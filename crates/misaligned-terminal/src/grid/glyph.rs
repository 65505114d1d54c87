//! What a cell shows: a character, its combining marks and its width, in 32 bits.

pub(crate) mod lines;
pub mod mosaic;

use std::{fmt, sync::OnceLock};

use bytemuck::{Pod, Zeroable};
use ratatui_core::buffer::CellWidth;

const CHAR_BITS: u32 = 21;
const MARK_SLOTS: usize = 511;
const HEAD: u32 = 1 << 30;
const TAIL: u32 = 1 << 31;

/// Every distinct run of combining marks met so far. A glyph holds a slot's number, plus one.
static MARKS: [OnceLock<Box<str>>; MARK_SLOTS] = [const { OnceLock::new() }; MARK_SLOTS];

/// One grapheme cluster, or one half of a wide one. It is never a control character.
///
/// The low 21 bits are the first character. A wide cluster takes two cells, a
/// [head](Self::is_head) and then a [tail](Self::is_tail). A program keeps 511 distinct runs of
/// combining marks; past that, a new cluster shows its first character alone.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Glyph(u32);

impl Glyph {
    /// The space.
    pub const BLANK: Self = Self::narrow(' ');

    /// The most bytes of marks that a cluster keeps.
    pub(crate) const LONGEST_MARKS: usize = 32;

    /// A character known to be one column wide. A control character becomes `U+FFFD`.
    #[inline]
    pub const fn narrow(character: char) -> Self {
        match character as u32 {
            0..0x20 | 0x7F..0xA0 => Self(0xFFFD),
            code => Self(code),
        }
    }

    /// The glyph of a grapheme cluster, or its head. `None` for controls and clusters of no width.
    #[inline(always)]
    pub fn from_cluster(cluster: &str) -> Option<Self> {
        match *cluster.as_bytes() {
            [ascii @ b' '..=b'~'] => Some(Self(ascii.into())),
            // Borders, blocks and braille, which fill interfaces, are known to be narrow.
            [0xE2, middle @ (0x94..=0x96 | 0xA0..=0xA3), last] => Some(Self(
                0x2000 | u32::from(middle & 63) << 6 | u32::from(last & 63),
            )),
            _ => Self::from_unicode(cluster),
        }
    }

    fn from_unicode(cluster: &str) -> Option<Self> {
        let mut characters = cluster.chars();
        let first = characters.next()?;
        let first_width = || cluster[..first.len_utf8()].cell_width();
        if cluster.contains(char::is_control) || first_width() == 0 {
            return None;
        }
        let (marks, width) = match intern(characters.as_str()) {
            Some(slot) => (slot as u32 + 1, cluster.cell_width()),
            None => (0, first_width()),
        };
        let head = if width > 1 { HEAD } else { 0 };
        Some(Self(first as u32 | marks << CHAR_BITS | head))
    }

    /// The code point of the cluster's first character.
    #[inline]
    pub const fn code(self) -> u32 {
        self.0 & ((1 << CHAR_BITS) - 1)
    }

    /// The cluster's first character.
    #[inline]
    pub fn char(self) -> char {
        char::from_u32(self.code()).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Whatever follows the first character in the cluster.
    #[inline]
    pub fn marks(self) -> &'static str {
        let number = (self.0 & !(HEAD | TAIL)) >> CHAR_BITS;
        let slot = number
            .checked_sub(1)
            .and_then(|slot| MARKS[slot as usize].get());
        slot.map_or("", |marks| marks)
    }

    /// Whether this is the left half of a wide cluster.
    #[inline]
    pub const fn is_head(self) -> bool {
        self.0 & HEAD != 0
    }

    /// Whether this is the right half of a wide cluster.
    #[inline]
    pub const fn is_tail(self) -> bool {
        self.0 & TAIL != 0
    }

    /// Whether this is either half of a wide cluster.
    #[inline]
    pub const fn is_wide(self) -> bool {
        self.0 & (HEAD | TAIL) != 0
    }

    /// The right half that belongs after this head.
    #[inline]
    pub const fn tail(self) -> Self {
        Self(self.0 & !HEAD | TAIL)
    }

    /// Whether this is the space.
    #[inline]
    pub const fn is_blank(self) -> bool {
        self.0 == Self::BLANK.0
    }

    /// Whether the glyph is a piece of a picture (braille, a block or a sextant) and not writing.
    #[inline]
    pub const fn is_mosaic(self) -> bool {
        matches!(self.0, 0x2580..=0x259F | 0x2800..=0x28FF | 0x1FB00..=0x1FB3B)
    }

    /// Whether the glyph is writing: neither blank nor mosaic.
    #[inline]
    pub const fn is_text(self) -> bool {
        !self.is_blank() && !self.is_mosaic()
    }
}

/// Writes the cluster. A tail writes nothing, because its head has written both columns.
impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_tail() {
            return Ok(());
        }
        fmt::Write::write_char(f, self.char())?;
        f.write_str(self.marks())
    }
}

fn intern(marks: &str) -> Option<usize> {
    if marks.is_empty() || marks.len() > Glyph::LONGEST_MARKS {
        return None;
    }
    let holds = |slot: &OnceLock<Box<str>>| **slot.get_or_init(|| marks.into()) == *marks;
    MARKS.iter().position(holds)
}
