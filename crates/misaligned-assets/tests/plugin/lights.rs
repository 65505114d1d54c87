//! Real renders under the lights that games have.

use bevy::{camera::Hdr, light::NotShadowCaster, prelude::*};
use misaligned_assets::*;
use misaligned_capture::RgbImage;

use crate::{room::*, world::*};

/// The green of the pixels that a rivulet along [`ROUTE`] covers, from the darkest up.
fn liquid(picture: &RgbImage) -> Vec<u8> {
    let mut greens: Vec<u8> = (30..130)
        .flat_map(|x| (85..95).map(move |y| picture.get_pixel(x, y)[1]))
        .collect();
    greens.sort();
    greens
}

#[test]
fn one_lamp_makes_the_liquid_wet_and_with_no_light_all_is_dark() {
    let mut room = Room::new();
    let sun = room.sun;
    room.edit(sun).despawn();
    room.capture
        .world_mut()
        .insert_resource(GlobalAmbientLight::NONE);
    room.furnish();
    assert!(room.look().iter().all(|&channel| channel <= 2));

    room.spawn((
        PointLight {
            intensity: 4e5,
            ..default()
        },
        Transform::from_xyz(0.0, 4.0, 0.0),
    ));
    let greens = liquid(&room.look());
    let [dark, usual, bright] = [10, 500, 990].map(|rank| i32::from(greens[rank]));
    assert!(
        bright > usual + 40 && dark < usual - 25,
        "{dark}, {usual} and {bright}"
    );
}

#[test]
fn an_environment_map_adds_to_every_kind_of_lamp_and_a_black_one_changes_nothing() {
    let mut room = Room::new();
    room.furnish();
    let lamp = Transform::from_xyz(-1.0, 3.0, 0.3).looking_at(Vec3::new(-1.5, 0.0, 0.5), Vec3::X);
    room.spawn((
        SpotLight {
            intensity: 6e5,
            color: Color::srgb(0.2, 1.0, 0.2),
            inner_angle: 0.2,
            shadow_maps_enabled: true,
            ..default()
        },
        lamp,
    ));
    room.spawn((
        PointLight {
            intensity: 2e5,
            color: Color::srgb(0.2, 0.2, 1.0),
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_xyz(1.5, 2.0, 1.0),
    ));
    room.spawn((
        RectLight {
            intensity: 2e5,
            color: Color::srgb(1.0, 0.2, 0.2),
            width: 1.5,
            height: 0.5,
            ..default()
        },
        Transform::from_xyz(0.0, 2.0, 1.0).looking_to(Vec3::NEG_Y, Vec3::X),
    ));
    let (sun, camera) = (room.sun, room.camera);
    room.edit(sun)
        .insert(Transform::default().looking_to(Vec3::new(0.0, -1.0, 0.4), Vec3::Y));
    room.edit(sun)
        .get_mut::<DirectionalLight>()
        .unwrap()
        .illuminance = 500.0;
    room.capture
        .world_mut()
        .resource_mut::<GlobalAmbientLight>()
        .brightness = 300.0;
    let ours = room.look();

    let mut images = room.capture.world_mut().resource_mut::<Assets<Image>>();
    let sky = EnvironmentMapLight::solid_color(&mut images, Color::WHITE);
    room.edit(camera).insert(EnvironmentMapLight {
        intensity: 0.0,
        ..sky.clone()
    });
    assert_eq!(differing(&room.look(), &ours), 0);

    room.edit(camera).insert(EnvironmentMapLight {
        intensity: 1500.0,
        ..sky
    });
    assert!(liquid(&room.look())[500] > liquid(&ours)[500] + 20);
}

fn create_unlit_room() -> Room {
    let mut room = Room::new();
    room.edit(room.sun).despawn();
    room.capture
        .world_mut()
        .insert_resource(GlobalAmbientLight::NONE);
    room
}

#[test]
fn a_pool_reflects_the_blue_sky_and_the_red_horizon_of_an_environment_map() {
    let mut room = create_unlit_room();
    room.edit(room.floor).despawn();
    room.capture
        .world_mut()
        .insert_resource(ClearColor(Color::BLACK));
    let mut images = room.capture.world_mut().resource_mut::<Assets<Image>>();
    let (blue, red) = (LinearRgba::BLUE, LinearRgba::RED);
    let sky = EnvironmentMapLight::hemispherical_gradient(&mut images, blue, red, Color::BLACK);
    room.edit(room.camera).insert((
        EnvironmentMapLight {
            intensity: 800.0,
            ..sky
        },
        above(0.0, 2.0).1,
    ));
    room.spawn(ThoughtPool::new(0.8));
    let image = room.look();
    let count_pixels = |stronger: usize, weaker: usize| {
        image
            .pixels()
            .filter(|pixel| pixel[stronger] > pixel[weaker].saturating_add(30))
            .count()
    };
    let (blue_count, red_count) = (count_pixels(2, 0), count_pixels(0, 2));
    assert!(
        blue_count > 1000 && red_count > 100,
        "{blue_count} blue and {red_count} red pixels"
    );
}

#[test]
fn liquid_is_lit_where_it_is_by_a_low_spot_light_and_not_under_a_low_cover() {
    let mut room = create_unlit_room();
    room.spawn(ThoughtPool::new(1.0));
    let get_brightness = |room: &mut Room, x: u32| room.look().get_pixel(x, 60)[1];
    // Its cone is 0.16 m wide at the liquid's top, and does not reach 0.3 m above the floor.
    let spot_light = SpotLight {
        intensity: 1e3,
        inner_angle: 0.3,
        outer_angle: 0.6,
        ..default()
    };
    let lamp = room.spawn((
        spot_light,
        Transform::from_xyz(0.0, 0.28, 0.0).looking_to(Vec3::NEG_Y, Vec3::X),
    ));
    let [inside, outside] = [80, 90].map(|x| get_brightness(&mut room, x));
    assert!(inside > 120 && outside < 10, "{inside} and {outside}");

    room.edit(lamp).despawn();
    let sun = DirectionalLight {
        illuminance: 3000.0,
        shadow_maps_enabled: true,
        ..default()
    };
    room.spawn((
        sun,
        Transform::default().looking_to(Vec3::new(1.0, -0.5, 0.0), Vec3::Y),
    ));
    let in_the_open = get_brightness(&mut room, 82);
    // It ends left of the pixel, and its shadow covers the pixel only at the liquid's own height.
    room.spawn_mesh(
        Cuboid::new(2.0, 0.02, 3.0),
        Color::WHITE,
        Vec3::new(-1.0, 0.27, 0.0),
    );
    let covered = get_brightness(&mut room, 82);
    assert!(
        in_the_open > 120 && covered < 30,
        "{in_the_open} and {covered}"
    );
}

#[test]
fn a_pour_outside_the_view_casts_its_shadow_inside_unless_it_is_no_shadow_caster() {
    let mut room = Room::new();
    let bare = room.look();
    // The view ends at z = −2.07, and the shadow is 2.5 times as long as the pour is high.
    let pour = room.spawn(flow(&[[0.0, 2.5, -4.1], [0.0, 0.0, -4.1]], 0.6));
    let shadow_pixels = differing(&room.look(), &bare);
    assert!(shadow_pixels > 200, "{shadow_pixels}");
    room.edit(pour).insert(NotShadowCaster);
    assert!(room.look() == bare);
}

#[test]
fn the_default_tonemapper_keeps_ivory_and_crimson_with_and_without_hdr() {
    let mut room = Room::new();
    room.edit(room.sun)
        .insert(Transform::default().looking_to(Vec3::new(0.3, -1.0, 0.4), Vec3::Y));
    room.edit(room.camera)
        .insert(Transform::from_xyz(0.0, 3.0, 3.5).looking_at(Vec3::ZERO, Vec3::Y));
    room.capture
        .world_mut()
        .resource_mut::<EffectLook>()
        .thought
        .marbling = 0.0;
    let measure_colors = |room: &mut Room| {
        let bare = room.look();
        let pool = room.spawn((ThoughtPool::new(1.0), NotShadowCaster));
        let image = room.look();
        let center = (70..90).flat_map(|x| (51..61).map(move |y| (x, y)));
        let ivory = center
            .map(|(x, y)| Vec3::from(image.get_pixel(x, y).0.map(f32::from)))
            .sum::<Vec3>()
            / 200.0;
        room.edit(pool).despawn();
        let source = room.spawn((
            dust(),
            LevelOverride(Level::Far),
            Transform::from_xyz(-1.5, 0.0, 0.0),
        ));
        let crimson = get_foreground_color(&room.look(), &bare);
        room.edit(source).despawn();
        [ivory, crimson]
    };
    let without_hdr = measure_colors(&mut room);
    room.edit(room.camera).insert(Hdr);
    for [ivory, crimson] in [without_hdr, measure_colors(&mut room)] {
        assert!(
            ivory.x > ivory.y && ivory.y > ivory.z && ivory.x - ivory.z > 12.0,
            "{ivory}"
        );
        assert!(crimson.x > crimson.y.max(crimson.z) + 10.0, "{crimson}");
    }
}
