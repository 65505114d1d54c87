//! Saves a picture of the current view. The harness draws it from its recipe, on another thread,
//! so the window runs on and `shot` gives the same pixels.

use std::{
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use misaligned_assets::{EffectClock, EffectPhase};
use misaligned_capture::output::write_numbered_png;
use misaligned_stage::{Failure, Size, output::tell};

use super::{Desk, desk::Notice};
use crate::{
    harness::RecipeRenderer,
    preset::{LevelChoice, Preset, RootPhase},
    recipe::Recipe,
    request::Request,
    scene::{RootNumber, Scene, camera::Pane},
};

/// The directory that snapshots are written to.
const OUTPUT_DIRECTORY: &str = "captures";

/// The pictures that are being drawn. Each waits for the one before it, which has its number first.
#[derive(Resource, Default)]
pub struct Snapshots(Option<JoinHandle<Result<PathBuf, Failure>>>);

impl Drop for Snapshots {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

fn recipe(world: &mut World) -> Recipe {
    let mut roots = world.query::<(&RootNumber, &EffectPhase)>();
    let moved = roots.iter(world).filter(|(_, phase)| **phase != default());
    let mut phases: Vec<RootPhase> = moved
        .map(|(number, phase)| RootPhase::new(number.0, phase))
        .collect();
    phases.sort_by_key(|phase| phase.root);
    phases.dedup_by_key(|phase| phase.root);
    phases.truncate(RootPhase::MOST);

    let mut panes = world.query_filtered::<&Camera, With<Pane>>();
    let size = panes.iter(world).find_map(Camera::physical_viewport_size);
    let scene = world.resource::<Scene>();
    let mut preset = Preset {
        phases,
        time: world.resource::<EffectClock>().seconds(),
        ..scene.preset.clone()
    };
    misaligned_preset::clamp(&mut preset);
    let requests = scene.rooms().map(|room| Request {
        origins: default(),
        name: world.resource::<Desk>().draft.name().into(),
        preset: Preset {
            level: room
                .level
                .map_or(preset.level, |level| LevelChoice::ALL[level as usize]),
            ..preset.clone()
        },
    });
    Recipe::new(requests.collect(), size.unwrap_or(Size::default().0))
}

pub fn take(world: &mut World) {
    let recipe = recipe(world);
    world.resource_mut::<Desk>().notice = Some(Notice::Done("Drawing the picture…".into()));
    let running = &mut world.resource_mut::<Snapshots>().0;
    let earlier = running.take();
    *running = Some(thread::spawn(move || {
        let _ = earlier.map(JoinHandle::join);
        let notes = recipe.to_notes()?;
        let image = RecipeRenderer::new(false)?.render_image(&recipe)?;
        let report =
            write_numbered_png(Path::new(OUTPUT_DIRECTORY), recipe.name(), &image, &notes)?;
        tell(&report);
        Ok(report.path)
    }));
}

pub fn collect(mut snapshots: ResMut<Snapshots>, mut desk: ResMut<Desk>) {
    if let Some(finished) = snapshots.0.take_if(|thread| thread.is_finished()) {
        desk.notice = Some(match finished.join() {
            Ok(Ok(path)) => Notice::Done(format!("Saved {}", path.display())),
            Ok(Err(failure)) => Notice::Failed(failure.to_string()),
            Err(_) => Notice::Failed("The picture could not be drawn.".into()),
        });
    }
}
