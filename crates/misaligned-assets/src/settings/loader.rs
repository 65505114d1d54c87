//! Loads `.look.toml` files.

use std::{io, sync::Mutex};

use bevy::{
    asset::{AssetLoader, AsyncReadExt, LoadContext, io::Reader},
    platform::collections::HashSet,
    prelude::*,
};
use misaligned_preset::{MAX_BYTES, PresetError};

use super::look::{EffectLook, LookFile};

pub(crate) fn apply_look_file(
    file: Res<LookFile>,
    assets: Res<Assets<EffectLook>>,
    mut look: ResMut<EffectLook>,
    mut last_loaded: Local<Option<EffectLook>>,
) {
    // Only a change of the file counts, so that a game can adjust the look it has loaded.
    if let Some(loaded) = assets.get(&file.0)
        && last_loaded.as_ref() != Some(loaded)
    {
        look.clone_from(loaded);
        *last_loaded = Some(loaded.clone());
    }
}

#[derive(TypePath, Default)]
pub(crate) struct LookLoader {
    /// The files that have set a value. If one of them sets none later, it is being rewritten.
    paths_with_values: Mutex<HashSet<String>>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LookError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error(transparent)]
    Parse(#[from] PresetError),
}

impl AssetLoader for LookLoader {
    type Asset = EffectLook;
    type Settings = ();
    type Error = LookError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<EffectLook, LookError> {
        let mut text = String::new();
        // One byte past the limit is enough for the parser to refuse the file.
        reader
            .take(MAX_BYTES as u64 + 1)
            .read_to_string(&mut text)
            .await?;
        let path = context.path().to_string();
        let look = misaligned_preset::parse(&text, &path)?;
        let mut paths_with_values = self.paths_with_values.lock().expect("no holder panics");
        match misaligned_preset::require_values(&text, &path) {
            Ok(()) => _ = paths_with_values.insert(path),
            Err(error) if paths_with_values.contains(&path) => return Err(error.into()),
            Err(_) => {}
        }
        Ok(look)
    }

    fn extensions(&self) -> &[&str] {
        &["look.toml"]
    }
}
