use std::fs;

use crate::{
    pictures::read,
    program::{Desk, Run},
    xvfb::Window,
};

#[test]
fn every_control_works_in_the_real_window() {
    let mut lab = Window::open("misaligned-effects", &[], "Effects.lab");
    lab.expect(
        "",
        "both | auto (4 close, 0 medium, 0 far) | amount 0.70 rate 0.80 | playing",
    );
    let has_dust = |view: &image::RgbImage| {
        view.pixels()
            .any(|pixel| pixel[0] > pixel[1].saturating_add(50))
    };
    let playing = lab.wait_for("the first picture", |lab| Some(lab.view()).filter(has_dust));
    lab.view_after(&playing);

    lab.expect("key w", "medium (0 close, 4 medium, 0 far)");
    lab.expect("key e", "far (0 close, 0 medium, 4 far)");
    lab.expect(
        "key 4",
        "stress | far (0 close, 0 medium, 48 far) | amount 0.90",
    );
    lab.expect("key 1", "liquid | far (0 close, 0 medium, 3 far)");
    lab.expect("key 2", "dust | far (0 close, 0 medium, 1 far)");
    lab.expect("key 5", "terminal: plasma | far (0 close, 0 medium, 3 far)");
    lab.expect(
        "key bracketright bracketright bracketleft",
        "terminal: plasma-wave",
    );
    lab.expect("key 3 q", "both | close (4 close, 0 medium, 0 far)");
    lab.expect("key Right", "rate 0.85");
    lab.expect("key Left Left", "rate 0.75");
    lab.expect("key Up", "amount 0.75");

    lab.expect("key space", "paused");
    let paused = lab.frozen_view();
    assert!(has_dust(&paused));
    lab.expect("key --repeat 20 Down", "amount 0.00");
    let bare = lab.wait_for("the dust to go", |lab| {
        Some(lab.view()).filter(|view| !has_dust(view))
    });
    assert!(read(&paused, &bare) > 50_000.0);

    let bare = lab.frozen_view();
    lab.xdotool("mousedown 1 sleep 1 mousemove_relative -- -40 0 sleep 1 mousemove_relative -- -40 0 sleep 1 mouseup 1");
    lab.view_after(&bare);
    lab.expect("key a", "auto (4 close");
    lab.wait_for("the camera to zoom out", |lab| {
        lab.xdotool("click 5");
        lab.title().contains("4 far").then_some(())
    });
    lab.expect("key space", "playing");
}

fn open_lab(desk: Desk, source: &str) -> Window {
    Window::open_at(desk, "misaligned-effects", &[source], "Effects.lab")
}

#[test]
fn an_artist_tunes_compares_saves_edits_by_hand_and_loses_nothing() {
    let desk = Desk::new();
    let original = "# Mine.\nbase = \"liquid\"\n\n[thought]\nrate = 0.3 # slow\n";
    desk.write("mine.toml", original);
    let mut lab = open_lab(desk, "mine.toml");
    let text = |lab: &Window, name| fs::read_to_string(lab.desk.path(name)).unwrap_or_default();
    lab.expect_end("", "playing");
    lab.expect_end("key space p Right Right", "rate 0.40 | paused | unsaved");
    lab.expect_end("key ctrl+z", "rate 0.35 | paused | unsaved");
    lab.expect_end("key ctrl+z", "rate 0.30 | paused");
    lab.expect_end("key ctrl+shift+z ctrl+s", "rate 0.35 | paused");
    assert_eq!(
        text(&lab, "mine.toml"),
        original.replace("0.3 ", "0.35 ") + "\n[exposure]\nemission = 0.75\n"
    );

    // A drag of the slider for the amount is one step, and leaves the camera where it is.
    let has_liquid = |view: &image::RgbImage| {
        view.pixels()
            .filter(|pixel| pixel[0] > pixel[2].saturating_add(8))
            .count()
            > 400
    };
    lab.wait_for("the first picture", |lab| {
        Some(lab.view()).filter(has_liquid)
    });
    let before = lab.frozen_view();
    lab.expect("mousemove 190 153 sleep 1 mousedown 1 sleep 1 mousemove 160 153 sleep 1 mousemove 500 200 sleep 1 mouseup 1", "amount 1.00");
    lab.view_after(&before);
    lab.expect_end("key ctrl+z", "amount 0.70 rate 0.35 | paused");
    lab.wait_for("the first picture to return", |lab| {
        (lab.view() == before).then_some(())
    });

    let thinner = "base = \"liquid\"\nthought.rate = 0.35\nexposure.emission = 0.75\nlook.thought.width = 0.1\n";
    lab.desk.write("mine.toml", thinner);
    lab.view_after(&before);
    lab.expect_end("key b", "showing A");
    lab.wait_for("look A", |lab| (lab.view() == before).then_some(()));

    lab.desk.write("mine.toml", "thought.rate = ");
    lab.expect(
        "key b Up",
        "amount 0.75 rate 0.35 | paused | unsaved | broken file",
    );
    lab.desk.write(
        "mine.toml",
        format!("{thinner}thought.amount = 0.2\nseed = 3\n"),
    );
    lab.expect_end("", "amount 0.75 rate 0.35 | paused | unsaved | conflict");

    // The name is full of hotkeys.
    lab.xdotool("key ctrl+shift+s sleep 3 type we1");
    lab.expect_end(
        "key Return",
        "we1 | auto (3 close, 0 medium, 0 far) | amount 0.75 rate 0.35 | paused",
    );
    assert!(text(&lab, "mine.toml").contains("amount = 0.2"));
    assert!(
        ["amount = 0.75", "seed = 3", "width = 0.1"]
            .iter()
            .all(|line| text(&lab, "we1.toml").contains(line))
    );

    lab.expect("key Left Prior", "| mine |");
    lab.expect_end("key Next", "rate 0.30 | paused | unsaved");
    let mut lab = open_lab(lab.crash(), "we1.toml");
    lab.expect_end("", "rate 0.30 | playing | unsaved");
}

#[test]
fn a_picture_from_the_window_is_the_view_and_reopens_as_it_was() {
    let mut lab = open_lab(Desk::new(), "liquid");
    lab.xdotool("sleep 1");
    lab.expect("key h key --repeat 12 Left", "rate 0.20");
    // The change of rate has to come some way into time, and to have eased in.
    lab.xdotool("sleep 2");
    lab.expect("key space period c", "paused");
    let path = "captures/liquid-1.png";
    lab.wait_for("the picture", |lab| {
        lab.desk.path(path).exists().then_some(())
    });

    let picture = lab.desk.picture(path);
    lab.desk
        .lab(&format!("shot {path} -o again.png"))
        .succeeds();
    assert!(lab.desk.picture("again.png") == picture);
    // Without the phase, the slugs would be elsewhere.
    lab.desk
        .lab(&format!("shot {path} -o afresh.png --set phases=[]"))
        .succeeds();
    let part = |picture: &image::RgbImage| {
        image::imageops::crop_imm(picture, 430, 100, 210, 120).to_image()
    };
    let slack = 0.05 * read(&part(&lab.desk.picture("afresh.png")), &part(&picture));
    assert!(slack > 500.0, "{slack}");
    let shows_it = |lab: &Window| (read(&lab.view(), &part(&picture)) < slack).then_some(());
    lab.wait_for("the view of the picture", shows_it);

    let mut lab = open_lab(lab.crash(), path);
    lab.expect_end("key h", "rate 0.20 | paused");
    lab.wait_for("the same view", shows_it);
    lab.expect("key l", "(3 close, 3 medium, 3 far)");
}
