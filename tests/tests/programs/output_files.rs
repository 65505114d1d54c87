//! The commands apply the rules for output files, which `misaligned-capture` tests in detail.

use std::{fs, io::Cursor, process::Command};

use image::{ImageFormat, Rgb, RgbImage};
use misaligned_capture::encode::{encode_png, read_notes};

use crate::{
    errors::fails,
    program::{Desk, Run},
};

/// The sorted names in the subdirectory `directory`.
fn list_names(desk: &Desk, directory: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(directory)).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn create_game_command(desk: &Desk, output_path: &str) -> Command {
    let mut command = desk.command("misaligned-bevy");
    command.args(["shot", "--size", "64x36", "--tick", "1", "-o", output_path]);
    command
}

#[test]
fn the_environment_variable_and_the_game_reject_other_extensions() {
    let desk = Desk::new();
    desk.write("keep.toml", "seed = 1");
    let variables = [
        ("MISALIGNED_SHOT", "both"),
        ("MISALIGNED_SHOT_PATH", "keep.toml"),
    ];
    fails(desk.lab("").envs(variables), 2, &["keep.toml", ".png"]);
    for path in ["keep.toml", "clip.mp4"] {
        fails(&mut create_game_command(&desk, path), 2, &[path, ".png"]);
    }
    assert_eq!(list_names(&desk, ""), ["keep.toml"]);
    assert_eq!(desk.bytes("keep.toml"), b"seed = 1");
}

#[test]
fn the_lab_writes_a_png_to_standard_output() {
    let desk = Desk::new();
    let output = desk
        .lab("shot liquid --size 64x36 --seed 31 -o -")
        .output()
        .unwrap();
    assert!(output.status.success() && desk.is_empty());
    desk.write("piped.png", output.stdout);
    assert_eq!(desk.picture("piped.png").dimensions(), (64, 36));
    assert!(desk.lab("show piped.png").succeeds().contains("seed = 31"));
}

#[test]
fn the_game_writes_a_jpeg() {
    let desk = Desk::new();
    create_game_command(&desk, "still.jpg").succeeds();
    assert_eq!(
        image::guess_format(&desk.bytes("still.jpg")).unwrap(),
        ImageFormat::Jpeg
    );
}

#[test]
fn check_keeps_the_users_files_and_deletes_its_own_differences() {
    let desk = Desk::new();
    desk.lab("shot liquid --size 64x36 -o mine").succeeds();
    let notes = read_notes(&desk.path("mine/liquid.png"), "", 1 << 20).unwrap();
    let painted = RgbImage::from_pixel(64, 36, Rgb([0, 200, 0]));
    let edited = encode_png(&painted, &notes).unwrap();
    let photo = encode_png(&painted, &[]).unwrap();
    fs::create_dir(desk.path("mine/diff")).unwrap();
    desk.write("mine/liquid.png", &edited);
    desk.write("mine/photo.png", &photo);
    desk.write("mine/diff/photo.png", &photo);

    desk.lab("check mine").exits(1);
    assert_eq!(list_names(&desk, "mine/diff"), ["liquid.png", "photo.png"]);
    let report = desk.lab("check mine --update").exits(0);
    assert!(report.contains("liquid-1.png"), "{report}");
    assert_eq!(list_names(&desk, "mine/diff"), ["photo.png"]);
    assert!(desk.bytes("mine/diff/photo.png") == photo);
    assert!(desk.bytes("mine/backup/liquid-1.png") == edited);
    assert!(desk.picture("mine/liquid.png") != painted);
}

#[test]
fn a_film_at_a_fractional_rate_replaces_a_longer_one_and_replays() {
    let desk = Desk::new();
    let create_film_command =
        |arguments| desk.lab(&format!("film {arguments} --size 64x36 --fps 29.97"));
    create_film_command("liquid -o frames --seconds 0.1").succeeds();
    fails(
        &mut create_film_command("frames/00002.png -o frames --seconds 0.06"),
        2,
        &["00002.png", "own source"],
    );
    create_film_command("liquid -o frames --seconds 0.06").succeeds();
    assert_eq!(list_names(&desk, "frames"), ["00000.png", "00001.png"]);

    desk.lab("shot frames/00001.png -o again.png").succeeds();
    assert!(desk.bytes("again.png") == desk.bytes("frames/00001.png"));
    let reader = png::Decoder::new(Cursor::new(desk.bytes("again.png")))
        .read_info()
        .unwrap();
    assert!(
        reader.info().utf8_text[0]
            .get_text()
            .unwrap()
            .contains("fps = 29.97")
    );
}

#[cfg(unix)]
#[test]
fn terminating_a_film_leaves_no_file() {
    use std::{
        io::{BufRead, BufReader},
        os::unix::process::ExitStatusExt,
        process::Stdio,
    };

    const SIGTERM: i32 = 15;
    let desk = Desk::new();
    let mut command = desk.lab("film liquid --size 64x36 --seconds 120 --stats -o new/a.gif");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // Each frame prints a line of statistics, so the first frame is written by the second line.
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.nth(1).unwrap().unwrap();
    Command::new("sh")
        .args(["-c", &format!("kill -TERM {}", child.id())])
        .succeeds();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
    assert!(desk.is_empty());
}
