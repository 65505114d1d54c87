//! Bakes the high-rate sheet off the main thread, and keeps the recent bakes.
//!
//! Frames are in route space and in units of the rivulet, so one bake serves every flow, whatever
//! its route, amount and rate. Only another `SheetLook` needs another.

use std::sync::Arc;

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use misaligned_shapes::{Bake, Envelope, SheetLook};

use super::draw::meshes::{create_sheet, create_sheet_skirt};
use crate::{render::template::Template, stats::EffectStats};

pub(super) struct BakedSheet {
    pub look: SheetLook,
    pub envelope: Envelope,
    /// Both have one part for each frame.
    pub body: Arc<Template>,
    pub skirt: Arc<Template>,
}

impl BakedSheet {
    fn new(look: SheetLook) -> Self {
        let Bake {
            look,
            frames,
            envelope,
        } = Bake::new(look);
        Self {
            look,
            envelope,
            body: Arc::new(Template::new(1, frames.iter().map(create_sheet))),
            skirt: Arc::new(Template::new(1, frames.iter().map(create_sheet_skirt))),
        }
    }
}

#[derive(Default)]
pub(super) struct BakeCache {
    /// The most recently requested is last.
    sheets: Vec<Arc<BakedSheet>>,
    running: Option<Task<BakedSheet>>,
}

impl BakeCache {
    pub fn get_count(&self) -> u32 {
        self.sheets.len() as u32
    }

    /// Stores the running bake if it has finished, and returns whether it has.
    pub fn poll_task(&mut self) -> bool {
        let Some(sheet) = self.running.as_mut().and_then(check_ready) else {
            return false;
        };
        self.running = None;
        self.sheets.push(Arc::new(sheet));
        true
    }

    /// The bake of `look`. If there is none, it is started unless another is running, so dragging a
    /// slider skips the looks that it passes meanwhile.
    pub fn request(&mut self, look: &SheetLook) -> Option<Arc<BakedSheet>> {
        let Some(index) = self.sheets.iter().position(|sheet| sheet.look == *look) else {
            let look = look.clone();
            self.running.get_or_insert_with(|| {
                AsyncComputeTaskPool::get().spawn(async { BakedSheet::new(look) })
            });
            return None;
        };
        self.sheets[index..].rotate_left(1);
        self.sheets.last().cloned()
    }

    pub fn get_newest(&self) -> Option<Arc<BakedSheet>> {
        self.sheets.last().cloned()
    }

    /// Drops the oldest bakes that no look holds, down to [`EffectStats::MAX_BAKES`].
    pub fn evict_unused(&mut self) {
        let mut excess = self.get_count().saturating_sub(EffectStats::MAX_BAKES);
        self.sheets.retain(|sheet| {
            let is_evicted = excess > 0 && Arc::strong_count(sheet) == 1;
            excess -= u32::from(is_evicted);
            !is_evicted
        });
    }
}
