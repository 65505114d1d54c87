//! Row 14: machines on level geometry, against the same machines and meshes with no `EffectSurface`.

use bevy::{camera::visibility::RenderLayers, mesh::VertexAttributeValues, prelude::*};
use misaligned_assets::prelude::{EffectSurface, ThoughtFlow};
use misaligned_stage::Failure;

use super::Cases;
use crate::{
    case::{Case, Target},
    coverage::count_covered_pixels,
    lab::scene::floor_plan::FloorPlan,
    machines::*,
    preset::LevelChoice,
    scene::{BenchmarkScene, FrameCallback, IMAGE_SIZE, Session, compare_frame_costs},
};

const MACHINE_COUNT: u32 = 1000;

/// The terrain has 36 chunks of 27,848 triangles: 1,002,528 in all.
const CHUNKS_PER_SIDE: u32 = 6;
const CELLS_PER_CHUNK_SIDE: u32 = 118;

/// A render layer that no camera or light has.
const HIDDEN_LAYER: usize = 1;

const MAX_STILL_RATIO: f64 = 1.2;
const MAX_ADDED_MS: f64 = 1.0;

#[derive(Component)]
struct TerrainChunk;

/// Within ±0.12 m, with wavelengths of 5 and 7 m.
fn get_terrain_height(position: Vec2) -> f32 {
    0.06 * ((1.25 * position.x).sin() + (0.9 * position.y).sin())
}

/// The mesh of the chunk at `center`, relative to `center`.
fn create_chunk_mesh(center: Vec2, size: Vec2) -> Mesh {
    let mut mesh = Plane3d::new(Vec3::Y, 0.5 * size)
        .mesh()
        .subdivisions(CELLS_PER_CHUNK_SIDE - 1)
        .build();
    let Some(VertexAttributeValues::Float32x3(positions)) =
        mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    else {
        unreachable!("a plane mesh has Float32x3 positions");
    };
    for [x, y, z] in positions {
        *y = get_terrain_height(center + Vec2::new(*x, *z));
    }
    mesh.with_computed_smooth_normals()
}

/// The machines and the terrain. `is_surface` marks each chunk with `EffectSurface`.
fn create_terrain_scene(
    session: &mut Session,
    name: &str,
    is_surface: bool,
) -> Result<BenchmarkScene, Failure> {
    let preset = load_stress_preset(MACHINE_COUNT, LevelChoice::Auto)?;
    let view = create_corner_view(MACHINE_COUNT);
    let mut scene = create_scene_without_scenery(session, name, &preset, Some(&view))?;
    let world = scene.world_mut();
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
    let floor_size = FloorPlan::new(MACHINE_COUNT).size();
    let chunk_size = floor_size / CHUNKS_PER_SIDE as f32;
    for index in 0..CHUNKS_PER_SIDE.pow(2) {
        let cell = UVec2::new(index % CHUNKS_PER_SIDE, index / CHUNKS_PER_SIDE);
        let center = (cell.as_vec2() + 0.5) * chunk_size - 0.5 * floor_size;
        let mesh = Mesh3d(world.add_asset(create_chunk_mesh(center, chunk_size)));
        let mut chunk = world.spawn((
            TerrainChunk,
            mesh,
            material.clone(),
            Transform::from_xyz(center.x, 0.0, center.y),
            RenderLayers::layer(HIDDEN_LAYER),
        ));
        if is_surface {
            chunk.insert(EffectSurface);
        }
    }
    Ok(scene)
}

/// A callback that oscillates the entity with `C` that is nearest to the camera by `amplitude`.
fn create_motion_callback<C: Component>(world: &mut World, amplitude: Vec3) -> FrameCallback {
    let eye = create_corner_view(MACHINE_COUNT).0.translation;
    let (entity, origin) = world
        .query_filtered::<(Entity, &Transform), With<C>>()
        .iter(world)
        .map(|(entity, transform)| (entity, transform.translation))
        .min_by(|(_, a), (_, b)| a.distance(eye).total_cmp(&b.distance(eye)))
        .expect("the scene has an entity with the component");
    Box::new(move |world: &mut World, frame_index: usize| {
        let mut transform = world
            .get_mut::<Transform>(entity)
            .expect("the moving entity is never despawned");
        transform.translation = origin + amplitude * (0.3 * frame_index as f32).sin();
    })
}

fn measure_still_frame(session: &mut Session, ours: &mut BenchmarkScene) -> Result<Case, Failure> {
    let mut unmarked = create_terrain_scene(session, "surfaces-unmarked", false)?;
    let mut bare = create_terrain_scene(session, "surfaces-bare", false)?;
    remove_effects(&mut bare);
    let background = bare.render_still(IMAGE_SIZE)?;
    let pixels = count_covered_pixels(&ours.render_still(IMAGE_SIZE)?, &background);
    let baseline_pixels = count_covered_pixels(&unmarked.render_still(IMAGE_SIZE)?, &background);
    let [ours, unmarked, bare] =
        session.measure_interleaved([ours, &mut unmarked, &mut bare], 5)?;
    Ok(compare_frame_costs(
        format!("A still frame, {MACHINE_COUNT} machines on a million triangles"),
        "the same meshes unmarked",
        [ours.subtract(&bare), unmarked.subtract(&bare)],
        Target::Within(MAX_STILL_RATIO),
    )
    .note("pixels", pixels)
    .note("its pixels", baseline_pixels))
}

pub fn measure_surfaces(session: &mut Session) -> Cases {
    let mut still = create_terrain_scene(session, "surfaces-ours", true)?;
    let mut cases = vec![measure_still_frame(session, &mut still)?];

    let mut moving = create_terrain_scene(session, "surfaces-moving", true)?;
    let world = moving.world_mut();
    let motions = [
        (
            "root",
            create_motion_callback::<ThoughtFlow>(world, Vec3::X * 0.3),
        ),
        (
            "surface",
            create_motion_callback::<TerrainChunk>(world, Vec3::Y * 0.05),
        ),
    ];
    for (subject, move_entity) in motions {
        moving.render_still(IMAGE_SIZE)?;
        moving.before_frame = move_entity;
        let [ours, baseline] = session
            .measure_interleaved([&mut moving, &mut still], 11)?
            .map(|samples| samples.blocking_cpu);
        // Totals are compared, as a difference within the noise can be negative.
        cases.push(
            Case::new(
                format!("Main-thread time of a frame that moves one {subject}"),
                "a still frame plus 1 ms",
                [ours.median(), baseline.median() + MAX_ADDED_MS],
                Target::Within(1.0),
            )
            .note("added ms", ours.median() - baseline.median())
            .note("p99 ms", ours.percentile(99))
            .note("still p99 ms", baseline.percentile(99)),
        );
    }
    Ok(cases)
}
