//! Unsaved work that outlives its draft.

use std::{fs, mem, path::PathBuf};

use misaligned_preset::Draft;

use super::{A, conflicts, drag, edit};
use crate::scene::{Folder, LIBRARY, Rig, Scene};

/// Ends a draft with no chance to write anything.
fn crash(draft: Draft<Scene>) {
    mem::forget(draft);
}

fn kept(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path("recovery")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn edits_survive_a_crash_and_one_undo_returns_to_the_file() {
    let folder = Folder::with(&[(A, "seed = 2"), ("sub/a.toml", "seed = 2")]);
    let mut draft = folder.draft(A);
    edit(
        &mut draft,
        &[
            "seed=3",
            "layers=[{effect='rain', opacity=0.3}]",
            "camera.focus.x=0.3",
        ],
    );
    let unsaved = draft.value().clone();
    crash(draft);
    assert!(!folder.draft("sub/a.toml").was_recovered());

    let mut draft = folder.draft("sub/../a.toml");
    assert_eq!((draft.value(), draft.was_recovered()), (&unsaved, true));
    draft.undo();
    assert!(!draft.is_dirty() && kept(&folder).is_empty());
    draft.redo();
    crash(draft);
    assert_eq!(*folder.draft(A).value(), unsaved);
}

#[test]
fn an_unfinished_drag_is_kept_by_a_poll_and_by_closing() {
    let folder = Folder::of("");
    let mut draft = folder.draft(A);
    drag(&mut draft, &["seed=3"]);
    draft.poll();
    crash(draft);
    drag(&mut folder.draft(A), &["rig=dark"]);
    let draft = folder.draft(A);
    assert_eq!((draft.value().seed, draft.value().rig), (3, Rig::Dark));
    assert_eq!(kept(&folder).len(), 1);
}

#[test]
fn saving_or_reverting_leaves_nothing_to_recover() {
    let folder = Folder::of("");
    let mut draft = folder.draft(A);
    for seed in 2..=4 {
        edit(&mut draft, &[&format!("seed={seed}")]);
        assert_eq!(kept(&folder).len(), 1);
        match seed {
            2 => draft.save().unwrap(),
            3 => draft.save_as(&folder.path("b.toml"), false).unwrap(),
            _ => draft.revert(),
        }
        assert!(kept(&folder).is_empty());
    }
    edit(&mut draft, &["seed=9"]);
    crash(draft);
    assert_eq!(
        [A, "b.toml"].map(|name| folder.draft(name).value().seed),
        [2, 9]
    );
}

#[test]
fn a_file_changed_meanwhile_merges_and_its_conflicts_survive_too() {
    let folder = Folder::of("seed = 2");
    edit(&mut folder.draft(A), &["seed=3", "rig=dark"]);
    folder.write(A, "seed = 4\nloop = true");
    for title in ["title=first", "title=second"] {
        let mut draft = folder.draft(A);
        assert_eq!(conflicts(&draft), ["seed: 3, 4"]);
        assert_eq!((draft.value().rig, draft.value().r#loop), (Rig::Dark, true));
        edit(&mut draft, &[title]);
    }
}

#[test]
fn edits_that_the_file_has_already_are_dropped() {
    let folder = Folder::of("");
    edit(&mut folder.draft(A), &["seed=3"]);
    folder.write(A, "seed = 3");
    assert!(!folder.draft(A).was_recovered() && kept(&folder).is_empty());
}

#[test]
fn built_ins_and_detached_drafts_are_recovered_apart() {
    let folder = Folder::with(&[]);
    let recovery = folder.path("recovery");
    let built_in = |name| Draft::open(LIBRARY, name, Some(&recovery)).unwrap();
    let detached = |seed| {
        Draft::detached(
            LIBRARY,
            "liquid",
            Scene {
                seed,
                ..Scene::default()
            },
            Some(&recovery),
        )
    };
    edit(&mut built_in("liquid"), &["title=built-in"]);
    edit(&mut detached(1), &["title=detached"]);
    let drafts = [
        built_in("LIQUID"),
        built_in("night"),
        detached(1),
        detached(2),
    ];
    assert_eq!(
        drafts.map(|draft| draft.value().title.clone()),
        ["built-in", "", "detached", ""]
    );
}

#[test]
fn an_unreadable_recovery_file_is_reported_and_never_removed() {
    for damage in ["[[edit", "[[edit]]\nkey = 'sead'\nwas = 1\nnow = 2"] {
        let folder = Folder::of("");
        edit(&mut folder.draft(A), &["seed=3"]);
        let damaged = kept(&folder).remove(0);
        fs::write(&damaged, damage).unwrap();

        let mut draft = folder.draft(A);
        assert!(
            draft
                .recovery_error()
                .unwrap()
                .contains(damaged.to_str().unwrap())
        );
        assert!(!draft.is_dirty());
        edit(&mut draft, &["seed=4"]);
        draft.save().unwrap();
        assert_eq!(fs::read_to_string(damaged).unwrap(), damage);
    }
}

#[test]
fn an_unwritable_recovery_folder_is_reported_and_tried_again() {
    let folder = Folder::with(&[(A, ""), ("recovery", "in the way")]);
    let mut draft = folder.draft(A);
    edit(&mut draft, &["seed=3"]);
    assert!(
        draft
            .recovery_error()
            .unwrap()
            .starts_with("cannot keep unsaved edits in")
    );
    fs::remove_file(folder.path("recovery")).unwrap();
    draft.poll();
    assert_eq!((draft.recovery_error(), kept(&folder).len()), (None, 1));
}

#[test]
fn a_clean_lab_leaves_the_recovery_file_of_another_alone() {
    let folder = Folder::of("");
    let (mut clean, mut busy) = (folder.draft(A), folder.draft(A));
    edit(&mut busy, &["seed=3"]);
    crash(busy);
    edit(&mut clean, &["seed=4"]);
    clean.undo();
    clean.poll();
    clean.save().unwrap();
    drop(clean);
    assert_eq!(folder.draft(A).value().seed, 3);
}

#[test]
fn a_running_lab_keeps_the_edits_that_another_restored_and_dropped() {
    let folder = Folder::of("");
    let mut first = folder.draft(A);
    edit(&mut first, &["seed=3"]);
    folder.draft(A).revert();
    first.poll();
    let mut second = folder.draft(A);
    assert_eq!(second.value().seed, 3);
    edit(&mut first, &["seed=4"]);
    crash(first);
    second.revert();
    assert_eq!(folder.draft(A).value().seed, 4);
}

#[test]
fn the_edits_of_two_labs_are_restored_in_turn() {
    let folder = Folder::of("");
    let (mut first, mut second) = (folder.draft(A), folder.draft(A));
    edit(&mut first, &["seed=3"]);
    edit(&mut second, &["rig=dark"]);
    drop((first, second));
    folder.draft(A).save().unwrap();
    folder.draft(A).save().unwrap();
    let scene = folder.load(A).unwrap();
    assert_eq!(
        (scene.seed, scene.rig, kept(&folder).len()),
        (3, Rig::Dark, 0)
    );
}
