//! What each form of path means.

use std::{fs, io::Cursor};

use image::ImageFormat;

use super::{create_image, list_names, write_film};
use crate::{
    encode::FrameRate,
    output::{FilmOutput, Output, OutputError, check_stats_conflict},
};

#[test]
fn a_still_has_the_format_of_its_extension_or_goes_into_a_directory() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("existing.v2")).unwrap();
    for (argument, expected_path, expected_format) in [
        ("new/a.png", "new/a.png", ImageFormat::Png),
        ("a.JPG", "a.JPG", ImageFormat::Jpeg),
        ("a.jpeg", "a.jpeg", ImageFormat::Jpeg),
        ("a.gif", "a.gif", ImageFormat::Gif),
        ("plain", "plain/name.png", ImageFormat::Png),
        ("slash.jpg/", "slash.jpg/name.png", ImageFormat::Png),
        ("existing.v2", "existing.v2/name.png", ImageFormat::Png),
    ] {
        let output = Output::new(&root.path().join(argument)).unwrap();
        let report = output.write_image("name", &create_image(7), &[]).unwrap();
        assert_eq!(report.path, root.path().join(expected_path));
        assert_eq!(report.path, output.get_path("name"));
        let bytes = fs::read(report.path).unwrap();
        assert_eq!(image::guess_format(&bytes).unwrap(), expected_format);
        if expected_format != ImageFormat::Gif {
            let pixel = image::load_from_memory(&bytes).unwrap().into_rgb8()[(8, 4)];
            assert!(
                pixel[0].abs_diff(7) <= 2 && pixel[2].abs_diff(200) <= 2,
                "{pixel:?}"
            );
        }
    }
}

#[test]
fn an_unsupported_or_unwritable_path_is_rejected_before_anything_is_written() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("keep.toml"), "seed = 1").unwrap();
    let get_still_error = |name| Output::new(&root.path().join(name)).unwrap_err();
    let get_film_error = |name, fps| {
        FilmOutput::new(&root.path().join(name), FrameRate::new(fps).unwrap()).unwrap_err()
    };
    for (error, expected) in [
        (get_still_error("keep.toml"), "`.toml`"),
        (get_still_error("new/a.webp"), ".png, .jpg, .jpeg, .gif"),
        (get_film_error("clip.mp4", 30.0), "video format `.mp4`"),
        (get_film_error("clip.WEBM", 30.0), "video format `.WEBM`"),
        (get_film_error("clip.jpg", 30.0), "use .png, .gif,"),
        (get_film_error("clip.gif", 50.5), "50 fps"),
        (
            check_stats_conflict("-".as_ref(), true).unwrap_err(),
            "--stats",
        ),
    ] {
        assert!(
            matches!(&error, OutputError::Unsupported(message) if message.contains(expected)),
            "{error}"
        );
    }
    for error in [
        get_still_error("keep.toml/a.png"),
        get_film_error("keep.toml/frames", 30.0),
    ] {
        assert!(matches!(error, OutputError::Write { .. }), "{error}");
    }
    Output::new(&root.path().join("new/a.png")).unwrap();
    assert_eq!(list_names(root.path()), ["keep.toml"]);
}

#[test]
fn an_animated_png_has_every_frame_at_a_fractional_rate() {
    let root = tempfile::tempdir().unwrap();
    let (path, frames) = (root.path().join("a.png"), [1, 2, 3].map(create_image));
    write_film(&path, &frames).unwrap();

    let mut reader = png::Decoder::new(Cursor::new(fs::read(path).unwrap()))
        .read_info()
        .unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 3);
    for frame in frames {
        let mut pixels = vec![0; frame.len()];
        reader.next_frame(&mut pixels).unwrap();
        let control = reader.info().frame_control.unwrap();
        assert_eq!((control.delay_num, control.delay_den), (100, 2997));
        assert_eq!(pixels, frame.into_raw());
    }
    reader.finish().unwrap();
}
