use std::{collections::HashMap, sync::LazyLock};

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{field::LENGTH, *};
use crate::lanes::Vectors;

mod against_dense;

static BAKE: LazyLock<Bake> = LazyLock::new(|| Bake::new(SheetLook::default()));

const TO_FIELD: Vec3 = Vec3::new(LENGTH, 1.0, 1.0);

fn triangles(frame: &Frame) -> impl Iterator<Item = [usize; 3]> {
    frame
        .indices
        .chunks(3)
        .map(|corners| [0, 1, 2].map(|i| corners[i] as usize))
}

/// The number of times that each edge is walked one way, less the other way.
fn edge_balance(frame: &Frame) -> HashMap<[usize; 2], i32> {
    let mut edges = HashMap::new();
    for [a, b, c] in triangles(frame) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry([from.min(to), from.max(to)]).or_default() +=
                if from < to { 1 } else { -1 };
        }
    }
    edges
}

/// The holes that show from above.
fn holes(frame: &Frame, pose: &Pose) -> usize {
    const PIXELS_TO_A_UNIT: f32 = 16.0;
    const SIDE: usize = 256;
    let mut is_dry = vec![true; SIDE * SIDE];
    for corners in triangles(frame) {
        let [a, b, c] = corners.map(|i| {
            ((pose.positions[i] * TO_FIELD).xy() + Vec2::new(1.01, 8.01)) * PIXELS_TO_A_UNIT
        });
        let (least, most) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2());
        for pixel in
            (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| UVec2::new(x, y)))
        {
            let sides = [(a, b), (b, c), (c, a)]
                .map(|(from, to)| (to - from).perp_dot(pixel.as_vec2() - from));
            if sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0) {
                is_dry[pixel.y as usize * SIDE + pixel.x as usize] = false;
            }
        }
    }
    let mut regions = 0;
    while let Some(start) = is_dry.iter().position(|&is_dry| is_dry) {
        let mut next = vec![start];
        while let Some(at) = next.pop() {
            if is_dry.get_mut(at).is_some_and(std::mem::take) {
                next.extend(
                    [1, SIDE - 1, SIDE, SIDE + 1]
                        .into_iter()
                        .flat_map(|step| [at + step, at.wrapping_sub(step)]),
                );
            }
        }
        regions += 1;
    }
    // One is the floor all round.
    regions - 1
}

fn is_one_piece(frame: &Frame) -> bool {
    let mut neighbours = vec![Vec::new(); frame.poses[0].positions.len()];
    for [a, b] in edge_balance(frame).into_keys() {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut next = vec![0];
    while let Some(vertex) = next.pop() {
        next.append(&mut neighbours[vertex]);
    }
    neighbours.iter().all(Vec::is_empty)
}

/// The share of the surface whose winding points against the normals of its corners.
fn inside_out(frame: &Frame, pose: &Pose) -> f32 {
    let (mut wrong, mut all) = (0.0, 0.0);
    for corners in triangles(frame) {
        let [a, b, c] = corners.map(|i| pose.positions[i] * TO_FIELD);
        let (facing, area) = (b - a).cross(c - a).normalize_and_length();
        all += area;
        // Caps, and the banks of a shut window, stand edge-on to their normals and are buried.
        if corners
            .iter()
            .all(|&i| facing.dot((pose.normals[i] / TO_FIELD).normalize()) < -0.7)
        {
            wrong += area;
        }
    }
    wrong / all
}

fn probe(field: &Field, point: Vec3) -> (f32, Vec3) {
    let (values, gradients) = field.probe(Vectors::gather(&[point]));
    (values.to_array()[0], gradients.scatter()[0])
}

/// The greatest distance from a vertex, caps aside, to the true surface at the pose's strain.
fn error(pose: &Pose) -> f32 {
    let field = Field::new(&BAKE.look, pose.strain);
    let inner = pose
        .positions
        .iter()
        .filter(|point| point.x > 0.0 && point.x < 1.0);
    let probes = inner.map(|&point| probe(&field, point * TO_FIELD));
    probes
        .map(|(value, gradient)| value.abs() / gradient.length().max(0.2))
        .fold(0.0, f32::max)
}

#[test]
fn frames_have_no_cracks() {
    for frame in &BAKE.frames {
        assert!(edge_balance(frame).values().all(|&balance| balance == 0));
    }
}

#[test]
fn triangles_face_outwards() {
    for (index, frame) in BAKE.frames.iter().enumerate() {
        for pose in &frame.poses {
            assert!(
                inside_out(frame, pose) < 0.001,
                "frame {index}: {}",
                inside_out(frame, pose)
            );
        }
    }
}

/// One piece with one hole through it is two paths, each joined at both ends.
#[test]
fn both_paths_stay_unbroken_around_one_window_that_opens_from_nothing() {
    assert!(BAKE.frames.iter().all(is_one_piece));
    let holes: Vec<_> = BAKE
        .frames
        .iter()
        .map(|frame| frame.poses.each_ref().map(|pose| holes(frame, pose)))
        .collect();
    assert_eq!(holes, [&[[0, 0]; 6][..], &[[0, 1]], &[[1, 1]; 5]].concat());
}

#[test]
fn the_first_pose_is_the_rivulet() {
    let inner = BAKE.frames[0].poses[0]
        .positions
        .iter()
        .filter(|point| point.x > 0.0 && point.x < 1.0);
    assert!(
        inner
            .map(|point| (point.yz().length() - 1.0).abs())
            .fold(0.0, f32::max)
            < 0.005
    );
}

#[test]
fn neighbouring_frames_meet_on_one_surface() {
    for (index, pair) in BAKE.frames.windows(2).enumerate() {
        let (end, start) = (&pair[0].poses[1], &pair[1].poses[0]);
        assert_eq!(end.strain, start.strain);
        let gap = error(end).max(error(start));
        assert!(
            gap < 0.02,
            "frames {index} and {} are {gap} half-widths apart",
            index + 1
        );
    }
}

#[test]
fn every_tile_starts_and_ends_on_the_same_ring() {
    let ring = |pose: &Pose, u: f32| {
        let on_ring = pose
            .positions
            .iter()
            .filter(|point| point.x == u && point.yz().length() > 0.9);
        let mut ring: Vec<_> = on_ring
            .map(|point| (point.yz() * 1e3).round().as_ivec2().to_array())
            .collect();
        ring.sort_unstable();
        ring
    };
    let first = ring(&BAKE.frames[0].poses[0], 0.0);
    assert!(first.len() > 24);
    for pose in BAKE.frames.iter().flat_map(|frame| &frame.poses) {
        assert_eq!(
            (ring(pose, 0.0), ring(pose, 1.0)),
            (first.clone(), first.clone())
        );
    }
}

#[test]
fn baking_twice_gives_the_same_frames() {
    assert!(Bake::new(SheetLook::default()).frames == BAKE.frames);
}

#[test]
fn a_bake_is_the_same_on_any_number_of_threads() {
    let bits = |bake: &Bake| -> Vec<u32> {
        let poses = bake.frames.iter().flat_map(|frame| &frame.poses);
        let vectors = poses.flat_map(|pose| pose.positions.iter().chain(&pose.normals));
        vectors
            .flat_map(|vector| vector.to_array().map(f32::to_bits))
            .collect()
    };
    for threads in [0, 1, 2, 5, 100] {
        let bake = Bake::on_threads(SheetLook::default(), threads);
        assert!(
            bake == *BAKE && bits(&bake) == bits(&BAKE),
            "{threads} threads"
        );
    }
}

#[test]
fn the_normals_of_the_rivulet_point_away_from_the_route() {
    let pose = &BAKE.frames[0].poses[0];
    for (point, normal) in pose.positions.iter().zip(&pose.normals) {
        let radial = point.with_x(0.0).normalize();
        assert!((*normal / TO_FIELD).distance(radial) < 0.01, "at {point}");
    }
}

#[test]
fn the_envelope_ends_on_the_rivulet_and_is_as_wide_as_the_widest_frame() {
    for u in [0.0, 1.0] {
        assert_eq!(BAKE.envelope.at(1.0, u), Extent::PLAIN);
    }
    let positions = &BAKE.frames[11].poses[1].positions;
    let widest = positions.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let extent = BAKE.envelope.at(1.0, widest.x);
    assert!((extent.centre + extent.spread - widest.y).abs() < 0.05);
}

#[test]
fn the_rim_of_an_open_window_stays_a_rim_through_a_morph() {
    for (index, frame) in BAKE.frames.iter().enumerate().skip(7) {
        let [from, to] = &frame.poses;
        let rises = from
            .positions
            .iter()
            .zip(&to.positions)
            .filter_map(|(from, to)| {
                let is_on_rim = (0.2..0.68).contains(&to.x) && from.z.abs().min(to.z.abs()) < 0.12;
                is_on_rim.then(|| (to.z - from.z).abs())
            });
        let rise = rises.fold(0.0, f32::max);
        assert!(rise < 0.5 * BAKE.look.cell, "frame {index}: {rise}");
    }
}

/// A reflection is torn where the normal that a triangle interpolates is not the surface's own.
#[test]
fn interpolated_normals_follow_the_surface_round_the_upstream_tip() {
    for (index, frame) in BAKE.frames.iter().enumerate().skip(8) {
        for pose in &frame.poses {
            let field = Field::new(&BAKE.look, pose.strain);
            let errors = triangles(frame).filter_map(|corners| {
                let middle = corners.map(|i| pose.positions[i]).iter().sum::<Vec3>() / 3.0;
                let shown = corners.map(|i| pose.normals[i]).iter().sum::<Vec3>() / TO_FIELD;
                let is_on_web = (0.15..0.35).contains(&middle.x) && middle.z > 0.45;
                is_on_web.then(|| shown.angle_between(probe(&field, middle * TO_FIELD).1))
            });
            let worst = errors.fold(0.0, f32::max).to_degrees();
            assert!(worst < 4.0, "frame {index}: {worst}°");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_look_bakes_whole_frames_with_liquid_along_both_paths(
        parting in 0.0f32..=6.5,
        minor_path in 0.3f32..=0.9,
        web in 0.1f32..=0.5,
        lobe in 1.0f32..=3.0,
        tension in 0.3f32..=2.0,
        strain in 0.0f32..=1.0,
    ) {
        let look = SheetLook { parting, minor_path, web, lobe, tension, frames: 8, cell: 0.22 };
        for step in 0..=100 {
            let slice = Field::new(&look, strain).section(LENGTH * step as f32 / 100.0);
            prop_assert!(slice.paths().iter().all(|&across| slice.value(across, 0.0) < 0.0));
        }
        for frame in Bake::new(look).frames {
            prop_assert!(edge_balance(&frame).values().all(|&balance| balance == 0));
            prop_assert!(is_one_piece(&frame));
            prop_assert!(frame.poses.iter().flat_map(|pose| &pose.positions).all(|p| p.is_finite()));
        }
    }
}
