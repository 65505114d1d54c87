//! The two substances must never be confused.

use image::{Rgb, RgbImage};

use crate::{
    pictures::{changes, luminance, read},
    program::{amounts, render},
};

/// The pixels that an effect has changed, each with the one that it replaced.
fn covered<'a>(shot: &'a RgbImage, bare: &'a RgbImage) -> Vec<(&'a Rgb<u8>, &'a Rgb<u8>)> {
    let pairs = shot.pixels().zip(bare.pixels()).zip(changes(shot, bare));
    pairs
        .filter(|&(_, change)| change > 24.0)
        .map(|(pair, _)| pair)
        .collect()
}

fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    values.sort_by(f32::total_cmp);
    values[((values.len() - 1) as f32 * share) as usize]
}

#[test]
fn thought_has_highlights_and_exposure_is_matte_and_far_darker_than_the_lamp() {
    let presets = [
        "exposure.enabled = false".into(),
        "thought.enabled = false".into(),
        amounts(0.0),
    ];
    let shots = render("960x540", &presets);
    let [liquid, dust, bare] = [0, 1, 2].map(|index| &shots[index].0);
    let floor = luminance(bare.get_pixel(480, 500));

    let liquid: Vec<f32> = covered(liquid, bare)
        .iter()
        .map(|(pixel, _)| luminance(pixel))
        .collect();
    assert!(quantile(liquid.clone(), 0.97) > 0.9 && quantile(liquid.clone(), 0.97) > 2.0 * floor);
    assert!(
        quantile(liquid, 0.03) < 0.4 * floor,
        "a mirror shows the dark horizon too"
    );

    let is_red = |&Rgb([red, green, _]): &Rgb<u8>| u16::from(red) > 2 * u16::from(green) + 30;
    let lamp = quantile(
        bare.pixels()
            .filter(|pixel| is_red(pixel))
            .map(luminance)
            .collect(),
        0.5,
    );
    let dust = covered(dust, bare);
    let solid: Vec<f32> = dust
        .iter()
        .filter(|(pixel, _)| is_red(pixel))
        .map(|(pixel, _)| luminance(pixel))
        .collect();
    assert!(solid.len() > 1000 && quantile(solid, 0.99) < 0.35 * lamp);
    // Only over something darker, such as the vent, can a mote be the brighter of the two.
    assert!(
        dust.iter()
            .all(|(pixel, under)| luminance(pixel) <= luminance(under).max(0.35 * lamp))
    );
}

#[test]
fn with_the_lights_off_neither_glows() {
    let dark = "stage.key = 0\nstage.fill = 0\n";
    let shots = render("160x90", &[dark.into(), format!("{dark}{}", amounts(0.0))]);
    assert_eq!(read(&shots[0].0, &shots[1].0), 0.0);
}

#[test]
fn a_flow_at_rate_0_stands_still_and_keeps_its_amount() {
    let preset = |more: &str| format!("base = 'liquid'\nthought.rate = 0\n{more}");
    let shots = render(
        "160x90",
        &[
            preset("time = 1"),
            preset("time = 50"),
            preset("thought.amount = 0"),
        ],
    );
    assert!(shots[0].0 == shots[1].0 && read(&shots[0].0, &shots[2].0) > 50_000.0);
}

#[test]
fn a_contact_shadow_runs_along_both_sides_of_every_sheet() {
    let preset = |seed, contact| {
        format!(
            "base = 'liquid'\nseed = {seed}\nlook.thought.contact = {contact}\n\
             thought.route = [[-4, 0, 1], [4, 0, 1]]\n\
             camera = {{ distance = 2.4, pitch = 89, focus = [0, 0, 1] }}"
        )
    };
    let presets = [1, 2, 3, 4].map(|seed| [preset(seed, 1), preset(seed, 0)]);
    for (seed, pair) in (1..).zip(render("160x90", presets.as_flattened()).chunks(2)) {
        let darkening: Vec<f32> = changes(&pair[0].0, &pair[1].0).collect();
        for column in 0..160 {
            for side in [0..45, 45..90] {
                let darkest = side
                    .map(|row| darkening[160 * row + column])
                    .fold(0.0, f32::max);
                assert!(darkest > 30.0, "seed {seed}, column {column}: {darkest}");
            }
        }
    }
}
