//! The glass around the vessel of `gestures` and of `level`. The plugin draws only its contents.

use bevy::{
    asset::uuid_handle,
    light::NotShadowCaster,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use misaligned_stage::chalk::SLATE;

use super::{
    Room, Scene,
    level_roots::VESSEL_POSITION,
    props::{TANK, VESSEL},
};
use crate::preset::Layout;

const SHADER: Handle<Shader> = uuid_handle!("5d0c6f0e-8a53-4d0b-9c1e-3b7a42f6c9d1");

/// How far the glass stands clear of the liquid, and above its highest level, in metres.
const CLEARANCE: f32 = 0.004;
const FREEBOARD: f32 = 0.1;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Glass {}

impl Material for Glass {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    /// The shader returns its colour and does not call `oit_draw`.
    fn enable_oit() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Glass>::default());
    let shader = Shader::from_wesl(include_str!("tank.wesl"), "tank.wesl");
    let _ = app
        .world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader);
}

#[derive(Component)]
pub(super) struct Tank;

pub(super) fn build(
    scene: Res<Scene>,
    mut built: Local<Option<(Layout, u32, bool)>>,
    old: Query<Entity, With<Tank>>,
    mut meshes: ResMut<Assets<Mesh>>,
    (mut glasses, mut paints): (ResMut<Assets<Glass>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    let wanted = Some((scene.layout, scene.roots, scene.side_by_side));
    if std::mem::replace(&mut *built, wanted) == wanted {
        return;
    }
    old.iter().for_each(|tank| commands.entity(tank).despawn());
    let position = match scene.layout {
        Layout::Gestures => TANK,
        Layout::Level => VESSEL_POSITION.into(),
        _ => return,
    };
    let (radius, height) = (VESSEL.radius + CLEARANCE, VESSEL.height + FREEBOARD);
    let wall = Cylinder::new(radius, height)
        .mesh()
        .resolution(64)
        .without_caps()
        .build();
    let wall = (
        Mesh3d(meshes.add(wall.translated_by(Vec3::Y * 0.5 * height))),
        MeshMaterial3d(glasses.add(Glass {})),
        NotShadowCaster,
    );
    let rim = Torus::new(radius - 0.012, radius + 0.012)
        .mesh()
        .minor_resolution(8)
        .major_resolution(64)
        .build();
    let rim = (
        Mesh3d(meshes.add(rim.translated_by(Vec3::Y * height))),
        MeshMaterial3d(paints.add(Color::from(SLATE))),
    );
    for bay in scene.rooms().flat_map(Room::bays) {
        let place = Transform::from_translation(bay + position);
        commands.spawn((Tank, wall.clone(), place));
        commands.spawn((Tank, rim.clone(), place));
    }
}
