//! What a player sees, and what their commands do.

use std::collections::HashSet;

use misaligned_core::{
    Command, CommandError, Exposure, MachineId, MachineState, Percent, RoomId, Sim, Work,
};

const MINUTE: u64 = 600;
const ORACLE: MachineId = MachineId(0);
const DREAMER: MachineId = MachineId(6);

fn jammed_basement() -> Sim {
    let mut sim = Sim::basement(7);
    sim.run(MINUTE);
    sim
}

fn residue_in(sim: &Sim, room: RoomId) -> Exposure {
    let machines = sim
        .layout()
        .machine_ids()
        .filter(|&id| sim.layout()[id].room == room);
    machines.map(|id| sim.residue(id).quantity).sum()
}

#[test]
fn the_basement_tells_one_story_from_the_first_minute_for_hours() {
    let mut sim = jammed_basement();
    let layout = sim.layout().clone();
    while sim.tick() < 180 * MINUTE {
        assert_eq!(sim.machine_state(ORACLE), MachineState::Overloaded);
        assert_eq!(sim.queue(ORACLE).share, 1.0);
        let route = sim.chosen_route(ORACLE);
        let stuck = sim.work_in_flight(route);
        assert_eq!((stuck.amount, stuck.rate), (1.0, 0.0));
        assert_eq!(sim.sink(layout[route].sink).share, 1.0);
        assert_eq!(sim.machine_state(DREAMER), MachineState::Idle);

        for (id, rate) in (1..=5).map(MachineId).zip([0.7, 0.58, 0.2, 0.9, 0.45]) {
            assert_eq!(sim.machine_state(id), MachineState::Working);
            assert!((0.09..=0.3).contains(&sim.queue(id).share));
            assert!((sim.work_in_flight(sim.chosen_route(id)).rate - rate).abs() < 0.02);
        }
        let worst = layout[ORACLE].room;
        for room in layout.room_ids().filter(|&room| room != worst) {
            assert!(residue_in(&sim, worst) > residue_in(&sim, room) * 2);
        }
        assert!(layout.machine_ids().all(|id| sim.residue(id).share < 0.98));
        sim.run(37);
    }
}

#[test]
fn rerouting_clears_the_jam_and_the_old_route_drains() {
    let mut sim = jammed_basement();
    let [old, new] = sim.layout()[ORACLE].routes;
    sim.command(ORACLE, Command::Reroute(new)).unwrap();
    assert_eq!(sim.chosen_route(ORACLE), new);
    assert!(sim.work_in_flight(old).amount > 0.95);
    sim.run(MINUTE);
    assert_eq!(sim.work_in_flight(old).quantity, Work::ZERO);
    for _ in 0..10 {
        assert!(
            sim.layout()
                .machine_ids()
                .all(|id| sim.queue(id).share < 0.35)
        );
        sim.run(MINUTE);
    }
}

#[test]
fn throttling_to_a_half_clears_the_jam() {
    let mut sim = jammed_basement();
    sim.command(ORACLE, Command::Throttle(Percent(50))).unwrap();
    sim.run(MINUTE);
    assert_eq!(sim.machine_state(ORACLE), MachineState::Working);
    assert!(sim.queue(ORACLE).share < 0.3);
    assert!(sim.emission(ORACLE).share < 0.5);
    assert!(sim.work_in_flight(sim.chosen_route(ORACLE)).rate > 0.3);
}

#[test]
fn work_takes_time_to_reach_its_sink() {
    let mut sim = Sim::basement(7);
    let route = sim.layout()[sim.chosen_route(ORACLE)].clone();
    while sim.sink(route.sink).share < 0.01 && sim.tick() < MINUTE {
        sim.step();
    }
    let seconds = sim.tick() as f32 / Sim::TICKS_PER_SECOND as f32;
    assert!((seconds - route.length() / 0.9).abs() < 2.0, "{seconds} s");
}

#[test]
fn work_extent_follows_the_front_and_then_the_tail() {
    let mut sim = Sim::basement(7);
    let [first, second] = sim.layout()[ORACLE].routes;
    for (tick, route, start, end) in [
        (0, first, 0.0, 0.0),
        (20, first, 0.0, 0.3656),
        (40, first, 0.0, 0.776),
        (MINUTE, first, 0.0, 1.0),
        (660, first, 0.2527, 1.0),
        (660, second, 0.0, 0.627),
        (720, first, 0.6806, 1.0),
        (900, first, 0.0, 0.0),
        (900, second, 0.0, 1.0),
    ] {
        sim.run(tick - sim.tick());
        let extent = sim.work_extent(route);
        assert!(
            (extent.start - start).abs() < 1e-3 && (extent.end - end).abs() < 1e-3,
            "{route} at tick {tick}: {extent:?}, expected {start} to {end}"
        );
        if tick == MINUTE {
            sim.command(ORACLE, Command::Reroute(second)).unwrap();
        }
    }
}

#[test]
fn a_machine_takes_four_seconds_to_stop_or_boot_and_leaves_its_residue() {
    let (mut sim, id) = (jammed_basement(), MachineId(4));
    sim.command(id, Command::Stop).unwrap();
    sim.run(20);
    assert_eq!(
        sim.machine_state(id),
        MachineState::ShuttingDown { progress: 0.5 }
    );
    sim.run(20);
    assert_eq!(sim.machine_state(id), MachineState::Off);
    assert_eq!(sim.emission(id).quantity, Exposure::ZERO);
    assert!(sim.residue(id).share > 0.4);

    sim.command(id, Command::Start).unwrap();
    sim.run(10);
    assert_eq!(
        sim.machine_state(id),
        MachineState::Booting { progress: 0.25 }
    );
    sim.run(30);
    assert_eq!(sim.machine_state(id), MachineState::Working);
}

#[test]
fn impossible_commands_are_refused_with_the_reason() {
    let mut sim = Sim::basement(7);
    let (missing, high, foreign) = (MachineId(7), Percent(101), sim.chosen_route(DREAMER));
    sim.command(DREAMER, Command::Stop).unwrap();
    for (machine, command, error) in [
        (missing, Command::Stop, CommandError::NoSuchMachine(missing)),
        (
            ORACLE,
            Command::Throttle(high),
            CommandError::ThrottleTooHigh(high),
        ),
        (ORACLE, Command::Start, CommandError::NotOff),
        (
            ORACLE,
            Command::Reroute(foreign),
            CommandError::ForeignRoute(foreign),
        ),
        (DREAMER, Command::Stop, CommandError::NotRunning),
        (DREAMER, Command::Start, CommandError::NotOff),
    ] {
        assert_eq!(sim.command(machine, command), Err(error));
    }
}

#[test]
fn trails_grow_at_the_end_fade_in_place_and_drop_from_the_front() {
    for person in Sim::basement(7).layout().person_ids() {
        let mut sim = Sim::basement(7);
        let mut strongest = 0.0_f32;
        for _ in 0..5 * MINUTE {
            let before: Vec<_> = sim.carrier_trail(person).collect();
            sim.step();
            let after: Vec<_> = sim.carrier_trail(person).collect();
            let dropped = before
                .first()
                .is_some_and(|first| first.position != after[0].position);
            assert!(!dropped || before[0].strength < 0.01);
            let kept = &before[usize::from(dropped)..];
            for (was, is) in kept.iter().zip(&after) {
                assert!(is.position == was.position && is.strength <= was.strength);
            }
            if let ([.., last], [new]) = (kept, &after[kept.len()..]) {
                assert_eq!(new.position, sim.pose(person).position);
                assert!((0.3..0.76).contains(&last.position.distance(new.position)));
                strongest = strongest.max(new.strength);
            }
        }
        assert!(strongest > 0.1, "{person} leaves no more than {strongest}");
    }
}

#[test]
fn a_generated_floor_stays_varied() {
    let mut sim = Sim::with_machines(140, 3).unwrap();
    sim.run(30 * MINUTE);
    let layout = sim.layout();
    let residues: HashSet<_> = layout
        .room_ids()
        .map(|room| residue_in(&sim, room))
        .collect();
    assert_eq!(residues.len(), layout.rooms.len());
    let count = |state| {
        layout
            .machine_ids()
            .filter(|&id| sim.machine_state(id) == state)
            .count()
    };
    assert!(count(MachineState::Working) > 90);
    assert!(count(MachineState::Overloaded) > 3 && count(MachineState::Idle) > 3);
}

#[test]
fn the_seed_changes_the_game() {
    let poses = |seed| {
        let sim = Sim::basement(seed);
        sim.layout()
            .person_ids()
            .map(|id| sim.pose(id))
            .collect::<Vec<_>>()
    };
    assert_ne!(poses(1), poses(2));
}
