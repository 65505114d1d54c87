//! Every floor leaves room for the liquid, the drifts and the people.

use misaligned_core::{Layout, Machine, MachineCountError, Point, Rect, Route, Sim, Wall};

const POOL_RADIUS: f32 = 0.75;
/// Covers the rounding of coordinates a kilometre from the origin.
const SLACK: f32 = 0.002;

fn layout_of(machines: usize) -> Layout {
    Sim::with_machines(machines, machines as u64)
        .unwrap()
        .layout()
        .clone()
}

/// The Basement, floors of many sizes, and the far corner of the largest.
fn layouts() -> Vec<Layout> {
    let mut far = layout_of(Sim::MAX_MACHINES);
    far.walls.drain(..far.walls.len() - 1500);
    far.machines.drain(..far.machines.len() - 14);
    far.routes.drain(..far.routes.len() - 28);
    far.sinks.drain(..far.sinks.len() - 12);
    far.people.drain(..far.people.len() - 8);
    let mut all = vec![Sim::basement(0).layout().clone(), far];
    all.extend([1, 2, 3, 8, 13, 30, 50].map(layout_of));
    all
}

fn gap(point: Point, rect: Rect) -> f32 {
    let (x, y) = (
        point.x.clamp(rect.min.x, rect.max.x),
        point.y.clamp(rect.min.y, rect.max.y),
    );
    point.distance(Point::new(x, y))
}

fn gap_to_line(point: Point, line: &[Point]) -> f32 {
    let to_leg = |leg: &[Point]| {
        let direction = leg[0].towards(leg[1]);
        let along = (point - leg[0])
            .dot(direction)
            .clamp(0.0, leg[0].distance(leg[1]));
        point.distance(leg[0] + direction * along)
    };
    line.windows(2).map(to_leg).fold(f32::MAX, f32::min)
}

/// Points at most 5 cm apart along a polyline.
fn samples(line: &[Point]) -> impl Iterator<Item = Point> {
    line.windows(2).flat_map(|leg| {
        let steps = (leg[0].distance(leg[1]) / 0.05).ceil() as usize;
        (0..=steps).map(move |step| leg[0] + (leg[1] - leg[0]) * (step as f32 / steps as f32))
    })
}

fn obstacles(layout: &Layout) -> Vec<Rect> {
    let half = Point::new(Wall::THICKNESS, Wall::THICKNESS) * 0.5;
    let lines = layout
        .walls
        .iter()
        .map(|wall| Rect::between(wall.from, wall.to));
    (lines.map(|line| Rect::between(line.min - half, line.max + half)))
        .chain(layout.machines.iter().map(|machine| machine.footprint()))
        .chain(layout.sinks.iter().map(|sink| sink.footprint()))
        .collect()
}

fn pools(layout: &Layout) -> Vec<Point> {
    let queues = layout.machines.iter().map(|machine| machine.queue_pool);
    queues
        .chain(layout.sinks.iter().map(|sink| sink.pool))
        .collect()
}

#[test]
fn every_machine_has_two_long_bent_routes_to_different_sinks() {
    for layout in [1, 7, 100, Sim::MAX_MACHINES].map(layout_of) {
        for id in layout.machine_ids() {
            let [first, second] = layout[id].routes.map(|route| &layout[route]);
            assert_ne!(first.sink, second.sink);
            for route @ Route { points, .. } in [first, second] {
                assert_eq!(route.machine, id);
                assert_eq!(points[0], layout[id].queue_pool);
                assert_eq!(points.last(), Some(&layout[route.sink].pool));
                assert!(
                    route.length() >= 4.5 && (3..=5).contains(&points.len()),
                    "{route:?}"
                );
                assert!(
                    points.windows(2).all(|leg| leg[0].distance(leg[1]) >= 1.5),
                    "{route:?}"
                );
            }
        }
    }
}

#[test]
fn routes_keep_clear_of_walls_and_furniture() {
    for layout in layouts() {
        let obstacles = obstacles(&layout);
        for point in layout
            .routes
            .iter()
            .flat_map(|route| samples(&route.points))
        {
            for &obstacle in &obstacles {
                assert!(
                    gap(point, obstacle) >= 0.8 - SLACK,
                    "{point:?} is by {obstacle:?}"
                );
            }
        }
    }
}

#[test]
fn routes_to_different_sinks_keep_apart_and_fan_out_from_their_queue() {
    let get_direction = |route: &Route| route.points[0].towards(route.points[1]);
    for layout in layouts() {
        for route in &layout.routes {
            for other in layout
                .routes
                .iter()
                .filter(|other| other.sink != route.sink)
            {
                let shares_queue = other.machine == route.machine;
                assert!(
                    !shares_queue || get_direction(route).dot(get_direction(other)) <= 0.5,
                    "under 60°: {route:?}, {other:?}"
                );
                // Lines at 60° are 1.1 m apart from 1.27 m out.
                let is_checked =
                    |point: &Point| !shares_queue || point.distance(route.points[0]) > 1.28;
                for point in samples(&route.points).filter(is_checked) {
                    assert!(
                        gap_to_line(point, &other.points) >= 1.1,
                        "{point:?} is by {other:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn routes_to_one_sink_share_their_last_segment_and_keep_apart_upstream() {
    const MERGE_RADIUS: f32 = 3.5;
    for layout in [7, 30].map(layout_of) {
        for route in &layout.routes {
            let sink = &layout[route.sink];
            assert!(route.points.ends_with(&[sink.junction, sink.pool]));
            assert!(sink.junction.distance(sink.pool) > POOL_RADIUS + 1.0);
            let others = (layout.routes.iter())
                .filter(|other| other.sink == route.sink && other.machine != route.machine);
            for other in others {
                for point in samples(&route.points) {
                    assert!(
                        point.distance(sink.junction) <= MERGE_RADIUS
                            || gap_to_line(point, &other.points) >= 1.1,
                        "{point:?} is within 1.1 m of {other:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn machines_back_onto_a_north_east_or_west_wall_of_their_room() {
    for layout in layouts() {
        for machine in &layout.machines {
            let behind = machine.position - machine.facing * 0.6;
            let backs = |wall: &Wall| gap_to_line(behind, &[wall.from, wall.to]) < SLACK;
            assert!(
                machine.facing.y >= 0.0 && layout.walls.iter().any(backs),
                "{machine:?}"
            );
            assert!(layout[machine.room].rect.contains(machine.position));
        }
    }
}

#[test]
fn drifts_lie_on_free_floor_in_their_room() {
    for layout in layouts() {
        let (obstacles, pools) = (obstacles(&layout), pools(&layout));
        for machine @ &Machine { vent, drift, .. } in &layout.machines {
            let grid = (0..=38).flat_map(|along| (-10..=10).map(move |side| (along, side)));
            let across = Point::new(-drift.y, drift.x);
            let floor = grid.map(|(a, s)| vent + (drift * a as f32 + across * s as f32) * 0.1);
            let covered: Vec<_> = floor.filter(|&point| machine.drift_covers(point)).collect();
            assert!(covered.len() > 500);
            for point in covered {
                let free = layout[machine.room].rect.contains(point)
                    && obstacles.iter().all(|obstacle| !obstacle.contains(point))
                    && pools.iter().all(|pool| pool.distance(point) >= POOL_RADIUS)
                    && layout
                        .routes
                        .iter()
                        .all(|route| gap_to_line(point, &route.points) >= 0.45);
                assert!(
                    free,
                    "the drift of {} is blocked at {point:?}",
                    machine.name
                );
            }
        }
    }
}

#[test]
fn rounds_keep_out_of_walls_furniture_and_pools() {
    const BODY_RADIUS: f32 = 0.3;
    for layout in layouts() {
        let (obstacles, pools) = (obstacles(&layout), pools(&layout));
        for person in &layout.people {
            for point in samples(&[&person.round[..], &person.round[..1]].concat()) {
                let free = obstacles
                    .iter()
                    .all(|&obstacle| gap(point, obstacle) >= BODY_RADIUS)
                    && pools
                        .iter()
                        .all(|pool| pool.distance(point) >= POOL_RADIUS + BODY_RADIUS);
                assert!(free, "{} is blocked at {point:?}", person.name);
            }
        }
    }
}

#[test]
fn a_floor_has_exactly_the_machines_asked_for_and_is_roughly_square() {
    for count in (1..=120).chain([1000, Sim::MAX_MACHINES]) {
        let layout = layout_of(count);
        assert_eq!(layout.machines.len(), count);
        let size = layout.bounds.size();
        assert!(
            (0.5..2.0).contains(&(size.x / size.y)),
            "{count} machines take {size:?}"
        );
    }
}

#[test]
fn a_floor_of_no_machines_or_too_many_is_refused() {
    assert_eq!(Sim::with_machines(0, 1), Err(MachineCountError(0)));
    let error = Sim::with_machines(20_001, 1).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a floor holds from 1 to 20000 machines, not 20001"
    );
}
