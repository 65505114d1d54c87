//! A screen as a widget.

use std::mem;

use ratatui_core::{buffer::Buffer, layout::Rect, widgets::Widget};

use super::{size_of, surface::BufferSurface};
use crate::{Content, Mood, Screen};

/// One frame of a [`Screen`] as a ratatui widget. See [`Screen::widget`].
#[derive(Debug)]
#[must_use = "a widget does nothing until it is rendered"]
pub struct ScreenWidget<'a> {
    screen: &'a mut Screen,
    time: f64,
    presentation_time: Option<f64>,
    mood: Mood,
    content: Option<&'a Content>,
}

impl Screen {
    /// The frame at `time` seconds as a widget, which sizes the screen to its area.
    ///
    /// Whatever the buffer already holds in that area is the content, so render the widget last,
    /// with a stack such as [`Stack::over_content`](crate::Stack::over_content).
    ///
    /// A stack of only `grade`, and `dissolve` into nothing, over the content changes the buffer
    /// where it lies. That is several times faster, and
    /// leaves [`grid`](Self::grid) and [`revision`](Self::revision) as they were.
    ///
    /// The flash limit reads the system's clock, unless the widget is given a
    /// [`presentation_time`](ScreenWidget::presentation_time).
    pub fn widget(&mut self, time: f64) -> ScreenWidget<'_> {
        ScreenWidget {
            screen: self,
            time,
            presentation_time: None,
            mood: Mood::default(),
            content: None,
        }
    }
}

impl<'a> ScreenWidget<'a> {
    /// Sets the mood, which is otherwise neutral.
    pub fn mood(self, mood: Mood) -> Self {
        Self { mood, ..self }
    }

    /// Sets the `seconds` at which the frame is displayed; see [`Screen::advance_at`].
    pub fn presentation_time(self, seconds: f64) -> Self {
        Self {
            presentation_time: Some(seconds),
            ..self
        }
    }

    /// Holds the screen's sequences at a progress from 0 to 1; see [`Screen::set_progress`].
    pub fn progress(self, progress: f32) -> Self {
        self.screen.set_progress(Some(progress));
        self
    }

    /// Uses this content, and ignores what the buffer holds.
    pub fn content(self, content: &'a Content) -> Self {
        Self {
            content: Some(content),
            ..self
        }
    }
}

impl Widget for ScreenWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self {
            screen,
            time,
            presentation_time,
            mood,
            content,
        } = self;
        screen.resize(size_of(area.intersection(buffer.area)));
        if let Some(content) = content {
            return screen
                .advance_limited(time, presentation_time, mood, content)
                .render(area, buffer);
        }
        let area = area.intersection(buffer.area);
        if let Some(shortcut) = screen.shortcut.as_mut().filter(|_| !area.is_empty()) {
            let mut frame = mem::take(&mut screen.buffer_frame);
            let mut surface = BufferSurface::new(buffer, area, shortcut.colors(), &mut frame);
            shortcut.apply(time, &mut surface);
            surface.finish();
            if let Some(limited) = screen.limit_external_frame(&frame, time, presentation_time) {
                limited.export_differences(&frame, area, buffer);
            }
            screen.buffer_frame = frame;
            return;
        }
        // The screen keeps the capture that it is given, so two take turns and neither is copied.
        let released = screen.content().clone();
        let mut capture = mem::replace(&mut screen.capture, released);
        capture.capture(buffer, area);
        screen
            .advance_limited(time, presentation_time, mood, &capture)
            .export(&capture.0, area, buffer);
    }
}
