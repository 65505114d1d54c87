//! Where everything is. None of it changes during a game.

mod floor;
pub(crate) mod plan;

use crate::{MachineId, Point, Rect, RoomId, RouteId, SinkId};

/// A floor, for a frontend to draw. Index it with any id: `layout[machine]`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Layout {
    /// The smallest rectangle round every room.
    pub bounds: Rect,
    /// Every room.
    pub rooms: Vec<Room>,
    /// Every stretch of wall, each once. The gaps between them are doors.
    pub walls: Vec<Wall>,
    /// Every machine.
    pub machines: Vec<Machine>,
    /// Every sink.
    pub sinks: Vec<Sink>,
    /// Every route, chosen or not.
    pub routes: Vec<Route>,
    /// Everyone who works here.
    pub people: Vec<Person>,
}

/// A rectangular room.
#[derive(Debug, Clone, PartialEq)]
pub struct Room {
    /// What the player calls it.
    pub name: String,
    /// Its floor, out to the centre lines of its walls.
    pub rect: Rect,
}

/// The centre line of an unbroken wall, which runs north-south or east-west.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wall {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
}

impl Wall {
    /// The thickness that the layout leaves room for, in metres.
    pub const THICKNESS: f32 = 0.2;
}

/// A cabinet with a monitor on top, against a north, east or west wall.
#[derive(Debug, Clone, PartialEq)]
pub struct Machine {
    /// What the player calls it.
    pub name: String,
    /// The room that it stands in.
    pub room: RoomId,
    /// The centre of the cabinet.
    pub position: Point,
    /// The unit direction out of its front.
    pub facing: Point,
    /// The centre of the pool of queued work, 1.25 m in front.
    pub queue_pool: Point,
    /// Where its Exposure comes out.
    pub vent: Point,
    /// The unit direction in which its residue lies from the vent.
    pub drift: Point,
    /// Its two routes, which lead to different sinks.
    pub routes: [RouteId; 2],
}

impl Machine {
    /// Across the cabinet's front, in metres.
    pub const WIDTH: f32 = 1.2;
    /// From the cabinet's front to its back, in metres.
    pub const DEPTH: f32 = 0.9;
    /// How far a drift may reach from the vent, in metres.
    pub const DRIFT_LENGTH: f32 = 3.8;
    /// How wide a drift may fan out by its far end, in metres.
    pub const DRIFT_WIDTH: f32 = 2.0;

    /// The floor under the cabinet.
    pub fn footprint(&self) -> Rect {
        Rect::footprint(self.position, self.facing, Self::WIDTH, Self::DEPTH)
    }

    /// Whether `point` is on the fan of floor where this machine's residue settles.
    pub fn drift_covers(&self, point: Point) -> bool {
        let offset = point - self.vent;
        let along = offset.dot(self.drift) / Self::DRIFT_LENGTH;
        let half_width = Self::DRIFT_WIDTH * (1.0 + along) / 4.0;
        (0.0..=1.0).contains(&along) && offset.cross(self.drift).abs() <= half_width
    }
}

/// A pool that work drains into, and the housing that consumes it.
#[derive(Debug, Clone, PartialEq)]
pub struct Sink {
    /// What the player calls it.
    pub name: String,
    /// The room that it stands in.
    pub room: RoomId,
    /// The centre of its pool.
    pub pool: Point,
    /// The point at which all its routes join. They share the segment from there to `pool`.
    pub junction: Point,
    /// The centre of its housing.
    pub housing: Point,
    /// The unit direction from the housing to the pool.
    pub facing: Point,
}

impl Sink {
    /// Across the end of the housing that faces the pool, in metres.
    pub const WIDTH: f32 = 0.8;
    /// From that end to the other, in metres.
    pub const DEPTH: f32 = 1.25;

    /// The floor under the housing.
    pub fn footprint(&self) -> Rect {
        Rect::footprint(self.housing, self.facing, Self::WIDTH, Self::DEPTH)
    }
}

/// A way over the floor from a machine to a sink.
///
/// It keeps 0.8 m from walls and furniture, and 1.1 m from routes to other sinks except at its
/// queue pool, which a machine's two routes leave at least 60° apart.
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    /// The machine that feeds it.
    pub machine: MachineId,
    /// The sink that it feeds.
    pub sink: SinkId,
    /// The queue pool, up to two corners, the sink's junction and its pool, at least 1.5 m apart.
    pub points: Vec<Point>,
    /// The number of simulation cells, which sets the capacity and the transit time. It does not
    /// depend on `points`, so editing those changes no outcome. A cell is 0.45 to 0.8 m long.
    pub(crate) cell_count: usize,
}

impl Route {
    /// In metres. At least 4.5.
    pub fn length(&self) -> f32 {
        self.points
            .windows(2)
            .map(|leg| leg[0].distance(leg[1]))
            .sum()
    }
}

/// Someone who walks the floor.
#[derive(Debug, Clone, PartialEq)]
pub struct Person {
    /// What the player calls them.
    pub name: String,
    /// The corners of the loop that they walk.
    pub round: Vec<Point>,
    /// The machines whose drifts the loop may cross.
    pub(crate) nearby: Vec<MachineId>,
}
