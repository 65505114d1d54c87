//! Stable ranges of records in a GPU buffer.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bytemuck::Pod;

use super::mirror::Mirror;

/// The records of one owner. The default has none, and its index is that of the null record.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot {
    start: u32,
    length: u32,
    /// The table's generation at the time of allocation.
    generation: u32,
}

impl Slot {
    pub fn get_index(&self) -> u32 {
        self.start
    }

    pub fn get_length(&self) -> u32 {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }
}

/// A table has no free range of the requested length within its capacity.
#[derive(Debug, thiserror::Error)]
#[error("there are more than the limit of {capacity} {name}")]
pub(crate) struct TableFull {
    name: &'static str,
    capacity: u32,
}

/// A [`Mirror`] with a first-fit allocator. Record 0 and all free records are zero, which shaders
/// treat as empty.
#[derive(Deref, DerefMut)]
pub(crate) struct SlotTable<T> {
    #[deref]
    mirror: Mirror<T>,
    /// The start and the length of each free range. None is adjacent to another, or to the end.
    free_ranges: BTreeMap<u32, u32>,
    used_count: u32,
    /// The slots that have been released, and whose records are still there.
    released: Vec<Slot>,
    generation: u32,
    /// The plural name of the records, for error messages.
    name: &'static str,
    capacity: u32,
}

impl<T: Pod + Default> SlotTable<T> {
    pub fn new(name: &'static str, capacity: u32) -> Self {
        let mut mirror = Mirror::default();
        mirror.resize(1);
        Self {
            mirror,
            free_ranges: default(),
            used_count: 0,
            released: Vec::new(),
            generation: 0,
            name,
            capacity,
        }
    }

    pub fn get_used_count(&self) -> u32 {
        self.used_count
    }

    /// The records that a kernel has to visit: none, or all up to the last one in use.
    pub fn get_dispatch_length(&self) -> u32 {
        if self.used_count == 0 {
            0
        } else {
            self.get_length()
        }
    }

    /// Whether `slot` has records in this table.
    pub fn contains(&self, slot: &Slot) -> bool {
        !slot.is_empty() && slot.generation == self.generation
    }

    /// Frees every slot. Their owners have to allocate or release them again.
    pub fn clear(&mut self) {
        self.mirror.resize(1);
        self.free_ranges.clear();
        self.used_count = 0;
        self.generation = self.generation.wrapping_add(1);
    }

    /// Gives `slot` this many records, unless it has them. On failure it is left empty.
    pub fn allocate(&mut self, slot: &mut Slot, length: u32) -> Result<u32, TableFull> {
        if self.contains(slot) && slot.length == length {
            return Ok(slot.start);
        }
        self.free(std::mem::take(slot));
        if length == 0 {
            return Ok(0);
        }
        let free_range = self
            .free_ranges
            .iter()
            .find(|(_, free_length)| **free_length >= length);
        let start = match free_range {
            Some((&start, &free_length)) => {
                self.free_ranges.remove(&start);
                if free_length > length {
                    self.free_ranges
                        .insert(start + length, free_length - length);
                }
                start
            }
            None if self.get_length() - 1 + length <= self.capacity => {
                let start = self.get_length();
                self.mirror.resize(start + length);
                start
            }
            None => {
                return Err(TableFull {
                    name: self.name,
                    capacity: self.capacity,
                });
            }
        };
        self.used_count += length;
        *slot = Slot {
            start,
            length,
            generation: self.generation,
        };
        Ok(start)
    }

    /// Empties `slot`. Its records stay until [`free_released`](Self::free_released), so a root that is
    /// despawned after the frame has been planned is still drawn in it.
    pub fn release(&mut self, slot: &mut Slot) {
        self.released
            .extend(Some(std::mem::take(slot)).filter(|slot| !slot.is_empty()));
    }

    pub fn free_released(&mut self) {
        std::mem::take(&mut self.released)
            .into_iter()
            .for_each(|slot| self.free(slot));
    }

    fn free(&mut self, slot: Slot) {
        if !self.contains(&slot) {
            return;
        }
        self.used_count -= slot.length;
        let (mut start, mut end) = (slot.start, slot.start + slot.length);
        self.mirror
            .set_from(start, (start..end).map(|_| T::zeroed()));
        end += self.free_ranges.remove(&end).unwrap_or(0);
        if let Some((&previous, &length)) = self.free_ranges.range(..start).next_back()
            && previous + length == start
        {
            self.free_ranges.remove(&previous);
            start = previous;
        }
        if end == self.get_length() {
            self.mirror.resize(start);
        } else {
            self.free_ranges.insert(start, end - start);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_full_table_names_its_limit_and_a_cleared_one_forgets_its_slots() {
        let mut table = SlotTable::<u32>::new("pools", 3);
        let [mut first, mut second] = [(); 2].map(|()| Slot::default());
        assert_eq!(table.allocate(&mut first, 2).unwrap(), 1);
        let error = table.allocate(&mut second, 2).unwrap_err();
        assert_eq!(
            error.to_string(),
            "there are more than the limit of 3 pools"
        );
        table.clear();
        assert_eq!(table.allocate(&mut second, 3).unwrap(), 1);
        table.release(&mut first);
        table.free_released();
        assert_eq!(table.get_used_count(), 3);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..default() })]

        #[test]
        fn slots_never_overlap_and_an_uploaded_copy_stays_equal(
            edits in prop::collection::vec((0..6usize, 0..5u32), 1..60),
        ) {
            let mut table = SlotTable::<u32>::new("records", 1000);
            let mut slots = [(); 6].map(|()| Slot::default());
            let mut uploaded = vec![u32::MAX; 1001];
            for (owner, length) in edits {
                let start = table.allocate(&mut slots[owner], length).unwrap();
                table.set_from(start, (0..length).map(|_| owner as u32 + 1));
                for range in table.take_changes() {
                    uploaded[range.clone()].copy_from_slice(&table.get_records()[range]);
                }
                let end = slots.iter().map(|slot| slot.start + slot.length).max().unwrap();
                let mut expected = vec![0; end.max(1) as usize];
                for (value, slot) in (1..).zip(&slots) {
                    for record in &mut expected[slot.start as usize..][..slot.length as usize] {
                        prop_assert_eq!(std::mem::replace(record, value), 0);
                    }
                }
                prop_assert_eq!(table.get_records(), &expected);
                prop_assert_eq!(&uploaded[..expected.len()], &expected);
            }
        }
    }
}
