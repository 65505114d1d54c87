//! What the quiet fields and the filters of decay and memory promise.

use misaligned_terminal::*;

use crate::{at, distance, filled, frame, layer, raw, screen, size};

#[test]
fn the_ganzfeld_is_one_colour_that_moves_one_unit_a_step() {
    let colour = |time| {
        let grid = frame(Stack::new([layer("ganzfeld")]), size(9, 4), time, "");
        assert!(grid.cells().iter().all(|cell| *cell == at(&grid, 0, 0)));
        at(&grid, 0, 0).bg
    };
    for time in (0..400)
        .map(|step| 2.5 * f64::from(step))
        .chain([30.0 * 86_400.0])
    {
        assert_eq!(colour(time), colour(time + 2.4));
        let change = colour(time).zip(colour(time + 2.5), u8::abs_diff);
        assert_eq!(change.channels().iter().sum::<u8>(), 1);
    }
}

#[test]
fn neighbouring_colour_fields_breathe_in_counterphase() {
    let [full, empty] =
        [5.0, 15.0].map(|time| frame(raw([layer("colour-field")]), size(40, 20), time, ""));
    let [upper, lower] = [5, 16].map(|y| [&full, &empty].map(|grid| at(grid, 20, y).bg));
    assert!(upper[0].luma() > upper[1].luma() && lower[0].luma() < lower[1].luma());
    assert!([upper, lower].iter().all(|&[a, b]| distance(a, b) <= 10));
}

#[test]
fn a_palimpsest_keeps_four_generations_each_fainter() {
    let mut screen = screen(Stack::over_content([layer("palimpsest")]), size(6, 1));
    for step in 0..=20 {
        let text = ["A", " B", "  C", "   D", "    E", "     F"][step / 4];
        screen.advance_unlimited(step as f64 / 2.0, Mood::default(), &text.into());
    }
    assert_eq!(screen.grid().to_string(), " BCDEF\n");
    assert!(
        screen
            .grid()
            .cells()
            .is_sorted_by(|a, b| a.fg.luma() < b.fg.luma())
    );
}

#[test]
fn marked_cells_cycle_and_have_changed_when_seen_again() {
    let mut screen = screen(
        Stack::over_content([layer("shimmer").with("marks", "?")]),
        size(3, 1),
    );
    let show = |screen: &mut Screen, time| {
        screen
            .render(time, Mood::default(), &"a?b".into())
            .to_string()
    };
    let mut cycle = [0.0, 0.25, 0.5, 0.75].map(|time| show(&mut screen, time));
    screen.look_away();
    assert_ne!(show(&mut screen, 0.0), cycle[0]);
    cycle.sort();
    assert_eq!(cycle.concat(), "a◐b\na◑b\na◒b\na◓b\n");
}

#[test]
fn rot_starts_at_the_edges_and_warns_only_in_the_callers_words() {
    let rotten = |rot: Layer| {
        frame(
            Stack::over_content([rot.with("amount", 0.7)]),
            size(40, 12),
            1.0,
            &filled('x', size(40, 12)),
        )
    };
    let silent = rotten(layer("rot"));
    assert_eq!(at(&silent, 20, 5).glyph.char(), 'x');
    assert!(
        [(0, 0), (39, 0), (0, 11), (39, 11)]
            .iter()
            .all(|&(x, y)| at(&silent, x, y).glyph.is_mosaic())
    );
    assert!(
        silent
            .to_string()
            .chars()
            .all(|c| c == 'x' || !c.is_alphabetic())
    );
    assert!(
        rotten(layer("rot").with("warning", "RUN"))
            .to_string()
            .contains("RUN")
    );
}

#[test]
fn nixie_tubes_settle_on_the_number_asked_for() {
    let dots = |number: i64, time| {
        frame(
            raw([layer("nixie").with("number", number)]),
            size(60, 16),
            time,
            "",
        )
        .to_string()
    };
    assert_eq!(dots(10_485, 4.0), dots(10_485, 11.0));
    assert_ne!(dots(10_485, 4.0), dots(10_485, 1.0));
    assert_ne!(dots(10_485, 4.0), dots(10_486, 4.0));
}

#[test]
fn water_does_not_break_a_line_of_text() {
    let line = "the whole of this line stays on a single row";
    for time in [0.0, 0.7, 1.4, 2.1, 2.8] {
        let grid = frame(
            Stack::over_content([layer("underwater")]),
            size(56, 7),
            time,
            &format!("\n\n\n     {line}"),
        );
        assert!(grid.to_string().contains(line), "{grid}");
    }
}
