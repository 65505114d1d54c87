//! Makes the order of opaque draws independent of the app's history.
//!
//! Where two surfaces cross, a few samples tie in depth and the later draw wins. Bevy orders draws
//! by pipeline and asset ids, which depend on what was loaded first, so a picture taken second
//! would differ by a few pixels from the same picture taken first.

use bevy::{
    core_pipeline::core_3d::Opaque3d,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems, batching::sort_binned_render_phase, mesh::RenderMesh,
        render_asset::RenderAssets, render_phase::ViewBinnedRenderPhases,
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp).add_systems(
        Render,
        order_by_mesh
            .in_set(RenderSystems::PhaseSort)
            .after(sort_binned_render_phase::<Opaque3d>),
    );
}

fn order_by_mesh(
    mut phases: ResMut<ViewBinnedRenderPhases<Opaque3d>>,
    meshes: Res<RenderAssets<RenderMesh>>,
) {
    for phase in phases.values_mut() {
        phase.batchable_meshes.sort_by_cached_key(|(_, bin), _| {
            let mesh = meshes.get(bin.asset_id.try_typed::<Mesh>().ok()?)?;
            Some((
                mesh.vertex_count,
                mesh.aabb_center.to_array().map(f32::to_bits),
            ))
        });
    }
}
