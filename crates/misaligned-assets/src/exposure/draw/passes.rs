//! The passes of one camera that draw dust.
//!
//! After the opaque pass, motes are splatted, and they and the haze are lit. The *back* pass then draws the dust that
//! is behind the scene's transparent surfaces, or all of it if there are none. The *front* pass draws
//! the rest after those surfaces. Under temporal anti-aliasing, the motes in front come after that.

use bevy::{
    camera::{MainPassResolutionOverride, Viewport},
    core_pipeline::{
        Core3d, Core3dSystems,
        core_3d::{
            Transparent3d, TransparentSortingInfo3d, main_opaque_pass_3d, main_transparent_pass_3d,
            prepare_core_3d_depth_textures,
        },
        oit::resolve::node::oit_resolve,
    },
    ecs::query::QueryData,
    pbr::{MeshViewBindGroup, main_transmissive_pass_3d},
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderSystems,
        camera::ExtractedCamera,
        diagnostic::{DiagnosticsRecorder, RecordDiagnostics},
        render_phase::{
            Draw, DrawError, DrawFunctions, PhaseItemExtraIndex, TrackedRenderPass,
            ViewSortedRenderPhases,
        },
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ViewDepthStencilTexture, ViewTarget},
    },
};

use super::{
    surface_depth::{DepthPipelines, draw_surface_depth},
    views::{
        BoundPipeline, DustView, DustViews, MotePasses, enable_depth_sampling, prepare_dust_views,
    },
};
use crate::{
    exposure::tables::DustFrame,
    render::{
        draws::ViewDraws,
        kernels::PreparedFrame,
        pipelines::{DRAW_VIEW_GROUP, EFFECT_GROUP},
        plugin::QueueEffects,
        specs::WORKGROUP_SIZE,
    },
};

/// The workgroups that rasterise large motes, as a share of the threads that evaluate motes, and at most.
const THREADS_PER_RASTER_GROUP: u32 = 4;
const MAX_RASTER_GROUPS: u32 = 1024;

/// Which of the dust a pass draws.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Back,
    Front,
    /// The motes of the front layer, after temporal anti-aliasing.
    DeferredMotes,
}

#[derive(QueryData)]
struct CameraTargets {
    entity: Entity,
    camera: &'static ExtractedCamera,
    view: &'static ExtractedView,
    target: &'static ViewTarget,
    depth: &'static ViewDepthStencilTexture,
    resolution_override: Option<&'static MainPassResolutionOverride>,
}

impl CameraTargetsItem<'_, '_> {
    fn set_viewport(&self, pass: &mut TrackedRenderPass) {
        if let Some(viewport) = Viewport::from_viewport_and_override(
            self.camera.viewport.as_ref(),
            self.resolution_override,
        ) {
            pass.set_camera_viewport(&viewport);
        }
    }
}

/// The resources of `camera`, if it draws dust in this frame.
fn get_dust_view(world: &World, camera: Entity) -> Option<&DustView> {
    world
        .resource::<DustViews>()
        .views
        .get(&camera)
        .filter(|_| world.resource::<PreparedFrame>().has_run)
}

/// The pipelines of the mote kernels, once both have compiled.
fn get_mote_kernels<'w>(world: &'w World, motes: &MotePasses) -> Option<[&'w ComputePipeline; 2]> {
    let [splat, rasterize] = motes
        .kernels
        .map(|id| world.resource::<PipelineCache>().get_compute_pipeline(id));
    Some([splat?, rasterize?])
}

fn set_bevy_bind_groups<'w>(
    world: &'w World,
    camera: Entity,
    pass: &mut TrackedRenderPass<'w>,
) -> Option<()> {
    let bind_groups = world.get::<MeshViewBindGroup>(camera)?;
    pass.set_bind_group(0, &bind_groups.main, &bind_groups.main_offsets);
    pass.set_bind_group(1, &bind_groups.binding_array, &[]);
    Some(())
}

/// Draws `vertex_count` vertices with no vertex buffer, if the pipeline has compiled.
fn draw_procedural<'w>(
    world: &'w World,
    pass: &mut TrackedRenderPass<'w>,
    (id, bind_group): &'w BoundPipeline,
    vertex_count: u32,
) {
    if let Some(pipeline) = world.resource::<PipelineCache>().get_render_pipeline(*id) {
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(EFFECT_GROUP, bind_group, &[]);
        pass.draw(0..vertex_count, 0..1);
    }
}

fn draw_layer<'w>(
    world: &'w World,
    camera: Entity,
    dust: &'w DustView,
    layer: Layer,
    pass: &mut TrackedRenderPass<'w>,
) {
    if set_bevy_bind_groups(world, camera, pass).is_none() {
        return;
    }
    let recorder = world.get_resource::<DiagnosticsRecorder>();
    let span = recorder.time_span(pass, "effects_dust");
    pass.set_bind_group(
        DRAW_VIEW_GROUP,
        &dust.bind_group,
        &[dust.uniform_offsets[usize::from(layer != Layer::Back)]],
    );
    // Dust would be black until the pipelines that light it have compiled.
    let has_compiled = |(id, _): &BoundPipeline| {
        world
            .resource::<PipelineCache>()
            .get_render_pipeline(*id)
            .is_some()
    };
    if layer != Layer::DeferredMotes
        && dust
            .probes
            .as_ref()
            .is_none_or(|(_, pipeline)| has_compiled(pipeline))
    {
        world
            .resource::<ViewDraws>()
            .issue_blended(camera, world.resource(), pass);
    }
    let has_motes = match layer {
        Layer::Back => !dust.defers_motes || dust.surface_depth.is_some(),
        Layer::Front => !dust.defers_motes,
        Layer::DeferredMotes => true,
    };
    if let Some(motes) = dust.motes.as_ref().filter(|motes| {
        has_motes && has_compiled(&motes.light_pipeline) && get_mote_kernels(world, motes).is_some()
    }) {
        motes
            .composites
            .iter()
            .for_each(|composite| draw_procedural(world, pass, composite, motes.vertex_count));
    }
    span.end(pass);
}

fn run_layer_pass(
    world: &World,
    camera: &CameraTargetsItem,
    dust: &DustView,
    layer: Layer,
    context: &mut RenderContext,
) {
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("effects_dust"),
        color_attachments: &[Some(camera.target.get_color_attachment())],
        depth_stencil_attachment: Some(camera.depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    camera.set_viewport(&mut pass);
    draw_layer(world, camera.entity, dust, layer, &mut pass);
}

fn splat_motes(world: &World, dust: &DustView, motes: &MotePasses, encoder: &mut CommandEncoder) {
    let Some(kernels) = get_mote_kernels(world, motes) else {
        return;
    };
    let thread_count = world.resource::<DustFrame>().uniform.mote_thread_count;
    let group_counts = [
        thread_count.div_ceil(WORKGROUP_SIZE),
        thread_count
            .div_ceil(THREADS_PER_RASTER_GROUP)
            .min(MAX_RASTER_GROUPS),
    ];
    encoder.clear_buffer(&motes.splats, 0, Some(motes.splat_bytes));
    let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
        label: Some("effects_motes"),
        ..default()
    });
    pass.set_bind_group(0, &motes.kernel_bind_groups[0], &dust.uniform_offsets[..1]);
    pass.set_bind_group(1, &motes.kernel_bind_groups[1], &[]);
    for (kernel, group_count) in kernels.into_iter().zip(group_counts) {
        pass.set_pipeline(kernel);
        pass.dispatch_workgroups(group_count, 1, 1);
    }
}

/// Begins a pass that writes samples of Bevy's lighting to `texture`.
fn begin_light_pass<'a>(
    context: &'a mut RenderContext,
    texture: &TextureView,
) -> TrackedRenderPass<'a> {
    let attachment = RenderPassColorAttachment {
        view: texture,
        depth_slice: None,
        resolve_target: None,
        ops: default(),
    };
    context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("effects_dust_light"),
        color_attachments: &[Some(attachment)],
        ..default()
    })
}

/// Produces what the layers read, and draws the back layer if it cannot wait for the transparent pass.
fn prepare_dust_layers(
    world: &World,
    camera: ViewQuery<CameraTargets>,
    mut context: RenderContext,
) {
    let camera = camera.into_inner();
    let Some(dust) = get_dust_view(world, camera.entity) else {
        return;
    };
    let recorder = world.get_resource::<DiagnosticsRecorder>();
    let span = recorder.time_span(context.command_encoder(), "effects_dust_inputs");
    if let Some(motes) = &dust.motes {
        splat_motes(world, dust, motes, context.command_encoder());
        let mut pass = begin_light_pass(&mut context, &motes.light_samples);
        if set_bevy_bind_groups(world, camera.entity, &mut pass).is_some() {
            pass.set_bind_group(
                DRAW_VIEW_GROUP,
                &dust.light_bind_group,
                &dust.uniform_offsets[..1],
            );
            draw_procedural(world, &mut pass, &motes.light_pipeline, motes.vertex_count);
        }
    }
    if let Some((texture, pipeline)) = &dust.probes {
        let mut pass = begin_light_pass(&mut context, texture);
        if set_bevy_bind_groups(world, camera.entity, &mut pass).is_some() {
            draw_procedural(world, &mut pass, pipeline, 3);
        }
    }
    if let Some(texture) = &dust.surface_depth {
        let attachment = RenderPassDepthStencilAttachment {
            view: texture,
            depth_ops: Some(default()),
            stencil_ops: None,
        };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("effects_surface_depth"),
            depth_stencil_attachment: Some(attachment),
            ..default()
        });
        camera.set_viewport(&mut pass);
        draw_surface_depth(
            world,
            &mut pass,
            camera.entity,
            camera.view.retained_view_entity,
        );
    }
    span.end(context.command_encoder());
    if dust.has_transmissive {
        run_layer_pass(world, &camera, dust, Layer::Back, &mut context);
    }
}

/// Draws the back layer as the first item of the transparent phase.
struct DrawBackLayer;

impl Draw<Transparent3d> for DrawBackLayer {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        camera: Entity,
        _: &Transparent3d,
    ) -> Result<(), DrawError> {
        if let Some(dust) = get_dust_view(world, camera).filter(|dust| !dust.has_transmissive) {
            draw_layer(world, camera, dust, Layer::Back, pass);
        }
        Ok(())
    }
}

fn draw_front_layer(world: &World, camera: ViewQuery<CameraTargets>, mut context: RenderContext) {
    let camera = camera.into_inner();
    if let Some(dust) =
        get_dust_view(world, camera.entity).filter(|dust| dust.surface_depth.is_some())
    {
        run_layer_pass(world, &camera, dust, Layer::Front, &mut context);
    }
}

fn draw_deferred_motes(
    world: &World,
    camera: ViewQuery<CameraTargets>,
    mut context: RenderContext,
) {
    let camera = camera.into_inner();
    if let Some(dust) =
        get_dust_view(world, camera.entity).filter(|dust| dust.defers_motes && dust.motes.is_some())
    {
        run_layer_pass(world, &camera, dust, Layer::DeferredMotes, &mut context);
    }
}

fn queue_back_layer(
    (frame, prepared): (Res<DustFrame>, Res<PreparedFrame>),
    (mut phases, functions): (
        ResMut<ViewSortedRenderPhases<Transparent3d>>,
        Res<DrawFunctions<Transparent3d>>,
    ),
    (mut cameras, mut views): (Query<(Entity, &mut Camera3d)>, ResMut<DustViews>),
) {
    enable_depth_sampling(&frame, &mut cameras, &mut views);
    for view in prepared
        .views
        .iter()
        .filter(|_| frame.uniform.source_count + frame.uniform.scuff_count > 0)
    {
        let Some(phase) = phases.get_mut(&view.retained) else {
            continue;
        };
        phase.add_transient(Transparent3d {
            sorting_info: TransparentSortingInfo3d::Sorted {
                mesh_center: Vec3::ZERO,
                depth_bias: f32::NEG_INFINITY,
            },
            distance: f32::NEG_INFINITY,
            pipeline: CachedRenderPipelineId::INVALID,
            entity: (view.entity, Entity::PLACEHOLDER.into()),
            draw_function: functions.read().id::<DrawBackLayer>(),
            batch_range: 0..1,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        });
    }
}

pub(crate) fn add_dust_passes(render_app: &mut SubApp) {
    render_app
        .world()
        .resource::<DrawFunctions<Transparent3d>>()
        .write()
        .add(DrawBackLayer);
    render_app
        .init_resource::<DustFrame>()
        .init_gpu_resource::<DustViews>()
        .init_gpu_resource::<DepthPipelines>()
        .add_systems(
            Render,
            (
                queue_back_layer
                    .in_set(RenderSystems::Queue)
                    .after(QueueEffects)
                    .before(prepare_core_3d_depth_textures),
                prepare_dust_views.in_set(RenderSystems::PrepareBindGroups),
            ),
        )
        .add_systems(
            Core3d,
            (
                (
                    prepare_dust_layers
                        .after(main_opaque_pass_3d)
                        .before(main_transmissive_pass_3d)
                        .before(main_transparent_pass_3d),
                    draw_front_layer
                        .after(main_transparent_pass_3d)
                        .after(oit_resolve),
                )
                    .in_set(Core3dSystems::MainPass),
                draw_deferred_motes
                    .after(Core3dSystems::EarlyPostProcess)
                    .after(Core3dSystems::MainPass)
                    .before(Core3dSystems::PostProcess),
            ),
        );
}
