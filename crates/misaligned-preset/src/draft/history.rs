//! Undo and redo.

use std::{collections::VecDeque, mem};

/// Older steps are forgotten.
const MAX_STEPS: usize = 256;

/// A value, with what it was before each step.
#[derive(Debug)]
pub(super) struct History<T> {
    value: T,
    /// The value before the step that is still open.
    before: Option<T>,
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T: PartialEq> History<T> {
    pub fn new(value: T) -> Self {
        Self {
            value,
            before: None,
            past: VecDeque::new(),
            future: Vec::new(),
        }
    }

    pub fn value(&self) -> &T {
        &self.value
    }

    /// Changes the value within the open step, or opens one.
    pub fn edit(&mut self, new: T) {
        let old = mem::replace(&mut self.value, new);
        self.before.get_or_insert(old);
    }

    /// Closes the open step, and says whether there was one. If it ended where it began, it leaves
    /// no trace.
    pub fn finish(&mut self) -> bool {
        let Some(before) = self.before.take() else {
            return false;
        };
        if before != self.value {
            if self.past.len() == MAX_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(before);
            self.future.clear();
        }
        true
    }

    /// Changes the value in a step of its own. The same value leaves an open step open.
    pub fn step_to(&mut self, new: T) {
        if new != self.value {
            self.finish();
            self.edit(new);
            self.finish();
        }
    }

    pub fn can_undo(&self) -> bool {
        self.is_mid_step() || !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.is_mid_step() && !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.finish();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(mem::replace(&mut self.value, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.finish();
        if let Some(later) = self.future.pop() {
            self.past.push_back(mem::replace(&mut self.value, later));
        }
    }

    fn is_mid_step(&self) -> bool {
        self.before
            .as_ref()
            .is_some_and(|before| *before != self.value)
    }
}
