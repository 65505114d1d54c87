use image::RgbImage;

use crate::{
    pictures::{gap, linear, read},
    program::render,
};

/// The main monitor from the front, with its glass `pixels` high in a picture 120 high.
fn monitor(terminal: &str, level: &str, pixels: f32) -> String {
    let distance = 0.42 / 22.5f32.to_radians().tan() * 120.0 / pixels;
    format!(
        "base = 'terminal'\nlevel = '{level}'\n{terminal}\n[stage]\ntonemapper = 'linear'\n\
         [camera]\ndistance = {distance}\nyaw = 0\npitch = 0\nfocus = [0, 1.315, -1.592]\n[look.screen]\nbrightness = 1\nvignette = 0\nglass = 0\n"
    )
}

fn mean_light(picture: &RgbImage) -> [f32; 3] {
    let count = (picture.width() * picture.height()) as f32;
    [0, 1, 2].map(|channel| {
        picture
            .pixels()
            .map(|pixel| linear(pixel)[channel])
            .sum::<f32>()
            / count
    })
}

#[test]
fn the_mean_colour_is_the_same_at_every_level() {
    let text = "terminal = { text = 'ALL IS WELL', columns = 13, rows = 3, effect = 'content' }";
    let cases = [
        "terminal.effect = 'plasma'",
        "terminal.effect = 'rain'",
        "terminal.effect = 'fire'",
        "terminal.effect = 'demo'",
        text,
    ];
    let presets =
        cases.map(|case| ["close", "medium", "far"].map(|level| monitor(case, level, 120.0)));
    for (effect, shots) in cases
        .iter()
        .zip(render("200x120", presets.as_flattened()).chunks(3))
    {
        let [close, medium, far] = [0, 1, 2].map(|level| mean_light(&shots[level].0));
        for channel in 0..3 {
            let gaps = [
                gap(close[channel], medium[channel]),
                gap(medium[channel], far[channel]),
                gap(close[channel], far[channel]),
            ];
            assert!(
                gaps.iter().all(|&gap| gap < 0.15),
                "{effect}: {close:?} {medium:?} {far:?}"
            );
        }
        assert!(
            read(&shots[0].0, &shots[1].0) > 0.0 && read(&shots[1].0, &shots[2].0) > 10_000.0,
            "{effect}"
        );
    }
}

/// A grid full of one glyph is even, so any pattern larger than a cell is moiré.
#[test]
fn a_fine_even_pattern_stays_even_at_any_distance() {
    let text = format!(
        "terminal = {{ effect = 'content', text = {:?} }}",
        ("╬".repeat(80) + "\n").repeat(24)
    );
    let sizes = [470.0, 310.0, 203.0, 157.0, 131.0, 101.0, 83.0, 67.0, 49.0];
    let shots = render(
        "200x120",
        &sizes.map(|pixels| monitor(&text, "close", pixels)),
    );
    for ((picture, _), pixels) in shots.iter().zip(sizes) {
        // Averaging over whole cells removes the glyph itself.
        let cell = pixels / 24.0;
        let soft = image::imageops::blur(
            &image::DynamicImage::from(picture.clone()).into_rgb32f(),
            (0.6 * cell).max(1.0),
        );
        let middle = (80..120).flat_map(|x| (45..75).map(move |y| (x, y)));
        let (least, most) = middle
            .map(|(x, y)| soft.get_pixel(x, y)[0])
            .fold((1.0f32, 0.0f32), |(a, b), v| (a.min(v), b.max(v)));
        assert!(
            least > 0.2 && most - least < 0.04,
            "{least} to {most} at {pixels} px"
        );
    }
}
