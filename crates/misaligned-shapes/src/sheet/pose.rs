//! Carries the vertices of a net onto the surface at a nearby strain.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    field::{Field, LENGTH, PLAIN_END},
    tips::Slide,
};
use crate::{
    curves::Curves,
    lanes::{LANES, Lanes, Real, Vectors},
};

/// A vertex has arrived when its last step was shorter than this. Its normal comes from where that
/// step began, and the error left in its place is about the step's square.
const LAST_STEP: f32 = 0.006;

/// The longest step, so that a vertex keeps to its own side of a thin path.
const LONGEST_STEP: f32 = 0.18;

const MOST_STEPS: usize = 12;

/// The squared length below which a gradient is weak.
const WEAK: f32 = 0.75;

/// What is added upwards to a gradient that has died away: on the film that spans a shut window,
/// and at the tips of an open one, which keep most of their rim.
const FILM_LEAN: f32 = 0.7;
const RIM_LEAN: f32 = 0.15;

/// The surface at one strain. Along runs from 0 to 1.
///
/// The second half of the vertices mirrors the first, which is above the middle plane.
#[derive(Debug, Default, PartialEq)]
pub struct Pose {
    /// The strain of the field, from 0 to 1.
    pub strain: f32,
    /// Along in cycles; across and up in half-widths and half-heights of the rivulet.
    pub positions: Vec<Vec3>,
    /// Gradients in the units of the positions, so not of length 1.
    pub normals: Vec<Vec3>,
}

/// A surface to carry points to.
pub(super) struct Goal<'a> {
    pub field: &'a Field,
    /// Whether a film spans the window.
    pub is_sealed: bool,
    /// How the window's tips move on the way, if it is open all the way.
    pub slide: Option<Slide>,
}

impl Pose {
    /// Carries the `points` of a net, which are near the surface of `from`, to each of some goals.
    pub(super) fn carry<const N: usize>(
        points: &[Vec3],
        from: &Field,
        goals: [Goal; N],
    ) -> [Self; N] {
        let mut poses = goals.each_ref().map(|goal| Self {
            strain: goal.field.strain(),
            positions: Vec::with_capacity(2 * points.len()),
            normals: Vec::with_capacity(2 * points.len()),
        });
        let is_shaped = |point: &Vec3| (point.x / LENGTH - 0.5).abs() < 0.5 - 0.8 * PLAIN_END;
        let start = points.iter().position(is_shaped).unwrap_or(0);
        let end = points
            .iter()
            .rposition(is_shaped)
            .map_or(0, |last| last + 1);

        for pose in &mut poses {
            pose.extend_plain(&points[..start]);
        }
        for batch in points[start..end].chunks(LANES) {
            let points = Vectors::gather(batch);
            let drift = drift(from, points);
            for (pose, goal) in poses.iter_mut().zip(&goals) {
                let mut points = points;
                points.y = points.y + drift * (goal.field.strain() - from.strain());
                if let Some(slide) = &goal.slide {
                    points.x = slide.apply(points.x);
                }
                let (points, gradients) = project(goal.field, points);
                let lean = if goal.is_sealed { FILM_LEAN } else { RIM_LEAN };
                pose.extend(points, normals(gradients, lean), batch.len());
            }
        }
        for pose in &mut poses {
            pose.extend_plain(&points[end..]);
            mirror(&mut pose.positions);
            mirror(&mut pose.normals);
        }
        poses
    }

    /// Adds the first `count` lanes, which are in the field's units.
    #[inline(always)]
    fn extend(&mut self, mut points: Vectors, mut normals: Vectors, count: usize) {
        points.x = points.x * LENGTH.recip();
        normals.x = normals.x * LENGTH;
        let length = self.positions.len() + count;
        for (list, vectors) in [(&mut self.positions, points), (&mut self.normals, normals)] {
            list.extend_from_slice(&vectors.scatter());
            list.truncate(length);
        }
    }

    /// Adds points exactly on the rivulet, so that every tile starts and ends on the same ring.
    fn extend_plain(&mut self, points: &[Vec3]) {
        for point in points {
            let u = point.x / LENGTH;
            let radial = point.yz().normalize_or(Vec2::Y);
            let is_cap = (u - 0.5).abs() > 0.5001;
            let place = if is_cap { 0.5 * point.yz() } else { radial };
            let is_end = (u - 0.5).abs() > 0.499;
            let u = if is_end { f32::from(u > 0.5) } else { u };
            self.positions.push(Vec3::new(u, place.x, place.y));
            self.normals.push(Vec3::new(0.0, radial.x, radial.y));
        }
    }
}

fn mirror(vectors: &mut Vec<Vec3>) {
    let half = vectors.len();
    vectors.extend_from_within(..);
    for vector in &mut vectors[half..] {
        vector.z = -vector.z;
    }
}

/// How fast points move across as strain rises, if each keeps up with the path that it is on.
/// Points that only moved along their normals would slide round the path and bunch behind it.
#[inline(always)]
fn drift(field: &Field, points: Vectors) -> Lanes {
    let section = field.section(points.x);
    let [major, minor, lobe] = section.distances(points.y, points.z);
    let [major_across, minor_across] = section.paths();
    let across = major_across.mix(minor_across, (major - minor).smoothstep(-1.2, 1.2));
    let on_paths = (lobe - major.at_most(minor)).smoothstep(-1.0, 1.0);
    // The paths swing out in proportion to strain.
    across * on_paths / field.strain()
}

/// Moves points onto the surface by Newton's method, and gives the gradients there.
#[inline(always)]
fn project(field: &Field, mut points: Vectors) -> (Vectors, Vectors) {
    let mut steps = 0;
    loop {
        let (value, gradient) = field.probe(points);
        let per_slope = Lanes::ONE / gradient.length_squared().at_least(1e-4).sqrt();
        let distance = (value * per_slope)
            .at_least(-LONGEST_STEP)
            .at_most(LONGEST_STEP);
        let step = distance * per_slope;
        points = Vectors {
            x: points.x - gradient.x * step,
            y: points.y - gradient.y * step,
            z: (points.z - gradient.z * step).abs(),
        };
        steps += 1;
        if steps == MOST_STEPS || distance.abs().below(LAST_STEP) == u8::MAX {
            return (points, gradient);
        }
    }
}

/// Unit normals from gradients. Where the film is about to tear, the gradient dies away and its
/// direction turns within a cell, so the normal leans up instead, as a film's does.
#[inline(always)]
fn normals(mut gradients: Vectors, lean: f32) -> Vectors {
    gradients.z = gradients.z + gradients.length_squared().ramp(WEAK, 0.0).squared() * lean;
    let scale = Lanes::ONE / gradients.length_squared().sqrt();
    Vectors {
        x: gradients.x * scale,
        y: gradients.y * scale,
        z: gradients.z * scale,
    }
}
