//! The flash limiter's API, each path that leads through it, and what it leaves untouched.

use misaligned_terminal::*;
use ratatui_core::{buffer::Buffer, layout::Rect, style::Style, widgets::Widget};

use crate::{
    AWKWARD, create_emulator,
    flashes::{GridAnalyser, create_strobe},
    frame, layer, raw, screen, size,
};

/// Whether 3 s of frames pass. `draw` takes the index and the presentation time, at 30 a second.
fn check_frames(mut draw: impl FnMut(usize, f64) -> Grid) -> bool {
    let mut analyser = None;
    for index in 0..90 {
        let time = index as f64 / 30.0;
        let grid = draw(index, time);
        let analyser = analyser.get_or_insert_with(|| GridAnalyser::new(grid.size()));
        analyser.add_grid(time, &grid);
    }
    analyser.unwrap().passes()
}

fn draw_strobe(index: usize, size: Size) -> Grid {
    Grid::new(size, Cell::solid([Color::BLACK, Color::WHITE][index % 2]))
}

fn convert_to_grid(buffer: &Buffer) -> Grid {
    let size = size(buffer.area.width.into(), buffer.area.height.into());
    let content = Content::from_buffer(buffer, buffer.area);
    let mut screen = screen(Stack::over_content([]), size);
    screen.render(0.0, Mood::default(), &content).clone()
}

#[test]
fn gentle_effects_and_ordinary_motion_are_untouched() {
    let names = [
        "plasma",
        "metaballs",
        "rain",
        "starfield",
        "dissolve",
        "demo",
        "bloom",
    ];
    let stacks = names.map(|name| Stack::showcase(layer(name).effect));
    for stack in stacks.into_iter().chain([Stack::new([create_strobe(2.5)])]) {
        let [mut limited, mut unlimited] = [(); 2].map(|()| screen(stack.clone(), size(80, 24)));
        let (mood, content) = (Mood::default(), Content::default());
        for time in (0..360).map(|index| f64::from(index) / 60.0) {
            let expected = unlimited.advance_unlimited(time, mood, &content);
            let actual = limited.advance_at(time, time, mood, &content);
            assert!(actual == expected, "{:?} at {time}", stack.layers.last());
        }
    }
}

#[test]
fn scrolling_text_is_untouched() {
    let lines: Vec<_> = include_str!("../../src/screen.rs").lines().collect();
    let mut screen = screen(Stack::over_content([]), size(80, 24));
    for index in 0..200 {
        let (time, text) = (index as f64 / 30.0, lines[index / 3..][..24].join("\n"));
        screen.advance_at(time, time, Mood::default(), &text.into());
        assert!(!screen.is_holding(), "at {time}");
    }
}

#[test]
fn a_small_blinking_area_is_untouched() {
    let mut limiter = FlashLimiter::default();
    for index in 0..90 {
        let mut source = draw_strobe(0, size(80, 24));
        source.cells_mut()[..10].copy_from_slice(draw_strobe(index, size(10, 1)).cells());
        assert!(*limiter.limit(&source, index as f64 / 30.0) == source);
    }
}

#[test]
fn a_paused_source_is_reached_and_the_revision_then_rests() {
    let mut screen = screen(Stack::new([create_strobe(10.0)]), size(12, 6));
    let (mut previous, mut holding_count) = ((screen.grid().clone(), screen.revision()), 0);
    for time in (0..300).map(|index| f64::from(index) / 60.0) {
        screen.advance_at(time.min(2.01), time, Mood::default(), &Content::default());
        assert_eq!(
            *screen.grid() != previous.0,
            screen.revision() != previous.1
        );
        let still = frame(screen.stack().clone(), screen.size(), time.min(2.01), "");
        assert_eq!(screen.is_holding(), *screen.grid() != still);
        assert!(time < 4.0 || !screen.is_holding());
        holding_count += usize::from(time > 2.01 && screen.is_holding());
        previous = (screen.grid().clone(), screen.revision());
    }
    assert!(holding_count > 0);
}

#[test]
fn the_limiter_reports_every_change_and_a_clone_continues_alike() {
    let (mut limiter, mut unchanged_count) = (FlashLimiter::default(), 0);
    for index in 0..240 {
        let (source, time) = (draw_strobe(index.min(61), size(6, 6)), index as f64 / 30.0);
        let mut clone = limiter.clone();
        let has_changed = limiter.limit(&source, time) != clone.grid();
        assert!(!has_changed || limiter.revision() > clone.revision());
        unchanged_count += usize::from(index >= 150 && limiter.revision() == clone.revision());
        assert!(clone.limit(&source, time) == limiter.grid());
    }
    assert_eq!(unchanged_count, 90);
}

#[test]
fn a_still_ignores_what_was_displayed() {
    let (stack, size) = (Stack::new([create_strobe(10.0)]), size(12, 6));
    let mut screen = screen(stack.clone(), size);
    for time in (0..60).map(|index| f64::from(index) / 60.0) {
        screen.advance_at(time, time, Mood::default(), &Content::default());
    }
    assert!(screen.is_holding());
    for time in [1.01, 1.06] {
        let still = screen.render(time, Mood::default(), &Content::default());
        assert!(*still == frame(raw(stack.layers.to_vec()), size, time, ""));
    }
}

#[test]
fn the_history_survives_a_change_of_stack() {
    for inherits in [false, true] {
        let mut current = screen(Stack::default(), size(12, 6));
        let passes = check_frames(|index, time| {
            let layers = (index % 2 == 0).then(|| create_strobe(1.0));
            let mut next = screen(Stack::new(layers), size(12, 6));
            if inherits {
                next.inherit_flash_history(&mut current);
            }
            current = next;
            current
                .advance_at(0.0, time, Mood::default(), &Content::default())
                .clone()
        });
        assert_eq!(passes, inherits);
    }
}

#[test]
fn the_history_survives_changes_of_size_and_a_faulty_clock() {
    let mut limiter = FlashLimiter::default();
    assert!(check_frames(|index, time| {
        limiter.limit(&Grid::default(), f64::NAN);
        let source = draw_strobe(index, [size(12, 6), size(1, 1), size(7, 9)][index % 3]);
        let time = if index < 45 { time } else { time - 100.0 };
        Grid::new(size(1, 1), limiter.limit(&source, time).cells()[0])
    }));
}

#[test]
fn a_single_color_is_limited_or_else_exact() {
    let mut limiter = FlashLimiter::default();
    assert!(check_frames(|index, time| {
        let color = [[0.3001, 0.01, 0.0], [0.0; 3]][index % 2];
        let displayed = limiter.limit_color(color, time);
        assert!(index > 4 || displayed == color);
        Grid::new(size(1, 1), Cell::solid(Color::from_linear(displayed)))
    }));
}

#[test]
fn a_progress_that_jumps_is_limited() {
    for flash_limit in [false, true] {
        let stack = Stack {
            flash_limit,
            ..Stack::new([layer("nimitta")])
        };
        let mut screen = screen(stack, size(24, 12));
        let passes = check_frames(|index, time| {
            screen.set_progress(Some((index / 2 % 2) as f32));
            screen
                .advance_at(time, time, Mood::default(), &Content::default())
                .clone()
        });
        assert_eq!(passes, flash_limit);
    }
}

/// Whether a buffer passes whose background strobes behind text, after `apply` has run on it.
fn check_strobing_buffer(mut apply: impl FnMut(&mut Buffer, f64)) -> bool {
    check_frames(|index, time| {
        let mut buffer = Buffer::empty(Rect::new(3, 2, 18, 6));
        buffer.set_style(
            buffer.area,
            [Style::new(), Style::new().on_white()][index % 2],
        );
        buffer.set_string(3, 2, "人 text", Style::new());
        apply(&mut buffer, time);
        assert_eq!(buffer[(3, 2)].symbol(), "人");
        convert_to_grid(&buffer)
    })
}

#[test]
fn the_widget_limits_content_that_strobes() {
    // `grade` changes the buffer in place, and `scanlines` draws on a grid.
    for (name, flash_limit) in ["grade", "scanlines"]
        .into_iter()
        .flat_map(|name| [(name, false), (name, true)])
    {
        let stack = Stack {
            flash_limit,
            ..Stack::over_content([layer(name)])
        };
        let mut screen = screen(stack, Size::default());
        let passes = check_strobing_buffer(|buffer, time| {
            screen
                .widget(8.0 * time)
                .presentation_time(time)
                .render(buffer.area, buffer);
        });
        assert_eq!(passes, flash_limit, "{name}");
    }
}

#[test]
fn the_default_clock_is_real_time() {
    let mut screen = screen(Stack::new([create_strobe(0.5)]), size(12, 6));
    let (mut analyser, started_at) = (GridAnalyser::new(size(12, 6)), std::time::Instant::now());
    for index in 0..40 {
        let grid = screen.advance(f64::from(index) + 0.5, Mood::default(), &Content::default());
        analyser.add_grid(started_at.elapsed().as_secs_f64(), grid);
    }
    assert!(analyser.passes());
}

#[cfg(feature = "tachyonfx")]
#[test]
fn a_tachyonfx_effect_is_limited_in_real_time() {
    let stack = Stack::new([create_strobe(0.5)]);
    let mut effect = screen(stack, Size::default()).into_effect(Mood::default(), None);
    let (mut analyser, started_at) = (GridAnalyser::new(size(12, 6)), std::time::Instant::now());
    for _ in 0..40 {
        let area = Rect::new(0, 0, 12, 6);
        let mut buffer = Buffer::empty(area);
        effect.process(tachyonfx::Duration::from_millis(1001), &mut buffer, area);
        analyser.add_grid(
            started_at.elapsed().as_secs_f64(),
            &convert_to_grid(&buffer),
        );
    }
    assert!(analyser.passes());
}

#[test]
fn a_reduced_color_depth_does_not_amplify_a_flicker() {
    for limiter_depth in [ColorDepth::True, ColorDepth::None] {
        let mut limiter = FlashLimiter::new(limiter_depth);
        let (mut writer, mut emulator) =
            (AnsiWriter::new(ColorDepth::None), create_emulator(6, 12));
        let passes = check_frames(|index, time| {
            let source = Grid::new(
                size(12, 6),
                Cell::solid(Color::hex([0x101010, 0x484848][index % 2])),
            );
            emulator.process(writer.changes(limiter.limit(&source, time)).as_bytes());
            let mut white_on_black = Stack::over_content([]);
            white_on_black.colors = create_strobe(1.0).colors;
            frame(
                white_on_black,
                size(12, 6),
                0.0,
                &emulator.screen().contents(),
            )
        });
        assert_eq!(passes, limiter_depth == ColorDepth::None);
    }
}

#[test]
fn limited_wide_glyphs_stay_whole() {
    let mut limiter = FlashLimiter::default();
    assert!(check_frames(|index, time| {
        let text = AWKWARD.replace('\n', &format!("\n{}", " ".repeat(index % 3)));
        let mut source = frame(Stack::over_content([]), size(18, 6), 0.0, &text);
        source.recolor(|color| color.mix(Color::WHITE, (index % 2) as f32 * 0.8));
        let displayed = limiter.limit(&source, time);
        for pair in displayed.cells().windows(2) {
            assert_eq!(pair[0].glyph.is_head(), pair[1].glyph.is_tail());
        }
        displayed.clone()
    }));
}
