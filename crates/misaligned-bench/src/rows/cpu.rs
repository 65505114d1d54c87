//! Row 7: the CPU time of a whole frame, against four static meshes for each machine.

use bevy::prelude::*;
use misaligned_assets::{ExposureDust, ThoughtFlow, ThoughtPool};

use super::Cases;
use crate::{
    case::{Case, Target},
    machines::*,
    preset::LevelChoice,
    scene::{FRAME_TIME, IMAGE_SIZE, Session},
};

/// The frames between two writes of the inputs: 10 Hz at 60 frames a second.
const WRITE_PERIOD: usize = 6;

const MAX_STILL_UPLOAD_KIB: f64 = 4.0;

fn write_every_input(world: &mut World, frame_index: usize) {
    if !frame_index.is_multiple_of(WRITE_PERIOD) {
        return;
    }
    let mut phase = frame_index as f32 * 0.31;
    let mut generate_value = || {
        phase += 1.7;
        0.55 + 0.4 * phase.sin()
    };
    for mut flow in world.query::<&mut ThoughtFlow>().iter_mut(world) {
        (flow.amount, flow.rate) = (generate_value(), generate_value());
    }
    for mut pool in world.query::<&mut ThoughtPool>().iter_mut(world) {
        pool.amount = generate_value();
    }
    for mut dust in world.query::<&mut ExposureDust>().iter_mut(world) {
        [dust.amount, dust.emission, dust.residue] = [(); 3].map(|()| generate_value());
    }
}

/// Moves the camera back and forth along its view direction at 3 m/s, and pans it.
fn move_camera(world: &mut World, frame_index: usize) {
    let sign = if (frame_index / 60).is_multiple_of(2) {
        1.0
    } else {
        -1.0
    };
    let mut cameras = world.query_filtered::<&mut Transform, With<Camera3d>>();
    for mut transform in cameras.iter_mut(world) {
        transform.translation += Vec3::new(1.0, 0.0, -1.0).normalize() * (0.05 * sign);
        transform.rotate_y(0.002 * sign);
    }
}

fn change_nothing(_: &mut World, _: usize) {}

pub fn measure_cpu_time(session: &mut Session) -> Cases {
    let mut cases = Vec::new();
    for machine_count in [1000, 10_000] {
        let preset = load_stress_preset(machine_count, LevelChoice::Auto)?;
        let view = create_corner_view(machine_count);
        let mut create_scene = |side| {
            let name = format!("cpu-{machine_count}-{side}");
            create_scene_without_scenery(session, &name, &preset, Some(&view))
        };
        let (mut ours, mut meshes, mut empty) = (
            create_scene("ours")?,
            create_scene("meshes")?,
            create_scene("empty")?,
        );
        remove_effects(&mut empty);
        let transforms = remove_effects(&mut meshes);
        let world = meshes.world_mut();
        let mesh = Mesh3d(world.add_asset(Cuboid::new(1.0, 0.2, 1.0)));
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
        world.spawn_batch(
            transforms
                .iter()
                .map(|&transform| (transform, mesh.clone(), material.clone())),
        );
        for scene in [&mut ours, &mut meshes, &mut empty] {
            scene.render_still(IMAGE_SIZE)?;
        }
        ours.capture.step(FRAME_TIME)?;
        let upload_kib = ours.get_stats().upload_bytes as f64 / 1024.0;

        let activities = [
            ("still", change_nothing as fn(&mut World, usize), 1.0),
            ("a moving camera", move_camera, 1.0),
            ("every input written at 10 Hz", write_every_input, 2.0),
        ];
        for (activity, update_world, max_ratio) in activities {
            let mut scenes = [&mut ours, &mut meshes, &mut empty];
            for scene in &mut scenes {
                scene.before_frame = Box::new(update_world);
            }
            let samples = session.measure_interleaved(scenes, 3 * WRITE_PERIOD)?;
            // A plain median would ignore the frames in which the inputs are written.
            let [our_time, mesh_time, empty_time] = samples
                .each_ref()
                .map(|samples| samples.cpu.average_chunks(WRITE_PERIOD).median());
            let work = format!("CPU time of a frame, {machine_count} machines, {activity}");
            cases.push(
                Case::new(
                    work,
                    "four static meshes each",
                    [our_time, mesh_time],
                    Target::Within(max_ratio),
                )
                .note("an empty frame ms", empty_time)
                .note("p99 ms", samples[0].cpu.percentile(99))
                .note("its p99 ms", samples[1].cpu.percentile(99)),
            );
        }
        let work = format!("Uploads of a still frame, {machine_count} machines");
        cases.push(
            Case::new(
                work,
                "the limit",
                [upload_kib, MAX_STILL_UPLOAD_KIB],
                Target::Within(1.0),
            )
            .with_unit("KiB"),
        );
    }
    Ok(cases)
}
