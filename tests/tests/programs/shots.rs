use serde_json::json;

use crate::{
    pictures::read,
    program::{Desk, Run, amounts, json_lines, render},
};

#[test]
fn a_shot_has_the_same_bytes_alone_in_a_batch_and_from_the_environment() {
    let desk = Desk::new();
    // A cold shader cache, and then a warm one.
    let mut alone = desk.lab("");
    alone
        .env("MISALIGNED_SHOT", "both_close")
        .env("MISALIGNED_SHOT_PATH", "new/folder/alone.png");
    alone.env("MESA_SHADER_CACHE_DISABLE", "true").succeeds();
    desk.lab("shot dust_medium gestures_close liquid_far both_close -o batch")
        .succeeds();
    desk.lab("")
        .env("MISALIGNED_SHOT", "gestures_close")
        .succeeds();

    assert_eq!(
        desk.picture("new/folder/alone.png").dimensions(),
        (960, 540)
    );
    assert!(desk.bytes("new/folder/alone.png") == desk.bytes("batch/both_close.png"));
    assert!(desk.bytes("gestures_close.png") == desk.bytes("batch/gestures_close.png"));
}

#[test]
fn seed_and_time_change_both_materials() {
    for base in ["liquid", "dust"] {
        let changes = ["", "seed = 8", "time = 2.5", &amounts(0.0), ""];
        let shots = render(
            "240x135",
            &changes.map(|change| format!("base = '{base}'\n{change}")),
        );
        let [seed, time, all, again] = [1, 2, 3, 4].map(|index| read(&shots[0].0, &shots[index].0));
        assert!(
            seed > 0.2 * all && time > 0.1 * all,
            "{base}: {seed} and {time} of {all}"
        );
        assert_eq!(again, 0.0);
    }
}

#[test]
fn a_longer_lens_from_farther_off_keeps_the_level_and_defocus_blurs_the_background() {
    let shots = render(
        "960x540",
        &[
            "",
            "camera.defocus = 1",
            "camera = { field_of_view = 15, distance = 13 }",
        ]
        .map(String::from),
    );
    assert_eq!(shots[2].1["roots"], shots[0].1["roots"]);
    assert!(read(&shots[0].0, &shots[2].0) > 0.0);

    // The steps from pixel to pixel in the upper third, where the machine and the plume are.
    let [sharp, blurred] = [0, 1].map(|index| {
        let strip = |x| image::imageops::crop_imm(&shots[index].0, x, 0, 959, 180).to_image();
        read(&strip(0), &strip(1))
    });
    assert!(blurred < 0.7 * sharp, "{blurred} {sharp}");
}

#[test]
fn distance_picks_each_level_and_the_override_forces_each() {
    let levels = [("close", 4.0), ("medium", 15.0), ("far", 34.0)];
    let preset = |level, distance| format!("level = '{level}'\ncamera.distance = {distance}");
    let presets = levels.map(|(_, distance)| {
        ["close", "medium", "far", "auto"].map(|level| preset(level, distance))
    });
    let shots = render("240x135", presets.as_flattened());

    for (suited, at_one_distance) in shots.chunks(4).enumerate() {
        let (automatic, forced) = at_one_distance.split_last().unwrap();
        for (index, (picture, stats)) in forced.iter().enumerate() {
            let mut roots = json!({ "close": 0, "medium": 0, "far": 0 });
            roots[levels[index].0] = 4.into();
            assert_eq!(stats["roots"], roots);
            assert_eq!(
                *picture == automatic.0,
                index == suited,
                "{index} at {} m",
                levels[suited].1
            );
        }
        let count = |index: usize, key: &str| forced[index].1[key].as_u64().unwrap();
        assert!(
            count(1, "triangles") * 4 <= count(0, "triangles")
                && count(2, "triangles") * 4 <= count(1, "triangles")
        );
        assert!(count(1, "motes") * 4 <= count(0, "motes") && count(2, "motes") == 0);
    }
}

#[test]
fn twelve_machines_share_one_bake_and_a_few_draws() {
    let stats = json_lines(
        &Desk::new()
            .lab("shot stress_close stress_far --size 96x54 --stats")
            .succeeds(),
    );
    assert_eq!(stats[0]["roots"]["close"], 48);
    assert_eq!(stats[0]["bakes"], 1);
    assert!(stats[0]["draws"].as_u64().unwrap() <= 17);
    // A pool and a tube, each with and without marbling, and haze and stains.
    assert_eq!(stats[1]["draws"], 6);
}

#[test]
fn what_show_prints_and_a_file_as_windows_saves_it_give_the_same_pixels() {
    let desk = Desk::new();
    let clean =
        "base = \"gestures\"\nseed = 3\n[thought]\nrate = 1.0\n[look.thought]\nwidth = 0.21\n";
    desk.write("clean.toml", clean);
    desk.write(
        "mon café.toml",
        format!(
            "\u{feff}{}",
            clean
                .replace('\n', "\r\n")
                .replace("1.0", "1")
                .replace("gestures", "Gestures")
        ),
    );
    desk.write("shown.toml", desk.lab("show clean.toml").succeeds());
    desk.lab("shot --size 161x91 -o out clean.toml shown.toml gestures")
        .arg("mon café.toml")
        .succeeds();

    let clean = desk.picture("out/clean.png");
    assert_eq!(clean.dimensions(), (161, 91));
    assert!(clean == desk.picture("out/shown.png") && clean == desk.picture("out/mon café.png"));
    assert!(clean != desk.picture("out/gestures.png"));
}

#[test]
fn every_listed_name_renders_at_one_pixel() {
    let desk = Desk::new();
    let names = desk.lab("list").succeeds();
    desk.lab("shot --all --size 1x1").succeeds();
    assert!(
        [
            "liquid_close",
            "dust_medium",
            "both_far",
            "stress_auto",
            "level_close"
        ]
        .iter()
        .all(|name| names.lines().any(|line| line == *name))
    );
    for name in names.lines() {
        assert_eq!(desk.picture(&format!("{name}.png")).dimensions(), (1, 1));
    }
}

#[test]
fn a_tile_of_a_sheet_is_the_shot_with_those_values() {
    let desk = Desk::new();
    desk.lab(
        "sheet liquid_close -o sheet.png --size 100x56 --vary time=1:3:3 --vary rate=0.1:0.9:2",
    )
    .succeeds();
    desk.lab("shot liquid_close -o shot.png --size 100x56 --time 2 --rate 0.9")
        .succeeds();
    let sheet = desk.picture("sheet.png");
    assert_eq!(sheet.dimensions(), (300, 112));
    assert!(
        image::imageops::crop_imm(&sheet, 100, 56, 100, 56).to_image() == desk.picture("shot.png")
    );
}
