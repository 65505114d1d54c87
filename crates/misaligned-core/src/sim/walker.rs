//! What a person does: walk a round, and carry residue along it.

use std::collections::VecDeque;

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::dust::Dust;
use crate::{Exposure, Point, Pose};

/// In metres a tick.
const PACE: f32 = 0.1;
/// A footprint is left once this many metres have been walked, which is at the seventh pace.
const STRIDE: f32 = 6.5 * PACE;
/// A person stops at one corner in this many.
const STOPS_ONE_IN: u32 = 3;
const LONGEST_STOP_TICKS: u32 = 40;
/// A stride in a drift picks up one part in this many of its residue.
const PICKS_UP_ONE_IN: u64 = 200;
/// Every stride leaves one part in this many of what is carried.
const LEAVES_ONE_IN: u64 = 12;
const FADING_TICKS: u64 = 300;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Footprint {
    pub position: Point,
    pub laid: Exposure,
    gone_at: u64,
}

impl Footprint {
    /// What someone leaves in a footprint after three strides in a full drift.
    pub const FULL: Exposure = Dust::FULL_RESIDUE.part(3, PICKS_UP_ONE_IN * LEAVES_ONE_IN);

    /// What has not yet faded. It is worked out on demand, so a tick need not visit whole trails.
    #[inline]
    pub fn left(&self, tick: u64) -> Exposure {
        self.laid.part(self.gone_at - tick, FADING_TICKS)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Walker {
    /// The corner of the round that they are heading for.
    next: usize,
    resting_ticks: u32,
    /// In metres.
    since_footprint: f32,
    pub pose: Pose,
    pub carried: Exposure,
    pub trail: VecDeque<Footprint>,
}

impl Walker {
    /// Someone at a random corner of `round`.
    pub fn new(round: &[Point], rng: &mut ChaCha8Rng) -> Self {
        let start = rng.next_u32() as usize % round.len();
        let (position, next) = (round[start], (start + 1) % round.len());
        Self {
            next,
            resting_ticks: 0,
            since_footprint: 0.0,
            pose: Pose {
                position,
                heading: position.towards(round[next]),
                walking: true,
            },
            carried: Exposure::ZERO,
            trail: VecDeque::new(),
        }
    }

    /// Walks or rests for a tick. Returns whether that completed a stride.
    pub fn walk(&mut self, round: &[Point], rng: &mut ChaCha8Rng) -> bool {
        self.pose.walking = self.resting_ticks == 0;
        if !self.pose.walking {
            self.resting_ticks -= 1;
            return false;
        }
        let corner = round[self.next];
        let remaining = self.pose.position.distance(corner);
        if remaining > PACE {
            self.pose.position = self.pose.position + self.pose.position.towards(corner) * PACE;
        } else {
            self.next = (self.next + 1) % round.len();
            self.pose.position = corner;
            self.pose.heading = corner.towards(round[self.next]);
            if rng.next_u32().is_multiple_of(STOPS_ONE_IN) {
                self.resting_ticks = rng.next_u32() % LONGEST_STOP_TICKS;
            }
        }
        self.since_footprint += remaining.min(PACE);
        self.since_footprint >= STRIDE
    }

    /// Picks up from the drift underfoot, if there is one, and leaves a footprint.
    pub fn tread(&mut self, underfoot: Option<&mut Dust>, tick: u64) {
        if let Some(Dust { residue, .. }) = underfoot {
            self.carried += residue.withdraw(residue.part(1, PICKS_UP_ONE_IN));
        }
        self.since_footprint = 0.0;
        self.trail.push_back(Footprint {
            position: self.pose.position,
            laid: self.carried.withdraw(self.carried.part(1, LEAVES_ONE_IN)),
            gone_at: tick + FADING_TICKS,
        });
    }

    /// Drops the oldest footprint once it has faded. Returns what was laid in it.
    pub fn drop_faded(&mut self, tick: u64) -> Exposure {
        let faded = self.trail.pop_front_if(|oldest| oldest.gone_at == tick);
        faded.map_or(Exposure::ZERO, |footprint| footprint.laid)
    }
}
