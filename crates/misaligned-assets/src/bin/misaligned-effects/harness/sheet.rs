//! The `sheet` command: many shots as the tiles of one image.

use misaligned_capture::output::{Output, check_stats_conflict};
use misaligned_stage::{Failure, output::tell};

use super::renderer::RecipeRenderer;
use crate::{cli::Sheet, recipe::Recipe};

/// The file stem of a sheet in an output directory.
const SHEET_NAME: &str = "sheet";

pub fn sheet(sheet: &Sheet) -> Result<(), Failure> {
    let recipe = Recipe {
        vary: sheet.vary.clone(),
        ..Recipe::of_names(&sheet.names, &sheet.options)?
    };
    let notes = recipe.to_notes()?;
    check_stats_conflict(&sheet.output, sheet.options.stats)?;
    let output = Output::new(&sheet.output)?;
    super::check_source_conflict(&sheet.names, &[output.get_path(SHEET_NAME)])?;
    let mut renderer = RecipeRenderer::new(sheet.options.stats)?;
    renderer.check_limits(std::slice::from_ref(&recipe))?;
    let image = renderer.render_image(&recipe)?;
    tell(output.write_image(SHEET_NAME, &image, &notes)?);
    Ok(())
}
