//! The identity of a channel.

use std::hash::{BuildHasher, Hash};

use bevy::platform::hash::FixedHasher;

/// Everything that determines the image of a channel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    /// A hash of the stack, size and seed. Channels in which it is equal can pass on their grid.
    pub stack_hash: u64,
    /// A hash of the inputs that change during playback.
    pub input_hash: u64,
    /// A hash of the previous key, while the flash history from that channel still matters. Without
    /// it, a screen that alternated between two steady channels would bypass their flash limiters.
    pub history_hash: Option<u64>,
}

impl Key {
    pub fn new(stack_inputs: impl Hash, playback_inputs: impl Hash) -> Self {
        Self {
            stack_hash: FixedHasher.hash_one(stack_inputs),
            input_hash: FixedHasher.hash_one(playback_inputs),
            history_hash: None,
        }
    }

    pub fn with_history(self, previous: Self) -> Self {
        Self {
            history_hash: Some(FixedHasher.hash_one(previous)),
            ..self
        }
    }

    pub fn without_history(self) -> Self {
        Self {
            history_hash: None,
            ..self
        }
    }

    /// A share of a refresh period, from 0 to 1, that spreads the refreshes of different channels.
    pub fn get_refresh_offset(self) -> f32 {
        f32::from((self.input_hash ^ self.stack_hash) as u8) / 256.0
    }
}
