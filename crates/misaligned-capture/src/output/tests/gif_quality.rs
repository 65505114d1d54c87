//! Hues survive quantisation, and static pixels are constant.

use std::fs::File;

use image::{Rgb, RgbImage};

use super::{create_image, write_film};

/// Writes `frames` as a GIF, and returns what a viewer shows for each.
fn round_trip_gif(frames: &[RgbImage]) -> Vec<RgbImage> {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("a.gif");
    write_film(&path, frames).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let mut canvas = RgbImage::new(decoder.width().into(), decoder.height().into());
    let composite = |frame: Result<gif::Frame, _>| {
        let frame = frame.unwrap();
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        for (pixel, &[red, green, blue, alpha]) in
            canvas.pixels_mut().zip(frame.buffer.as_chunks().0)
        {
            if alpha > 0 {
                *pixel = Rgb([red, green, blue]);
            }
        }
        canvas.clone()
    };
    decoder.into_iter().map(composite).collect()
}

const RED_LAMP: Rgb<u8> = Rgb([230, 40, 35]);
const GREEN_LAMP: Rgb<u8> = Rgb([40, 220, 90]);

/// A grey gradient with a moving ivory band, a red lamp of two pixels, and in frame 5 a green one.
fn create_scene_frame(frame_index: u32) -> RgbImage {
    RgbImage::from_fn(320, 180, |x, y| match (x, y) {
        (10..12, 10) => RED_LAMP,
        (20..22, 10) if frame_index == 5 => GREEN_LAMP,
        (_, 90..) if x / 40 == frame_index => {
            let level = (y + x % 40 + frame_index) as u8;
            Rgb([level + 20, level + (x % 7) as u8, level - (y % 19) as u8])
        }
        _ => {
            let level = (40 + x / 2) as u8;
            Rgb([level, level + (y / 30) as u8, level + (y / 12) as u8])
        }
    })
}

fn get_max_difference(a: Rgb<u8>, b: Rgb<u8>) -> u8 {
    (0..3)
        .map(|channel| a[channel].abs_diff(b[channel]))
        .max()
        .unwrap()
}

#[test]
fn small_lamps_keep_their_hue_and_equal_pixels_stay_equal() {
    let frames: Vec<_> = (0..8).map(create_scene_frame).collect();
    let decoded = round_trip_gif(&frames);
    assert_eq!(decoded.len(), frames.len());
    assert!(get_max_difference(decoded[5][(20, 10)], GREEN_LAMP) <= 2);
    for (frame, shown) in frames.iter().zip(&decoded) {
        assert!(get_max_difference(shown[(10, 10)], RED_LAMP) <= 2);
        for (x, y, &pixel) in frame.enumerate_pixels() {
            assert!(
                get_max_difference(shown[(x, y)], pixel) <= 12,
                "at {x}, {y}"
            );
            if pixel == frames[0][(x, y)] {
                assert_eq!(shown[(x, y)], decoded[0][(x, y)], "at {x}, {y}");
            }
        }
    }
}

#[test]
fn a_film_of_up_to_255_colours_is_lossless() {
    let frames: Vec<_> = (0..255).map(create_image).collect();
    assert!(round_trip_gif(&frames) == frames);
}
