//! The outline of the baked frames. A tube that follows it stands in for the sheet.

use glam::{Vec3, Vec3A};

use super::Frame;
use crate::curves::b_spline;

/// The places along a cycle at which the outline is measured.
const STATIONS: usize = 27;

/// The outline of the sheet at one place, in units of the rivulet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extent {
    /// The distance of its middle from the route.
    pub centre: f32,
    /// Its half-width.
    pub spread: f32,
    /// Its half-height.
    pub swell: f32,
}

impl Extent {
    /// The outline of the rivulet.
    pub const PLAIN: Self = Self {
        centre: 0.0,
        spread: 1.0,
        swell: 1.0,
    };

    fn from_excess(excess: Vec3) -> Self {
        Self {
            centre: excess.x,
            spread: 1.0 + excess.y,
            swell: 1.0 + excess.z,
        }
    }

    /// The outline with only this share of its difference from the rivulet left.
    pub fn fade(self, share: f32) -> Self {
        Self::from_excess(Vec3::new(self.centre, self.spread - 1.0, self.swell - 1.0) * share)
    }

    /// The outline, mirrored if `hand` is −1.
    pub fn handed(self, hand: f32) -> Self {
        Self {
            centre: self.centre * hand,
            ..self
        }
    }
}

/// The [`Extent`] at every strain and place. The default is the plain rivulet.
#[derive(Debug, Default, PartialEq)]
pub struct Envelope {
    /// The outline of the first pose, and of each after it.
    poses: Vec<Outline>,
    /// The strain at which the window opens.
    pub sealed_until: f32,
}

/// The difference of one pose from the rivulet, at each station.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Outline([Vec3; STATIONS]);

impl Outline {
    /// The outline at the end of a frame.
    pub fn after(frame: &Frame) -> Self {
        let positions = &frame.poses[1].positions;
        let mut boxes = [(Vec3A::INFINITY, Vec3A::NEG_INFINITY); STATIONS];
        for &position in &positions[..positions.len() / 2] {
            let (least, most) = &mut boxes[(position.x * (STATIONS - 1) as f32 + 0.5) as usize];
            (*least, *most) = (least.min(position.into()), most.max(position.into()));
        }
        let mut stations = boxes.map(|(least, most)| {
            Vec3::new(
                0.5 * (least.y + most.y),
                0.5 * (most.y - least.y) - 1.0,
                most.z - 1.0,
            )
        });
        // Two plain stations make the spline end exactly on the rivulet.
        stations[..2].fill(Vec3::ZERO);
        stations[STATIONS - 2..].fill(Vec3::ZERO);
        Self(stations)
    }
}

impl Envelope {
    /// The control points along one cycle.
    pub const STATION_COUNT: usize = STATIONS;

    pub(super) fn new(after_frames: Vec<Outline>, sealed_until: f32) -> Self {
        let poses = [Outline::default()].into_iter().chain(after_frames);
        Self {
            poses: poses.collect(),
            sealed_until,
        }
    }

    /// The control points of [`at`](Self::at), pose by pose with [`STATION_COUNT`](Self::STATION_COUNT)
    /// for each. Each is the difference from the rivulet in centre, half-width and half-height.
    pub fn iter_control_points(&self) -> impl Iterator<Item = Vec3> {
        self.poses.iter().flat_map(|pose| pose.0)
    }

    /// The outline at a strain and a place along the cycle, both from 0 to 1.
    pub fn at(&self, strain: f32, u: f32) -> Extent {
        if strain <= 0.0 || self.poses.is_empty() {
            return Extent::PLAIN;
        }
        let between_poses = strain * (self.poses.len() - 1) as f32;
        let pose = (between_poses as usize).min(self.poses.len() - 2);
        let along = u.clamp(0.0, 1.0) * (STATIONS - 1) as f32;
        let weights = b_spline(along.fract()).into_iter().zip(along as usize..);
        let excess = weights.map(|(weight, knot)| {
            let station = knot.saturating_sub(1).min(STATIONS - 1);
            let [from, to] = [pose, pose + 1].map(|pose| self.poses[pose].0[station]);
            from.lerp(to, between_poses - pose as f32) * weight
        });
        Extent::from_excess(excess.sum())
    }
}
