//! Reading, setting and clamping by key.

use misaligned_preset::{Rgb, Value, assign, clamp, get, set, set_number};

use crate::scene::{Layer, Rig, Scene};

fn assigned(assignment: &str) -> Scene {
    let mut scene = Scene::default();
    assign(&mut scene, assignment).unwrap();
    scene
}

fn assert_refused(cases: &[(&str, &str)]) {
    for (assignment, message) in cases {
        let mut scene = Scene::default();
        assert_eq!(
            assign(&mut scene, assignment).unwrap_err().to_string(),
            *message
        );
        assert_eq!(scene, Scene::default(), "{assignment}");
    }
}

#[test]
fn get_reads_leaves_parts_and_tables() {
    let scene = Scene::default();
    assert_eq!(get(&scene, "Look.THOUGHT.width"), Ok(Value::Float(0.3)));
    assert_eq!(get(&scene, "camera.focus.Y"), Ok(Value::Float(0.2)));
    assert_eq!(get(&scene, "route").unwrap().to_string(), "[[0.1, 0.3]]");
    assert_eq!(
        get(&scene, "look").unwrap()["thought"]["frames"],
        Value::Integer(12)
    );
}

#[test]
fn whole_numbers_and_floats_stand_in_for_each_other() {
    let mut scene = Scene::default();
    set(&mut scene, "look.thought.width", Value::Integer(1)).unwrap();
    set(&mut scene, "look.thought.frames", Value::Float(9.0)).unwrap();
    assert_eq!(
        (scene.look.thought.width, scene.look.thought.frames),
        (1.0, 9)
    );
}

#[test]
fn an_f32_reaches_both_ends_of_its_range() {
    let mut scene = Scene::default();
    set_number(&mut scene, "look.thought.viscosity", 0.7).unwrap();
    set_number(&mut scene, "camera.distance", 0.1 - 1e-16).unwrap();
    set_number(&mut scene, "look.thought.width", f64::from(0.05_f32)).unwrap();
    assert_eq!(
        (scene.look.thought.viscosity, scene.look.thought.width),
        (0.7, 0.05)
    );
    assert_eq!(scene.camera.distance, 0.1);
    assert!(set_number(&mut scene, "look.thought.viscosity", 0.700001).is_err());
}

#[test]
fn command_line_values_need_no_quotes() {
    assert_eq!(assigned("RIG=Dark").rig, Rig::Dark);
    assert_eq!(assigned("rig=\"dark\"").rig, Rig::Dark);
    assert_eq!(
        assigned("look.thought.ivory=#0a0B0c").look.thought.ivory,
        Rgb([10, 11, 12])
    );
    assert_eq!(
        assigned("look.thought.ivory=123456").look.thought.ivory,
        Rgb::hex(0x123456)
    );
    assert_eq!(assigned("camera.distance = .5").camera.distance, 0.5);
    assert_eq!(
        assigned("seed=9007199254740993").seed,
        9_007_199_254_740_993
    );
    assert_eq!(assigned("seed=0xFF").seed, 255);
    assert!(assigned("loop=True").r#loop);
}

#[test]
fn text_stays_exactly_as_typed() {
    for text in ["007", "true", "a=b", " padded ", "\"quoted\"", ""] {
        assert_eq!(assigned(&format!("title={text}")).title, text);
    }
}

#[test]
fn vectors_are_set_whole_or_by_part() {
    assert_eq!(assigned("camera.focus=1,2,3").camera.focus, [1.0, 2.0, 3.0]);
    assert_eq!(
        assigned("camera.focus=[1, -2.5, 3, ]").camera.focus,
        [1.0, -2.5, 3.0]
    );
    assert_eq!(assigned("camera.focus.z=4").camera.focus, [0.0, 0.2, 4.0]);
}

#[test]
fn data_is_an_inline_toml_value() {
    let scene = assigned("layers=[{ effect = 'rain', opacity = 1 }]");
    assert_eq!(
        scene.layers.0,
        [Layer {
            effect: "rain".into(),
            opacity: 1.0
        }]
    );
}

#[test]
fn an_unknown_key_offers_the_one_that_was_meant() {
    assert_refused(&[
        ("sede=1", "unknown key `sede`; did you mean `seed`?"),
        (
            "lok.thougt.widht=1",
            "unknown key `lok.thougt.widht`; did you mean `look.thought.width`?",
        ),
        (
            "thought.width=1",
            "unknown key `thought.width`; did you mean `look.thought.width`?",
        ),
        (
            "camera.frames=9",
            "unknown key `camera.frames`; did you mean `look.thought.frames`?",
        ),
        ("seed.x=1", "unknown key `seed.x`; did you mean `seed`?"),
        (
            "camera.shift.z=0",
            "unknown key `camera.shift.z`; the keys there are x, y",
        ),
        (
            "camera.=1",
            "unknown key `camera.`; the keys there are distance, focus, shift",
        ),
        (
            "camera=1",
            "`camera` is a table, not a value; its keys are distance, focus, shift",
        ),
        ("seed", "expected KEY=VALUE, found `seed`"),
    ]);
}

#[test]
fn an_unsuitable_value_is_refused_with_what_would_suit() {
    assert_refused(&[
        (
            "camera.distance=501",
            "`camera.distance`: 501 is out of range; expected a number from 0.1 to 500",
        ),
        (
            "camera.distance=far",
            "`camera.distance`: expected a number from 0.1 to 500, found \"far\"",
        ),
        (
            "camera.distance=nan",
            "`camera.distance`: nan is not a finite number",
        ),
        (
            "camera.shift=0,-inf",
            "`camera.shift`: -inf is not a finite number",
        ),
        (
            "camera.shift=0",
            "`camera.shift`: expected 2 numbers, each from -1 to 1, found [0]",
        ),
        (
            "camera.shift=0,2",
            "`camera.shift`: [0, 2] is out of range; expected 2 numbers, each from -1 to 1",
        ),
        (
            "look.thought.frames=9.5",
            "`look.thought.frames`: expected a whole number from 8 to 16, found 9.5",
        ),
        (
            "seed=1e30",
            "`seed`: 1e30 is out of range; expected a whole number from 0 to 9223372036854775807",
        ),
        ("loop=1", "`loop`: expected true or false, found \"1\""),
        (
            "rig=drak",
            "`rig`: `drak` is not one of bright, dark; did you mean `dark`?",
        ),
        (
            "look.thought.ivory=red",
            "`look.thought.ivory`: expected a colour, \"#RRGGBB\", found \"red\"",
        ),
        ("route=[[0, nan]]", "`route`: nan is not a finite number"),
        (
            "layers=[{ effect = 'rain' }]",
            "`layers`: missing field `opacity`",
        ),
    ]);
}

#[test]
fn a_sweep_rounds_integers_and_refuses_other_kinds() {
    let mut scene = Scene::default();
    set_number(&mut scene, "look.thought.frames", 9.6).unwrap();
    set_number(&mut scene, "camera.focus.x", 1.25).unwrap();
    assert_eq!(
        (scene.look.thought.frames, scene.camera.focus[0]),
        (10, 1.25)
    );
    assert!(set_number(&mut scene, "seed", f64::NAN).is_err());
    assert_eq!(
        set_number(&mut scene, "rig", 1.0).unwrap_err().to_string(),
        "`rig` is not a single number: it takes one of bright, dark"
    );
    let whole_vector = set_number(&mut scene, "camera.focus", 1.0).unwrap_err();
    assert!(
        whole_vector
            .to_string()
            .ends_with("such as `camera.focus.x`")
    );
}

#[test]
fn clamp_mends_only_what_is_out_of_range() {
    let mut scene = Scene {
        seed: u64::MAX,
        ..Scene::default()
    };
    scene.camera.distance = f64::INFINITY;
    scene.camera.focus = [-1e9, f32::NAN, 7.0];
    scene.look.thought.width = 0.0;
    scene.look.thought.viscosity = 0.7;
    scene.look.thought.frames = 99;

    assert_eq!(
        clamp(&mut scene),
        [
            "seed",
            "camera.distance",
            "camera.focus",
            "look.thought.width",
            "look.thought.frames"
        ]
    );
    assert_eq!(scene.seed, i64::MAX as u64);
    assert_eq!(
        (scene.camera.distance, scene.camera.focus),
        (4.0, [-100.0, 0.2, 7.0])
    );
    let thought = &scene.look.thought;
    assert_eq!(
        (thought.width, thought.viscosity, thought.frames),
        (0.05, 0.7, 16)
    );
}
