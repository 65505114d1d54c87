//! All channels: which screens share one, when each is drawn, and where its cells are on the device.

use bevy::{
    platform::collections::{HashMap, hash_map::Entry},
    prelude::*,
};
use misaligned_terminal::{Error, Linear};

use super::{
    channel::{Channel, has_ticked},
    components::TerminalScreen,
    key::Key,
};
use crate::{
    clock::EffectClock,
    instance::looks::Looks,
    settings::lod::Level,
    stats::EffectStats,
    warning::{EffectWarning, WarningKind},
};

/// The most far channels that are drawn in one frame, which keeps the cost of a crowd constant.
const MAX_FAR_DRAWS: usize = 6;

/// The capacity of the cell table: 64 MiB.
const MAX_WORDS: usize = 1 << 24;

/// The real seconds after which a screen's previous channel no longer affects the flash limit.
const FLASH_HISTORY_SECONDS: f64 = 1.1;

#[derive(Resource, Default)]
pub(crate) struct Channels {
    all: HashMap<Key, Channel>,
    /// The words of the cell table that are in use.
    word_count: usize,
}

fn create_key(inputs: &TerminalScreen, seed: u64) -> Key {
    let mood = [
        inputs.mood.pleasure,
        inputs.mood.arousal,
        inputs.mood.dominance,
    ]
    .map(f32::to_bits);
    Key::new(
        (inputs.stack.key(), inputs.size, seed),
        (
            mood,
            inputs.progress.map(f32::to_bits),
            inputs.activity,
            &inputs.content,
        ),
    )
}

impl Channels {
    /// Finds or opens the channel for a screen with new `inputs`, whose channel was `previous`.
    pub(super) fn acquire_channel(
        &mut self,
        previous: Option<Key>,
        inputs: &TerminalScreen,
        seed: u64,
        clock: &EffectClock,
    ) -> Result<Key, Error> {
        let mut key = create_key(inputs, seed);
        if let Some(previous) = previous.filter(|_| !clock.is_still()) {
            if previous.without_history() == key {
                return Ok(previous);
            }
            key = key.with_history(previous);
        }
        if self.all.contains_key(&key) {
            return Ok(key);
        }
        let has_same_stack = previous.is_some_and(|previous| previous.stack_hash == key.stack_hash);
        if !has_same_stack {
            inputs.stack.check_at_size(inputs.size)?;
        }
        let mut channel = Channel::new(inputs, seed, clock);
        if let Some(Entry::Occupied(mut previous)) = previous.map(|key| self.all.entry(key)) {
            channel.inherit_state(previous.get_mut(), has_same_stack, clock);
            // Its history has moved, so no other screen may join it.
            if previous.get().has_one_screen() {
                previous.remove();
            }
        }
        self.all.insert(key, channel);
        Ok(key)
    }

    /// Keeps the channel of a screen open for this frame, and returns its key. Once a channel's
    /// history has expired, it is merged with any other that has equal inputs. `gain` is the peak
    /// gain of the screen's look.
    pub(super) fn retain_channel(&mut self, mut key: Key, gain: f32, clock: &EffectClock) -> Key {
        let has_expired = |channel: &Channel| {
            clock.is_still()
                || (clock.real_seconds() - channel.opened_at > FLASH_HISTORY_SECONDS
                    && !channel.is_limited())
        };
        if key.history_hash.is_some() && self.all.get(&key).is_none_or(has_expired) {
            let channel = self.all.remove(&key);
            key = key.without_history();
            if let Some(channel) = channel {
                match self.all.entry(key) {
                    Entry::Occupied(mut shared) => shared.get_mut().merge_with(channel),
                    Entry::Vacant(entry) => _ = entry.insert(channel),
                }
            }
        }
        if let Some(channel) = self.all.get_mut(&key) {
            channel.screen_counts[0] += 1;
            channel.gain = channel.gain.max(gain);
        }
        key
    }

    pub(super) fn get_mut(&mut self, key: Key) -> Option<&mut Channel> {
        self.all.get_mut(&key)
    }

    /// The capacity that the device's table needs.
    pub(super) fn get_word_count(&self) -> usize {
        self.word_count
    }

    /// The offset and the words of each grid that changed in this frame, or of `all` grids.
    pub(super) fn list_uploads(&self, all: bool) -> impl Iterator<Item = (usize, &[u32])> {
        let grids = self
            .all
            .values()
            .filter_map(|channel| channel.cells.as_deref());
        grids
            .filter(move |cells| all || !cells.is_uploaded)
            .filter_map(|cells| Some((cells.offset?, cells.words.as_slice())))
    }

    /// Demotes to the far level the channels whose cells do not fit in the table, before any of
    /// them is drawn. Returns the words that all close and medium channels need.
    fn enforce_capacity(&mut self) -> usize {
        let count_words = |is_counted: fn(&Channel) -> bool| -> usize {
            self.all
                .values()
                .filter(|channel| is_counted(channel))
                .map(Channel::count_table_words)
                .sum()
        };
        let needed_words = count_words(Channel::needs_cells);
        if count_words(|channel| channel.needs_cells() || channel.cells.is_some()) <= MAX_WORDS {
            return needed_words;
        }
        let mut channels: Vec<_> = self.all.iter_mut().collect();
        channels.sort_by_key(|(key, channel)| {
            (channel.requested_level, channel.cells.is_none(), **key)
        });
        let mut free_words = MAX_WORDS;
        for (_, channel) in channels {
            match free_words.checked_sub(channel.count_table_words()) {
                Some(remaining_words) if channel.needs_cells() => free_words = remaining_words,
                _ => {
                    channel.is_stale |= channel.cells.take().is_some();
                    channel.requested_level = channel.requested_level.and(Some(Level::Far));
                }
            }
        }
        needed_words
    }

    /// Assigns table offsets. A grid keeps its offset unless one before it was dropped.
    fn assign_offsets(&mut self) {
        let mut grids: Vec<_> = self
            .all
            .values_mut()
            .filter_map(|channel| {
                Some((channel.count_table_words(), channel.cells.as_deref_mut()?))
            })
            .collect();
        grids.sort_by_key(|(_, cells)| cells.offset.unwrap_or(usize::MAX));
        self.word_count = 0;
        for (word_count, cells) in grids {
            cells.is_uploaded &= cells.offset.replace(self.word_count) == Some(self.word_count);
            self.word_count += word_count;
        }
    }
}

pub(super) fn draw_channels(
    mut channels: ResMut<Channels>,
    (clock, looks): (Res<EffectClock>, Res<Looks>),
    mut stats: ResMut<EffectStats>,
    mut lights: Local<Vec<Linear>>,
) {
    let look = looks.get_global();
    channels.all.retain(|_, channel| {
        channel.begin_frame(&clock);
        channel.screen_counts[1] > 0
    });
    let needed_words = channels.enforce_capacity();
    if needed_words > MAX_WORDS {
        let [needed, limit] =
            [needed_words, MAX_WORDS].map(|words| (words * size_of::<u32>()).div_ceil(1 << 20));
        let message = format!(
            "the close and medium screens in view need {needed} MiB for their cells, and the limit is {limit} MiB"
        );
        warn_once!("{message}; some of them show only their mean colour");
        stats.warning = Some(EffectWarning::new(WarningKind::CellMemory, message));
    }

    let mut far_queue = Vec::new();
    stats.grids = 0;
    for (&key, channel) in &mut channels.all {
        let is_due = |period| {
            let has_elapsed =
                |then| has_ticked([then, clock.seconds()], period, key.get_refresh_offset());
            channel.is_stale || channel.drawn_at.is_none_or(has_elapsed)
        };
        match channel.requested_level {
            Some(Level::Close) => {
                channel.draw_cells(&clock, true, &mut lights);
                stats.grids += 1;
            }
            Some(Level::Medium)
                if !channel.has_encoded_cells() || is_due(look.screen.medium_refresh) =>
            {
                channel.draw_cells(&clock, false, &mut lights);
                stats.grids += 1;
            }
            Some(Level::Far) if is_due(look.screen.far_refresh) => {
                far_queue.push((channel.drawn_at.unwrap_or(f64::NEG_INFINITY), key));
            }
            Some(Level::Far) if channel.is_limited() => channel.limit_mean(&clock),
            _ => {}
        }
        channel.requested_level = None;
    }

    if far_queue.len() > MAX_FAR_DRAWS && !clock.is_settling() {
        far_queue.select_nth_unstable_by(MAX_FAR_DRAWS, |a, b| {
            a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
        });
        far_queue.truncate(MAX_FAR_DRAWS);
    }
    for (_, key) in far_queue {
        if let Some(channel) = channels.get_mut(key) {
            channel.draw_mean(&clock);
            stats.grids += 1;
        }
    }
    channels.assign_offsets();
}
