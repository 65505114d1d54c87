//! What real renders show as inputs, time and roots come and go.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use misaligned_assets::*;
use misaligned_capture::RgbImage;

use crate::{room::*, world::*};

#[test]
fn pausing_freezes_the_picture_and_keeps_pool_and_drift() {
    let mut room = Room::new();
    let bare = room.look();
    room.furnish();
    let playing = room.look();
    let later = room.capture.frame(SIZE, 10 * FRAME).unwrap();
    assert!(
        changed(&playing, &later, 0..160, 0..55) > 50
            && changed(&playing, &later, 0..160, 70..120) > 50
    );

    room.clock().paused = true;
    let paused = room.capture.frame(SIZE, FRAME).unwrap();
    room.wait(100);
    assert!(paused == later);
    assert!(room.look() == paused);
    assert!(shows_both(&paused, &bare));
}

#[test]
fn drawing_at_any_level_never_touches_an_input() {
    type Touched = Or<(
        Changed<ThoughtFlow>,
        Changed<ThoughtPool>,
        Changed<ExposureDust>,
        Changed<ExposureTrail>,
    )>;
    let mut room = Room::new();
    room.furnish();
    let world = room.capture.world_mut();
    let touched = world.register_system(|roots: Query<(), Touched>| roots.count());
    assert_eq!(world.run_system(touched).unwrap(), 5);

    for level in [Some(Level::Far), Some(Level::Medium), None] {
        room.capture.world_mut().insert_resource(ForcedLevel(level));
        (0..4).for_each(|_| _ = room.capture.frame(SIZE, 12 * FRAME).unwrap());
    }
    assert_eq!(room.capture.world_mut().run_system(touched).unwrap(), 0);
}

#[test]
fn the_floor_darkens_beside_liquid_that_rests_on_it_and_the_air_does_not() {
    let mut room = Room::new();
    // The pixels that the contact shadow darkens, and those that it brightens.
    let mut shadow_of = |height: f32, rate: f32| {
        let root = room.spawn(flow(&[[-2.0, height, 0.0], [2.0, height, 0.0]], rate));
        let [without, with] = [0.0, 1.0].map(|contact| {
            room.capture
                .world_mut()
                .resource_mut::<EffectLook>()
                .thought
                .contact = contact;
            room.look()
        });
        room.edit(root).despawn();
        assert!(
            with.iter()
                .zip(without.iter())
                .all(|(with, without)| with <= without)
        );
        (
            changed(&with, &without, 0..160, 44..76),
            differing(&with, &without),
        )
    };
    for rate in [0.1, 0.5, 0.9] {
        let (beside, anywhere) = shadow_of(0.0, rate);
        assert!(
            beside > 150 && beside == anywhere,
            "{beside} of {anywhere} at rate {rate}"
        );
    }
    assert_eq!(shadow_of(0.4, 0.5), (0, 0));
}

#[test]
fn the_shadow_follows_a_moving_slug() {
    let mut room = Room::new();
    let bare = room.look();
    // In the air, so that the shadow lands apart from it, a metre down the picture.
    room.spawn(flow(&[[-9.0, 0.4, 0.0], [9.0, 0.4, 0.0]], 0.1));
    // In the time between these, slugs move on to where the gaps were.
    let moments = [0.0, 6.0].map(|seconds| {
        room.clock().seek(seconds);
        let picture = room.look();
        let columns = |rows: std::ops::Range<u32>, scale: f32| -> Vec<bool> {
            let column = |step: i32| (80.0 + step as f32 * scale) as u32;
            (-60..60)
                .map(column)
                .map(|x| changed(&picture, &bare, x..x + 1, rows.clone()) > 2)
                .collect()
        };
        (columns(50..70, 5.0 / 4.55), columns(78..104, 1.0))
    });
    let agreeing = |slugs: usize, shadows: usize| {
        moments[slugs]
            .0
            .iter()
            .zip(&moments[shadows].1)
            .filter(|(a, b)| a == b)
            .count()
    };
    for (now, then) in [(0, 1), (1, 0)] {
        let (own, other) = (agreeing(now, now), agreeing(now, then));
        assert!(
            own > 90 && own > other + 30,
            "{own} and {other} of 120 columns"
        );
    }
}

#[test]
fn extending_a_route_or_a_trail_leaves_slugs_and_scuffs_in_place() {
    let mut room = Room::new();
    let path = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0].map(|x| [x, 0.0, -1.0]);
    let slugs = room.spawn(flow(&[[-9.0, 0.0, 1.0], ROUTE[1]], 0.1));
    let scuffs = room.spawn(trail(path[1..].iter().copied()));
    let before = room.look();
    room.edit(slugs)
        .insert(flow(&[[-9.7, 0.0, 2.0], [-9.7, 0.0, 1.0], ROUTE[1]], 0.1));
    room.edit(scuffs).insert(trail(path));
    let after = room.look();
    assert_eq!(changed(&before, &after, 32..160, 0..120), 0);
    assert!(changed(&before, &after, 0..32, 0..60) > 10);
}

#[test]
fn motes_in_the_air_finish_their_flight_when_the_inputs_change() {
    let mut room = Room::new();
    let bare = room.look();
    let source = room.spawn((
        ExposureDust {
            residue: 0.0,
            emission: 1.0,
            ..dust()
        },
        SnapInputs,
    ));
    let before = room.look();
    let moved = Transform::from_xyz(-1.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0));
    room.edit(source).insert((
        ExposureDust {
            wind: Vec3::NEG_X,
            ..default()
        },
        moved,
    ));
    assert_eq!(changed(&room.look(), &before, 0..160, 0..120), 0);

    let after = |room: &mut Room, seconds| {
        room.capture
            .frame(SIZE, std::time::Duration::from_secs(seconds))
            .unwrap()
    };
    assert!(changed(&after(&mut room, 2), &bare, 80..160, 0..120) > 100);
    assert!(after(&mut room, 5) == bare);
}

#[test]
fn hidden_roots_other_layers_and_despawned_roots_leave_the_bare_room() {
    let mut room = Room::new();
    let bare = room.look();
    let entities = |room: &mut Room| {
        room.capture
            .world_mut()
            .query::<&Mesh3d>()
            .iter(room.capture.world())
            .count()
    };
    let at_first = entities(&mut room);

    let roots = room.furnish();
    let parent = room.spawn((Transform::default(), Visibility::Hidden));
    room.edit(parent).add_children(&roots);
    assert!(room.look() == bare);
    room.edit(parent).insert(Visibility::Visible);
    assert!(shows_both(&room.look(), &bare));
    roots
        .iter()
        .for_each(|&root| _ = room.edit(root).insert(RenderLayers::layer(2)));
    assert!(room.look() == bare);

    room.edit(parent).despawn();
    room.wait(125);
    assert_eq!(entities(&mut room), at_first);
}

#[test]
fn a_screen_shows_its_text_the_right_way_up_sleeps_and_wakes() {
    use misaligned_assets::terminal::*;

    let mut room = Room::new();
    let ambient = Ambient {
        scene: AmbientScene::Starfield,
        idle: 1.0,
        ..default()
    };
    let screen = |text: &str| TerminalScreen {
        size: Size::clamped(2, 2),
        stack: Stack {
            ambient,
            flash_limit: false,
            ..Stack::over_content([])
        },
        content: Content::from_text(text),
        ..default()
    };
    let glass = Mesh3d(room.capture.world_mut().add_asset(Rectangle::new(4.0, 4.0)));
    let lying = Transform::from_xyz(0.0, 0.1, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    let monitor = room.spawn((screen("█.\n.."), glass, lying));
    // Whether the upper corner of each cell is lit, in reading order.
    let lit = |picture: RgbImage| {
        [(45, 15), (115, 15), (45, 72), (115, 72)].map(|(x, y)| picture.get_pixel(x, y)[0] > 120)
    };
    let later = |room: &mut Room, seconds: usize| {
        (0..seconds).for_each(|_| room.capture.step(60 * FRAME).unwrap());
        lit(room.look())
    };
    assert_eq!(later(&mut room, 0), [true, false, false, false]);

    assert_eq!(later(&mut room, 4), [false; 4]);
    room.edit(monitor)
        .get_mut::<TerminalScreen>()
        .unwrap()
        .activity += 1;
    room.look();
    assert_eq!(later(&mut room, 1), [true, false, false, false]);
    assert_eq!(later(&mut room, 4), [false; 4]);
    room.edit(monitor).insert(screen("..\n.█"));
    room.look();
    assert_eq!(later(&mut room, 1), [false, false, false, true]);
    room.clock().settle();
    assert_eq!(later(&mut room, 0), [false, false, false, true]);
}

#[test]
fn motion_is_as_smooth_after_an_hour_and_three_days_and_at_a_tenth_of_the_speed() {
    let mut room = Room::new();
    room.furnish();
    // The change from each frame to the next, in the dust and in the liquid.
    let mut steps = |start: f64, speed: f32| -> Vec<[u32; 2]> {
        room.clock().seek(start);
        room.clock().speed = speed;
        let mut pictures = vec![room.look()];
        pictures.extend((0..6).map(|_| room.capture.frame(SIZE, FRAME).unwrap()));
        let half = |picture: &RgbImage, top| {
            RgbImage::from_fn(160, 60, |x, y| *picture.get_pixel(x, top + y))
        };
        let step = |pair: &[RgbImage]| {
            [0, 60].map(|top| distance(&half(&pair[0], top), &half(&pair[1], top)))
        };
        pictures.windows(2).map(step).collect()
    };
    let usual = steps(1.0, 1.0)[0];
    for (start, speed, shares) in [
        (3599.95, 1.0, 0.4..2.5),
        (259_200.0, 1.0, 0.4..2.5),
        (1.0, 0.1, 0.04..0.5),
    ] {
        let steps = steps(start, speed);
        for part in 0..2 {
            let sizes: Vec<f32> = steps
                .iter()
                .map(|step| step[part] as f32 / usual[part] as f32)
                .collect();
            let mean = sizes.iter().sum::<f32>() / 6.0;
            let is_even = sizes.iter().all(|size| (0.5..1.5).contains(&(size / mean)));
            assert!(
                shares.contains(&mean) && is_even,
                "{sizes:?} from {start} s"
            );
        }
    }
}

#[test]
fn a_saved_phase_puts_every_slug_back() {
    let mut room = Room::new();
    let slugs = room.spawn((flow(&ROUTE, 0.9), SnapInputs));
    room.wait(90);
    room.edit(slugs).insert(flow(&ROUTE, 0.1));
    room.wait(30);
    let (before, phase) = (room.look(), *room.edit(slugs).get::<EffectPhase>().unwrap());
    room.edit(slugs).despawn();

    let afresh = room.spawn(flow(&ROUTE, 0.1));
    assert!(differing(&room.look(), &before) > 100);
    room.edit(afresh).despawn();
    room.spawn((flow(&ROUTE, 0.1), phase));
    assert!(room.look() == before);
}

#[test]
fn five_hundred_roots_cut_off_mid_fade_and_mid_bake_leave_no_entity_or_asset() {
    let mut room = Room::new();
    let census = |room: &mut Room| {
        room.look();
        room.wait(125);
        let world = room.capture.world_mut();
        let assets = [
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<Image>>().len(),
        ];
        (
            world.query::<&Transform>().iter(world).count(),
            assets,
            room.look(),
        )
    };
    let before = census(&mut room);
    for round in 0..100 {
        let roots = room.furnish();
        room.capture.frame(UVec2::ONE, FRAME).unwrap();
        let world = room.capture.world_mut();
        world.insert_resource(ForcedLevel(Some(Level::ALL[round % 3])));
        world.resource_mut::<EffectLook>().thought.sheet.lobe = 1.0 + 0.02 * round as f32;
        room.capture.step(FRAME).unwrap();
        if round % 2 == 0 {
            roots.iter().for_each(|&root| {
                _ = room
                    .edit(root)
                    .remove::<(ThoughtFlow, ThoughtPool, ExposureDust, ExposureTrail)>()
            });
            room.clock().settle();
            assert!(
                room.capture.step(FRAME).is_ok()
                    && room.capture.world().resource::<EffectStats>().triangles == 0
            );
        }
        roots.iter().for_each(|&root| room.edit(root).despawn());
    }
    let after = census(&mut room);
    assert_eq!((after.0, after.1), (before.0, before.1));
    assert!(after.2 == before.2);
}
