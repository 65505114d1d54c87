//! The level geometry near one root, in that root's space.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};
use parry3d::{
    query::{Ray, RayCast},
    shape::TriMesh,
};

use crate::instance::bounds_tree::convert_bounds;

/// Moves rays off the edges between triangles, on which routes and grids often lie exactly.
const RAY_JITTER: Vec3 = Vec3::new(1.3e-4, 0.7e-4, 1.9e-4);

pub(crate) fn transform_bounds(transform: &Affine3A, bounds: Aabb3d) -> Aabb3d {
    Aabb3d::new(
        transform.transform_point3a(bounds.center()),
        transform.matrix3.abs() * bounds.half_size(),
    )
}

struct Instance {
    mesh: Arc<TriMesh>,
    root_from_mesh: Affine3A,
    mesh_from_root: Affine3A,
}

#[derive(Default)]
pub(crate) struct Surroundings(Vec<Instance>);

impl Surroundings {
    pub fn add_mesh(&mut self, mesh: Arc<TriMesh>, root_from_mesh: Affine3A) {
        self.0.push(Instance {
            mesh,
            root_from_mesh,
            mesh_from_root: root_from_mesh.inverse(),
        });
    }

    /// The distance to the first hit on either side of any triangle. `direction` is normalised.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<f32> {
        let origin = origin + RAY_JITTER.reject_from_normalized(direction);
        self.0.iter().fold(
            None,
            |nearest: Option<f32>,
             Instance {
                 mesh,
                 mesh_from_root,
                 ..
             }| {
                let ray = Ray::new(
                    mesh_from_root.transform_point3(origin),
                    mesh_from_root.transform_vector3(direction),
                );
                mesh.cast_local_ray(&ray, nearest.unwrap_or(max_distance), false)
                    .or(nearest)
            },
        )
    }

    /// The height along `up` of the first surface below `point`, down to `max_drop`.
    pub fn find_floor(&self, point: Vec3, up: Vec3, max_drop: f32) -> Option<f32> {
        self.cast_ray(point, -up, max_drop)
            .map(|distance| point.dot(up) - distance)
    }

    /// Calls `visit` with each triangle that may intersect `bounds`, counter-clockwise from its front.
    pub fn visit_triangles(&self, bounds: Aabb3d, mut visit: impl FnMut([Vec3; 3])) {
        for Instance {
            mesh,
            root_from_mesh,
            mesh_from_root,
        } in &self.0
        {
            let is_mirrored = root_from_mesh.matrix3.determinant() < 0.0;
            for index in mesh
                .bvh()
                .intersect_aabb(&convert_bounds(transform_bounds(mesh_from_root, bounds)))
            {
                let triangle = mesh.triangle(index);
                let [a, b, c] = [triangle.a, triangle.b, triangle.c]
                    .map(|corner| root_from_mesh.transform_point3(corner));
                visit(if is_mirrored { [a, c, b] } else { [a, b, c] });
            }
        }
    }
}

#[cfg(test)]
impl Surroundings {
    pub fn with_box(mut self, min: impl Into<Vec3>, max: impl Into<Vec3>) -> Self {
        let (min, max) = (min.into(), max.into());
        let (vertices, indices) = parry3d::shape::Cuboid::new(0.5 * (max - min)).to_trimesh();
        self.add_mesh(
            Arc::new(TriMesh::new(vertices, indices).unwrap()),
            Affine3A::from_translation(min.midpoint(max)),
        );
        self
    }

    /// A square of 12 m around the origin, with `get_height(x, z)` sampled every 0.1 m.
    pub fn from_terrain(get_height: impl Fn(f32, f32) -> f32) -> Self {
        const SIDE: u32 = 121;
        let create_vertex = |index: u32| {
            let [x, z] = [index % SIDE, index / SIDE].map(|step| 0.1 * step as f32 - 6.0);
            Vec3::new(x, get_height(x, z), z)
        };
        let cells = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE != SIDE - 1);
        let indices = cells.flat_map(|index| {
            [
                [index, index + SIDE, index + 1],
                [index + 1, index + SIDE, index + SIDE + 1],
            ]
        });
        let mut surroundings = Self::default();
        surroundings.add_mesh(
            Arc::new(
                TriMesh::new(
                    (0..SIDE * SIDE).map(create_vertex).collect(),
                    indices.collect(),
                )
                .unwrap(),
            ),
            Affine3A::IDENTITY,
        );
        surroundings
    }
}
