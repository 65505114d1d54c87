//! Carries the counts of a drawn frame back to the main world.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
};

use bevy::{
    prelude::*,
    render::{
        render_resource::{Buffer, BufferDescriptor, BufferUsages, CommandEncoder, MapMode},
        renderer::RenderDevice,
    },
};
use bytemuck::{Pod, Zeroable};

/// The most frames whose counters are in flight. While all are, further frames are not reported.
const STAGING_BUFFER_COUNT: usize = 4;

/// `Counters` in items.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DeviceCounters {
    list_length: u32,
    pub triangle_count: u32,
    pub has_overflowed: u32,
    pub allocators: [u32; 3],
}

/// What the render world did in one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct RenderReport {
    pub frame_index: u32,
    pub draw_count: u32,
    pub uploaded_bytes: u64,
    pub cpu_seconds: f64,
    pub counters: DeviceCounters,
}

/// The newest report. Both worlds have this resource.
#[derive(Resource, Clone, Default)]
pub(crate) struct LatestReport(Arc<Mutex<RenderReport>>);

impl LatestReport {
    pub fn get(&self) -> RenderReport {
        *self.0.lock().expect("no holder panics")
    }

    pub(super) fn publish(&self, report: RenderReport) {
        let mut latest = self.0.lock().expect("no holder panics");
        if report
            .frame_index
            .wrapping_sub(latest.frame_index)
            .cast_signed()
            >= 0
        {
            *latest = report;
        }
    }
}

/// Each buffer, and whether it is in flight.
#[derive(Resource)]
pub(super) struct StagingBuffers([(Buffer, Arc<AtomicBool>); STAGING_BUFFER_COUNT]);

impl FromWorld for StagingBuffers {
    fn from_world(world: &mut World) -> Self {
        let descriptor = BufferDescriptor {
            label: Some("effect counter readback"),
            size: size_of::<DeviceCounters>() as u64,
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        };
        Self(std::array::from_fn(|_| {
            (
                world.resource::<RenderDevice>().create_buffer(&descriptor),
                default(),
            )
        }))
    }
}

impl StagingBuffers {
    /// Publishes `report` with the contents of `counters`, once the device has run `encoder`.
    pub fn read_counters(
        &self,
        encoder: &mut CommandEncoder,
        counters: &Buffer,
        mut report: RenderReport,
        latest: &LatestReport,
    ) {
        let Some((buffer, is_in_flight)) = self
            .0
            .iter()
            .find(|(_, is_in_flight)| !is_in_flight.swap(true, Ordering::AcqRel))
        else {
            return;
        };
        encoder.copy_buffer_to_buffer(counters, 0, buffer, 0, buffer.size());
        let (mapped, is_in_flight, latest) = (buffer.clone(), is_in_flight.clone(), latest.clone());
        encoder.map_buffer_on_submit(buffer, MapMode::Read, .., move |result| {
            if result.is_ok() {
                if let Ok(bytes) = mapped.slice(..).get_mapped_range() {
                    report.counters = bytemuck::pod_read_unaligned(&bytes);
                    latest.publish(report);
                }
                mapped.unmap();
            }
            is_in_flight.store(false, Ordering::Release);
        });
    }
}
