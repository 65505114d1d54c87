//! One-shot clouds. Each is a root of the plugin's own, and a function of its age.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{components::ExposureDust, state::DustState};
use crate::{
    clock::EffectClock,
    instance::{
        looks::Looks,
        root::{EffectScale, EffectSeed, Root, SnapInputs},
        transient::PrivateInput,
        variation::get_position_seed,
    },
    lod::state::Lod,
    settings::look::{EffectLook, LookOverride},
};

/// A burst is kept while the clock is within this many lives of its time, so it survives short seeks.
const RETENTION: f64 = 2.0;

/// A cloud of dust that is thrown out once, settles, and leaves no residue. Send it with
/// `commands.trigger`.
///
/// It is recorded with the time of the [`EffectClock`], and lasts for one
/// [`life`](crate::ExposureLook::life).
#[derive(Event, Reflect, Debug, Clone, PartialEq)]
#[reflect(Event, Default)]
#[type_path = "misaligned_assets"]
pub struct ExposureBurst {
    /// In world space. It settles on any [`EffectSurface`](crate::EffectSurface) below, or else at
    /// this height.
    pub position: Vec3,
    /// From 0 to 1. At 1 it has as many motes as a full plume.
    pub amount: f32,
    /// In world space, in metres a second.
    pub wind: Vec3,
    /// As [`EffectScale`].
    pub scale: f32,
    /// As [`LookOverride`].
    pub look: Option<Handle<EffectLook>>,
    /// The cameras that draw it.
    pub layers: RenderLayers,
}

impl Default for ExposureBurst {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            amount: 0.7,
            wind: Vec3::ZERO,
            scale: 1.0,
            look: None,
            layers: default(),
        }
    }
}

/// In seconds of effect time.
#[derive(Component)]
pub(crate) struct BurstTime(pub f64);

pub(super) fn spawn_burst(
    burst: On<ExposureBurst>,
    clock: Res<EffectClock>,
    mut commands: Commands,
) {
    let seed = get_position_seed(burst.position.into()) ^ clock.seconds().to_bits();
    let mut root = commands.spawn((
        (
            BurstTime(clock.seconds()),
            PrivateInput(ExposureDust::new(burst.amount, 1.0, 0.0).with_wind(burst.wind)),
        ),
        (
            Root::default(),
            Lod::default(),
            DustState::default(),
            SnapInputs,
        ),
        (
            Transform::from_translation(burst.position),
            GlobalTransform::from_translation(burst.position),
            InheritedVisibility::VISIBLE,
        ),
        (
            EffectSeed(seed),
            EffectScale(burst.scale),
            burst.layers.clone(),
        ),
    ));
    if let Some(look) = &burst.look {
        root.insert(LookOverride(look.clone()));
    }
}

pub(super) fn despawn_expired_bursts(
    bursts: Query<(Entity, &BurstTime, &Root)>,
    (clock, looks): (Res<EffectClock>, Res<Looks>),
    mut commands: Commands,
) {
    for (entity, time, root) in &bursts {
        if (clock.seconds() - time.0).abs()
            > RETENTION * f64::from(looks.get(root.look_row).exposure.life)
        {
            commands.entity(entity).despawn();
        }
    }
}
