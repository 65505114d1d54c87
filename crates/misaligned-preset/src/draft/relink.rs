//! Keeping a preset's relative paths true when it is saved in another folder.

use std::{
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
};

use crate::{
    Library, VERSION, Value,
    file::{BASE_KEY, FILE_KEY, VERSION_KEY},
    text::{Step, Text, route},
};

/// The text of the preset at `from`, as a new file at `to` has it: with a version, and with paths
/// that lead to the same files.
pub(super) fn relink(library: &Library, text: &str, from: &Path, to: &Path) -> io::Result<String> {
    let uneditable = || io::Error::from(ErrorKind::InvalidData);
    let mut text = Text::parse(text).ok_or_else(uneditable)?;
    let (from, to) = (in_real_folder(from)?, in_real_folder(to)?);
    let (from, to) = (from.with_file_name(""), to.with_file_name(""));
    let includes = library
        .includes
        .iter()
        .map(|table| format!("{table}.{FILE_KEY}"));
    for key in includes.chain([BASE_KEY.to_owned()]) {
        let is_built_in = |name: &str| key == BASE_KEY && library.built_in(name).is_some();
        let Some(Value::String(link)) = text.get(&route(&key)) else {
            continue;
        };
        if from == to || is_built_in(&link) || Path::new(&link).is_absolute() {
            continue;
        }
        let mut link = relative(&in_real_folder(&from.join(link))?, &to)?;
        if is_built_in(&link) {
            link.insert_str(0, "./");
        }
        text.set(&route(&key), &link.into())
            .ok_or_else(uneditable)?;
    }
    if text.get(&[Step::Name(VERSION_KEY)]).is_none() {
        text.set_first(VERSION_KEY, &VERSION.into())
            .ok_or_else(uneditable)?;
    }
    Ok(text.into_string())
}

/// `path` with its folder made canonical. If the file is a link it stays one, because the paths in
/// it are relative to where the link is.
pub(super) fn in_real_folder(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let (folder, name) = path
        .parent()
        .zip(path.file_name())
        .ok_or(ErrorKind::InvalidInput)?;
    Ok(folder.canonicalize()?.join(name))
}

/// The way to `file` from `folder`, with forward slashes; or all of it, from another drive.
fn relative(file: &Path, folder: &Path) -> io::Result<String> {
    let pairs = file.components().zip(folder.components());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let names: Option<Vec<_>> = if shared == 0 {
        file.to_str().map(|whole| vec![whole])
    } else {
        let up = folder
            .components()
            .skip(shared)
            .map(|_| Component::ParentDir);
        let way = up.chain(file.components().skip(shared));
        way.map(|part| part.as_os_str().to_str()).collect()
    };
    let not_text = || io::Error::other("the path to a file that it refers to is not UTF-8");
    Ok(names.ok_or_else(not_text)?.join("/"))
}
