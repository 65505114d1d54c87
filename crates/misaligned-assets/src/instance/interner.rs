//! Small, stable indices for values that many roots share.

/// The most distinct values. It is the length of the shaders' uniform arrays.
pub(crate) const MAX_INTERNED: usize = 256;

/// Reference-counted indices. Index 0 is always the default value.
pub(crate) struct Interner<T> {
    /// Each value and its number of users.
    entries: Vec<(T, u32)>,
}

impl<T: Default> Default for Interner<T> {
    fn default() -> Self {
        Self {
            entries: vec![(T::default(), 1)],
        }
    }
}

impl<T: PartialEq + Clone> Interner<T> {
    /// Adds a user of `value`. Returns `None` if [`MAX_INTERNED`] other values are in use.
    pub fn acquire(&mut self, value: &T) -> Option<u32> {
        let used = self
            .entries
            .iter()
            .position(|entry| entry.1 > 0 && entry.0 == *value);
        let index = match used.or_else(|| self.entries.iter().position(|entry| entry.1 == 0)) {
            Some(index) => index,
            None if self.entries.len() < MAX_INTERNED => {
                self.entries.push((value.clone(), 0));
                self.entries.len() - 1
            }
            None => return None,
        };
        let entry = &mut self.entries[index];
        if entry.1 == 0 {
            entry.0.clone_from(value);
        }
        entry.1 += u32::from(index > 0);
        Some(index as u32)
    }

    pub fn release(&mut self, index: u32) {
        self.entries[index as usize].1 -= u32::from(index > 0);
    }

    pub fn get(&self, index: u32) -> &T {
        &self.entries[index as usize].0
    }

    /// The value at each index, or `None` where it has no user.
    pub fn iter(&self) -> impl Iterator<Item = Option<&T>> {
        self.entries
            .iter()
            .map(|(value, user_count)| (*user_count > 0).then_some(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_is_shared_by_equal_values_and_reused_after_its_last_user() {
        let mut interner = Interner::<u32>::default();
        assert_eq!(
            [7, 0, 7, 9].map(|value| interner.acquire(&value)),
            [1, 0, 1, 2].map(Some)
        );
        interner.release(1);
        assert_eq!(interner.acquire(&4), Some(3));
        interner.release(1);
        assert_eq!(interner.acquire(&5), Some(1));
        let accepted_count = (100..1000)
            .filter_map(|value| interner.acquire(&value))
            .count();
        assert_eq!(accepted_count, MAX_INTERNED - 4);
    }
}
