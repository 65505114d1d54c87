//! Rows 4, 5 and 11: the frame cost of many machines.

use bevy::{light::NotShadowCaster, prelude::*};
use misaligned_stage::Failure;

use super::Cases;
use crate::{
    case::{Case, Target},
    coverage::{count_covered_pixels, match_coverage},
    lab::scene::floor_plan::FloorPlan,
    machines::*,
    preset::{LIBRARY, LevelChoice, Preset},
    scene::{IMAGE_SIZE, Session, compare_frame_costs},
};

/// Row 4: `building` with 1,000 machines in view, against 12 machines forced to the close level.
pub fn measure_building(session: &mut Session) -> Cases {
    let mut preset = Preset {
        roots: 1000,
        ..LIBRARY.load("building")?
    };
    // Beyond the defaults, so that the wide camera has enough close and medium roots.
    [preset.look.lod.medium_from, preset.look.lod.far_from] = [18.0, 45.0];
    let view = create_corner_view(preset.roots);
    let [mut building, mut bare_building] =
        create_scene_pair(session, "building", &preset, Some(&view), IMAGE_SIZE)?;
    let stats = building.get_stats().clone();
    assert!(
        stats.roots.close >= 4 && stats.roots.medium >= 40,
        "{stats:?}"
    );

    let preset = load_stress_preset(12, LevelChoice::Close)?;
    let [mut stress, mut bare_stress] =
        create_scene_pair(session, "stress", &preset, None, IMAGE_SIZE)?;
    let [building, bare_building, stress, bare_stress] = session.measure_interleaved(
        [
            &mut building,
            &mut bare_building,
            &mut stress,
            &mut bare_stress,
        ],
        5,
    )?;
    let costs = [
        building.subtract(&bare_building),
        stress.subtract(&bare_stress),
    ];
    let against = "`stress`: 12 machines forced close, from 22 m";
    Ok(vec![
        compare_frame_costs(
            "`building`, 1000 machines",
            against,
            costs,
            Target::Within(1.0),
        )
        .note("close", stats.roots.close.into())
        .note("medium", stats.roots.medium.into())
        .note("triangles", stats.triangles as f64)
        .note("draws", stats.draws.into()),
    ])
}

/// Row 11: the default look at 1920×1080, against absolute limits that apply only on a GPU.
pub fn measure_full_hd(session: &mut Session) -> Cases {
    let mut cases = Vec::new();
    for (machine_count, gpu_limit, cpu_limit) in [(1000, 1.0, Some(0.5)), (10_000, 2.0, None)] {
        let preset = load_stress_preset(machine_count, LevelChoice::Auto)?;
        let [mut ours, mut bare] = create_scene_pair(
            session,
            &format!("full-hd-{machine_count}"),
            &preset,
            Some(&create_corner_view(machine_count)),
            UVec2::new(1920, 1080),
        )?;
        let [ours, bare] = session.measure_interleaved([&mut ours, &mut bare], 3)?;
        let cost = ours.subtract(&bare);
        let target = match session.is_software {
            true => Target::None,
            false => Target::Within(1.0),
        };
        let limits = [
            ("GPU", cost.gpu.zip(Some(gpu_limit))),
            ("CPU", Some(cost.cpu).zip(cpu_limit)),
        ];
        for (processor, times) in limits {
            let work = format!("{processor} time at 1920×1080, {machine_count} machines");
            cases.extend(times.map(|times| {
                Case::new(work, "the limit on a GPU", times.into(), target)
                    .note("frame ms", cost.wall)
                    .note("p99 ms", cost.wall_p99)
                    .note("CPU ms", cost.cpu)
            }));
        }
    }
    Ok(cases)
}

/// Row 5: 10,000 far roots against unlit quads, and the triangle counts of the levels.
pub fn measure_far_roots(session: &mut Session) -> Cases {
    let mut cases = vec![compare_with_quads(session)?];
    let mut triangles_per_root = [0.0; 3];
    for (triangles, &level) in triangles_per_root.iter_mut().zip(LevelChoice::ALL) {
        let preset = load_stress_preset(12, level)?;
        let mut scene = create_lab_scene(session, &format!("stress-{level}"), &preset, None)?;
        scene.render_still(IMAGE_SIZE / 10)?;
        *triangles = scene.get_stats().triangles as f64 / f64::from(4 * preset.roots);
    }
    let [close, medium, far] = triangles_per_root;
    let counts = [
        Case::new(
            "A medium root",
            "a close one",
            [medium, close],
            Target::Within(0.25),
        ),
        Case::new("A far root", "the limit", [far, 64.0], Target::Within(1.0)),
    ];
    cases.extend(counts.map(|case| case.with_unit("triangles")));
    Ok(cases)
}

/// Neither side has a shadow pass, as unlit quads need none.
fn compare_with_quads(session: &mut Session) -> Result<Case, Failure> {
    let mut preset = load_stress_preset(2500, LevelChoice::Auto)?;
    FloorPlan::new(preset.roots).reframe(&FloorPlan::new(12), &mut preset.camera);
    let mut create_scene = |name| {
        let mut scene = create_scene_without_scenery(session, name, &preset, None)?;
        let world = scene.world_mut();
        for mut light in world.query::<&mut DirectionalLight>().iter_mut(world) {
            light.shadow_maps_enabled = false;
        }
        Ok::<_, Failure>(scene)
    };
    let (mut ours, mut quads, mut bare) = (
        create_scene("far-ours")?,
        create_scene("far-quads")?,
        create_scene("far-bare")?,
    );
    remove_effects(&mut bare);
    let background = bare.render_still(IMAGE_SIZE)?;
    let pixels = count_covered_pixels(&ours.render_still(IMAGE_SIZE)?, &background);
    assert_eq!(ours.get_stats().roots.far, 10_000);

    let transforms = remove_effects(&mut quads);
    let unlit = StandardMaterial {
        unlit: true,
        ..default()
    };
    let material = MeshMaterial3d::<StandardMaterial>(quads.world_mut().add_asset(unlit));
    let ((), its_pixels) = match_coverage(pixels, |scale| {
        quads.despawn_all::<Mesh3d>();
        let world = quads.world_mut();
        let mesh = Mesh3d(world.add_asset(Plane3d::new(Vec3::Y, Vec2::splat(0.5 * scale))));
        let create_quad = |&transform| (transform, mesh.clone(), material.clone(), NotShadowCaster);
        world.spawn_batch(transforms.iter().map(create_quad));
        Ok((
            (),
            count_covered_pixels(&quads.render_still(IMAGE_SIZE)?, &background),
        ))
    })?;

    let [ours, quads, bare] = session.measure_interleaved([&mut ours, &mut quads, &mut bare], 7)?;
    let costs = [ours.subtract(&bare), quads.subtract(&bare)];
    Ok(compare_frame_costs(
        "10000 far roots",
        "10000 unlit quads",
        costs,
        Target::Within(1.5),
    )
    .note("pixels", pixels)
    .note("its pixels", its_pixels))
}
