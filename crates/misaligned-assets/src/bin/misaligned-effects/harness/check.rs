//! Draws a folder of pictures again, and compares.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use bevy::math::UVec2;
use image::ImageError;
use misaligned_capture::{
    Difference, RgbImage,
    encode::{Note, read_notes},
    output::{OutputDirectory, is_png},
};
use misaligned_stage::{Failure, Size, output::tell};

use super::renderer::RecipeRenderer;
use crate::{
    cli::{Check, Options},
    recipe::Recipe,
    request::forced_shot_names,
};

/// The folder, inside that of the references, where pictures of differences go.
const DIFFERENCES: &str = "diff";

/// A reference, or what is wrong with it.
fn read(path: &Path) -> Result<RgbImage, String> {
    match image::open(path) {
        Ok(picture) if picture.width().max(picture.height()) > Size::MAX_SIDE => Err(format!(
            "the reference is over the limit of {} px a side",
            Size::MAX_SIDE
        )),
        Ok(picture) => Ok(picture.into_rgb8()),
        Err(ImageError::IoError(error)) if error.kind() == ErrorKind::NotFound => {
            Err("there is no reference".into())
        }
        Err(error) => Err(format!("the reference cannot be read: {error}")),
    }
}

/// A picture to check.
struct Subject {
    path: PathBuf,
    /// The built-in shot that it is the reference of. Any other is drawn from its own recipe.
    built_in: Option<String>,
}

/// The keyword of the note that tells a reference from an artist's picture of the same name.
const REFERENCE: &str = "Misaligned reference";

fn is_reference(path: &Path) -> bool {
    read_notes(path, REFERENCE, 1).is_ok_and(|notes| !notes.is_empty())
}

/// A folder that has a reference, or no picture at all, should have all the references.
fn subjects(folder: &Path) -> Vec<Subject> {
    let files = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut pictures: Vec<PathBuf> = files.filter(|path| is_png(path)).collect();
    pictures.sort();
    let reference = |name: String| Subject {
        path: OutputDirectory::new(folder).get_image_path(&name),
        built_in: Some(name),
    };
    let mut all: Vec<Subject> = forced_shot_names().map(reference).collect();
    if !pictures.is_empty() && !pictures.iter().any(|path| is_reference(path)) {
        all.clear();
    }
    pictures.retain(|path| all.iter().all(|subject| subject.path != *path));
    all.extend(pictures.into_iter().map(|path| Subject {
        path,
        built_in: None,
    }));
    all
}

enum Verdict {
    Same,
    /// Another program wrote it.
    NoRecipe,
    Differs(String),
}

fn judge(
    subject: &Subject,
    check: &Check,
    renderer: &mut RecipeRenderer,
) -> Result<Verdict, Failure> {
    let path = &subject.path;
    let file_name = path.file_name().unwrap_or_default();
    let difference_directory = OutputDirectory::new(check.dir.join(DIFFERENCES));
    // Delete the difference image of an earlier run. One with a recipe came from another command.
    if let Ok(None) = Recipe::find(&difference_directory.as_path().join(file_name)) {
        difference_directory.remove_generated_file(file_name);
    }

    let reference = read(path);
    if let (Err(problem), false) = (&reference, check.update) {
        return Ok(Verdict::Differs(problem.clone()));
    }
    let recipe = match &subject.built_in {
        Some(name) => {
            let size = reference
                .as_ref()
                .ok()
                .map(|picture| Size(UVec2::from(picture.dimensions())));
            Recipe::of_shot(
                name,
                &Options {
                    size,
                    ..Options::default()
                },
            )?
        }
        None => match Recipe::find(path) {
            Ok(Some(recipe)) => recipe,
            Ok(None) => return Ok(Verdict::NoRecipe),
            Err(problem) => return Ok(Verdict::Differs(problem.to_string())),
        },
    };
    let rendered = renderer.render_image(&recipe)?;
    let difference = reference
        .ok()
        .and_then(|reference| Difference::between(&reference, &rendered));
    Ok(match difference {
        Some(difference) if !difference.is_visible() => Verdict::Same,
        // One picture could not stand in for an animated one.
        _ if check.update && recipe.reel.is_none() => {
            let mut notes = recipe.to_notes()?;
            notes.extend(subject.built_in.iter().map(|_| Note {
                keyword: REFERENCE.into(),
                text: String::new(),
            }));
            tell(OutputDirectory::new(&check.dir).write_png(file_name, &rendered, &notes)?);
            Verdict::Same
        }
        Some(difference) => {
            let report = difference_directory.write_png(file_name, &difference.picture, &[])?;
            Verdict::Differs(format!(
                "changed by {:.2}; see {report}",
                difference.worst_patch
            ))
        }
        None => Verdict::Differs("it is not the size that its recipe gives".into()),
    })
}

pub fn check(check: &Check) -> Result<(), Failure> {
    let folder = check.dir.display();
    if !check.update && !check.dir.is_dir() {
        return Err(Failure::Input(format!(
            "{folder} is not a folder; `check --update` would make it and write the references"
        )));
    }
    if check.update {
        OutputDirectory::new(&check.dir).check_writable()?;
    }
    let mut renderer = RecipeRenderer::new(false)?;
    let (mut total, mut changed) = (0, 0);
    for subject in subjects(&check.dir) {
        let name = subject.path.file_stem().unwrap_or_default().display();
        match judge(&subject, check, &mut renderer)? {
            Verdict::Same => total += 1,
            Verdict::NoRecipe => tell(format_args!("{name}: skipped, as it has no recipe")),
            Verdict::Differs(how) => {
                tell(format_args!("{name}: {how}"));
                (total, changed) = (total + 1, changed + 1);
            }
        }
    }
    match (total, changed) {
        (0, _) => Err(Failure::Input(format!(
            "no picture in {folder} has a recipe, so there is nothing to check"
        ))),
        (_, 0) => Ok(()),
        _ => Err(Failure::Changed(format!(
            "{changed} of {total} pictures in {folder} do not match; if that is meant, run `check --update`, or `film` again for a film"
        ))),
    }
}
