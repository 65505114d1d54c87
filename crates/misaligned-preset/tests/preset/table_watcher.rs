//! Hot reload of the look alone.

use misaligned_preset::{TableWatcher, tunables};

use crate::scene::{Folder, Look};

tunables! {
    struct LookPart {
        look: Look = Look::default();
    }
}

const LOOK: &str = "# Cold\nversion = 1\n[thought]\nframes = 9\nwidth = 1\n";

fn open_watcher(directory: &Folder, name: &str) -> (TableWatcher<LookPart>, u32) {
    let (watcher, value) =
        TableWatcher::<LookPart>::open(&directory.path(name), &["look"]).unwrap();
    (watcher, value.look.thought.frames)
}

fn poll_frames(watcher: &mut TableWatcher<LookPart>) -> [Option<u32>; 3] {
    [(); 3].map(|()| watcher.poll().map(|value| value.look.thought.frames))
}

#[test]
fn a_look_file_and_the_look_of_a_preset_load_and_follow_every_file() {
    let directory = Folder::with(&[
        ("a.toml", "base = 'b.toml'\nseed = 3"),
        ("b.toml", "base = 'liquid'\nlook.file = 'cold.toml'"),
        ("cold.toml", LOOK),
    ]);
    assert_eq!(open_watcher(&directory, "cold.toml").1, 9);
    let (mut watcher, frames) = open_watcher(&directory, "a.toml");
    assert_eq!((frames, poll_frames(&mut watcher)), (9, [None; 3]));
    for (name, text, expected) in [
        ("cold.toml", "thought.frames = 10", 10),
        ("b.toml", "look.thought.frames = 11", 11),
        ("a.toml", "look.thought.frames = 13", 13),
    ] {
        directory.write(name, text);
        assert_eq!(poll_frames(&mut watcher), [None, Some(expected), None]);
    }
}

#[test]
fn no_prefix_of_a_file_that_is_being_written_is_loaded() {
    let directory = Folder::with(&[("a.look.toml", "thought.frames = 8")]);
    let (mut watcher, _) = open_watcher(&directory, "a.look.toml");
    for length in 0..=LOOK.len() {
        directory.write("a.look.toml", &LOOK[..length]);
        assert_eq!((watcher.poll(), watcher.get_error()), (None, None));
    }
    assert_eq!(poll_frames(&mut watcher), [Some(9), None, None]);
}

#[test]
fn a_file_that_stays_truncated_before_its_first_value_is_never_loaded() {
    for watched_name in ["a.toml", "cold.toml"] {
        let directory = Folder::with(&[("a.toml", "look.file = 'cold.toml'"), ("cold.toml", LOOK)]);
        let (mut watcher, _) = open_watcher(&directory, watched_name);
        for line_count in 0..=3 {
            let prefix: String = LOOK.split_inclusive('\n').take(line_count).collect();
            directory.write("cold.toml", &prefix);
            assert_eq!(poll_frames(&mut watcher), [None; 3], "{prefix}");
            let error = watcher.get_error().unwrap();
            assert!(
                error.contains("cold.toml: the file sets no value"),
                "{error}"
            );
        }
        directory.write("cold.toml", LOOK);
        assert_eq!(poll_frames(&mut watcher), [None, Some(9), None]);
        assert_eq!(watcher.get_error(), None);
    }
}

#[test]
fn an_included_file_that_was_always_empty_does_not_block_reloads() {
    let directory = Folder::with(&[("a.toml", "look.file = 'b.toml'"), ("b.toml", "")]);
    let (mut watcher, _) = open_watcher(&directory, "a.toml");
    directory.write("a.toml", "[look]\nfile = 'b.toml'\nthought.frames = 8");
    assert_eq!(poll_frames(&mut watcher), [None, Some(8), None]);
}
