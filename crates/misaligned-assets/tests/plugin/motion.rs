//! Roots and cameras that move, jump, or are far from the origin.

use bevy::{
    asset::uuid_handle,
    core_pipeline::{
        prepass::{DepthPrepass, MotionVectorPrepass},
        tonemapping::Tonemapping,
    },
    light::NotShadowCaster,
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
};
use misaligned_assets::*;

use crate::{room::*, world::*};

const MOTION_SHADER: Handle<Shader> = uuid_handle!("6f1d3c52-7a0e-4b5c-9d43-2e8f6a1b7c90");

/// The colour's change for a motion of the whole viewport.
const MOTION_GAIN: f32 = 20.0;

/// Shows the motion vectors of the prepass.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct MotionMaterial {}

impl Material for MotionMaterial {
    fn fragment_shader() -> ShaderRef {
        MOTION_SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }
}

fn create_motion_room() -> Room {
    let mut room = Room::with_plugins(MaterialPlugin::<MotionMaterial>::default());
    let source = format!(
        "import bevy_pbr::prepass::utils::prepass_motion_vector;
        @fragment fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {{
            return vec4(0.5 + {MOTION_GAIN:?} * prepass_motion_vector(position, 0u), 0.0, 1.0);
        }}"
    );
    let world = room.capture.world_mut();
    world
        .resource_mut::<Assets<Shader>>()
        .insert(&MOTION_SHADER, Shader::from_wesl(source, "motion.wesl"))
        .unwrap();
    let overlay = (
        Mesh3d(world.add_asset(Plane3d::new(Vec3::Y, Vec2::splat(5.0)))),
        MeshMaterial3d::<MotionMaterial>(world.add_asset(MotionMaterial {})),
    );
    room.spawn((overlay, NotShadowCaster, Transform::from_xyz(0.0, 4.0, 0.0)));
    room.edit(room.camera).insert((
        Msaa::Off,
        DepthPrepass,
        MotionVectorPrepass,
        Tonemapping::None,
    ));
    room
}

/// The displacement in the next frame of the liquid's top at the image's centre, in metres along x and z.
fn measure_displacement(room: &mut Room) -> Vec2 {
    let [red, green, _] = room
        .capture
        .frame(SIZE, 3 * FRAME)
        .unwrap()
        .get_pixel(80, 60)
        .0;
    let color = LinearRgba::from(Srgba::rgb_u8(red, green, 0));
    let view_height = 2.0 * 4.88 * 22.5f32.to_radians().tan();
    (Vec2::new(color.red, color.green) - 0.5) / MOTION_GAIN
        * view_height
        * Vec2::new(4.0 / 3.0, 1.0)
}

#[test]
fn motion_vectors_have_the_displacement_of_a_root_and_the_speed_of_a_flow() {
    let mut room = create_motion_room();
    let pool = room.spawn(ThoughtPool::new(0.8));
    room.look();
    let moved = Vec2::new(0.06, -0.04);
    room.edit(pool)
        .insert(Transform::from_xyz(moved.x, 0.0, moved.y));
    for expected in [moved, Vec2::ZERO] {
        let displacement = measure_displacement(&mut room);
        assert!(
            displacement.abs_diff_eq(expected, 0.003),
            "{displacement} in place of {expected}"
        );
    }
    room.edit(pool).despawn();

    room.spawn(ThoughtFlow::new(
        [Vec3::NEG_X * 3.0, Vec3::X * 3.0],
        1.0,
        0.6,
    ));
    room.look();
    let expected = Vec2::X * 0.6 * EffectLook::default().thought.speed * 0.05;
    let displacement = measure_displacement(&mut room);
    assert!(
        expected.x > 0.02 && displacement.abs_diff_eq(expected, 0.003),
        "{displacement} in place of {expected}"
    );
}

/// Moves the floor, the camera and the `roots` of [`Room::furnish`] by `distance` along x.
fn shift_scene(room: &mut Room, roots: [Entity; 5], distance: f32) {
    for entity in roots.into_iter().chain([room.floor, room.camera]) {
        room.edit(entity)
            .get_mut::<Transform>()
            .unwrap()
            .translation
            .x += distance;
    }
    // A trail's points are in world space.
    room.edit(roots[4])
        .insert(trail(TRAIL.map(|[x, y, z]| [x + distance, y, z])));
}

#[test]
fn a_jump_of_the_camera_and_all_roots_leaves_a_changing_plume_as_it_was() {
    let mut room = Room::new();
    let roots = room.furnish();
    let steady = room.look();
    room.edit(roots[3]).insert(dust().with_wind(Vec3::Z));
    (0..10).for_each(|_| room.capture.step(6 * FRAME).unwrap());
    let before = room.look();
    assert!(differing(&before, &steady) > 500);
    shift_scene(&mut room, roots, 1000.0);
    let changed_pixels = differing(&room.look(), &before);
    assert!(changed_pixels < 30, "{changed_pixels}");
}

#[test]
fn a_changing_plume_keeps_its_history_while_the_camera_looks_away() {
    let mut room = Room::new();
    let images = [Vec3::NEG_Y, Vec3::Y].map(|direction| {
        room.clock().seek(0.0);
        let source = room.spawn((
            ExposureDust::new(0.9, 1.0, 0.0),
            Transform::from_xyz(-1.5, 0.0, 0.0),
        ));
        room.render_settled();
        room.edit(source)
            .insert(ExposureDust::new(0.1, 0.2, 0.0).with_wind(Vec3::NEG_Z));
        room.edit(room.camera)
            .insert(above(0.0, 5.0).1.looking_to(direction, Vec3::NEG_Z));
        (0..12).for_each(|_| room.capture.step(6 * FRAME).unwrap());
        room.edit(room.camera).insert(above(0.0, 5.0).1);
        let image = room.look();
        assert!(
            differing(&room.render_settled(), &image) > 500,
            "the history shows"
        );
        room.edit(source).despawn();
        image
    });
    assert_eq!(differing(&images[0], &images[1]), 0);
}

#[test]
fn a_scene_100_km_from_the_origin_looks_as_it_does_at_the_origin() {
    let mut room = Room::new();
    let bare = room.look();
    let roots = room.furnish();
    let at_origin = room.render_settled();
    shift_scene(&mut room, roots, 1e5);
    let far_out = room.render_settled();
    // Positions there are rounded to 8 mm, a quarter of a pixel.
    for rows in [0..60, 60..120] {
        let [expected, actual] =
            [&at_origin, &far_out].map(|image| changed(image, &bare, 0..160, rows.clone()));
        assert!(
            expected > 800 && actual.abs_diff(expected) * 20 < expected,
            "{actual} of {expected} in rows {rows:?}"
        );
    }
    let (error, effects) = (distance(&far_out, &at_origin), distance(&at_origin, &bare));
    assert!(error * 4 < effects, "{error} of {effects}");
}
