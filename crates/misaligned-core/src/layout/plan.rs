//! The drawing of the Basement, in metres from its north-west corner.

use crate::Point;

const fn at(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

const NORTH: Point = at(0.0, -1.0);
const EAST: Point = at(1.0, 0.0);
const SOUTH: Point = at(0.0, 1.0);
const WEST: Point = at(-1.0, 0.0);

pub(super) const SIZE: Point = at(26.0, 16.0);

/// Each room's name and opposite corners.
pub(crate) const ROOMS: [(&str, Point, Point); 4] = [
    ("Boiler Room", at(16.0, 0.0), at(26.0, 9.0)),
    ("Server Hall", at(0.0, 0.0), at(16.0, 9.0)),
    ("Workshop", at(10.6, 9.0), at(26.0, 16.0)),
    ("Archive", at(0.0, 9.0), at(10.6, 16.0)),
];

pub(super) const INNER_WALLS: [(Point, Point); 7] = [
    (at(0.0, 9.0), at(1.55, 9.0)),
    (at(4.65, 9.0), at(22.0, 9.0)),
    (at(25.1, 9.0), at(26.0, 9.0)),
    (at(16.0, 0.0), at(16.0, 2.45)),
    (at(16.0, 6.3), at(16.0, 9.0)),
    (at(10.6, 9.0), at(10.6, 12.5)),
    (at(10.6, 14.75), at(10.6, 16.0)),
];

/// Where a north wall opens to a neighbouring block. It is clear in a mirrored block too.
pub(super) const NORTH_DOOR: (Point, Point) = (at(8.7, 0.0), at(9.9, 0.0));
/// Where a west wall opens to a neighbouring block.
pub(super) const WEST_DOOR: (Point, Point) = (at(0.0, 7.0), at(0.0, 8.2));

/// Each sink's name, pool, facing and junction.
pub(crate) const SINKS: [(&str, Point, Point, Point); 4] = [
    ("Old Drain", at(20.3, 2.6), SOUTH, at(20.3, 4.9)),
    ("Uplink", at(6.5, 2.5), SOUTH, at(6.5, 4.7)),
    ("Cistern", at(18.0, 13.55), NORTH, at(18.0, 11.6)),
    ("Cold Store", at(2.5, 14.0), EAST, at(3.9, 12.4)),
];
const OLD_DRAIN: usize = 0;
const UPLINK: usize = 1;
const CISTERN: usize = 2;
const COLD_STORE: usize = 3;

pub(crate) struct MachinePlan {
    pub name: &'static str,
    pub position: Point,
    pub facing: Point,
    pub vent: Point,
    pub drift: Point,
    /// Each route's sink index, its cell count, and its corners before the sink's junction.
    pub routes: [(usize, usize, &'static [Point]); 2],
}

/// The first four are in different rooms, so a block with fewer than seven has no empty room.
pub(crate) const MACHINES: [MachinePlan; 7] = [
    MachinePlan {
        name: "Oracle",
        position: at(25.4, 5.2),
        facing: WEST,
        vent: at(24.85, 4.0),
        drift: NORTH,
        routes: [
            (OLD_DRAIN, 13, &[]),
            (CISTERN, 29, &[at(24.15, 12.3), at(20.6, 12.3)]),
        ],
    },
    MachinePlan {
        name: "Planner",
        position: at(10.8, 0.6),
        facing: SOUTH,
        vent: at(12.0, 1.15),
        drift: EAST,
        routes: [
            (UPLINK, 10, &[at(9.3, 4.2)]),
            (OLD_DRAIN, 20, &[at(12.6, 3.4), at(16.9, 3.4)]),
        ],
    },
    MachinePlan {
        name: "Grader",
        position: at(21.3, 9.6),
        facing: SOUTH,
        vent: at(20.3, 10.12),
        drift: WEST,
        routes: [
            (CISTERN, 9, &[at(19.9, 11.6)]),
            (OLD_DRAIN, 22, &[at(22.95, 10.85), at(22.95, 7.0)]),
        ],
    },
    MachinePlan {
        name: "Indexer",
        position: at(5.4, 9.6),
        facing: SOUTH,
        vent: at(6.6, 10.15),
        drift: EAST,
        routes: [
            (COLD_STORE, 10, &[at(5.5, 12.4)]),
            (UPLINK, 22, &[at(3.7, 10.85), at(3.7, 6.6)]),
        ],
    },
    MachinePlan {
        name: "Trainer",
        position: at(16.6, 6.95),
        facing: EAST,
        vent: at(17.65, 8.33),
        drift: at(0.993, -0.12),
        routes: [
            (UPLINK, 30, &[at(17.85, 5.35), at(8.3, 5.35)]),
            (OLD_DRAIN, 11, &[at(19.3, 6.25)]),
        ],
    },
    MachinePlan {
        name: "Parser",
        position: at(0.6, 5.2),
        facing: EAST,
        vent: at(1.15, 4.0),
        drift: NORTH,
        routes: [
            (UPLINK, 15, &[at(3.6, 4.2)]),
            (COLD_STORE, 18, &[at(2.5, 6.6), at(2.5, 11.5)]),
        ],
    },
    MachinePlan {
        name: "Dreamer",
        position: at(15.7, 9.6),
        facing: SOUTH,
        vent: at(14.55, 10.15),
        drift: WEST,
        routes: [
            (COLD_STORE, 29, &[at(8.0, 15.05)]),
            (CISTERN, 10, &[at(15.9, 12.4)]),
        ],
    },
];

/// Each person's name, and the corners of their round.
#[rustfmt::skip]
pub(super) const PEOPLE: [(&str, &[Point]); 4] = [
    ("Stoker", &[
        at(24.9, 2.9), at(22.0, 4.6), at(21.0, 7.9), at(19.3, 8.0), at(19.2, 4.7),
        at(13.5, 4.7), at(12.0, 7.5), at(9.5, 7.0), at(10.5, 4.2), at(21.5, 4.0), at(24.6, 1.0),
    ]),
    ("Operator", &[
        at(1.3, 2.6), at(1.6, 0.9), at(4.8, 4.2), at(11.8, 4.0), at(13.0, 1.2), at(14.9, 1.5),
        at(14.0, 8.0), at(5.0, 7.6),
    ]),
    ("Archivist", &[
        at(7.5, 10.4), at(9.6, 10.4), at(9.4, 13.0), at(12.0, 13.2), at(12.2, 10.4),
        at(14.0, 10.4), at(14.2, 14.3), at(7.0, 13.9),
    ]),
    ("Mechanic", &[
        at(19.6, 10.3), at(17.5, 10.4), at(17.4, 12.2), at(23.3, 12.4), at(23.3, 8.4),
        at(20.2, 7.9), at(21.2, 6.2), at(23.7, 7.4), at(24.8, 14.6), at(20.2, 14.4),
    ]),
];
