//! Tells whether the last frame drew everything. Bevy has no such signal.

use bevy::{
    pbr::{PendingMeshMaterialQueues, PendingPrepassMeshMaterialQueues, PendingShadowQueues},
    prelude::*,
    render::{
        RenderApp,
        camera::PendingQueues,
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
        render_resource::{CachedPipelineState, PipelineCache, PipelineDescriptor},
    },
    shader::ShaderCacheError,
};

use crate::{CaptureError, imports::find_import_error};

/// The first error that the device reported.
#[derive(Resource)]
struct DeviceFault(String);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(|error, world, _| {
        let fault = format!("{:?} {}", error.ty, error.description);
        world.get_resource_or_insert_with(|| DeviceFault(fault));
        RenderErrorPolicy::StopRendering
    }));
}

fn list_shaders(pipeline: &PipelineDescriptor) -> impl Iterator<Item = AssetId<Shader>> {
    let (first_stage, fragment) = match pipeline {
        PipelineDescriptor::RenderPipelineDescriptor(p) => (&p.vertex.shader, p.fragment.as_ref()),
        PipelineDescriptor::MeshPipelineDescriptor(p) => (&p.mesh.shader, p.fragment.as_ref()),
        PipelineDescriptor::ComputePipelineDescriptor(p) => (&p.shader, None),
    };
    let fragment = fragment.map(|stage| stage.shader.id());
    std::iter::once(first_stage.id()).chain(fragment)
}

/// Whether the last frame was whole. A fault that would otherwise only be logged is an error.
pub(crate) fn frame_is_whole(app: &App) -> Result<bool, CaptureError> {
    if let Some(DeviceFault(fault)) = app.world().get_resource() {
        return Err(CaptureError::Device(fault.clone()));
    }
    if app.should_exit().is_some() {
        return Err(CaptureError::Exited);
    }

    let render = app.sub_app(RenderApp).world();
    let mut compiled = true;
    for pipeline in render.resource::<PipelineCache>().pipelines() {
        match &pipeline.state {
            CachedPipelineState::Ok(_) => {}
            CachedPipelineState::Err(
                error @ (ShaderCacheError::ProcessShaderError(_)
                | ShaderCacheError::CreateShaderModule(_)),
            ) => return Err(CaptureError::Shader(error.to_string())),
            CachedPipelineState::Err(_) => {
                let mut shaders = list_shaders(&pipeline.descriptor);
                if let Some(error) = shaders.find_map(|id| find_import_error(app.world(), id)) {
                    return Err(CaptureError::Shader(error));
                }
                compiled = false;
            }
            _ => compiled = false,
        }
    }
    let drained =
        |queues: &PendingQueues| queues.values().all(|view| view.current_frame.is_empty());
    Ok(compiled
        && drained(render.resource::<PendingMeshMaterialQueues>())
        && drained(render.resource::<PendingPrepassMeshMaterialQueues>())
        && drained(render.resource::<PendingShadowQueues>()))
}
