//! A scene in a headless renderer that is configured as in a game, and the cost of its frames.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use cpu_time::ThreadTime;
use misaligned_assets::{EffectClock, EffectStats, receive_render_stats};
use misaligned_capture::{Capture, RenderMode, RgbImage, output::OutputDirectory};
use misaligned_stage::{Failure, output::tell};

use crate::{
    case::{Case, Target},
    cpu_time::WorkerTime,
    gpu_time::GpuTimer,
    timing::Samples,
};

pub const FRAME_TIME: Duration = Duration::from_micros(16_667);
pub const IMAGE_SIZE: UVec2 = UVec2::new(960, 540);

/// The measured frames of each scene on a GPU. A multiple of 6, the frames in a 10 Hz period.
const GPU_FRAME_COUNT: usize = 300;

/// The state that all rows of a run share.
#[derive(Default)]
pub struct Session {
    pub image_directory: Option<PathBuf>,
    /// The adapter and its driver, once a row has created a scene.
    pub adapter: Option<String>,
    pub is_software: bool,
}

impl Session {
    /// Creates a scene from `build`. Its image is saved under `name`.
    pub fn create_scene(
        &mut self,
        name: &str,
        build: impl FnOnce(&mut App),
    ) -> Result<BenchmarkScene, Failure> {
        let mut capture = Capture::with_mode(RenderMode::Game, build)?.waiting_for(|world| {
            world
                .get_resource()
                .is_none_or(|stats: &EffectStats| !stats.baking)
        });
        let adapter = capture.world().resource::<RenderAdapterInfo>();
        self.adapter = Some(format!("{}, {}", adapter.name, adapter.driver_info));
        self.is_software = adapter.device_type == wgpu::DeviceType::Cpu;
        Ok(BenchmarkScene {
            gpu_timer: GpuTimer::install(capture.app_mut()),
            capture,
            image_path: self
                .image_directory
                .as_ref()
                .map(|directory| (OutputDirectory::new(directory), format!("{name}.png"))),
            before_frame: Box::new(|_, _| {}),
        })
    }

    /// Renders a frame of each scene in turn: `software_frame_count` times on a software adapter,
    /// and [`GPU_FRAME_COUNT`] times on a GPU. Warm-up frames precede those and are not measured.
    pub fn measure_interleaved<const N: usize>(
        &self,
        mut scenes: [&mut BenchmarkScene; N],
        software_frame_count: usize,
    ) -> Result<[FrameSamples; N], Failure> {
        let (warm_up_count, frame_count) = match self.is_software {
            true => (2, software_frame_count),
            false => (30, GPU_FRAME_COUNT),
        };
        let mut samples = [(); N].map(|()| FrameSamples::default());
        for frame_index in 0..warm_up_count + frame_count {
            if frame_index == warm_up_count {
                samples.fill_with(FrameSamples::default);
            }
            for (scene, samples) in scenes.iter_mut().zip(&mut samples) {
                scene.measure_frame(frame_index, samples)?;
            }
        }
        Ok(samples)
    }
}

/// Changes the world before the frame with the given index.
pub type FrameCallback = Box<dyn Fn(&mut World, usize)>;

pub struct BenchmarkScene {
    pub capture: Capture,
    /// Runs before each measured frame, and is not timed.
    pub before_frame: FrameCallback,
    gpu_timer: Option<GpuTimer>,
    /// The directory and the file name of its image.
    image_path: Option<(OutputDirectory, String)>,
}

impl BenchmarkScene {
    pub fn world_mut(&mut self) -> &mut World {
        self.capture.world_mut()
    }

    /// The counts of the last frame.
    pub fn get_stats(&mut self) -> &EffectStats {
        receive_render_stats(self.world_mut());
        self.capture.world().resource()
    }

    pub fn despawn_all<C: Component>(&mut self) {
        let world = self.world_mut();
        let entities: Vec<Entity> = world
            .query_filtered::<Entity, With<C>>()
            .iter(world)
            .collect();
        for entity in entities {
            world.despawn(entity);
        }
    }

    /// Renders and saves the settled scene. Later frames have this `size`.
    pub fn render_still(&mut self, size: UVec2) -> Result<RgbImage, Failure> {
        let image = self.capture.still(size, |world| {
            if let Some(mut clock) = world.get_resource_mut::<EffectClock>() {
                clock.settle();
            }
        })?;
        if let Some((directory, file_name)) = &self.image_path {
            let report = directory.write_png(file_name, &image, &[])?;
            if !report.backups.is_empty() {
                tell(report);
            }
        }
        Ok(image)
    }

    fn measure_frame(
        &mut self,
        frame_index: usize,
        samples: &mut FrameSamples,
    ) -> Result<(), Failure> {
        (self.before_frame)(self.capture.world_mut(), frame_index);
        let worker_start = WorkerTime::now();
        let (wall_start, main_start) = (Instant::now(), ThreadTime::now());
        self.capture.update(FRAME_TIME);
        // A driver may spin while it waits, which is not Bevy's CPU time.
        let main_time = main_start.elapsed();
        self.capture.wait_for_device()?;
        samples.wall.push(wall_start.elapsed());
        let worker_time = worker_start.elapsed();
        let blocking_time = main_time + worker_time.compute;
        samples.blocking_cpu.push(blocking_time);
        samples.cpu.push(blocking_time + worker_time.background);
        if let Some(timer) = &self.gpu_timer {
            samples
                .gpu
                .get_or_insert_default()
                .push(timer.read_frame_time());
        }
        Ok(())
    }
}

/// The times of the measured frames of one scene.
#[derive(Default)]
pub struct FrameSamples {
    /// The wall time of an update and the wait for the device.
    pub wall: Samples,
    /// The CPU time of the main world, extraction and the render world, on all of Bevy's threads.
    pub cpu: Samples,
    /// The part of `cpu` that delays a frame: the main thread, and the systems that it waits for.
    pub blocking_cpu: Samples,
    /// The time between the frame's timestamps, if the adapter has them.
    pub gpu: Option<Samples>,
}

impl FrameSamples {
    /// These times, less the medians of the same scene without effects.
    pub fn subtract(&self, bare: &Self) -> FrameCost {
        let gpu = self.gpu.as_ref().zip(bare.gpu.as_ref());
        FrameCost {
            wall: self.wall.median() - bare.wall.median(),
            wall_p99: self.wall.percentile(99) - bare.wall.median(),
            cpu: self.cpu.median() - bare.cpu.median(),
            gpu: gpu.map(|(own, bare)| own.median() - bare.median()),
        }
    }
}

/// What a scene's effects add to a frame, in milliseconds.
#[derive(Clone, Copy)]
pub struct FrameCost {
    pub wall: f64,
    pub wall_p99: f64,
    pub cpu: f64,
    pub gpu: Option<f64>,
}

/// A case that compares wall times, with the other times of both sides as notes.
pub fn compare_frame_costs(
    work: impl Into<String>,
    against: &'static str,
    [ours, baseline]: [FrameCost; 2],
    target: Target,
) -> Case {
    let mut case = Case::new(work, against, [ours.wall, baseline.wall], target);
    if let Some((ours, baseline)) = ours.gpu.zip(baseline.gpu) {
        case = case.note("GPU ms", ours).note("its GPU ms", baseline);
    }
    case.note("CPU ms", ours.cpu)
        .note("its CPU ms", baseline.cpu)
        .note("p99 ms", ours.wall_p99)
        .note("its p99 ms", baseline.wall_p99)
}
