//! Finding the cells that changed between two frames, without branches.

use bytemuck::cast;
use wide::u32x4;

use crate::Cell;

/// Cells are compared in blocks of this length, so that the list of changes fits on the stack.
pub(super) const BLOCK_LENGTH: usize = 256;

/// A bit for each cell that differs between `a` and `b`, which hold up to [`BLOCK_LENGTH`] cells.
#[inline(always)]
pub(super) fn find_changes(a: &[Cell], b: &[Cell]) -> [u64; BLOCK_LENGTH / 64] {
    /// For a bit mask of the equal words of four cells, the bit mask of the cells that differ.
    static CHANGED_CELLS: [u8; 1 << 12] = {
        let (mut table, mut index) = ([0; 1 << 12], 0);
        while index < 4 * table.len() {
            let (words, cell) = (index / 4, index % 4);
            table[words] |= ((words >> (3 * cell) & 0b111 != 0b111) as u8) << cell;
            index += 1;
        }
        table
    };
    let mut changes = [0; BLOCK_LENGTH / 64];
    for (word, (a, b)) in changes.iter_mut().zip(a.chunks(64).zip(b.chunks(64))) {
        let ((a_quads, a_rest), (b_quads, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
        let mut shift = 0_u32;
        for (&a, &b) in a_quads.iter().zip(b_quads) {
            let [a, b]: [[u32x4; 3]; 2] = [cast(a), cast(b)];
            let compare = |index: usize| a[index].simd_eq(b[index]).to_bitmask() as usize;
            let equal_words = compare(0) | compare(1) << 4 | compare(2) << 8;
            *word |= u64::from(CHANGED_CELLS[equal_words & 0xFFF]).wrapping_shl(shift);
            shift = shift.wrapping_add(4);
        }
        for ((a, b), shift) in a_rest.iter().zip(b_rest).zip(shift..) {
            *word |= u64::from(a != b) << shift;
        }
    }
    changes
}
