//! Writes pictures without a window.

mod check;
mod film;
mod gallery;
mod limits;
mod playback;
mod renderer;
mod sheet;
mod spool;
mod studio;
mod tiles;

use std::path::{Path, PathBuf};

use misaligned_capture::output::{Output, check_stats_conflict};
use misaligned_stage::{Failure, output::tell};

pub use check::check;
pub use film::film;
pub use gallery::gallery;
pub use renderer::RecipeRenderer;
pub use sheet::sheet;

use crate::{
    cli::{Options, Shot},
    recipe::Recipe,
    request,
};

/// Rejects an output path that is also one of the source `names`.
fn check_source_conflict(names: &[String], output_paths: &[PathBuf]) -> Result<(), Failure> {
    let existing_outputs: Vec<PathBuf> = output_paths
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let is_output = |name: &&String| {
        let source = Path::new(name).canonicalize();
        source.is_ok_and(|source| existing_outputs.contains(&source))
    };
    match names.iter().find(is_output) {
        Some(name) => Err(Failure::Input(format!(
            "the output would replace its own source, `{name}`; give another path with -o"
        ))),
        None => Ok(()),
    }
}

pub fn shot(shot: &Shot) -> Result<(), Failure> {
    let names = if shot.all {
        request::shot_names().collect()
    } else {
        shot.names.clone()
    };
    write_shots(&names, &shot.output, &shot.options)
}

/// The shot that the environment variables ask for.
pub fn one_shot(name: &str, path: Option<PathBuf>) -> Result<(), Failure> {
    write_shots(
        &[name.into()],
        &path.unwrap_or_default(),
        &Options::default(),
    )
}

fn write_shots(names: &[String], output_path: &Path, options: &Options) -> Result<(), Failure> {
    let recipes = names.iter().map(|name| Recipe::of_shot(name, options));
    let recipes = recipes.collect::<Result<Vec<_>, _>>()?;
    let notes = recipes.iter().map(Recipe::to_notes);
    let notes = notes.collect::<Result<Vec<_>, _>>()?;

    check_stats_conflict(output_path, options.stats)?;
    let output = Output::new(output_path)?;
    let paths: Vec<PathBuf> = recipes
        .iter()
        .map(|recipe| output.get_path(recipe.name()))
        .collect();
    check_source_conflict(names, &paths)?;
    for (index, path) in paths.iter().enumerate() {
        if let Some(first) = paths[..index].iter().position(|earlier| earlier == path) {
            return Err(Failure::Input(format!(
                "`{}` and `{}` would both be written to `{}`; give a directory and names that differ, or make a sheet",
                names[first],
                names[index],
                path.display()
            )));
        }
    }

    let mut renderer = RecipeRenderer::new(options.stats)?;
    renderer.check_limits(&recipes)?;
    for (recipe, notes) in recipes.iter().zip(&notes) {
        tell(output.write_image(recipe.name(), &renderer.render_image(recipe)?, notes)?);
    }
    Ok(())
}
