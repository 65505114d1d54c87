//! The escape sequences that place and colour a glyph.

use super::depth::{Ink, Mark};
use crate::Size;

const INTRODUCER: &[u8] = b"\x1b[";

/// The colours that the terminal is set to.
#[derive(Default, PartialEq)]
pub(super) struct Pen {
    fg: Ink,
    bg: Ink,
}

impl Pen {
    #[inline(always)]
    pub(super) fn write(&mut self, Mark { glyph, fg, bg }: Mark, text: &mut Vec<u8>) {
        if glyph.is_tail() {
            return;
        }
        let (new_fg, new_bg) = (!glyph.is_blank() && fg != self.fg, bg != self.bg);
        if new_fg || new_bg {
            text.extend_from_slice(INTRODUCER);
            if new_fg {
                self.fg = fg;
                select(fg, 30, text);
            }
            if new_bg {
                self.bg = bg;
                select(bg, 40, text);
            }
            close(b'm', text);
        }
        let mut bytes = [0; 4];
        let length = glyph.char().encode_utf8(&mut bytes).len();
        append(bytes, length, text);
        if !glyph.marks().is_empty() {
            text.extend_from_slice(glyph.marks().as_bytes());
        }
    }

    /// Goes back to the terminal's own colours.
    pub(super) fn lift(self, text: &mut Vec<u8>) {
        if self != Self::default() {
            text.extend_from_slice(b"\x1b[0m");
        }
    }
}

/// Puts the cursor on a column and row, counted from 0.
pub(super) fn move_to(x: usize, y: usize, text: &mut Vec<u8>) {
    text.extend_from_slice(INTRODUCER);
    parameter(y + 1, text);
    parameter(x + 1, text);
    close(b'H', text);
}

/// Writes the parameters that select `ink`. `base` is 30 for a foreground and 40 for a background.
#[inline(always)]
fn select(ink: Ink, base: u8, text: &mut Vec<u8>) {
    let mut write = |numbers: &[u8]| {
        numbers
            .iter()
            .for_each(|&number| parameter(number.into(), text))
    };
    match ink {
        Ink::Default => write(&[base + 9]),
        Ink::Basic(index @ ..8) => write(&[base + index]),
        Ink::Basic(index) => write(&[base + 52 + index]),
        Ink::Indexed(index) => write(&[base + 8, 5, index]),
        Ink::Rgb([r, g, b]) => write(&[base + 8, 2, r, g, b]),
    }
}

/// Writes a number, no greater than the widest grid, and a semicolon.
#[inline(always)]
fn parameter(number: usize, text: &mut Vec<u8>) {
    /// The text of each number, and its length.
    static TEXTS: [([u8; 5], u8); Size::MAX.columns() + 1] = {
        let (mut texts, mut number) = ([([b';'; 5], 0); Size::MAX.columns() + 1], 0);
        while number < texts.len() {
            let digits = (number | 1).ilog10() as usize + 1;
            let (mut place, mut rest) = (digits, number);
            while place > 0 {
                place -= 1;
                texts[number].0[place] = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
            texts[number].1 = digits as u8 + 1;
            number += 1;
        }
        texts
    };
    let (bytes, length) = TEXTS[number];
    append(bytes, length.into(), text);
}

/// Ends a sequence, in place of its last semicolon.
#[inline(always)]
fn close(command: u8, text: &mut [u8]) {
    if let Some(last) = text.last_mut() {
        *last = command;
    }
}

/// Appends the first `length` of `bytes`. A copy of a fixed size is much the faster.
#[inline(always)]
fn append<const N: usize>(bytes: [u8; N], length: usize, text: &mut Vec<u8>) {
    let end = text.len() + length;
    text.extend_from_slice(&bytes);
    text.truncate(end);
}
