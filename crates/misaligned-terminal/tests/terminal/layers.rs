//! Opacity, blending, regions, timing, and the screen's own promises.

use misaligned_terminal::*;

use crate::{at, frame, layer, raw, screen, size};

fn solid(rgb: u32) -> Layer {
    let colors = vec![Rgb::hex(rgb); 2];
    Layer {
        colors,
        ..layer("solid")
    }
}

fn color_at(layers: impl IntoIterator<Item = Layer>, time: f64) -> [u8; 3] {
    at(&frame(raw(layers), size(1, 1), time, ""), 0, 0)
        .bg
        .channels()
}

#[test]
fn blend_modes_and_opacity_give_known_colours() {
    let known = [
        (Blend::Normal, 1.0, [128, 128, 128]),
        (Blend::Normal, 0.5, [192, 96, 64]),
        (Blend::Add, 1.0, [255, 192, 128]),
        (Blend::Screen, 1.0, [255, 160, 128]),
        (Blend::Multiply, 1.0, [128, 32, 0]),
        (Blend::Lighten, 1.0, [255, 128, 128]),
        (Blend::Difference, 1.0, [127, 64, 128]),
    ];
    for (blend, opacity, expected) in known {
        let color = color_at(
            [
                solid(0xFF4000),
                Layer {
                    blend,
                    opacity,
                    ..solid(0x808080)
                },
            ],
            0.0,
        );
        assert!(
            color.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
            "{blend}: {color:?}"
        );
    }
}

#[test]
fn writing_survives_a_translucent_field_and_a_field_shows_behind_writing() {
    let veil = Layer {
        opacity: 0.3,
        ..layer("plasma")
    };
    assert!(
        frame(Stack::over_content([veil]), size(20, 3), 1.0, "still here")
            .to_string()
            .starts_with("still")
    );
    let over = frame(
        raw([solid(0x203040), layer("content")]),
        size(2, 1),
        0.0,
        "a",
    );
    assert_eq!(
        (at(&over, 0, 0).glyph.char(), at(&over, 0, 0).bg),
        ('a', Color::hex(0x203040))
    );
}

#[test]
fn no_effect_strays_outside_its_region() {
    let region = Region {
        x: 0.25,
        y: 0.25,
        width: 0.5,
        height: 0.5,
    };
    let beneath = || [layer("plasma"), layer("demo")];
    let bare = frame(raw(beneath()), size(40, 20), 0.9, "");
    for effect in EffectId::all() {
        let top = Layer {
            region,
            ..Layer::new(effect.clone())
        };
        let grid = frame(
            raw(beneath().into_iter().chain([top])),
            size(40, 20),
            0.9,
            "",
        );
        for (index, (cell, bare)) in grid.cells().iter().zip(bare.cells()).enumerate() {
            let inside = (10..30).contains(&(index % 40)) && (5..15).contains(&(index / 40));
            assert!(inside || cell == bare, "{effect}");
        }
    }
}

#[test]
fn timing_starts_fades_ends_and_repeats() {
    let mut light = solid(0xC8C8C8).during(1.0, 4.0);
    (
        light.timing.fade_in,
        light.timing.fade_out,
        light.timing.repeat,
    ) = (1.0, 2.0, 10.0);
    let red = |time| color_at([solid(0), light.clone()], time)[0];
    assert_eq!(
        [0.5, 1.5, 2.5, 4.5, 5.5, 12.5].map(red),
        [0, 101, 200, 50, 0, 200]
    );
}

#[test]
fn a_group_runs_its_layers_on_its_own_clock() {
    let mut group = Layer::default()
        .holding([solid(0xFFFFFF).during(4.0, 0.0)])
        .during(10.0, 0.0);
    group.timing.speed = 2.0;
    assert_eq!(
        [11.9, 12.1].map(|time| color_at([solid(0), group.clone()], time)[0]),
        [0, 255]
    );
}

#[test]
fn a_transition_stays_reverses_or_comes_back() {
    let red = |timing: Timing, time| {
        let transition = Layer {
            timing,
            ..layer("dissolve").holding([solid(0xFFFFFF)])
        };
        color_at([solid(0), transition], time)[0]
    };
    let plain = Timing {
        duration: 1.0,
        ..Timing::default()
    };
    assert_eq!([0.0, 1.0, 99.0].map(|time| red(plain, time)), [0, 255, 255]);
    assert_eq!(
        [0.0, 1.0].map(|time| red(
            Timing {
                reverse: true,
                ..plain
            },
            time
        )),
        [255, 0]
    );
    assert_eq!(
        [2.9, 4.0].map(|time| red(Timing { hold: 2.0, ..plain }, time)),
        [255, 0]
    );
}

#[test]
fn a_stack_survives_a_round_trip_and_keeps_its_key() {
    let mut keys = std::collections::HashSet::new();
    for effect in EffectId::all() {
        let stack = Stack::showcase(effect);
        let read: Stack = toml::from_str(&toml::to_string(&stack).unwrap()).unwrap();
        assert_eq!((&read, read.key()), (&stack, stack.key()));
        assert!(keys.insert(stack.key()));
    }
}

#[test]
fn the_revision_changes_only_with_the_picture() {
    let mut screen = screen(
        Stack::over_content([layer("scanlines"), layer("bloom")]),
        size(20, 5),
    );
    let mut revision = |time, text: &str| {
        screen.advance_unlimited(time, Mood::default(), &text.into());
        screen.revision()
    };
    let first = revision(0.0, "a");
    assert_eq!(
        [revision(0.5, "a"), revision(1.0, "b"), revision(9.0, "b")],
        [first, first + 1, first + 1]
    );
}

#[test]
fn arousal_sets_the_pace_and_changes_it_without_a_jump() {
    let (excited, content) = (
        Mood {
            arousal: 1.0,
            ..Mood::default()
        },
        Content::default(),
    );
    let neutral = |time| frame(raw([layer("plasma")]), size(20, 6), time, "");
    let mut screen = screen(raw([layer("plasma")]), size(20, 6));
    assert!(*screen.render(4.0, excited, &content) == neutral(10.0));
    screen.render(1000.0, Mood::default(), &content);
    assert!(*screen.advance_unlimited(1000.5, excited, &content) == neutral(1001.25));
}

#[test]
fn the_seed_changes_the_picture_and_screens_cross_threads() {
    let draw = |seed| {
        let mut screen = Screen::new(Stack::new([layer("rain")]), size(20, 10), seed).unwrap();
        std::thread::spawn(move || {
            screen
                .render(2.0, Mood::default(), &Content::default())
                .clone()
        })
        .join()
        .unwrap()
    };
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
}
