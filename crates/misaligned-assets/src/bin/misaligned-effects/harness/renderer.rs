//! Renders the image that a recipe describes: a shot, a sheet or one frame of a film.

use bevy::math::U64Vec2;
use misaligned_capture::RgbImage;
use misaligned_stage::{Failure, output::show_progress};

use super::{
    playback::ReplayCache,
    studio::Studio,
    tiles::{create_canvas, paste_tile},
};
use crate::recipe::Recipe;

pub struct RecipeRenderer {
    pub studio: Studio,
    replay_cache: ReplayCache,
}

impl RecipeRenderer {
    pub fn new(prints_stats: bool) -> Result<Self, Failure> {
        Ok(Self {
            studio: Studio::new(prints_stats)?,
            replay_cache: ReplayCache::default(),
        })
    }

    /// Checks every tile of `recipes`, and both ends of every film, before any is drawn. Each frame
    /// is checked again as it is rendered, so a job of one image needs nothing here.
    pub fn check_limits(&mut self, recipes: &[Recipe]) -> Result<(), Failure> {
        let mut jobs = Vec::new();
        for recipe in recipes {
            let (tiles, column_count) = recipe.tiles()?;
            create_canvas(
                recipe.size,
                U64Vec2::new(column_count, tiles.len() as u64 / column_count),
            )?;
            for tile in tiles {
                match &recipe.reel {
                    None => jobs.push((tile, recipe.size)),
                    Some(reel) => {
                        for frame_index in [0, reel.frames - 1] {
                            jobs.push((reel.ramped(&tile, frame_index)?, recipe.size));
                        }
                    }
                }
            }
        }
        jobs.dedup_by(|a, b| (&a.0.preset, a.1) == (&b.0.preset, b.1));
        if jobs.len() == 1 {
            return Ok(());
        }
        jobs.iter()
            .try_for_each(|(request, size)| self.studio.check_limits(request, *size))
    }

    pub fn render_image(&mut self, recipe: &Recipe) -> Result<RgbImage, Failure> {
        if let Some(reel) = &recipe.reel {
            return self
                .replay_cache
                .replay_frame(recipe, reel, &mut self.studio);
        }
        let (tiles, column_count) = recipe.tiles()?;
        let tile_count = tiles.len() as u64;
        let mut image = create_canvas(
            recipe.size,
            U64Vec2::new(column_count, tile_count / column_count),
        )?;
        for (index, tile) in (0..).zip(&tiles) {
            let frame = self.studio.render_still(tile, recipe.size)?;
            self.studio.report_stats(tile, &frame.stats)?;
            paste_tile(
                &mut image,
                &frame.image,
                index % column_count,
                index / column_count,
            );
            if tile_count > 1 {
                show_progress("tile", index + 1, tile_count);
            }
        }
        Ok(image)
    }
}
