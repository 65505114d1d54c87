//! Turns a name and the options on the command line into one whole preset.

use std::path::Path;

use misaligned_capture::output::is_png;
use misaligned_preset::{assign, nearest, set_text};
use misaligned_stage::Failure;

use crate::{
    cli::Options,
    origin::KeyOrigins,
    preset::{LIBRARY, LevelChoice, Preset},
    recipe::Recipe,
    scene::floor_plan::FloorPlan,
};

/// How far from the focus the stage's nearest root may be, in metres.
const STAGE_DEPTH: f32 = 2.0;

/// A preset, and what to call its pictures.
#[derive(Clone)]
pub struct Request {
    pub name: String,
    pub preset: Preset,
    pub origins: KeyOrigins,
}

/// Every built-in preset at every level.
fn shots() -> impl Iterator<Item = (String, &'static str, LevelChoice)> {
    LIBRARY.names().flat_map(|preset| {
        LevelChoice::ALL
            .iter()
            .map(move |&level| (format!("{preset}_{level}"), preset, level))
    })
}

pub fn shot_names() -> impl Iterator<Item = String> {
    shots().map(|(name, ..)| name)
}

/// The shots that have a reference picture.
pub fn forced_shot_names() -> impl Iterator<Item = String> {
    shots()
        .filter(|&(.., level)| level != LevelChoice::Auto)
        .map(|(name, ..)| name)
}

impl Request {
    /// A shot name, a built-in preset, a preset file or a picture, as it stands.
    pub fn named(name: &str) -> Result<Self, Failure> {
        Self::new(name, &Options::default())
    }

    pub fn new(given: &str, options: &Options) -> Result<Self, Failure> {
        let (name, source, level) = find(given)?;
        let preset = match is_png(source.as_ref()) {
            true => Recipe::read(source.as_ref())?.first_tile()?,
            false => LIBRARY.load(source)?,
        };
        Self {
            name,
            preset,
            origins: KeyOrigins::new(source),
        }
        .with_options(level, options)
    }

    /// The request with the `level` that its name forces, and the options, applied.
    pub fn with_options(
        self,
        level: Option<LevelChoice>,
        options: &Options,
    ) -> Result<Self, Failure> {
        let Self {
            name,
            mut preset,
            mut origins,
        } = self;
        origins.add_options(options);

        // The camera follows the count and the level first, so that the options can still place it.
        if let Some(roots) = &options.roots {
            let before = FloorPlan::new(preset.roots);
            set_text(&mut preset, "roots", roots)?;
            FloorPlan::new(preset.roots).reframe(&before, &mut preset.camera);
        }
        if let Some(level) = options.level.or(level) {
            preset.level = level;
            preset.camera.distance = preset.camera.distance.max(distance_for(&preset));
        }

        for assignment in &options.set {
            assign(&mut preset, assignment)?;
        }
        preset.level = options.level.unwrap_or(preset.level);
        for (key, text) in [("seed", &options.seed), ("roots", &options.roots)] {
            text.iter()
                .try_for_each(|text| set_text(&mut preset, key, text))?;
        }
        let Options {
            time,
            distance,
            amount,
            rate,
            ..
        } = *options;
        for (key, value) in [
            ("time", time),
            ("distance", distance),
            ("amount", amount),
            ("rate", rate),
        ] {
            value
                .into_iter()
                .try_for_each(|value| preset.set_quantity(key, value))?;
        }
        preset
            .terminal
            .stack()
            .check_at_size(preset.terminal.size())
            .map_err(|error| {
                let origin = origins.describe(&["terminal.layers"]);
                Failure::Input(format!(
                    "{}: terminal: {error}",
                    origin.as_ref().unwrap_or(&name)
                ))
            })?;
        Ok(Self {
            name,
            preset,
            origins,
        })
    }
}

/// The name for the pictures, the preset to load, and the level that the name forces.
pub fn find(given: &str) -> Result<(String, &str, Option<LevelChoice>), Failure> {
    if let Some((name, preset, level)) = shots().find(|(name, ..)| name.eq_ignore_ascii_case(given))
    {
        return Ok((name, preset, Some(level)));
    }
    if let Some(preset) = LIBRARY
        .names()
        .find(|name| name.eq_ignore_ascii_case(given))
    {
        return Ok((preset.into(), preset, None));
    }
    let path = Path::new(given);
    if path.try_exists().is_ok_and(|exists| !exists) {
        let names: Vec<String> = LIBRARY
            .names()
            .map(String::from)
            .chain(shot_names())
            .collect();
        let hint = nearest(given, names.iter().map(String::as_str)).map_or(
            "`misaligned-effects list` prints the names".into(),
            |near| format!("did you mean `{near}`?"),
        );
        return Err(Failure::Input(format!(
            "`{given}` is neither a built-in name nor a file; {hint}"
        )));
    }
    Ok((
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        given,
        None,
    ))
}

/// The least orbit radius at which the camera would choose the forced level by itself.
pub fn distance_for(preset: &Preset) -> f32 {
    let lod = &preset.look.lod;
    let swap = match preset.level {
        LevelChoice::Close | LevelChoice::Auto => return 0.0,
        LevelChoice::Medium => lod.medium_from,
        LevelChoice::Far => lod.far_from,
    };
    swap * (1.0 + 0.5 * lod.band) + STAGE_DEPTH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_shot_loads() {
        for name in shot_names() {
            assert_eq!(Request::named(&name.to_uppercase()).unwrap().name, name);
        }
    }

    #[test]
    fn flags_win_over_set_and_set_over_the_name() {
        let set = [
            "level=medium",
            "camera.distance=3",
            "thought.amount=0.1",
            "seed=5",
        ];
        let options = Options {
            set: set.map(String::from).into(),
            amount: Some(0.25),
            ..Options::default()
        };
        let preset = Request::new("stress_far", &options).unwrap().preset;
        assert_eq!(
            (preset.level, preset.camera.distance, preset.seed),
            (LevelChoice::Medium, 3.0, 5)
        );
        assert_eq!(
            [
                preset.thought.amount,
                preset.exposure.residue,
                preset.thought.rate
            ],
            [0.25, 0.25, 0.9]
        );
    }
}
