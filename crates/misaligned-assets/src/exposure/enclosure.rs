//! The free space around a source of dust: its walls, its floor and its ceiling.
//!
//! It is a polar grid around the source, so a mote's position stays a function of its age. The space
//! is star-shaped, and dust does not turn corners.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    instance::transition::Blend,
    surface::{fits::Fit, projection::DecalBox, surroundings::Surroundings},
};

/// enclosure.wesl has the same constants.
const DIRECTION_COUNT: usize = 32;
const RING_COUNT: usize = 16;

/// Lengths are in root units. Dust passes over an obstacle that is lower than the first height, and
/// under one that is higher than the second.
const PROBE_HEIGHTS: [f32; 2] = [1.0, 0.25];

/// The height of a ceiling where there is none, and the farthest that dust falls.
const OPEN_HEIGHT: f32 = 30.0;
const MAX_FALL: f32 = 4.0;

/// The distance that dust keeps from a wall or a ceiling.
const CLEARANCE: f32 = 0.03;

/// The most that the reach grows from one direction to the next, so that a mote that passes the end of
/// a wall does not jump.
const MAX_REACH_GROWTH: f32 = 1.8;

/// From far away, a drift on more triangles than this is a grid of this size, lifted by up to this much.
const MAX_FAR_TRIANGLES: usize = 64;
const FAR_GRID_SIZE: usize = 3;
const FAR_LIFT: f32 = 0.3;

/// The most times that the reach shrinks to clear one corner.
const MAX_CORNER_STEPS: usize = 12;

/// `get_ground_axes` in flight.wesl.
fn get_ground_axes(up: Vec3) -> Mat3 {
    let north = up
        .cross(if up.x.abs() > 0.9 { Vec3::Y } else { Vec3::X })
        .normalize();
    Mat3::from_cols(north.cross(up), north, up)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct EnclosureFit {
    /// The farthest that dust travels from the source.
    pub radius: f32,
    /// The height of the ground that the source was given.
    pub ground_height: f32,
    /// The drift at its largest. Its vertical range is replaced by that of the floor.
    pub drift: DecalBox,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Enclosure {
    radius: f32,
    /// For each direction, the reciprocal of the distance to its wall, or 0.
    wall_proximities: [f32; DIRECTION_COUNT],
    /// For each direction and ring, the heights of the floor and the ceiling above the source.
    heights: Vec<Vec2>,
    /// Relative to the head of the drift. The exact ones are followed by any for far away.
    pub drift_triangles: Vec<[Vec3; 3]>,
    /// Of each of those two kinds.
    pub triangle_counts: [u16; 2],
}

fn get_ring_radius(radius: f32, ring: usize) -> f32 {
    radius * (ring as f32 / (RING_COUNT - 1) as f32).powi(2)
}

impl Enclosure {
    /// Open, level ground.
    pub fn create_open(radius: f32, ground_height: f32) -> Self {
        let heights = vec![Vec2::new(ground_height, OPEN_HEIGHT); DIRECTION_COUNT * RING_COUNT];
        Self {
            radius,
            wall_proximities: [0.0; _],
            heights,
            drift_triangles: Vec::new(),
            triangle_counts: [0; 2],
        }
    }

    /// The lowest and the highest floor.
    pub fn get_floor_range(&self) -> Vec2 {
        self.heights
            .iter()
            .fold(Vec2::new(f32::MAX, f32::MIN), |range, heights| {
                Vec2::new(range.x.min(heights.x), range.y.max(heights.x))
            })
    }

    /// The words that enclosure.wesl reads. A height is a signed count of 1/512 units.
    pub fn iter_words(&self) -> impl Iterator<Item = u32> {
        let pack =
            |heights: &Vec2| bytemuck::cast((*heights * 512.0).round().as_i16vec2().to_array());
        std::iter::once(self.radius)
            .chain(self.wall_proximities)
            .map(f32::to_bits)
            .chain(self.heights.iter().map(pack))
    }

    pub const WORD_COUNT: u32 = (1 + DIRECTION_COUNT * (1 + RING_COUNT)) as u32;
}

impl Blend for Enclosure {
    fn measure_distance(&self, other: &Self) -> f32 {
        let get_reach = |proximity: f32| proximity.recip().min(self.radius);
        let walls = self
            .wall_proximities
            .iter()
            .zip(other.wall_proximities)
            .map(|(&own, other)| (get_reach(own) - get_reach(other)).abs());
        walls
            .chain(
                self.heights
                    .iter()
                    .zip(&other.heights)
                    .map(|(own, other)| own.distance(*other)),
            )
            .fold(0.0, f32::max)
    }

    fn blend(&self, other: &Self, share: f32) -> Option<Self> {
        // A ceiling comes down from afar, so most of its way is covered early.
        let blend_heights = |(own, other): (&Vec2, &Vec2)| {
            let [from, to] =
                [own, other].map(|heights| (heights.y - heights.x).max(CLEARANCE).recip());
            Vec2::splat(own.x.lerp(other.x, share)) + Vec2::Y / from.lerp(to, share)
        };
        Some(Self {
            radius: self.radius.lerp(other.radius, share),
            wall_proximities: std::array::from_fn(|index| {
                self.wall_proximities[index].lerp(other.wall_proximities[index], share)
            }),
            heights: self
                .heights
                .iter()
                .zip(&other.heights)
                .map(blend_heights)
                .collect(),
            drift_triangles: Vec::new(),
            triangle_counts: [0; 2],
        })
    }
}

impl EnclosureFit {
    fn get_direction(&self, index: usize) -> Vec3 {
        get_ground_axes(self.drift.up)
            * Vec2::from_angle(TAU * index as f32 / DIRECTION_COUNT as f32).extend(0.0)
    }

    fn limit_reach_growth(&self, proximities: &mut [f32; DIRECTION_COUNT]) {
        let walls = *proximities;
        for (index, proximity) in proximities.iter_mut().enumerate() {
            let get_limit = |(other, wall): (usize, f32)| {
                wall / MAX_REACH_GROWTH.powi(
                    index
                        .abs_diff(other)
                        .min(DIRECTION_COUNT - index.abs_diff(other)) as i32,
                )
            };
            *proximity = walls
                .into_iter()
                .enumerate()
                .map(get_limit)
                .filter(|limit| limit * self.radius > 1.0)
                .fold(*proximity, f32::max);
        }
    }

    /// Shortens the reach wherever a corner lies between two directions, on the line between their ends.
    fn exclude_corners(&self, enclosure: &mut Enclosure, surroundings: &Surroundings) {
        let Enclosure {
            wall_proximities: proximities,
            heights,
            ..
        } = enclosure;
        for pair in (0..DIRECTION_COUNT).map(|index| [index, (index + 1) % DIRECTION_COUNT]) {
            for _ in 0..MAX_CORNER_STEPS {
                let reaches = pair.map(|index| proximities[index].recip().min(self.radius));
                let [start, end] = [0, 1].map(|side| {
                    let ring =
                        ((reaches[side] / self.radius).sqrt() * (RING_COUNT - 1) as f32) as usize;
                    let Vec2 {
                        x: floor,
                        y: ceiling,
                    } = heights[pair[side] * RING_COUNT + ring];
                    self.get_direction(pair[side]) * (1.01 * reaches[side])
                        + self.drift.up * (floor + PROBE_HEIGHTS[0].min(0.9 * (ceiling - floor)))
                });
                let (direction, length) = (end - start).normalize_and_length();
                if pair.iter().all(|&index| proximities[index] == 0.0)
                    || surroundings.cast_ray(start, direction, length).is_none()
                {
                    break;
                }
                let farther = usize::from(reaches[1] > reaches[0]);
                proximities[pair[farther]] = (0.92 * reaches[farther]).recip();
            }
        }
    }

    /// The floor below `point` and the ceiling above it. With no floor, it is at `fallback`.
    fn find_heights(&self, point: Vec3, fallback: f32, surroundings: &Surroundings) -> Vec2 {
        let up = self.drift.up;
        let ceiling = surroundings
            .cast_ray(point, up, OPEN_HEIGHT)
            .map_or(OPEN_HEIGHT, |distance| point.dot(up) + distance - CLEARANCE);
        Vec2::new(
            surroundings
                .find_floor(point, up, MAX_FALL)
                .unwrap_or(fallback),
            ceiling,
        )
    }

    /// Fills the `heights` along `direction`, whose first is known, and returns the distance to a wall.
    fn trace_direction(
        &self,
        direction: Vec3,
        heights: &mut [Vec2],
        surroundings: &Surroundings,
    ) -> Option<f32> {
        for ring in 1..RING_COUNT {
            let [start, end] = [ring - 1, ring].map(|ring| get_ring_radius(self.radius, ring));
            let previous = heights[ring - 1];
            let probes = PROBE_HEIGHTS.map(|height| {
                let origin = direction * start
                    + self.drift.up * (previous.x + height.min(0.9 * (previous.y - previous.x)));
                (
                    origin,
                    surroundings.cast_ray(origin, direction, end - start),
                )
            });
            match probes.iter().find(|(_, hit)| hit.is_none()) {
                Some((origin, _)) => {
                    heights[ring] = self.find_heights(
                        *origin + direction * (end - start),
                        previous.x.min(self.ground_height),
                        surroundings,
                    )
                }
                None => {
                    heights[ring..].fill(previous);
                    return probes
                        .iter()
                        .filter_map(|&(_, hit)| Some(start + hit?))
                        .reduce(f32::min);
                }
            }
        }
        None
    }
}

impl Fit for EnclosureFit {
    type Output = Enclosure;

    fn get_bounds(&self) -> Aabb3d {
        Aabb3d::new(Vec3::ZERO, Vec3::splat(self.radius.max(MAX_FALL)))
            .merge(&self.drift.get_bounds())
    }

    fn run(&self, surroundings: &Surroundings) -> Option<Enclosure> {
        let up = self.drift.up;
        // A source that is slightly under its floor counts as on it.
        let floor = surroundings
            .find_floor(up * 0.05, up, 0.1)
            .or_else(|| surroundings.find_floor(up * PROBE_HEIGHTS[1], up, MAX_FALL));
        let at_source = self.find_heights(
            up * (floor.unwrap_or(0.0).max(0.0) + 0.05),
            self.ground_height,
            surroundings,
        );
        let mut enclosure = Enclosure::create_open(self.radius, self.ground_height);
        for (index, heights) in enclosure.heights.chunks_mut(RING_COUNT).enumerate() {
            heights[0] = at_source;
            let wall = self.trace_direction(self.get_direction(index), heights, surroundings);
            enclosure.wall_proximities[index] = wall.map_or(0.0, |distance| {
                (0.99 * distance - CLEARANCE).max(CLEARANCE).recip()
            });
        }
        // Shrinking one direction can block the line to its other neighbour.
        for _ in 0..2 {
            self.limit_reach_growth(&mut enclosure.wall_proximities);
            self.exclude_corners(&mut enclosure, surroundings);
        }
        let mut coarse_triangles = Vec::new();
        if floor.is_some() {
            let range =
                enclosure.get_floor_range() + Vec2::new(-0.2, 0.2) - self.drift.origin.dot(up);
            let drift = DecalBox {
                min: self.drift.min.with_y(range.x),
                max: self.drift.max.with_y(range.y),
                ..self.drift
            };
            enclosure.drift_triangles = drift.project(surroundings);
            if enclosure.drift_triangles.len() > MAX_FAR_TRIANGLES {
                coarse_triangles = drift.sample_grid(FAR_GRID_SIZE, FAR_LIFT, surroundings);
            }
        }
        let open = Enclosure::create_open(self.radius, self.ground_height);
        let is_open = enclosure.wall_proximities == open.wall_proximities
            && enclosure.measure_distance(&open) < 0.002;
        // On open ground, only a floor that ends under the drift needs its triangles.
        let size = self.drift.max - self.drift.min;
        let area: f32 = enclosure
            .drift_triangles
            .iter()
            .map(|&[a, b, c]| 0.5 * (b - a).cross(c - a).dot(up))
            .sum();
        enclosure.triangle_counts =
            [&enclosure.drift_triangles, &coarse_triangles].map(|triangles| triangles.len() as u16);
        enclosure.drift_triangles.extend(coarse_triangles);
        (!is_open || (floor.is_some() && area < 0.99 * size.x * size.z)).then_some(enclosure)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const SOURCE: EnclosureFit = EnclosureFit {
        radius: 8.0,
        ground_height: 0.0,
        drift: DecalBox {
            origin: Vec3::ZERO,
            direction: Vec3::X,
            up: Vec3::Y,
            min: Vec3::NEG_ONE,
            max: Vec3::ONE,
        },
    };

    fn create_floor() -> Surroundings {
        Surroundings::default().with_box([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])
    }

    #[test]
    fn an_open_floor_needs_no_enclosure_and_a_ceiling_has_its_height() {
        assert_eq!(SOURCE.run(&create_floor()), None);
        let enclosure = SOURCE
            .run(&create_floor().with_box([-20.0, 0.8, -20.0], [20.0, 1.0, 20.0]))
            .unwrap();
        assert!(
            enclosure
                .heights
                .iter()
                .all(|heights| heights.abs_diff_eq(Vec2::new(0.0, 0.8 - CLEARANCE), 1e-4))
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..default() })]

        /// The room is a rectangle with one corner filled, and the source is anywhere in it.
        #[test]
        fn the_reach_is_never_beyond_a_wall_of_an_l_shaped_room(
            walls in prop::array::uniform4(0.3f32..5.0),
            corner in (0.3f32..3.0, -2.0f32..3.0),
        ) {
            let room = create_floor()
                .with_box([walls[0], 0.0, -9.0], [9.0, 3.0, 9.0])
                .with_box([-9.0, 0.0, -9.0], [-walls[1], 3.0, 9.0])
                .with_box([-9.0, 0.0, walls[2]], [9.0, 3.0, 9.0])
                .with_box([-9.0, 0.0, -9.0], [9.0, 3.0, -walls[3]])
                .with_box([corner.0, 0.0, corner.1], [9.0, 3.0, 9.0]);
            let proximities = SOURCE.run(&room).unwrap().wall_proximities;
            for step in 0..8 * DIRECTION_COUNT {
                // `get_wall_proximity` in enclosure.wesl.
                let proximity = proximities[step / 8].lerp(proximities[(step / 8 + 1) % DIRECTION_COUNT], (step % 8) as f32 / 8.0);
                let direction = get_ground_axes(Vec3::Y) * Vec2::from_angle(TAU * step as f32 / (8 * DIRECTION_COUNT) as f32).extend(0.0);
                let wall = room.cast_ray(Vec3::Y, direction, 20.0).unwrap();
                prop_assert!(proximity.recip() < wall, "{} beyond {wall} at step {step}", proximity.recip());
            }
        }
    }
}
