//! Uploads the records that changed, and hands the frame's plan to the render world.
//!
//! It runs during extraction, when the previous frame has been submitted and this one has not begun.

use bevy::{
    camera::visibility::RenderLayers, platform::time::Instant, prelude::*, render::MainWorld,
};

use super::{buffers::GpuBuffers, plan::FramePlan, specs::ROOTS};
use crate::{
    clock::EffectClock,
    instance::{looks::Looks, root::RootTable},
    lod::viewers::{Lens, Viewers},
    settings::lod::LodPolicy,
    warning::Warnings,
};

/// Uploads an effect's tables from the main world, which is the first parameter, and copies what
/// else it needs to the render world.
pub(crate) type ExtractFunction = fn(&mut World, &mut World, &mut GpuBuffers);

#[derive(Resource, Default)]
pub(crate) struct ExtractFunctions(pub Vec<ExtractFunction>);

#[derive(Resource, Default)]
pub(crate) struct ExtractedFrame {
    pub(super) plan: FramePlan,
    pub(super) clock: EffectClock,
    pub(super) policy: LodPolicy,
    /// The main-world entity and the lens of each camera that drives LOD.
    pub(super) lenses: Vec<(Entity, Lens)>,
    pub(super) layer_classes: Vec<Option<RenderLayers>>,
    /// The seconds that the render world has spent on it so far.
    pub(super) cpu_seconds: f64,
}

pub(super) fn extract_effects(render_world: &mut World) {
    let start = Instant::now();
    render_world.resource_scope(|render_world, mut main_world: Mut<MainWorld>| {
        let main_world: &mut World = &mut main_world;
        let mut frame = render_world.resource_mut::<ExtractedFrame>();
        if main_world.resource::<Warnings>().adapter.is_some() {
            return frame.plan.clear();
        }
        frame.plan.clone_from(main_world.resource());
        frame.clock.clone_from(main_world.resource());
        frame
            .policy
            .clone_from(main_world.resource::<Looks>().get_policy());
        frame.lenses = main_world.resource::<Viewers>().iter_lenses().collect();
        frame.layer_classes = main_world
            .resource::<RootTable>()
            .layer_classes
            .iter()
            .map(Option::<&_>::cloned)
            .collect();

        render_world.resource_scope(|render_world, mut buffers: Mut<GpuBuffers>| {
            buffers.upload(&ROOTS, &mut main_world.resource_mut::<RootTable>().records);
            for &(spec, byte_count) in &main_world.resource::<FramePlan>().buffer_sizes {
                buffers.reserve(spec, byte_count);
            }
            for extract in render_world.resource::<ExtractFunctions>().0.clone() {
                extract(main_world, render_world, &mut buffers);
            }
        });
    });
    render_world.resource_mut::<ExtractedFrame>().cpu_seconds = start.elapsed().as_secs_f64();
}
