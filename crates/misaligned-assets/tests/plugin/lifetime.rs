//! Extents, bursts, and the transitions of roots that come, go and are rerouted.

use bevy::{light::NotShadowCaster, prelude::*};
use misaligned_assets::*;
use misaligned_capture::RgbImage;

use crate::{room::*, world::*};

/// Renders `frame_count` frames at 30 fps, and checks that none has more than a third of the change.
fn play_transition(room: &mut Room, before: &RgbImage, frame_count: usize) -> RgbImage {
    let mut frames = vec![before.clone()];
    frames.extend((0..frame_count).map(|_| room.capture.frame(SIZE, 2 * FRAME).unwrap()));
    let total = differing(before, &frames[frame_count]);
    let remaining: Vec<usize> = frames
        .iter()
        .map(|frame| differing(frame, &frames[frame_count]))
        .collect();
    assert!(
        total > 100
            && remaining
                .array_windows()
                .all(|&[a, b]| a.abs_diff(b) * 3 < total),
        "{remaining:?}"
    );
    frames.pop().unwrap()
}

#[test]
fn roots_grow_in_and_fade_out_while_paused_and_leave_no_entity() {
    let mut room = Room::new();
    room.clock().paused = true;
    let bare = room.look();
    let count_entities = |room: &mut Room| {
        room.capture
            .world_mut()
            .query::<&Transform>()
            .iter(room.capture.world())
            .count()
    };
    let entity_count = count_entities(&mut room);
    let [from, to, linked_flow, source, scuffs] = room.furnish();
    room.edit(source).despawn();
    let grown = play_transition(&mut room, &bare, 40);
    assert_eq!(differing(&grown, &room.render_settled()), 0);

    room.edit(from).despawn();
    let without_pool = play_transition(&mut room, &grown, 55);
    [to, linked_flow, scuffs]
        .into_iter()
        .for_each(|root| room.edit(root).despawn());
    assert_eq!(
        room.capture
            .world_mut()
            .query::<&ThoughtFlow>()
            .iter(room.capture.world())
            .count(),
        0
    );
    assert!(play_transition(&mut room, &without_pool, 40) == bare);
    assert_eq!(count_entities(&mut room), entity_count);
}

#[test]
fn the_motes_of_a_despawned_source_finish_their_flight_unless_the_clock_settles() {
    let mut room = Room::new();
    let bare = room.look();
    for settles in [false, true] {
        let source = room.spawn((
            ExposureDust::new(0.9, 1.0, 0.0),
            NotShadowCaster,
            Transform::from_xyz(-1.8, 0.0, 0.0),
        ));
        let full = differing(&room.look(), &bare);
        room.edit(source).despawn();
        (0..5).for_each(|_| room.capture.step(12 * FRAME).unwrap());
        assert!(differing(&room.look(), &bare) * 2 > full);
        if settles {
            room.clock().settle();
        } else {
            (0..35).for_each(|_| room.capture.step(12 * FRAME).unwrap());
        }
        assert!(room.look() == bare);
    }
}

#[test]
fn a_changed_route_passes_through_the_space_between_and_ends_where_it_was_given() {
    let mut room = Room::new();
    room.clock().paused = true;
    let bare = room.look();
    let root = room.spawn((flow(&ROUTE, 0.5), NotShadowCaster));
    room.look();
    room.edit(root)
        .insert(flow(&ROUTE.map(|[x, y, z]| [x, y, -z]), 0.5));
    let midway = room.capture.frame(SIZE, 7 * FRAME).unwrap();
    assert!(changed(&midway, &bare, 0..160, 50..70) > 500);
    let end = room.capture.frame(SIZE, 30 * FRAME).unwrap();
    assert!(
        changed(&end, &bare, 0..160, 20..42) > 500 && changed(&end, &bare, 0..160, 50..120) == 0
    );
}

#[test]
fn an_extent_wets_only_its_part_of_the_route_at_every_level_and_is_eased() {
    let mut room = Room::new();
    room.capture
        .world_mut()
        .resource_mut::<EffectLook>()
        .thought
        .contact = 0.0;
    room.clock().paused = true;
    let bare = room.look();
    let root = room.spawn((flow(&ROUTE, 0.9), NotShadowCaster));
    let whole = room.look();
    for level in [Level::Far, Level::Medium, Level::Close] {
        room.edit(root).insert((
            FlowExtent {
                start: 0.2,
                end: 0.6,
            },
            LevelOverride(level),
        ));
        let image = room.render_settled();
        // It is wet from x = −1.5 to 0.5, which are the columns 36 and 95.
        let counts =
            [0..34, 40..90, 90..97, 98..160].map(|columns| changed(&image, &bare, columns, 0..120));
        assert!(
            matches!(counts, [0, (120..), (1..), 0]),
            "{level}: {counts:?}"
        );
    }
    let partial = room.look();
    room.edit(root).remove::<FlowExtent>();
    assert_eq!(
        differing(&play_transition(&mut room, &partial, 40), &whole),
        0
    );
    room.edit(root).insert(FlowExtent {
        start: 0.5,
        end: 0.5,
    });
    assert!(room.render_settled() == bare);
}

#[test]
fn a_burst_is_a_function_of_its_age_and_leaves_nothing() {
    let mut room = Room::new();
    let bare = room.look();
    room.clock().seek(10.0);
    room.capture.world_mut().trigger(ExposureBurst::default());
    assert!(room.look() == bare);
    let played = room
        .capture
        .frame(SIZE, std::time::Duration::from_secs(1))
        .unwrap();
    assert!(differing(&played, &bare) > 1000);
    for (seconds, expected) in [
        (9.0, &bare),
        (11.0, &played),
        (16.5, &bare),
        (11.0, &played),
        (100.0, &bare),
        (11.0, &bare),
    ] {
        room.clock().seek(seconds);
        assert!(room.look() == *expected, "at {seconds} s");
    }
}

#[test]
fn the_plume_of_a_fast_emitter_starts_at_the_emitter() {
    let mut room = Room::new();
    room.edit(room.camera).insert(above(0.0, 1.5).1);
    let bare = room.look();
    let source = room.spawn((
        ExposureDust::new(1.0, 1.0, 0.0),
        NotShadowCaster,
        Transform::from_xyz(-6.0, 0.0, 0.0),
    ));
    room.look();
    for frame in 1..=30 {
        room.edit(source)
            .insert(Transform::from_xyz(0.2 * frame as f32 - 6.0, 0.0, 0.0));
        room.capture.step(2 * FRAME).unwrap();
    }
    // At 6 m/s, within 0.2 m of it.
    assert!(changed(&room.look(), &bare, 60..84, 40..80) > 5);
}
