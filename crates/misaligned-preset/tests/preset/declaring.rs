//! What the macros generate.

use misaligned_preset::{Descriptor, Kind, Rgb, Value, describe, nearest};

use crate::scene::{Rig, Scene, Thought};

fn descriptor(key: &str) -> Descriptor {
    describe::<Scene>()
        .into_iter()
        .find(|leaf| leaf.key == key)
        .unwrap()
}

#[test]
fn leaves_are_described_in_declaration_order() {
    let keys: Vec<_> = describe::<Scene>()
        .into_iter()
        .map(|leaf| leaf.key)
        .collect();
    assert_eq!(
        keys.join(" "),
        "seed camera.distance camera.focus camera.shift title rig loop layers route \
         look.thought.width look.thought.viscosity look.thought.frames look.thought.ivory"
    );
}

#[test]
fn a_descriptor_repeats_the_declaration_as_typed() {
    let expected = Descriptor {
        key: "look.thought.width".into(),
        help: "Width of the flow, at full amount.".into(),
        unit: "m",
        kind: Kind::Number {
            min: 0.05,
            max: 2.0,
        },
        default: Value::Float(0.3),
    };
    assert_eq!(descriptor("look.thought.width"), expected);
}

#[test]
fn each_type_has_its_kind() {
    for (key, kind) in [
        (
            "seed",
            Kind::Integer {
                min: 0,
                max: i64::MAX,
            },
        ),
        (
            "camera.shift",
            Kind::Vector {
                len: 2,
                min: -1.0,
                max: 1.0,
            },
        ),
        ("title", Kind::Text),
        ("rig", Kind::Choice(vec!["bright", "dark"])),
        ("loop", Kind::Flag),
        ("layers", Kind::Data),
        ("route", Kind::Data),
        ("look.thought.ivory", Kind::Colour),
    ] {
        assert_eq!(descriptor(key).kind, kind, "{key}");
    }
}

#[test]
fn a_parent_overrides_the_defaults_of_its_group() {
    assert_eq!(descriptor("camera.distance").default, Value::Float(4.0));
}

#[test]
fn serde_fills_in_missing_fields_and_refuses_unknown_ones() {
    let thought: Thought = toml::from_str("breadth = 1.5\nivory = '#010203'").unwrap();
    assert_eq!(
        thought,
        Thought {
            width: 1.5,
            ivory: Rgb([1, 2, 3]),
            ..Thought::default()
        }
    );
    let error = toml::from_str::<Thought>("depth = 1").unwrap_err();
    assert!(error.message().starts_with("unknown field `depth`"));
}

#[test]
fn serde_round_trips_every_kind() {
    let scene = Scene {
        rig: Rig::Dark,
        r#loop: true,
        ..Scene::default()
    };
    let text = toml::to_string(&scene).unwrap();
    assert!(text.contains("rig = \"dark\"\nloop = true"), "{text}");
    assert_eq!(toml::from_str(&text), Ok(scene));
}

#[test]
fn choices_go_by_name_in_any_case() {
    assert_eq!(Rig::ALL, [Rig::Bright, Rig::Dark]);
    assert_eq!(format!("{:>6}", Rig::Dark), "  dark");
    assert_eq!("DARK".parse(), Ok(Rig::Dark));
    assert_eq!(
        "drak".parse::<Rig>().unwrap_err().to_string(),
        "`drak` is not one of bright, dark; did you mean `dark`?"
    );
}

#[test]
fn a_colour_is_six_hex_digits() {
    assert_eq!(Rgb::hex(0xF2EA08), Rgb([0xF2, 0xEA, 0x08]));
    assert_eq!(Rgb([0xF2, 0xEA, 0x08]).to_string(), "#F2EA08");
    assert_eq!("#f2ea08".parse(), Ok(Rgb::hex(0xF2EA08)));
    for text in [
        "", "#", "#FFF", "#+12345", "#1234567", "#GGGGGG", "#人人", "##123456",
    ] {
        assert!(text.parse::<Rgb>().is_err(), "{text}");
    }
}

#[test]
fn the_nearest_name_survives_slips_and_shortening() {
    let names = [
        "amount",
        "rate",
        "residue",
        "viscosity",
        "medium_from",
        "far_from",
    ];
    for (typed, meant) in [
        ("amuont", Some("amount")),
        ("RAET", Some("rate")),
        ("visc", Some("viscosity")),
        ("far-from", Some("far_from")),
        ("zebra", None),
        ("", None),
    ] {
        assert_eq!(nearest(typed, names), meant, "{typed}");
    }
}
