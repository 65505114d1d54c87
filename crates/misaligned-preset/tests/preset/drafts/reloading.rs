//! Files that change under a draft.

use std::{fs, time::Instant};

use misaligned_preset::{Draft, SaveError, Side};

use super::{A, conflicts, drag, edit, settle};
use crate::scene::{Folder, Rig, Scene};

#[test]
fn a_change_of_the_same_size_in_any_file_is_one_undo_step() {
    let folder = Folder::with(&[
        (
            "here/a.toml",
            "base = '../b.toml'\nlook.file = '../far/cold.toml'",
        ),
        ("b.toml", "seed = 2"),
        ("far/cold.toml", "thought.frames = 8"),
    ]);
    let mut draft = folder.draft("here/a.toml");
    folder.write("b.toml", "seed = 3");
    assert!(settle(&mut draft));
    folder.write("far/cold.toml", "thought.frames = 9");
    assert!(settle(&mut draft));
    let facts = |scene: &Scene| (scene.seed, scene.look.thought.frames);
    assert_eq!([facts(draft.value()), facts(draft.base())], [(3, 9); 2]);
    assert!(!draft.is_dirty());
    draft.undo();
    assert_eq!((facts(draft.value()), draft.is_dirty()), ((3, 8), true));
}

#[test]
fn a_half_written_file_is_not_taken_even_if_it_is_valid() {
    let folder = Folder::of("seed = 2");
    let mut draft = folder.draft(A);
    for text in ["", "seed = 3", "seed = 34", "seed = 345"] {
        folder.write(A, text);
        assert!(!draft.poll());
        assert_eq!((draft.value().seed, draft.error()), (2, None));
    }
    assert!(draft.poll());
    assert_eq!(draft.value().seed, 345);
}

#[test]
fn a_file_replaced_by_rename_is_followed_each_time() {
    let folder = Folder::of("seed = 2");
    let mut draft = folder.draft(A);
    for seed in 3..6 {
        let last = draft.value().clone();
        fs::rename(folder.path(A), folder.path("a.toml~")).unwrap();
        assert!(!settle(&mut draft));
        assert!(draft.error().unwrap().starts_with("cannot read"));
        assert_eq!(*draft.value(), last);

        folder.write("new", &format!("seed = {seed}"));
        fs::rename(folder.path("new"), folder.path(A)).unwrap();
        assert!(settle(&mut draft));
        assert_eq!((draft.value().seed, draft.error()), (seed, None));
    }
}

#[test]
fn a_mistake_gives_file_line_and_cause_and_the_last_good_value_stays() {
    let folder = Folder::of("seed = 2");
    let mut draft = folder.draft(A);
    edit(&mut draft, &["rig=dark"]);
    let good = draft.value().clone();
    for (text, cause) in [
        ("\nsead = 3", "unknown key `sead`; did you mean `seed`?"),
        ("\nloop = 3", "expected true or false, found 3"),
        ("\ncamera.distance = 0", "is out of range"),
        ("\nversion = 2", "version 2 is newer"),
        ("\nbase = 'a.toml'", "`base` forms a cycle"),
        ("\n[camera", "not valid TOML"),
    ] {
        folder.write(A, text);
        assert!(!settle(&mut draft));
        let error = draft.error().unwrap();
        assert!(
            error.contains("a.toml:2: ") && error.contains(cause),
            "{error}"
        );
        assert!(matches!(draft.save(), Err(SaveError::Broken(_))));
        assert_eq!((draft.value(), &*folder.read(A)), (&good, text));
    }
    folder.write(A, "seed = 2");
    assert!(settle(&mut draft));
    assert_eq!((draft.value(), draft.error()), (&good, None));
}

#[test]
fn a_file_that_a_broken_preset_waits_for_is_watched_too() {
    let folder = Folder::of("");
    let mut draft = folder.draft(A);
    folder.write(A, "base = 'b.toml'");
    assert!(!settle(&mut draft));
    folder.write("b.toml", "seed = 3");
    assert!(settle(&mut draft));
    assert_eq!(draft.value().seed, 3);
}

#[test]
fn edits_of_other_keys_and_equal_edits_merge_even_during_a_drag() {
    let folder = Folder::of("");
    let mut draft = folder.draft(A);
    drag(&mut draft, &["seed=3", "rig=dark"]);
    folder.write(A, "rig = 'dark'\nloop = true");
    assert!(settle(&mut draft));
    let both = Scene {
        seed: 3,
        rig: Rig::Dark,
        r#loop: true,
        ..Scene::default()
    };
    assert_eq!((draft.value(), draft.conflicts()), (&both, vec![]));
}

#[test]
fn saving_a_file_changed_on_disk_since_it_was_loaded_keeps_both_edits() {
    let folder = Folder::of("seed = 2\n");
    let mut draft = folder.draft(A);
    edit(&mut draft, &["seed=3"]);
    folder.write(A, "# Theirs\nloop = true\nseed = 2\n");
    draft.save().unwrap();
    assert_eq!(folder.read(A), "# Theirs\nloop = true\nseed = 3\n");
    assert!(draft.value().r#loop);
}

#[test]
fn saving_lets_a_change_stand_even_if_a_poll_has_just_seen_it() {
    let folder = Folder::of("seed = 2");
    let mut draft = folder.draft(A);
    folder.write(A, "");
    let first_seen = Instant::now();
    draft.poll();
    draft.save().unwrap();
    assert!(first_seen.elapsed().as_millis() >= 250);
}

/// The seed was 2, and is 3 in the draft and 4 on disk.
fn in_conflict() -> (Folder, Draft<Scene>) {
    let folder = Folder::of("seed = 2\n");
    let mut draft = folder.draft(A);
    edit(&mut draft, &["seed=3"]);
    folder.write(A, "seed = 4\n");
    assert!(settle(&mut draft));
    assert_eq!(conflicts(&draft), ["seed: 3, 4"]);
    (folder, draft)
}

#[test]
fn a_conflict_bars_saving_until_a_side_is_chosen() {
    for (side, saved) in [(Side::Mine, "seed = 3\n"), (Side::Theirs, "seed = 4\n")] {
        let (folder, mut draft) = in_conflict();
        assert_eq!(
            draft.save().unwrap_err().to_string(),
            "changed both here and on disk: `seed`; choose a side for each"
        );
        assert_eq!(folder.read(A), "seed = 4\n");
        draft.resolve("seed", side);
        draft.save().unwrap();
        assert_eq!(folder.read(A), saved);
    }
}

#[test]
fn a_conflict_outlasts_edits_undos_and_reloads_until_its_cause_goes() {
    let (folder, mut draft) = in_conflict();
    draft.undo();
    assert_eq!(conflicts(&draft), ["seed: 2, 4"]);
    edit(&mut draft, &["seed=5"]);
    for (text, left) in [
        ("seed = 4\nloop = true", &["seed: 5, 4"][..]),
        ("seed = 6", &["seed: 5, 6"]),
        ("seed = 2", &[]),
    ] {
        folder.write(A, text);
        assert!(settle(&mut draft));
        assert_eq!(conflicts(&draft), left);
    }
    assert_eq!(draft.value().seed, 5);
}

#[test]
fn undoing_the_choice_of_theirs_brings_the_conflict_back_but_a_new_edit_does_not() {
    let (_folder, mut draft) = in_conflict();
    draft.resolve("seed", Side::Theirs);
    draft.undo();
    assert_eq!(conflicts(&draft), ["seed: 3, 4"]);
    draft.redo();
    edit(&mut draft, &["seed=5"]);
    assert!(conflicts(&draft).is_empty());
}
