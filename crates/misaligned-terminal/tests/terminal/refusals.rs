//! Stacks that cannot be drawn.

use misaligned_terminal::*;

use crate::{frame, layer, size};

fn refusal(layers: impl IntoIterator<Item = Layer>) -> String {
    Screen::new(Stack::new(layers), size(4, 4), 0)
        .unwrap_err()
        .to_string()
}

fn nested(depth: usize) -> Layer {
    (1..depth).fold(layer("plasma"), |inner, _| {
        Layer::default().holding([inner])
    })
}

#[test]
fn each_limit_is_reached_and_then_refused_by_name() {
    for layers in [
        vec![layer("bloom"); 64],
        vec![nested(8)],
        vec![layer("phosphor"); 4],
    ] {
        assert_eq!(
            frame(Stack::new(layers), size(8, 4), 1.0, "").size(),
            size(8, 4)
        );
    }
    assert!(refusal(vec![layer("bloom"); 65]).contains("at most 64 layers"));
    assert!(refusal([nested(9)]).contains("at most 8 deep"));
    assert!(refusal(vec![layer("phosphor"); 5]).contains("at most 4 layers that recall"));
    assert!(
        Size::new(1001, 1)
            .unwrap_err()
            .to_string()
            .contains("limit of 1000x500")
    );
    assert_eq!(
        frame(Stack::new([layer("fire")]), Size::MAX, 1e6, "").size(),
        Size::MAX
    );
}

#[test]
fn inner_layers_count_and_a_file_meets_the_same_limits() {
    let groups = |count| vec![nested(8); count];
    let read = |layers: Vec<Layer>| {
        let text = toml::to_string(&Stack::new(layers)).unwrap();
        misaligned_preset::parse::<Stack>(&text, "stack")
            .unwrap()
            .check()
    };
    assert_eq!(read(groups(8)), Ok(()));
    assert_eq!(
        read([groups(8), vec![layer("none")]].concat()),
        Err(Error::TooManyLayers(65))
    );
    assert_eq!(read(vec![nested(9)]), Err(Error::TooDeep(9)));
}

#[test]
fn mistakes_are_named_with_the_nearest_right_name() {
    assert!(
        Layer::named("plamsa")
            .unwrap_err()
            .to_string()
            .ends_with("did you mean `plasma`?")
    );
    assert!(refusal([layer("fire").with("hieght", 0.5)]).ends_with("did you mean `height`?"));
    assert!(refusal([layer("fire").with("height", 9.0)]).contains("out of range"));
    assert!(refusal([layer("none").with("height", 9.0)]).contains("height"));
    assert!(
        refusal([Layer {
            opacity: 2.0,
            ..layer("fire")
        }])
        .contains("`opacity`")
    );
    assert!(refusal([layer("fire").during(f64::NAN, 1.0)]).contains("`timing.start`"));
    assert!(refusal([layer("fire").holding([layer("rain")])]).contains("takes no inner layers"));
    assert!(
        refusal([Layer {
            colors: vec![Default::default()],
            ..layer("fire")
        }])
        .contains("2 to 256")
    );
}
