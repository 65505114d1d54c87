//! Stages, ramps, and the ways to run a timeline.

use misaligned_preset::parse;
use misaligned_terminal::*;

use crate::{at, frame, layer, raw, screen, size};

/// The level runs from 0 to ½ in the first second, and on to 1 in three more.
const RISE: &str = r#"
stages = [{ name = "quick", duration = 1 }, { name = "slow", duration = 3 }]
layers = [{ effect = "solid", stage = "..", ramps.level = [0, 0.5, 1] }]
"#;

fn timeline(text: &str) -> Layer {
    parse(text, "timeline").unwrap()
}

fn ramp(level: f32) -> Color {
    Colors::named(Palette::Auto).ramp(level)
}

fn assert_levels(layer: Layer, expected: &[(f64, f32)]) {
    for &(time, level) in expected {
        let grid = frame(raw([layer.clone()]), size(2, 2), time, "");
        assert_eq!(at(&grid, 0, 0).bg, ramp(level), "at {time} s");
    }
}

#[test]
fn each_stage_takes_an_equal_share_of_a_ramp_and_the_end_stays() {
    assert_levels(
        timeline(RISE),
        &[(0.5, 0.25), (1.0, 0.5), (2.5, 0.75), (99.0, 1.0)],
    );
}

#[test]
fn a_timeline_stretches_loops_reverses_and_runs_back() {
    let timed = |timing: &str| timeline(&format!("timing = {{ {timing} }}{RISE}"));
    assert_levels(
        timed("start = 1, duration = 8"),
        &[(2.0, 0.25), (6.0, 0.75)],
    );
    assert_levels(timed("speed = 2"), &[(0.25, 0.25), (1.25, 0.75)]);
    assert_levels(timed("repeat = 5"), &[(4.5, 1.0), (5.5, 0.25)]);
    assert_levels(
        timed("reverse = true"),
        &[(0.0, 1.0), (1.5, 0.75), (9.0, 0.0)],
    );
    assert_levels(timed("hold = 2"), &[(5.0, 1.0), (7.5, 0.75), (11.0, 0.0)]);
}

#[test]
fn a_layer_keeps_to_its_stage_unless_it_stays() {
    let first_stage = RISE.replace(r#""..""#, r#""quick""#);
    assert_levels(timeline(&first_stage), &[(0.75, 0.75), (1.5, 0.0)]);
    let staying = first_stage.replace("ramps", "timing.stay = true, ramps");
    assert_levels(timeline(&staying), &[(1.5, 1.0)]);
}

#[test]
fn a_ramp_is_eased_and_can_move_the_opacity() {
    let mut eased = layer("solid").during(0.0, 2.0).ramping("level", [0.0, 1.0]);
    eased.timing.easing = Easing::In;
    assert_levels(eased, &[(1.0, 0.125)]);
    let blink = layer("solid")
        .with("level", 1.0)
        .during(0.0, 2.0)
        .ramping("opacity", [1.0, 0.0, 1.0]);
    assert_levels(blink, &[(0.0, 1.0), (1.0, 0.0)]);
}

#[test]
fn a_ramped_simulation_is_the_same_played_or_sought() {
    let stack = raw([layer("fire").during(0.0, 3.0).ramping("height", [0.2, 1.0])]);
    let mut played = screen(stack.clone(), size(20, 8));
    for step in 0..=20 {
        played.advance_unlimited(f64::from(step) / 10.0, Mood::default(), &Content::default());
    }
    assert!(*played.grid() == frame(stack, size(20, 8), 2.0, ""));
}

#[test]
fn progress_takes_the_place_of_time() {
    let (mut screen, content) = (
        screen(raw([timeline(RISE)]), size(2, 2)),
        Content::default(),
    );
    for (progress, level) in [(0.625, 0.75), (0.125, 0.25), (f32::NAN, 0.0), (7.0, 1.0)] {
        let grid = screen.render_progress(progress, 1.0, Mood::default(), &content);
        assert_eq!(at(grid, 0, 0).bg, ramp(level));
    }
    screen.set_progress(None);
    assert_eq!(
        at(
            screen.advance_unlimited(1.0, Mood::default(), &content),
            0,
            0
        )
        .bg,
        ramp(0.5)
    );
}

#[test]
fn mistakes_in_a_timeline_are_named() {
    for (right, wrong, cause) in [
        (
            r#""..""#,
            r#""slwo""#,
            r#"no stage "slwo"; the stages are ["quick", "slow"]"#,
        ),
        (r#""..""#, r#""slow..quick""#, "end before they start"),
        (r#""slow""#, r#""quick""#, "stage 2 needs a name"),
        ("duration = 3", "duration = 0", "`duration`"),
        (
            "stages",
            "effect = 'reveal'\nstages",
            "`reveal` takes no stages",
        ),
        ("0, 0.5, 1", "0", "at least two values"),
        ("0, 0.5, 1", "0, 2", "out of range"),
        ("0, 0.5, 1", "0, nan", "not a finite number"),
        ("ramps.level", "ramps.levl", "did you mean `level`?"),
    ] {
        let read = parse::<Layer>(&RISE.replace(right, wrong), "timeline")
            .map_err(|error| error.to_string());
        let checked =
            read.and_then(|layer| raw([layer]).check().map_err(|error| error.to_string()));
        let message = checked.unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let stray = Layer {
        stage: "quick".into(),
        ..layer("solid")
    };
    assert_eq!(raw([stray]).check(), Err(Error::NoStages("quick".into())));
}
