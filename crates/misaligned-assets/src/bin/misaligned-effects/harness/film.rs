//! The `film` command.

use misaligned_capture::output::{FilmOutput, check_stats_conflict};
use misaligned_stage::{Failure, output::tell};

use super::{playback::Playback, renderer::RecipeRenderer};
use crate::{
    cli::Film,
    recipe::{MAX_PICTURES, Recipe, Reel},
};

pub fn film(film: &Film) -> Result<(), Failure> {
    let frames = (film.seconds * film.fps.to_fps()).round();
    if !(1.0..=MAX_PICTURES as f64).contains(&frames) {
        return Err(Failure::Input(format!(
            "{} seconds at {} fps is {frames} frames; a film has at least 1, and the limit is {MAX_PICTURES}",
            film.seconds, film.fps
        )));
    }
    let reel = Reel {
        ramps: film.ramp.clone(),
        fps: film.fps,
        frames: frames as u32,
        frame: 0,
    };
    let recipe = Recipe {
        reel: Some(reel.clone()),
        ..Recipe::of_names(&film.names, &film.options)?
    };
    let mut notes = recipe.to_notes()?;
    check_stats_conflict(&film.output, film.options.stats)?;
    let output = FilmOutput::new(&film.output, film.fps)?;
    super::check_source_conflict(&film.names, &output.get_affected_paths())?;

    let mut renderer = RecipeRenderer::new(film.options.stats)?;
    renderer.check_limits(std::slice::from_ref(&recipe))?;
    let mut playback = Playback::start(&recipe, &reel, reel.frames, &mut renderer.studio)?;
    let mut writer = output.start_film(reel.frames)?;
    for frame in 0..reel.frames {
        notes[0] = recipe.to_plan_note(frame)?;
        writer.write_frame(playback.render_next_frame(&mut renderer.studio)?, &notes)?;
    }
    tell(writer.finish()?);
    Ok(())
}
