//! Turns the plan's draws into indirect draw calls, and adds one item to each of Bevy's phases that
//! issues them. No entity stands for an effect.

use std::sync::{Arc, Weak};

use bevy::{
    core_pipeline::{
        core_3d::{AlphaMask3d, Opaque3d, Opaque3dBatchSetKey, Opaque3dBinKey},
        prepass::{Opaque3dPrepass, OpaqueNoLightmap3dBatchSetKey, OpaqueNoLightmap3dBinKey},
    },
    ecs::{
        entity::EntityHashMap,
        system::{SystemParam, SystemParamItem, lifetimeless::SRes},
    },
    pbr::{
        SetMeshViewBindGroup, SetMeshViewBindingArrayBindGroup, SetPrepassViewBindGroup,
        SetPrepassViewEmptyBindGroup, Shadow, ShadowBatchSetKey, ShadowBinKey,
    },
    platform::time::Instant,
    prelude::*,
    render::{
        diagnostic::{DiagnosticsRecorder, RecordDiagnostics},
        render_phase::*,
        render_resource::{
            BindGroup, Buffer, BufferInitDescriptor, BufferUsages, CachedRenderPipelineId,
            IndexFormat, PipelineCache,
        },
        renderer::RenderDevice,
        sync_world::MainEntity,
    },
};

use super::{
    buffers::GpuBuffers,
    extract::ExtractedFrame,
    kernels::{ARGUMENT_BYTES, PreparedFrame},
    pipelines::{EFFECT_GROUP, PassKey, Pipelines},
    specs::{ARGUMENTS, DrawPhase},
    template::Template,
    views::EffectView,
};

/// The indices of a view's lists of draw calls. The first three are the values of [`DrawPhase`].
const OPAQUE: usize = DrawPhase::Opaque as usize;
const DECAL: usize = DrawPhase::Decal as usize;
const BLENDED: usize = DrawPhase::Blended as usize;
const DEPTH: usize = 3;

/// The vertex and the index buffer of each template that is alive.
#[derive(Resource, Default)]
pub(super) struct TemplateBuffers(Vec<(Weak<Template>, [Buffer; 2])>);

impl TemplateBuffers {
    fn get_or_create(&mut self, template: &Arc<Template>, device: &RenderDevice) -> [Buffer; 2] {
        if let Some((_, buffers)) = self
            .0
            .iter()
            .find(|(known, _)| known.as_ptr() == Arc::as_ptr(template))
        {
            return buffers.clone();
        }
        let contents = [
            (
                bytemuck::cast_slice(&template.geometry.vertices),
                BufferUsages::VERTEX,
            ),
            (
                bytemuck::cast_slice(&template.geometry.indices),
                BufferUsages::INDEX,
            ),
        ];
        let buffers = contents.map(|(contents, usage)| {
            device.create_buffer_with_data(&BufferInitDescriptor {
                label: Some("effect template"),
                contents,
                usage,
            })
        });
        self.0.push((Arc::downgrade(template), buffers.clone()));
        buffers
    }
}

/// What all views share of one draw.
struct DrawResources {
    bind_group: BindGroup,
    template_buffers: [Buffer; 2],
    part_count: u32,
}

struct DrawCall {
    pipeline: CachedRenderPipelineId,
    /// An index into [`ViewDraws::resources`].
    resources: usize,
    argument_offset: u64,
}

/// The draw calls of each view in this frame.
#[derive(Resource, Default)]
pub(crate) struct ViewDraws {
    arguments: Option<Buffer>,
    resources: Vec<DrawResources>,
    calls: EntityHashMap<[Vec<DrawCall>; 4]>,
}

impl ViewDraws {
    fn issue<'w>(
        &'w self,
        view: Entity,
        list: usize,
        pipeline_cache: &'w PipelineCache,
        pass: &mut TrackedRenderPass<'w>,
    ) {
        let Some((calls, arguments)) = self.calls.get(&view).zip(self.arguments.as_ref()) else {
            return;
        };
        for call in &calls[list] {
            let Some(pipeline) = pipeline_cache.get_render_pipeline(call.pipeline) else {
                continue;
            };
            let DrawResources {
                bind_group,
                template_buffers: [vertices, indices],
                part_count,
            } = &self.resources[call.resources];
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(EFFECT_GROUP, bind_group, &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            pass.multi_draw_indexed_indirect(arguments, call.argument_offset, *part_count);
        }
    }

    /// Issues the draws of [`DrawPhase::Blended`]. The caller sets all bind groups but `EFFECT_GROUP`.
    pub fn issue_blended<'w>(
        &'w self,
        view: Entity,
        pipeline_cache: &'w PipelineCache,
        pass: &mut TrackedRenderPass<'w>,
    ) {
        self.issue(view, BLENDED, pipeline_cache, pass);
    }

    pub fn count_blended(&self, view: Entity) -> u32 {
        self.calls
            .get(&view)
            .map_or(0, |calls| calls[BLENDED].len() as u32)
    }
}

pub(super) struct DrawList<const LIST: usize>;

impl<P: PhaseItem, const LIST: usize> RenderCommand<P> for DrawList<LIST> {
    type Param = (
        SRes<ViewDraws>,
        SRes<PreparedFrame>,
        SRes<PipelineCache>,
        Option<SRes<DiagnosticsRecorder>>,
    );
    type ViewQuery = Entity;
    type ItemQuery = ();

    fn render<'w>(
        _: &P,
        view: Entity,
        _: Option<()>,
        (draws, frame, pipeline_cache, recorder): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        if frame.has_run {
            let recorder = recorder.as_deref();
            let span = recorder.time_span(
                pass,
                ["effects_opaque", "effects_decals", "", "effects_depth"][LIST],
            );
            draws
                .into_inner()
                .issue(view, LIST, pipeline_cache.into_inner(), pass);
            span.end(pass);
        }
        RenderCommandResult::Success
    }
}

type DrawMainPass<const LIST: usize> = (
    SetMeshViewBindGroup<0>,
    SetMeshViewBindingArrayBindGroup<1>,
    DrawList<LIST>,
);
type DrawDepthPass = (
    SetPrepassViewBindGroup<0>,
    SetPrepassViewEmptyBindGroup<1>,
    DrawList<DEPTH>,
);

pub(super) fn add_render_commands(render_app: &mut SubApp) {
    render_app
        .add_render_command::<Opaque3d, DrawMainPass<OPAQUE>>()
        .add_render_command::<AlphaMask3d, DrawMainPass<DECAL>>()
        .add_render_command::<Opaque3dPrepass, DrawDepthPass>()
        .add_render_command::<Shadow, DrawDepthPass>();
}

#[derive(SystemParam)]
pub(super) struct Phase<'w, P: BinnedPhaseItem> {
    phases: ResMut<'w, ViewBinnedRenderPhases<P>>,
    draw_functions: Res<'w, DrawFunctions<P>>,
}

impl<P: BinnedPhaseItem> Phase<'_, P> {
    /// Gives the phase of `view` an item that runs the render command `C`, if it has none. Bevy
    /// retains the item, which draws nothing in a frame with no effects.
    fn add_item<C: 'static>(
        &mut self,
        view: &EffectView,
        create_keys: impl FnOnce(DrawFunctionId) -> (P::BatchSetKey, P::BinKey),
    ) {
        let Some(phase) = self.phases.get_mut(&view.retained) else {
            return;
        };
        let keys = create_keys(self.draw_functions.read().id::<C>());
        if phase
            .non_mesh_items
            .get(&keys)
            .is_none_or(|items| items.entities.is_empty())
        {
            let entities = (view.entity, MainEntity::from(Entity::PLACEHOLDER));
            phase.add(
                keys.0,
                keys.1,
                entities,
                default(),
                BinnedRenderPhaseType::NonMesh,
            );
        }
    }
}

type Phases<'w> = (
    Phase<'w, Opaque3d>,
    Phase<'w, AlphaMask3d>,
    Phase<'w, Opaque3dPrepass>,
    Phase<'w, Shadow>,
);

fn add_phase_items(view: &EffectView, (opaque, alpha_mask, prepass, shadow): &mut Phases) {
    // Each draw call sets its own pipeline.
    let (pipeline, asset_id) = (
        CachedRenderPipelineId::INVALID,
        AssetId::<Mesh>::default().untyped(),
    );
    let create_unlit_keys = |draw_function| {
        let batch_set_key = OpaqueNoLightmap3dBatchSetKey {
            pipeline,
            draw_function,
            material_bind_group_index: None,
            slabs: default(),
        };
        (batch_set_key, OpaqueNoLightmap3dBinKey { asset_id })
    };
    opaque.add_item::<DrawMainPass<OPAQUE>>(view, |draw_function| {
        let batch_set_key = Opaque3dBatchSetKey {
            pipeline,
            draw_function,
            material_bind_group_index: None,
            slabs: default(),
            lightmap_slab: None,
        };
        (batch_set_key, Opaque3dBinKey { asset_id })
    });
    alpha_mask.add_item::<DrawMainPass<DECAL>>(view, create_unlit_keys);
    prepass.add_item::<DrawDepthPass>(view, create_unlit_keys);
    shadow.add_item::<DrawDepthPass>(view, |draw_function| {
        (
            ShadowBatchSetKey {
                pipeline,
                draw_function,
                material_bind_group_index: None,
                slabs: default(),
            },
            ShadowBinKey { asset_id },
        )
    });
}

pub(super) fn queue_draws(
    (mut frame, mut prepared): (ResMut<ExtractedFrame>, ResMut<PreparedFrame>),
    (mut buffers, mut template_buffers, device): (
        ResMut<GpuBuffers>,
        ResMut<TemplateBuffers>,
        Res<RenderDevice>,
    ),
    mut view_draws: ResMut<ViewDraws>,
    mut pipelines: Pipelines,
    mut phases: Phases,
) {
    let start = Instant::now();
    template_buffers
        .0
        .retain(|(template, _)| template.strong_count() > 0);
    *view_draws = default();
    if prepared.views.is_empty() {
        return;
    }
    view_draws.arguments = Some(buffers.get_buffer(&ARGUMENTS).clone());
    for draw in &frame.plan.draws {
        view_draws
            .resources
            .extend(draw.template.as_ref().map(|template| DrawResources {
                bind_group: buffers.get_bind_group(draw.spec.bindings, &pipelines.cache),
                template_buffers: template_buffers.get_or_create(template, &device),
                part_count: template.parts.len() as u32,
            }));
    }

    let (mut argument_offset, mut draw_count) = (0, 0);
    for view in &prepared.views {
        let mut calls: [Vec<DrawCall>; 4] = default();
        let mut resources = 0;
        for draw in frame
            .plan
            .draws
            .iter()
            .filter(|draw| draw.template.is_some() || pipelines.compiles_in_background())
            .collect::<Vec<_>>()
        {
            let main_pass = view
                .main_pass
                .map(|key| (draw.spec.phase as usize, PassKey::Main(key)));
            let depth_pass = view
                .depth_pass
                .filter(|_| draw.spec.phase == DrawPhase::Opaque)
                .map(|key| (DEPTH, PassKey::Depth(key)));
            for (list, key) in main_pass.into_iter().chain(depth_pass) {
                let pipeline = pipelines.get_draw(draw.spec, key);
                calls[list].extend(draw.template.as_ref().map(|_| DrawCall {
                    pipeline,
                    resources,
                    argument_offset,
                }));
            }
            if let Some(template) = &draw.template {
                resources += 1;
                argument_offset += ARGUMENT_BYTES * template.parts.len() as u64;
            }
        }
        draw_count += calls[OPAQUE].len() + calls[DECAL].len();
        view_draws.calls.insert(view.entity, calls);
        add_phase_items(view, &mut phases);
    }
    prepared.draw_count += draw_count as u32;
    frame.cpu_seconds += start.elapsed().as_secs_f64();
}
