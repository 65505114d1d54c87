//! No file is lost unless it was named, or is an unmodified output.

use std::fs;

use super::{create_image, get_frame_names, list_names, read_level, write_film};
use crate::{
    encode::{FrameRate, encode_png},
    output::{FilmOutput, OutputDirectory, write_numbered_png},
};

#[test]
fn only_an_unmodified_output_is_deleted_or_replaced_without_a_backup() {
    let root = tempfile::tempdir().unwrap();
    let directory = OutputDirectory::new(root.path().join("out"));
    let path = directory.get_image_path("a");
    let write_level = |level| {
        directory
            .write_png("a.png", &create_image(level), &[])
            .unwrap()
    };
    write_level(1);
    assert!(write_level(2).backups.is_empty());
    let generated = fs::read(&path).unwrap();
    directory.remove_generated_file("a.png");
    assert!(list_names(root.path()).is_empty());

    let without_checksum = encode_png(&create_image(3), &[]).unwrap();
    // Other pixels, followed by the checksum chunk and `IEND` of the generated file.
    let body = &without_checksum[..without_checksum.len() - 12];
    let edited = [body, &generated[generated.len() - 60..]].concat();
    write_level(1);
    for (number, bytes) in (1..).zip([&without_checksum, &edited, &b"text".to_vec(), &Vec::new()]) {
        fs::write(&path, bytes).unwrap();
        directory.remove_generated_file("a.png");
        let backup_path = root.path().join(format!("out/backup/a-{number}.png"));
        let report = write_level(4);
        assert!(
            report.to_string().ends_with(backup_path.to_str().unwrap()),
            "{report}"
        );
        assert_eq!(fs::read(backup_path).unwrap(), *bytes);
        assert_eq!(read_level(&path), 4);
    }
    assert_eq!(read_level(&root.path().join("out/backup/a-2.png")), 3);
}

#[test]
fn an_edited_markdown_page_is_backed_up() {
    let root = tempfile::tempdir().unwrap();
    let write_page = |text| {
        OutputDirectory::new(root.path())
            .write_markdown("a.md", text)
            .unwrap()
    };
    write_page("first\n");
    let report = write_page("second\n");
    assert!(report.backups.is_empty());
    let edited = fs::read_to_string(&report.path)
        .unwrap()
        .replace("second", "edited");
    fs::write(report.path, &edited).unwrap();
    assert_eq!(
        fs::read_to_string(&write_page("third\n").backups[0]).unwrap(),
        edited
    );
}

#[cfg(unix)]
#[test]
fn the_target_of_a_symbolic_link_is_backed_up() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("photo"), "user data").unwrap();
    std::os::unix::fs::symlink("photo", root.path().join("a.png")).unwrap();
    let report = OutputDirectory::new(root.path()).write_png("a.png", &create_image(1), &[]);
    assert_eq!(fs::read(&report.unwrap().backups[0]).unwrap(), b"user data");
}

#[test]
fn a_file_that_cannot_be_backed_up_is_not_replaced() {
    let root = tempfile::tempdir().unwrap();
    for name in ["a.png", "backup"] {
        fs::write(root.path().join(name), "user data").unwrap();
    }
    let result = OutputDirectory::new(root.path()).write_png("a.png", &create_image(1), &[]);
    assert!(result.unwrap_err().to_string().contains("backup"));
    assert_eq!(fs::read(root.path().join("a.png")).unwrap(), b"user data");
    assert_eq!(list_names(root.path()), ["a.png", "backup"]);
}

#[test]
fn a_shorter_film_replaces_the_whole_sequence_and_keeps_the_users_files() {
    let root = tempfile::tempdir().unwrap();
    write_film(root.path(), &vec![create_image(1); 20]).unwrap();
    fs::remove_file(root.path().join("00012.png")).unwrap();
    for name in ["00003.png", "00015.png", "20240.png", "photo.png"] {
        fs::write(root.path().join(name), name).unwrap();
    }
    write_film(root.path(), &vec![create_image(2); 10]).unwrap();

    let frame_names = get_frame_names(10);
    let other_names = ["20240.png", "backup", "photo.png"].map(String::from);
    assert_eq!(
        list_names(root.path()),
        [&frame_names[..], &other_names].concat()
    );
    assert!(
        frame_names
            .iter()
            .all(|name| read_level(&root.path().join(name)) == 2)
    );
    let backups = root.path().join("backup");
    assert_eq!(list_names(&backups), ["00003-1.png", "00015-1.png"]);
    assert_eq!(fs::read(backups.join("00015-1.png")).unwrap(), b"00015.png");
}

#[test]
fn a_film_that_is_abandoned_or_fails_changes_nothing() {
    let root = tempfile::tempdir().unwrap();
    write_film(root.path(), &vec![create_image(1); 2]).unwrap();
    for name in ["", "new/frames", "a.png", "a.gif"] {
        let output = FilmOutput::new(&root.path().join(name), FrameRate::MIN).unwrap();
        let mut writer = output.start_film(2).unwrap();
        writer.write_frame(&create_image(2), &[]).unwrap();
        assert_eq!(list_names(root.path()), get_frame_names(2));
    }
    fs::create_dir(root.path().join("00002.png")).unwrap();
    let error = write_film(root.path(), &vec![create_image(2); 3]).unwrap_err();
    assert!(error.to_string().contains("00002.png"), "{error}");
    assert_eq!(list_names(root.path()), get_frame_names(3));
    assert_eq!(read_level(&root.path().join("00000.png")), 1);
}

#[test]
fn a_numbered_image_takes_the_first_unused_number() {
    let root = tempfile::tempdir().unwrap();
    for level in [1, 2] {
        write_numbered_png(root.path(), "a", &create_image(level), &[]).unwrap();
    }
    assert_eq!(
        ["a-1.png", "a-2.png"].map(|name| read_level(&root.path().join(name))),
        [1, 2]
    );
}
