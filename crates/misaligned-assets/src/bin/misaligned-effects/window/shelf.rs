//! The presets that can be stepped through: the built-ins, and the artist's own.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use misaligned_capture::output::find_unused_path;

use crate::preset::{LIBRARY, Preset};

/// The folder of example presets, where new ones go too if it is there.
const ASSETS: &str = "assets";

#[derive(Default)]
pub struct Shelf {
    /// Those of the files that have been opened or saved.
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

/// A preset on the shelf.
pub struct Entry {
    pub name: String,
    /// What opens it.
    pub source: String,
}

impl Shelf {
    /// Looks for presets again: here, in `assets`, and beside each file that has been open.
    pub fn restock(&mut self, open: Option<&Path>) {
        let beside = open.and_then(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
        let usual = [".", ASSETS]
            .into_iter()
            .filter_map(|folder| fs::canonicalize(folder).ok());
        self.folders.extend(usual.chain(beside));
        let entries = self
            .folders
            .iter()
            .filter_map(|folder| fs::read_dir(folder).ok());
        self.files = entries
            .flatten()
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| {
                path.extension()
                    .is_some_and(|end| end.eq_ignore_ascii_case("toml"))
            })
            // Whatever else is TOML does not load.
            .filter(|path| path.is_file() && LIBRARY.load_file::<Preset>(path).is_ok())
            .collect();
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let built_ins = LIBRARY.names().map(|name| Entry {
            name: name.into(),
            source: name.into(),
        });
        built_ins.chain(self.files.iter().map(|path| {
            Entry {
                name: path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                source: path.to_string_lossy().into(),
            }
        }))
    }

    /// What opens the preset `steps` on from a file, or else from the built-in of this name.
    pub fn step(&self, name: &str, file: Option<&Path>, steps: isize) -> String {
        let real = file.and_then(|file| file.canonicalize().ok());
        let here = real.map_or(name.into(), |path| path.to_string_lossy().into_owned());
        let mut sources: Vec<String> = self.entries().map(|entry| entry.source).collect();
        let index = sources.iter().position(|source| *source == here);
        let next = index.map_or(steps.min(0), |index| index as isize + steps);
        sources.swap_remove(next.rem_euclid(sources.len() as isize) as usize)
    }

    /// A path to offer for a new file. No file has it yet.
    pub fn suggest(name: &str, beside: Option<&Path>, ending: &str) -> PathBuf {
        let usual = Path::new(if Path::new(ASSETS).is_dir() {
            ASSETS
        } else {
            ""
        });
        find_unused_path(beside.and_then(Path::parent).unwrap_or(usual), name, ending)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_goes_from_the_built_ins_through_the_presets_beside_an_open_one_and_round() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().canonicalize().unwrap().join(name);
        for (name, text) in [
            ("a.toml", "seed = 1"),
            ("b.TOML", "base = 'dust'"),
            ("Cargo.toml", "[package]"),
        ] {
            fs::write(path(name), text).unwrap();
        }
        let mut shelf = Shelf::default();
        shelf.restock(Some(&path("a.toml")));
        assert_eq!(shelf.step("liquid", None, 1), "dust");
        assert_eq!(Path::new(&shelf.step("level", None, 1)), path("a.toml"));
        assert_eq!(
            Path::new(&shelf.step("a", Some(&path("a.toml")), 1)),
            path("b.TOML")
        );
        assert_eq!(shelf.step("b", Some(&path("b.TOML")), 1), "liquid");
    }
}
