//! The GPU buffers and their bind groups. They are created again after a lost device.

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    render::{
        render_resource::{BindGroup, BindGroupEntry, Buffer, BufferDescriptor, PipelineCache},
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::Pod;

use super::specs::{Bindings, BufferKind, BufferSpec, MAX_BUFFER_BYTES, get_address};
use crate::instance::mirror::Mirror;

/// The size of the smallest buffer. It holds at least one record of any type.
const MIN_BUFFER_BYTES: u64 = 1024;

/// A buffer shrinks when it is this many times too large, and is larger than [`MIN_SHRINK_BYTES`].
const SHRINK_FACTOR: u64 = 8;
const MIN_SHRINK_BYTES: u64 = 16 << 20;

/// The size of a new buffer for `byte_count` bytes. A buffer is replaced only when this changes.
pub(crate) fn get_buffer_size(byte_count: u64) -> u64 {
    byte_count
        .clamp(MIN_BUFFER_BYTES, MAX_BUFFER_BYTES)
        .next_power_of_two()
}

#[derive(Resource)]
pub(crate) struct GpuBuffers {
    device: RenderDevice,
    queue: RenderQueue,
    buffers: HashMap<usize, Buffer>,
    bind_groups: HashMap<usize, BindGroup>,
    /// The bytes written since the last [`take_uploaded_bytes`](Self::take_uploaded_bytes).
    uploaded_bytes: u64,
}

impl FromWorld for GpuBuffers {
    fn from_world(world: &mut World) -> Self {
        Self {
            device: world.resource::<RenderDevice>().clone(),
            queue: world.resource::<RenderQueue>().clone(),
            buffers: default(),

            bind_groups: default(),
            uploaded_bytes: 0,
        }
    }
}

impl GpuBuffers {
    /// Gives the buffer at least `byte_count` bytes, up to [`MAX_BUFFER_BYTES`]. Returns whether it
    /// was replaced by a new, zeroed one.
    pub fn reserve(&mut self, spec: &'static BufferSpec, byte_count: u64) -> bool {
        let needed = match spec.kind {
            BufferKind::Uniform(binding_size) => byte_count.max(binding_size as u64),
            _ => byte_count,
        };
        let needed = get_buffer_size(needed);
        let is_suitable = |buffer: &Buffer| {
            (needed..=(SHRINK_FACTOR * needed).max(MIN_SHRINK_BYTES)).contains(&buffer.size())
        };
        if self
            .buffers
            .get(&get_address(spec))
            .is_some_and(is_suitable)
        {
            return false;
        }
        let buffer = self.device.create_buffer(&BufferDescriptor {
            label: Some(spec.label),
            size: needed,
            usage: spec.get_usage(),
            mapped_at_creation: false,
        });
        self.buffers.insert(get_address(spec), buffer);
        self.bind_groups.clear();
        true
    }

    pub fn get_buffer(&mut self, spec: &'static BufferSpec) -> &Buffer {
        if !self.buffers.contains_key(&get_address(spec)) {
            self.reserve(spec, 0);
        }
        &self.buffers[&get_address(spec)]
    }

    /// Writes `records` to a reserved buffer, from the index `start` on.
    pub fn write<T: Pod>(&mut self, spec: &'static BufferSpec, start: usize, records: &[T]) {
        let offset = (start * size_of::<T>()) as u64;
        self.queue.write_buffer(
            &self.buffers[&get_address(spec)],
            offset,
            bytemuck::cast_slice(records),
        );
        self.uploaded_bytes += size_of_val(records) as u64;
    }

    /// Makes the buffer equal to `mirror`.
    pub fn upload<T: Pod>(&mut self, spec: &'static BufferSpec, mirror: &mut Mirror<T>) {
        let changes = mirror.take_changes();
        let records = mirror.get_records();
        if self.reserve(spec, size_of_val(records) as u64) {
            return self.write(spec, 0, records);
        }
        for range in changes {
            self.write(spec, range.start, &records[range]);
        }
    }

    pub fn take_uploaded_bytes(&mut self) -> u64 {
        std::mem::take(&mut self.uploaded_bytes)
    }

    /// The result is out of date once any of its buffers has been replaced.
    pub fn get_bind_group(
        &mut self,
        bindings: &'static Bindings,
        pipeline_cache: &PipelineCache,
    ) -> BindGroup {
        if let Some(bind_group) = self.bind_groups.get(&get_address(bindings)) {
            return bind_group.clone();
        }
        let buffers: Vec<_> = bindings
            .iter()
            .map(|(_, spec)| (spec.binding, self.get_buffer(spec).clone()))
            .collect();
        let entries: Vec<_> = (buffers.iter())
            .map(|(binding, buffer)| BindGroupEntry {
                binding: *binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let layout = pipeline_cache.get_bind_group_layout(&bindings.create_layout());
        let bind_group = self
            .device
            .create_bind_group("effect buffers", &layout, &entries);
        self.bind_groups
            .insert(get_address(bindings), bind_group.clone());
        bind_group
    }
}
