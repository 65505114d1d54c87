//! The GPU time of a frame, from timestamps before its first pass and after its last.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        render_resource::Buffer,
        renderer::{
            PendingCommandBuffers, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue,
        },
    },
};
use wgpu::{BufferUsages, Features, QuerySet};

const BUFFER_SIZE: u64 = 2 * size_of::<u64>() as u64;

#[derive(Resource, Clone)]
pub struct GpuTimer {
    device: RenderDevice,
    nanoseconds_per_tick: f64,
    queries: QuerySet,
    resolve_buffer: Buffer,
    readback_buffer: Buffer,
}

impl GpuTimer {
    /// Times every later frame of `app`. Returns `None` if the adapter has no timestamps.
    pub fn install(app: &mut App) -> Option<Self> {
        let device = app.world().resource::<RenderDevice>().clone();
        if !device
            .features()
            .contains(Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS)
        {
            return None;
        }
        let create_buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("frame timestamps"),
                size: BUFFER_SIZE,
                usage,
                mapped_at_creation: false,
            })
        };
        let timer = Self {
            nanoseconds_per_tick: app
                .world()
                .resource::<RenderQueue>()
                .get_timestamp_period()
                .into(),
            queries: device
                .wgpu_device()
                .create_query_set(&wgpu::QuerySetDescriptor {
                    label: Some("frame timestamps"),
                    ty: wgpu::QueryType::Timestamp,
                    count: 2,
                }),
            resolve_buffer: create_buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readback_buffer: create_buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ),
            device,
        };
        app.sub_app_mut(RenderApp)
            .insert_resource(timer.clone())
            .add_systems(
                RenderGraph,
                (
                    write_start_timestamp
                        .before(RenderGraphSystems::Begin)
                        .before(RenderGraphSystems::Render),
                    write_end_timestamp
                        .after(RenderGraphSystems::Render)
                        .before(RenderGraphSystems::Submit),
                ),
            );
        Some(timer)
    }

    /// The GPU time of the last frame.
    pub fn read_frame_time(&self) -> Duration {
        let slice = self.readback_buffer.slice(..);
        slice.map_async(wgpu::MapMode::Read, drop);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .expect("the device has just completed a frame");
        let bytes = slice.get_mapped_range().expect("the buffer is mapped");
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
        drop(bytes);
        self.readback_buffer.unmap();
        Duration::from_nanos((end.saturating_sub(start) as f64 * self.nanoseconds_per_tick) as u64)
    }
}

fn write_start_timestamp(timer: Res<GpuTimer>, mut pending: ResMut<PendingCommandBuffers>) {
    let mut encoder = timer.device.create_command_encoder(&default());
    encoder.write_timestamp(&timer.queries, 0);
    pending.push_encoder(encoder, "start timestamp");
}

fn write_end_timestamp(timer: Res<GpuTimer>, mut pending: ResMut<PendingCommandBuffers>) {
    let mut encoder = timer.device.create_command_encoder(&default());
    encoder.write_timestamp(&timer.queries, 1);
    encoder.resolve_query_set(&timer.queries, 0..2, &timer.resolve_buffer, 0);
    encoder.copy_buffer_to_buffer(
        &timer.resolve_buffer,
        0,
        &timer.readback_buffer,
        0,
        BUFFER_SIZE,
    );
    pending.push_encoder(encoder, "end timestamp");
}
