use std::fs;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    winit::WinitPlugin,
};
use misaligned_assets::*;

use crate::{
    alone::{HEAP, alone},
    world::*,
};

#[test]
fn bad_inputs_are_left_as_they_are_and_harm_no_other_root() {
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 4.0));
    app.world_mut().spawn(ThoughtPool::new(0.5));
    let alone = run(&mut app, 1).triangles;

    let too_many = ThoughtFlow {
        route: (0..4097).map(|i| Vec3::X * i as f32 * 0.01).collect(),
        ..flow(&[], 0.5)
    };
    app.world_mut().spawn_batch([
        too_many,
        flow(&[], 0.5),
        flow(&[[0.0; 3]; 3], 0.5),
        flow(&[[0.0; 3], [2e4, 0.0, 0.0]], 0.5),
    ]);
    app.world_mut().spawn((
        ThoughtPool::new(1.0),
        Transform::from_xyz(f32::NAN, 0.0, 0.0),
    ));
    app.world_mut().spawn(ThoughtPool::new(f32::NAN));
    let overfull = app.world_mut().spawn(ThoughtPool::new(7.0)).id();

    assert_eq!(run(&mut app, 5).triangles, 2 * alone);
    assert_eq!(
        app.world().get::<ThoughtPool>(overfull).unwrap().amount,
        7.0
    );
}

#[test]
fn readouts_and_routes_share_one_bake_and_the_cache_is_bounded() {
    let mut app = bare_app();
    let baked = |app: &mut App| loop {
        let stats = run(app, 1);
        if !stats.baking {
            break stats.bakes;
        }
    };
    app.world_mut().spawn(above(0.0, 4.0));
    let root = app.world_mut().spawn_empty().id();
    baked(&mut app);
    for step in 0..200 {
        let share = step as f32 / 200.0;
        app.world_mut().entity_mut(root).insert(ThoughtFlow {
            amount: share,
            ..flow(&[[-2.0, 0.0, share], [2.0, 0.0, 0.0]], share)
        });
        assert!(!run(&mut app, 1).baking);
    }
    assert_eq!(baked(&mut app), 1);

    let counts = [1.0, 1.2, 1.4, 1.6, 1.8].map(|lobe| {
        app.world_mut().resource_mut::<EffectLook>().thought.sheet = SheetLook {
            lobe,
            cell: 0.25,
            frames: 8,
            ..default()
        };
        baked(&mut app)
    });
    assert_eq!(counts, [2, 3, 4, 4, 4]);
}

#[test]
fn the_clock_follows_virtual_time_at_its_own_speed() {
    let mut app = bare_app();
    let seconds = |app: &App| app.world().resource::<EffectClock>().seconds();
    run(&mut app, 1);
    app.world_mut().resource_mut::<EffectClock>().seek(100.0);
    app.world_mut().resource_mut::<EffectClock>().speed = 0.5;
    run(&mut app, 60);
    assert!((seconds(&app) - 100.5).abs() < 1e-4);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    run(&mut app, 60);
    assert!((seconds(&app) - 100.5).abs() < 1e-4);
}

#[test]
fn a_look_file_sets_the_look() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("cold.look.toml"),
        "[thought]\nviscosity = 0.125\n",
    )
    .unwrap();
    let file_path = folder.path().to_string_lossy().into();
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin {
            file_path,
            ..default()
        },
        MaterialEffectsPlugin,
    ));
    let file = app.world().load_asset("cold.look.toml");
    app.insert_resource(LookFile(file.clone()));
    while !app.world().resource::<AssetServer>().is_loaded(&file) {
        assert!(
            !app.world()
                .resource::<AssetServer>()
                .load_state(&file)
                .is_failed()
        );
        app.update();
    }
    app.update();
    assert_eq!(
        app.world().resource::<EffectLook>().thought.viscosity,
        0.125
    );

    // An editor truncates a file before it writes it.
    fs::write(folder.path().join("cold.look.toml"), "").unwrap();
    let server = app.world().resource::<AssetServer>().clone();
    server.reload("cold.look.toml");
    let viscosity = |app: &App| app.world().resource::<EffectLook>().thought.viscosity;
    while !server.load_state(&file).is_failed() {
        app.update();
        assert_eq!(viscosity(&app), 0.125);
    }

    // A look that has never set a value is the default one.
    fs::write(folder.path().join("default.look.toml"), "version = 1").unwrap();
    let file = server.load("default.look.toml");
    app.insert_resource(LookFile(file.clone()));
    while viscosity(&app) != EffectLook::default().thought.viscosity {
        assert!(!server.load_state(&file).is_failed());
        app.update();
    }
}

#[test]
fn with_no_render_backend_the_plugin_builds_and_updates() {
    let no_backend = RenderPlugin {
        render_creation: WgpuSettings {
            backends: None,
            ..default()
        }
        .into(),
        ..default()
    };
    let mut app = App::new();
    let plugins = DefaultPlugins
        .set(no_backend)
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    app.add_plugins((plugins, MaterialEffectsPlugin));
    app.finish();
    app.world_mut().spawn(above(0.0, 4.0));
    app.world_mut().spawn((ThoughtPool::new(0.5), dust()));
    assert_eq!(counts(&run(&mut app, 3)), [1, 0, 0]);
}

#[test]
fn each_bad_root_is_named_in_one_warning() {
    let Some(output) = alone("inputs::each_bad_root_is_named_in_one_warning") else {
        App::new().add_plugins(LogPlugin::default());
        let mut app = bare_app();
        let world = app.world_mut();
        world.spawn(above(0.0, 4.0));
        world.spawn((
            ThoughtPool::new(0.5),
            flow(&[[0.0; 3], [1.0, 0.0, 0.0]], 0.5),
            dust(),
        ));
        let long_trail = trail((0..4096).map(|index| [index as f32 * 90.0, 0.0, 0.0]));
        let lost = EffectPhase {
            flow: PhaseAnchor {
                time: 0.0,
                travel: f64::INFINITY,
            },
            ..default()
        };
        for root in [
            world.spawn(ThoughtPool::new(-1.0)).id(),
            world
                .spawn(flow(&[[f32::NAN; 3], [0.0; 3]], f32::INFINITY))
                .id(),
            world.spawn((flow(&[[0.0; 3], [1.0; 3]], 0.5), lost)).id(),
            world
                .spawn(ExposureDust {
                    wind: Vec3::splat(1e30),
                    ..dust()
                })
                .id(),
            world.spawn(long_trail).id(),
        ] {
            println!("bad: {root}");
        }
        run(&mut app, 30);
        return;
    };
    let bad: Vec<&str> = output
        .lines()
        .filter_map(|line| Some(line.split_once("bad: ")?.1))
        .collect();
    assert_eq!(
        (bad.len(), output.matches("WARN").count()),
        (5, 5),
        "{output}"
    );
    assert!(
        bad.iter()
            .all(|root| output.contains(&format!("effect root {root}:"))),
        "{output}"
    );
}

#[test]
fn ten_thousand_frames_of_changing_readouts_neither_grow_nor_jump() {
    if alone("inputs::ten_thousand_frames_of_changing_readouts_neither_grow_nor_jump").is_some() {
        return;
    }
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 5.0));
    let root = app.world_mut().spawn_empty().id();
    let fastest = f64::from(ThoughtLook::default().speed) * FRAME.as_secs_f64();
    let (mut travel, mut halfway) = (0.0, 0);
    for frame in 0..10_000 {
        let [amount, rate] = [0.037, 0.011].map(|pace| 0.5 + 0.5 * (pace * frame as f32).sin());
        let flow = ThoughtFlow {
            amount,
            ..flow(&[[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]], rate)
        };
        let dust = ExposureDust {
            amount,
            emission: rate,
            ..dust()
        };
        app.world_mut()
            .entity_mut(root)
            .insert((flow, dust, ThoughtPool::new(amount)));
        assert!(run(&mut app, 1).bakes <= 1);

        let now = app.world().get::<EffectPhase>(root).unwrap().flow.travel;
        assert!(
            (0.0..=1.001 * fastest).contains(&(now - travel)),
            "frame {frame}"
        );
        travel = now;
        if frame == 5000 {
            halfway = HEAP.allocated();
        }
    }
    assert!(travel > 4000.0 * fastest);
    assert!(
        HEAP.allocated() < halfway + (64 << 10),
        "{halfway} bytes grew to {}",
        HEAP.allocated()
    );
}
