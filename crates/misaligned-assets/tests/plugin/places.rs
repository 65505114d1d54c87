//! Real renders of roots in awkward places.

use bevy::prelude::*;
use misaligned_assets::*;

use crate::{room::*, world::*};

#[test]
fn a_route_and_a_drift_show_when_their_roots_are_off_screen() {
    let mut room = Room::new();
    let bare = room.look();
    room.spawn((
        flow(&[[-52.0, 0.0, 1.0], [-48.0, 0.0, 1.0]], 0.9),
        Transform::from_xyz(50.0, 0.0, 0.0),
    ));
    room.spawn((
        ExposureDust {
            residue: 1.0,
            ..default()
        },
        Transform::from_xyz(-3.3, 0.0, -1.0),
    ));
    let picture = room.look();
    assert!(
        changed(&picture, &bare, 0..160, 70..120) > 500
            && changed(&picture, &bare, 0..60, 0..55) > 300
    );
}

#[test]
fn under_a_turned_and_stretched_parent_roots_look_as_they_would_in_those_places() {
    let mut room = Room::new();
    let bare = room.look();
    let parent = Transform::from_xyz(0.3, 0.0, -0.2)
        .with_rotation(Quat::from_rotation_y(0.5))
        .with_scale(Vec3::new(2.0, 5.0, 0.5));
    let route = [[-1.0, 0.0, 0.0], [0.5, 0.0, 2.0], [1.0, 0.0, -2.0]];
    let mut picture = |is_child: bool| {
        let place = |point: [f32; 3]| {
            if is_child {
                Vec3::from(point)
            } else {
                parent.transform_point(point.into())
            }
        };
        let at = |point| Transform {
            translation: place(point),
            rotation: if is_child { default() } else { parent.rotation },
            ..default()
        };
        let pool = room.spawn((ThoughtPool::new(0.5), at(route[0]), EffectSeed(1)));
        let flow = room.spawn((
            ThoughtFlow {
                route: route.map(place).into(),
                from: Some(pool),
                ..flow(&[], 0.9)
            },
            EffectSeed(2),
        ));
        let dust = room.spawn((dust(), at([-0.8, 0.0, -3.0]), EffectSeed(3)));
        let above = room.spawn((
            if is_child { parent } else { default() },
            Visibility::default(),
        ));
        room.edit(above).add_children(&[pool, flow, dust]);
        let picture = room.look();
        room.edit(above).despawn();
        picture
    };
    let (child, free) = (picture(true), picture(false));
    assert!(differing(&child, &bare) > 2000);
    assert!(
        differing(&child, &free) <= 2,
        "{}",
        differing(&child, &free)
    );
}

#[test]
fn when_its_pool_is_despawned_a_flow_tapers_like_one_that_never_had_it() {
    let mut room = Room::new();
    let pool = room.spawn((
        ThoughtPool::new(0.5),
        Transform::from_translation(ROUTE[1].into()),
    ));
    let linked = room.spawn(ThoughtFlow {
        to: Some(pool),
        ..flow(&ROUTE, 0.5)
    });
    let joined = room.look();
    room.edit(pool).despawn();
    let bereft = room.look();
    room.edit(linked).despawn();
    room.spawn(flow(&ROUTE, 0.5));
    assert!(room.look() == bereft);
    assert_eq!(changed(&joined, &bereft, 0..90, 0..120), 0);
    assert!(changed(&joined, &bereft, 130..160, 0..120) > 200);
}

#[test]
fn overlapping_stains_and_their_motes_do_not_depend_on_order_and_never_flip_in_an_orbit() {
    let mut room = Room::new();
    let places = [-1.5, -0.7].map(|x| {
        (
            ExposureDust {
                residue: 1.0,
                ..dust()
            },
            Transform::from_xyz(x, 0.0, 0.2 * x),
        )
    });
    let first = places.clone().map(|source| room.spawn(source));
    let one_way = room.look();
    first
        .into_iter()
        .for_each(|source| room.edit(source).despawn());
    places
        .into_iter()
        .rev()
        .for_each(|source| _ = room.spawn(source));
    assert_eq!(differing(&room.look(), &one_way), 0);

    let camera = room.camera;
    let darkness: Vec<f32> = (0..24)
        .map(|step| {
            let eye = Quat::from_rotation_y(step as f32 * std::f32::consts::TAU / 24.0)
                * Vec3::new(0.0, 8.0, 1.5);
            room.edit(camera)
                .insert(Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y));
            let picture = room.look();
            picture
                .pixels()
                .map(|pixel| f32::from(pixel[0].saturating_sub(pixel[1])))
                .sum()
        })
        .collect();
    assert!(
        darkness[0] > 10_000.0
            && darkness
                .windows(2)
                .all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.06),
        "{darkness:?}"
    );
}

#[test]
fn odd_routes_give_a_sensible_picture_or_none() {
    let mut room = Room::new();
    let (sun, square) = (
        room.sun,
        [
            [-1., 0., -1.],
            [1., 0., -1.],
            [1., 0., 1.],
            [-1., 0., 1.],
            [-1., 0., -1.],
        ],
    );
    room.edit(sun)
        .get_mut::<DirectionalLight>()
        .unwrap()
        .shadow_maps_enabled = false;
    room.capture
        .world_mut()
        .resource_mut::<EffectLook>()
        .thought
        .contact = 0.0;
    let bare = room.look();
    // A rivulet is 7 pixels wide, and a metre is 29 long.
    let routes: [(&[[f32; 3]], _); 9] = [
        (&[], 0..1),
        (&[[0.0; 3]], 0..1),
        (&[[1.0; 3]; 3], 0..1),
        (&[[0., 0., 0.], [0.01, 0., 0.]], 0..5),
        (
            &[[-1., 0., 0.], [-1., 0., 0.], [1., 0., 0.], [1., 0., 0.]],
            150..700,
        ),
        (&[[-1., 0., 0.], [1., 0., 0.], [-1., 0., 0.001]], 150..1100),
        (&[[1., 0., 0.], [1., 2., 0.]], 50..600),
        (&square, 700..2800),
        (&[[-500., 0., 0.], [500., 0., 0.]], 600..2200),
    ];
    for (route, pixels) in routes {
        for rate in [0.5, 0.9] {
            let root = room.spawn(flow(route, rate));
            let picture = room.look();
            let covered = differing(&picture, &bare);
            assert!(pixels.contains(&covered), "{covered} pixels for {route:?}");
            assert!(
                picture.pixels().all(|pixel| pixel.0 != [0; 3]),
                "black, as from a NaN, for {route:?}"
            );
            room.edit(root).despawn();
        }
    }
}
