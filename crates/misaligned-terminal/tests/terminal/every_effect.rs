//! What every entry of the registry must do.

use misaligned_preset::{Kind, Value};
use misaligned_terminal::*;

use crate::{AWKWARD, frame, raw, screen, size};

const MONTH: f64 = 30.0 * 86_400.0;

fn showcases() -> impl Iterator<Item = (EffectId, Stack)> {
    EffectId::all().map(|effect| (effect.clone(), Stack::showcase(effect)))
}

/// The catalog without `ganzfeld`, which is by definition one colour that hardly changes. Its own
/// test holds it to that.
fn pictures() -> impl Iterator<Item = EffectId> {
    EffectId::catalog().filter(|effect| effect.name() != "ganzfeld")
}

/// For a sequence, the time of a still in each stage.
fn stage_times(effect: &EffectId) -> impl Iterator<Item = f64> {
    let stages = effect
        .highlights()
        .into_iter()
        .filter(|best| best.stage.is_some());
    stages.map(|best| best.time)
}

/// Opaque, free of controls, with no half of a wide glyph alone.
fn assert_sound(grid: &Grid, size: Size, what: impl std::fmt::Debug) {
    assert_eq!(
        (grid.size(), grid.cells().len()),
        (size, size.area()),
        "{what:?}"
    );
    for line in grid.lines() {
        for (x, cell) in line.iter().enumerate() {
            let after_head = x > 0 && line[x - 1].glyph.is_head();
            assert_eq!(cell.glyph.is_tail(), after_head, "{what:?}");
            assert!(!cell.glyph.is_head() || x + 1 < line.len(), "{what:?}");
            assert!(!cell.glyph.char().is_control(), "{what:?}");
            assert_eq!((cell.fg.a, cell.bg.a), (255, 255), "{what:?}");
        }
    }
}

#[test]
fn resizing_through_odd_sizes_leaves_no_debris() {
    let sizes = [
        (40, 12),
        (0, 0),
        (1, 1),
        (1, 30),
        (30, 1),
        (0, 5),
        (5, 0),
        (2, 2),
        (13, 7),
        (40, 12),
    ];
    for text in ["", AWKWARD] {
        let content = Content::from_text(text);
        for (effect, stack) in showcases() {
            let mut resized = screen(stack.clone(), size(20, 20));
            for (step, (columns, rows)) in sizes.into_iter().enumerate() {
                let (size, time) = (size(columns, rows), 1.5 + 0.07 * step as f64);
                resized.resize(size);
                let grid = resized.advance_unlimited(time, Mood::default(), &content);
                assert_sound(grid, size, (&effect, size));
                assert!(
                    *grid == frame(stack.clone(), size, time, text),
                    "{effect} at {size}"
                );
            }
        }
    }
}

#[test]
fn the_picture_is_the_same_at_any_frame_rate_and_after_any_seek() {
    let (content, size) = (Content::default(), size(30, 10));
    let mood = Mood {
        pleasure: -0.3,
        arousal: 0.4,
        dominance: 0.2,
    };
    for (effect, stack) in showcases() {
        let direct = screen(stack.clone(), size)
            .render(2.5, mood, &content)
            .clone();
        for fps in [2, 30, 144] {
            let mut played = screen(stack.clone(), size);
            for step in 0..=fps * 5 / 2 {
                played.advance_unlimited(f64::from(step) / f64::from(fps), mood, &content);
            }
            assert!(*played.grid() == direct, "{effect} at {fps} fps");
        }
        let mut sought = screen(stack, size);
        sought.render(MONTH, mood, &content);
        sought.advance_unlimited(2.3, Mood::default(), &AWKWARD.into());
        sought.advance_unlimited(2.4, mood, &content);
        assert!(
            *sought.render(2.5, mood, &content) == direct,
            "{effect} after seeking"
        );
    }
}

#[test]
fn every_effect_moves_at_the_start_and_after_thirty_days() {
    for effect in pictures() {
        let mut screen = screen(Stack::showcase(effect.clone()), size(60, 20));
        // A sequence may rest in a later stage, so it is met at the same point of its loop.
        let lap = screen.stack().layers.last().unwrap().timing.repeat;
        let month = effect
            .length()
            .map_or(MONTH, |_| (MONTH / lap).ceil() * lap);
        for start in [2.0, month + 2.0] {
            for step in 0..4 {
                screen.render(
                    start + 0.1 * f64::from(step),
                    Mood::default(),
                    &Content::default(),
                );
            }
            let before = screen.grid().clone();
            let after = screen.render(start + 0.5, Mood::default(), &Content::default());
            assert!(before != *after, "{effect} stands still at {start} s");
        }
    }
}

#[test]
fn every_stage_is_the_same_played_or_sought_and_sound_at_odd_sizes() {
    let content = Content::from_text(AWKWARD);
    for (effect, stack) in showcases() {
        let (mut played, mut now) = (screen(stack.clone(), size(15, 6)), 0.0);
        for time in stage_times(&effect) {
            while now < time {
                now = time.min(now + 0.07);
                played.advance_unlimited(now, Mood::default(), &content);
            }
            assert!(
                *played.grid() == frame(stack.clone(), size(15, 6), time, AWKWARD),
                "{effect} at {time}"
            );
            for odd in [
                size(0, 0),
                size(1, 1),
                size(1, 30),
                size(30, 1),
                size(15, 6),
            ] {
                assert_sound(
                    &frame(stack.clone(), odd, time, AWKWARD),
                    odd,
                    (&effect, time),
                );
            }
        }
    }
}

#[test]
fn highlights_are_in_order_and_each_shows_something_new() {
    for effect in EffectId::catalog() {
        let (best, stack) = (effect.highlights(), Stack::showcase(effect.clone()));
        let stages = effect
            .info()
            .timeline()
            .map(|timeline| timeline.stages.len());
        assert!(
            stages
                .map_or(3..=4, |count| count..=count)
                .contains(&best.len()),
            "{effect}"
        );
        assert!(best.is_sorted_by(|a, b| a.time < b.time), "{effect}");
        let stills: Vec<_> = best
            .iter()
            .map(|best| frame(stack.clone(), size(40, 12), best.time, ""))
            .collect();
        assert!(stills.windows(2).all(|pair| pair[0] != pair[1]), "{effect}");
    }
}

#[test]
fn no_two_effects_look_alike() {
    let picture = |effect| frame(Stack::showcase(effect), size(60, 20), 2.1, "");
    let pictures: std::collections::HashSet<_> = EffectId::catalog().map(picture).collect();
    assert_eq!(pictures.len(), EffectId::catalog().len());
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let texts = [
        Content::default(),
        Content::from_text(AWKWARD),
        Content::from_text("OK"),
    ];
    for (effect, stack) in showcases() {
        let (mut screen, mut writer) = (
            screen(stack, size(30, 10)),
            AnsiWriter::new(ColorDepth::True),
        );
        // The longest output there can be, so that the writer's memory has grown.
        let noisy = |x: f32, y: f32, _| (x * 917.0 + y * 331.0).sin().abs();
        writer.changes(&frame(
            raw([Layer::new(EffectId::field(noisy))]),
            size(60, 20),
            0.0,
            "",
        ));
        // Long enough for every layer to show.
        let steps = 15 * effect.length().map_or(10, |length| length as u32 + 2);
        let mut play = |first: u32| {
            for step in first..first + steps {
                let mood = Mood {
                    dominance: (step % 5) as f32 / 2.0 - 1.0,
                    ..Mood::default()
                };
                writer.changes(screen.advance_at(
                    f64::from(step) / 15.0,
                    f64::from(step) / 15.0,
                    mood,
                    &texts[step as usize / 7 % 3],
                ));
            }
        };
        play(0);
        assert_eq!(
            allocation_counter::measure(|| play(steps)).count_total,
            0,
            "{effect}"
        );
    }
}

#[test]
fn wide_and_combining_text_stays_aligned_in_a_terminal() {
    let (content, size) = (Content::from_text(AWKWARD), size(15, 4));
    for (effect, stack) in showcases() {
        let (mut screen, mut writer) = (screen(stack, size), AnsiWriter::new(ColorDepth::True));
        let mut terminal = crate::create_emulator(4, 15);
        for step in 0..30 {
            let grid = screen.advance_unlimited(f64::from(step) / 9.0, Mood::default(), &content);
            assert_sound(grid, size, &effect);
            terminal.process(writer.changes(grid).as_bytes());
            for (index, cell) in grid.cells().iter().enumerate() {
                let shown = terminal
                    .screen()
                    .cell(index as u16 / 15, index as u16 % 15)
                    .unwrap();
                let first = shown.contents().chars().next().unwrap_or(' ');
                assert!(
                    cell.glyph.is_tail() || first == cell.glyph.char(),
                    "{effect}, cell {index}"
                );
            }
        }
    }
}

#[test]
fn every_effect_reads_at_every_colour_depth() {
    for effect in pictures() {
        let grid = frame(Stack::showcase(effect.clone()), size(60, 20), 2.0, "");
        for &depth in ColorDepth::ALL {
            let mut terminal = crate::create_emulator(20, 60);
            terminal.process(AnsiWriter::new(depth).changes(&grid).as_bytes());
            let mut counts = std::collections::HashMap::new();
            for index in 0..1200 {
                let cell = terminal.screen().cell(index / 60, index % 60).unwrap();
                let ink =
                    (!cell.contents().trim().is_empty()).then(|| (cell.contents(), cell.fgcolor()));
                *counts
                    .entry(format!("{ink:?}{:?}", cell.bgcolor()))
                    .or_insert(0) += 1;
            }
            let commonest = counts.values().max().unwrap();
            assert!(
                counts.len() >= 4 && *commonest < 1150,
                "{effect} in {depth}"
            );
        }
    }
}

#[test]
fn every_glyph_drawn_has_a_bitmap() {
    let atlas = Atlas::get();
    for (effect, stack) in showcases().flat_map(with_each_extreme) {
        for time in [1.4, 2.0, 6.4].into_iter().chain(stage_times(&effect)) {
            let grid = frame(stack.clone(), size(33, 11), time, "");
            assert_sound(&grid, size(33, 11), &stack);
            let missing = grid
                .cells()
                .iter()
                .find(|cell| atlas.index(cell.glyph) == Atlas::FALLBACK);
            assert_eq!(missing.map(|cell| cell.glyph.char()), None, "{effect}");
        }
    }
}

/// The showcase, and the same with each parameter at each end of its range or each of its choices.
fn with_each_extreme((effect, stack): (EffectId, Stack)) -> Vec<(EffectId, Stack)> {
    let mut stacks = vec![(effect.clone(), stack)];
    for parameter in effect.info().parameters() {
        let values: Vec<Value> = match parameter.kind {
            Kind::Number { min, max } => vec![min.into(), max.into()],
            Kind::Integer { min, max } => vec![min.into(), max.into()],
            Kind::Vector { len, min, max } => vec![vec![min; len].into(), vec![max; len].into()],
            Kind::Flag => vec![false.into(), true.into()],
            Kind::Choice(names) => names.into_iter().map(Value::from).collect(),
            _ => vec!["".into(), "\u{1b}".into(), "ア e\u{301}".into()],
        };
        for value in values {
            let params = Params([(parameter.key.clone(), value)].into());
            let terminal = Terminal {
                effect: effect.clone(),
                params,
                ..Terminal::default()
            };
            stacks.push((effect.clone(), terminal.stack()));
        }
    }
    stacks
}

#[test]
fn every_raster_dither_and_quality_draws_every_field() {
    let fields = pictures()
        .filter(|effect| matches!(effect.kind(), EffectKind::Field | EffectKind::Automaton));
    for effect in fields {
        for &raster in Raster::ALL {
            for (&quality, &dither) in Quality::ALL.iter().zip(Dither::ALL.iter().cycle()) {
                let stack = Stack {
                    raster,
                    quality,
                    dither,
                    ..raw([Layer::new(effect.clone())])
                };
                let grid = frame(stack.clone(), size(31, 11), 2.0, "");
                assert_sound(&grid, size(31, 11), &stack);
                assert!(
                    grid.cells().iter().any(|cell| *cell != grid.cells()[0]),
                    "{stack:?}"
                );
            }
        }
    }
}

#[test]
fn an_effect_reads_only_the_palette_it_is_handed() {
    // These two exist to move colour between channels.
    let fixed_hue = |effect: &EffectId| !["chromatic", "breathing"].contains(&effect.name());
    for effect in EffectId::catalog().filter(fixed_hue) {
        let colors = ["#000000", "#0000FF"]
            .map(|color| color.parse().unwrap())
            .to_vec();
        let stack = Stack {
            colors,
            ..Stack::showcase(effect.clone())
        };
        for time in stage_times(&effect).chain([2.0]) {
            let grid = frame(stack.clone(), size(40, 12), time, "");
            let blue = |color: Color| color.r < 8 && color.g < 8;
            let is_blue = grid
                .cells()
                .iter()
                .all(|cell| blue(cell.fg) && blue(cell.bg));
            assert!(is_blue, "{effect} at {time}");
        }
    }
}

#[test]
fn wild_times_and_moods_are_clamped() {
    let wild = Mood {
        pleasure: f32::NAN,
        arousal: f32::INFINITY,
        dominance: -1e30,
    };
    let tame = Mood {
        pleasure: 0.0,
        arousal: 1.0,
        dominance: -1.0,
    };
    for (effect, stack) in showcases() {
        let (mut screen, content) = (screen(stack, size(12, 5)), Content::default());
        for time in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -3.7, 1e300] {
            let grid = screen.render(time, wild, &content).clone();
            assert_sound(&grid, size(12, 5), (&effect, time));
            assert!(
                grid == *screen.render(time, tame, &content),
                "{effect} at {time}"
            );
        }
    }
}
