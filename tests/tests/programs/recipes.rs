//! Every PNG carries all that it was drawn from.

use std::fs;

use crate::{
    errors::fails,
    program::{Desk, Run, repository},
};

#[test]
fn a_shot_a_sheet_and_a_frame_of_a_film_draw_again_from_the_png_alone() {
    let desk = Desk::new();
    desk.write("cold.look.toml", "[thought]\nivory = '#CCEEFF'\n");
    desk.write("mine.toml", "base = 'building'\nroots = 2\nlook.file = 'cold.look.toml'\nterminal.text = \"人\\n\\\"'\"\n");
    desk.lab("shot mine.toml -o a/shot.png --size 99x55 --time 3.3 --distance 6")
        .succeeds();
    desk.lab("sheet liquid dust -o a/sheet.png --size 48x27 --vary rate=0.1:0.7:2")
        .succeeds();
    desk.lab("film both -o a --size 64x36 --seconds 1 --fps 4 --ramp rate=0.9:0.1")
        .succeeds();
    ["mine.toml", "cold.look.toml"]
        .iter()
        .for_each(|name| fs::remove_file(desk.path(name)).unwrap());

    desk.lab("shot a/shot.png a/sheet.png a/00002.png -o b")
        .succeeds();
    for name in ["shot", "sheet", "00002"] {
        assert!(
            desk.bytes(&format!("a/{name}.png")) == desk.bytes(&format!("b/{name}.png")),
            "{name}"
        );
    }
    let shown = desk.lab("show a/shot.png").succeeds();
    assert!(
        ["ivory = \"#CCEEFF\"", "time = 3.3", "distance = 6.0"]
            .iter()
            .all(|line| shown.contains(line))
    );
}

#[test]
fn a_picture_with_no_recipe_or_as_its_own_output_is_refused() {
    let desk = Desk::new();
    image::RgbImage::new(4, 4)
        .save(desk.path("photo.png"))
        .unwrap();
    fails(
        &mut desk.lab("shot photo.png -o out.png"),
        2,
        &["photo.png", "no recipe"],
    );
    desk.write("text.png", "not a picture");
    fails(&mut desk.lab("text.png"), 2, &["cannot read", "text.png"]);

    let picture = fs::read(repository().join("shots/both_far.png")).unwrap();
    desk.write("own.png", &picture);
    fails(
        &mut desk.lab("shot own.png --seed 1"),
        2,
        &["own.png", "-o"],
    );
    assert!(desk.bytes("own.png") == picture);
}

#[test]
fn a_preset_that_grows_when_printed_reads_back_from_its_png_and_from_show() {
    let desk = Desk::new();
    desk.write(
        "tabs.toml",
        format!("terminal.text = '{}'", "\t".repeat(600_000)),
    );
    desk.lab("shot tabs.toml --size 64x36").succeeds();
    let shown = desk.lab("show tabs.toml").succeeds();
    assert!(shown.len() > 1 << 20);
    desk.write("shown.toml", &shown);
    for name in ["tabs.png", "shown.toml"] {
        assert!(desk.lab("show").arg(name).succeeds() == shown, "{name}");
    }
}

/// The files in `tests/formats` are never rewritten: each later version has to open them whole.
#[test]
fn a_recipe_of_version_1_opens_with_every_value() {
    let folder = repository().join("tests/formats");
    let stored = fs::read_to_string(folder.join("1.toml")).unwrap();
    for file in ["1.png", "1.toml"] {
        let shown = Desk::new().lab("show").arg(folder.join(file)).succeeds();
        let values = stored.lines().filter(|line| !line.starts_with('#'));
        let lost: Vec<&str> = values
            .filter(|line| shown.lines().all(|own| own != *line))
            .collect();
        assert!(lost.is_empty(), "{file} has lost {lost:?}");
    }
}

#[test]
fn every_example_preset_is_commented_and_draws_a_picture_of_its_own() {
    let desk = Desk::new();
    let files = fs::read_dir(repository().join("assets"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let presets: Vec<_> = files
        .filter(|path| !path.to_string_lossy().ends_with(".look.toml"))
        .collect();
    assert!(
        presets
            .iter()
            .all(|path| fs::read_to_string(path).unwrap().starts_with("# "))
    );
    desk.lab("shot --size 64x36 -o out")
        .args(&presets)
        .succeeds();
    let pictures = fs::read_dir(desk.path("out"))
        .unwrap()
        .map(|entry| image::open(entry.unwrap().path()).unwrap().into_bytes());
    let different: std::collections::BTreeSet<_> = pictures.collect();
    assert!(different.len() == presets.len() && presets.len() >= 6);
}
