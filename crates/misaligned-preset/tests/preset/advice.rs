//! Messages that name the cause of a misspelt number, a Windows path or the wrong type of file.

use std::fs;

use misaligned_preset::{MAX_BYTES, assign, parse_number};

use crate::scene::{Folder, Scene};

fn get_load_error(text: &str) -> String {
    Folder::with(&[("a.toml", text)]).error("a.toml")
}

#[test]
fn a_misspelt_number_in_a_file_is_corrected() {
    for (text, expected) in [
        (
            "camera.distance = 0,2",
            "no thousands separator, as in `0.2`",
        ),
        (
            "camera.focus.x=-1,25 # m",
            "no thousands separator, as in `-1.25`",
        ),
        ("camera.distance = .2", "a digit on each side, as in `0.2`"),
        ("camera.distance = 2.", "a digit on each side, as in `2.0`"),
        (
            "camera.focus = [1,-.5,0]",
            "a digit on each side, as in `-0.5`",
        ),
        (
            "route = [\n  [0, 1.],\n]",
            "a digit on each side, as in `1.0`",
        ),
        (
            "camera = { distance = .5 }",
            "a digit on each side, as in `0.5`",
        ),
    ] {
        let message = get_load_error(text);
        assert!(message.ends_with(expected), "{text}: {message}");
    }
    for text in ["seed = 2,", "seed = 1.2.3", "camera.focus = [1,2 3]"] {
        let message = get_load_error(text);
        assert!(!message.contains("decimal"), "{text}: {message}");
    }
}

#[test]
fn a_number_on_the_command_line_is_accepted_or_corrected() {
    let mut scene = Scene::default();
    for (text, expected) in [(".2", 0.2), ("2.", 2.0)] {
        assign(&mut scene, &format!("camera.distance={text}")).unwrap();
        assert_eq!(scene.camera.distance, expected);
        assert_eq!(parse_number(text), Ok(expected));
    }
    for (assignment, expected) in [
        ("camera.distance=0,2", "as in `0.2`"),
        ("seed=1,000", "no thousands separator"),
        ("route=[[0,.5]]", "as in `0.5`"),
    ] {
        let message = assign(&mut scene, assignment).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(parse_number("29,97").unwrap_err().ends_with("`29.97`"));
}

#[test]
fn a_backslash_path_is_named_whether_or_not_it_is_a_valid_escape() {
    for key in ["base", "look.file"] {
        for path in [
            r#""looks\cold.toml""#,
            r#""looks\warm.toml""#,
            r#""looks\base.toml""#,
            r#""C:\Users\a.toml""#,
            r#""looks\ufo.toml""#,
            #[cfg(unix)]
            r"'looks\cold.toml'",
        ] {
            let message = get_load_error(&format!("{key} = {path}"));
            assert!(
                message.starts_with("a.toml:1: ") && message.contains("write paths with `/`"),
                "{path}: {message}"
            );
        }
    }
}

#[test]
fn a_binary_file_of_any_size_is_not_mistaken_for_a_preset() {
    let directory = Folder::with(&[]);
    for (extension, byte_count) in [("hdr", 100), ("glb", MAX_BYTES + 100)] {
        let name = format!("sky.{extension}");
        fs::write(directory.path(&name), vec![0xFF; byte_count]).unwrap();
        assert_eq!(
            directory.error(&name),
            format!("{name}: a `.{extension}` file is not a preset, which is TOML text in UTF-8")
        );
    }
}

#[test]
fn a_look_file_is_not_mistaken_for_a_preset_or_a_base() {
    let directory = Folder::with(&[
        ("cold.look.toml", "[thought]\nwidth = 1"),
        ("a.toml", "base = 'cold.look.toml'"),
    ]);
    for name in ["cold.look.toml", "a.toml"] {
        assert_eq!(
            directory.error(name),
            "cold.look.toml: a `.look.toml` file holds the keys of `[look]` and is not a preset; \
             include it in a preset with `look.file = \"PATH\"`"
        );
    }
}
