//! Each failure is one message that names its cause, and leaves no file behind.

use std::process::Command;

use crate::program::{Desk, Run};

#[track_caller]
pub fn fails(command: &mut Command, code: i32, words: &[&str]) {
    let message = command.exits(code);
    assert_eq!(message.matches("error:").count(), 1, "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn bad_input_exits_with_2() {
    let desk = Desk::new();
    for (line, words) in [
        ("shot both_clsoe", &["both_clsoe", "both_close"][..]),
        ("liqiud", &["liqiud", "liquid"]),
        ("shot both --amount 1.5", &["amount", "1.5", "0 to 1"]),
        ("shot both --rate nan", &["rate"]),
        ("shot both --time -1", &["time"]),
        ("shot both --level near", &["near"]),
        ("shot both --size 0x5", &["960x540"]),
        ("shot both --size 8193x5", &["8192"]),
        ("shot both --roots 100001", &["roots", "100000"]),
        ("shot both_close --roots 2000", &["5 million"]),
        ("shot both --set thought.amuont=1", &["amuont", "amount"]),
        (
            "shot terminal --set terminal.effect=plazma",
            &["plazma", "plasma"],
        ),
        (
            "shot terminal --set terminal.palette=ambre",
            &["ambre", "amber"],
        ),
        ("shot terminal --set terminal.params={sped=1}", &["sped"]),
        (
            "shot liquid dust -o one.png",
            &["liquid", "dust", "one.png"],
        ),
        ("sheet both -o s.png --vary rate=0:2:3", &["rate", "0 to 1"]),
        ("sheet both -o s.png --vary rate=0:1", &["rate=0:1:5"]),
        ("sheet both -o s.png --vary time=0:1:9", &["8640", "8192"]),
        ("film both -o f.png --seconds 121", &["3630", "3600"]),
        ("film both -o f.png --ramp stage.rig=0:1", &["stage.rig"]),
        ("film both -o clip.mp4", &["clip.mp4", "video", ".gif"]),
        ("film both -o clip.jpg", &["clip.jpg", ".gif"]),
        ("film both -o f.gif --fps 59.94", &["50 fps", "59.94"]),
        ("film both -o f.png --fps 29,97", &["--fps", "29.97"]),
        ("shot both -o still.webp", &["still.webp", ".jpg"]),
        ("sheet both -o s.tiff", &["s.tiff", ".jpg"]),
        ("shot both -o - --stats", &["--stats", "standard output"]),
        ("shot liquid dust -o -", &["liquid", "dust", "`-`"]),
        ("shot both --rate 0,2", &["--rate", "decimal point", "0.2"]),
        ("shot both --set thought.rate=0,2", &["thought.rate", "0.2"]),
        ("check nowhere", &["nowhere"]),
    ] {
        fails(&mut desk.lab(line), 2, words);
    }
    fails(
        desk.lab("").env("MISALIGNED_SHOT", "nothing"),
        2,
        &["nothing"],
    );
    assert!(desk.is_empty());
}

#[test]
fn a_mistake_in_a_preset_is_named_with_its_file_and_line() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "base = \"both\"\n\n[look.thought]\nviscocity = 0.6\n",
    );
    fails(
        &mut desk.lab("shot mine.toml"),
        2,
        &["mine.toml:4", "viscosity"],
    );
}

#[test]
fn a_file_that_is_not_a_preset_is_rejected_with_its_type() {
    let desk = Desk::new();
    desk.write("sky.hdr", b"#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81");
    desk.write("cold.look.toml", "[thought]\nviscosity = 0.6\n");
    fails(
        &mut desk.lab("shot sky.hdr"),
        2,
        &["`.hdr` file is not a preset"],
    );
    fails(
        &mut desk.lab("shot cold.look.toml"),
        2,
        &["not a preset", "look.file"],
    );
}

#[test]
fn a_machine_that_cannot_do_it_exits_with_3() {
    let desk = Desk::new();
    let no_driver = [
        ("VK_ICD_FILENAMES", "none"),
        ("VK_DRIVER_FILES", "none"),
        ("WGPU_BACKEND", "vulkan"),
    ];
    fails(
        desk.lab("shot both").envs(no_driver),
        3,
        &["no graphics adapter", "mesa-vulkan-drivers"],
    );
    fails(&mut desk.lab(""), 3, &["no display", "shot"]);
    assert!(desk.is_empty());

    desk.write("file", "");
    fails(
        &mut desk.lab("shot both --size 8x8 -o file/out.png"),
        3,
        &["cannot write file/out.png"],
    );
    fails(
        &mut desk.lab("film both --size 8x8 -o file/out.gif"),
        3,
        &["cannot write file/out.gif"],
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_picture_and_no_partial_file() {
    let desk = Desk::new();
    desk.write("out.png", "the old one");
    for line in [
        "shot both --size 160x90 -o out.png",
        "film both --size 160x90 --seconds 0.1 -o out.png",
    ] {
        // No file may grow past 4 KiB, and a write that would is refused as on a full disk.
        let lab = desk.lab(line);
        let mut capped = Command::new("sh");
        capped
            .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"])
            .arg(lab.get_program())
            .args(lab.get_args());
        fails(
            capped
                .current_dir(desk.path(""))
                .env("MESA_SHADER_CACHE_DISABLE", "true"),
            3,
            &["cannot write out.png", "too large"],
        );
        assert_eq!(desk.bytes("out.png"), b"the old one");
        assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
    }
}
