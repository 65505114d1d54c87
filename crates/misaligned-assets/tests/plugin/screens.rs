use bevy::{camera::primitives::Aabb, prelude::*};
use misaligned_assets::{terminal::*, *};

use crate::world::*;

fn showing(text: &str) -> TerminalScreen {
    TerminalScreen {
        size: Size::clamped(20, 6),
        stack: Stack::over_content([]),
        content: Content::from_text(text),
        ..default()
    }
}

/// The grids drawn in each frame of one second.
fn grids(app: &mut App) -> Vec<u32> {
    (0..60).map(|_| run(app, 1).grids).collect()
}

#[test]
fn identical_screens_share_one_grid_until_one_of_them_changes() {
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 3.0));
    let screens: Vec<Entity> = app
        .world_mut()
        .spawn_batch(vec![showing("same"); 10])
        .collect();
    assert_eq!(run(&mut app, 2).grids, 1);
    app.world_mut()
        .entity_mut(screens[0])
        .insert(showing("other"));
    assert_eq!(run(&mut app, 2).grids, 2);
    app.world_mut()
        .entity_mut(screens[0])
        .remove::<TerminalScreen>();
    assert_eq!(run(&mut app, 2).grids, 1);
}

#[test]
fn a_screen_is_drawn_less_often_with_distance_and_never_out_of_view() {
    for (x, height, expected) in [
        (0.0, 3.0, 60..=60),
        (0.0, 15.0, 5..=6),
        (0.0, 40.0, 0..=1),
        (50.0, 3.0, 0..=0),
    ] {
        let mut app = bare_app();
        app.world_mut().spawn(above(x, height));
        app.world_mut().spawn((showing("text"), Aabb::default()));
        run(&mut app, 2);
        let drawn: u32 = grids(&mut app).iter().sum();
        assert!(expected.contains(&drawn), "{drawn} from {height} m");
    }
}

#[test]
fn a_thousand_far_screens_cost_a_few_grids_a_frame() {
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 40.0));
    app.world_mut()
        .spawn_batch((0..1000).map(|number| showing(&number.to_string())));
    assert_eq!(grids(&mut app), [6; 60]);
}

#[test]
fn a_bad_stack_leaves_its_screen_dark_and_the_others_running() {
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 3.0));
    let stack = Stack::new([Layer::named("rain").unwrap().with("no-such-parameter", 1.0)]);
    app.world_mut()
        .spawn_batch([TerminalScreen { stack, ..default() }, showing("fine")]);
    assert_eq!(run(&mut app, 2).grids, 1);
}

#[test]
fn screens_with_different_histories_share_a_grid_again_after_their_inputs_become_equal() {
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 3.0));
    let screens = ["a", "b", "b", "same"].map(|text| app.world_mut().spawn(showing(text)).id());
    assert_eq!(run(&mut app, 2).grids, 3);
    for screen in screens {
        app.world_mut().entity_mut(screen).insert(showing("same"));
    }
    assert_eq!(run(&mut app, 2).grids, 3);
    assert_eq!(run(&mut app, 70).grids, 1);
}

#[test]
fn screens_past_the_cell_memory_are_reported_and_not_drawn_in_full() {
    let mut app = bare_app();
    app.world_mut().spawn(above(0.0, 3.0));
    // One takes 8.3 MiB of the 64.
    let create_large_screen = |index: u32| TerminalScreen {
        size: Size::clamped(1000, 500),
        ..showing(&index.to_string())
    };
    app.world_mut().spawn_batch((0..7).map(create_large_screen));
    assert_eq!(run(&mut app, 2).warning, None);
    let eighth = app.world_mut().spawn(create_large_screen(7)).id();
    let warning = run(&mut app, 2).warning.unwrap();
    assert_eq!(warning.kind, WarningKind::CellMemory);
    assert!(warning.message.contains("67 MiB"), "{warning}");
    app.world_mut().despawn(eighth);
    assert_eq!(run(&mut app, 2).warning, None);
}
