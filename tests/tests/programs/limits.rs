//! An image is whole or is refused, with the origin of the value, the value and the limit.

use crate::{
    errors::fails,
    program::{Desk, Run},
};

/// A preset whose line 3 is a route of `leg_count` legs of 180 m, joined by right angles.
fn create_route_preset(leg_count: usize) -> String {
    let corners = [[-90, 0, -90], [90, 0, -90], [90, 0, 90], [-90, 0, 90]];
    let points = corners.iter().cycle().take(leg_count + 1);
    let points: Vec<String> = points.map(|point| format!("{point:?}")).collect();
    format!(
        "base = 'liquid'\n[thought]\nroute = [{}]\n",
        points.join(", ")
    )
}

#[test]
fn an_incomplete_or_oversized_image_is_refused_before_any_is_written() {
    let desk = Desk::new();
    desk.write("long.toml", create_route_preset(89));
    desk.write("derived.toml", "base = 'long.toml'");
    desk.write("loops.toml", create_route_preset(39));
    let layers = "{ effect = 'rain' },".repeat(64);
    desk.write(
        "layers.toml",
        format!("base = 'building'\nterminal.effect = 'none'\n\nterminal.layers = [{layers}]"),
    );
    desk.write(
        "cells.toml",
        "base = 'building'\nterminal.columns = 1000\nterminal.rows = 500\nlevel = 'medium'",
    );
    for (line, expected_words) in [
        (
            "shot dust derived.toml -o out",
            &["long.toml:3: ", "m long", "10000 m"][..],
        ),
        (
            "shot loops.toml --level close --roots 23 --distance 300 -o out",
            &["loops.toml:3, --roots 23, --level close: ", "5 million"],
        ),
        (
            "shot loops.toml --roots 1000 -o out",
            &["loops.toml:3, --roots 1000: ", "7020 km", "5000 km"],
        ),
        (
            "shot layers.toml -o out",
            &["layers.toml:4: ", "66", "64", "adds 2"],
        ),
        (
            "shot cells.toml -o out",
            &["cells.toml:2, cells.toml:3: ", "64 MiB"],
        ),
        (
            "film stress_close --roots 300 --ramp amount=0:1 -o out.png",
            &["--roots 300: ", "5 million"],
        ),
    ] {
        let message = desk.lab(line).exits(2);
        assert!(!message.contains("frame 1"), "{message}");
        assert!(
            expected_words.iter().all(|word| message.contains(word)),
            "{message}"
        );
        assert!(
            !desk.path("out").exists() && !desk.path("out.png").exists(),
            "{line}"
        );
    }
    fails(&mut desk.lab("sheet dust_close --set look.exposure.motes=100000 --size 8x8 --distance 200 --vary roots=1:400:2 -o out.png"), 2, &["--vary roots: ", "5 million"]);
}

#[test]
fn each_name_in_a_film_has_the_frames_of_its_own_film() {
    let desk = Desk::new();
    let options = "--size 64x36 --seconds 0.5 --fps 10 --ramp rate=0.9:0.1";
    let names = ["liquid_close", "terminal_close", "dust_close"];
    let stats = desk
        .lab(&format!(
            "film {} -o all --stats {options}",
            names.join(" ")
        ))
        .succeeds();
    let reported: Vec<_> = crate::program::json_lines(&stats)
        .iter()
        .map(|line| line["name"].clone())
        .collect();
    assert_eq!(reported, names.repeat(5));
    let last_frame = desk.picture("all/00004.png");
    for (column, name) in (0..).zip(names) {
        desk.lab(&format!("film {name} -o {name} {options}"))
            .succeeds();
        let tile = image::imageops::crop_imm(&last_frame, 64 * column, 0, 64, 36).to_image();
        assert!(tile == desk.picture(&format!("{name}/00004.png")), "{name}");
    }
    desk.lab("check all").succeeds();
}
