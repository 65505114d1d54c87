use std::io::Cursor;

use crate::{
    pictures::read,
    program::{Desk, Run, render},
};

#[test]
fn a_film_repeats_starts_on_the_shot_and_shows_progress() {
    let desk = Desk::new();
    let film = |path| {
        desk.lab(&format!(
            "film both_auto -o {path} --size 96x54 --seconds 0.5 --fps 10 --ramp rate=0.8:0.1"
        ))
    };
    assert!(film("a.png").exits(0).contains("frame 5/5"));
    film("b.png").succeeds();
    film("c.gif").succeeds();
    desk.lab("shot both_auto -o shot.png --size 96x54 --rate 0.8")
        .succeeds();

    assert!(desk.bytes("a.png") == desk.bytes("b.png"));
    assert!(desk.picture("a.png") == desk.picture("shot.png"));
    let png = png::Decoder::new(Cursor::new(desk.bytes("a.png")))
        .read_info()
        .unwrap();
    assert_eq!(png.info().animation_control.unwrap().num_frames, 5);
    assert_eq!(
        gif::Decoder::new(Cursor::new(desk.bytes("c.gif")))
            .unwrap()
            .into_iter()
            .count(),
        5
    );
}

/// How much each frame of a film differs from the one before.
fn steps(arguments: &str, frames: usize) -> Vec<f32> {
    let desk = Desk::new();
    let seconds = frames as f32 / 60.0;
    desk.lab(&format!(
        "film {arguments} -o frames --fps 60 --seconds {seconds}"
    ))
    .succeeds();
    let pictures: Vec<_> = (0..frames)
        .map(|frame| desk.picture(&format!("frames/{frame:05}.png")))
        .collect();
    pictures
        .windows(2)
        .map(|pair| read(&pair[0], &pair[1]))
        .collect()
}

/// The largest step, against the mean of its neighbours. A pop stands out, and a speed-up does not.
fn worst_jolt(steps: &[f32]) -> f32 {
    steps
        .windows(3)
        .map(|three| 2.0 * three[1] / (three[0] + three[2]))
        .fold(0.0, f32::max)
}

#[test]
fn at_a_tenth_of_the_speed_no_step_shows_between_baked_frames() {
    // The flow all but stands, and its strain rises through the frames until the window is open.
    let view = "--size 200x112 --distance 1 --set camera.focus=0.15,0,1.35 --set camera.pitch=60";
    let steps = steps(
        &format!(
            "liquid_close {view} --set look.thought.speed=0.09 --time 0 --ramp rate=0.52:0.76"
        ),
        150,
    );
    assert!(worst_jolt(&steps[20..]) < 1.5, "{steps:?}");
}

#[test]
fn ramping_rate_or_amount_through_its_range_never_pops() {
    for ramp in ["rate=0:1", "amount=1:0.05"] {
        let steps = steps(&format!("liquid_close --size 160x90 --ramp {ramp}"), 120);
        assert!(worst_jolt(&steps[10..]) < 1.5, "{ramp}: {steps:?}");
    }
}

#[test]
fn motion_is_as_fine_after_three_days_as_at_the_start() {
    for base in ["liquid", "dust"] {
        let times = [2.0, 2.004, 3599.998, 3600.002, 259_200.0, 259_200.004];
        let shots = render(
            "240x135",
            &times.map(|time| format!("base = '{base}'\ntime = {time}")),
        );
        let steps: Vec<f32> = shots
            .chunks(2)
            .map(|pair| read(&pair[0].0, &pair[1].0))
            .collect();
        assert!(
            steps
                .iter()
                .all(|step| (0.5..2.0).contains(&(step / steps[0]))),
            "{base}: {steps:?}"
        );
    }
}

#[test]
fn far_liquid_fades_most_of_the_way_to_plain_before_its_meshes_change() {
    // Nothing moves but the swap, which comes in until the liquid is 2.4 times as far.
    let still = "--set look.thought.speed=0 --set look.lod.medium_from=1";
    let steps = steps(
        &format!("liquid_auto --size 320x180 --distance 12 {still} --ramp look.lod.far_from=7.5:4"),
        60,
    );
    let all: f32 = steps.iter().sum();
    assert!(steps.iter().all(|&step| step < all / 3.0), "{steps:?}");
}

#[test]
fn dust_that_starts_in_a_clean_room_rises_from_the_floor() {
    let desk = Desk::new();
    let view = "--size 240x135 --set camera.pitch=1 --set camera.focus=0,0.8,0";
    desk.lab(&format!(
        "film dust_close -o frames {view} --seconds 3 --fps 10 --ramp amount=0:1"
    ))
    .succeeds();
    // Above 0.8 m, which takes a mote more than a tenth of a second to reach.
    let air = |frame: usize| {
        let picture = desk.picture(&format!("frames/{frame:05}.png"));
        image::imageops::crop_imm(&picture, 0, 0, 240, 67).to_image()
    };
    assert_eq!(read(&air(0), &air(1)), 0.0);
    assert!(read(&air(0), &air(29)) > 1000.0);
}
