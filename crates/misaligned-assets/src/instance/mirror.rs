//! The CPU's copy of a GPU buffer, which tracks the records that have changed.

use std::ops::Range;

use bytemuck::{Pod, bytes_of};

/// Changed records that are closer than this are uploaded in one write, which costs about as much
/// as copying these bytes.
const MAX_GAP_BYTES: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct Mirror<T> {
    records: Vec<T>,
    /// One bit for each record.
    changed: Vec<u64>,
    has_changes: bool,
}

impl<T: Pod> Mirror<T> {
    pub fn get_records(&self) -> &[T] {
        &self.records
    }

    pub fn get_length(&self) -> u32 {
        self.records.len() as u32
    }

    /// Truncates it, or appends zeroed records.
    pub fn resize(&mut self, length: u32) {
        let old_length = self.records.len();
        self.records.resize(length as usize, T::zeroed());
        self.changed.resize(self.records.len().div_ceil(64), 0);
        (old_length..self.records.len()).for_each(|index| self.mark_changed(index));
    }

    fn mark_changed(&mut self, index: usize) {
        self.changed[index / 64] |= 1 << (index % 64);
        self.has_changes = true;
    }

    /// Writes the record at `index`, which may be past the end.
    pub fn set(&mut self, index: u32, record: T) {
        if index >= self.get_length() {
            self.resize(index + 1);
        }
        let stored = &mut self.records[index as usize];
        if bytes_of(stored) != bytes_of(&record) {
            *stored = record;
            self.mark_changed(index as usize);
        }
    }

    pub fn modify(&mut self, index: u32, change: impl FnOnce(&mut T)) {
        let mut record = self.records[index as usize];
        change(&mut record);
        self.set(index, record);
    }

    /// Writes `records` from `start` on, and returns the index after them.
    pub fn set_from(&mut self, start: u32, records: impl IntoIterator<Item = T>) -> u32 {
        records.into_iter().fold(start, |index, record| {
            self.set(index, record);
            index + 1
        })
    }

    pub fn replace_all(&mut self, records: impl IntoIterator<Item = T>) {
        let length = self.set_from(0, records);
        self.resize(length);
    }

    /// The ranges of records that cover every change since the last call.
    pub fn take_changes(&mut self) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        if !std::mem::take(&mut self.has_changes) {
            return ranges;
        }
        for (word_index, word) in self.changed.iter_mut().enumerate() {
            let bits = std::mem::take(word);
            let start = 64 * word_index + bits.trailing_zeros() as usize;
            let end =
                (64 * (word_index + 1) - bits.leading_zeros() as usize).min(self.records.len());
            match ranges.last_mut() {
                _ if start >= end => {}
                Some(last) if (start - last.end) * size_of::<T>() <= MAX_GAP_BYTES => {
                    last.end = end
                }
                _ => ranges.push(start..end),
            }
        }
        ranges
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_records_that_differ_are_uploaded_and_near_ones_share_a_range() {
        let mut mirror = Mirror::<u32>::default();
        mirror.resize(100_000);
        assert_eq!(mirror.take_changes(), [const { 0..100_000 }; 1]);
        for (index, value) in [(5, 1), (70, 1), (9000, 0), (50_000, 1), (99_999, 1)] {
            mirror.set(index, value);
        }
        mirror.resize(99_999);
        assert_eq!(mirror.take_changes(), [5..71, 50_000..50_001]);
        assert!(mirror.take_changes().is_empty());
    }
}
