//! The lab's scenes of machines, and a camera that sees all of them.

use bevy::prelude::*;
use misaligned_assets::{
    EffectSystems::{Level, Prepare, Read, Shape, Submit},
    ShownLevel,
};
use misaligned_capture::Capture;
use misaligned_stage::{Failure, rig};

use crate::{
    lab::scene::{self, floor_plan::FloorPlan},
    preset::{LIBRARY, LevelChoice, Preset},
    scene::{BenchmarkScene, Session},
};

pub type View = (Transform, Projection);

/// A wide camera just outside the front left corner of the floor of `machine_count` machines.
pub fn create_corner_view(machine_count: u32) -> View {
    let floor = FloorPlan::new(machine_count).size();
    let corner = Vec3::new(-0.5 * floor.x, 0.0, 0.5 * floor.y);
    let eye = corner + Vec3::new(-1.2, 2.6, 1.2);
    let projection = PerspectiveProjection {
        fov: 64f32.to_radians(),
        ..default()
    };
    (
        Transform::from_translation(eye).looking_to(Vec3::new(1.0, -0.3, -1.0), Vec3::Y),
        projection.into(),
    )
}

/// The `stress` preset, whose machines are two pools, a flow and a dust source each.
pub fn load_stress_preset(machine_count: u32, level: LevelChoice) -> Result<Preset, Failure> {
    Ok(Preset {
        roots: machine_count,
        level,
        ..LIBRARY.load("stress")?
    })
}

/// The lab's scene for `preset`, seen from `view` or else from the preset's own camera.
pub fn create_lab_scene(
    session: &mut Session,
    name: &str,
    preset: &Preset,
    view: Option<&View>,
) -> Result<BenchmarkScene, Failure> {
    let mut created = session.create_scene(name, |app| _ = app.add_plugins(scene::plugin))?;
    let world = created.world_mut();
    scene::restart(world, preset.clone());
    let camera = world.spawn((rig::camera(), Capture::camera())).id();
    world.run_schedule(Update);
    if let Some(view) = view {
        world.entity_mut(camera).insert(view.clone());
    }
    Ok(created)
}

/// [`create_lab_scene`] with and without its effects, each rendered once at `size`.
pub fn create_scene_pair(
    session: &mut Session,
    name: &str,
    preset: &Preset,
    view: Option<&View>,
    size: UVec2,
) -> Result<[BenchmarkScene; 2], Failure> {
    let mut ours = create_lab_scene(session, name, preset, view)?;
    let mut bare = create_lab_scene(session, &format!("{name}-bare"), preset, view)?;
    remove_effects(&mut bare);
    ours.render_still(size)?;
    bare.render_still(size)?;
    Ok([ours, bare])
}

/// [`create_lab_scene`] with only its effects and its lights.
pub fn create_scene_without_scenery(
    session: &mut Session,
    name: &str,
    preset: &Preset,
    view: Option<&View>,
) -> Result<BenchmarkScene, Failure> {
    let mut scene = create_lab_scene(session, name, preset, view)?;
    scene.despawn_all::<MeshMaterial3d<StandardMaterial>>();
    Ok(scene)
}

/// Despawns every root and stops the plugin's systems. Returns the transforms of the roots.
pub fn remove_effects(scene: &mut BenchmarkScene) -> Vec<Transform> {
    let world = scene.world_mut();
    let mut roots = world.query_filtered::<&Transform, With<ShownLevel>>();
    let transforms = roots.iter(world).copied().collect();
    scene.despawn_all::<ShownLevel>();
    let sets = (Prepare, Read, Level, Shape, Submit);
    scene
        .capture
        .app_mut()
        .configure_sets(PostUpdate, sets.run_if(|| false));
    transforms
}
