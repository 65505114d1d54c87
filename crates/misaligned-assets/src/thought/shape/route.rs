//! A polyline with rounded corners, measured by arc length.

use std::f32::consts::PI;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use misaligned_shapes::curves::smoothstep;

use crate::instance::transition::Blend;

/// Points nearer together than this, in metres, count as one.
const SAME_POINT: f32 = 0.005;

/// The radius where a route turns up a wall. It has to clear the depth of the liquid.
const CLIMB_RADIUS: f32 = 0.28;

/// The radius where a route turns over an edge. Any more would cut into the edge.
const EDGE_RADIUS: f32 = 0.11;

/// A run that is steeper than this cosine keeps the up that it arrives with.
pub(crate) const STEEP: f32 = 0.95;

/// The sideways clearance of a span that does not narrow the flow.
const UNLIMITED_CLEARANCE: f32 = 1e6;

/// In a sampled route, a bend by less than this angle is part of a smooth curve. It is rounded over
/// up to this length on either side.
const GENTLE_ANGLE: f32 = 0.5;
const GENTLE_CUT: f32 = 0.15;

/// The spacing of the samples of a blended route, and the most of them.
const BLEND_SPACING: f32 = 0.08;
const MAX_BLEND_SAMPLES: f32 = 512.0;

/// A point of a polyline, and the surface from there to the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RoutePoint {
    pub position: Vec3,
    pub up: Vec3,
    /// The surface rises by this times the square of the distance from the route.
    pub camber: f32,
    /// 1 on a surface, 0 in the air, and −1 if that is unknown.
    pub contact: f32,
}

impl RoutePoint {
    pub fn new(position: Vec3, up: Vec3) -> Self {
        Self {
            position,
            up,
            camber: 0.0,
            contact: -1.0,
        }
    }

    pub fn interpolate(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            up: self.up.lerp(other.up, share).normalize_or(self.up),
            camber: self.camber.lerp(other.camber, share),
            contact: if share < 0.5 {
                self.contact
            } else {
                other.contact
            },
        }
    }
}

/// A position on a route, and its axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub position: Vec3,
    pub tangent: Vec3,
    pub up: Vec3,
}

/// `Span` in route.wesl.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpanRecord {
    position: Vec3,
    start: f32,
    tangent: Vec3,
    length: f32,
    up: Vec3,
    clearance: f32,
    curvature: Vec3,
    roll: f32,
    cambers: Vec2,
    contact: f32,
    padding: f32,
}

#[derive(Debug, Clone, Copy)]
struct Bend {
    axis: Vec3,
    radius: f32,
    /// The roll over the bend that brings the liquid level again after a climb.
    roll: f32,
}

/// A straight run or an arc.
#[derive(Debug, Clone, Copy)]
struct Span {
    start: f32,
    length: f32,
    entry: Frame,
    bend: Option<Bend>,
    /// At its start and its end.
    cambers: Vec2,
    contact: f32,
}

impl Span {
    fn create_record(&self) -> SpanRecord {
        let Frame {
            position,
            tangent,
            up,
        } = self.entry;
        let straight = SpanRecord {
            position,
            start: self.start,
            tangent,
            length: self.length,
            up,
            clearance: UNLIMITED_CLEARANCE,
            cambers: self.cambers,
            contact: self.contact,
            ..default()
        };
        self.bend.map_or(straight, |Bend { axis, radius, roll }| {
            // A slight kink has no limit, or it would pinch the flow as soon as it appeared.
            let turn = smoothstep(0.0, 0.3, self.length / radius);
            let clearance = (radius / (turn * axis.dot(up).abs())).min(UNLIMITED_CLEARANCE);
            SpanRecord {
                clearance,
                curvature: axis / radius,
                roll,
                ..straight
            }
        })
    }

    fn get_frame(&self, along: f32) -> Frame {
        let Frame {
            position,
            tangent,
            up,
        } = self.entry;
        let Some(Bend { axis, radius, roll }) = self.bend else {
            return Frame {
                position: position + tangent * along,
                ..self.entry
            };
        };
        let turn = Quat::from_axis_angle(axis, along / radius);
        let to_centre = axis.cross(tangent) * radius;
        let mut frame = Frame {
            position: position + to_centre - turn * to_centre,
            tangent: turn * tangent,
            up: turn * up,
        };
        if roll != 0.0 {
            let share = smoothstep(0.0, self.length, along);
            frame.up = Quat::from_axis_angle(frame.tangent, roll * share) * frame.up;
        }
        frame
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Route {
    spans: Vec<Span>,
    length: f32,
    bounds: Aabb3d,
    corner_radius: f32,
}

impl Route {
    /// `None` unless there are two distinct points.
    pub fn new(points: &[Vec3], up: Vec3, corner_radius: f32) -> Option<Self> {
        Self::build(
            points
                .iter()
                .map(|&point| RoutePoint::new(point, up))
                .collect(),
            corner_radius,
            false,
        )
    }

    /// A route through the samples of a curve.
    pub fn from_samples(points: &[RoutePoint], corner_radius: f32) -> Option<Self> {
        Self::build(points.to_vec(), corner_radius, true)
    }

    fn build(mut samples: Vec<RoutePoint>, corner_radius: f32, is_sampled: bool) -> Option<Self> {
        samples.dedup_by(|next, kept| next.position.distance(kept.position) < SAME_POINT);
        let points: Vec<Vec3> = samples.iter().map(|sample| sample.position).collect();
        let legs: Vec<(Vec3, f32)> = points
            .array_windows()
            .map(|&[from, to]| (to - from).normalize_and_length())
            .collect();
        let level = |leg: usize| {
            let (tangent, up) = (
                legs[leg].0,
                (samples[leg].up + samples[leg + 1].up).normalize_or(samples[leg].up),
            );
            (tangent.dot(up).abs() < STEEP).then(|| up.reject_from_normalized(tangent).normalize())
        };

        let tangent = legs.first()?.0;
        // A route that starts by climbing faces the way that lets it arrive upright.
        let first_level = (0..legs.len()).find(|&leg| level(leg).is_some());
        let facing = first_level.map_or(Vec3::ZERO, |leg| {
            -legs[leg].0 * tangent.dot(samples[0].up).signum()
        });
        let facing = facing.reject_from_normalized(tangent);
        let mut frame = Frame {
            position: points[0],
            tangent,
            up: level(0).unwrap_or(facing.normalize_or(tangent.any_orthonormal_vector())),
        };
        let mut route = Self {
            spans: Vec::new(),
            length: 0.0,
            bounds: Aabb3d::from_point_cloud(Isometry3d::IDENTITY, points.iter().copied()),
            corner_radius,
        };

        let mut taken = 0.0;
        for (index, &(tangent, length)) in legs.iter().enumerate() {
            (frame.position, frame.tangent) = (points[index] + tangent * taken, tangent);
            frame.up = frame.up.reject_from_normalized(tangent).normalize();
            let surface = (samples[index + 1].camber, samples[index].contact);
            let Some(&(next, next_length)) = legs.get(index + 1) else {
                route.push(frame, length - taken, None, surface);
                break;
            };

            let angle = tangent.cross(next).length().atan2(tangent.dot(next));
            let axis = tangent.cross(next).normalize_or(frame.up);
            let climbs = next.dot(frame.up) > 0.0;
            let upright_radius = if climbs { CLIMB_RADIUS } else { EDGE_RADIUS };
            let flatness = axis.dot(frame.up).powi(2);
            let radius = upright_radius
                .min(corner_radius)
                .lerp(corner_radius, flatness);
            let slope = (0.5 * angle.min(0.999 * PI)).tan();
            let cut = if is_sampled && angle < GENTLE_ANGLE {
                GENTLE_CUT
            } else {
                radius * slope
            }
            .min(0.5 * length.min(next_length));

            frame = route.push(frame, length - taken - cut, None, surface);
            taken = cut;
            if angle > 1e-4 {
                let radius = cut / slope;
                let carried = Quat::from_axis_angle(axis, angle) * frame.up;
                let roll = level(index + 1).map_or(0.0, |level| {
                    carried.cross(level).dot(next).atan2(carried.dot(level))
                });
                let roll = if roll.abs() < 1e-4 { 0.0 } else { roll };
                frame = route.push(
                    frame,
                    radius * angle,
                    Some(Bend { axis, radius, roll }),
                    surface,
                );
            } else {
                frame = route.push(frame, 2.0 * cut, None, surface);
            }
        }
        Some(route)
    }

    /// Appends a span, and returns the frame at its end.
    fn push(
        &mut self,
        entry: Frame,
        length: f32,
        bend: Option<Bend>,
        (camber, contact): (f32, f32),
    ) -> Frame {
        if length <= 0.0 {
            return entry;
        }
        let span = Span {
            start: self.length,
            length,
            entry,
            bend,
            cambers: Vec2::new(
                self.spans.last().map_or(camber, |span| span.cambers.y),
                camber,
            ),
            contact,
        };
        self.spans.push(span);
        self.length += length;
        span.get_frame(length)
    }

    pub fn get_length(&self) -> f32 {
        self.length
    }

    /// The box around the line itself.
    pub fn get_bounds(&self) -> Aabb3d {
        self.bounds
    }

    fn find_span(&self, distance: f32) -> usize {
        self.spans
            .partition_point(|span| span.start <= distance)
            .saturating_sub(1)
    }

    /// The frame at a distance from the start, which is clamped to the route.
    pub fn get_frame(&self, distance: f32) -> Frame {
        let span = &self.spans[self.find_span(distance)];
        span.get_frame((distance - span.start).clamp(0.0, span.length))
    }

    pub fn count_spans(&self) -> u32 {
        self.spans.len() as u32
    }

    pub fn iter_records(&self) -> impl Iterator<Item = SpanRecord> {
        self.spans.iter().map(Span::create_record)
    }

    /// The distance along the route of its point nearest to `point`, and the gap between the two.
    pub fn find_nearest(&self, point: Vec3) -> (f32, f32) {
        // A coarse search gives a bound, by which the exact one skips ahead.
        let coarse_gaps = self
            .spans
            .iter()
            .step_by(16)
            .map(|span| (span.start, span.entry.position.distance(point)));
        let mut nearest = coarse_gaps
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default();
        let mut index = 0;
        while let Some(span) = self.spans.get(index) {
            let offset = point - span.entry.position;
            let skipped_length = offset.length() - nearest.1;
            if skipped_length > span.length {
                index = self.find_span(span.start + skipped_length).max(index + 1);
                continue;
            }
            let ahead = offset.dot(span.entry.tangent);
            let along = span.bend.map_or(ahead, |bend| {
                let inward = offset.dot(bend.axis.cross(span.entry.tangent));
                ahead.atan2(bend.radius - inward) * bend.radius
            });
            let along = along.clamp(0.0, span.length);
            let gap = span.get_frame(along).position.distance(point);
            if gap < nearest.1 {
                nearest = (span.start + along, gap);
            }
            index += 1;
        }
        nearest
    }

    /// How much farther along this route a stretch that it shares with `old` lies, if there is one.
    pub fn find_shift_from(&self, old: &Self) -> Option<f32> {
        let samples = [0.5, 0.25, 0.75, 0.02, 0.98];
        let find = |from: &Self, on: &Self| {
            samples.into_iter().find_map(|share| {
                let here = from.length * share;
                let (there, gap) = on.find_nearest(from.get_frame(here).position);
                (gap < 1e-3).then_some(there - here)
            })
        };
        find(old, self).or_else(|| find(self, old).map(|shift| -shift))
    }
}

impl Route {
    /// `sample_count + 1` points at even steps from `range[0]` to `range[1]`, clamped to the route.
    fn iter_samples(&self, range: Vec2, sample_count: u32) -> impl Iterator<Item = RoutePoint> {
        (0..=sample_count).map(move |index| {
            let distance = range.x.lerp(range.y, index as f32 / sample_count as f32);
            let (span, frame) = (
                &self.spans[self.find_span(distance)],
                self.get_frame(distance),
            );
            RoutePoint {
                position: frame.position,
                up: frame.up,
                camber: span.cambers.y,
                contact: span.contact,
            }
        })
    }

    /// Pairs of points that correspond. Where one route extends the other, the shared part stays.
    fn iter_pairs<'a>(
        &'a self,
        other: &'a Self,
        sample_count: u32,
    ) -> impl Iterator<Item = (RoutePoint, RoutePoint)> {
        let [short, long] = if self.length < other.length {
            [self, other]
        } else {
            [other, self]
        };
        let is_contained = [0.0, 0.5, 1.0].into_iter().all(|share| {
            long.find_nearest(short.get_frame(share * short.length).position)
                .1
                < 1e-2
        });
        let (own_range, other_range) = match other.find_shift_from(self).filter(|_| is_contained) {
            Some(shift) => {
                let union = Vec2::new(shift.min(0.0), other.length.max(shift + self.length));
                (union - shift, union)
            }
            None => (Vec2::Y * self.length, Vec2::Y * other.length),
        };
        self.iter_samples(own_range, sample_count)
            .zip(other.iter_samples(other_range, sample_count))
    }
}

impl Blend for Route {
    fn measure_distance(&self, other: &Self) -> f32 {
        self.iter_pairs(other, 32)
            .map(|(own, other)| own.position.distance(other.position))
            .fold(0.0, f32::max)
    }

    /// `None` for a route that is too long to sample in every frame.
    fn blend(&self, other: &Self, share: f32) -> Option<Self> {
        let length = self.length.max(other.length);
        let sample_count = (length / BLEND_SPACING).ceil().min(MAX_BLEND_SAMPLES);
        let samples = self
            .iter_pairs(other, sample_count as u32)
            .map(|(own, other)| own.interpolate(other, share));
        (length / sample_count < 4.0 * BLEND_SPACING)
            .then(|| Self::build(samples.collect(), other.corner_radius, true))?
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn route(points: &[[f32; 3]]) -> Route {
        let points: Vec<Vec3> = points.iter().copied().map(Vec3::from).collect();
        Route::new(&points, Vec3::Y, 0.5).unwrap()
    }

    #[test]
    fn a_right_angle_becomes_a_quarter_circle() {
        let corner = route(&[[0., 0., 0.], [2., 0., 0.], [2., 0., 2.]]);
        assert!((corner.get_length() - (3.0 + PI / 4.0)).abs() < 1e-5);
        let middle = corner.get_frame(corner.get_length() / 2.0).position;
        let inset = 0.5 - 0.5 * (PI / 4.0).cos();
        assert!(middle.abs_diff_eq(Vec3::new(2.0 - inset, 0.0, inset), 1e-5));
        let clearances: Vec<f32> = corner.iter_records().map(|span| span.clearance).collect();
        assert_eq!(clearances, [UNLIMITED_CLEARANCE, 0.5, UNLIMITED_CLEARANCE]);
    }

    #[test]
    fn liquid_lies_against_a_wall_and_is_upright_after_turning_at_the_top() {
        let climb = route(&[[0., 0., 0.], [2., 0., 0.], [2., 2., 0.], [2., 2., 2.]]);
        assert!(climb.get_frame(3.0).up.abs_diff_eq(Vec3::NEG_X, 1e-5));
        assert!(
            climb
                .get_frame(climb.get_length())
                .up
                .abs_diff_eq(Vec3::Y, 1e-5)
        );
    }

    #[test]
    fn fewer_than_two_distinct_points_make_no_route() {
        for points in [&[][..], &[Vec3::ONE], &[Vec3::ONE; 3]] {
            assert!(Route::new(points, Vec3::Y, 0.5).is_none());
        }
    }

    #[test]
    fn extending_or_trimming_the_start_shifts_the_rest_by_that_much() {
        let short = route(&[[0., 0., 0.], [2., 0., 0.], [2., 0., 2.]]);
        let long = route(&[[-3., 0., 0.], [2., 0., 0.], [2., 0., 2.]]);
        assert!((long.find_shift_from(&short).unwrap() - 3.0).abs() < 1e-4);
        assert!((short.find_shift_from(&long).unwrap() + 3.0).abs() < 1e-4);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..default() })]

        /// Points on a coarse lattice give repeats, hairpins, vertical runs and closed loops.
        #[test]
        fn any_polyline_gives_an_unbroken_route_with_square_axes(
            points in prop::collection::vec(prop::array::uniform3(-2..=2i8), 2..8),
        ) {
            let points: Vec<Vec3> = points.iter().map(|p| p.map(f32::from).into()).collect();
            let Some(route) = Route::new(&points, Vec3::Y, 0.5) else { return Ok(()) };
            let step = route.get_length() / 500.0;
            let mut previous = points[0];
            for index in 0..=500 {
                let frame = route.get_frame(index as f32 * step);
                prop_assert!(frame.position.distance(previous) < step + 0.005);
                prop_assert!(frame.up.cross(frame.tangent).is_normalized() && frame.up.is_normalized());
                previous = frame.position;
            }
            prop_assert!(route.iter_records().all(|span| span.clearance > 0.0));
            prop_assert!(previous.abs_diff_eq(points[points.len() - 1], 1e-3));
        }
    }
}
