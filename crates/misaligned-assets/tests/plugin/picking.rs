//! `EffectGeometry`, and pointer events.

use bevy::{
    camera::RenderTarget,
    ecs::system::RunSystemOnce,
    picking::pointer::{Location, PointerAction, PointerId, PointerInput},
    prelude::*,
    window::PrimaryWindow,
};
use misaligned_assets::*;

use crate::{room::*, world::*};

fn cast_down(world: &mut World, x: f32, z: f32) -> Option<EffectHit> {
    world
        .run_system_once(move |geometry: EffectGeometry| {
            geometry.cast_ray(Ray3d::new(Vec3::new(x, 5.0, z), Dir3::NEG_Y))
        })
        .unwrap()
}

#[test]
fn a_ray_hits_the_top_of_a_vessel_the_wet_part_of_a_flow_and_a_plume() {
    let mut app = bare_app();
    let world = app.world_mut();
    let vessel = world
        .spawn(ThoughtPool::new(0.5).with_vessel(0.3, 0.8))
        .id();
    let stream = world
        .spawn((
            flow(&[[0.0, 0.0, 2.0], [10.0, 0.0, 2.0]], 0.1),
            FlowExtent {
                start: 0.0,
                end: 0.5,
            },
        ))
        .id();
    let source = world
        .spawn((dust(), Transform::from_xyz(0.0, 0.0, -3.0)))
        .id();
    run(&mut app, 1);
    let world = app.world_mut();
    let hit = cast_down(world, 0.1, 0.1).unwrap();
    assert!(
        hit.root == vessel
            && (hit.distance - 4.6).abs() < 0.005
            && hit.normal.abs_diff_eq(Vec3::Y, 0.01),
        "{hit:?}"
    );
    let roots = [(0.4, 0.0), (4.5, 2.05), (4.5, 2.3), (5.5, 2.0), (0.3, -3.0)]
        .map(|(x, z)| cast_down(world, x, z).map(|hit| hit.root));
    assert_eq!(roots, [None, Some(stream), None, None, Some(source)]);
    let centerline = world
        .run_system_once(move |geometry: EffectGeometry| geometry.get_flow_centerline(stream))
        .unwrap()
        .unwrap();
    assert_eq!(
        [centerline[0], centerline[centerline.len() - 1]],
        [Vec3::new(0.0, 0.0, 2.0), Vec3::new(5.0, 0.0, 2.0)]
    );
}

#[test]
fn the_outline_of_a_linked_pool_is_the_one_that_is_drawn() {
    let mut room = Room::new();
    room.edit(room.floor).despawn();
    room.edit(room.camera).insert(above(0.0, 2.5).1);
    room.capture
        .world_mut()
        .insert_resource(ClearColor(Color::srgb(0.0, 1.0, 0.0)));
    room.capture
        .world_mut()
        .resource_mut::<EffectLook>()
        .thought
        .contact = 0.0;
    room.clock().seek(7.0);
    let bare = room.look();
    let pool = room.spawn(ThoughtPool::new(0.8));
    room.spawn(ThoughtFlow::new([Vec3::X * 4.0], 0.6, 0.6).with_source(pool));
    let image = room.look();
    let outline = room
        .capture
        .world_mut()
        .run_system_once(move |geometry: EffectGeometry| geometry.get_pool_outline(pool))
        .unwrap()
        .unwrap();
    for point in outline.into_iter().filter(|point| point.x < 0.5) {
        let coverages = [0.93, 1.09].map(|factor| {
            let pixel = (point.xz() * factor * 58.5 + Vec2::new(80.0, 60.0)).as_uvec2();
            changed(&image, &bare, pixel.x..pixel.x + 1, pixel.y..pixel.y + 1)
        });
        assert_eq!(coverages, [1, 0], "at {point}");
    }
}

#[test]
fn an_observer_on_a_pool_gets_a_click_on_it_and_none_beside_it() {
    #[derive(Resource, Default)]
    struct ClickCount(u32);

    let mut room = Room::with_plugins(EffectPickingPlugin);
    room.capture.world_mut().init_resource::<ClickCount>();
    // Bevy casts rays only if there is a primary window.
    room.spawn((Window::default(), PrimaryWindow));
    let pool = room.spawn(ThoughtPool::new(0.5));
    room.edit(pool)
        .observe(|_: On<PointerClick>, mut count: ResMut<ClickCount>| count.0 += 1);
    room.look();
    let target = room
        .edit(room.camera)
        .get::<RenderTarget>()
        .unwrap()
        .normalize(None)
        .unwrap();
    for (x, expected_count) in [(130.0, 0), (82.0, 1)] {
        for action in [
            PointerAction::Move { delta: Vec2::ONE },
            PointerAction::Press(PointerButton::Primary),
            PointerAction::Release(PointerButton::Primary),
        ] {
            let location = Location {
                target: target.clone(),
                position: Vec2::new(x, 60.0),
            };
            room.capture.world_mut().write_message(PointerInput::new(
                PointerId::Mouse,
                location,
                action,
            ));
            room.capture.step(FRAME).unwrap();
        }
        assert_eq!(
            room.capture.world().resource::<ClickCount>().0,
            expected_count
        );
    }
}
