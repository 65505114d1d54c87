//! Projects a route on to level geometry.
//!
//! The route is walked from each end, and at each sample the higher result is kept. Liquid then
//! follows a table to its edge and falls, whichever way it runs.

use bevy::prelude::*;

use crate::{
    instance::transition::Shared,
    surface::{fits::Fit, surroundings::Surroundings},
    thought::shape::route::{Route, RoutePoint, STEEP},
};

/// All lengths are in root units.
const SAMPLE_SPACING: f32 = 0.05;
const MAX_SAMPLES: f32 = 20_000.0;

/// The highest step that liquid climbs, which is also how far below a surface a route may be given.
pub(super) const MAX_STEP: f32 = 0.35;

/// How far above a surface a route may be given, and how far liquid that is on one may fall.
pub(super) const REACH: f32 = 1.0;
const MAX_FALL: f32 = 4.0;

/// A larger change of height between two samples, in sample spacings, is an edge.
const EDGE_SLOPE: f32 = 1.2;

/// The route passes this far outside an edge, so that its rounded corner clears it.
const EDGE_CLEARANCE: f32 = 0.025;

/// The greatest difference between the draped route and its samples.
const TOLERANCE: f32 = 0.002;

#[derive(Clone, PartialEq)]
pub(crate) struct Drape {
    pub route: Shared<Route>,
    pub up: Vec3,
    /// The distance on either side of the route at which the surface is sampled.
    pub half_width: f32,
    pub corner_radius: f32,
}

struct Sample {
    /// Its point of the given route, at height 0.
    base: Vec3,
    across: Vec3,
    given_height: f32,
    is_steep: bool,
    floor: Option<f32>,
}

impl Drape {
    fn walk_samples<'a>(
        &self,
        samples: impl Iterator<Item = &'a mut Sample>,
        surroundings: &Surroundings,
    ) {
        let mut previous: Option<f32> = None;
        for sample in samples {
            let find_floor = |top: f32, depth: f32| {
                surroundings.find_floor(sample.base + self.up * top, self.up, depth)
            };
            previous = match previous {
                _ if sample.is_steep => None,
                Some(height) => find_floor(
                    (height + MAX_STEP).max(sample.given_height + SAMPLE_SPACING),
                    MAX_FALL,
                ),
                // A surface just below takes precedence over a low cover above.
                None => find_floor(sample.given_height + SAMPLE_SPACING, 2.0 * SAMPLE_SPACING)
                    .or_else(|| find_floor(sample.given_height + MAX_STEP, MAX_STEP + REACH)),
            };
            if previous > sample.floor {
                sample.floor = previous;
            }
        }
    }

    /// The point of `sample`, with the slope and the curvature of the surface across it.
    fn create_point(&self, sample: &Sample, surroundings: &Surroundings) -> RoutePoint {
        let Some(floor) = sample.floor else {
            return RoutePoint::new(sample.base + self.up * sample.given_height, self.up);
        };
        let position = sample.base + self.up * floor;
        let reach = 0.8 * self.half_width;
        let find_rise = |side: f32| {
            Some(
                surroundings.find_floor(
                    position + sample.across * side * self.half_width + self.up * reach,
                    self.up,
                    2.0 * reach,
                )? - floor,
            )
        };
        // Beside a wall or an edge, the other side's slope continues.
        let [left, right] = match [-1.0, 1.0].map(find_rise) {
            [Some(left), Some(right)] => [left, right],
            [left, right] => [
                left.or(right.map(|rise| -rise)),
                right.or(left.map(|rise| -rise)),
            ]
            .map(Option::unwrap_or_default),
        };
        RoutePoint {
            position,
            up: (self.up - sample.across * (right - left) / (2.0 * self.half_width)).normalize(),
            camber: 0.5 * (left + right) / self.half_width.powi(2),
            contact: 1.0,
        }
    }

    /// The top and the foot of the edge between two points.
    fn locate_edge(
        &self,
        upper: RoutePoint,
        lower: RoutePoint,
        surroundings: &Surroundings,
    ) -> [RoutePoint; 2] {
        let drop = (upper.position - lower.position).dot(self.up);
        let (mut inside, mut outside) = (upper.position, lower.position + self.up * drop);
        let outward = (outside - inside).normalize_or_zero();
        for _ in 0..4 {
            let middle = inside.midpoint(outside);
            let is_on_top = surroundings
                .cast_ray(
                    middle + self.up * SAMPLE_SPACING,
                    -self.up,
                    SAMPLE_SPACING + 0.5 * drop,
                )
                .is_some();
            *(if is_on_top { &mut inside } else { &mut outside }) = middle;
        }
        let edge = outside + outward * EDGE_CLEARANCE;
        let contact = f32::from(
            surroundings
                .cast_ray(edge - self.up * 0.6 * drop, -outward, 3.0 * EDGE_CLEARANCE)
                .is_some(),
        );
        [(EDGE_CLEARANCE, upper), (-drop, lower)].map(|(height, point)| RoutePoint {
            position: edge + self.up * height,
            camber: 0.0,
            contact,
            ..point
        })
    }
}

/// Appends those of `points` but the first that are needed to stay within the [`TOLERANCE`].
fn simplify(points: &[RoutePoint], kept: &mut Vec<RoutePoint>) {
    let mut ranges = vec![(0, points.len() - 1)];
    while let Some((first, last)) = ranges.pop() {
        let measure_error = |index: usize| {
            let (point, line) = (
                points[index],
                points[first]
                    .interpolate(points[last], (index - first) as f32 / (last - first) as f32),
            );
            let gap = Segment3d::new(points[first].position, points[last].position)
                .closest_point(point.position)
                .distance(point.position);
            (
                index,
                gap + 0.15 * point.up.distance(line.up) + 0.02 * (point.camber - line.camber).abs(),
            )
        };
        match (first + 1..last)
            .map(measure_error)
            .max_by(|a, b| a.1.total_cmp(&b.1))
        {
            Some((index, error)) if error > TOLERANCE => {
                ranges.extend([(index, last), (first, index)])
            }
            _ => kept.push(points[last]),
        }
    }
}

impl Fit for Drape {
    type Output = Route;

    fn get_bounds(&self) -> Aabb3d {
        self.route
            .get_bounds()
            .grow(self.up.abs() * MAX_FALL + self.half_width)
    }

    fn run(&self, surroundings: &Surroundings) -> Option<Route> {
        let count = (self.route.get_length() / SAMPLE_SPACING)
            .ceil()
            .clamp(1.0, MAX_SAMPLES);
        let spacing = self.route.get_length() / count;
        let create_sample = |index: u32| {
            let frame = self.route.get_frame(index as f32 * spacing);
            Sample {
                base: frame.position.reject_from_normalized(self.up),
                across: self.up.cross(frame.tangent).normalize_or_zero(),
                given_height: frame.position.dot(self.up),
                is_steep: frame.tangent.dot(self.up).abs() >= STEEP,
                floor: None,
            }
        };
        let mut samples: Vec<Sample> = (0..=count as u32).map(create_sample).collect();
        self.walk_samples(samples.iter_mut(), surroundings);
        self.walk_samples(samples.iter_mut().rev(), surroundings);
        let points: Vec<RoutePoint> = samples
            .iter()
            .map(|sample| self.create_point(sample, surroundings))
            .collect();
        let is_unchanged = |(sample, point): (&Sample, &RoutePoint)| {
            sample
                .floor
                .is_none_or(|floor| (floor - sample.given_height).abs() < TOLERANCE)
                && point.up.distance(self.up) < 0.01
                && point.camber.abs() < 0.05
        };
        if samples.iter().zip(&points).all(is_unchanged) {
            return None;
        }

        let is_continuous = |a: &RoutePoint, b: &RoutePoint| {
            a.contact < 0.0
                || b.contact < 0.0
                || (a.position - b.position).dot(self.up).abs()
                    < EDGE_SLOPE * spacing.max(SAMPLE_SPACING)
        };
        let mut runs: Vec<Vec<RoutePoint>> =
            points.chunk_by(is_continuous).map(<[_]>::to_vec).collect();
        for index in 1..runs.len() {
            // The two points beside an edge move to it.
            let [before, after] = runs
                .get_disjoint_mut([index - 1, index])
                .expect("they differ");
            let [last, first] = [before[before.len() - 1], after[0]];
            let is_descent = (last.position - first.position).dot(self.up) > 0.0;
            let [top, foot] = if is_descent {
                self.locate_edge(last, first, surroundings)
            } else {
                self.locate_edge(first, last, surroundings)
            };
            let [end, start] = if is_descent { [top, foot] } else { [foot, top] };
            before.truncate(before.len().saturating_sub(2).max(1));
            after.drain(..2.min(after.len() - 1));
            before.push(end);
            after.insert(
                0,
                RoutePoint {
                    contact: 1.0,
                    ..start
                },
            );
        }
        let mut kept = Vec::new();
        for run in &runs {
            kept.push(run[0]);
            simplify(run, &mut kept);
        }
        Route::from_samples(&kept, self.corner_radius)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn drape_route(points: &[[f32; 3]], surroundings: &Surroundings) -> Option<Route> {
        let points: Vec<Vec3> = points.iter().copied().map(Vec3::from).collect();
        let route = Shared(Route::new(&points, Vec3::Y, 0.7)?.into());
        Drape {
            route,
            up: Vec3::Y,
            half_width: 0.2,
            corner_radius: 0.7,
        }
        .run(surroundings)
    }

    fn iter_positions(route: &Route) -> impl Iterator<Item = Vec3> {
        (0..=400).map(|index| {
            route
                .get_frame(route.get_length() * index as f32 / 400.0)
                .position
        })
    }

    #[test]
    fn a_route_on_a_flat_floor_or_out_of_reach_is_unchanged() {
        let floor = Surroundings::default().with_box([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
        for height in [0.0, 1.5] {
            assert!(
                drape_route(
                    &[[0.0, height, 0.0], [3.0, height, 0.0], [3.0, height, 3.0]],
                    &floor
                )
                .is_none()
            );
        }
    }

    #[test]
    fn two_points_hug_stairs_in_either_direction() {
        let get_height = |x: f32| 0.17 * (5.0 - (x / 0.28).ceil().clamp(0.0, 5.0));
        let stairs = (0..=5).fold(Surroundings::default(), |stairs, step| {
            stairs.with_box(
                [-3.0, -1.0, -2.0],
                [
                    if step == 5 { 5.0 } else { 0.28 * step as f32 },
                    0.17 * (5 - step) as f32,
                    2.0,
                ],
            )
        });
        let ends = [[-0.5, 0.85, 0.0], [2.0, 0.0, 0.0]];
        for points in [ends, [ends[1], ends[0]]] {
            let route = drape_route(&points, &stairs).unwrap();
            assert!(route.get_length() > 3.0);
            for position in iter_positions(&route) {
                let (below, behind) = (
                    get_height(position.x + 0.015),
                    get_height(position.x - 0.07),
                );
                assert!(
                    position.y > below - 0.015 && position.y < behind + 0.05,
                    "{position}"
                );
            }
        }
    }

    #[test]
    fn a_route_follows_a_table_to_its_edge_and_falls() {
        let room = Surroundings::default()
            .with_box([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])
            .with_box([-1.0, 0.75, -1.0], [1.0, 0.8, 1.0]);
        let route = drape_route(&[[2.5, 0.0, 0.0], [0.0, 0.8, 0.0]], &room).unwrap();
        for position in iter_positions(&route).filter(|position| !(0.9..1.35).contains(&position.x))
        {
            assert!(
                (position.y - if position.x < 1.0 { 0.8 } else { 0.0 }).abs() < 0.03,
                "{position}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..default() })]

        #[test]
        fn a_draped_route_is_neither_below_random_terrain_nor_above_it(
            waves in prop::array::uniform2((0.02f32..0.085, -3.0f32..3.0, -3.0f32..3.0, 0.0f32..6.0)),
            corners in prop::collection::vec((-4.0f32..4.0, -4.0f32..4.0), 2..5),
        ) {
            let get_height = |x: f32, z: f32| waves.iter().map(|(height, along_x, along_z, phase)| height * (along_x * x + along_z * z + phase).sin()).sum::<f32>();
            let points: Vec<_> = corners.iter().map(|&(x, z)| [x, 0.0, z]).collect();
            let route = drape_route(&points, &Surroundings::from_terrain(get_height)).unwrap();
            for position in iter_positions(&route) {
                prop_assert!((position.y - get_height(position.x, position.z)).abs() < 0.01, "{position}");
            }
        }
    }
}
