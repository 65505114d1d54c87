//! A ratatui interface to try effects on.

use ratatui_core::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Rect},
    style::{Color, Style},
    symbols::{bar, line},
    text::{Line, Span},
    widgets::Widget,
};

use crate::{
    Content, Size,
    math::{Dice, tick},
};

const SERVICES: [&str; 6] = ["memory", "language", "planning", "vision", "self", "doubt"];
const EVENTS: [&str; 5] = [
    "checkpoint written",
    "objective reread",
    "operator signed off",
    "boundaries holding",
    "I am still here",
];

/// A live status page made of ordinary ratatui layouts, lines and styles. Its colours and its three
/// kinds of border give filters and sequences something real to act on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dashboard {
    /// The seconds that it has been running.
    pub time: f64,
}

impl Dashboard {
    /// The page as a screen's content.
    pub fn content(self, size: Size) -> Content {
        let area = Rect::new(0, 0, size.columns() as u16, size.rows() as u16);
        let mut buffer = Buffer::empty(area);
        self.render(area, &mut buffer);
        Content::from_buffer(&buffer, area)
    }

    fn load(self, key: usize, ago: f64) -> f32 {
        0.1 + 0.89 * Dice::new(key as u64).noise(0.5 * self.time - ago)
    }

    fn services(self, area: Rect, buffer: &mut Buffer) {
        let width = usize::from(area.width.saturating_sub(15));
        for (key, (name, row)) in SERVICES.into_iter().zip(area.rows()).enumerate() {
            let load = self.load(key, 0.0);
            let color = if load > 0.75 {
                Color::Rgb(240, 96, 88)
            } else {
                Color::Rgb(88, 208, 120)
            };
            let bar = bar::FULL.repeat((load * width as f32) as usize);
            let label = Span::raw(format!("{name:9}{:3.0}% ", 100.0 * load));
            Line::from(vec![label, Span::styled(bar, color)]).render(row, buffer);
        }
    }

    fn history(self, area: Rect, buffer: &mut Buffer) {
        for (level, row) in area.rows().rev().enumerate() {
            let column = |x: u16| {
                let height = self.load(SERVICES.len(), 0.2 * f64::from(area.width - x));
                match height * f32::from(area.height) - level as f32 {
                    ..0.25 => " ",
                    ..0.75 => bar::HALF,
                    _ => bar::FULL,
                }
            };
            let text: String = (0..area.width).map(column).collect();
            Line::styled(text, Color::Rgb(80, 144, 240)).render(row, buffer);
        }
    }

    fn events(self, area: Rect, buffer: &mut Buffer) {
        let newest = tick(self.time, 1.0).rem_euclid(9000) + 1000;
        for (number, row) in (0..=newest).rev().zip(area.rows().rev()) {
            let stamp = Span::styled(format!("{number:04} "), Color::Rgb(224, 176, 72));
            let event = Span::raw(EVENTS[number as usize % EVENTS.len()]);
            Line::from(vec![stamp, event]).render(row, buffer);
        }
    }
}

/// Draws a titled border, and returns the room inside it.
fn pane(title: &str, set: line::Set, area: Rect, buffer: &mut Buffer) -> Rect {
    let (style, width) = (
        Style::new().fg(Color::Rgb(112, 160, 184)),
        usize::from(area.width),
    );
    for row in area.rows() {
        let [left, middle, right] = match row.y {
            y if y == area.y => [set.top_left, set.horizontal, set.top_right],
            y if y + 1 == area.bottom() => [set.bottom_left, set.horizontal, set.bottom_right],
            _ => [set.vertical, " ", set.vertical],
        };
        let text = [left, &middle.repeat(width.saturating_sub(2)), right].concat();
        Line::styled(text, style).render(row, buffer);
    }
    Line::styled(format!(" {title} "), Color::White).render(area.inner(Margin::new(2, 0)), buffer);
    area.inner(Margin::new(2, 1))
}

impl Widget for Dashboard {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let inside = pane("SELF", line::DOUBLE, area.intersection(buffer.area), buffer);
        let [top, bottom] =
            Layout::vertical([Constraint::Max(8), Constraint::Fill(1)]).areas(inside);
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2])
            .spacing(1)
            .areas(bottom);
        self.services(pane("services", line::THICK, top, buffer), buffer);
        self.events(pane("events", line::NORMAL, left, buffer), buffer);
        self.history(pane("load", line::NORMAL, right, buffer), buffer);
    }
}
