//! The bytes sent to a terminal.

use misaligned_terminal::*;

use crate::size;

#[test]
fn only_changed_cells_are_written() {
    let mut grid = Grid::new(size(10, 3), Cell::solid(Color::BLACK));
    let mut writer = AnsiWriter::new(ColorDepth::True);
    assert!(writer.changes(&grid).starts_with("\x1b[2J"));
    assert_eq!(writer.changes(&grid), "");
    for (x, letter) in [(4, 'o'), (5, 'k')] {
        grid.put(
            x,
            1,
            Cell::new(Glyph::narrow(letter), Color::rgb(1, 20, 255), Color::BLACK),
        );
    }
    assert_eq!(
        writer.changes(&grid),
        "\x1b[2;5H\x1b[38;2;1;20;255;48;2;0;0;0mok\x1b[0m"
    );
}

#[test]
fn the_far_corner_of_the_largest_grid_is_addressed() {
    let mut grid = Grid::new(Size::MAX, Cell::solid(Color::BLACK));
    let mut writer = AnsiWriter::new(ColorDepth::None);
    writer.changes(&grid);
    for (x, y) in [(9, 98), (999, 499)] {
        grid.put(
            x,
            y,
            Cell::new(Glyph::narrow('x'), Color::WHITE, Color::BLACK),
        );
    }
    assert_eq!(writer.changes(&grid), "\x1b[99;10Hx\x1b[500;1000Hx");
}

#[test]
fn each_depth_has_its_own_codes() {
    let grid = Grid::new(
        size(1, 1),
        Cell::new(
            Glyph::narrow('x'),
            Color::hex(0xFF0000),
            Color::hex(0x121212),
        ),
    );
    let line = |depth| AnsiWriter::new(depth).lines(&grid).to_owned();
    assert_eq!(
        line(ColorDepth::Indexed),
        "\x1b[38;5;196;48;5;233mx\x1b[0m\n"
    );
    assert_eq!(line(ColorDepth::Basic), "\x1b[91;40mx\x1b[0m\n");
    assert_eq!(line(ColorDepth::None), "x\n");
}

#[test]
fn without_colour_brightness_becomes_density() {
    let line = |grey| {
        AnsiWriter::new(ColorDepth::None)
            .lines(&Grid::new(
                size(1, 1),
                Cell::solid(Color::rgb(grey, grey, grey)),
            ))
            .to_owned()
    };
    assert_eq!([6, 60, 100, 150, 220].map(line).concat(), " \n░\n▒\n▓\n█\n");
}
