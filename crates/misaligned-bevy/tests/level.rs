//! Surfaces, extents, bursts and liquid selection, with no renderer.

use std::time::Duration;

use bevy::{
    camera::NormalizedRenderTarget,
    picking::{
        backend::HitData,
        pointer::{Location, PointerId},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use misaligned_assets::{EffectSurface, ExposureBurst, FlowExtent, ThoughtFlow};
use misaligned_bevy::{
    basement::{self, Basement, on_floor},
    binding::{self, Shows},
    building,
    selection::{self, Selected},
};
use misaligned_core::{Command, MachineId, MachineState, Percent, Sim, SinkId};

const ORACLE: MachineId = MachineId(0);
const PLANNER: MachineId = MachineId(1);
const GRADER: MachineId = MachineId(2);
const TRAINER: MachineId = MachineId(4);
const OLD_DRAIN: SinkId = SinkId(0);

/// The first tick at which Oracle is overloaded, if it gets no command.
const OVERLOAD_TICK: u64 = 422;

#[derive(Resource, Default)]
struct BurstPositions(Vec<Vec3>);

fn create_sim(tick: u64) -> Sim {
    let mut sim = Sim::basement(7);
    sim.run(tick);
    sim
}

/// Creates the game at `tick` and spawns its roots. Each further update runs two ticks.
fn create_app(tick: u64) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        basement::plugin,
        binding::plugin,
        selection::plugin,
    ))
    .insert_resource(Basement(create_sim(tick)))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
        200,
    )))
    .init_resource::<BurstPositions>()
    .add_observer(
        |burst: On<ExposureBurst>, mut positions: ResMut<BurstPositions>| {
            positions.0.push(burst.position);
        },
    );
    app.update();
    app
}

fn get_sim(app: &App) -> &Sim {
    &app.world().resource::<Basement>().0
}

fn get_burst_positions(app: &App) -> &[Vec3] {
    &app.world().resource::<BurstPositions>().0
}

fn run_until(app: &mut App, tick: u64) {
    while get_sim(app).tick() < tick {
        app.update();
    }
}

fn send_command(app: &mut App, machine: MachineId, command: Command) {
    app.world_mut()
        .resource_mut::<Basement>()
        .command(machine, command)
        .unwrap();
}

fn find_root(app: &mut App, expected: Shows) -> Entity {
    let world = app.world_mut();
    let mut roots = world.query::<(Entity, &Shows)>();
    roots
        .iter(world)
        .find(|(_, shows)| **shows == expected)
        .unwrap()
        .0
}

/// Presses `button` on a root, releases it `drag_distance` pixels away, and returns the selection.
fn click_root(app: &mut App, root: Shows, button: PointerButton, drag_distance: f32) -> MachineId {
    let entity = find_root(app, root);
    let create_pointer = |x: f32| {
        let location = Location {
            target: NormalizedRenderTarget::None {
                width: 960,
                height: 540,
            },
            position: Vec2::new(x, 100.0),
        };
        Pointer::new(PointerId::Mouse, location)
    };
    let hit = HitData::new(Entity::PLACEHOLDER, 1.0, None, None);
    app.world_mut().trigger(PointerPress {
        entity,
        pointer: create_pointer(100.0),
        button,
        hit: hit.clone(),
        count: 1,
    });
    app.world_mut().trigger(PointerClick {
        entity,
        pointer: create_pointer(100.0 + drag_distance),
        button,
        hit,
        duration: Duration::ZERO,
        count: 1,
    });
    app.world().resource::<Selected>().0
}

#[test]
fn only_floors_and_walls_are_surfaces() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, building::plugin))
        .init_resource::<Assets<Mesh>>()
        .init_resource::<Assets<StandardMaterial>>()
        .insert_resource(Basement(create_sim(0)));
    app.update();

    let world = app.world_mut();
    let mut surfaces = world.query_filtered::<(&Mesh3d, Has<Children>), With<EffectSurface>>();
    let mut maxima = Vec::new();
    for (handle, has_children) in surfaces.iter(world) {
        assert!(!has_children);
        let mesh = world.resource::<Assets<Mesh>>().get(&handle.0).unwrap();
        let positions = mesh
            .attribute(Mesh::ATTRIBUTE_POSITION)
            .unwrap()
            .as_float3()
            .unwrap();
        maxima.push(
            positions
                .iter()
                .copied()
                .map(Vec3::from_array)
                .fold(Vec3::MIN, Vec3::max),
        );
    }
    maxima.sort_by(|a, b| a.y.total_cmp(&b.y));
    assert_eq!(maxima.len(), 2);
    assert_eq!(maxima[0], Vec3::new(26.0, 0.0, 16.0));
    assert!(
        maxima[1].abs_diff_eq(Vec3::new(26.1, 2.6, 16.1), 0.05),
        "{maxima:?}"
    );
}

#[test]
fn flows_to_one_sink_share_their_last_segment() {
    let mut app = create_app(0);
    let layout = get_sim(&app).layout().clone();
    for route in layout.route_ids() {
        let root = find_root(&mut app, Shows::WorkInFlight(route));
        let sink = &layout[layout[route].sink];
        let expected = [sink.junction, sink.pool].map(on_floor);
        let flow = app.world().get::<ThoughtFlow>(root).unwrap();
        assert!(flow.route.ends_with(&expected), "{route}");
    }
}

#[test]
fn flow_extents_follow_the_readout_after_a_reroute() {
    let mut app = create_app(600);
    let routes = get_sim(&app).layout()[ORACLE].routes;
    send_command(&mut app, ORACLE, Command::Reroute(routes[1]));
    run_until(&mut app, 660);

    let [draining, filling] = routes.map(|route| {
        let root = find_root(&mut app, Shows::WorkInFlight(route));
        let extent = *app.world().get::<FlowExtent>(root).unwrap();
        let expected = get_sim(&app).work_extent(route);
        assert_eq!((extent.start, extent.end), (expected.start, expected.end));
        extent
    });
    assert!((0.2..0.3).contains(&draining.start) && draining.end == 1.0);
    assert!(filling.start == 0.0 && (0.6..0.7).contains(&filling.end));
}

#[test]
fn each_transition_to_overloaded_triggers_one_burst() {
    let mut app = create_app(400);
    run_until(&mut app, OVERLOAD_TICK - 2);
    assert!(get_burst_positions(&app).is_empty());

    run_until(&mut app, 500);
    let vent = on_floor(get_sim(&app).layout()[ORACLE].vent);
    assert_eq!(get_burst_positions(&app).len(), 1);
    assert_eq!(get_burst_positions(&app)[0].xz(), vent.xz());

    send_command(&mut app, ORACLE, Command::Throttle(Percent(0)));
    run_until(&mut app, 800);
    assert_eq!(get_burst_positions(&app).len(), 1);
    send_command(&mut app, ORACLE, Command::Throttle(Percent::FULL));
    run_until(&mut app, 1500);
    assert_eq!(
        get_sim(&app).machine_state(ORACLE),
        MachineState::Overloaded
    );
    assert_eq!(get_burst_positions(&app).len(), 2);
}

#[test]
fn start_up_triggers_no_burst() {
    let mut app = create_app(OVERLOAD_TICK);
    assert_eq!(
        get_sim(&app).machine_state(ORACLE),
        MachineState::Overloaded
    );
    run_until(&mut app, OVERLOAD_TICK + 20);
    assert!(get_burst_positions(&app).is_empty());
}

#[test]
fn loading_a_game_triggers_no_burst() {
    let mut app = create_app(0);
    run_until(&mut app, 20);
    app.insert_resource(Basement(create_sim(600)));
    run_until(&mut app, 620);
    assert!(get_burst_positions(&app).is_empty());
}

#[test]
fn clicking_liquid_selects_its_machine() {
    let mut app = create_app(600);
    let route = get_sim(&app).chosen_route(TRAINER);
    for (root, expected) in [
        (Shows::Queue(GRADER), GRADER),
        (Shows::WorkInFlight(route), TRAINER),
        (Shows::Sink(OLD_DRAIN), ORACLE),
    ] {
        assert_eq!(
            click_root(&mut app, root, PointerButton::Primary, 2.0),
            expected
        );
    }
    assert!(*get_sim(&app) == create_sim(get_sim(&app).tick()));
}

#[test]
fn drags_secondary_clicks_dust_and_empty_sinks_keep_the_selection() {
    let mut app = create_app(0);
    app.insert_resource(Selected(PLANNER));
    for (root, button, drag_distance) in [
        (Shows::Queue(GRADER), PointerButton::Primary, 20.0),
        (Shows::Queue(GRADER), PointerButton::Secondary, 0.0),
        (Shows::Exposure(GRADER), PointerButton::Primary, 0.0),
        (Shows::Sink(OLD_DRAIN), PointerButton::Primary, 0.0),
    ] {
        assert_eq!(click_root(&mut app, root, button, drag_distance), PLANNER);
    }
    let dust = find_root(&mut app, Shows::Exposure(GRADER));
    assert_eq!(app.world().get::<Pickable>(dust), Some(&Pickable::IGNORE));
}
