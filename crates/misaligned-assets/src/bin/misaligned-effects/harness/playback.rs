//! Renders the frames of a film in order. A film settles once, and then steps as a game would.
//!
//! Each name has its own history, and all share one renderer. So every name but the last is
//! rendered ahead into a [`FrameSpool`].

use std::io;

use bevy::math::U64Vec2;
use misaligned_capture::{RgbImage, encode::Note};
use misaligned_stage::{Failure, output::show_progress};

use super::{
    spool::FrameSpool,
    studio::{Frame, Studio},
    tiles::{create_canvas, paste_tile},
};
use crate::{
    recipe::{Recipe, Reel},
    request::Request,
};

pub struct Playback {
    recipe: Recipe,
    reel: Reel,
    spools: Vec<FrameSpool>,
    /// The number of frames that can be rendered.
    frame_count: u32,
    next_frame_index: u32,
    /// The studio's scene after the last frame.
    scene_id: u64,
    canvas: RgbImage,
}

fn describe_spool_error(error: io::Error) -> Failure {
    Failure::Environment(format!(
        "cannot keep the film's frames in {}: {error}",
        std::env::temp_dir().display()
    ))
}

impl Playback {
    /// Prepares to render the first `frame_count` frames of a film.
    pub fn start(
        recipe: &Recipe,
        reel: &Reel,
        frame_count: u32,
        studio: &mut Studio,
    ) -> Result<Self, Failure> {
        let mut playback = Self {
            canvas: create_canvas(recipe.size, U64Vec2::new(recipe.requests.len() as u64, 1))?,
            recipe: recipe.clone(),
            reel: reel.clone(),
            spools: Vec::new(),
            frame_count,
            next_frame_index: 0,
            scene_id: 0,
        };
        for request in &recipe.requests[..recipe.requests.len() - 1] {
            let mut spool = FrameSpool::new().map_err(describe_spool_error)?;
            for frame_index in 0..frame_count {
                let frame = playback.render_tile(request, frame_index, studio)?;
                spool.push_frame(frame).map_err(describe_spool_error)?;
                show_progress(
                    &format!("{}: frame", request.name),
                    (frame_index + 1).into(),
                    frame_count.into(),
                );
            }
            playback.spools.push(spool);
        }
        Ok(playback)
    }

    pub fn render_next_frame(&mut self, studio: &mut Studio) -> Result<&RgbImage, Failure> {
        let frame_index = self.next_frame_index;
        for (column, request) in self.recipe.requests.iter().enumerate() {
            let frame = match self.spools.get_mut(column) {
                Some(spool) => spool
                    .read_frame(frame_index)
                    .map_err(describe_spool_error)?,
                None => self.render_tile(request, frame_index, studio)?,
            };
            studio.report_stats(request, &frame.stats)?;
            paste_tile(&mut self.canvas, &frame.image, column as u64, 0);
        }
        self.next_frame_index += 1;
        self.scene_id = studio.get_scene_id();
        show_progress(
            "frame",
            self.next_frame_index.into(),
            self.reel.frames.into(),
        );
        Ok(&self.canvas)
    }

    fn render_tile(
        &self,
        request: &Request,
        frame_index: u32,
        studio: &mut Studio,
    ) -> Result<Frame, Failure> {
        let (request, size) = (self.reel.ramped(request, frame_index)?, self.recipe.size);
        match frame_index.checked_sub(1) {
            None => studio.render_still(&request, size),
            Some(previous) => studio.render_next_frame(
                &request,
                size,
                self.reel.start(frame_index) - self.reel.start(previous),
            ),
        }
    }
}

/// The last film that was replayed. The frames of a directory come in order, so each can continue
/// from the one before.
#[derive(Default)]
pub struct ReplayCache(Option<(Vec<Note>, Playback)>);

impl ReplayCache {
    /// Renders the frame `reel.frame` of a film.
    pub fn replay_frame(
        &mut self,
        recipe: &Recipe,
        reel: &Reel,
        studio: &mut Studio,
    ) -> Result<RgbImage, Failure> {
        let mut film_id = recipe.to_notes()?;
        film_id[0] = recipe.to_plan_note(0)?;
        let cached = self.0.take().and_then(|(id, playback)| {
            let can_continue = id == film_id
                && playback.scene_id == studio.get_scene_id()
                && playback.next_frame_index <= reel.frame;
            can_continue.then_some(playback)
        });
        let mut playback = match cached {
            Some(playback) if reel.frame < playback.frame_count || playback.spools.is_empty() => {
                playback
            }
            cached => {
                // Doubling the spools keeps the work for a whole directory linear in its length.
                let doubled = cached.map_or(0, |playback| 2 * playback.frame_count);
                Playback::start(
                    recipe,
                    reel,
                    doubled.min(reel.frames).max(reel.frame + 1),
                    studio,
                )?
            }
        };
        while playback.next_frame_index <= reel.frame {
            playback.render_next_frame(studio)?;
        }
        let image = playback.canvas.clone();
        self.0 = Some((film_id, playback));
        Ok(image)
    }
}
