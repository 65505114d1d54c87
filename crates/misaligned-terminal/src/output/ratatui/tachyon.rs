//! Running a screen as a tachyonfx effect.

use ratatui_core::{buffer::Buffer, layout::Rect, widgets::Widget};
use tachyonfx::{CellFilter, Duration, Effect, EffectTimer, Shader, default_shader_impl};

use crate::{Mood, Screen};

impl Screen {
    /// The screen as a tachyonfx effect, whose content is the buffer that it is run on.
    ///
    /// It is done after `seconds`, or never for `None`. It honours tachyonfx's area and cell
    /// filter. Its time is the timer's, so reversing the effect plays the stack backwards.
    pub fn into_effect(self, mood: Mood, seconds: Option<f32>) -> Effect {
        let timer = |seconds: f32| EffectTimer::from(Duration::from_millis((seconds * 1e3) as u32));
        Effect::new(StackShader {
            screen: self,
            mood,
            timer: seconds.map(timer),
            elapsed: 0.0,
            area: None,
            filter: None,
            untouched: Buffer::default(),
        })
    }
}

#[derive(Clone, Debug)]
struct StackShader {
    screen: Screen,
    mood: Mood,
    timer: Option<EffectTimer>,
    elapsed: f64,
    area: Option<Rect>,
    filter: Option<CellFilter>,
    /// The buffer as it was, from which the cells that the filter leaves out are put back.
    untouched: Buffer,
}

impl Shader for StackShader {
    default_shader_impl!(area, clone);

    fn name(&self) -> &'static str {
        "misaligned_terminal"
    }

    fn execute(&mut self, step: Duration, area: Rect, buffer: &mut Buffer) {
        self.elapsed = match self.timer {
            Some(timer) => f64::from(timer.alpha() * timer.duration().as_secs_f32()),
            None => self.elapsed + f64::from(step.as_millis()) / 1e3,
        };
        let area = area.intersection(buffer.area);
        let widget = self.screen.widget(self.elapsed).mood(self.mood);
        let Some(filter) = &self.filter else {
            return widget.render(area, buffer);
        };
        self.untouched.area = buffer.area;
        self.untouched.content.clone_from(&buffer.content);
        widget.render(area, buffer);
        let selected = filter.predicate(area);
        for place in area.positions() {
            if !selected.is_valid(place, &self.untouched[place]) {
                std::mem::swap(&mut buffer[place], &mut self.untouched[place]);
            }
        }
    }

    fn done(&self) -> bool {
        self.timer.is_some_and(|timer| timer.done())
    }

    fn filter(&mut self, filter: CellFilter) {
        self.filter = Some(filter);
    }

    fn cell_filter(&self) -> Option<&CellFilter> {
        self.filter.as_ref()
    }

    fn timer_mut(&mut self) -> Option<&mut EffectTimer> {
        self.timer.as_mut()
    }

    fn timer(&self) -> Option<EffectTimer> {
        self.timer
    }

    fn reset(&mut self) {
        self.elapsed = 0.0;
        self.timer.iter_mut().for_each(EffectTimer::reset);
    }
}
