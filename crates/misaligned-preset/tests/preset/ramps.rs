//! Curves and gradients.

use misaligned_preset::{
    Curve, Gradient, Kind, Rgb, assign, clamp, describe, parse, reference, to_toml, tunables,
};
use proptest::{collection::vec, num, prelude::*};

use crate::scene::seeded;

tunables! {
    struct Art {
        /// How it swells.
        swell: Curve = Curve(vec![[0.0, 0.1], [1.0, 0.3]]);
        /// How it fades.
        fade: Gradient = Gradient::default();
    }
}

const RED: Rgb = Rgb::hex(0xFF0000);
const BLUE: Rgb = Rgb::hex(0x0000FF);

#[test]
fn two_points_make_a_straight_line_that_is_flat_beyond_them() {
    for step in 0..=1000 {
        let x = step as f32 / 1000.0;
        assert_eq!(Curve::default().at(x), x);
    }
    let falling = Curve(vec![[0.25, 1.0], [0.75, 0.5]]);
    let heights = [f32::NAN, -9.0, 0.375, 0.5, 0.8, f32::INFINITY].map(|x| falling.at(x));
    assert_eq!(heights, [1.0, 1.0, 0.875, 0.75, 0.5, 0.5]);
}

#[test]
fn a_curve_has_no_corner_at_a_point_and_is_level_at_a_peak() {
    let curve = Curve(vec![[0.0, 0.0], [0.5, 0.2], [0.75, 1.0], [1.0, 0.0]]);
    let slope = |from: f32| (curve.at(from + 1e-4) - curve.at(from)) / 1e-4;
    // The chords are 0.4 and 3.2 steep, with weights 1 and 1.25.
    let mean = 2.25 / (1.0 / 0.4 + 1.25 / 3.2);
    for (from, expected) in [(0.4999, mean), (0.5, mean), (0.7499, 0.0), (0.75, 0.0)] {
        assert!(
            (slope(from) - expected).abs() < 0.01,
            "{from}: {}",
            slope(from)
        );
    }
}

#[test]
fn a_gradient_mixes_in_linear_light_and_may_have_a_hard_edge() {
    let gradient = Gradient(vec![(0.25, RED), (0.75, BLUE), (0.75, RED)]);
    assert_eq!(gradient.at(0.0), [1.0, 0.0, 0.0]);
    assert_eq!(gradient.at(0.625), [0.25, 0.0, 0.75]);
    assert_eq!(gradient.at(0.75), [1.0, 0.0, 0.0]);
    let [dark, grey, _] = Gradient(vec![(0.5, Rgb([10, 128, 0]))]).at(0.9);
    assert!((dark - 0.003_035_27).abs() < 1e-7 && (grey - 0.215_860_5).abs() < 1e-6);
}

#[test]
fn they_are_read_from_files_and_command_lines_and_print_short() {
    let (swell, fade) = (
        "[[0, 0], [0.3, 0.2], [1, 1]]",
        "[[0, '#ff0000'], [0.3, '0000FF']]",
    );
    let expected = Art {
        swell: Curve(vec![[0.0, 0.0], [0.3, 0.2], [1.0, 1.0]]),
        fade: Gradient(vec![(0.0, RED), (0.3, BLUE)]),
    };
    let text = format!("swell = {swell}\nfade = {fade}");
    assert_eq!(parse::<Art>(&text, "art").unwrap(), expected);
    assert_eq!(toml::from_str::<Art>(&text).unwrap(), expected);
    let mut art = Art::default();
    assign(&mut art, &format!("swell={swell}")).unwrap();
    assign(&mut art, &format!("fade={fade}")).unwrap();
    assert_eq!(art, expected);
    assert!(to_toml(&art).ends_with("fade = [[0.0, \"#FF0000\"], [0.3, \"#0000FF\"]]\n"));
}

#[test]
fn they_are_described() {
    let kinds = describe::<Art>().into_iter().map(|leaf| leaf.kind);
    assert!(kinds.eq([Kind::Curve, Kind::Gradient]));
    assert!(reference::<Art>().contains(
        "| `swell` | `[[0.0, 0.1], [1.0, 0.3]]` | 2 to 16 points [x, y], each number from 0 to 1, \
         x rising |  | How it swells. |"
    ));
}

#[test]
fn a_mistake_names_the_point_or_the_stop() {
    let (points, stops) = (Kind::Curve, Kind::Gradient);
    let nine = format!("fade=[{}]", "[0, '#000000'],".repeat(9));
    for (assignment, cause) in [
        (
            "swell=[[0, 0]]",
            format!("expected {points}, found 1 point"),
        ),
        ("swell=0.5", format!("expected {points}, found 0.5")),
        (
            "swell=[[0, 0], [1, 1, 1]]",
            format!("expected {points}, found [1, 1, 1] as point 2"),
        ),
        (
            "swell=[[0, 0], [1, 1.5]]",
            format!("point 2, [1, 1.5], is out of range; expected {points}"),
        ),
        (
            "swell=[[0, 0], [1, nan]]",
            "nan is not a finite number".into(),
        ),
        (
            "swell=[[0.5, 0], [0.5, 1]]",
            "point 2, [0.5, 1], must lie after point 1, [0.5, 0]".into(),
        ),
        ("fade=[]", format!("expected {stops}, found 0 stops")),
        (&nine, format!("expected {stops}, found 9 stops")),
        (
            "fade=[[0, 'red']]",
            format!("expected {stops}, found [0, \"red\"] as stop 1"),
        ),
        (
            "fade=[[1, '000000'], [0, '000000']]",
            "stop 2, [0, \"000000\"], must lie at or after stop 1, [1, \"000000\"]".into(),
        ),
    ] {
        let error = assign(&mut Art::default(), assignment).unwrap_err();
        let (key, _) = assignment.split_once('=').unwrap();
        assert_eq!(error.to_string(), format!("`{key}`: {cause}"));
    }
}

#[test]
fn clamping_keeps_what_it_can() {
    let mut art = Art {
        swell: Curve(vec![[2.0, 0.5], [0.5, -1.0], [0.5, 0.7]]),
        fade: Gradient((0..15_u8).map(|red| (0.5, Rgb([red, 0, 0]))).collect()),
    };
    assert_eq!(clamp(&mut art), ["swell", "fade"]);
    assert_eq!(art.swell.0, [[0.5, 0.0], [1.0, 0.5]]);
    assert!(
        art.fade
            .0
            .iter()
            .map(|(_, colour)| colour.0[0])
            .eq((0..15).step_by(2))
    );

    (art.swell.0[0][1], art.fade.0) = (f32::NAN, Vec::new());
    clamp(&mut art);
    assert_eq!(art, Art::default());
}

fn wild() -> impl Strategy<Value = f32> {
    prop_oneof![40 => -0.1..1.1_f32, 1 => num::f32::ANY]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_curve_meets_its_points_and_never_turns_between_them(points in vec([wild(), wild()], 0..20)) {
        let mut art = Art { swell: Curve(points), ..Art::default() };
        art.swell.at(0.5);
        clamp(&mut art);
        for pair in art.swell.0.windows(2) {
            let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
            prop_assert_eq!([art.swell.at(x0), art.swell.at(x1)], [y0, y1]);
            let mut last = y0;
            for step in 0..32 {
                let y = art.swell.at(x0 + (x1 - x0) * step as f32 / 32.0);
                prop_assert!((y0.min(y1)..=y0.max(y1)).contains(&y));
                prop_assert!((y - last) * (y1 - y0).signum() >= -1e-6);
                last = y;
            }
        }
    }

    #[test]
    fn whatever_is_clamped_is_settled_and_reloads_equal(
        points in vec([wild(), wild()], 0..20),
        stops in vec((wild(), any::<[u8; 3]>().prop_map(Rgb)), 0..12),
    ) {
        let mut art = Art { swell: Curve(points), fade: Gradient(stops) };
        clamp(&mut art);
        prop_assert!(clamp(&mut art).is_empty());
        prop_assert_eq!(parse::<Art>(&to_toml(&art), "shown").unwrap(), art);
    }
}
