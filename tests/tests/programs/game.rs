use std::{env, process::Command};

use misaligned_capture::Difference;

use crate::{
    errors::fails,
    program::{Desk, Run, json_lines, repository},
    xvfb::Window,
};

fn game(desk: &Desk, line: &str) -> Command {
    let mut command = desk.command("misaligned-bevy");
    command.args(line.split_whitespace());
    command
}

/// `scripts/shots` writes the references.
#[test]
fn its_shots_repeat_and_match_their_references_at_each_level() {
    let desk = Desk::new();
    for (level, distance) in [("close", 4.5), ("medium", 14.0), ("far", 34.0)] {
        let stats = json_lines(
            &game(
                &desk,
                &format!("shot -o {level}.png --distance {distance} --stats"),
            )
            .succeeds(),
        );
        let finest = ["close", "medium", "far"]
            .into_iter()
            .find(|level| stats[0]["roots"][level] != 0);
        assert_eq!(finest, Some(level));

        let reference = image::open(repository().join(format!("shots/basement_{level}.png")))
            .unwrap()
            .into_rgb8();
        let difference =
            Difference::between(&reference, &desk.picture(&format!("{level}.png"))).unwrap();
        assert!(
            !difference.is_visible(),
            "{level} changed by {}",
            difference.worst_patch
        );
    }
    game(&desk, "shot -o again.png --distance 14").succeeds();
    assert!(desk.bytes("again.png") == desk.bytes("medium.png"));
}

#[test]
fn a_look_saved_by_the_lab_changes_a_generated_floor() {
    let desk = Desk::new();
    desk.write("red.toml", "[look.thought]\nivory = '#FF0000'\n");
    desk.write("saved.toml", desk.lab("show red.toml").succeeds());
    let options = "--machines 30 --size 160x90 --distance 6";
    game(&desk, &format!("shot -o usual.png {options}")).succeeds();
    game(
        &desk,
        &format!("--look saved.toml shot -o red.png {options}"),
    )
    .succeeds();
    let reds = |name| {
        desk.picture(name)
            .pixels()
            .filter(|pixel| pixel[0] > 180 && pixel[1] < 110)
            .count()
    };
    assert!(reds("red.png") > reds("usual.png") + 30);
}

#[test]
fn bad_input_and_a_missing_display_each_give_one_message() {
    let desk = Desk::new();
    desk.write("look.toml", "[thought]\nviscocity = 1\n");
    fails(
        &mut game(&desk, "--look look.toml"),
        2,
        &["look.toml:2", "viscosity"],
    );
    fails(&mut game(&desk, "--look none.toml"), 2, &["none.toml"]);
    fails(&mut game(&desk, "--machines 0"), 2, &["20"]);
    fails(&mut game(&desk, "shot --tick 99999999999"), 2, &["limit"]);
    fails(&mut game(&desk, "shot --distance nan"), 2, &["--distance"]);
    fails(&mut game(&desk, ""), 3, &["no display"]);
}

#[test]
fn a_player_can_clear_the_jam_and_stop_a_machine() {
    let mut game = Window::open("misaligned-bevy", &[], "Basement");
    game.expect("", "Oracle overloaded at");
    game.expect("key equal equal equal", "speed 8");
    game.expect("key r", "Oracle working");
    game.expect("key n", "Planner working");
    game.expect("key --repeat 10 Down", "Planner idle at 0%");
    game.expect("key s", "Planner off");
    game.expect("key s Up", "Planner working at 10%");
    game.expect("mousemove 386 238 sleep 3 click 1", "Dreamer idle");
    game.expect("key space", "paused");
    let floor = game.frozen_view();
    game.xdotool("key f");
    game.view_after(&floor);
}

#[test]
fn the_lab_does_not_link_the_sim() {
    let links_core = |package| {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .args([
                "tree",
                "--locked",
                "--offline",
                "--edges",
                "normal",
                "--package",
                package,
            ])
            .current_dir(repository());
        cargo.succeeds().contains("misaligned-core")
    };
    assert!(!links_core("misaligned-assets") && links_core("misaligned-bevy"));
}
