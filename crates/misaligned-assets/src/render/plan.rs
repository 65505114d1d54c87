//! The description of one frame's GPU work, which effects write in the main world.
//!
//! Its size depends on the kinds of effect in use, and not on the number of roots.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    specs::{BufferSpec, DrawSpec, KernelSpec, WORKGROUP_SIZE},
    template::Template,
};

#[derive(Clone, Copy)]
pub(crate) enum Workgroups {
    /// The kernel does not run in this frame. Its pipeline may be compiled in advance.
    None,
    Direct([u32; 2]),
    /// An earlier kernel writes the arguments to this buffer.
    Indirect(&'static BufferSpec),
}

impl Workgroups {
    pub fn from_thread_count(thread_count: u32) -> Self {
        match thread_count {
            0 => Self::None,
            _ => Self::Direct([thread_count.div_ceil(WORKGROUP_SIZE), 1]),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub spec: &'static DrawSpec,
    /// `None` if its bins are certain to be empty. Its pipelines may be compiled in advance.
    pub template: Option<Arc<Template>>,
    /// The bin of the template's first part.
    pub first_bin: u32,
}

#[derive(Resource, Default, Clone)]
pub(crate) struct FramePlan {
    pub(super) item_count: u32,
    /// For each bin, the most segments in one entry.
    pub(super) strip_lengths: Vec<u32>,
    /// An upper bound on the entries of one view.
    pub(super) max_entry_count: u64,
    pub(super) buffer_sizes: Vec<(&'static BufferSpec, u64)>,
    pub(super) dispatches: Vec<(&'static KernelSpec, Workgroups)>,
    pub(super) draws: Vec<Draw>,
}

impl FramePlan {
    pub fn clear(&mut self) {
        (self.item_count, self.max_entry_count) = (0, 0);
        self.strip_lengths.clear();
        self.buffer_sizes.clear();
        self.dispatches.clear();
        self.draws.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.item_count == 0
    }

    /// Reserves `count` items, which a kernel has to write in this frame, and which make at most
    /// `max_entry_count` entries. Returns the index of the first.
    pub fn add_items(&mut self, count: u32, max_entry_count: u64) -> u32 {
        self.item_count += count;
        self.max_entry_count += max_entry_count;
        self.item_count - count
    }

    /// Adds a bin for each of `strip_lengths`, and returns the index of the first.
    pub fn add_bins(&mut self, strip_lengths: impl IntoIterator<Item = u32>) -> u32 {
        let first_bin = self.strip_lengths.len() as u32;
        self.strip_lengths.extend(strip_lengths);
        first_bin
    }

    /// Gives an output buffer room for `record_count` records of `record_size` bytes, or for as many
    /// as a binding can hold.
    pub fn reserve(&mut self, buffer: &'static BufferSpec, record_count: u64, record_size: u64) {
        self.buffer_sizes.push((buffer, record_count * record_size));
    }

    /// Kernels run in the order in which they are added.
    pub fn add_dispatch(&mut self, kernel: &'static KernelSpec, workgroups: Workgroups) {
        self.dispatches.push((kernel, workgroups));
    }

    /// The draws of each phase run in the order in which they are added.
    pub fn add_draw(
        &mut self,
        spec: &'static DrawSpec,
        template: Option<&Arc<Template>>,
        first_bin: u32,
    ) {
        self.draws.push(Draw {
            spec,
            template: template.cloned(),
            first_bin,
        });
    }
}
