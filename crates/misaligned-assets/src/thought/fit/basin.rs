//! The ground under a pool, and the edges and walls that limit its outline.

use std::f32::consts::TAU;

use bevy::prelude::*;
use misaligned_shapes::curves::smoothstep;

use super::drape::{MAX_STEP, REACH};
use crate::{
    instance::transition::Blend,
    surface::{fits::Fit, surroundings::Surroundings},
};

/// The heights along each side of the grid. `GRID_SIZE` in ground.wesl.
const GRID_SIZE: usize = 20;

/// The half-width of the grid, in radii of a full pool.
const GRID_REACH: f32 = 1.9;

const DIRECTION_COUNT: usize = 24;
const STEPS_PER_DIRECTION: usize = 14;

/// The steepest slope that a pool lies on.
const MAX_SLOPE: f32 = 0.8;

/// The height above the ground at which walls are searched for, in root units.
const WALL_HEIGHT: f32 = 0.06;

/// How far the limit is beyond a wall, so that the rounded outline still touches it.
const WALL_OVERLAP: f32 = 0.06;

/// The least distance from the centre to a limit.
const MIN_LIMIT: f32 = 0.06;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct BasinFit {
    pub up: Vec3,
    pub right: Vec3,
    /// That of a full pool.
    pub radius: f32,
    /// A vessel only stands on the ground.
    pub is_vessel: bool,
}

/// Positions are in the pool's axes, and heights are along its up.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Basin {
    /// The height of the ground at the centre.
    pub lift: f32,
    /// Half-planes: a point is inside while its dot product with each is below 1. Zero is no limit.
    pub limits: [Vec2; 4],
    /// The size of a cell, and then the rows of heights above `lift`. Empty on level ground.
    pub grid: Vec<f32>,
}

impl Basin {
    /// `sample_ground` in ground.wesl, plus `lift`.
    pub fn sample_height(&self, position: Vec2) -> f32 {
        let Some((cell_size, heights)) = self.grid.split_first() else {
            return self.lift;
        };
        let point = (position / cell_size + 0.5 * (GRID_SIZE - 1) as f32)
            .clamp(Vec2::splat(0.5), Vec2::splat(GRID_SIZE as f32 - 1.501));
        let center = point.round();
        let get_weights = |t: f32| {
            [
                0.5 * (0.5 - t).powi(2),
                0.75 - t * t,
                0.5 * (0.5 + t).powi(2),
            ]
        };
        let [columns, rows] = (point - center).to_array().map(get_weights);
        let get_term = |index: usize| {
            columns[index % 3]
                * rows[index / 3]
                * heights[(center.y as usize + index / 3 - 1) * GRID_SIZE
                    + center.x as usize
                    + index % 3
                    - 1]
        };
        self.lift + (0..9).map(get_term).sum::<f32>()
    }
}

impl Blend for Basin {
    fn measure_distance(&self, other: &Self) -> f32 {
        let measure_in_direction = |index: usize| {
            let direction = Vec2::from_angle(TAU * index as f32 / 8.0);
            let [own, other] = [self, other].map(|basin| {
                let reach = 1.0
                    / basin
                        .limits
                        .iter()
                        .map(|limit| limit.dot(direction))
                        .fold(1.0, f32::max);
                Vec2::new(reach, basin.sample_height(0.5 * direction))
            });
            own.distance(other)
        };
        (0..8).map(measure_in_direction).fold(0.0, f32::max)
    }

    fn blend(&self, other: &Self, share: f32) -> Option<Self> {
        let get_value = |grid: &[f32], index: usize| grid.get(index).copied().unwrap_or_default();
        let mut grid: Vec<f32> = (0..self.grid.len().max(other.grid.len()))
            .map(|index| get_value(&self.grid, index).lerp(get_value(&other.grid, index), share))
            .collect();
        if let Some(cell_size) = grid.first_mut() {
            *cell_size = get_value(&self.grid, 0).max(get_value(&other.grid, 0));
        }
        // A limit takes effect as the reciprocal of its distance.
        let limits = std::array::from_fn(|index| {
            self.limits[index].lerp(other.limits[index], smoothstep(0.0, 1.0, share))
        });
        Some(Self {
            lift: self.lift.lerp(other.lift, share),
            limits,
            grid,
        })
    }
}

/// The ground in one direction from the centre.
struct Profile {
    /// At even steps. They keep their last value beyond the boundary.
    heights: [f32; STEPS_PER_DIRECTION + 1],
    boundary: Option<Vec2>,
}

impl BasinFit {
    fn convert_to_root_space(&self, position: Vec2, height: f32) -> Vec3 {
        self.right * position.x + self.right.cross(self.up) * position.y + self.up * height
    }

    /// The height of the ground at `position`, if it is within `tolerance` of `expected`.
    fn find_ground(
        &self,
        position: Vec2,
        expected: f32,
        tolerance: f32,
        surroundings: &Surroundings,
    ) -> Option<f32> {
        surroundings.find_floor(
            self.convert_to_root_space(position, expected + tolerance),
            self.up,
            2.0 * tolerance,
        )
    }

    fn trace_profile(&self, direction: Vec2, lift: f32, surroundings: &Surroundings) -> Profile {
        let step = GRID_REACH * self.radius / STEPS_PER_DIRECTION as f32;
        let mut profile = Profile {
            heights: [lift; _],
            boundary: None,
        };
        for index in 0..STEPS_PER_DIRECTION {
            let (distance, height) = (index as f32 * step, profile.heights[index]);
            let find_ground = |advance: f32| {
                self.find_ground(
                    direction * (distance + advance),
                    height,
                    MAX_SLOPE * step,
                    surroundings,
                )
            };
            let next_height = find_ground(step);
            let start = self.convert_to_root_space(direction * distance, height + WALL_HEIGHT);
            let end = self.convert_to_root_space(
                direction * (distance + step),
                next_height.unwrap_or(height) + WALL_HEIGHT,
            );
            let (heading, length) = (end - start).normalize_and_length();
            let advance = match (surroundings.cast_ray(start, heading, length), next_height) {
                (Some(wall), _) => step * wall / length + WALL_OVERLAP,
                (None, None) => (1..=6).fold(0.0, |advance, power| {
                    let farther = advance + step / (1 << power) as f32;
                    if find_ground(farther).is_some() {
                        farther
                    } else {
                        advance
                    }
                }),
                (None, Some(next_height)) => {
                    profile.heights[index + 1..].fill(next_height);
                    continue;
                }
            };
            profile.boundary = Some(direction * (distance + advance).max(MIN_LIMIT));
            break;
        }
        profile
    }

    fn sample_grid(
        &self,
        basin: &Basin,
        profiles: &[Profile],
        surroundings: &Surroundings,
    ) -> Vec<f32> {
        let reach = GRID_REACH * self.radius;
        let cell_size = 2.0 * reach / (GRID_SIZE - 1) as f32;
        let sample_height = |index: usize| {
            let position = (Vec2::new((index % GRID_SIZE) as f32, (index / GRID_SIZE) as f32)
                - 0.5 * (GRID_SIZE - 1) as f32)
                * cell_size;
            let profile = &profiles[(position.to_angle().rem_euclid(TAU) / TAU
                * DIRECTION_COUNT as f32)
                .round() as usize
                % DIRECTION_COUNT];
            let expected = profile.heights[((position.length() / reach).min(1.0)
                * STEPS_PER_DIRECTION as f32)
                .round() as usize];
            // Beyond a limit the ground stays level with the inside.
            let inside = position
                / basin
                    .limits
                    .iter()
                    .map(|limit| 1.15 * limit.dot(position))
                    .fold(1.0, f32::max);
            self.find_ground(inside, expected, cell_size, surroundings)
                .unwrap_or(expected)
                - basin.lift
        };
        let heights: Vec<f32> = (0..GRID_SIZE * GRID_SIZE).map(sample_height).collect();
        if heights.iter().all(|height| height.abs() < 0.002) {
            return Vec::new();
        }
        // The spline smooths its control points, and this undoes most of that.
        let sharpen = |index: usize| {
            let measure_curvature = |step: usize, position: usize| {
                if (1..GRID_SIZE - 1).contains(&position) {
                    heights[index - step] + heights[index + step] - 2.0 * heights[index]
                } else {
                    0.0
                }
            };
            heights[index]
                - 0.125
                    * (measure_curvature(1, index % GRID_SIZE)
                        + measure_curvature(GRID_SIZE, index / GRID_SIZE))
        };
        std::iter::once(cell_size)
            .chain((0..heights.len()).map(sharpen))
            .collect()
    }
}

/// Up to four half-planes that exclude the boundary points, nearest first.
fn fit_limits(profiles: &[Profile]) -> [Vec2; 4] {
    let mut limits = [Vec2::ZERO; 4];
    for limit_index in 0..limits.len() {
        let is_inside = |point: &Vec2| {
            limits.iter().all(|limit| {
                limit.dot(*point) + limit.length() * (WALL_OVERLAP + 0.02 * point.length()) < 1.0
            })
        };
        let points = profiles
            .iter()
            .enumerate()
            .filter_map(|(index, profile)| Some((index, profile.boundary.filter(is_inside)?)));
        let Some((index, point)) =
            points.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))
        else {
            break;
        };
        // The line through the next boundary point is the edge, unless it cuts much nearer than this point.
        let lines = [1, DIRECTION_COUNT - 1].into_iter().filter_map(|offset| {
            let normal = (profiles[(index + offset) % DIRECTION_COUNT].boundary? - point).perp();
            Some(normal / normal.dot(point)).filter(|limit| limit.length() * point.length() < 1.1)
        });
        limits[limit_index] = lines
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or(point / point.length_squared());
    }
    limits
}

impl Fit for BasinFit {
    type Output = Basin;

    fn get_bounds(&self) -> Aabb3d {
        Aabb3d::new(
            Vec3::ZERO,
            Vec3::splat(1.5 * GRID_REACH * self.radius + REACH),
        )
    }

    fn run(&self, surroundings: &Surroundings) -> Option<Basin> {
        let lift = self
            .find_ground(Vec2::ZERO, 0.0, 0.05, surroundings)
            .or_else(|| surroundings.find_floor(self.up * MAX_STEP, self.up, MAX_STEP + REACH))?;
        let mut basin = Basin { lift, ..default() };
        if !self.is_vessel {
            let trace = |index: usize| {
                self.trace_profile(
                    Vec2::from_angle(TAU * index as f32 / DIRECTION_COUNT as f32),
                    lift,
                    surroundings,
                )
            };
            let profiles: Vec<Profile> = (0..DIRECTION_COUNT).map(trace).collect();
            basin.limits = fit_limits(&profiles);
            basin.grid = self.sample_grid(&basin, &profiles, surroundings);
        }
        (!basin.grid.is_empty() || basin.limits != [Vec2::ZERO; 4] || lift.abs() > 0.002)
            .then_some(basin)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const POOL: BasinFit = BasinFit {
        up: Vec3::Y,
        right: Vec3::X,
        radius: 0.74,
        is_vessel: false,
    };

    #[test]
    fn a_table_edge_and_a_wall_are_limits_at_their_distances() {
        let table = Surroundings::default()
            .with_box([-5.0, -0.05, -5.0], [0.2, 0.0, 5.0])
            .with_box([-5.0, 0.0, 0.5], [5.0, 2.0, 0.6]);
        let basin = POOL.run(&table).unwrap();
        let expected = [
            Vec2::X / 0.2,
            Vec2::Y / (0.5 + WALL_OVERLAP),
            Vec2::ZERO,
            Vec2::ZERO,
        ];
        assert!(
            basin
                .limits
                .iter()
                .zip(expected)
                .all(|(limit, expected)| limit.distance(expected) <= 0.03 * expected.length()),
            "{:?}",
            basin.limits
        );
        assert!(basin.grid.is_empty());
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..default() })]

        #[test]
        fn the_ground_of_a_pool_follows_random_terrain(
            waves in prop::array::uniform2((0.02f32..0.085, -2.5f32..2.5, -2.5f32..2.5, 0.0f32..6.0)),
            slope in -0.27f32..0.27,
        ) {
            let get_height = |x: f32, z: f32| slope * x + waves.iter().map(|(height, along_x, along_z, phase)| height * (along_x * x + along_z * z + phase).sin()).sum::<f32>();
            let basin = POOL.run(&Surroundings::from_terrain(get_height)).unwrap();
            prop_assert_eq!(basin.limits, [Vec2::ZERO; 4]);
            for index in 0..100 {
                let position = Vec2::from_angle(2.4 * index as f32) * 0.01 * index as f32;
                prop_assert!((basin.sample_height(position) - get_height(position.x, position.y)).abs() < 0.005);
            }
        }
    }
}
