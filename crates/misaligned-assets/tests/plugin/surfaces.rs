//! Effects on level geometry.

use bevy::{asset::RenderAssetUsages, light::NotShadowCaster, mesh::PrimitiveTopology, prelude::*};
use misaligned_assets::*;
use misaligned_capture::RgbImage;

use crate::{room::*, world::*};

/// A room whose floor is a surface, with no shadows.
fn create_marked_room() -> Room {
    let mut room = Room::new();
    room.edit(room.floor).insert(EffectSurface);
    let sun = DirectionalLight {
        illuminance: 3000.0,
        ..default()
    };
    room.edit(room.sun)
        .insert((sun, Transform::default().looking_to(Vec3::NEG_Y, Vec3::X)));
    room
}

fn spawn_block(room: &mut Room, min: [f32; 3], max: [f32; 3]) -> Entity {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    let block = room.spawn_mesh(
        Cuboid::from_size(max - min),
        Color::srgb(0.6, 0.6, 0.6),
        min.midpoint(max),
    );
    room.edit(block).insert(EffectSurface).id()
}

fn get_terrain_height(x: f32, z: f32) -> f32 {
    0.2 + 0.17 * (2.6 * x).sin() * (2.1 * z + 1.0).cos()
}

fn spawn_terrain(room: &mut Room) -> Entity {
    let mut mesh = Plane3d::new(Vec3::Y, Vec2::splat(4.0))
        .mesh()
        .subdivisions(100)
        .build();
    let positions = mesh
        .attribute(Mesh::ATTRIBUTE_POSITION)
        .unwrap()
        .as_float3()
        .unwrap();
    let positions: Vec<_> = positions
        .iter()
        .map(|&[x, _, z]| [x, get_terrain_height(x, z), z])
        .collect();
    mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, positions);
    let terrain = room.spawn_mesh(mesh, Color::srgb(0.6, 0.6, 0.6), Vec3::ZERO);
    room.edit(terrain).insert(EffectSurface).id()
}

/// The image with and without the root `bundle`.
fn render_pair(room: &mut Room, bundle: impl Bundle) -> [RgbImage; 2] {
    let bare = room.render_settled();
    let root = room.spawn((bundle, NotShadowCaster));
    let image = room.render_settled();
    room.edit(root).despawn();
    [image, bare]
}

fn count_pixels(room: &mut Room, bundle: impl Bundle) -> f32 {
    let [image, bare] = render_pair(room, bundle);
    differing(&image, &bare) as f32
}

/// The column of the image in which `x` on the floor is.
fn get_column(x: f32) -> u32 {
    (80.0 + x * 28.97) as u32
}

#[test]
fn liquid_and_residue_show_in_full_on_bumps_at_every_level_and_grow_with_the_amount() {
    let mut room = create_marked_room();
    let measure_roots = |room: &mut Room, height: f32, amount: f32| {
        let transform = Transform::from_xyz(0.0, height, 0.0);
        [
            count_pixels(
                room,
                (
                    ThoughtFlow {
                        amount,
                        ..flow(&ROUTE, 0.9)
                    },
                    transform,
                    EffectSeed(1),
                ),
            ),
            count_pixels(room, (ThoughtPool::new(amount), transform, EffectSeed(1))),
            count_pixels(
                room,
                (
                    ExposureDust::new(0.0, 0.0, amount),
                    transform.with_translation(Vec3::new(-1.8, height, 0.0)),
                    EffectSeed(1),
                ),
            ),
        ]
    };
    for &level in Level::ALL {
        room.capture
            .world_mut()
            .insert_resource(ForcedLevel(Some(level)));
        let on_floor = measure_roots(&mut room, 0.0, 0.9);
        let terrain = spawn_terrain(&mut room);
        let [on_bumps, at_half] = [0.9, 0.5].map(|amount| measure_roots(&mut room, 0.2, amount));
        room.edit(terrain).despawn();
        for index in 0..3 {
            // The terrain is nearer to the camera, which adds about 8%.
            let share = on_bumps[index] / on_floor[index];
            assert!(
                (0.92..1.25).contains(&share) && on_bumps[index] > 1.2 * at_half[index],
                "{level}: {on_bumps:?} and {at_half:?} against {on_floor:?}"
            );
        }
    }
}

#[test]
fn a_pool_stops_at_the_edge_of_a_table_and_keeps_its_area() {
    let mut room = create_marked_room();
    room.capture
        .world_mut()
        .resource_mut::<EffectLook>()
        .thought
        .contact = 0.0;
    spawn_block(&mut room, [-3.0, 0.7, -3.0], [0.0, 0.75, 3.0]);
    let [free_pixels, edge_pixels] = [-1.3, -0.2].map(|x| {
        let [image, bare] = render_pair(
            &mut room,
            (
                ThoughtPool::new(0.8),
                Transform::from_xyz(x, 0.75, 0.0),
                EffectSeed(1),
            ),
        );
        assert_eq!(changed(&image, &bare, 81..160, 0..120), 0);
        differing(&image, &bare)
    });
    assert!(
        edge_pixels.abs_diff(free_pixels) * 8 < free_pixels,
        "{edge_pixels} of {free_pixels}"
    );
}

#[test]
fn dust_stays_on_its_side_of_a_wall_and_under_a_ceiling_at_every_level() {
    let mut room = create_marked_room();
    let dust = ExposureDust::new(0.9, 1.0, 0.9);
    // Both are hidden, so that whatever passes through them shows.
    let wall = spawn_block(&mut room, [0.0, 0.0, -9.0], [0.1, 4.0, 9.0]);
    room.edit(wall).insert(Visibility::Hidden);
    for &level in Level::ALL {
        let [image, bare] = render_pair(
            &mut room,
            (
                dust.clone(),
                LevelOverride(level),
                Transform::from_xyz(-0.8, 0.0, 0.0),
            ),
        );
        let [inside, beyond] =
            [0..80, get_column(0.15)..160].map(|columns| changed(&image, &bare, columns, 0..120));
        assert!(
            inside > 400 && beyond == 0,
            "{level}: {inside} and {beyond}"
        );
    }
    room.edit(wall).despawn();

    let ceiling = spawn_block(&mut room, [-20.0, 0.8, -20.0], [20.0, 0.9, 20.0]);
    room.edit(ceiling).insert(Visibility::Hidden);
    room.edit(room.camera)
        .insert(Transform::from_xyz(1.5, 0.8, 6.0));
    for &level in Level::ALL {
        let [image, bare] = render_pair(&mut room, (dust.clone(), LevelOverride(level)));
        let [above, below] = [0..58, 60..120].map(|rows| changed(&image, &bare, 0..160, rows));
        assert!(below > 300 && above == 0, "{level}: {below} and {above}");
    }
}

#[test]
fn residue_and_a_trail_lie_on_stairs_and_not_in_the_air_above_them() {
    let mut room = create_marked_room();
    for step in 0..5 {
        spawn_block(
            &mut room,
            [-3.0, 0.0, -1.5],
            [0.28 * step as f32 - 1.0, 0.85 - 0.17 * step as f32, 1.5],
        );
    }
    let create_roots = || {
        (
            ExposureDust::new(0.0, 0.0, 1.0),
            trail([[-1.5, 0.85, 1.0], [0.4, 0.0, 1.0]]),
            Transform::from_xyz(-1.5, 0.85, 0.0),
        )
    };
    let [image, bare] = render_pair(&mut room, create_roots());
    assert!(changed(&image, &bare, get_column(-1.0)..get_column(1.0), 45..75) > 500);
    assert!(changed(&image, &bare, get_column(-1.0)..get_column(0.4), 85..105) > 30);

    // Rows above 64 and right of the stairs are air, in which a flat drift would hang.
    room.edit(room.camera)
        .insert(Transform::from_xyz(0.0, 1.2, 6.0).looking_at(Vec3::Y * 0.6, Vec3::Y));
    let [image, bare] = render_pair(&mut room, create_roots());
    assert_eq!(changed(&image, &bare, 86..160, 0..64), 0);
    assert!(changed(&image, &bare, 86..160, 64..120) > 20);
}

#[test]
fn a_pool_follows_a_surface_that_arrives_moves_and_goes_with_no_jump() {
    let mut room = create_marked_room();
    let pool = room.spawn(ThoughtPool::new(0.5));
    room.render_settled();
    let track_height = |room: &mut Room, expected: f32| {
        let system = room
            .capture
            .world_mut()
            .register_system(move |geometry: EffectGeometry| {
                geometry.get_pool_outline(pool).unwrap()[0].y
            });
        let mut heights = vec![room.capture.world_mut().run_system(system).unwrap()];
        while (heights[heights.len() - 1] - expected).abs() > 1e-3 {
            assert!(
                heights.len() < 5000,
                "it stays at {}",
                heights[heights.len() - 1]
            );
            room.wait(1);
            heights.push(room.capture.world_mut().run_system(system).unwrap());
        }
        assert!(
            heights.array_windows().all(|[a, b]| (a - b).abs() < 0.03),
            "{heights:?}"
        );
    };
    // A child of a marked entity, whose mesh loads later, as in a glTF scene.
    let handle = room
        .capture
        .world()
        .resource::<Assets<Mesh>>()
        .reserve_handle();
    let scene = room.spawn((EffectSurface, Transform::default(), Visibility::default()));
    room.wait(2);
    room.spawn((Mesh3d(handle.clone()), ChildOf(scene)));
    room.wait(2);
    // The floor would take precedence, as the pool is on it.
    room.edit(room.floor).remove::<EffectSurface>();
    room.capture
        .world_mut()
        .resource_mut::<Assets<Mesh>>()
        .insert(&handle, Cuboid::new(6.0, 0.6, 6.0).into())
        .unwrap();
    track_height(&mut room, 0.3);
    room.edit(scene)
        .insert(Transform::from_xyz(0.0, -0.18, 0.0));
    track_height(&mut room, 0.12);
    room.edit(scene).despawn();
    track_height(&mut room, 0.0);
}

#[test]
fn empty_and_degenerate_meshes_are_skipped() {
    let mut room = create_marked_room();
    room.furnish();
    let usual = room.render_settled();
    let create_mesh = |topology, positions: &[[f32; 3]]| {
        Mesh::new(topology, RenderAssetUsages::MAIN_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec())
    };
    let meshes = [
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::MAIN_WORLD,
        ),
        create_mesh(PrimitiveTopology::TriangleList, &[]),
        create_mesh(PrimitiveTopology::TriangleList, &[[0.0, 0.2, 0.0]; 3]),
        create_mesh(
            PrimitiveTopology::TriangleList,
            &[[f32::NAN; 3], [9.0, 0.2, 0.0], [0.0, 0.2, 9.0]],
        ),
        create_mesh(PrimitiveTopology::LineList, &[[0.0; 3], [1.0; 3]]),
    ];
    for mesh in meshes {
        let mesh = Mesh3d(room.capture.world_mut().add_asset(mesh));
        room.spawn((mesh, EffectSurface, Visibility::Hidden));
    }
    let flattened = spawn_block(&mut room, [-1.0; 3], [1.0; 3]);
    room.edit(flattened)
        .insert(Transform::from_scale(Vec3::ZERO));
    assert!(room.render_settled() == usual);
}
