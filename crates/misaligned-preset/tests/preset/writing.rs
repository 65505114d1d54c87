//! Replacing files.

use std::{fs, io::Write, thread};

use misaligned_preset::{WriteBatch, write_atomic};

use crate::scene::Folder;

#[test]
fn missing_folders_are_made_and_hold_only_the_file() {
    let folder = Folder::with(&[]);
    write_atomic(&folder.path("a/b/c.toml"), b"new").unwrap();
    assert_eq!(fs::read(folder.path("a/b/c.toml")).unwrap(), b"new");
    assert_eq!(fs::read_dir(folder.path("a/b")).unwrap().count(), 1);
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let folder = Folder::with(&[("sub/a.toml", "old")]);
    for name in ["sub", "sub/a.toml/b.toml", "new/"] {
        assert!(write_atomic(&folder.path(name), b"new").is_err(), "{name}");
    }
    assert_eq!(fs::read(folder.path("sub/a.toml")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_reader_sees_only_whole_files() {
    let texts = ["a", "b"].map(|letter| letter.repeat(100_000));
    let folder = Folder::with(&[("a.toml", &texts[0])]);
    let path = folder.path("a.toml");
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for text in texts.iter().cycle().take(20) {
                write_atomic(&path, text.as_bytes()).unwrap();
            }
        });
        while !writer.is_finished() {
            assert!(texts.contains(&fs::read_to_string(&path).unwrap()));
        }
    });
    assert_eq!(fs::read_to_string(&path).unwrap(), texts[1]);
}

#[test]
fn a_batch_that_is_dropped_or_would_clobber_a_file_changes_nothing() {
    let directory = Folder::with(&[("a", "old"), ("b", "old")]);
    let write = |file: &mut fs::File| file.write_all(b"new");
    let stage_changes = || {
        let mut batch = WriteBatch::begin();
        batch
            .stage_replacement(&directory.path("a"), write)
            .unwrap();
        batch.stage_creation(&directory.path("b"), write).unwrap();
        batch.stage_removal(&directory.path("a"));
        batch
    };
    drop(stage_changes());
    let error = stage_changes().commit().unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::AlreadyExists);
    assert_eq!([directory.read("a"), directory.read("b")], ["old"; 2]);
    assert_eq!(fs::read_dir(directory.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn mode(folder: &Folder, name: &str) -> u32 {
        fs::metadata(folder.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    }

    #[test]
    fn a_new_file_has_ordinary_permissions() {
        let folder = Folder::with(&[("ordinary", "")]);
        write_atomic(&folder.path("new"), b"new").unwrap();
        assert_eq!(mode(&folder, "new"), mode(&folder, "ordinary"));
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_its_links() {
        let folder = Folder::with(&[("real", "old")]);
        fs::set_permissions(folder.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", folder.path("link")).unwrap();
        write_atomic(&folder.path("link"), b"new").unwrap();
        assert!(folder.path("link").is_symlink());
        assert_eq!(fs::read(folder.path("real")).unwrap(), b"new");
        assert_eq!(mode(&folder, "real"), 0o640);
    }
}
