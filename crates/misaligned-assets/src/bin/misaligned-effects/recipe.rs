//! Everything that decides a picture, which every PNG carries as text.

use std::{path::Path, str::FromStr, time::Duration};

use bevy::math::UVec2;
use misaligned_capture::{
    encode::{FrameRate, Note, read_notes},
    output::{MAX_FRAME_COUNT, is_png},
};
use misaligned_preset::{MAX_BYTES, parse, try_to_toml, tunables};
use misaligned_stage::{Failure, Size};

use crate::{
    cli::Options,
    origin::KeyOrigins,
    preset::Preset,
    ramp::{Ramp, Series},
    request::Request,
};

/// The most tiles in a sheet, and frames in a film.
pub const MAX_PICTURES: u64 = MAX_FRAME_COUNT as u64;

/// The keywords of the notes: one [`Plan`], and a whole preset for each name.
const OURS: &str = "Misaligned ";
const PLAN: &str = "Misaligned plan";
const PRESET: &str = "Misaligned preset";

tunables! {
    /// How the presets of a recipe make one picture.
    struct Plan {
        /// The width of a tile.
        width: u32 = 960, 1..=Size::MAX_SIDE, "px";
        /// The height of a tile.
        height: u32 = 540, 1..=Size::MAX_SIDE, "px";
        /// What varies across a sheet, as `--vary` takes it.
        vary: Vec<String> = Vec::new();
        /// What changes through a film, as `--ramp` takes it.
        ramp: Vec<String> = Vec::new();
        /// The speed of a film.
        fps: f64 = 30.0, 1.0..=1000.0, "frames/s";
        /// The length of a film, or 0 for a still.
        frames: u32 = 0, 0..=MAX_PICTURES as u32, "frames";
        /// The frame of the film that this picture starts at.
        frame: u32 = 0, 0..=MAX_PICTURES as u32 - 1, "";
    }
}

/// The film that a picture is from.
#[derive(Clone)]
pub struct Reel {
    pub ramps: Vec<Ramp>,
    pub fps: FrameRate,
    pub frames: u32,
    pub frame: u32,
}

impl Reel {
    pub fn start(&self, frame: u32) -> Duration {
        self.fps.get_start_time(frame)
    }

    pub fn ramped(&self, request: &Request, frame: u32) -> Result<Request, Failure> {
        let mut request = request.clone();
        for ramp in &self.ramps {
            request
                .preset
                .set_quantity(&ramp.key, ramp.value(frame, self.frames))?;
            request.origins.add_option("--ramp", &ramp.key);
        }
        Ok(request)
    }
}

#[derive(Clone)]
pub struct Recipe {
    /// They stand side by side. There is at least one.
    pub requests: Vec<Request>,
    /// Of each tile.
    pub size: UVec2,
    pub vary: Vec<Series>,
    pub reel: Option<Reel>,
}

impl Recipe {
    pub fn new(requests: Vec<Request>, size: UVec2) -> Self {
        Self {
            requests,
            size,
            vary: Vec::new(),
            reel: None,
        }
    }

    pub fn of_names(names: &[String], options: &Options) -> Result<Self, Failure> {
        let requests = names.iter().map(|name| Request::new(name, options));
        Ok(Self::new(
            requests.collect::<Result<_, _>>()?,
            options.size.unwrap_or_default().0,
        ))
    }

    /// As [`of_names`](Self::of_names), but a picture brings its whole recipe.
    pub fn of_shot(name: &str, options: &Options) -> Result<Self, Failure> {
        if !is_png(name.as_ref()) {
            return Self::of_names(&[name.into()], options);
        }
        let own = Self::read(name.as_ref())?;
        let requests = own
            .requests
            .into_iter()
            .map(|request| request.with_options(None, options));
        Ok(Self {
            requests: requests.collect::<Result<_, _>>()?,
            size: options.size.map_or(own.size, |size| size.0),
            ..own
        })
    }

    pub fn name(&self) -> &str {
        &self.requests[0].name
    }

    /// Every tile of a sheet in reading order, and how many stand in a row.
    pub fn tiles(&self) -> Result<(Vec<Request>, u64), Failure> {
        let names = self.requests.len() as u64;
        let count = self.vary.iter().fold(names, |count, series| {
            count.saturating_mul(series.tiles.into())
        });
        if count > MAX_PICTURES {
            return Err(Failure::Input(format!(
                "the sheet has {count} tiles, and the limit is {MAX_PICTURES}"
            )));
        }
        let mut tiles = self.requests.clone();
        for Series { ramp, tiles: steps } in &self.vary {
            let earlier = std::mem::take(&mut tiles);
            for index in 0..*steps {
                for mut tile in earlier.iter().cloned() {
                    tile.preset
                        .set_quantity(&ramp.key, ramp.value(index, *steps))?;
                    tile.origins.add_option("--vary", &ramp.key);
                    tiles.push(tile);
                }
            }
        }
        let across = self.vary.first().filter(|_| names == 1);
        Ok((tiles, across.map_or(names, |series| series.tiles.into())))
    }

    /// The preset of the top left tile, at the moment that the picture shows.
    pub fn first_tile(&self) -> Result<Preset, Failure> {
        let tile = self.tiles()?.0.swap_remove(0);
        let Some(reel) = &self.reel else {
            return Ok(tile.preset);
        };
        let mut later = tile;
        later.preset.time += reel.start(reel.frame).as_secs_f64();
        Ok(reel.ramped(&later, reel.frame)?.preset)
    }

    /// The recipe as PNG notes: the plan, then each preset. Fails if one could not be read back.
    pub fn to_notes(&self) -> Result<Vec<Note>, Failure> {
        let frame = self.reel.as_ref().map_or(0, |reel| reel.frame);
        let mut notes = vec![self.to_plan_note(frame)?];
        for request in &self.requests {
            notes.push(Note {
                keyword: PRESET.into(),
                text: try_to_toml(&request.preset, &request.name)?,
            });
        }
        Ok(notes)
    }

    /// The first of [`to_notes`](Self::to_notes), the only one that depends on a film's `frame`.
    pub fn to_plan_note(&self, frame: u32) -> Result<Note, Failure> {
        let mut plan = Plan {
            width: self.size.x,
            height: self.size.y,
            vary: self.vary.iter().map(Series::to_string).collect(),
            frame,
            ..Plan::default()
        };
        if let Some(reel) = &self.reel {
            plan.ramp = reel.ramps.iter().map(Ramp::to_string).collect();
            (plan.fps, plan.frames) = (reel.fps.to_fps(), reel.frames);
        }
        Ok(Note {
            keyword: PLAN.into(),
            text: try_to_toml(&plan, self.name())?,
        })
    }

    pub fn read(path: &Path) -> Result<Self, Failure> {
        Self::find(path)?.ok_or_else(|| {
            Failure::Input(format!(
                "{} has no recipe; the lab did not write it, or another program has saved it since",
                path.display()
            ))
        })
    }

    /// The recipe in a PNG, if it has one.
    pub fn find(path: &Path) -> Result<Option<Self>, Failure> {
        let origin = format!("the recipe in {}", path.display());
        let refuse = |problem: &dyn std::fmt::Display| {
            Failure::Input(format!("cannot read {origin}: {problem}"))
        };
        let notes = read_notes(path, OURS, MAX_BYTES).map_err(|error| refuse(&error))?;
        let texts = |keyword| {
            notes
                .iter()
                .filter(move |note| note.keyword == keyword)
                .map(|note| &note.text)
        };
        let (Some(plan), Some(_)) = (texts(PLAN).next(), texts(PRESET).next()) else {
            return Ok(None);
        };
        let plan: Plan = parse(plan, &origin)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let request = |text: &String| {
            Ok(Request {
                name: name.to_string(),
                origins: KeyOrigins::new(&path.to_string_lossy()),
                preset: parse(text, &origin)?,
            })
        };
        let reel = Reel {
            ramps: parse_all(&plan.ramp).map_err(|error| refuse(&error))?,
            fps: FrameRate::new(plan.fps).map_err(|error| refuse(&error))?,
            frames: plan.frames,
            frame: plan.frame,
        };
        Ok(Some(Self {
            requests: texts(PRESET).map(request).collect::<Result<_, Failure>>()?,
            size: UVec2::new(plan.width, plan.height),
            vary: parse_all(&plan.vary).map_err(|error| refuse(&error))?,
            reel: (plan.frames > 0).then_some(reel),
        }))
    }
}

fn parse_all<T: FromStr>(texts: &[String]) -> Result<Vec<T>, T::Err> {
    texts.iter().map(|text| text.parse()).collect()
}
