//! Distinguishes a shader or an import that is still loading from one that will never load.
//!
//! Bevy treats both as "not yet available", and retries the pipeline in every frame.

use std::collections::BTreeSet;

use bevy::{
    asset::LoadState,
    platform::collections::{HashMap, HashSet},
    prelude::*,
    shader::ShaderImport,
};

/// The components of a module or item path. A path in the asset directory starts with `package`.
type ImportPath<'a> = Vec<&'a str>;

fn split_import(import: &ShaderImport) -> ImportPath<'_> {
    match import {
        ShaderImport::Custom(name) => name.split("::").collect(),
        ShaderImport::AssetPath(path) => {
            let components = path.split('/').filter(|component| !component.is_empty());
            ["package"].into_iter().chain(components).collect()
        }
    }
}

/// Whether the asset server has a pending request for the file of `module`.
fn is_loading(server: &AssetServer, module: &[&str]) -> bool {
    let file = match module {
        ["package", components @ ..] => format!("{}.wesl", components.join("/")),
        _ => format!("embedded://{}.wesl", module.join("/")),
    };
    let state = server
        .get_path_id(file)
        .and_then(|id| server.get_load_state(id));
    matches!(state, Some(LoadState::Loading))
}

/// Describes why the shader `entry` can never be composed. Returns `None` while it, or any module
/// that it imports directly or indirectly, is loading, and if all of them have loaded.
pub(crate) fn find_import_error(world: &World, entry: AssetId<Shader>) -> Option<String> {
    let server = world.resource::<AssetServer>();
    let shaders = world.resource::<Assets<Shader>>();
    if let Some(LoadState::Failed(error)) = server.get_load_state(entry) {
        return Some(error.to_string());
    }
    let modules: HashMap<ImportPath, &Shader> = shaders
        .iter()
        .map(|(_, shader)| (split_import(&shader.import_path), shader))
        .collect();

    let mut errors = BTreeSet::new();
    let mut visited = HashSet::new();
    let mut stack = vec![shaders.get(entry)?];
    while let Some(shader) = stack.pop() {
        // Bevy lists `a::b::c` as both `a::b` and `a::b::c`, as `c` may be an item or a module.
        let imports: Vec<ImportPath> = shader.imports.iter().map(split_import).collect();
        for import in &imports {
            if let Some(&module) = modules.get(import) {
                if visited.insert(&module.path) {
                    stack.push(module);
                }
                continue;
            }
            if is_loading(server, import) {
                return None;
            }
            let is_item_of_a_module = import
                .split_last()
                .is_some_and(|(_, parent)| modules.contains_key(parent));
            let has_children = imports
                .iter()
                .any(|other| other.len() == import.len() + 1 && other.starts_with(import));
            // Bevy's own shaders import optional modules under conditions that are never true.
            let is_bevys = shader.path.starts_with("embedded://bevy_");
            if !is_item_of_a_module && !has_children && !is_bevys {
                let name = import.join("::");
                errors.insert(format!(
                    "{} imports `{name}`, which does not exist",
                    shader.path
                ));
            }
        }
    }
    (!errors.is_empty()).then(|| Vec::from_iter(errors).join("; "))
}
