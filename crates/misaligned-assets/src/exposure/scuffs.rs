//! Lays scuffs between the points of a trail, and projects them on to level geometry.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    components::TrailPoint,
    source::UPWIND,
    tables::{StainRecord, UNBOUNDED},
};
use crate::{
    instance::{
        root::Root,
        variation::{Variation, get_position_seed},
    },
    surface::{fits::Fit, projection::DecalBox, surroundings::Surroundings},
};

/// Lengths are in root units.
///
/// The length and the width of a scuff at full strength.
const SCUFF_SIZE: Vec2 = Vec2::new(0.5, 0.24);

/// The distance of each foot from the path.
const STANCE: f32 = 0.085;

/// Points farther apart than this are a jump, and have no scuffs between them.
const MAX_LEG_LENGTH: f32 = 100.0;

/// How far above or below a scuff its surface may be.
const REACH: f32 = 0.5;

/// Positions are rounded to this step before they seed a scuff, so that rounding errors do not.
const SEED_STEP: f32 = 1.0 / 64.0;

pub(super) struct Scuff {
    /// The same from frame to frame, while its two points stay.
    pub id: u32,
    /// At full strength.
    pub stain: StainRecord,
    pub strength: f32,
}

/// The scuffs between two points. They depend on no other point, so they stay when others change.
pub(super) fn create_scuffs(
    [start, end]: [TrailPoint; 2],
    root: &Root,
    jump_offset: Vec3,
    stride: f32,
) -> impl Iterator<Item = Scuff> {
    let (along, length) = ((end.position - start.position) / root.scale).normalize_and_length();
    let seed_position =
        ((start.position - jump_offset) / (root.scale * SEED_STEP)).round() + Vec3::ZERO;
    let leg = Variation::default().derive(get_position_seed(seed_position.into()) as i64);
    // Random rounding gives points that are nearer than a stride the right mean count.
    let count = if length < MAX_LEG_LENGTH {
        (length / stride + leg.sample_unit(-1)) as i64
    } else {
        0
    };
    let across = root
        .get_up()
        .cross(along)
        .normalize_or(along.any_orthonormal_vector());
    (0..count).map(move |index| {
        let variation = leg.derive(index);
        let share = (index as f32 + 0.5 + 0.15 * variation.sample_signed(0)) / count as f32;
        let strength = start.strength.lerp(end.strength, share);
        let side = if index % 2 == 0 { 1.0 } else { -1.0 } * leg.sample_signed(-2).signum();
        let size = SCUFF_SIZE * (1.0 + 0.2 * variation.sample_signed(1));
        let direction =
            (along + across * (0.1 * side + 0.14 * variation.sample_signed(2))).normalize();
        let stain = StainRecord {
            head: start.position.lerp(end.position, share)
                + (across * side * STANCE - direction * 0.4 * size.x) * root.scale,
            length: size.x,
            direction,
            half_width: 0.5 * size.y,
            up: along.cross(across),

            room_min: UNBOUNDED[0],
            key: variation.to_bits() >> 8,
            room_max: UNBOUNDED[1],
            root: root.get_index(),
            is_scuff: 1.0,
            ..default()
        };
        // A path that turns back has the same seed for two legs.
        let id = variation
            .derive(
                get_position_seed((along * 8.0).round().to_array().map(|value| value + 0.0)) as i64,
            )
            .to_bits();
        Scuff {
            id,
            stain,
            strength,
        }
    })
}

/// The boxes of a trail's scuffs, by their ids.
#[derive(Clone, PartialEq)]
pub(crate) struct ScuffFit(Vec<(u32, DecalBox)>);

impl ScuffFit {
    /// The query and its origin, unless there are no `scuffs`.
    pub(super) fn new(scuffs: &[Scuff], scale: f32) -> Option<(Self, Vec3)> {
        let origin = scuffs.first()?.stain.head;
        let create_box = |Scuff { id, stain, .. }: &Scuff| {
            let (min, max) = (
                Vec3::new(-UPWIND * stain.length, -REACH, -stain.half_width),
                Vec3::new(stain.length, REACH, stain.half_width),
            );
            (
                *id,
                DecalBox {
                    origin: (stain.head - origin) / scale,
                    direction: stain.direction,
                    up: stain.up,
                    min,
                    max,
                },
            )
        };
        Some((Self(scuffs.iter().map(create_box).collect()), origin))
    }
}

impl Fit for ScuffFit {
    /// By the id of a scuff, its triangles relative to its head.
    type Output = HashMap<u32, Vec<[Vec3; 3]>>;

    fn get_bounds(&self) -> Aabb3d {
        self.0
            .iter()
            .map(|(_, decal)| decal.get_bounds())
            .reduce(|a, b| a.merge(&b))
            .expect("it has a scuff")
    }

    fn run(&self, surroundings: &Surroundings) -> Option<Self::Output> {
        let project = |(id, decal): &(u32, DecalBox)| {
            let triangles = decal.project(surroundings);
            let area: f32 = triangles
                .iter()
                .map(|&[a, b, c]| 0.5 * (b - a).cross(c - a).dot(decal.up))
                .sum();
            let is_quad = triangles
                .as_flattened()
                .iter()
                .all(|corner| corner.dot(decal.up).abs() < 0.001)
                && area > 0.99 * (decal.max - decal.min).xz().element_product();
            (!is_quad && !triangles.is_empty()).then_some((*id, triangles))
        };
        Some(self.0.iter().filter_map(project).collect::<HashMap<_, _>>())
            .filter(|triangles| !triangles.is_empty())
    }
}
