//! The program with pipes in place of a terminal.

use std::{
    io::{Read, Write},
    process::{Command, Output, Stdio},
};

use misaligned_terminal::EffectId;

use crate::program;

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(program());
    command.args(arguments).env_remove("NO_COLOR");
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn success(output: Output) -> String {
    assert_eq!(
        (
            output.status.code(),
            String::from_utf8_lossy(&output.stderr).as_ref()
        ),
        (Some(0), "")
    );
    String::from_utf8(output.stdout).unwrap()
}

fn run(arguments: &[&str]) -> String {
    success(command(arguments).output().unwrap())
}

fn bad_input(arguments: &[&str]) -> String {
    let output = command(arguments).output().unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(2), 0),
        "{arguments:?}"
    );
    String::from_utf8(output.stderr).unwrap()
}

fn preset(text: &str) -> tempfile::NamedTempFile {
    let mut file = tempfile::Builder::new()
        .suffix(" é.toml")
        .tempfile()
        .unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

#[test]
fn list_prints_the_catalog_and_describes_an_effect() {
    assert!(
        run(&["list"])
            .lines()
            .eq(EffectId::catalog().map(|effect| effect.name()))
    );
    assert!(run(&["list", "--long"]).contains("Every third row is darker."));
    assert!(run(&["list", "FIRE"]).contains("height = 0.62"));
}

#[test]
fn a_frame_is_exact_and_repeatable() {
    let frame = |seed| {
        [
            "frame", "rain", "--size", "33x7", "--time", "4.5", "--seed", seed,
        ]
    };
    let coloured = run(&frame("3"));
    assert!(
        coloured.contains("\x1b[38;2;")
            && coloured == run(&frame("3"))
            && coloured != run(&frame("4"))
    );
    let plain = success(command(&frame("3")).env("NO_COLOR", "1").output().unwrap());
    assert!(plain.lines().map(|line| line.chars().count()).eq([33; 7]));
    assert_eq!(run(&["frame", "fire", "--size", "0x0"]), "");
}

#[test]
fn the_largest_grid_is_printed_and_one_more_column_or_row_is_refused() {
    let largest = run(&["frame", "plasma", "--size", "1000x500", "--color", "none"]);
    assert!(
        largest
            .lines()
            .map(|line| line.chars().count())
            .eq([1000; 500])
    );
    for size in ["1001x500", "1000x501"] {
        assert!(bad_input(&["frame", "plasma", "--size", size]).contains("limit of 1000x500"));
    }
    for key in ["columns=1001", "rows=501"] {
        assert!(bad_input(&["frame", "plasma", "--set", key]).contains("out of range"));
    }
}

#[test]
fn play_takes_its_colours_from_the_environment() {
    let codes = |term, colorterm, no_color| {
        let mut command = command(&["play", "plasma", "--size", "20x6"]);
        command.envs([
            ("TERM", term),
            ("COLORTERM", colorterm),
            ("NO_COLOR", no_color),
        ]);
        let mut child = command.spawn().unwrap();
        let mut start = [0; 120];
        child.stdout.take().unwrap().read_exact(&mut start).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        ["48;2;", "48;5;", "40m"]
            .into_iter()
            .find(|code| String::from_utf8_lossy(&start).contains(code))
    };
    assert_eq!(codes("xterm", "truecolor", ""), Some("48;2;"));
    assert_eq!(codes("xterm-256color", "", ""), Some("48;5;"));
    assert_eq!(codes("xterm", "", ""), Some("40m"));
    assert_eq!(codes("xterm-256color", "truecolor", "1"), None);
}

#[test]
fn piped_text_is_content_and_its_escapes_are_not_passed_on() {
    let arguments = [
        "frame", "content", "--size", "9x1", "--text", "-", "--color", "none",
    ];
    let mut child = command(&arguments).stdin(Stdio::piped()).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"\x1b]0;x\x07a\x1b[2Jb\xff\n")
        .unwrap();
    assert_eq!(
        success(child.wait_with_output().unwrap()),
        "ab\u{FFFD}      \n"
    );
}

#[test]
fn a_preset_shared_with_the_lab_gives_what_the_flags_do() {
    let file = preset(
        "\u{feff}base = 'terminal'\r\nseed = 5\r\n[camera]\r\ndistance = 3\r\n[look.lod]\r\nfar_from = 9\r\n\
         [terminal]\r\neffect = 'Fire'\r\npalette = 'amber'\r\nparams.height = 1\r\nmood.arousal = 0.5\r\n",
    );
    let flags = [
        "frame",
        "fire",
        "--seed",
        "5",
        "--palette",
        "amber",
        "-p",
        "height=1",
        "--set",
        "mood.arousal=0.5",
    ];
    assert!(run(&["frame", file.path().to_str().unwrap()]) == run(&flags));
}

#[test]
fn bad_input_exits_2_with_the_cause() {
    let cases: [(&[&str], &str); 10] = [
        (&["play", "plamsa"], "did you mean `plasma`?"),
        (&["list", "fier"], "did you mean `fire`?"),
        (&["frame", "missing.toml"], "cannot read `missing.toml`"),
        (
            &["frame", "fire", "--palette", "ambre"],
            "did you mean `amber`?",
        ),
        (
            &["frame", "fire", "-p", "hieght=1"],
            "did you mean `height`?",
        ),
        (
            &["frame", "fire", "--set", "mood.arousal=2"],
            "out of range",
        ),
        (&["frame", "fire", "--size", "2000x9"], "limit of 1000x500"),
        (&["frame", "fire", "--size", "big"], "as in 80x24"),
        (&["frame", "fire", "--time", "NaN"], "expected seconds"),
        (&["play", "fire", "--fps", "0"], "1..=240"),
    ];
    for (arguments, cause) in cases {
        let message = bad_input(arguments);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_mistake_in_a_layer_gives_its_line() {
    let start = "[[terminal.layers]]\neffect = 'rain'\n\n[[terminal.layers]]\n";
    let cases = [
        ("effect = 'blom'", ":5: ", "did you mean `bloom`?"),
        ("opactiy = 1", ":5: ", "did you mean `opacity`?"),
        ("opacity = 3", ":4: ", "out of range"),
        (
            "effect = 'bloom'\nparams.strenght = 1",
            ":4: ",
            "did you mean `strength`?",
        ),
    ];
    for (mistake, line, cause) in cases {
        let file = preset(&format!("{start}{mistake}"));
        let message = bad_input(&["frame", file.path().to_str().unwrap()]);
        assert!(
            message.contains(line) && message.contains(cause),
            "{message}"
        );
        assert_eq!(message.lines().count(), 1);
    }
}

#[test]
fn a_reader_that_leaves_ends_the_program_quietly() {
    let big = ["frame", "plasma", "--size", "400x200"];
    for arguments in [
        &["play", "plasma"][..],
        &["play", "content", "--size", "2x1"],
        &big,
    ] {
        let mut child = command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(success(child.wait_with_output().unwrap()), "");
    }
}

#[test]
fn play_caps_its_frame_rate() {
    // A slow machine can only draw fewer.
    let frames = run(&["play", "plasma", "--fps", "10", "--seconds", "0.5"])
        .matches("\x1b[?2026h")
        .count();
    assert!((1..=6).contains(&frames), "{frames}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_3() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = command(&["frame", "fire"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}
