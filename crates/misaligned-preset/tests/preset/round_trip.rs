//! Every printed preset, saved preset and recovery file can be read back.

use misaligned_preset::{Draft, MAX_BYTES, Problem, parse, to_toml, try_to_toml};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::Config};

use crate::scene::{Folder, LIBRARY, Layer, Scene, Stack, seeded};

/// Fragments that TOML escapes, or that the reader normalises.
const FRAGMENTS: &[&str] = &[
    "\t", "\n", "\r\n", "\r", "\\", "\"", "'", "'''", "\"\"\"", "\0", "\u{1B}", "\u{7F}",
    "\u{FEFF}", "人", "a",
];

/// Short text, or up to 400 KB of it.
fn generate_text() -> impl Strategy<Value = String> {
    let byte_count = prop_oneof![2 => 0..40_usize, 1 => 300_000..400_000_usize];
    (vec(select(FRAGMENTS), 1..6), byte_count).prop_map(|(fragments, byte_count)| {
        let pattern = fragments.concat();
        pattern.repeat(byte_count / pattern.len())
    })
}

fn create_scene(title: String) -> Scene {
    Scene {
        title,
        ..Scene::default()
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, ..seeded() })]

    #[test]
    fn printed_recovered_and_saved_presets_read_back(
        title in generate_text(),
        effect in generate_text(),
    ) {
        let layers = Stack(vec![Layer { effect, opacity: 0.3 }]);
        let scene = Scene { layers, ..create_scene(title) };
        let printed = try_to_toml(&scene, "scene").unwrap();
        prop_assert!(parse::<Scene>(&printed, "printed").unwrap() == scene);

        let directory = Folder::with(&[("a.toml", "")]);
        let open_draft = || {
            let (path, recovery) = (directory.path("a.toml"), directory.path("recovery"));
            Draft::<Scene>::open(LIBRARY, path.to_str().unwrap(), Some(&recovery)).unwrap()
        };
        open_draft().edit(scene.clone());
        let mut recovered = open_draft();
        prop_assert!(recovered.was_recovered() && *recovered.value() == scene);

        recovered.save().unwrap();
        prop_assert!(directory.load("a.toml").unwrap() == scene);
    }
}

#[test]
fn one_mebibyte_of_the_longest_escapes_reads_back() {
    for character in ["\t", "\0"] {
        let scene = create_scene(character.repeat(1 << 20));
        let printed = try_to_toml(&scene, "scene").unwrap();
        assert!(parse::<Scene>(&printed, "printed").unwrap() == scene);
    }
}

#[test]
fn writers_accept_the_limit_and_refuse_one_more_byte() {
    let available_bytes = MAX_BYTES - to_toml(&Scene::default()).len();
    let largest = create_scene("a".repeat(available_bytes));
    let printed = try_to_toml(&largest, "scene").unwrap();
    assert!(parse::<Scene>(&printed, "printed").unwrap() == largest);

    let error = try_to_toml(&create_scene("a".repeat(available_bytes + 1)), "scene").unwrap_err();
    assert!(matches!(*error.problem, Problem::TooLargeToPrint(size) if size == MAX_BYTES + 1));

    let directory = Folder::with(&[]);
    let mut draft = Draft::detached(LIBRARY, "a", create_scene("a".repeat(MAX_BYTES)), None);
    let error = draft.save_as(&directory.path("a.toml"), false).unwrap_err();
    assert!(error.to_string().ends_with("8 MiB"), "{error}");
    assert!(!directory.path("a.toml").exists());
}
