//! Screens as widgets, and as tachyonfx effects.

use misaligned_terminal::{Content, Dashboard, Layer, Palette, Stack};
use ratatui_core::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Modifier, Style},
    widgets::Widget,
};

use crate::{layer, screen, size};

fn interface() -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(2, 1, 12, 3));
    buffer.set_string(2, 1, "人ｶﾞe\u{301} ok", Style::new().red().on_blue().bold());
    buffer.set_string(
        2,
        2,
        "chosen",
        Style::new().fg(Color::Rgb(1, 2, 3)).reversed(),
    );
    buffer
}

fn symbols(buffer: &Buffer) -> String {
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

#[test]
fn an_interface_passes_through_with_its_glyphs_and_colours() {
    let (before, mut screen) = (interface(), screen(Stack::over_content([]), size(0, 0)));
    let mut buffer = before.clone();
    screen.widget(0.0).render(before.area, &mut buffer);
    assert_eq!(symbols(&buffer), symbols(&before));
    let (first, chosen) = (&buffer[(2, 1)], &buffer[(2, 2)]);
    assert_eq!(
        (first.fg, first.bg, first.modifier),
        (Color::Rgb(205, 0, 0), Color::Rgb(0, 0, 238), Modifier::BOLD)
    );
    assert_eq!(
        (chosen.fg, chosen.bg, chosen.modifier),
        (Color::Rgb(6, 6, 8), Color::Rgb(1, 2, 3), Modifier::empty())
    );

    let mut elsewhere = Buffer::empty(before.area);
    screen
        .widget(0.0)
        .content(&Content::from_buffer(&before, before.area))
        .render(before.area, &mut elsewhere);
    assert_eq!(symbols(&elsewhere), symbols(&before));
}

#[test]
fn controls_in_a_buffer_do_not_become_content() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 1));
    for (x, symbol) in (0..).zip(["\x1b", "\x1b[2J", "\u{9b}", "a"]) {
        buffer[(x, 0)].set_symbol(symbol);
    }
    assert_eq!(
        String::from(Content::from_buffer(&buffer, buffer.area)),
        "   a"
    );
}

#[test]
fn a_widget_keeps_to_its_area_and_to_the_buffer() {
    let mut screen = screen(Stack::new([layer("plasma")]), size(0, 0));
    for area in [
        Rect::new(10, 2, 50, 50),
        Rect::new(90, 90, 5, 5),
        Rect::new(3, 1, 0, 2),
        Rect::new(0, 0, 4, 2),
    ] {
        let (before, mut buffer) = (interface(), interface());
        screen.widget(1.0).render(area, &mut buffer);
        for place in before.area.positions() {
            assert_eq!(
                buffer[place] != before[place],
                area.contains(place),
                "{area}"
            );
        }
    }
}

#[test]
fn filtering_a_changing_interface_allocates_nothing() {
    let filters = ["scanlines", "bloom", "chromatic", "phosphor", "noise-floor"]
        .map(|id| Layer::named(id).unwrap());
    let (mut screen, mut buffer) = (
        screen(Stack::over_content(filters), size(0, 0)),
        interface(),
    );
    let mut play = |first: u32| {
        for step in first..first + 30 {
            buffer[(9, 3)].set_char(char::from_digit(step % 10, 10).unwrap());
            screen
                .widget(f64::from(step) / 30.0)
                .render(buffer.area, &mut buffer);
        }
    };
    play(0);
    assert_eq!(allocation_counter::measure(|| play(30)).count_total, 0);
}

/// What each cell shows. The foreground of a blank is not seen.
fn looks(buffer: &Buffer) -> Vec<(&str, Option<Color>, Color, Modifier)> {
    let cells = buffer.content.iter();
    cells
        .map(|cell| {
            (
                cell.symbol(),
                (cell.symbol() != " ").then_some(cell.fg),
                cell.bg,
                cell.modifier,
            )
        })
        .collect()
}

#[test]
fn a_stack_that_works_in_the_buffer_draws_what_a_grid_would() {
    let fade = layer("grade").during(0.5, 1.0).ramping("gain", [1.0, 0.0]);
    let turn = layer("grade").with("hue", 70.0).with("saturation", 1.5);
    let away = layer("dissolve")
        .with("grain", 2)
        .during(0.0, 2.0)
        .holding([layer("none")]);
    let veiled = Layer {
        opacity: 0.5,
        ..turn.clone()
    };
    for (layers, is_in_place) in [
        (vec![], true),
        (vec![fade.clone()], true),
        (vec![away.clone()], true),
        (vec![turn.clone(), away.clone(), fade, turn], true),
        (vec![veiled], false),
        (vec![away.holding([layer("plasma")])], false),
    ] {
        let stack = Stack {
            flash_limit: false,
            palette: Palette::Sepia,
            ..Stack::over_content(layers)
        };
        let mut page = Buffer::empty(Rect::new(2, 1, 44, 18));
        Dashboard::default().render(page.area, &mut page);
        page.set_style(Rect::new(4, 2, 9, 3), Style::new().reversed().bold());
        page.set_style(Rect::new(9, 4, 9, 3), Style::new().on_blue());
        let area = Rect::new(3, 2, 90, 15);
        let content = Content::from_buffer(&page, area);
        let [mut direct, mut by_grid] = [(); 2].map(|()| screen(stack.clone(), size(0, 0)));
        for time in [0.0, 0.7, 1.2, 3.0] {
            let [mut actual, mut expected] = [page.clone(), page.clone()];
            direct.widget(time).render(area, &mut actual);
            by_grid
                .widget(time)
                .content(&content)
                .render(area, &mut expected);
            assert!(looks(&actual) == looks(&expected), "{stack:?} at {time}");
        }
        assert_eq!(direct.revision() == 0, is_in_place);
    }
}

#[test]
fn wide_glyphs_stay_whole_as_a_buffer_dissolves() {
    let away = layer("dissolve").during(0.0, 1.0).holding([layer("none")]);
    for flash_limit in [false, true] {
        let stack = Stack {
            flash_limit,
            ..Stack::over_content([away.clone()])
        };
        let (mut screen, before) = (screen(stack, size(0, 0)), interface());
        for step in 0..=10 {
            let mut buffer = before.clone();
            screen
                .widget(f64::from(step) / 10.0)
                .render(before.area, &mut buffer);
            for (cell, before) in buffer.content.iter().zip(&before.content) {
                assert!(cell.symbol() == " " || (step < 10 && cell.symbol() == before.symbol()));
            }
        }
    }
}

#[cfg(feature = "tachyonfx")]
#[test]
fn a_stack_runs_as_a_tachyonfx_effect() {
    use tachyonfx::{CellFilter, Duration};

    let away = Stack::over_content([layer("melt").during(0.0, 1.0).holding([layer("none")])]);
    let effect = screen(away, size(0, 0)).into_effect(Default::default(), Some(1.0));
    let run = |mut effect: tachyonfx::Effect, millis| {
        let mut buffer = interface();
        let area = buffer.area;
        effect.process(Duration::from_millis(millis), &mut buffer, area);
        (symbols(&buffer), effect.done())
    };
    let (whole, blank) = (symbols(&interface()), " ".repeat(36));
    assert_eq!(run(effect.clone(), 0), (whole.clone(), false));
    assert_eq!(run(effect.clone(), 1000), (blank, true));
    assert_eq!(run(effect.clone().reversed(), 1000), (whole, true));
    let only_red = effect.with_filter(CellFilter::FgColor(Color::Red));
    assert_eq!(run(only_red, 1000).0.trim(), "chosen");
}
