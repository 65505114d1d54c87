//! The meshes that all pools and flows share.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    sync::Arc,
};

use bevy::prelude::*;
use misaligned_shapes::{Frame, Pose};

use crate::render::template::{Geometry, Template, TemplateVertex};

/// The levels, with the far one split in two. `records.wesl` has the same numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Close,
    Medium,
    /// A few faces, which are still marbled and still join their pools.
    Far,
    /// So far away that neither shows.
    Plain,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Close, Self::Medium, Self::Far, Self::Plain];

    /// The segments of a tube in one entry.
    pub fn get_strip_length(self) -> usize {
        [16, 8, 2, 4][self as usize]
    }

    /// The entries in one instance of a tube, and of a pool.
    fn get_batch_sizes(self) -> [u16; 2] {
        [[4, 1], [16, 8], [64, 16], [32, 32]][self as usize]
    }

    fn count_pool_faces(self) -> usize {
        [80, 28, 16, 12][self as usize]
    }
}

/// The direction of the corner `index` of a clockwise polygon with `corner_count` corners.
fn get_corner_direction(index: usize, corner_count: usize) -> Vec2 {
    Vec2::from_angle(-TAU * (index % corner_count) as f32 / corner_count as f32)
}

/// A vertex has its ring and its position on the unit circle, and its normal.
fn create_tube(grade: Grade) -> Geometry {
    let face_count = [28, 12, 2, 2][grade as usize];
    // It is as wide and as high on average as the circle that it approximates.
    let widening = match grade {
        Grade::Close => Vec2::ONE,
        Grade::Medium => Vec2::splat(PI / face_count as f32 / (PI / face_count as f32).sin()),
        // A ridge also cuts inside the outline, between its few rings.
        Grade::Far | Grade::Plain => Vec2::new(1.1, 1.265),
    };
    Geometry::create_grid(grade.get_strip_length(), face_count, |ring, face| {
        let direction = match grade {
            Grade::Close | Grade::Medium => get_corner_direction(face, face_count),
            Grade::Far | Grade::Plain => Vec2::from_angle([PI + 0.2, FRAC_PI_2, -0.2][face]),
        };
        let position = direction * widening;
        TemplateVertex::new(
            Vec3::new(ring as f32, position.x, position.y),
            Vec3::new(0.0, direction.x, direction.y),
        )
    })
}

/// The rim of a pool from its flat top to its foot. Each point is how far out, and how far up.
fn create_pool_profile(grade: Grade) -> Vec<Vec2> {
    let get_rim_point = |angle: f32| Vec2::new(angle.cos().max(0.0).powf(2.0 / 3.0), angle.sin());
    // The wall of a vessel runs between two points at the widest, one just below the other.
    let (band_count, foot): (u8, &[f32]) = match grade {
        Grade::Close => (7, &[-1e-3, -0.25, -0.55]),
        Grade::Medium => (3, &[-1e-3, -0.55]),
        Grade::Far | Grade::Plain => return [1.0, -0.3].map(get_rim_point).into(),
    };
    // Even steps in this power of the angle are even steps along the rim.
    let upper = (0..=band_count)
        .map(|band| FRAC_PI_2 * (1.0 - (f32::from(band) / f32::from(band_count)).powf(1.3)));
    upper
        .chain(foot.iter().copied())
        .map(get_rim_point)
        .collect()
}

/// A vertex has its direction, and as its normal its point of the profile and how far towards the
/// centre it is. With `is_fitted` the top has rings, and can follow uneven ground.
fn create_pool(grade: Grade, is_fitted: bool) -> Geometry {
    let (face_count, rim) = (grade.count_pool_faces(), create_pool_profile(grade));
    let ring_count: u8 = if is_fitted {
        [9, 5, 3, 1][grade as usize]
    } else {
        0
    };
    let top = (1..=ring_count)
        .rev()
        .map(|ring| rim[0].extend(f32::from(ring) / f32::from(ring_count)));
    let profile: Vec<Vec3> = top
        .chain(rim.iter().map(|point| point.extend(0.0)))
        .collect();
    // It has the area of the disc that it approximates.
    let widening = (TAU / face_count as f32 / (TAU / face_count as f32).sin()).sqrt();
    let mut pool = Geometry::create_grid(profile.len() - 1, face_count, |row, face| {
        let direction = get_corner_direction(face, face_count) * widening;
        TemplateVertex::new(Vec3::new(0.0, direction.x, direction.y), profile[row])
    });
    if !is_fitted {
        pool.add_cap(face_count);
    }
    pool
}

/// One strip under the whole width of a tube.
fn create_tube_skirt(grade: Grade, is_fitted: bool) -> Geometry {
    let column_count = if is_fitted { 6 } else { 1 };
    Geometry::create_grid(grade.get_strip_length(), column_count, |ring, column| {
        TemplateVertex::new(
            Vec3::new(
                ring as f32,
                2.0 * column as f32 / column_count as f32 - 1.0,
                0.0,
            ),
            Vec3::ZERO,
        )
    })
}

/// A strip around a pool. The z of its normals is 0 on the inner edge, and 1 on the outer.
fn create_pool_skirt(grade: Grade, is_fitted: bool) -> Geometry {
    let row_count = if is_fitted { 3 } else { 1 };
    Geometry::create_grid(row_count, grade.count_pool_faces(), |row, face| {
        let direction = get_corner_direction(face, grade.count_pool_faces());
        TemplateVertex::new(
            Vec3::new(0.0, direction.x, direction.y),
            Vec3::Z * row as f32 / row_count as f32,
        )
    })
}

pub(crate) fn create_sheet(frame: &Frame) -> Geometry {
    let [start, end] = &frame.poses;
    let create_vertex = |index: usize| {
        TemplateVertex::new(start.positions[index], start.normals[index])
            .with_end_pose(end.positions[index], end.normals[index])
    };
    Geometry {
        vertices: (0..start.positions.len()).map(create_vertex).collect(),
        indices: frame.indices.clone(),
    }
}

/// The share of the full reach that the skirt has at the rim vertex `index`. In the window it shrinks
/// with the gap, or it would show outside the opposite bank.
fn get_skirt_reach(frame: &Frame, pose: &Pose, index: usize) -> f32 {
    let (position, side) = (pose.positions[index], pose.normals[index].y.signum());
    let gaps = frame.rim.iter().filter_map(|&[other, _]| {
        let offset = pose.positions[other as usize] - position;
        let is_opposite = offset.x.abs() < 0.02
            && pose.normals[other as usize].y * side < 0.0
            && offset.y * side > -0.15;
        is_opposite.then_some(offset.y * side)
    });
    gaps.map(|gap| 0.8 * gap).fold(1.0, f32::min).max(1e-3)
}

/// A quad for each edge of the rim. The z of its normals is its reach, negative on the inner edge.
pub(crate) fn create_sheet_skirt(frame: &Frame) -> Geometry {
    let mut skirt = Geometry::default();
    for edge in &frame.rim {
        let ends = edge.map(|index| {
            let index = index as usize;
            frame.poses.each_ref().map(|pose| {
                (
                    pose.positions[index],
                    pose.normals[index].with_z(get_skirt_reach(frame, pose, index)),
                )
            })
        });
        let first = skirt.vertices.len() as u32;
        skirt
            .indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        skirt.vertices.extend(
            [(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)].map(|(end, side)| {
                let [start, end] = ends[end]
                    .map(|(position, normal)| (position, normal * Vec3::new(1.0, 1.0, side)));
                TemplateVertex::new(start.0, start.1).with_end_pose(end.0, end.1)
            }),
        );
    }
    skirt
}

/// The templates by [`Grade`]. Only close and medium have skirts.
pub(crate) struct TemplateSet {
    pub tubes: [Arc<Template>; 4],
    pub pools: [Arc<Template>; 4],
    pub tube_skirts: [Arc<Template>; 2],
    pub pool_skirts: [Arc<Template>; 2],
}

fn create_templates<const N: usize>(
    create: impl Fn(Grade) -> Geometry,
    body_index: usize,
) -> [Arc<Template>; N] {
    std::array::from_fn(|index| {
        let grade = Grade::ALL[index];
        Arc::new(Template::new(
            grade.get_batch_sizes()[body_index],
            [create(grade)],
        ))
    })
}

/// The templates for level ground, and those for uneven ground.
#[derive(Resource)]
pub(crate) struct LiquidTemplates(pub [TemplateSet; 2]);

impl Default for LiquidTemplates {
    fn default() -> Self {
        let tubes = create_templates(create_tube, 0);
        Self([false, true].map(|is_fitted| TemplateSet {
            tubes: tubes.clone(),
            pools: create_templates(|grade| create_pool(grade, is_fitted), 1),
            tube_skirts: create_templates(|grade| create_tube_skirt(grade, is_fitted), 0),
            pool_skirts: create_templates(|grade| create_pool_skirt(grade, is_fitted), 1),
        }))
    }
}
