//! Bodies of liquid that touch.

use bevy::{light::NotShadowCaster, prelude::*};
use misaligned_assets::*;
use misaligned_capture::RgbImage;
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::{room::*, world::*};

/// Liquid against black, from 2 m above. A pixel is 1.4 cm.
fn create_void() -> Room {
    let mut room = Room::new();
    room.edit(room.floor).despawn();
    room.capture
        .world_mut()
        .insert_resource(ClearColor(Color::BLACK));
    room.edit(room.camera).insert(above(0.0, 2.0).1);
    room.edit(room.sun)
        .insert(Transform::default().looking_to(Vec3::new(0.3, -1.0, 0.2), Vec3::Y));
    room
}

fn is_wet(image: &RgbImage, x: u32, y: u32) -> bool {
    image.get_pixel(x, y)[1] > 12
}

fn count_wet_pixels(image: &RgbImage) -> usize {
    image
        .enumerate_pixels()
        .filter(|&(x, y, _)| is_wet(image, x, y))
        .count()
}

/// The images of `roots` with one look, and with an equal look for each, which does not merge.
fn render_merged_and_separate(room: &mut Room, roots: &[Entity]) -> [RgbImage; 2] {
    roots
        .iter()
        .for_each(|&root| _ = room.edit(root).insert(NotShadowCaster));
    let merged = room.render_settled();
    for &root in roots {
        let look = LookOverride(room.capture.world_mut().add_asset(EffectLook::default()));
        room.edit(root).insert(look);
    }
    let separate = room.render_settled();
    roots.iter().for_each(|&root| room.edit(root).despawn());
    [merged, separate]
}

fn create_arm(degrees: f32, start: f32) -> ThoughtFlow {
    let direction = Quat::from_rotation_y(degrees.to_radians()) * Vec3::X;
    ThoughtFlow::new([direction * 3.0, direction * start], 0.7, 0.5)
}

#[test]
fn junctions_are_wet_across_their_middle_and_have_fillets() {
    let mut room = create_void();
    let networks = [
        vec![
            create_arm(0.0, 0.0),
            create_arm(120.0, 0.0),
            create_arm(240.0, 0.0),
        ],
        vec![create_arm(0.0, -3.0), create_arm(90.0, 0.0)],
        vec![create_arm(30.0, -3.0), create_arm(120.0, -3.0)],
    ];
    for (index, flows) in networks.into_iter().enumerate() {
        let roots: Vec<Entity> = (0..)
            .zip(flows)
            .map(|(seed, flow)| room.spawn((flow, EffectSeed(seed))))
            .collect();
        let [merged, separate] = render_merged_and_separate(&mut room, &roots);
        assert!(
            (75..86).all(|x| (55..66).all(|y| is_wet(&merged, x, y))),
            "network {index}"
        );
        let [merged, separate] = [&merged, &separate].map(count_wet_pixels);
        assert!(
            merged > separate + 40 && merged < separate * 5 / 4,
            "network {index}: {merged} against {separate}"
        );
    }
}

#[test]
fn two_pools_that_overlap_have_no_seam() {
    let mut room = create_void();
    let roots = [(0.9, -0.45), (0.7, 0.45)].map(|(amount, x)| {
        room.spawn((ThoughtPool::new(amount), Transform::from_xyz(x, 0.0, 0.0)))
    });
    let images = render_merged_and_separate(&mut room, &roots);
    // The largest step from pixel to pixel across the overlap, summed over its rows.
    let [merged, separate] = images.each_ref().map(|image| {
        let get_step = |y| {
            (60..104)
                .map(|x| image.get_pixel(x, y)[1].abs_diff(image.get_pixel(x + 1, y)[1]))
                .max()
                .unwrap()
        };
        (42..78).map(|y| u32::from(get_step(y))).sum::<u32>()
    });
    assert!(merged * 3 < separate * 2, "{merged} against {separate}");
}

#[test]
fn a_junction_does_not_depend_on_the_order_of_spawning_and_comes_apart_again() {
    let mut room = create_void();
    let first = room.spawn((create_arm(0.0, -3.0), EffectSeed(1)));
    let alone = room.look();
    let second = room.spawn((create_arm(70.0, 0.0), EffectSeed(2)));
    let incremental = room.look();
    assert_eq!(differing(&incremental, &room.render_settled()), 0);
    room.edit(first).insert(Visibility::Hidden);
    room.look();
    room.edit(first).insert(Visibility::Visible);
    assert_eq!(differing(&room.look(), &incremental), 0);
    room.edit(second).despawn();
    assert!(room.look() == alone);
}

/// A NaN in a vertex removes its triangles, and one in a colour is black.
#[test]
fn merging_a_random_network_leaves_no_hole_in_any_body() {
    let mut room = create_void();
    let point = (-1.0f32..1.0, -0.8f32..0.8).prop_map(|(x, z)| Vec3::new(x, 0.0, z));
    let network = prop::collection::vec(
        (
            point.clone(),
            point,
            0.2f32..1.0,
            0.0f32..0.5,
            prop::bool::weighted(0.3),
        ),
        2..7,
    );
    let mut runner = TestRunner::deterministic();
    for case in 0..16 {
        let bodies = network.new_tree(&mut runner).unwrap().current();
        let spawn_body = |(seed, (from, to, amount, rate, is_pool))| match is_pool {
            true => room.spawn((
                ThoughtPool::new(0.4 * amount),
                Transform::from_translation(from),
                EffectSeed(seed),
            )),
            false => room.spawn((ThoughtFlow::new([from, to], amount, rate), EffectSeed(seed))),
        };
        let roots: Vec<Entity> = (0..).zip(bodies).map(spawn_body).collect();
        let [merged, separate] = render_merged_and_separate(&mut room, &roots);
        let is_interior = |x: u32, y: u32| {
            (x - 2..=x + 2).all(|x| (y - 2..=y + 2).all(|y| is_wet(&separate, x, y)))
        };
        let holes = (2..SIZE.x - 2)
            .flat_map(|x| (2..SIZE.y - 2).map(move |y| (x, y)))
            .filter(|&(x, y)| is_interior(x, y) && !is_wet(&merged, x, y));
        assert_eq!(holes.count(), 0, "case {case}");
    }
}
