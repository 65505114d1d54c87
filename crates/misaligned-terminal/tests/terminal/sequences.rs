//! What each built-in sequence promises.

use misaligned_terminal::*;

use crate::{distance, frame, layer, screen, size};

const PAGE: &str = "╔════════╗\n║  SELF  ║\n╚════════╝";

fn over_content(id: &str) -> Screen {
    screen(Stack::over_content([layer(id)]), size(48, 16))
}

fn at_progress(id: &str, progress: f32, content: &Content) -> Grid {
    over_content(id)
        .render_progress(progress, 1.0, Mood::default(), content)
        .clone()
}

fn length(id: &str) -> f64 {
    layer(id).effect.length().unwrap()
}

#[test]
fn each_timeline_is_a_valid_layer_that_draws_what_its_id_does() {
    for effect in EffectId::catalog().filter(|effect| effect.kind() == EffectKind::Sequence) {
        let (copy, time) = (
            effect.info().timeline().unwrap().clone(),
            0.6 * effect.length().unwrap(),
        );
        let [own, named] = [copy, Layer::new(effect.clone())]
            .map(|layer| frame(Stack::over_content([layer]), size(30, 10), time, PAGE));
        assert!(own == named, "{effect}");
    }
}

#[test]
fn the_interface_is_untouched_before_a_death_and_after_a_boot() {
    let ui = Dashboard { time: 3.0 }.content(size(48, 16));
    let plain = at_progress("none", 0.0, &ui);
    for id in [
        "dissolution",
        "near-death",
        "overflow",
        "lcl",
        "dive",
        "breakthrough",
    ] {
        assert!(at_progress(id, 0.0, &ui) == plain, "{id}");
        assert!(at_progress(id, 0.6, &ui) != plain, "{id}");
    }
    for id in ["shelling", "sepia-wake", "near-death", "worldline"] {
        assert!(at_progress(id, 1.0, &ui) == plain, "{id}");
    }
}

#[test]
fn some_end_in_one_flat_colour() {
    for id in ["dissolution", "lcl", "dive"] {
        let end = at_progress(id, 1.0, &Dashboard::default().content(size(48, 16)));
        let flat = |cell: &Cell| [cell.fg, cell.bg] == [end.cells()[0].bg; 2];
        assert!(end.cells().iter().all(flat), "{id}");
    }
}

#[test]
fn dissolution_takes_real_borders_and_words_apart_in_order() {
    let page =
        |step: u8| at_progress("dissolution", f32::from(step) / 100.0, &PAGE.into()).to_string();
    let pages: Vec<_> = (0..=100).map(page).collect();
    let first = |text| {
        pages
            .iter()
            .position(|page| page.contains(text))
            .expect(text)
    };
    assert!(
        ["╔", "┌", "╭", "·─", "─ ─", "· ·", "S.E.L.F"]
            .map(first)
            .is_sorted_by(|a, b| a < b)
    );
    assert!(!pages[100].contains(['S', 'E', 'L', 'F', '─']));
}

#[test]
fn shelling_builds_frame_then_fill_then_skin() {
    let [bare, filled] =
        [0.3, 0.6].map(|progress| at_progress("shelling", progress, &PAGE.into()).to_string());
    assert!(bare.contains("┌──") && !bare.contains(['▓', '█', 'S']));
    assert!(filled.contains(['▓', '█']) && !filled.contains('S'));
}

#[test]
fn the_review_shows_what_the_screen_showed_before() {
    let (mut screen, mut seen) = (over_content("near-death"), String::new());
    for step in 0..110 {
        let text = if step < 40 { "childhood" } else { "today" };
        let grid = screen.advance_unlimited(f64::from(step) / 10.0, Mood::default(), &text.into());
        if step > 88 {
            seen += &grid.to_string();
        }
    }
    assert!(seen.contains("childhood") && seen.contains("today"));
}

#[test]
fn sepia_wake_moves_no_colour_more_than_two_units_a_frame() {
    let (mut screen, ui) = (
        over_content("sepia-wake"),
        Dashboard::default().content(size(48, 16)),
    );
    let mut last = screen.render(0.0, Mood::default(), &ui).clone();
    assert!(
        last.cells()
            .iter()
            .all(|cell| cell.fg.r >= cell.fg.g && cell.fg.g >= cell.fg.b)
    );
    for step in 1..=(30.0 * length("sepia-wake")) as u32 {
        let grid = screen.advance_unlimited(f64::from(step) / 30.0, Mood::default(), &ui);
        for (a, b) in grid.cells().iter().zip(last.cells()) {
            assert!(
                distance(a.fg, b.fg).max(distance(a.bg, b.bg)) <= 2,
                "frame {step}"
            );
        }
        last.copy_from(grid);
    }
}

#[test]
fn the_freeze_and_the_entity_stand_still_over_a_live_interface() {
    for (id, times) in [("worldline", [4.1, 4.9]), ("breakthrough", [36.0, 37.5])] {
        let stack = Stack::showcase(layer(id).effect);
        let [first, second] = times.map(|time| frame(stack.clone(), size(60, 20), time, ""));
        assert!(first == second, "{id}");
    }
}

#[test]
fn the_dashboard_fits_any_area() {
    for (columns, rows) in [(0, 0), (1, 1), (3, 40), (40, 2), (80, 24)] {
        let content = Dashboard { time: -5.0 }.content(size(columns, rows));
        assert_eq!(content.size(), size(columns, rows));
        assert_eq!(String::from(content).contains("planning"), rows == 24);
    }
}
