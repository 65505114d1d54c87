//! A whole stack at one time, before the flash limit.

use super::{
    recall::Earlier,
    scene::{Pass, Scene, ScratchPool},
    setting::Setting,
};
use crate::{
    Ambient, Cell, Color, Content, Error, Grid, Mood, Quality, Size, Stack, stack::Clock,
    stack::ambient::Activity,
};

/// Seconds of motion as a function of time. It is re-anchored when its rate changes, so that
/// motion never jumps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    anchor: Clock,
    rate: f64,
}

impl Pace {
    pub(super) fn steady(rate: f64) -> Self {
        let anchor = Clock {
            time: 0.0,
            motion: 0.0,
        };
        Self { anchor, rate }
    }

    pub(super) fn changed(self, time: f64, rate: f64) -> Self {
        let anchor = if rate == self.rate {
            self.anchor
        } else {
            self.at(time)
        };
        Self { anchor, rate }
    }

    pub(super) fn at(self, time: f64) -> Clock {
        let motion = self.anchor.motion + self.rate * (time - self.anchor.time);
        Clock { time, motion }
    }
}

/// Everything besides the time that a picture depends on.
#[derive(Debug)]
pub(super) struct Inputs {
    pub(super) size: Size,
    pub(super) mood: Mood,
    pub(super) content: Content,
    pub(super) pace: Pace,
    pub(super) activity: Activity,
    pub(super) pixel_split: bool,
    /// Where timelines stand, when they do not follow the time.
    pub(super) progress: Option<f32>,
    /// How many times the screen has been looked away from.
    pub(super) sightings: u32,
    /// Rises whenever what layers remember has to be thrown away.
    pub(super) epoch: u64,
}

impl Inputs {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            mood: Mood::default(),
            content: Content::default(),
            pace: Pace::steady(1.0),
            activity: Activity::default(),
            pixel_split: false,
            progress: None,
            sightings: 0,
            epoch: 0,
        }
    }
}

/// A stack's layers, with its ambient scene on top.
pub(super) struct Picture {
    layers: Scene,
    saver: Scene,
    pool: ScratchPool,
    ambient: Ambient,
    quality: Quality,
    void: Color,
}

impl Picture {
    pub(super) fn new(stack: &Stack, seed: u64) -> Result<Self, Error> {
        let setting = Setting::of(stack, seed);
        let saver = stack.ambient.layer();
        Ok(Self {
            layers: Scene::new(&stack.layers, &setting)?,
            saver: Scene::new(saver.as_slice(), &setting)?,
            pool: ScratchPool::new(),
            ambient: stack.ambient,
            quality: stack.quality,
            void: setting.void(),
        })
    }

    pub(super) fn void(&self) -> Color {
        self.void
    }

    /// Draws the picture, and returns its split of colour channels.
    pub(super) fn draw(&mut self, time: f64, inputs: &Inputs, grid: &mut Grid) -> f32 {
        grid.reset(inputs.size, Cell::solid(self.void));
        let mut split = 0.0;
        let pass = Pass {
            inputs,
            time,
            clock: inputs.pace.at(time),
            content: &inputs.content,
            quality: self.quality.on(inputs.size),
            progress: None,
            drive: inputs.progress,
            earlier: Earlier::default(),
        };
        let sleep = inputs.activity.sleep(time, &self.ambient);
        if sleep < 1.0 {
            self.layers.draw(pass, grid, &mut self.pool, &mut split);
        }
        if sleep > 0.0 {
            let progress = Some(sleep);
            self.saver
                .draw(Pass { progress, ..pass }, grid, &mut self.pool, &mut split);
        }
        grid.tidy();
        split
    }
}
