//! Makes the world match a preset. The window and the harness share all of it.

pub mod camera;
mod cast;
pub mod floor_plan;
mod level_roots;
mod level_set;
mod lights;
mod monitors;
pub mod props;
mod readouts;
mod set;
mod tank;

use bevy::prelude::*;
use misaligned_assets::{EffectClock, EffectLook, ForcedLevel, Level, MaterialEffectsPlugin};

use crate::preset::{Layout, Preset};
pub use cast::RootNumber;
use floor_plan::FloorPlan;
pub use monitors::STATUS_LAYER_COUNT;

/// The preset on show. Change it, and the world follows.
#[derive(Resource, Default, Deref, DerefMut, PartialEq)]
pub struct Scene {
    #[deref]
    pub preset: Preset,
    /// Builds the room three times over, once at each level.
    pub side_by_side: bool,
}

/// One copy of the stage.
#[derive(Clone, Copy)]
pub struct Room {
    pub origin: Vec3,
    pub level: Option<Level>,
    plan: FloorPlan,
}

impl Room {
    /// The middle of each bay.
    fn bays(self) -> impl Iterator<Item = Vec3> {
        self.plan.bays().map(move |bay| self.origin + bay)
    }
}

impl Scene {
    pub fn get_floor_plan(&self) -> FloorPlan {
        let plan = FloorPlan::new(self.roots);
        match self.layout {
            Layout::Level => plan.with_bay_size(level_set::BAY_SIZE),
            _ => plan,
        }
    }

    pub fn rooms(&self) -> impl Iterator<Item = Room> {
        let plan = self.get_floor_plan();
        // Far enough apart that no camera sees the next.
        let spacing = Vec3::X * (3.0 * plan.size().x + 150.0);
        let count = if self.side_by_side {
            Level::ALL.len()
        } else {
            1
        };
        (0..count).map(move |index| Room {
            origin: spacing * index as f32,
            level: self.side_by_side.then_some(Level::ALL[index]),
            plan,
        })
    }
}

impl From<Preset> for Scene {
    fn from(preset: Preset) -> Self {
        Self {
            preset,
            side_by_side: false,
        }
    }
}

/// Runs after whatever edits the [`Scene`].
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct SceneSystems;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        MaterialEffectsPlugin,
        misaligned_stage::rig::plugin,
        tank::plugin,
    ))
    .init_resource::<Scene>()
    .init_resource::<cast::Casting>()
    .add_systems(
        Update,
        (
            apply_look,
            update_second_look,
            set::build,
            tank::build,
            cast::spawn,
            readouts::lay_routes,
            readouts::feed,
            monitors::feed,
            camera::place,
            lights::place,
        )
            .chain()
            .in_set(SceneSystems)
            .run_if(resource_changed::<Scene>),
    );
}

/// Shows a preset from its own time on, with no memory of the one before.
pub fn restart(world: &mut World, preset: Preset) {
    let mut clock = world.resource_mut::<EffectClock>();
    clock.seek(preset.time);
    world.insert_resource(cast::Casting::default());
    world.insert_resource(Scene::from(preset));
}

fn apply_look(scene: Res<Scene>, mut look: ResMut<EffectLook>, mut forced: ResMut<ForcedLevel>) {
    look.set_if_neq(scene.look.clone());
    forced.0 = scene.level.forced();
}

fn update_second_look(scene: Res<Scene>, mut looks: ResMut<Assets<EffectLook>>) {
    if scene.layout != Layout::Level {
        return;
    }
    let look = level_roots::create_second_look(&scene.look);
    if looks.get(&level_roots::SECOND_LOOK) != Some(&look) {
        looks
            .insert(&level_roots::SECOND_LOOK, look)
            .expect("an insert with a UUID handle cannot fail");
    }
}
