//! What each effect must show.

use misaligned_terminal::*;

use crate::{at, filled, frame, layer, raw, screen, size};

fn in_mood(layers: impl IntoIterator<Item = Layer>, size: Size, time: f64, mood: Mood) -> Grid {
    screen(raw(layers), size)
        .render(time, mood, &Content::default())
        .clone()
}

fn count(grid: &Grid, wanted: impl Fn(Cell) -> bool) -> usize {
    grid.cells().iter().filter(|&&cell| wanted(cell)).count()
}

fn is_lit(cell: Cell) -> bool {
    cell.flat(Atlas::get()).luma() > 24
}

/// A transition over one second, from a screenful of `a` to one of `b`.
fn a_to_b(transition: Layer, size: Size, time: f64) -> Grid {
    let incoming = Layer {
        text: filled('b', size).into(),
        ..transition.during(0.0, 1.0)
    };
    frame(
        raw([layer("content"), incoming]),
        size,
        time,
        &filled('a', size),
    )
}

#[test]
fn flames_reach_the_asked_height_on_any_grid() {
    for id in ["fire", "doom-fire"] {
        for (size, height) in [
            (size(120, 24), 0.3),
            (size(120, 24), 0.7),
            (size(300, 90), 0.5),
        ] {
            let lit = |time| {
                count(
                    &frame(raw([layer(id).with("height", height)]), size, time, ""),
                    is_lit,
                )
            };
            let share =
                [1.0, 5.0, 9.0].map(lit).iter().sum::<usize>() as f64 / (3 * size.area()) as f64;
            assert!(
                (0.75..1.25).contains(&(share / height)),
                "{id} on {size}: {share} for {height}"
            );
        }
        let lit = |arousal| {
            count(
                &in_mood(
                    [layer(id)],
                    size(120, 24),
                    0.0,
                    Mood {
                        arousal,
                        ..Mood::default()
                    },
                ),
                is_lit,
            )
        };
        assert!(lit(-1.0) * 3 / 2 < lit(1.0), "{id}");
    }
}

#[test]
fn text_burns_upward_and_stays_legible() {
    let grid = frame(
        raw([layer("flaming-text")]),
        size(40, 21),
        2.0,
        "a long line of burning text",
    );
    assert!(grid.to_string().contains("long line of burning"));
    let lit = |rows: std::ops::Range<usize>| {
        grid.cells()[rows.start * 40..rows.end * 40]
            .iter()
            .filter(|&&cell| is_lit(cell))
            .count()
    };
    assert!(lit(5..10) > 40 && lit(13..21) == 0);
}

#[test]
fn dominance_unifies_metaballs_and_its_lack_fragments_them() {
    let blobs = |dominance, time| {
        let mut grid = in_mood(
            [layer("metaballs")],
            size(120, 36),
            time,
            Mood {
                dominance,
                ..Mood::default()
            },
        );
        let mut blobs = 0;
        let is_body = |cell: &Cell| cell.bg.luma() > 110;
        while let Some(first) = grid.cells().iter().position(is_body) {
            let mut pending = vec![(first as isize % 120, first as isize / 120)];
            while let Some((x, y)) = pending.pop() {
                if let Some(cell) = grid.get_mut(x, y).filter(|cell| is_body(cell)) {
                    *cell = Cell::CLEAR;
                    pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
                }
            }
            blobs += 1;
        }
        blobs
    };
    let total = |dominance| {
        [1.0, 6.0, 11.0, 16.0]
            .map(|time| blobs(dominance, time))
            .iter()
            .sum::<usize>()
    };
    assert!(total(1.0) == 4 && total(0.0) > 6 && total(-1.0) > total(0.0));
    let grid = frame(raw([layer("metaballs")]), size(80, 24), 2.0, "");
    assert!(count(&grid, |cell| cell.glyph == mosaic::UPPER_HALF) > 50);
    assert!(count(&grid, |cell| mosaic::braille_mask(cell.glyph) != 0) > 50);
}

#[test]
fn the_centre_of_polar_fields_is_dark_even_when_a_pixel_is_on_it() {
    for id in ["tunnel", "kluver", "slit-scan", "mandelbulb"] {
        let grid = frame(
            Stack {
                raster: Raster::Shade,
                ..raw([layer(id)])
            },
            size(81, 25),
            0.5,
            "",
        );
        assert!(!is_lit(at(&grid, 40, 12)), "{id}");
    }
}

#[test]
fn the_slit_scan_cuts_to_an_eye() {
    let has_eye = |time| {
        frame(raw([layer("slit-scan")]), size(40, 12), time, "")
            .to_string()
            .contains('◉')
    };
    assert_eq!([2.0, 6.4, 8.0].map(has_eye), [false, true, false]);
}

#[test]
fn rain_keeps_to_its_charset_and_centres_its_message() {
    let text = |rain| frame(raw([rain]), size(41, 11), 3.0, "").to_string();
    assert!(
        text(layer("rain"))
            .chars()
            .all(|c| matches!(c, '\u{FF66}'..='\u{FF9D}' | '0'..='9' | ' ' | '\n'))
    );
    let own = text(layer("rain").with("charset", "xy").with("full_width", true));
    assert!(own.contains('ｘ') && own.chars().all(|c| "ｘｙ \n".contains(c)));
    let line: String = text(layer("rain").with("message", "HELLO"))
        .lines()
        .nth(5)
        .unwrap()
        .chars()
        .skip(18)
        .take(5)
        .collect();
    assert_eq!(line, "HELLO");
}

#[test]
fn scanlines_darken_every_third_row_even_of_the_void() {
    let grid = frame(raw([layer("scanlines")]), size(1, 6), 0.0, "");
    let darker = (0..6).map(|y| at(&grid, 0, y).bg.luma() + 6 < at(&grid, 0, 0).bg.luma());
    assert!(darker.eq([false, false, true, false, false, true]));
}

#[test]
fn bloom_lights_blank_neighbours_and_nothing_far_away() {
    let grid = frame(
        Stack::over_content([layer("bloom")]),
        size(30, 9),
        0.0,
        "\n\n  ████\n  ████",
    );
    let void = Colors::named(Palette::Rosedust).void();
    assert!(at(&grid, 6, 2).bg.luma() > void.luma() + 12);
    assert_eq!(at(&grid, 29, 8).bg, void);
}

#[test]
fn chromatic_splits_by_colour_or_leaves_it_to_pixels() {
    let stack = Stack::over_content([layer("chromatic").with("flicker", false)]);
    let (mut screen, content) = (screen(stack, size(5, 1)), Content::from_text("  X"));
    let grid = screen.render(0.0, Mood::default(), &content).clone();
    let (left, right) = (at(&grid, 1, 0).fg, at(&grid, 3, 0).fg);
    assert_eq!(
        (grid.to_string().as_str(), screen.split()),
        (" XXX \n", 0.0)
    );
    assert!(left.b > 4 * left.r && right.r > 4 * right.b);
    screen.set_pixel_split(true);
    assert_eq!(
        screen.render(0.0, Mood::default(), &content).to_string(),
        "  X  \n"
    );
    assert_eq!(screen.split(), 1.0);
}

#[test]
fn phosphor_shows_the_content_before_at_thirty_percent() {
    let mut screen = screen(Stack::over_content([layer("phosphor")]), size(2, 1));
    let full = at(
        screen.advance_unlimited(1.0, Mood::default(), &"X".into()),
        0,
        0,
    );
    let ghost = at(
        screen.advance_unlimited(1.07, Mood::default(), &" ".into()),
        0,
        0,
    );
    assert_eq!(
        (ghost.glyph, ghost.fg),
        (full.glyph, full.bg.mix(full.fg, 0.3))
    );
    assert!(
        at(
            screen.advance_unlimited(1.2, Mood::default(), &" ".into()),
            0,
            0
        )
        .glyph
        .is_blank()
    );
}

#[test]
fn the_noise_floor_follows_mood_from_two_to_four_cells_in_a_thousand() {
    for (unrest, expected) in [(-1.0, 200), (0.0, 300), (1.0, 400)] {
        let mood = Mood {
            pleasure: -unrest,
            arousal: unrest,
            dominance: 0.0,
        };
        let specks = count(
            &in_mood([layer("noise-floor")], size(500, 200), 1.0, mood),
            |cell| !cell.glyph.is_blank(),
        );
        assert!(specks.abs_diff(expected) <= 4, "{specks}");
    }
}

#[test]
fn rupture_slides_rows_whole() {
    let grid = frame(
        raw([layer("content"), layer("rupture")]),
        size(20, 20),
        5.0,
        &"      sharp\n".repeat(20),
    );
    let starts: std::collections::BTreeSet<_> = grid
        .to_string()
        .lines()
        .map(|line| line.find("sharp").unwrap())
        .collect();
    assert!(starts.into_iter().eq(3..=9));
}

#[test]
fn every_transition_starts_on_the_old_picture_and_ends_on_the_new() {
    let size = size(21, 9);
    for effect in EffectId::all().filter(|effect| effect.kind() == EffectKind::Transition) {
        let showing = |letter, time| {
            count(&a_to_b(Layer::new(effect.clone()), size, time), |cell| {
                cell.glyph.char() == letter
            })
        };
        let finally = match effect.name() {
            "match-cut" => size.area() - 1,
            "quake-console" => 5 * 21,
            _ => size.area(),
        };
        assert_eq!(
            (showing('a', 0.0), showing('b', 1.0)),
            (size.area(), finally),
            "{effect}"
        );
    }
}

#[test]
fn a_match_cut_keeps_its_pivot_and_shows_all_seven_steps() {
    let cut = Layer {
        text: filled('b', size(9, 5)).into(),
        ..layer("match-cut").during(0.0, 0.01)
    };
    let mut screen = screen(raw([layer("content"), cut]), size(9, 5));
    let content = Content::from(filled('a', size(9, 5)));
    let frames: Vec<_> = (0..30)
        .map(|tick| {
            screen
                .advance_unlimited(f64::from(tick) / 30.0, Mood::default(), &content)
                .clone()
        })
        .collect();
    assert!(
        frames
            .iter()
            .all(|grid| at(grid, 4, 2) == at(&frames[0], 4, 2))
    );
    let mut steps: Vec<_> = frames
        .iter()
        .map(|grid| at(grid, 1, 1).glyph.char())
        .collect();
    steps.dedup();
    assert_eq!(String::from_iter(steps), "a█▓░ ░▓█b");
}

#[test]
fn a_melt_slides_columns_down_unevenly() {
    let grid = a_to_b(layer("melt"), size(60, 20), 0.5);
    let fallen: Vec<_> = (0..60)
        .map(|x| {
            (0..20)
                .take_while(|&y| at(&grid, x, y).glyph.char() == 'b')
                .count()
        })
        .collect();
    assert_eq!(
        fallen.iter().sum::<usize>(),
        count(&grid, |cell| cell.glyph.char() == 'b')
    );
    assert!(fallen.iter().min() < fallen.iter().max());
}
