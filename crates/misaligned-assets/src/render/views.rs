//! The cameras and the shadow views that effects are culled for.

use bevy::{
    camera::{primitives::Frustum, visibility::RenderLayers},
    core_pipeline::{
        prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass},
        tonemapping::Tonemapping,
    },
    ecs::{query::QueryData, system::SystemParam},
    pbr::{LightEntity, ViewKeyCache},
    prelude::*,
    render::view::{ExtractedView, RetainedViewEntity},
};
use bytemuck::{Pod, Zeroable};

use super::{
    extract::ExtractedFrame,
    pipelines::{DepthPassKey, MainPassKey},
};

/// The length of `views` in culling.wesl.
const MAX_VIEWS: usize = 256;

/// The half-spaces of a frustum before its far plane.
const SIDE_AND_NEAR_PLANES: usize = 5;

/// `CullingView` in culling.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CullingView {
    planes: [Vec4; 10],
    /// A bit for each layer class that it draws.
    layer_classes: [u32; 8],
    eye: Vec3,
    zoom: f32,
    lod_offset: f32,
    plane_count: u32,
    padding: [u32; 2],
}

impl CullingView {
    fn new(
        planes: impl Iterator<Item = Vec4>,
        layers: &RenderLayers,
        frame: &ExtractedFrame,
    ) -> Self {
        let mut view = Self {
            lod_offset: 1e18,
            ..default()
        };
        for (stored, plane) in view
            .planes
            .iter_mut()
            .zip(planes.filter(|plane| plane.is_finite()))
        {
            *stored = plane;
            view.plane_count += 1;
        }
        for (index, class) in frame.layer_classes.iter().enumerate() {
            let is_drawn = class.as_ref().is_some_and(|class| class.intersects(layers));
            view.layer_classes[index / 32] |= u32::from(is_drawn) << (index % 32);
        }
        view
    }
}

/// A view that draws effects.
pub(crate) struct EffectView {
    pub entity: Entity,
    pub retained: RetainedViewEntity,
    /// `None` for a shadow view.
    pub main_pass: Option<MainPassKey>,
    /// That of its prepass or its shadow pass.
    pub(super) depth_pass: Option<DepthPassKey>,
    pub(super) culling: CullingView,
}

#[derive(QueryData)]
pub(crate) struct CameraView {
    entity: Entity,
    view: &'static ExtractedView,
    frustum: &'static Frustum,
    layers: Option<&'static RenderLayers>,
    tonemapping: Option<&'static Tonemapping>,
    msaa: &'static Msaa,
    prepasses: (
        Has<DepthPrepass>,
        Has<NormalPrepass>,
        Has<MotionVectorPrepass>,
    ),
}

type ShadowView = (
    Entity,
    &'static ExtractedView,
    &'static Frustum,
    &'static RenderLayers,
    &'static LightEntity,
);

#[derive(SystemParam)]
pub(crate) struct ViewQueries<'w, 's> {
    cameras: Query<'w, 's, CameraView, With<Camera3d>>,
    shadows: Query<'w, 's, ShadowView>,
    view_keys: Res<'w, ViewKeyCache>,
}

fn iter_planes(frustum: &Frustum) -> impl Iterator<Item = Vec4> {
    frustum
        .half_spaces
        .iter()
        .map(|half_space| half_space.normal_d())
}

/// Whether `tonemapping` noticeably lowers the saturation of ivory and crimson.
fn is_desaturating(tonemapping: Tonemapping) -> bool {
    matches!(
        tonemapping,
        Tonemapping::TonyMcMapface
            | Tonemapping::AgX
            | Tonemapping::BlenderFilmic
            | Tonemapping::AcesFitted
    )
}

impl ViewQueries<'_, '_> {
    fn create_camera_view(
        &self,
        camera: CameraViewItem,
        frame: &ExtractedFrame,
    ) -> Option<EffectView> {
        let retained = camera.view.retained_view_entity;
        // Like Bevy, a camera ignores its far plane.
        let planes = iter_planes(camera.frustum).take(SIDE_AND_NEAR_PLANES);
        let mut culling = CullingView::new(planes, camera.layers.unwrap_or_default(), frame);
        if let Some((_, lens)) = frame
            .lenses
            .iter()
            .find(|(entity, _)| *entity == retained.main_entity.id())
        {
            (culling.eye, culling.zoom, culling.lod_offset) = (lens.eye, lens.zoom, lens.offset);
        }
        let (has_depth, has_normals, has_motion_vectors) = camera.prepasses;
        Some(EffectView {
            entity: camera.entity,
            retained,
            main_pass: Some(MainPassKey {
                view_key: *self.view_keys.get(&retained)?,
                is_desaturating: camera.tonemapping.copied().is_some_and(is_desaturating),
            }),
            depth_pass: (has_depth || has_normals || has_motion_vectors).then_some(DepthPassKey {
                sample_count: camera.msaa.samples(),
                has_normals,
                has_motion_vectors,
                has_unclipped_depth: false,
                inverts_culling: camera.view.invert_culling,
            }),
            culling,
        })
    }

    /// The cameras, and then the shadow views.
    pub(super) fn collect_views(&self, frame: &ExtractedFrame) -> Vec<EffectView> {
        let mut views: Vec<_> = self
            .cameras
            .iter()
            .filter_map(|camera| self.create_camera_view(camera, frame))
            .collect();
        let mut shadows: Vec<_> = self.shadows.iter().collect();
        shadows.sort_by_key(|(.., light)| !matches!(light, LightEntity::Directional { .. }));
        for (entity, view, frustum, layers, light) in shadows {
            let is_cascade = matches!(light, LightEntity::Directional { .. });
            // A caster that is outside one of the camera's planes, in light that never crosses that
            // plane inwards, casts no shadow into the camera's view.
            let is_its_camera = |camera: &CameraViewItem| {
                is_cascade
                    && Some(camera.view.retained_view_entity.main_entity)
                        == view.retained_view_entity.auxiliary_entity
            };
            let camera_planes = (self.cameras.iter().find(is_its_camera).into_iter())
                .flat_map(|camera| iter_planes(camera.frustum).take(SIDE_AND_NEAR_PLANES))
                .filter(|plane| plane.truncate().dot(*view.world_from_view.forward()) <= 0.0);
            views.push(EffectView {
                entity,
                retained: view.retained_view_entity,
                main_pass: None,
                depth_pass: Some(DepthPassKey {
                    sample_count: 1,
                    has_unclipped_depth: is_cascade,
                    ..default()
                }),
                culling: CullingView::new(iter_planes(frustum).chain(camera_planes), layers, frame),
            });
        }
        if views.len() > MAX_VIEWS {
            warn_once!(
                "there are {} cameras and shadow views, and effects are drawn in the first {MAX_VIEWS}",
                views.len()
            );
            views.truncate(MAX_VIEWS);
        }
        views
    }
}
