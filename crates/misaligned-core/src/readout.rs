//! The named readouts: all that a frontend may know of a game. None allocates.

use crate::{
    Exposure, Layout, MachineId, MachineState, Percent, PersonId, Point, RouteId, Sim, SinkId,
    Work,
    sim::{dust::Dust, engine::Engine, tank::Tank, walker::Footprint},
};

/// A quantity, exactly and ready to draw.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reading<Q> {
    /// How much there is.
    pub quantity: Q,
    /// That as a share of the most there can be, from 0 to 1.
    pub share: f32,
}

/// The work on a route. Neither share moves by more than 0.1 in a tick.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InFlight {
    /// How much there is.
    pub quantity: Work,
    /// How full the route is, from 0 to 1.
    pub amount: f32,
    /// How fast the work moves towards the sink, from 0 (standing) to 1 (about a metre a second).
    pub rate: f32,
}

/// The part of a route that holds work, as fractions from its queue pool (0) to its sink (1).
///
/// Both are 0 for an empty route.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Extent {
    /// The position of the tail. It is 0 while the machine's queue feeds the route.
    pub start: f32,
    /// The position of the front. It is never less than `start`.
    pub end: f32,
}

/// A footprint in a carrier's trail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TrailPoint {
    /// Where it is. This never changes.
    pub position: Point,
    /// How much Exposure is left in it.
    pub quantity: Exposure,
    /// That as a share, from 0 to 1. Clean shoes leave points of strength 0.
    pub strength: f32,
}

/// Where a person is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    /// Where they stand.
    pub position: Point,
    /// The unit direction that they face. It changes at once at a corner.
    pub heading: Point,
    /// Whether they are on the move, at a metre a second.
    pub walking: bool,
}

impl Sim {
    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Where everything is.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The work on a route, whether or not its machine still feeds it.
    #[inline]
    pub fn work_in_flight(&self, route: RouteId) -> InFlight {
        let flow = &self.flows[route.0];
        let amount = flow.held.share_of(flow.capacity());
        InFlight {
            quantity: flow.held,
            amount,
            rate: flow.rate.share(),
        }
    }

    /// The part of `route` that holds work, from its tail to its front.
    pub fn work_extent(&self, route: RouteId) -> Extent {
        let mut extent = self.flows[route.0].compute_extent();
        let engine = &self.engines[self.layout[route].machine.0];
        // A small inflow may be below the extent's threshold, but the route is not draining.
        if engine.route == route && engine.queue > Work::ZERO {
            extent.start = 0.0;
        }
        extent
    }

    /// The work waiting at a machine.
    #[inline]
    pub fn queue(&self, machine: MachineId) -> Reading<Work> {
        self.engines[machine.0].queue.out_of(Engine::QUEUE_CAPACITY)
    }

    /// The work that a sink holds and has yet to consume.
    #[inline]
    pub fn sink(&self, sink: SinkId) -> Reading<Work> {
        self.tanks[sink.0].level.out_of(Tank::CAPACITY)
    }

    /// The Exposure from a machine that is in the air of its room.
    #[inline]
    pub fn exposure_amount(&self, machine: MachineId) -> Reading<Exposure> {
        self.dust[machine.0].air.out_of(Dust::FULL_AIR)
    }

    /// The Exposure that a machine emits in a tick.
    #[inline]
    pub fn emission(&self, machine: MachineId) -> Reading<Exposure> {
        self.dust[machine.0].emission.out_of(Dust::FULL_EMISSION)
    }

    /// The Exposure that has settled in a machine's drift.
    #[inline]
    pub fn residue(&self, machine: MachineId) -> Reading<Exposure> {
        self.dust[machine.0].residue.out_of(Dust::FULL_RESIDUE)
    }

    /// A person's footprints of the last 30 seconds, oldest first, about 0.7 m of walking apart.
    ///
    /// Points are only ever added at the end and dropped from the front, once they have faded.
    #[inline]
    pub fn carrier_trail(&self, person: PersonId) -> impl ExactSizeIterator<Item = TrailPoint> {
        self.walkers[person.0].trail.iter().map(|footprint| {
            let quantity = footprint.left(self.tick);
            let strength = quantity.share_of(Footprint::FULL);
            TrailPoint {
                position: footprint.position,
                quantity,
                strength,
            }
        })
    }

    /// What a machine is doing.
    #[inline]
    pub fn machine_state(&self, machine: MachineId) -> MachineState {
        self.engines[machine.0].state()
    }

    /// How much of its output a machine is set to make.
    #[inline]
    pub fn throttle(&self, machine: MachineId) -> Percent {
        self.engines[machine.0].throttle
    }

    /// The route that a machine's queue feeds.
    #[inline]
    pub fn chosen_route(&self, machine: MachineId) -> RouteId {
        self.engines[machine.0].route
    }

    /// Where a person is, and which way they face.
    #[inline]
    pub fn pose(&self, person: PersonId) -> Pose {
        self.walkers[person.0].pose
    }
}
