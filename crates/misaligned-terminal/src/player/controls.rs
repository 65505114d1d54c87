//! What each key does.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Player;
use crate::{Dither, Error, Palette, Raster};

/// Each key of the player, and what it does.
pub const KEYS: [(&str, &str); 11] = [
    ("← → [ ]", "previous or next effect"),
    ("↑ ↓", "faster or slower"),
    ("space", "pause"),
    ("p P", "next or previous palette"),
    ("r R", "next or previous raster"),
    ("d", "next dither"),
    ("1 2", "less or more pleasure"),
    ("3 4", "less or more arousal"),
    ("5 6", "less or more dominance"),
    ("? h", "show or hide these keys"),
    ("q esc", "quit"),
];

/// How long the status line stays after a key.
const STATUS_TIME: Duration = Duration::from_millis(2500);
const MOOD_STEP: f32 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Continue,
    Quit,
}

/// Moves `choice` along `all`, which wraps around.
fn turn<T: Copy + PartialEq>(choice: &mut T, all: &[T], forward: bool) {
    let here = all.iter().position(|other| other == choice).unwrap_or(0);
    *choice = all[(here + if forward { 1 } else { all.len() - 1 }) % all.len()];
}

impl Player {
    pub(super) fn press(&mut self, key: KeyEvent) -> Result<Outcome, Error> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let asleep = self.screen.is_asleep(self.time);
        match key.code {
            KeyCode::Char('c' | 'd' | '\\' | '4') if control => return Ok(Outcome::Quit),
            KeyCode::Char('q') | KeyCode::Esc => return Ok(Outcome::Quit),
            KeyCode::Char('l') if control => self.writer.forget(),
            // The key that wakes the screen does nothing else.
            _ if asleep || control => {}
            code => self.obey(code)?,
        }
        self.screen.touch(self.time);
        Ok(Outcome::Continue)
    }

    fn obey(&mut self, code: KeyCode) -> Result<(), Error> {
        let terminal = &mut self.playback.terminal;
        match code {
            KeyCode::Left | KeyCode::Right | KeyCode::Char('[' | ']') => {
                let forward = matches!(code, KeyCode::Right | KeyCode::Char(']'));
                terminal.step_effect(if forward { 1 } else { -1 });
                self.time = 0.0;
            }
            KeyCode::Up => self.speed = (self.speed * 2f64.sqrt()).min(8.0),
            KeyCode::Down => self.speed = (self.speed / 2f64.sqrt()).max(0.125),
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('?' | 'h') => self.help = !self.help,
            KeyCode::Char(letter @ ('p' | 'P')) => {
                terminal.colors.clear();
                turn(&mut terminal.palette, Palette::ALL, letter == 'p');
            }
            KeyCode::Char(letter @ ('r' | 'R')) => {
                turn(&mut terminal.raster, Raster::ALL, letter == 'r')
            }
            KeyCode::Char('d') => turn(&mut terminal.dither, Dither::ALL, true),
            KeyCode::Char(digit @ '1'..='6') => {
                let (mood, index) = (&mut terminal.mood, digit as usize - '1' as usize);
                let axis =
                    &mut *[&mut mood.pleasure, &mut mood.arousal, &mut mood.dominance][index / 2];
                *axis = (*axis + [-MOOD_STEP, MOOD_STEP][index % 2]).clamp(-1.0, 1.0);
            }
            _ => {}
        }
        self.status_until = Some(Instant::now() + STATUS_TIME);
        if terminal.stack() != *self.screen.stack() {
            self.screen = terminal.screen(self.playback.seed)?;
        }
        Ok(())
    }
}
