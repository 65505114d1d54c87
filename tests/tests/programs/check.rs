use std::fs;

use misaligned_capture::encode;

use crate::program::{Desk, Run, repository};

/// One run shows both that `shots/` is current and that each kind of change is caught.
#[test]
fn the_references_match_but_for_a_missing_plume_another_seed_and_another_amount() {
    let desk = Desk::new();
    fs::create_dir(desk.path("shots")).unwrap();
    for file in fs::read_dir(repository().join("shots"))
        .unwrap()
        .map(Result::unwrap)
    {
        if file.path().is_file() {
            fs::copy(file.path(), desk.path("shots").join(file.file_name())).unwrap();
        }
    }
    desk.lab("shot both_close both_far -o shots --set exposure.amount=0")
        .succeeds();
    desk.lab("shot dust_close liquid_far -o shots --seed 8")
        .succeeds();
    desk.lab("shot liquid_close liquid_medium -o shots --amount 0.6")
        .succeeds();
    desk.lab("shot dust_far -o shots --set exposure.amount=0.5 --set exposure.residue=0.55")
        .succeeds();

    let report = desk.lab("check").exits(1);
    let changed: Vec<&str> = report
        .lines()
        .filter_map(|line| Some(line.split_once(": changed")?.0))
        .collect();
    assert_eq!(
        changed,
        [
            "liquid_close",
            "liquid_medium",
            "liquid_far",
            "dust_close",
            "dust_far",
            "both_close",
            "both_far"
        ]
    );
    assert!(report.contains("error: 7 of"), "{report}");
    assert_eq!(
        desk.picture("shots/diff/both_close.png").dimensions(),
        (960, 540)
    );
}

#[test]
fn an_empty_folder_fails_and_passes_once_it_is_updated() {
    let desk = Desk::new();
    assert!(
        desk.lab("check .")
            .exits(1)
            .contains("both_close: there is no reference")
    );

    // References are drawn at the size that they have.
    let reference = [encode::Note {
        keyword: "Misaligned reference".into(),
        text: String::new(),
    }];
    let blank = encode::encode_png(&image::RgbImage::new(48, 27), &reference).unwrap();
    for name in desk
        .lab("list")
        .succeeds()
        .lines()
        .filter(|name| !name.ends_with("auto"))
    {
        desk.write(&format!("{name}.png"), &blank);
    }
    desk.write("dust_far.png", "not a picture");
    desk.lab("check . --update").succeeds();
    desk.lab("check .").succeeds();
}

#[test]
fn an_artists_own_folder_is_checked_against_its_recipes() {
    let desk = Desk::new();
    desk.lab("shot both_close gestures -o mine --size 96x54 --seed 3")
        .succeeds();
    desk.lab("sheet dust -o mine/sheet.png --size 48x27 --vary rate=0:1:2")
        .succeeds();
    desk.lab("film dust -o mine --size 48x27 --seconds 1 --fps 3 --ramp rate=1:0")
        .succeeds();
    let stranger = image::RgbImage::new(4, 4);
    stranger.save(desk.path("mine/photo.png")).unwrap();
    assert!(desk.lab("check mine").exits(0).contains("photo: skipped"));

    // The pixels of another look, under the same recipe.
    let path = desk.path("mine/gestures.png");
    let notes = encode::read_notes(&path, "", 1 << 20).unwrap();
    desk.write(
        "mine/gestures.png",
        encode::encode_png(&desk.picture("mine/both_close.png"), &notes).unwrap(),
    );
    let report = desk.lab("check mine").exits(1);
    assert!(
        report.contains("gestures: changed") && report.contains("1 of 6"),
        "{report}"
    );
    desk.lab("check mine --update").succeeds();
    desk.lab("check mine").succeeds();
    assert!(desk.picture("mine/photo.png") == stranger);
}
