//! The looks in use, with every number in its range. Each is a row of the shaders' tables.

use bevy::prelude::*;

use super::interner::Interner;
use crate::settings::{lod::LodPolicy, look::EffectLook};

#[derive(Resource)]
pub(crate) struct Looks {
    /// The asset of each row. Row 0 has none, and is the global look.
    pub(super) assets: Interner<Option<AssetId<EffectLook>>>,
    /// The look of each row as it was given, and as it is drawn. `None` for an unused row.
    rows: Vec<Option<[EffectLook; 2]>>,
    /// It changes whenever a row does.
    revision: u32,
    /// The keys that have been reported as out of range.
    reported_keys: Vec<String>,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            assets: default(),
            rows: vec![Some(default())],
            revision: 1,
            reported_keys: Vec::new(),
        }
    }
}

/// The values that the records or the bounds of a root depend on. The shaders read the others from
/// the look's row, so they can be animated at no cost for each root.
fn get_root_dependencies(look: &EffectLook) -> [f32; 13] {
    let (thought, exposure) = (&look.thought, &look.exposure);
    [
        thought.width,
        thought.pool_radius,
        thought.depth,
        thought.speed,
        thought.cycle,
        thought.corner_radius,
        exposure.life,
        exposure.height,
        exposure.spread,
        exposure.eddy_size,
        exposure.drift_length,
        exposure.drift_width,
        exposure.stride,
    ]
}

impl Looks {
    /// The look in `row`, or the global one if that row is unused.
    pub fn get(&self, row: u32) -> &EffectLook {
        let looks = self.rows.get(row as usize).and_then(Option::as_ref);
        &looks
            .or(self.rows[0].as_ref())
            .expect("row 0 is always used")[1]
    }

    /// The look of a root with this asset, or the global one if no root has it.
    pub fn get_by_asset(&self, id: Option<AssetId<EffectLook>>) -> &EffectLook {
        self.get(
            self.assets
                .iter()
                .position(|known| known == Some(&id))
                .unwrap_or(0) as u32,
        )
    }

    pub fn get_global(&self) -> &EffectLook {
        self.get(0)
    }

    pub fn get_policy(&self) -> &LodPolicy {
        &self.get_global().lod
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<&EffectLook>> {
        self.rows
            .iter()
            .map(|row| row.as_ref().map(|[_, drawn]| drawn))
    }

    pub fn get_revision(&self) -> u32 {
        self.revision
    }

    /// Copies `global` and the `assets` in use. Returns the rows whose roots have to be updated.
    pub(super) fn refresh_rows(
        &mut self,
        global: &EffectLook,
        assets: Option<&Assets<EffectLook>>,
    ) -> Vec<u32> {
        let mut stale_rows = Vec::new();
        self.rows.resize(self.assets.iter().count(), None);
        for (index, (row, id)) in (0..).zip(self.rows.iter_mut().zip(self.assets.iter())) {
            let given = id.map(|id| {
                id.zip(assets)
                    .and_then(|(id, assets)| assets.get(id))
                    .unwrap_or(global)
            });
            if given == row.as_ref().map(|[given, _]| given) {
                continue;
            }
            let new_row = given.map(|given| {
                let mut drawn = given.clone();
                for key in misaligned_preset::clamp(&mut drawn) {
                    if !self.reported_keys.contains(&key) {
                        warn!("EffectLook: `{key}` is out of range, and was clamped");
                        self.reported_keys.push(key);
                    }
                }
                [given.clone(), drawn]
            });
            if let (Some([_, old]), Some([_, new])) = (&*row, &new_row)
                && get_root_dependencies(old) != get_root_dependencies(new)
            {
                stale_rows.push(index);
            }
            *row = new_row;
            self.revision = self.revision.wrapping_add(1);
        }
        stale_rows
    }
}
