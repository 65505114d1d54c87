//! Lays a floor out as a grid of blocks, each built from the plan of the Basement.

use super::plan::{self, MachinePlan, SIZE};
use crate::{
    Layout, Machine, MachineId, Person, Point, Rect, Room, RoomId, Route, RouteId, Sink, SinkId,
    Wall,
};

/// From the centre of a cabinet to the centre of its queue pool, in metres.
const QUEUE_POOL_OFFSET: f32 = 1.25;
/// From the centre of a sink's housing to the centre of its pool, in metres.
const SINK_POOL_OFFSET: f32 = Sink::DEPTH / 2.0 + 1.0;

/// One copy of the plan.
struct Block {
    origin: Point,
    mirrored: bool,
    /// Tells its names from those of other blocks.
    suffix: String,
}

impl Block {
    fn place(&self, point: Point) -> Point {
        let x = if self.mirrored {
            SIZE.x - point.x
        } else {
            point.x
        };
        self.origin + Point::new(x, point.y)
    }

    fn turn(&self, direction: Point) -> Point {
        let x = if self.mirrored {
            -direction.x
        } else {
            direction.x
        };
        Point::default().towards(Point::new(x, direction.y))
    }

    fn name(&self, name: &str) -> String {
        format!("{name}{}", self.suffix)
    }
}

impl Layout {
    /// A roughly square floor. `mirror` is asked once a block whether to swap its east and west.
    pub(crate) fn floor(machines: usize, mut mirror: impl FnMut() -> bool) -> Self {
        let blocks = machines.div_ceil(plan::MACHINES.len());
        let columns = (blocks as f32 * SIZE.y / SIZE.x).sqrt().round() as usize;
        let corner = |x: usize, y: usize| Point::new(x as f32 * SIZE.x, y as f32 * SIZE.y);
        let mut layout = Self {
            bounds: Rect::between(corner(0, 0), corner(columns, blocks.div_ceil(columns))),
            ..Self::default()
        };
        for index in 0..blocks {
            let (x, y) = (index % columns, index / columns);
            let origin = corner(x, y);
            let suffix = if blocks > 1 {
                format!(" {}", index + 1)
            } else {
                String::new()
            };
            let share = machines / blocks + usize::from(index < machines % blocks);
            layout.add_block(
                &Block {
                    origin,
                    mirrored: mirror(),
                    suffix,
                },
                share,
            );

            // A wall between two blocks belongs to the one south or east of it.
            layout.add_wall(
                origin,
                corner(x + 1, y),
                (y > 0).then_some(plan::NORTH_DOOR),
            );
            layout.add_wall(origin, corner(x, y + 1), (x > 0).then_some(plan::WEST_DOOR));
            if x + 1 == columns || index + 1 == blocks {
                layout.add_wall(corner(x + 1, y), corner(x + 1, y + 1), None);
            }
            if index + columns >= blocks {
                layout.add_wall(corner(x, y + 1), corner(x + 1, y + 1), None);
            }
        }
        layout
    }

    /// The sides of the `door` are measured from `from`.
    fn add_wall(&mut self, from: Point, to: Point, door: Option<(Point, Point)>) {
        match door {
            Some((near, far)) => {
                self.walls.extend([
                    Wall {
                        from,
                        to: from + near,
                    },
                    Wall {
                        from: from + far,
                        to,
                    },
                ]);
            }
            None => self.walls.push(Wall { from, to }),
        }
    }

    fn add_block(&mut self, block: &Block, machines: usize) {
        let (first_sink, first_machine) = (self.sinks.len(), self.machines.len());
        self.rooms.extend(plan::ROOMS.map(|(name, a, b)| Room {
            name: block.name(name),
            rect: Rect::between(block.place(a), block.place(b)),
        }));
        self.walls.extend(plan::INNER_WALLS.map(|(a, b)| Wall {
            from: block.place(a),
            to: block.place(b),
        }));
        for (name, pool, facing, junction) in plan::SINKS {
            let (pool, facing) = (block.place(pool), block.turn(facing));
            self.sinks.push(Sink {
                name: block.name(name),
                room: self.newest_room_at(pool),
                pool,
                junction: block.place(junction),
                housing: pool - facing * SINK_POOL_OFFSET,
                facing,
            });
        }
        for machine in &plan::MACHINES[..machines] {
            self.add_machine(block, machine, first_sink);
        }
        self.people.extend(plan::PEOPLE.map(|(name, round)| {
            Person {
                name: block.name(name),
                round: round.iter().map(|&corner| block.place(corner)).collect(),
                nearby: (first_machine..first_machine + machines)
                    .map(MachineId)
                    .collect(),
            }
        }));
    }

    fn add_machine(&mut self, block: &Block, plan: &MachinePlan, first_sink: usize) {
        let machine = MachineId(self.machines.len());
        let (position, facing) = (block.place(plan.position), block.turn(plan.facing));
        let queue_pool = position + facing * QUEUE_POOL_OFFSET;
        let routes = plan.routes.map(|(sink, cell_count, corners)| {
            let sink = SinkId(first_sink + sink);
            let mut points = vec![queue_pool];
            points.extend(corners.iter().map(|&corner| block.place(corner)));
            points.extend([self[sink].junction, self[sink].pool]);
            self.routes.push(Route {
                machine,
                sink,
                points,
                cell_count,
            });
            RouteId(self.routes.len() - 1)
        });
        self.machines.push(Machine {
            name: block.name(plan.name),
            room: self.newest_room_at(position),
            position,
            facing,
            queue_pool,
            vent: block.place(plan.vent),
            drift: block.turn(plan.drift),
            routes,
        });
    }

    fn newest_room_at(&self, point: Point) -> RoomId {
        let room = self
            .rooms
            .iter()
            .rposition(|room| room.rect.contains(point));
        RoomId(room.expect("the plan puts all its furniture in rooms"))
    }
}
