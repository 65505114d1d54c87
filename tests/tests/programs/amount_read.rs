//! An amount reads the same at every level, and more reads as more.
//!
//! `cargo test --workspace amount_read -- --nocapture` prints the figures.

use image::RgbImage;

use crate::{
    pictures::{Footprint, gap, read},
    program::{Desk, Run, amounts, render},
};

const SIZE: &str = "400x225";
const TIMES: [f32; 4] = [2.0, 3.3, 4.9, 7.4];
const AMOUNTS: [f32; 3] = [0.2, 0.5, 0.9];
const RATES: [f32; 3] = [0.0, 0.3, 0.9];

/// The orbit radius that puts the stage's roots on each swap, and the two levels.
const SWAPS: [(f32, [&str; 2]); 2] = [(9.6, ["close", "medium"]), (24.6, ["medium", "far"])];

/// Footprints are blurred by about the width of a flow. This is 0.25 m, in pixels, from 1 m away.
const BLUR: f32 = 68.0;

fn preset(base: &str, distance: f32, level: &str, amount: f32, rate: f32, time: f32) -> String {
    format!(
        "base = '{base}'\nlevel = '{level}'\ntime = {time}\ncamera.distance = {distance}\n\
         thought.rate = {rate}\nexposure.emission = {rate}\n{}",
        amounts(amount)
    )
}

/// The footprint of each case, which is a level, an amount and a rate.
fn footprints(base: &str, distance: f32, cases: &[(&str, f32, f32)]) -> Vec<Footprint> {
    let mut presets = vec![preset(base, distance, "auto", 0.0, 0.0, 0.0)];
    for &(level, amount, rate) in cases {
        presets.extend(TIMES.map(|time| preset(base, distance, level, amount, rate, time)));
    }
    let shots = render(SIZE, &presets);
    let pictures: Vec<&RgbImage> = shots.iter().map(|shot| &shot.0).collect();
    pictures[1..]
        .chunks(TIMES.len())
        .map(|moments| Footprint::new(moments, pictures[0], BLUR / distance))
        .collect()
}

fn holds_at_both_swaps(base: &str) {
    let mut faults = Vec::new();
    for (distance, levels) in SWAPS {
        let cases =
            RATES.map(|rate| AMOUNTS.map(|amount| levels.map(|level| (level, amount, rate))));
        let all = footprints(base, distance, cases.as_flattened().as_flattened());
        for (rate, by_amount) in RATES.iter().zip(all.chunks(2 * AMOUNTS.len())) {
            for (index, pair) in by_amount.chunks(2).enumerate() {
                let (near, far) = (&pair[0], &pair[1]);
                let colour = (0..3)
                    .map(|i| gap(near.colour[i], far.colour[i]))
                    .fold(0.0, f32::max);
                let growth = [0, 1].map(|level| {
                    index.checked_sub(1).map_or(f32::INFINITY, |less| {
                        pair[level].read / by_amount[2 * less + level].read
                    })
                });
                let line = format!(
                    "{base} {levels:?} rate {rate} amount {}: reads {:.0} and {:.0} ({:+.1}%), colour {:.1}%, \
                     overlap {:.0}%, growth {growth:.2?}",
                    AMOUNTS[index],
                    near.read,
                    far.read,
                    100.0 * (far.read / near.read - 1.0),
                    100.0 * colour,
                    100.0 * near.overlap(far),
                );
                println!("{line}");
                let matches = (far.read / near.read).ln().abs() <= 1.15f32.ln()
                    && colour <= 0.15
                    && near.overlap(far) >= 0.7;
                if !matches || growth.iter().any(|&growth| growth < 1.25) {
                    faults.push(line);
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn liquid_reads_true_at_every_level() {
    holds_at_both_swaps("liquid");
}

#[test]
fn dust_reads_true_at_every_level() {
    holds_at_both_swaps("dust");
}

#[test]
fn far_liquid_reads_the_same_when_it_is_plain() {
    let far = |amount, rate, far_from| {
        let preset = preset("liquid", 24.6, "far", amount, rate, 2.0);
        format!("{preset}look.lod.far_from = {far_from}\nlook.lod.medium_from = 4")
    };
    let mut presets = vec![far(0.0, 0.0, 24)];
    for (amount, rate) in [(0.2, 0.15), (0.2, 0.9), (0.9, 0.15), (0.9, 0.9)] {
        presets.extend([24, 8].map(|far_from| far(amount, rate, far_from)));
    }
    let shots = render("800x450", &presets);
    for pair in shots[1..].chunks(2) {
        let [marbled, plain] = [0, 1].map(|index| read(&pair[index].0, &shots[0].0));
        println!("far {marbled}, plain {plain}");
        assert!(pair[0].0 != pair[1].0 && gap(marbled, plain) < 0.15);
    }
}

/// Films a dolly through a swap, with the automatic level beside the two forced ones.
fn dolly(base: &str, [near, far]: [&str; 2], from: f32, to: f32) -> Vec<String> {
    const FRAMES: usize = 8;
    let desk = Desk::new();
    let film = |names: &str, folder: &str| {
        let options = format!("--size 320x180 --seconds 2 --fps 4 --ramp distance={from}:{to}");
        desk.lab(&format!("film {names} -o {folder} {options}"))
            .succeeds();
    };
    film(&format!("{base}_{near} {base}_auto {base}_{far}"), "levels");
    film(&format!("{base}_auto --amount 0"), "bare");

    let mut faults = Vec::new();
    for frame in 0..FRAMES {
        let [strip, bare] =
            ["levels", "bare"].map(|folder| desk.picture(&format!("{folder}/{frame:05}.png")));
        let [near, fading, far] = [0, 1, 2].map(|tile| {
            read(
                &image::imageops::crop_imm(&strip, 320 * tile, 0, 320, 180).to_image(),
                &bare,
            )
        });
        let line = format!("{base} from {from} m to {to} m, frame {frame}: {near} {fading} {far}");
        println!("{line}");
        if !(0.95 * near.min(far)..=1.05 * near.max(far)).contains(&fading) {
            faults.push(line);
        }
    }
    faults
}

#[test]
fn during_a_dolly_either_way_the_read_stays_between_the_two_levels() {
    let mut faults = Vec::new();
    for (base, outward) in [("liquid", [true, false]), ("dust", [false, true])] {
        for ((distance, levels), outward) in SWAPS.into_iter().zip(outward) {
            let reach = if outward { 0.16 } else { -0.16 } * distance;
            faults.extend(dolly(base, levels, distance - reach, distance + reach));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
