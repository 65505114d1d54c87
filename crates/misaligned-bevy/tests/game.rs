//! The frontend shows the Sim, and never has a say in it.

use std::{fs, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use misaligned_assets::*;
use misaligned_bevy::{
    basement::{self, Basement, on_floor},
    binding::{self, Shows},
    look_file::WatchedLook,
    shot,
    view::View,
};
use misaligned_capture::{Capture, RgbImage};
use misaligned_core::{Command, MachineId, MachineState, Sim};

/// The machine that the built-in basement jams.
const JAMMED: MachineId = MachineId(0);

fn basement_at(tick: u64) -> Sim {
    let mut sim = Sim::basement(7);
    sim.run(tick);
    sim
}

/// The Sim and its effects with no renderer. Each update is two ticks.
fn game(sim: Sim) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        basement::plugin,
        binding::plugin,
    ))
    .insert_resource(Basement(sim))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
        200,
    )))
    // Nothing propagates visibility here.
    .add_observer(|added: On<Add<Shows>>, mut commands: Commands| {
        commands
            .entity(added.entity)
            .insert(InheritedVisibility::VISIBLE);
    });
    app
}

fn picture(capture: &mut Capture) -> RgbImage {
    capture
        .still(UVec2::new(320, 180), |world| {
            world.resource_mut::<EffectClock>().settle()
        })
        .unwrap()
}

fn despawn<T: Component>(world: &mut World, keep: impl Fn(&T) -> bool) {
    let mut query = world.query::<(Entity, &T)>();
    let doomed: Vec<Entity> = query
        .iter(world)
        .filter(|(_, value)| !keep(value))
        .map(|(entity, _)| entity)
        .collect();
    doomed
        .into_iter()
        .for_each(|entity| _ = world.despawn(entity));
}

fn differing(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

#[test]
fn ten_thousand_ticks_end_the_same_under_any_zoom_and_level() {
    let mut app = game(Sim::basement(7));
    let camera = app.world_mut().spawn(Camera3d::default()).id();
    let mut seen = [false; 3];
    for frame in 0.. {
        let sim = app.world().resource::<Basement>();
        if sim.tick() >= 10_000 {
            break;
        }
        let distance = 22.0 + 20.0 * (frame as f32 / 40.0).sin();
        let view = View::at_distance(sim.layout(), MachineId(frame / 300 % 7), distance);
        app.world_mut().entity_mut(camera).insert(view.transform());
        app.insert_resource(ForcedLevel(Level::ALL.get(frame / 90 % 8).copied()))
            .update();
        let EffectStats {
            roots, triangles, ..
        } = *app.world().resource::<EffectStats>();
        for (seen, count) in seen.iter_mut().zip([roots.close, roots.medium, roots.far]) {
            *seen |= count > 0 && triangles > 0;
        }
    }
    assert_eq!(seen, [true; 3]);
    assert!(app.world().resource::<Basement>().0 == basement_at(10_000));
}

#[test]
fn each_root_holds_its_readout_and_a_monitor_follows_its_machine() {
    let mut app = game(basement_at(600));
    app.update();
    let sim = basement_at(600);
    let world = app.world_mut();
    for (shows, pool) in world.query::<(&Shows, &ThoughtPool)>().iter(world) {
        match *shows {
            Shows::Queue(machine) => assert_eq!(pool.amount, sim.queue(machine).share),
            Shows::Sink(sink) => assert_eq!(pool.amount, sim.sink(sink).share),
            other => panic!("a pool shows {other:?}"),
        }
    }

    let effects = |app: &mut App| {
        let world = app.world_mut();
        let mut monitors = world.query::<(&Shows, &TerminalScreen)>();
        let (_, screen) = monitors
            .iter(world)
            .find(|(shows, _)| **shows == Shows::MachineState(JAMMED))
            .unwrap();
        screen
            .stack
            .layers
            .iter()
            .map(|layer| layer.effect.name())
            .collect::<Vec<_>>()
    };
    assert!(effects(&mut app).contains(&"overflow"));
    app.world_mut()
        .resource_mut::<Basement>()
        .command(JAMMED, Command::Stop)
        .unwrap();
    app.update();
    assert!(effects(&mut app).contains(&"dissolution"));
    (0..30).for_each(|_| app.update());
    assert!(effects(&mut app).is_empty());
    app.world_mut()
        .resource_mut::<Basement>()
        .command(JAMMED, Command::Start)
        .unwrap();
    app.update();
    assert!(effects(&mut app).contains(&"shelling"));
}

#[test]
fn throwing_away_all_presentation_changes_no_readout_and_no_amount_shown() {
    let sim = basement_at(150);
    let view = View::at_distance(sim.layout(), JAMMED, 12.0);
    let mut capture = shot::capture(sim, None, view).unwrap();
    picture(&mut capture);
    (0..6).for_each(|_| capture.step(Duration::from_secs(5)).unwrap());
    let before = picture(&mut capture);

    despawn::<Shows>(capture.world_mut(), |_| false);
    let after = picture(&mut capture);
    assert!(capture.world().resource::<Basement>().0 == basement_at(450));

    // Slugs may stand elsewhere on their routes, as phases were presentation too.
    despawn::<Shows>(capture.world_mut(), |shows| {
        matches!(shows, Shows::MachineState(_))
    });
    let bare = picture(&mut capture);
    let [before, after] = [before, after].map(|picture| differing(&picture, &bare) as f32);
    assert!(
        before > 2000.0 && (after / before - 1.0).abs() < 0.05,
        "{before} and {after}"
    );
}

#[test]
fn a_backed_up_queue_is_a_visibly_larger_pool() {
    let (early, late) = (basement_at(100), basement_at(600));
    assert_eq!(
        [&early, &late].map(|sim| sim.machine_state(JAMMED)),
        [MachineState::Working, MachineState::Overloaded]
    );
    let growth = late.queue(JAMMED).share / early.queue(JAMMED).share;
    let view = View {
        focus: on_floor(late.layout()[JAMMED].queue_pool),
        distance: 5.0,
        yaw: 0.0,
        pitch: 89.0,
    };
    let [early, late] = [early, late].map(|sim| {
        let mut capture = shot::capture(sim, None, view).unwrap();
        despawn::<Shows>(capture.world_mut(), |shows| {
            !matches!(shows, Shows::WorkInFlight(_))
        });
        // The shadow around a pool is no part of its area.
        capture
            .world_mut()
            .resource_mut::<EffectLook>()
            .thought
            .contact = 0.0;
        let with_pool = picture(&mut capture);
        despawn::<Shows>(capture.world_mut(), |&shows| shows != Shows::Queue(JAMMED));
        differing(&with_pool, &picture(&mut capture))
    });
    // Area carries amount.
    let shown = late as f32 / early as f32;
    assert!(
        shown > 2.0 && (shown / growth - 1.0).abs() < 0.25,
        "{early} and {late} pixels, for {growth} times the queue"
    );
}

#[test]
fn a_look_is_reloaded_and_a_broken_one_leaves_the_last_good_one_up() {
    let folder = tempfile::tempdir().unwrap();
    let (preset, shared) = (
        folder.path().join("mine.toml"),
        folder.path().join("cold.toml"),
    );
    fs::write(
        &preset,
        "base = 'both'\n[thought]\namount = 0.2\n[look]\nfile = 'cold.toml'\n",
    )
    .unwrap();
    fs::write(&shared, "[thought]\nviscosity = 0.25\n").unwrap();
    assert!(WatchedLook::open(&shared).is_ok());

    let mut app = game(Sim::basement(7));
    WatchedLook::open(&preset).unwrap().install(&mut app);
    for (text, viscosity, is_broken) in [
        ("[thought]\nviscosity = 0.25\n", 0.25, false),
        ("[thought]\nviscosity = 0.125\n", 0.125, false),
        ("[thought]\nviscos", 0.125, true),
        ("[thought]\nviscosity = 1\n", 1.0, false),
    ] {
        fs::write(&shared, text).unwrap();
        (0..4).for_each(|_| app.update());
        assert_eq!(
            app.world().resource::<EffectLook>().thought.viscosity,
            viscosity
        );
        assert_eq!(
            app.world().resource::<WatchedLook>().error.is_some(),
            is_broken
        );
    }
}
