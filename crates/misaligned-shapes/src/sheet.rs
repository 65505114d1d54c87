//! High-rate Thought: an implicit surface, baked into frames of rising strain.
//!
//! Frames are in route space and in units of the rivulet, so one bake serves every flow, whatever
//! its route, amount and rate. Only a change of the [`SheetLook`] needs another.

mod columns;
mod envelope;
mod field;
mod frame;
mod grid;
mod look;
mod net;
mod pinholes;
mod pose;
mod tips;
mod window;

use std::{
    num::NonZero,
    panic::resume_unwind,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use glam::FloatExt;

use envelope::Outline;
pub use envelope::{Envelope, Extent};
pub use field::{Field, Slice};
pub use frame::Frame;
pub use grid::Grid;
pub use look::SheetLook;
pub use net::{Mesher, Net};
pub use pose::Pose;

/// The frames of one [`SheetLook`].
#[derive(Debug, PartialEq)]
pub struct Bake {
    /// The look that was baked.
    pub look: SheetLook,
    /// The frames, from the rivulet to the widest window.
    pub frames: Vec<Frame>,
    /// The outline of the frames.
    pub envelope: Envelope,
}

impl Bake {
    /// Bakes a look on all the available cores. Its fields must be within their ranges.
    pub fn new(look: SheetLook) -> Self {
        Self::on_threads(
            look,
            thread::available_parallelism().map_or(1, NonZero::get),
        )
    }

    /// Bakes a look on the calling thread and up to `threads - 1` others. The result is the same,
    /// bit for bit, on any number of them.
    pub fn on_threads(look: SheetLook, threads: usize) -> Self {
        let count = look.frames as usize;
        // The window opens at a swap, as no mesh can morph into one with a hole.
        let opening = window::opening_strain(&look);
        let sealed = if opening < 1.0 { count / 2 } else { count };
        let strain = |step: usize| match step.checked_sub(sealed) {
            None | Some(0) => opening * (step as f32 / sealed as f32),
            // A new window grows fastest, so the first frames of it are the nearest together.
            Some(open) => opening.lerp(1.0, (open as f32 / (count - sealed) as f32).powf(1.5)),
        };

        let next = AtomicUsize::new(0);
        let mut baked = gather_from_threads(threads.min(count), || {
            let mut mesher = Mesher::new(Grid::new(&look));
            let mut baked = Vec::new();
            // The largest frames go first, so that the threads finish together.
            while let Some(step) = count.checked_sub(next.fetch_add(1, Ordering::Relaxed) + 1) {
                let span = [strain(step), strain(step + 1)];
                let frame = Frame::new(&look, span, opening, &mut mesher);
                let outline = Outline::after(&frame);
                baked.push((step, (frame, outline)));
            }
            baked
        });
        baked.sort_by_key(|&(step, _)| step);
        let (frames, outlines) = baked.into_iter().map(|(_, parts)| parts).unzip();
        Self {
            look,
            frames,
            envelope: Envelope::new(outlines, sealed as f32 / count as f32),
        }
    }
}

/// Runs `work` on this thread, and on as many more as can be started, up to `threads` in all.
fn gather_from_threads<T: Send>(threads: usize, work: impl Fn() -> Vec<T> + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok())
            .collect();
        let mut all = work();
        for other in others {
            all.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        all
    })
}

#[cfg(test)]
mod tests;
