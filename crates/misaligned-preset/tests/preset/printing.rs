//! Whole presets and reference pages.

use misaligned_preset::{parse, reference, to_toml, tunables};

use crate::scene::{Layer, Look, Scene, Stack};

#[test]
fn a_printed_preset_explains_each_key() {
    let expected = r##"version = 1

# The liquid.
[thought]
# Width of the flow, at full amount. (0.05 to 2 m)
width = 0.3

# Resistance to flow. (0 to 0.7)
viscosity = 0.2

# Frames in a bake. (a whole number from 8 to 16)
frames = 12

# The body colour. (a colour, "#RRGGBB")
ivory = "#F2EAD8"
"##;
    assert_eq!(to_toml(&Look::default()), expected);
}

#[test]
fn tables_follow_the_top_level_keys_in_declaration_order() {
    let text = to_toml(&Scene::default());
    let starts = [
        "\nseed =",
        "\nroute =",
        "\n[camera]",
        "\n[look]",
        "\n[look.thought]",
    ];
    assert!(
        starts.map(|start| text.find(start).unwrap()).is_sorted(),
        "{text}"
    );
}

#[test]
fn a_long_list_takes_a_line_for_each_item() {
    let layer = Layer {
        effect: "rain".into(),
        opacity: 0.3,
    };
    let scene = Scene {
        layers: Stack(vec![layer; 5]),
        ..Scene::default()
    };
    let text = to_toml(&scene);
    assert_eq!(
        text.matches("    { effect = \"rain\", opacity = 0.3 },\n")
            .count(),
        5
    );
    assert_eq!(parse::<Scene>(&text, "shown").unwrap(), scene);
}

#[test]
fn the_reference_has_a_table_for_each_group() {
    tunables! {
        struct Page {
            /// Either | or.
            glyphs: String = "|`".into();
            /// The lamp.
            lamp: Lamp = Lamp::default();
        }

        struct Lamp {
            /// Height above the floor.
            height: f32 = 0.3, 0.05..=2.0, "m";
        }
    }
    let expected = r#"| Key | Default | Range | Unit | Help |
|---|---|---|---|---|
| `glyphs` | ``"\|`"`` |  |  | Either \| or. |

## `lamp`

The lamp.

| Key | Default | Range | Unit | Help |
|---|---|---|---|---|
| `lamp.height` | `0.3` | 0.05 to 2 | m | Height above the floor. |
"#;
    assert_eq!(reference::<Page>(), expected);
}
