//! Loads the look that `--look` names, and loads it again whenever it changes.

use std::{path::Path, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use misaligned_assets::EffectLook;
use misaligned_preset::{PresetError, TableWatcher, tunables};

const POLL_INTERVAL: Duration = Duration::from_millis(250);

tunables! {
    /// The part of a lab preset that ships in a game.
    struct Shipped {
        look: EffectLook = EffectLook::default();
    }
}

/// A look's file, and those that it refers to.
#[derive(Resource)]
pub struct WatchedLook {
    watcher: TableWatcher<Shipped>,
    initial_look: EffectLook,
    /// Why the files do not load now. The last good look stays in use meanwhile.
    pub error: Option<String>,
}

impl WatchedLook {
    /// Loads a look file, or the `[look]` of a lab preset.
    pub fn open(path: &Path) -> Result<Self, PresetError> {
        let (watcher, shipped) = TableWatcher::<Shipped>::open(path, &["look"])?;
        Ok(Self {
            watcher,
            initial_look: shipped.look,
            error: None,
        })
    }

    /// Shows the look in an app, and keeps it current.
    pub fn install(self, app: &mut App) {
        app.insert_resource(self.initial_look.clone())
            .insert_resource(self)
            .add_systems(Update, reload_look.run_if(on_real_timer(POLL_INTERVAL)));
    }
}

fn reload_look(mut watched: ResMut<WatchedLook>, mut look: ResMut<EffectLook>) {
    if let Some(shipped) = watched.watcher.poll() {
        look.set_if_neq(shipped.look);
    }
    let error = watched.watcher.get_error().map(str::to_owned);
    if error != watched.error {
        if let Some(error) = &error {
            warn!("{error}; the last good look stays up");
        }
        watched.error = error;
    }
}
