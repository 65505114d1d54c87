//! The CPU time of Bevy's threads. A driver's own threads are not included.

use std::{
    sync::{Arc, Barrier, mpsc},
    time::Duration,
};

use bevy::tasks::{AsyncComputeTaskPool, ComputeTaskPool, IoTaskPool, TaskPool};
use cpu_time::ThreadTime;

/// The total CPU time of all threads in `pool`.
fn read_pool_time(pool: &TaskPool) -> Duration {
    // Each task blocks its thread until all have started, so every thread runs exactly one.
    let barrier = Arc::new(Barrier::new(pool.thread_num()));
    let (sender, receiver) = mpsc::channel();
    for _ in 0..pool.thread_num() {
        let (barrier, sender) = (barrier.clone(), sender.clone());
        pool.spawn(async move {
            barrier.wait();
            sender.send(ThreadTime::now().as_duration())
        })
        .detach();
    }
    receiver.iter().take(pool.thread_num()).sum()
}

/// The CPU time of Bevy's task pools.
pub struct WorkerTime {
    /// The pool that runs systems, which a frame waits for.
    pub compute: Duration,
    /// The pools whose tasks can span frames.
    pub background: Duration,
}

impl WorkerTime {
    pub fn now() -> Self {
        Self {
            compute: read_pool_time(ComputeTaskPool::get()),
            background: read_pool_time(AsyncComputeTaskPool::get())
                + read_pool_time(IoTaskPool::get()),
        }
    }

    /// The CPU time since the reading. It includes one wake-up of each thread.
    pub fn elapsed(&self) -> Self {
        let now = Self::now();
        Self {
            compute: now.compute - self.compute,
            background: now.background - self.background,
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::tasks::{TaskPoolBuilder, block_on};

    use super::*;

    #[test]
    fn the_time_of_every_thread_in_a_pool_is_summed() {
        const TASK_TIME: Duration = Duration::from_millis(20);
        let pool = TaskPoolBuilder::new().num_threads(3).build();
        let tasks = [(); 6].map(|()| {
            pool.spawn(async {
                let start = ThreadTime::now();
                while start.elapsed() < TASK_TIME {}
            })
        });
        tasks.into_iter().for_each(block_on);
        let total = read_pool_time(&pool);
        assert!(
            (6 * TASK_TIME..12 * TASK_TIME).contains(&total),
            "{total:?}"
        );
    }
}
