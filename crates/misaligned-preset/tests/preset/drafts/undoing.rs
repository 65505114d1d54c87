//! Opening, editing and undoing.

use misaligned_preset::Draft;

use super::{A, drag, edit};
use crate::scene::{Folder, LIBRARY, Scene};

fn liquid() -> Draft<Scene> {
    Draft::open(LIBRARY, "Liquid", None).unwrap()
}

#[test]
fn the_base_is_what_bases_and_included_files_give() {
    let folder = Folder::with(&[
        (
            A,
            "base = 'liquid'\nseed = 2\n[look]\nfile = 'cold.toml'\nthought.width = 1",
        ),
        ("cold.toml", "thought.width = 1.5"),
    ]);
    let draft = folder.draft(A);
    let facts = |scene: &Scene| {
        (
            scene.seed,
            scene.look.thought.width,
            scene.look.thought.frames,
        )
    };
    assert_eq!(
        (facts(draft.value()), facts(draft.base())),
        ((2, 1.0, 9), (7, 1.5, 9))
    );
    assert_eq!((draft.name(), draft.path()), ("a", Some(&*folder.path(A))));
    assert!(!draft.is_dirty() && !draft.can_undo() && !draft.was_recovered());

    let built_in = liquid();
    assert_eq!(
        (built_in.name(), built_in.path(), built_in.base().seed),
        ("liquid", None, 7)
    );
}

#[test]
fn opening_fails_as_loading_does() {
    let folder = Folder::with(&[(A, "sead = 1"), ("b.toml", "look.file = 'gone.toml'")]);
    for source in ["liqiud".into(), folder.path(A), folder.path("b.toml")] {
        let source = source.to_str().unwrap();
        assert_eq!(
            Draft::<Scene>::open(LIBRARY, source, None)
                .unwrap_err()
                .to_string(),
            LIBRARY.load::<Scene>(source).unwrap_err().to_string()
        );
    }
}

#[cfg(unix)]
#[test]
fn a_device_gives_a_draft_with_no_file() {
    let draft = Draft::<Scene>::open(LIBRARY, "/dev/null", None).unwrap();
    assert_eq!(draft.path(), None);
}

#[test]
fn a_whole_drag_is_one_step() {
    let mut draft = liquid();
    for step in ["seed=1", "seed=2", "seed=3"] {
        drag(&mut draft, &[step]);
        assert!(draft.is_dirty() && draft.can_undo());
    }
    draft.finish_edit();
    drag(&mut draft, &["seed=4"]);
    draft.undo();
    assert_eq!(draft.value().seed, 3);
    draft.undo();
    assert!(!draft.is_dirty() && !draft.can_undo());
    draft.redo();
    draft.redo();
    assert_eq!((draft.value().seed, draft.can_redo()), (4, false));
}

#[test]
fn only_a_drag_that_changes_something_ends_redo() {
    let mut draft = liquid();
    edit(&mut draft, &["seed=1"]);
    draft.undo();
    drag(&mut draft, &["seed=2"]);
    edit(&mut draft, &["seed=7"]);
    assert!(draft.can_redo() && !draft.can_undo());
    edit(&mut draft, &["seed=2"]);
    assert!(!draft.can_redo());
}

#[test]
fn the_oldest_steps_are_forgotten() {
    let mut draft = liquid();
    for seed in 1..=300 {
        edit(&mut draft, &[&format!("seed={seed}")]);
    }
    while draft.can_undo() {
        draft.undo();
    }
    assert_eq!(draft.value().seed, 300 - 256);
}

#[test]
fn reverting_can_be_undone() {
    let mut draft = liquid();
    drag(&mut draft, &["seed=1"]);
    draft.revert();
    assert!(!draft.is_dirty());
    draft.undo();
    assert_eq!(draft.value().seed, 1);
}

#[test]
fn an_edit_is_forced_into_range() {
    let (mut draft, mut scene) = (liquid(), Scene::default());
    (scene.look.thought.width, scene.camera.distance) = (9.0, f64::NAN);
    draft.edit(scene);
    assert_eq!(
        (
            draft.value().look.thought.width,
            draft.value().camera.distance
        ),
        (2.0, 4.0)
    );
}
