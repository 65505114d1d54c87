//! Meshes the field over a short span of strain.

use glam::{FloatExt, Vec3, Vec3A};

use super::{Field, Mesher, Net, Pose, SheetLook, field::LENGTH, pose::Goal, tips::Tips, window};

/// How far through its span a frame is meshed. The groove and the window grow with strain, and
/// vertices carried back from a larger one crowd into it, where those carried forward thin out.
const MESHED_AT: f32 = 0.8;

/// A closed mesh that morphs between two poses. Each pose is shared with a neighbouring frame.
#[derive(Debug, PartialEq)]
pub struct Frame {
    /// The start and the end of the morph.
    pub poses: [Pose; 2],
    /// Triangles, anticlockwise from outside.
    pub indices: Vec<u32>,
    /// The edges of the upper half that run along its outline, and along that of the window.
    pub rim: Vec<[u32; 2]>,
    /// The strain at which the field was meshed.
    pub meshed_at: f32,
}

impl Frame {
    /// The frame for a span of strain. If it starts at `opening`, its window starts as a shut slit.
    pub(super) fn new(look: &SheetLook, span: [f32; 2], opening: f32, mesher: &mut Mesher) -> Self {
        let [start, end] = span.map(|strain| Field::new(look, strain));
        let opens = span[0] == opening;
        let meshed_at = if opens {
            span[1]
        } else {
            span[0].lerp(span[1], MESHED_AT)
        };
        let meshed = Field::new(look, meshed_at);
        let net = mesher.mesh_without_pinholes(&meshed);
        let goal = |field, slide| Goal {
            field,
            is_sealed: Field::strain(field) <= opening,
            slide,
        };
        let poses = if opens {
            let shut = window::shut(&net.points, &end, &start, look.cell);
            let [start] = Pose::carry(&shut, &start, [goal(&start, None)]);
            let [end] = Pose::carry(&net.points, &end, [goal(&end, None)]);
            [start, end]
        } else {
            let tips = (span[0] > opening).then(|| Tips::of(&meshed)).flatten();
            let goals =
                [&start, &end].map(|field| goal(field, tips.and_then(|tips| tips.slide_to(field))));
            Pose::carry(&net.points, &meshed, goals)
        };
        Self {
            indices: triangulate(net, &poses[1].normals),
            rim: net.rim.clone(),
            poses,
            meshed_at,
        }
    }
}

/// The triangles of both halves of a net. Each quad is split along the diagonal over which the
/// normal turns less. Edges then run along ridges and grooves, as reflections do.
fn triangulate(net: &Net, normals: &[Vec3]) -> Vec<u32> {
    let below = net.points.len() as u32;
    let turn = |from: u32, to: u32| {
        let change = Vec3A::from(normals[from as usize]) - Vec3A::from(normals[to as usize]);
        (change * Vec3A::new(LENGTH.recip(), 1.0, 1.0)).length_squared()
    };
    let mut triangles = Vec::with_capacity(2 * net.quads.len() + net.rim.len());
    triangles.extend(net.quads.iter().map(|quad| {
        // An index, as a branch here could not be predicted.
        let first = usize::from(turn(quad[1], quad[3]) < turn(quad[0], quad[2]));
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| quad[(first + corner) % 4]);
        [a, b, c, a, c, d]
    }));
    let upper = triangles.len();
    triangles.extend_from_within(..);
    for pair in &mut triangles[upper..] {
        let [a, b, c, _, _, d] = pair.map(|corner| corner.wrapping_add(below));
        *pair = [a, c, b, a, d, c];
    }
    triangles.extend(
        net.rim
            .iter()
            .map(|&[a, b]| [a + below, b + below, b, a + below, b, a]),
    );
    triangles.into_flattened()
}
