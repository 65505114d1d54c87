//! `LookOverride` and `EffectScale`.

use bevy::prelude::*;
use misaligned_assets::*;

use crate::{room::*, world::*};

#[test]
fn a_look_override_draws_its_roots_as_the_global_look_would_and_adds_no_draw() {
    let mut room = Room::new();
    let roots = room.furnish();
    let usual = room.render_settled();
    let usual_draw_count = room.get_stats().draws;
    let mut look = EffectLook::default();
    (look.thought.ivory, look.thought.width) = (Rgb::hex(0x2050FF), 0.2);
    (look.exposure.haze_color, look.exposure.height) = (Rgb::hex(0x20A020), 1.0);
    look.exposure.colors = LookGradient(vec![(0.0, Rgb::hex(0x104010)), (1.0, Rgb::hex(0x20A020))]);
    room.capture.world_mut().insert_resource(look.clone());
    let global = room.render_settled();
    room.capture
        .world_mut()
        .insert_resource(EffectLook::default());

    let handle = room.capture.world_mut().add_asset(look);
    for root in &roots[..3] {
        room.edit(*root).insert(LookOverride(handle.clone()));
    }
    let mixed = room.render_settled();
    assert_eq!(changed(&mixed, &usual, 0..160, 0..50), 0);
    assert!(changed(&mixed, &usual, 0..160, 70..120) > 1000);
    assert_eq!(room.get_stats().draws, usual_draw_count);
    for root in &roots[3..] {
        room.edit(*root).insert(LookOverride(handle.clone()));
    }
    assert_eq!(differing(&room.render_settled(), &global), 0);

    *room
        .capture
        .world_mut()
        .resource_mut::<Assets<EffectLook>>()
        .get_mut(&handle)
        .unwrap() = default();
    assert_eq!(differing(&room.look(), &usual), 0);
}

#[test]
fn scaling_the_roots_the_scene_and_the_camera_together_leaves_the_image_unchanged() {
    let mut room = Room::new();
    // Bevy's shadow biases and cascades are in metres.
    room.edit(room.sun)
        .get_mut::<DirectionalLight>()
        .unwrap()
        .shadow_maps_enabled = false;
    let bare = room.look();
    let roots = room.furnish();
    let parent = room.spawn((Transform::default(), Visibility::default()));
    let floor = room.floor;
    room.edit(parent).add_children(&roots).add_child(floor);
    room.clock().seek(3.0);
    for height in [5.0, 14.0, 30.0] {
        let images = [1.0, 0.01, 100.0].map(|scale| {
            room.edit(parent)
                .insert(Transform::from_scale(Vec3::splat(scale)));
            let projection = Projection::from(PerspectiveProjection {
                near: 0.1 * scale,
                far: 1000.0 * scale,
                near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -0.1 * scale),
                ..default()
            });
            room.edit(room.camera)
                .insert((above(0.0, height * scale).1, projection));
            room.edit(roots[4]).insert(trail(
                TRAIL.map(|point| point.map(|coordinate| coordinate * scale)),
            ));
            roots
                .iter()
                .for_each(|&root| _ = room.edit(root).insert(EffectScale(scale)));
            room.render_settled()
        });
        assert!(differing(&images[0], &bare) > 50);
        let differences = [1, 2].map(|index| differing(&images[index], &images[0]));
        assert!(
            differences.iter().all(|&count| count <= 10),
            "{differences:?} from {height} m"
        );
    }
}

#[test]
fn a_look_with_more_motes_never_has_fewer_and_the_shortfall_is_reported() {
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 4.0));
    for x in [-0.5, 0.5] {
        app.world_mut().spawn((
            ExposureDust::new(1.0, 1.0, 0.0),
            Transform::from_xyz(x, 0.0, 0.0),
        ));
    }
    let mut previous_count = 0;
    for population in [8000, 16_000, 20_000, 50_000, 100_000] {
        app.world_mut().resource_mut::<EffectLook>().exposure.motes = population;
        let stats = run(&mut app, 60);
        assert!(stats.motes >= previous_count, "{stats:?}");
        assert_eq!(stats.motes + stats.motes_over_budget, 2 * population);
        previous_count = stats.motes;
    }
    assert!(run(&mut app, 1).motes_over_budget > 0);
}
