//! Clips level geometry to the box of a decal.

use bevy::{math::Affine3A, prelude::*};

use super::surroundings::{Surroundings, transform_bounds};

/// The least cosine between up and the normal of a triangle that a decal lies on.
const MIN_LEVELNESS: f32 = 0.35;

/// A decal on more triangles than this takes a grid with this many cells along each side.
const MAX_TRIANGLES: usize = 2048;
const GRID_SIZE: usize = 32;

/// Clips `polygon` to the side of the plane on which `get_distance` is positive.
fn clip_polygon(polygon: &[Vec3], get_distance: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut clipped = Vec::with_capacity(polygon.len() + 1);
    for (index, &start) in polygon.iter().enumerate() {
        let end = polygon[(index + 1) % polygon.len()];
        let [from, to] = [start, end].map(&get_distance);
        clipped.extend((from >= 0.0).then_some(start));
        clipped.extend((from * to < 0.0).then(|| start.lerp(end, from / (from - to))));
    }
    clipped
}

/// A box around `origin`. Its axes are `direction`, `up` and their cross product.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct DecalBox {
    pub origin: Vec3,
    pub direction: Vec3,
    pub up: Vec3,
    pub min: Vec3,
    pub max: Vec3,
}

impl DecalBox {
    fn get_axes(&self) -> Mat3 {
        Mat3::from_cols(self.direction, self.up, self.direction.cross(self.up))
    }

    pub fn get_bounds(&self) -> Aabb3d {
        transform_bounds(
            &Affine3A::from_mat3_translation(self.get_axes(), self.origin),
            Aabb3d {
                min: self.min.into(),
                max: self.max.into(),
            },
        )
    }

    /// The parts of the upward triangles that are in the box, relative to its origin.
    pub fn project(&self, surroundings: &Surroundings) -> Vec<[Vec3; 3]> {
        let (axes, mut triangles) = (self.get_axes(), Vec::new());
        surroundings.visit_triangles(self.get_bounds(), |[a, b, c]| {
            if triangles.len() > MAX_TRIANGLES
                || (b - a).cross(c - a).normalize_or_zero().dot(self.up) < MIN_LEVELNESS
            {
                return;
            }
            let mut polygon = vec![a - self.origin, b - self.origin, c - self.origin];
            for axis in 0..3 {
                polygon =
                    clip_polygon(&polygon, |point| point.dot(axes.col(axis)) - self.min[axis]);
                polygon =
                    clip_polygon(&polygon, |point| self.max[axis] - point.dot(axes.col(axis)));
            }
            triangles.extend(
                polygon
                    .array_windows()
                    .skip(1)
                    .map(|&[b, c]| [polygon[0], b, c]),
            );
        });
        if triangles.len() > MAX_TRIANGLES {
            self.sample_grid(GRID_SIZE, 0.02, surroundings)
        } else {
            triangles
        }
    }

    /// Each vertex is lifted by as much as the surface rises above the grid beside it, up to `max_lift`.
    pub fn sample_grid(
        &self,
        size: usize,
        max_lift: f32,
        surroundings: &Surroundings,
    ) -> Vec<[Vec3; 3]> {
        let sample_point = |cell: Vec2| {
            let top = self.get_axes()
                * (self.min
                    + (self.max - self.min)
                        * Vec3::new(cell.x / size as f32, 1.0, cell.y / size as f32));
            surroundings
                .cast_ray(self.origin + top, -self.up, self.max.y - self.min.y)
                .map(|distance| top - self.up * distance)
        };
        let sample_vertex = |cell: Vec2| {
            let point = sample_point(cell)?;
            let measure_bulge = |step: Vec2| {
                Some(
                    (sample_point(cell + 0.5 * step)? - point.midpoint(sample_point(cell + step)?))
                        .dot(self.up),
                )
            };
            let bulge = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .into_iter()
                .filter_map(measure_bulge)
                .fold(0.0, f32::max);
            Some(point + self.up * (2.0 * bulge).min(max_lift))
        };
        let rows: Vec<Vec<_>> = (0..=size)
            .map(|row| {
                (0..=size)
                    .map(|column| sample_vertex(Vec2::new(column as f32, row as f32)))
                    .collect()
            })
            .collect();
        let quads = rows
            .array_windows()
            .flat_map(|[near, far]| near.array_windows().zip(far.array_windows()));
        let triangles = quads
            .flat_map(|(&[a, b], &[c, d])| [[a, c, b], [b, c, d]])
            .filter_map(|[a, b, c]| Some([a?, b?, c?]));
        triangles
            .filter(|&[a, b, c]| {
                (b - a).cross(c - a).normalize_or_zero().dot(self.up) >= MIN_LEVELNESS
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure_areas(surroundings: &Surroundings, half_size: f32) -> Vec<(f32, f32)> {
        let extent = Vec3::new(half_size, 1.0, half_size);
        let decal = DecalBox {
            origin: Vec3::ZERO,
            direction: Vec3::X,
            up: Vec3::Y,
            min: -extent,
            max: extent,
        };
        decal
            .project(surroundings)
            .into_iter()
            .map(|[a, b, c]| (a.y, 0.5 * (b - a).cross(c - a).y))
            .collect()
    }

    #[test]
    fn a_decal_over_a_step_has_half_of_its_area_on_each_tread() {
        let step = Surroundings::default()
            .with_box([-5.0, -1.0, -5.0], [0.0, 0.0, 5.0])
            .with_box([0.0, -1.0, -5.0], [5.0, -0.2, 5.0]);
        for height in [0.0, -0.2] {
            let area: f32 = measure_areas(&step, 1.0)
                .iter()
                .filter(|(y, _)| (y - height).abs() < 1e-5)
                .map(|(_, area)| area)
                .sum();
            assert!((area - 2.0).abs() < 1e-4, "{area} at {height}");
        }
    }

    #[test]
    fn a_decal_on_a_dense_mesh_keeps_its_area_with_a_bounded_triangle_count() {
        let areas = measure_areas(&Surroundings::from_terrain(|x, z| 0.1 * (x + z).sin()), 4.0);
        assert_eq!(areas.len(), 2 * GRID_SIZE * GRID_SIZE);
        assert!((areas.iter().map(|(_, area)| area).sum::<f32>() - 64.0).abs() < 0.01);
    }
}
