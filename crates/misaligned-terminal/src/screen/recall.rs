//! Earlier frames for effects that look back.
//!
//! The frame last shown depends on the frame rate, so the layers beneath are drawn again on a
//! fixed tick instead.

use std::ops::Range;

use super::scene::{Pass, Scene, ScratchPool};
use super::setting::Setting;
use crate::{Cell, Color, Error, Grid, Layer, Size, math::tick, stack::Schedule};

/// How an effect looks back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    /// How often a frame is kept.
    pub(crate) hertz: f64,
    /// How many are kept, besides the present tick's.
    pub(crate) depth: usize,
    /// In a timeline, it looks at what lies beneath the whole timeline, and does so from the start.
    pub(crate) beneath_timeline: bool,
}

/// The frames that an effect may look back on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Earlier<'a> {
    /// The frame of the present tick, and then of each before it.
    pub(crate) frames: &'a [Grid],
    /// The screen's time.
    pub(crate) time: f64,
    /// The rate of the ticks.
    pub(crate) hertz: f64,
}

impl<'a> Earlier<'a> {
    /// The frame that was newest `seconds` ago, or else the oldest.
    pub(crate) fn ago(self, seconds: f64) -> Option<&'a Grid> {
        let ticks = tick(self.time, self.hertz) - tick(self.time - seconds, self.hertz);
        self.frames
            .get(ticks.max(0) as usize)
            .or(self.frames.last())
    }
}

/// A second copy of the layers beneath one layer.
pub(super) struct Recall {
    beneath: Scene,
    ancestors: Vec<Schedule>,
    void: Color,
    hertz: f64,
    /// The epoch and the tick of the first frame.
    stamp: Option<(u64, i64)>,
    frames: Vec<Grid>,
}

impl Recall {
    pub(super) fn new(beneath: &[Layer], setting: &Setting, memory: Memory) -> Result<Self, Error> {
        let mut inner = setting.clone();
        inner.recalled = true;
        Ok(Self {
            beneath: Scene::new(beneath, &inner)?,
            void: setting.void(),
            ancestors: inner.ancestors,
            hertz: memory.hertz,
            stamp: None,
            frames: vec![Grid::default(); memory.depth + 1],
        })
    }

    /// Draws the ticks that have passed, and keeps these columns and rows of each. The present tick
    /// is drawn as well, while the content is still what it was then. `whole` is working
    /// memory.
    pub(super) fn keep_up(
        &mut self,
        pass: Pass,
        size: Size,
        part: [&Range<usize>; 2],
        whole: &mut Grid,
        pool: &mut ScratchPool,
    ) {
        let (now, kept) = (tick(pass.time, self.hertz), self.frames.len());
        let missing = match self.stamp.replace((pass.inputs.epoch, now)) {
            Some((epoch, then)) if epoch == pass.inputs.epoch && then <= now => {
                kept.min((now - then) as usize)
            }
            _ => kept,
        };
        self.frames.rotate_right(missing);
        for (age, frame) in self.frames[..missing].iter_mut().enumerate().rev() {
            let time = (now - age as i64) as f64 / self.hertz;
            let (mut clock, mut drive) = (pass.inputs.pace.at(time), pass.inputs.progress);
            for schedule in &self.ancestors {
                clock = schedule.enter(clock, drive);
                drive = drive.filter(|_| !schedule.is_timeline());
            }
            whole.reset(size, Cell::solid(self.void));
            let then = Pass {
                time,
                clock,
                ..pass
            };
            self.beneath.draw(then, whole, pool, &mut 0.0);
            frame.crop(whole, part[0], part[1]);
        }
    }

    /// The frames kept, as seen from the screen's `time`.
    pub(super) fn earlier(&self, time: f64) -> Earlier<'_> {
        Earlier {
            frames: &self.frames,
            time,
            hertz: self.hertz,
        }
    }
}
