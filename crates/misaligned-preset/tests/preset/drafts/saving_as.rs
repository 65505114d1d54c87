//! Saving under another name.

use std::fs;

use misaligned_preset::{Draft, SaveError};

use super::{A, conflicts, edit, settle};
use crate::scene::{Folder, LIBRARY, Scene};

const LINKED: &str = "# Mine\nBase = 'shared/b.toml' # ours\n\n[look]\nfile = \"./cold.toml\"\n";

fn linked() -> Folder {
    Folder::with(&[
        (A, LINKED),
        ("shared/b.toml", "base = 'c.toml'"),
        ("shared/c.toml", "seed = 3"),
        ("cold.toml", "thought.width = 1"),
    ])
}

#[test]
fn a_built_in_becomes_the_base_of_the_new_file() {
    let (folder, name) = (Folder::with(&[]), "mes préréglages/été 1.toml");
    let mut draft = Draft::open(LIBRARY, "NIGHT", None).unwrap();
    edit(&mut draft, &["rig=bright", "look.thought.width=0.3"]);
    draft.save_as(&folder.path(name), false).unwrap();
    assert_eq!(
        folder.read(name),
        "version = 1\nbase = \"night\"\nrig = \"bright\"\n\n[look.thought]\nwidth = 0.3\n"
    );
    assert_eq!(
        (draft.name(), draft.path()),
        ("été 1", Some(&*folder.path(name)))
    );
    assert!(!draft.is_dirty());

    draft.undo();
    draft.save().unwrap();
    assert_eq!(folder.read(name), "version = 1\nbase = \"night\"\n");
}

#[test]
fn a_detached_draft_writes_what_differs_from_the_defaults() {
    let folder = Folder::with(&[]);
    let mut draft = Draft::detached(
        LIBRARY,
        "shot",
        Scene {
            seed: 9,
            ..Scene::default()
        },
        None,
    );
    assert_eq!((draft.base(), draft.is_dirty()), (&Scene::default(), false));
    draft.save_as(&folder.path(A), false).unwrap();
    assert_eq!(folder.read(A), "version = 1\nseed = 9\n");
}

#[test]
fn comments_are_carried_and_paths_lead_to_the_same_files() {
    for (name, base, look) in [
        ("copy.toml", "shared/b.toml", "./cold.toml"),
        ("shared/copy.toml", "b.toml", "../cold.toml"),
        ("new/er/copy.toml", "../../shared/b.toml", "../../cold.toml"),
    ] {
        let folder = linked();
        let mut draft = folder.draft(A);
        edit(&mut draft, &["seed=4"]);
        draft.save_as(&folder.path(name), false).unwrap();
        assert_eq!(
            folder.read(name),
            format!(
                "# Mine\nversion = 1\nBase = '{base}' # ours\nseed = 4\n\n[look]\nfile = \"{look}\"\n"
            )
        );
        assert_eq!(folder.load(name).unwrap(), *draft.value());
        assert_eq!(folder.read(A), LINKED);
    }
}

#[test]
fn a_base_file_is_not_mistaken_for_a_built_in_nor_the_reverse() {
    let folder = Folder::with(&[
        (A, "base = 'sub/night'\n"),
        ("b.toml", "base = 'night'\n"),
        ("sub/night", ""),
    ]);
    for (from, to, base) in [
        (A, "sub/c.toml", "./night"),
        ("b.toml", "sub/d.toml", "night"),
    ] {
        folder.draft(from).save_as(&folder.path(to), false).unwrap();
        assert_eq!(folder.read(to), format!("version = 1\nbase = '{base}'\n"));
    }
}

#[test]
fn another_file_is_overwritten_only_on_request_and_a_base_never() {
    let folder = linked();
    folder.write("other.toml", "theirs");
    let mut draft = folder.draft(A);
    for name in ["shared/b.toml", "shared/c.toml", "shared/../cold.toml"] {
        let refusal = draft.save_as(&folder.path(name), true);
        assert!(matches!(refusal, Err(SaveError::OwnBase(_))), "{name}");
    }
    let other = folder.path("other.toml");
    assert!(matches!(
        draft.save_as(&other, false),
        Err(SaveError::Exists(_))
    ));
    assert_eq!(folder.read("other.toml"), "theirs");
    draft.save_as(&other, true).unwrap();
    assert_eq!(folder.load("other.toml").unwrap(), *draft.value());
}

#[test]
fn an_unwritable_path_leaves_the_draft_as_it_was() {
    let folder = linked();
    let mut draft = folder.draft(A);
    edit(&mut draft, &["seed=4"]);
    for name in ["shared", "cold.toml/b.toml"] {
        let refusal = draft.save_as(&folder.path(name), true);
        assert!(
            matches!(refusal, Err(SaveError::Unwritable { .. })),
            "{name}"
        );
    }
    assert_eq!((draft.name(), draft.is_dirty()), ("a", true));
}

#[test]
fn a_conflict_bars_the_drafts_own_file_but_no_other() {
    let folder = Folder::of("seed = 2\n");
    let mut draft = folder.draft(A);
    edit(&mut draft, &["seed=3"]);
    folder.write(A, "seed = 4\n");
    let refusal = draft.save_as(&folder.path("./a.toml"), true);
    assert!(matches!(refusal, Err(SaveError::Conflicts(_))));
    draft.save_as(&folder.path("b.toml"), false).unwrap();
    assert_eq!(
        [folder.read(A), folder.read("b.toml")],
        ["seed = 4\n", "version = 1\nseed = 3\n"]
    );
    assert!(conflicts(&draft).is_empty());
}

#[test]
fn a_deleted_file_can_be_written_again() {
    let folder = Folder::of("version = 1\nseed = 2 # two\n");
    let mut draft = folder.draft(A);
    fs::remove_file(folder.path(A)).unwrap();
    assert!(!settle(&mut draft));
    draft.save_as(&folder.path(A), false).unwrap();
    assert_eq!(
        (&*folder.read(A), draft.error()),
        ("version = 1\nseed = 2 # two\n", None)
    );
}
