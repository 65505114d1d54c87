//! Dust is a lit medium, which is blended in depth order over any background.

use bevy::{
    anti_alias::taa::TemporalAntiAliasing, light::NotShadowCaster, pbr::ScreenSpaceTransmission,
    prelude::*,
};
use misaligned_assets::*;
use misaligned_capture::RgbImage;

use crate::{room::*, world::*};

fn create_airborne_dust() -> ExposureDust {
    ExposureDust::new(0.9, 1.0, 0.0)
}

/// How much dust 0.5 m above the floor changes the image at `level`.
fn measure_dust(room: &mut Room, level: Level) -> f32 {
    let bare = room.look();
    let source = room.spawn((
        create_airborne_dust(),
        LevelOverride(level),
        NotShadowCaster,
        Transform::from_xyz(-1.5, 0.5, 0.0),
    ));
    let image = room.look();
    room.edit(source).despawn();
    distance(&image, &bare) as f32
}

fn spawn_pane(room: &mut Room, material: StandardMaterial, height: f32) -> Entity {
    let pane = room.spawn_mesh(
        Plane3d::new(Vec3::Y, Vec2::splat(10.0)),
        material,
        Vec3::Y * height,
    );
    room.edit(pane).insert(NotShadowCaster).id()
}

#[test]
fn dust_shows_over_blended_water_and_is_dimmed_behind_it() {
    let mut room = Room::new();
    for level in [Level::Close, Level::Far] {
        let alone = measure_dust(&mut room, level);
        // It has the floor's colour, and passes a fifth of what is behind it.
        let [over, behind] = [0.1, 4.0].map(|height| {
            let water = spawn_pane(&mut room, Color::srgba(0.6, 0.6, 0.6, 0.8).into(), height);
            let share = measure_dust(&mut room, level) / alone;
            room.edit(water).despawn();
            share
        });
        assert!(
            (0.9..1.1).contains(&over) && (0.08..0.3).contains(&behind),
            "{level}: {over} and {behind}"
        );
    }
}

#[test]
fn dust_shows_behind_transmissive_glass_and_in_front_of_it() {
    let mut room = Room::new();
    room.edit(room.camera)
        .insert(ScreenSpaceTransmission::default());
    let glass = StandardMaterial {
        specular_transmission: 1.0,
        perceptual_roughness: 0.0,
        ior: 1.0,
        reflectance: 0.0,
        ..default()
    };
    for level in [Level::Close, Level::Far] {
        let alone = measure_dust(&mut room, level);
        for height in [0.1, 4.0] {
            let pane = spawn_pane(&mut room, glass.clone(), height);
            let share = measure_dust(&mut room, level) / alone;
            assert!(
                (0.6..1.3).contains(&share),
                "{level}: {share} with glass at {height} m"
            );
            room.edit(pane).despawn();
        }
    }
}

#[test]
fn residue_and_far_dust_are_crimson_on_black_and_teal_floors_and_grow_with_the_amount() {
    let mut room = Room::new();
    for floor_color in [Color::BLACK, Color::srgb(0.0, 0.45, 0.45)] {
        room.set_floor_color(floor_color);
        let bare = room.look();
        for (airborne, settled) in [(1.0, 0.0), (0.0, 1.0)] {
            let images = [0.2, 0.5, 0.9].map(|amount| {
                let dust = ExposureDust::new(airborne * amount, 1.0, settled * amount);
                let source = room.spawn((
                    dust,
                    LevelOverride(Level::Far),
                    Transform::from_xyz(-1.8, 0.0, 0.0),
                ));
                let image = room.look();
                room.edit(source).despawn();
                image
            });
            let [low, middle, high] = images.each_ref().map(|image| distance(image, &bare) as f32);
            assert!(
                middle > 1.25 * low && high > 1.25 * middle,
                "{low}, {middle} and {high} on {floor_color:?}"
            );
            let tint = get_foreground_color(&images[2], &bare)
                - Vec3::from(bare.get_pixel(80, 60).0.map(f32::from));
            assert!(
                tint.x > 5.0 && tint.x > tint.y.max(tint.z) + 10.0,
                "{tint} on {floor_color:?}, airborne {airborne}"
            );
        }
    }
}

#[test]
fn temporal_anti_aliasing_keeps_the_pixels_of_the_dust() {
    fn play_frames(room: &mut Room) -> RgbImage {
        room.look();
        (0..15).for_each(|_| _ = room.capture.frame(SIZE, FRAME).unwrap());
        room.capture.frame(SIZE, FRAME).unwrap()
    }
    fn count_dust_pixels(room: &mut Room) -> usize {
        let bare = play_frames(room);
        room.clock().seek(0.0);
        let source = room.spawn((
            create_airborne_dust(),
            NotShadowCaster,
            Transform::from_xyz(-1.5, 0.0, 0.0),
        ));
        let image = play_frames(room);
        room.edit(source).despawn();
        differing(&image, &bare)
    }
    let mut room = Room::new();
    room.edit(room.camera)
        .insert((Msaa::Off, bevy::camera::Hdr));
    let without_taa = count_dust_pixels(&mut room);
    room.edit(room.camera)
        .insert(TemporalAntiAliasing::default());
    let with_taa = count_dust_pixels(&mut room);
    assert!(
        without_taa > 1000 && with_taa * 10 >= without_taa * 8,
        "{with_taa} of {without_taa}"
    );
}

#[test]
fn motes_are_dark_in_a_shadow_and_lit_beside_it() {
    let mut room = Room::new();
    room.set_floor_color(Color::BLACK);
    room.edit(room.sun)
        .insert(Transform::default().looking_to(Vec3::NEG_Y, Vec3::X));
    room.capture
        .world_mut()
        .resource_mut::<EffectLook>()
        .exposure
        .haze = 0.0;
    let measure_halves = |room: &mut Room| {
        let bare = room.look();
        let source = room.spawn((create_airborne_dust(), Transform::from_xyz(-1.2, 0.0, 0.0)));
        let image = room.look();
        room.edit(source).despawn();
        [0..70, 90..160].map(|columns| changed(&image, &bare, columns, 0..120))
    };
    let [open_left, open_right] = measure_halves(&mut room);
    // It is above the camera, and shades x > 0.
    room.spawn_mesh(
        Cuboid::new(10.0, 0.1, 10.0),
        Color::WHITE,
        Vec3::new(5.0, 6.0, 0.0),
    );
    let [left, right] = measure_halves(&mut room);
    assert!(
        open_right > 200 && right * 4 < open_right && left * 10 > open_left * 9,
        "{left} of {open_left}, and {right} of {open_right}"
    );
}
