//! Prepares and runs the compute pass that precedes all views.

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::{
        diagnostic::RecordDiagnostics,
        render_resource::{
            BindGroup, Buffer, CachedComputePipelineId, ComputePassDescriptor, PipelineCache,
            ShaderStages,
        },
        renderer::RenderContext,
    },
};
use bytemuck::{Pod, Zeroable};

use super::{
    buffers::GpuBuffers,
    extract::ExtractedFrame,
    pipelines::Pipelines,
    plan::Workgroups,
    readback::{LatestReport, RenderReport, StagingBuffers},
    specs::*,
    views::{CullingView, EffectView, ViewQueries},
};
use crate::instance::{mirror::Mirror, time::SplitTime};

/// The items that one thread of the list kernels visits, unless memory needs more.
const MIN_BLOCK_SIZE: u64 = 32;

/// The words of an item before its visibility bits. `ITEM_HEADER` in items.wesl.
const ITEM_HEADER_WORDS: u32 = 2;

/// `LIST_ALIGNMENT` in draw_lists.wesl.
const LIST_ALIGNMENT: u64 = 64;

/// The size of the indirect arguments of one indexed draw.
pub(super) const ARGUMENT_BYTES: u64 = 20;

static LIST_BINDINGS: Bindings = Bindings(&[(
    ShaderStages::COMPUTE,
    &[
        &FRAME,
        &ITEMS,
        &COUNTERS,
        &STRIP_LENGTHS,
        &DRAWS,
        &BLOCK_OFFSETS,
        &ENTRIES,
        &ARGUMENTS,
    ],
)]);

const fn describe_list_kernel(entry_point: &'static str) -> KernelSpec {
    KernelSpec {
        shader: "render/draw_lists.wesl",
        entry_point,
        bindings: &LIST_BINDINGS,
    }
}

pub(crate) static LIST_KERNELS: [KernelSpec; 3] = [
    describe_list_kernel("count_entries"),
    describe_list_kernel("allocate_lists"),
    describe_list_kernel("write_entries"),
];

/// `Frame` in frame.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniform {
    real_time: SplitTime,
    effect_time: SplitTime,
    effect_delta: f32,
    index: u32,
    medium_from: f32,
    far_from: f32,
    band: f32,
    view_count: u32,
    camera_count: u32,
    item_count: u32,
    item_stride: u32,
    bin_count: u32,
    block_size: u32,
    block_count: u32,
    draw_count: u32,
}

/// `DrawRecord` in draw_lists.wesl: one part of a template.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawRecord {
    bin: u32,
    first_index: u32,
    index_count: u32,
    batch_size: u32,
}

enum DispatchSize {
    Direct([u32; 2]),
    Indirect(Buffer),
}

/// The frame's views and dispatches.
#[derive(Resource, Default)]
pub(crate) struct PreparedFrame {
    /// Cameras come first. Empty if there is nothing to draw.
    pub views: Vec<EffectView>,
    /// The draw calls in the main passes so far. An effect adds those that are not in the plan.
    pub draw_count: u32,
    /// Whether the kernels have run in this frame, so that their results may be drawn.
    pub has_run: bool,
    pub(super) draw_records: Mirror<DrawRecord>,
    dispatches: Vec<(CachedComputePipelineId, BindGroup, DispatchSize)>,
    uniform: Mirror<FrameUniform>,
    culling_views: Mirror<CullingView>,
    strip_lengths: Mirror<u32>,
}

impl PreparedFrame {
    /// Uploads the frame's tables, and sizes the buffers that depend on the views.
    fn upload(&mut self, frame: &ExtractedFrame, buffers: &mut GpuBuffers) -> FrameUniform {
        let plan = &frame.plan;
        let templates = plan
            .draws
            .iter()
            .filter_map(|draw| Some((draw.template.as_ref()?, draw.first_bin)));
        self.draw_records
            .replace_all(templates.flat_map(|(template, first_bin)| {
                template
                    .parts
                    .iter()
                    .zip(first_bin..)
                    .map(|(part, bin)| DrawRecord {
                        bin,
                        first_index: part.start,
                        index_count: part.len() as u32,
                        batch_size: template.batch_size.into(),
                    })
            }));
        self.culling_views
            .replace_all(self.views.iter().map(|view| view.culling));
        self.strip_lengths
            .replace_all(plan.strip_lengths.iter().copied());

        let view_count = self.views.len() as u64;
        let list_count = view_count * plan.strip_lengths.len() as u64;
        let max_block_count = (MAX_BUFFER_BYTES / (4 * list_count)).max(1);
        let block_size = u64::from(plan.item_count)
            .div_ceil(max_block_count)
            .max(MIN_BLOCK_SIZE) as u32;
        let uniform = FrameUniform {
            real_time: SplitTime::from_seconds(frame.clock.real_seconds()),
            effect_time: SplitTime::from_seconds(frame.clock.seconds()),
            effect_delta: frame.clock.delta(),
            index: frame.clock.get_frame_index(),
            medium_from: frame.policy.medium_from,
            far_from: frame.policy.get_far_from(),
            band: frame.policy.band,
            view_count: view_count as u32,
            camera_count: self
                .views
                .iter()
                .filter(|view| view.main_pass.is_some())
                .count() as u32,
            item_count: plan.item_count,
            item_stride: ITEM_HEADER_WORDS + view_count.div_ceil(32) as u32,
            bin_count: plan.strip_lengths.len() as u32,
            block_size,
            block_count: plan.item_count.div_ceil(block_size),
            draw_count: self.draw_records.get_length(),
        };
        self.uniform.set(0, uniform);
        buffers.upload(&FRAME, &mut self.uniform);
        buffers.upload(&VIEWS, &mut self.culling_views);
        buffers.upload(&STRIP_LENGTHS, &mut self.strip_lengths);
        buffers.upload(&DRAWS, &mut self.draw_records);
        buffers.reserve(
            &ITEMS,
            4 * u64::from(uniform.item_count) * u64::from(uniform.item_stride),
        );
        buffers.reserve(
            &BLOCK_OFFSETS,
            4 * list_count * u64::from(uniform.block_count),
        );
        buffers.reserve(
            &ENTRIES,
            4 * (view_count * plan.max_entry_count + list_count * LIST_ALIGNMENT),
        );
        buffers.reserve(
            &ARGUMENTS,
            ARGUMENT_BYTES * view_count * u64::from(uniform.draw_count),
        );
        uniform
    }
}

pub(super) fn prepare_kernels(
    mut frame: ResMut<ExtractedFrame>,
    mut prepared: ResMut<PreparedFrame>,
    mut buffers: ResMut<GpuBuffers>,
    mut pipelines: Pipelines,
    view_queries: ViewQueries,
) {
    let start = Instant::now();
    prepared.dispatches.clear();
    prepared.has_run = false;
    prepared.views = if frame.plan.is_empty() {
        Vec::new()
    } else {
        view_queries.collect_views(&frame)
    };
    // Shadow views come last, and are of no use without a camera.
    if prepared
        .views
        .first()
        .is_none_or(|view| view.main_pass.is_none())
    {
        return prepared.views.clear();
    }
    // The visibility bits of the items limit the views of the very largest scenes.
    let max_words =
        MAX_BUFFER_BYTES / (4 * u64::from(frame.plan.item_count)) - u64::from(ITEM_HEADER_WORDS);
    if prepared.views.len() > 32 * max_words as usize {
        warn_once!(
            "there are {} cameras and shadow views, and so many effects can be drawn only in the first {}",
            prepared.views.len(),
            32 * max_words
        );
        prepared.views.truncate(32 * max_words as usize);
    }

    let FrameUniform {
        view_count,
        bin_count,
        block_count,
        ..
    } = prepared.upload(&frame, &mut buffers);
    let for_each_block = Workgroups::Direct([block_count.div_ceil(WORKGROUP_SIZE), view_count]);
    let list_dispatches = LIST_KERNELS.iter().zip([
        for_each_block,
        Workgroups::Direct([bin_count, view_count]),
        for_each_block,
    ]);
    for (kernel, workgroups) in frame.plan.dispatches.iter().copied().chain(list_dispatches) {
        let size = match workgroups {
            Workgroups::Direct(counts) => DispatchSize::Direct(counts),
            Workgroups::Indirect(arguments) => {
                DispatchSize::Indirect(buffers.get_buffer(arguments).clone())
            }
            Workgroups::None => {
                if pipelines.compiles_in_background() {
                    pipelines.get_kernel(kernel, None, &[]);
                }
                continue;
            }
        };
        let pipeline = pipelines.get_kernel(kernel, None, &[]);
        prepared.dispatches.push((
            pipeline,
            buffers.get_bind_group(kernel.bindings, &pipelines.cache),
            size,
        ));
    }
    frame.cpu_seconds += start.elapsed().as_secs_f64();
}

pub(super) fn run_kernels(
    frame: Res<ExtractedFrame>,
    mut prepared: ResMut<PreparedFrame>,
    mut buffers: ResMut<GpuBuffers>,
    (staging_buffers, latest_report): (Res<StagingBuffers>, Res<LatestReport>),
    pipeline_cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let report = RenderReport {
        frame_index: frame.clock.get_frame_index(),
        draw_count: std::mem::take(&mut prepared.draw_count),
        uploaded_bytes: buffers.take_uploaded_bytes(),
        cpu_seconds: frame.cpu_seconds,
        counters: default(),
    };
    let pipelines: Option<Vec<_>> = prepared
        .dispatches
        .iter()
        .map(|(id, ..)| pipeline_cache.get_compute_pipeline(*id))
        .collect();
    let Some(pipelines) = pipelines.filter(|pipelines| !pipelines.is_empty()) else {
        return latest_report.publish(RenderReport {
            draw_count: 0,
            ..report
        });
    };

    let recorder = context.diagnostic_recorder();
    let recorder = recorder.as_deref();
    let encoder = context.command_encoder();
    let counters = buffers.get_buffer(&COUNTERS);
    encoder.clear_buffer(counters, 0, None);
    let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
        label: Some("effects_compute"),
        ..default()
    });
    let span = recorder.time_span(&mut pass, "effects_compute");
    for (pipeline, (_, bind_group, size)) in pipelines.into_iter().zip(&prepared.dispatches) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, bind_group, &[]);
        match size {
            DispatchSize::Direct([x, y]) => pass.dispatch_workgroups(*x, *y, 1),
            DispatchSize::Indirect(arguments) => pass.dispatch_workgroups_indirect(arguments, 0),
        }
    }
    span.end(&mut pass);
    drop(pass);
    staging_buffers.read_counters(encoder, counters, report, &latest_report);
    prepared.has_run = true;
}
