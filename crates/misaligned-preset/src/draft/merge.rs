//! Merging unsaved edits with a preset that changed beneath them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{KeyError, Tunable, Value, descriptor::walk, get, set, tunable::group::is_group};

/// A key that was changed both in a [`Draft`](crate::Draft) and on disk, to different values.
///
/// A vector, a curve or a list is one key.
#[derive(Debug, Clone, PartialEq)]
pub struct Conflict {
    /// The dotted key, as [`describe`](crate::describe) spells it.
    pub key: String,
    /// The value in the draft.
    pub mine: Value,
    /// The value on disk.
    pub theirs: Value,
}

/// One side of a [`Conflict`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The draft.
    Mine,
    /// The disk.
    Theirs,
}

/// One key's change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Edit {
    pub key: String,
    pub was: Value,
    pub now: Value,
}

/// The leaves that differ, in declaration order.
pub(super) fn changes<T: Tunable + PartialEq>(from: &T, to: &T) -> Vec<Edit> {
    if from == to {
        return Vec::new();
    }
    let pairs = leaves(from).into_iter().zip(leaves(to));
    let edits = pairs.map(|((key, was), (_, now))| Edit { key, was, now });
    edits.filter(|edit| edit.was != edit.now).collect()
}

fn leaves(root: &dyn Tunable) -> Vec<(String, Value)> {
    let mut leaves = Vec::new();
    walk(root, "", &mut |key, _, node| {
        if !is_group(node) {
            leaves.push((key.to_owned(), node.to_value()));
        }
    });
    leaves
}

/// Each key that both sides changed, with the value that they both started from.
///
/// A dispute is a conflict only while the sides differ. It outlasts their agreeing, so that an undo
/// brings the conflict back with the value.
#[derive(Debug, Default)]
pub(super) struct Disputes(BTreeMap<String, Value>);

impl Disputes {
    /// Makes `edits` again on `stored`, which may no longer be what they were edits of.
    pub fn replay<T: Tunable + Clone>(edits: &[Edit], stored: &T) -> Result<(T, Self), KeyError> {
        let (mut value, mut disputes) = (stored.clone(), Self::default());
        for Edit { key, was, now } in edits {
            let theirs = get(stored, key)?;
            set(&mut value, key, now.clone())?;
            if theirs != *was && theirs != *now {
                disputes.0.insert(key.clone(), was.clone());
            }
        }
        Ok((value, disputes))
    }

    /// The unsaved edits, each with the value that it started from.
    pub fn edits<T: Tunable + PartialEq>(&self, mine: &T, stored: &T) -> Vec<Edit> {
        let mut edits = changes(stored, mine);
        for edit in &mut edits {
            if let Some(was) = self.0.get(&edit.key) {
                edit.was = was.clone();
            }
        }
        edits
    }

    /// `mine`, with each change from `old` to `new` that it has no quarrel with.
    pub fn merge<T: Tunable + Clone + PartialEq>(&mut self, mine: &T, old: &T, new: &T) -> T {
        let edits = self.edits(mine, old);
        let mut merged = mine.clone();
        for Edit { key, was, now } in changes(old, new) {
            self.0.remove(&key);
            match edits.iter().find(|edit| edit.key == key) {
                Some(edit) if edit.was == now || edit.now == now => {}
                Some(edit) => self.0.extend([(key, edit.was.clone())]),
                None if set(&mut merged, &key, now).is_ok() => {}
                None => self.0.extend([(key, was)]),
            }
        }
        merged
    }

    pub fn conflicts<T: Tunable>(&self, mine: &T, stored: &T) -> Vec<Conflict> {
        let keys = self.0.keys();
        keys.filter_map(|key| conflict(key, mine, stored)).collect()
    }

    pub fn forget(&mut self, key: &str) {
        self.0.remove(key);
    }

    /// Forgets the keys on which the sides agree, so that a later edit of one is only an edit.
    pub fn forget_settled<T: Tunable>(&mut self, mine: &T, stored: &T) {
        self.0
            .retain(|key, _| conflict(key, mine, stored).is_some());
    }
}

fn conflict<T: Tunable>(key: &str, mine: &T, stored: &T) -> Option<Conflict> {
    let (mine, theirs) = (get(mine, key).ok()?, get(stored, key).ok()?);
    (mine != theirs).then(|| Conflict {
        key: key.to_owned(),
        mine,
        theirs,
    })
}
