//! A backend for `bevy_picking`.

use bevy::{
    camera::visibility::RenderLayers,
    picking::{
        PickingSystems,
        backend::{HitData, PointerHits, ray::RayMap},
    },
    prelude::*,
};

use crate::geometry::EffectGeometry;

/// Sends pointer events to the roots of pools, flows and dust, as [`EffectGeometry`] finds them. Add
/// it after Bevy's picking plugins, which are among its `DefaultPlugins`.
///
/// `Pickable` works as it does on a mesh. Meshes hide effects only if they have a backend too.
#[derive(Default)]
pub struct EffectPickingPlugin;

impl Plugin for EffectPickingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            PreUpdate,
            write_hits
                .run_if(resource_exists::<RayMap>)
                .in_set(PickingSystems::Backend),
        );
    }
}

fn write_hits(
    rays: Res<RayMap>,
    cameras: Query<(&Camera, Option<&RenderLayers>)>,
    layers: Query<&RenderLayers>,
    geometry: EffectGeometry,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter() {
        let Ok((camera, camera_layers)) = cameras.get(id.camera) else {
            continue;
        };
        let is_on_layers = |root| {
            camera_layers
                .unwrap_or_default()
                .intersects(layers.get(root).ok().unwrap_or_default())
        };
        let found = geometry.cast_ray_all(ray, is_on_layers).into_iter();
        let picks: Vec<_> = found
            .map(|hit| {
                (
                    hit.root,
                    HitData::new(
                        id.camera,
                        hit.distance,
                        Some(hit.position),
                        Some(hit.normal),
                    ),
                )
            })
            .collect();
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
