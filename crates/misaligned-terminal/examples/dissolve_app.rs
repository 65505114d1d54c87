//! Dissolves a live ratatui interface and restores it, in this terminal.
//!
//! `dissolve_app [SEQUENCE]` plays `dissolution`, or any other sequence, forward and then back.

use std::{
    error::Error,
    io::{Write, stdout},
    thread::sleep,
    time::{Duration, Instant},
};

use misaligned_terminal::{AnsiWriter, ColorDepth, Dashboard, Layer, Screen, Size, Stack};
use ratatui_core::{buffer::Buffer, layout::Rect, widgets::Widget};

/// The seconds of each way, and of the rests before, between and after.
const RUN: f64 = 8.0;
const REST: f64 = 1.5;
const END: f64 = 2.0 * RUN + 3.0 * REST;

fn main() -> Result<(), Box<dyn Error>> {
    let id = std::env::args().nth(1).unwrap_or("dissolution".into());
    let mut sequence = Layer::named(&id)?.during(REST, RUN);
    sequence.timing.hold = REST;
    let mut screen = Screen::new(Stack::over_content([sequence]), Size::default(), 0)?;

    // The last row is left for the prompt.
    let (columns, rows) = crossterm::terminal::size()?;
    let (area, started) = (
        Rect::new(0, 0, columns, rows.saturating_sub(1)),
        Instant::now(),
    );
    let (mut buffer, mut writer) = (Buffer::empty(area), AnsiWriter::new(ColorDepth::True));
    while let time @ ..END = started.elapsed().as_secs_f64() {
        // With a ratatui backend, these two widgets are the body of `terminal.draw`.
        buffer.reset();
        Dashboard { time }.render(area, &mut buffer);
        screen.widget(time).render(area, &mut buffer);

        stdout().write_all(writer.changes(screen.grid()).as_bytes())?;
        stdout().flush()?;
        sleep(Duration::from_millis(33));
    }
    Ok(writeln!(stdout(), "\x1b[0m\x1b[{}H", area.height + 1)?)
}
