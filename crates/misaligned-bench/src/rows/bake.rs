//! Baking one cycle of frames, against dense scalar sampling into `fast-surface-nets`.
//!
//! The baseline only samples and meshes. A bake also moves every vertex onto two surfaces and
//! finds its normals, so each case notes what sampling and meshing alone cost us.

use std::hint::black_box;

use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape},
    surface_nets,
};
use misaligned_shapes::{
    Bake, Field, Grid, Mesher, SheetLook,
    glam::{UVec3, Vec3, Vec3Swizzles},
};

use crate::{
    case::{Case, Target},
    timing::measure_interleaved,
};

const AGAINST: &str = "dense scalar sampling into fast-surface-nets, on one thread";

/// The default look and one with finer cells, on one thread.
///
/// # Panics
///
/// If the two sides do not give the same surface.
pub fn measure_bakes() -> Vec<Case> {
    let fine = SheetLook {
        cell: 0.1,
        ..SheetLook::default()
    };
    [(SheetLook::default(), 31), (fine, 11)]
        .iter()
        .map(|(look, rounds)| measure_bake(look, *rounds))
        .collect()
}

fn measure_bake(look: &SheetLook, rounds: usize) -> Case {
    let (bake, grid) = (Bake::new(look.clone()), Grid::new(look));
    let fields: Vec<Field> = bake
        .frames
        .iter()
        .map(|frame| Field::new(look, frame.meshed_at))
        .collect();
    let mut dense = Dense::new(grid);
    check_surfaces(&bake, &fields, &mut dense);

    // The baseline keeps its buffers from round to round. We make ours anew, as a bake does.
    let mut against_dense = |ours: &dyn Fn()| {
        let baseline = |_| {
            for field in &fields {
                black_box(dense.mesh(field));
            }
        };
        measure_interleaved(rounds, |_| ours(), baseline).map(|samples| samples.median())
    };
    let [meshing, its_baseline] = against_dense(&|| {
        let mut mesher = Mesher::new(grid);
        for field in &fields {
            black_box(mesher.mesh(field));
        }
    });
    let triangles: usize = bake
        .frames
        .iter()
        .map(|frame| frame.indices.len() / 3)
        .sum();

    let costs = against_dense(&|| drop(black_box(Bake::on_threads(look.clone(), 1))));
    let work = format!("a whole bake, cell {}, on one thread", look.cell);
    Case::new(work, AGAINST, costs, Target::Faster(7.0))
        .note("triangles", triangles as f64)
        .note("sampling and meshing alone, ms", meshing)
        .note(
            "sampling and meshing alone, times faster",
            its_baseline / meshing,
        )
}

/// The baseline.
struct Dense {
    grid: Grid,
    samples: Vec<f32>,
    net: SurfaceNetsBuffer,
}

impl Dense {
    fn new(grid: Grid) -> Self {
        // The mesher leaves the very last layer open, so there is a spare one.
        let count = (grid.size + UVec3::X).element_product();
        Self {
            grid,
            samples: vec![Grid::CAP; count as usize],
            net: SurfaceNetsBuffer::default(),
        }
    }

    fn mesh(&mut self, field: &Field) -> &SurfaceNetsBuffer {
        let size = self.grid.size + UVec3::X;
        let shape = RuntimeShape::<u32, 3>::new(size.to_array());
        for x in self.grid.layers() {
            // What a whole layer shares is worked out once.
            let slice = field.slice(self.grid.point(Vec3::X * x as f32).x);
            for z in 0..size.z {
                for y in 0..size.y {
                    let point = self.grid.point(UVec3::new(x, y, z).as_vec3());
                    self.samples[shape.linearize([x, y, z]) as usize] = slice.value(point.yz());
                }
            }
        }
        surface_nets(
            &self.samples,
            &shape,
            [0; 3],
            (size - 1).to_array(),
            &mut self.net,
        );
        &self.net
    }
}

/// Checks that our nets have the baseline's vertices, and that the baked frames have its triangles
/// and its volume.
fn check_surfaces(bake: &Bake, fields: &[Field], dense: &mut Dense) {
    let grid = dense.grid;
    let mut mesher = Mesher::new(grid);
    for (frame, field) in bake.frames.iter().zip(fields) {
        let (ours, theirs) = (mesher.mesh(field), dense.mesh(field));
        let points: Vec<Vec3> = theirs
            .positions
            .iter()
            .map(|&place| grid.point(place.into()))
            .collect();
        let by_cell = theirs.surface_points.iter().zip(&points);
        let mut upper: Vec<_> = by_cell
            .filter(|(cell, _)| cell[2] >= grid.size.z / 2)
            .collect();
        upper.sort_by_key(|&(cell, _)| cell);
        assert_eq!(2 * ours.points.len(), points.len(), "vertex counts differ");
        assert!(
            upper
                .iter()
                .zip(&ours.points)
                .all(|((_, theirs), &ours)| theirs.distance(ours) < 1e-4),
            "vertices differ"
        );

        // A bake closes pinholes, and moves vertices from the chords of the surface out onto it.
        let is_near = |ours: f32, theirs: f32, share: f32| (ours / theirs - 1.0).abs() < share;
        assert!(
            is_near(
                frame.indices.len() as f32,
                theirs.indices.len() as f32,
                0.01
            ),
            "triangle counts differ"
        );
        let [from, to] = frame
            .poses
            .each_ref()
            .map(|pose| volume(&pose.positions, &frame.indices) * Field::LENGTH);
        let share = (frame.meshed_at - frame.poses[0].strain)
            / (frame.poses[1].strain - frame.poses[0].strain);
        assert!(
            is_near(
                from + (to - from) * share,
                volume(&points, &theirs.indices),
                0.02
            ),
            "volumes differ"
        );
    }
}

fn volume(points: &[Vec3], indices: &[u32]) -> f32 {
    let cones = indices.chunks(3).map(|corners| {
        let [a, b, c] = [0, 1, 2].map(|corner| points[corners[corner] as usize]);
        a.dot(b.cross(c)) / 6.0
    });
    cones.sum()
}
