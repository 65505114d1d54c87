//! The characters that divide a cell into smaller pixels.
//!
//! Each function takes a mask in reading order: bit `2 × row + column` is that pixel.

use super::Glyph;

/// The upper half block: its foreground is the upper pixel, and its background the lower.
pub const UPPER_HALF: Glyph = Glyph::narrow('▀');

/// Five steps from empty to solid.
pub const SHADES: [Glyph; 5] = glyphs([' ', '░', '▒', '▓', '█']);

/// Ten steps from empty to dense, in ASCII.
pub const ASCII_RAMP: [Glyph; 10] = glyphs([' ', '.', ':', '-', '=', '+', '*', '#', '%', '@']);

/// The Unicode dot bit of each braille pixel, in reading order.
pub(crate) const BRAILLE_BITS: [u8; 8] = [0, 3, 1, 4, 2, 5, 6, 7];

/// The rank at which each braille pixel lights as density rises, in reading order. It is
/// dispersed, so that no density looks like a stripe or a corner.
pub(crate) const BRAILLE_RANKS: [u8; 8] = [0, 4, 6, 2, 1, 5, 7, 3];

const QUADRANTS: [Glyph; 16] = glyphs([
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
]);

/// Turns characters that are one column wide into glyphs.
pub const fn glyphs<const N: usize>(characters: [char; N]) -> [Glyph; N] {
    let mut glyphs = [Glyph::BLANK; N];
    let mut index = 0;
    while index < N {
        glyphs[index] = Glyph::narrow(characters[index]);
        index += 1;
    }
    glyphs
}

/// The braille pattern of a 2×4 mask. An empty mask is a space.
#[inline]
pub fn braille(mask: u8) -> Glyph {
    const PATTERNS: [Glyph; 256] = {
        let mut patterns = [Glyph::BLANK; 256];
        let mut mask = 1;
        while mask < 256 {
            let (mut dots, mut pixel) = (0, 0);
            while pixel < 8 {
                dots |= (mask as u32 >> pixel & 1) << BRAILLE_BITS[pixel];
                pixel += 1;
            }
            patterns[mask] = Glyph(0x2800 + dots);
            mask += 1;
        }
        patterns
    };
    PATTERNS[usize::from(mask)]
}

/// The 2×4 mask of a braille pattern, and 0 for any other glyph.
#[inline]
pub fn braille_mask(glyph: Glyph) -> u8 {
    let dots = glyph.0.wrapping_sub(0x2800);
    if dots > 0xFF {
        return 0;
    }
    (0..8).fold(0, |mask, pixel| {
        mask | (dots as u8 >> BRAILLE_BITS[pixel] & 1) << pixel
    })
}

/// The glyph's braille dots and one more, and whether it had any.
#[inline]
pub(crate) fn with_dot(glyph: Glyph, pixel: usize) -> (Glyph, bool) {
    let dots = glyph.0.wrapping_sub(0x2800);
    let dots = if dots > 0xFF { 0 } else { dots };
    (Glyph(0x2800 | dots | 1 << BRAILLE_BITS[pixel]), dots != 0)
}

/// The braille pattern with `dots` dots, from 0 to 8, evenly spread.
pub fn braille_ramp(dots: u8) -> Glyph {
    braille((0..8).fold(0, |mask, pixel| {
        mask | u8::from(BRAILLE_RANKS[pixel] < dots) << pixel
    }))
}

/// The block element of a 2×2 mask.
#[inline]
pub fn quadrant(mask: u8) -> Glyph {
    QUADRANTS[usize::from(mask & 15)]
}

/// The sextant of a 2×3 mask. Unicode leaves out the four that were already block elements.
#[inline]
pub fn sextant(mask: u8) -> Glyph {
    match u32::from(mask & 63) {
        0 => Glyph::BLANK,
        21 => Glyph::narrow('▌'),
        42 => Glyph::narrow('▐'),
        63 => Glyph::narrow('█'),
        m => Glyph(0x1FB00 + m - 1 - u32::from(m > 21) - u32::from(m > 42)),
    }
}

/// A braille pattern with seven dots of eight on average, from random bits.
#[inline]
pub(crate) fn dense_braille(bits: u64) -> Glyph {
    braille((bits | bits >> 8 | bits >> 16) as u8)
}
