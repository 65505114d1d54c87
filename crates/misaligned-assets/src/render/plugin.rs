use bevy::{
    core_pipeline::schedule::camera_driver,
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderPlugin, RenderSystems,
        renderer::{RenderDevice, RenderGraph, RenderGraphSystems},
        settings::WgpuFeatures,
    },
};

use super::{
    buffers::GpuBuffers,
    draws::{self, TemplateBuffers, ViewDraws},
    extract::{self, ExtractFunctions, ExtractedFrame},
    kernels::{self, PreparedFrame},
    pipelines::{CompilesInBackground, PipelineIds},
    readback::{LatestReport, StagingBuffers},
    specs::MAX_KERNEL_BUFFERS,
};

/// Embeds shader files, whose paths are relative to the calling file, and loads them as libraries.
macro_rules! load_shaders {
    ($app:expr, $($path:literal),+ $(,)?) => {
        $(bevy::shader::load_shader_library!($app, $path);)+
    };
}
pub(crate) use load_shaders;

/// The render world's systems that prepare the frame's views, kernels and draw calls.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct QueueEffects;

/// Why `device` cannot draw the effects, if it cannot.
pub(crate) fn find_missing_capability(device: &RenderDevice) -> Option<String> {
    let buffer_count = device.limits().max_storage_buffers_per_shader_stage;
    if buffer_count < MAX_KERNEL_BUFFERS {
        Some(format!(
            "the effects need {MAX_KERNEL_BUFFERS} storage buffers in a compute shader, and this adapter allows {buffer_count}"
        ))
    } else if !device
        .features()
        .contains(WgpuFeatures::INDIRECT_FIRST_INSTANCE)
    {
        Some(
            "the effects need the feature `INDIRECT_FIRST_INSTANCE`, which this adapter lacks"
                .into(),
        )
    } else {
        None
    }
}

pub(crate) fn add_renderer(app: &mut App) {
    load_shaders!(
        app,
        "culling.wesl",
        "draw_lists.wesl",
        "frame.wesl",
        "items.wesl",
        "lighting.wesl",
        "math.wesl",
        "prepass.wesl",
        "vertex.wesl"
    );
    let is_synchronous = app
        .get_added_plugins::<RenderPlugin>()
        .iter()
        .any(|plugin| plugin.synchronous_pipeline_compilation);
    let latest_report = app.world().resource::<LatestReport>().clone();
    let render_app = app.sub_app_mut(RenderApp);
    render_app
        .insert_resource(CompilesInBackground(!is_synchronous))
        .insert_resource(latest_report)
        .init_resource::<ExtractFunctions>()
        .init_resource::<ExtractedFrame>()
        .init_gpu_resource::<GpuBuffers>()
        .init_gpu_resource::<PipelineIds>()
        .init_gpu_resource::<PreparedFrame>()
        .init_gpu_resource::<StagingBuffers>()
        .init_gpu_resource::<TemplateBuffers>()
        .init_gpu_resource::<ViewDraws>()
        .add_systems(ExtractSchedule, extract::extract_effects)
        .add_systems(
            Render,
            (kernels::prepare_kernels, draws::queue_draws)
                .chain()
                .in_set(QueueEffects)
                .in_set(RenderSystems::Queue),
        )
        .add_systems(
            RenderGraph,
            kernels::run_kernels
                .in_set(RenderGraphSystems::Render)
                .before(camera_driver),
        );
    draws::add_render_commands(render_app);
}
