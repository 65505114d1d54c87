//! The mesher against `fast-surface-nets` on samples taken one at a time, at every point.

use std::collections::{BTreeSet, HashMap};

use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape},
    surface_nets,
};
use glam::{UVec3, Vec3, Vec3Swizzles};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{edge_balance, is_one_piece};
use crate::{Bake, Field, Grid, Mesher, SheetLook};

fn dense(field: &Field, grid: Grid) -> SurfaceNetsBuffer {
    // It leaves the very last layer open, so there is a spare one.
    let size = grid.size + UVec3::X;
    let shape = RuntimeShape::<u32, 3>::new(size.to_array());
    let samples = (0..shape.size()).map(|index| {
        let place = UVec3::from(shape.delinearize(index));
        let point = grid.point(place.as_vec3());
        if grid.layers().contains(&place.x) {
            field.slice(point.x).value(point.yz())
        } else {
            Grid::CAP
        }
    });
    let (samples, mut net): (Vec<f32>, SurfaceNetsBuffer) = (samples.collect(), Default::default());
    surface_nets(&samples, &shape, [0; 3], (size - 1).to_array(), &mut net);
    net
}

/// The edges that go round a quad, from those of its two triangles.
fn sides(triangles: [u32; 6]) -> BTreeSet<[u32; 2]> {
    let [a, b, c, d, e, f] = triangles;
    let edges = [[a, b], [b, c], [c, a], [d, e], [e, f], [f, d]];
    edges
        .into_iter()
        .filter(|&[from, to]| !edges.contains(&[to, from]))
        .collect()
}

/// Each end of a range as often as its inside.
fn over(least: f32, most: f32) -> impl Strategy<Value = f32> {
    prop_oneof![1 => Just(least), 1 => Just(most), 3 => least..=most]
}

prop_compose! {
    fn any_look()(
        parting in over(0.0, 6.5),
        minor_path in over(0.3, 0.9),
        web in over(0.1, 0.5),
        lobe in over(1.0, 3.2),
        tension in over(0.3, 2.0),
        frames in 8u32..=16,
        cell in over(0.08, 0.25),
    ) -> SheetLook {
        SheetLook { parting, minor_path, web, lobe, tension, frames, cell }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(2), ..ProptestConfig::default() })]

    #[test]
    fn sampling_near_the_liquid_gives_the_vertices_and_quads_of_dense_sampling(
        look in any_look(),
        earlier in over(0.0, 1.0),
        strain in over(0.0, 1.0),
    ) {
        let (field, grid) = (Field::new(&look, strain), Grid::new(&look));
        let mut mesher = Mesher::new(grid);
        // What another field leaves in the buffers must not show.
        mesher.mesh(&Field::new(&look, earlier));
        let (ours, theirs) = (mesher.mesh(&field), dense(&field, grid));

        let by_cell: HashMap<[u32; 3], u32> = theirs.surface_points.iter().copied().zip(0..).collect();
        let mut cells = theirs.surface_points.clone();
        cells.retain(|cell| cell[2] >= grid.size.z / 2);
        cells.sort_unstable();
        prop_assert_eq!((ours.points.len(), 2 * ours.points.len()), (cells.len(), by_cell.len()));
        let above = |vertex: u32| by_cell[&cells[vertex as usize]];
        let below = |vertex: u32| {
            let [x, y, z] = cells[vertex as usize];
            by_cell[&[x, y, grid.size.z - 2 - z]]
        };
        for (&point, vertex) in ours.points.iter().zip(0..) {
            let position = |index: u32| grid.point(Vec3::from(theirs.positions[index as usize]));
            prop_assert!(position(above(vertex)).distance(point) < 1e-5);
            prop_assert!(position(below(vertex)).distance(point.with_z(-point.z)) < 1e-5);
        }

        let upper = ours.quads.iter().map(|quad| quad.map(above));
        let lower = ours.quads.iter().map(|&[a, b, c, d]| [d, c, b, a].map(below));
        let rim = ours.rim.iter().map(|&[a, b]| [below(a), below(b), above(b), above(a)]);
        let quads = upper.chain(lower).chain(rim);
        let mut ours: Vec<_> = quads.map(|[a, b, c, d]| sides([a, b, c, a, c, d])).collect();
        let mut theirs: Vec<_> = theirs.indices.as_chunks().0.iter().copied().map(sides).collect();
        ours.sort_unstable();
        theirs.sort_unstable();
        prop_assert!(ours == theirs);
    }

    #[test]
    fn every_look_in_range_bakes_closed_frames_of_one_piece(look in any_look()) {
        let bake = Bake::new(look);
        for frame in &bake.frames {
            prop_assert!(edge_balance(frame).values().all(|&balance| balance == 0));
            prop_assert!(is_one_piece(frame));
            for pose in &frame.poses {
                prop_assert!(pose.positions.iter().chain(&pose.normals).all(|vector| vector.is_finite()));
            }
        }
        prop_assert!((0..=50).all(|step| bake.envelope.at(0.9, step as f32 / 50.0).spread > 0.0));
    }
}
