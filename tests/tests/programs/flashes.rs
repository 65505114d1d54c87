//! Films stay below WCAG's flash thresholds, and stills do not depend on the limiter's history.

use crate::{
    program::{Desk, Run},
    wcag::{Analyser, TYPICAL_FIELDS_PER_SIDE},
};

/// A 2.5 Hz strobe on a monitor that fills the image.
const STROBE_PRESET: &str = r##"
base = "terminal"
camera = { distance = 0.9, yaw = 0, pitch = 0, focus = [0, 1.35, -1.8] }
[terminal]
effect = "none"
[[terminal.layers]]
effect = "solid"
params = { level = 1 }
colors = ["#000000", "#FFFFFF"]
timing = { duration = 0.2, repeat = 0.4 }
"##;

#[test]
fn a_film_of_a_fast_strobe_is_limited_and_its_stills_are_not() {
    let desk = Desk::new();
    desk.write("strobe.toml", STROBE_PRESET);
    let results = [false, true].map(|flash_limit| {
        let options =
            format!("--size 32x18 --seconds 1.5 --fps 20 --set terminal.flash_limit={flash_limit}");
        desk.lab(&format!(
            "film strobe.toml -o frames --ramp time=0.1:5.9 {options}"
        ))
        .succeeds();
        let mut analyser = Analyser::new(32, 18, TYPICAL_FIELDS_PER_SIDE);
        for index in 0..30 {
            let frame = desk.picture(&format!("frames/{index:05}.png"));
            analyser.add_frame(f64::from(index) / 20.0, frame.as_chunks().0);
        }
        analyser.passes()
    });
    assert_eq!(results, [false, true]);

    desk.lab("sheet strobe.toml -o sheet.png --size 32x18 --vary time=0.1:2.3:12")
        .succeeds();
    let sheet = desk.picture("sheet.png");
    let centres: Vec<u8> = (0..12)
        .map(|tile| sheet.get_pixel(32 * tile + 16, 9)[1])
        .collect();
    assert!(centres[0] > 200 && centres[1] < 100, "{centres:?}");
    assert_eq!(centres, centres[..2].repeat(6));
}
