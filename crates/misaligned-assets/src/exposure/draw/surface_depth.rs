//! Draws the depth of the scene's own transparent and transmissive meshes.
//!
//! Bevy sorts those by their centres, and cannot interleave them with dust that is drawn in a few
//! calls. With their depth, each pixel of dust is drawn either before them all or after them all.

use bevy::{
    core_pipeline::core_3d::Transparent3d,
    ecs::system::SystemParam,
    pbr::{DrawMaterial, Transmissive3d},
    platform::collections::HashMap,
    prelude::*,
    render::{
        render_phase::{
            CachedRenderPipelinePhaseItem, DrawFunctions, SortedPhaseItem, TrackedRenderPass,
            ViewSortedRenderPhases,
        },
        render_resource::{CachedRenderPipelineId, CompareFunction, PipelineCache},
        view::RetainedViewEntity,
    },
};

/// For each pipeline of the scene's meshes, one that writes only their depth, with one sample.
/// `None` for a pipeline that ignores depth, such as that of an overlay.
#[derive(Resource, Default)]
pub(crate) struct DepthPipelines(HashMap<CachedRenderPipelineId, Option<CachedRenderPipelineId>>);

fn queue_depth_pipeline(
    original: CachedRenderPipelineId,
    cache: &PipelineCache,
) -> Option<CachedRenderPipelineId> {
    let mut descriptor = cache.get_render_pipeline_descriptor(original).clone();
    let depth = descriptor
        .depth_stencil
        .as_mut()
        .filter(|depth| depth.depth_compare != Some(CompareFunction::Always))?;
    depth.depth_write_enabled = Some(true);
    descriptor.label = Some("transparent surface depth".into());
    (descriptor.fragment, descriptor.multisample) = default();
    Some(cache.queue_render_pipeline(descriptor))
}

/// A phase whose items can be drawn with another pipeline.
trait SurfaceItem: SortedPhaseItem + CachedRenderPipelinePhaseItem {
    fn with_pipeline(&self, pipeline: CachedRenderPipelineId) -> Self;
}

macro_rules! impl_surface_item {
    ($($item:ty),+) => {$(
        impl SurfaceItem for $item {
            fn with_pipeline(&self, pipeline: CachedRenderPipelineId) -> Self {
                Self { pipeline, batch_range: self.batch_range.clone(), extra_index: self.extra_index.clone(), ..*self }
            }
        }
    )+};
}
impl_surface_item!(Transparent3d, Transmissive3d);

/// The first item of each batch of `Material` meshes in the phase `P` of `view`.
fn iter_batches<'a, P: SurfaceItem>(
    phases: &'a ViewSortedRenderPhases<P>,
    functions: &DrawFunctions<P>,
    view: RetainedViewEntity,
) -> impl Iterator<Item = &'a P> + use<'a, P> {
    let draw_material = functions.read().get_id::<DrawMaterial>();
    let mut skip_count = 0;
    phases
        .get(&view)
        .into_iter()
        .flat_map(|phase| phase.items.values())
        .filter(move |item| {
            let is_first = skip_count == 0 && !item.batch_range().is_empty();
            skip_count = if is_first {
                item.batch_range().len()
            } else {
                skip_count
            }
            .saturating_sub(1);
            is_first && Some(item.draw_function()) == draw_material
        })
}

#[derive(SystemParam)]
pub(crate) struct SurfacePhases<'w> {
    transparent: (
        Res<'w, ViewSortedRenderPhases<Transparent3d>>,
        Res<'w, DrawFunctions<Transparent3d>>,
    ),
    transmissive: (
        Res<'w, ViewSortedRenderPhases<Transmissive3d>>,
        Res<'w, DrawFunctions<Transmissive3d>>,
    ),
    depth_pipelines: ResMut<'w, DepthPipelines>,
}

impl SurfacePhases<'_> {
    pub fn has_transmissive(&self, view: RetainedViewEntity) -> bool {
        self.transmissive
            .0
            .get(&view)
            .is_some_and(|phase| !phase.items.is_empty())
    }

    /// Queues the depth pipelines of the surfaces in `view`, and returns whether there are any.
    pub fn queue_pipelines(&mut self, view: RetainedViewEntity, cache: &PipelineCache) -> bool {
        let transparent =
            iter_batches(&self.transparent.0, &self.transparent.1, view).map(|item| item.pipeline);
        let transmissive = iter_batches(&self.transmissive.0, &self.transmissive.1, view)
            .map(|item| item.pipeline);
        let mut has_surfaces = false;
        for original in transparent
            .chain(transmissive)
            .filter(|&id| cache.get_render_pipeline(id).is_some())
        {
            has_surfaces |= self
                .depth_pipelines
                .0
                .entry(original)
                .or_insert_with(|| queue_depth_pipeline(original, cache))
                .is_some();
        }
        has_surfaces
    }
}

fn draw_phase<'w, P: SurfaceItem>(
    world: &'w World,
    pass: &mut TrackedRenderPass<'w>,
    view_entity: Entity,
    view: RetainedViewEntity,
) {
    let functions = world.resource::<DrawFunctions<P>>();
    let batches = iter_batches(world.resource(), functions, view);
    let mut functions = functions.write();
    functions.prepare(world);
    for item in batches {
        if let Some(&Some(pipeline)) = world
            .resource::<DepthPipelines>()
            .0
            .get(&item.cached_pipeline())
            && let Some(function) = functions.get_mut(item.draw_function())
            && let Err(error) =
                function.draw(world, pass, view_entity, &item.with_pipeline(pipeline))
        {
            error_once!("the depth of a transparent surface could not be drawn: {error}");
        }
    }
}

/// Draws the surfaces of `view` into `pass`, which has only a depth attachment.
pub(super) fn draw_surface_depth<'w>(
    world: &'w World,
    pass: &mut TrackedRenderPass<'w>,
    view_entity: Entity,
    view: RetainedViewEntity,
) {
    draw_phase::<Transparent3d>(world, pass, view_entity, view);
    draw_phase::<Transmissive3d>(world, pass, view_entity, view);
}
