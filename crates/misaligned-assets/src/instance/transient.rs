//! Roots that the plugin spawns itself: bursts, and stand-ins that fade out for removed effects.
//!
//! They have no public input component, so a game's queries for its own effects never match them.

use bevy::{
    camera::visibility::RenderLayers,
    ecs::{entity_disabling::Disabled, query::QueryData, system::SystemParam},
    light::NotShadowCaster,
    prelude::*,
};

use super::{
    looks::Looks,
    phase::EffectPhase,
    root::{EffectScale, EffectSeed, Root, is_valid_transform},
};
use crate::{clock::EffectClock, settings::look::LookOverride};

/// The easing times after which an eased amount is exactly 0.
const FADE_DURATION: f32 = 3.0;

/// The input of a root that the plugin owns.
#[derive(Component)]
pub(crate) struct PrivateInput<T: Component>(pub T);

/// An effect's input, whether the game or the plugin owns it.
pub(crate) type AnyInput<T> = AnyOf<(Ref<'static, T>, &'static PrivateInput<T>)>;

pub(crate) fn get_input<'a, T: Component>(
    (public, private): &'a (Option<Ref<T>>, Option<&PrivateInput<T>>),
) -> &'a T {
    public
        .as_deref()
        .or(private.map(|input| &input.0))
        .expect("`AnyOf` matches at least one")
}

/// A stand-in. It is despawned once both times have passed, in this order.
#[derive(Component)]
pub(crate) struct FadingOut {
    real_seconds: f32,
    effect_seconds: f32,
}

#[derive(QueryData)]
pub(crate) struct CopiedComponents {
    root: &'static Root,
    visibility: &'static InheritedVisibility,
    transform: &'static GlobalTransform,
    phase: Option<&'static EffectPhase>,
    look: Option<&'static LookOverride>,
    has_no_shadow: Has<NotShadowCaster>,
    is_disabled: Has<Disabled>,
}

#[derive(SystemParam)]
pub(crate) struct StandInSpawner<'w, 's> {
    roots: Query<'w, 's, CopiedComponents>,
    looks: Res<'w, Looks>,
    commands: Commands<'w, 's>,
}

impl StandInSpawner<'_, '_> {
    /// Spawns a root like `original`, if that is shown and eased. With `outlasts_motes` it remains
    /// for a mote's life after its fade.
    pub fn spawn(&mut self, original: Entity, outlasts_motes: bool) -> Option<EntityCommands<'_>> {
        let item = self.roots.get(original).ok().filter(|item| {
            item.visibility.get()
                && is_valid_transform(item.transform.affine())
                && !item.is_disabled
                && !item.root.snaps_inputs
        })?;
        let (root, look) = (
            item.root,
            self.looks.get_by_asset(item.look.map(|look| look.0.id())),
        );
        let transform = GlobalTransform::from(root.transform);
        let layers: RenderLayers = root.layers.clone();
        let fading = FadingOut {
            real_seconds: FADE_DURATION * look.easing,
            effect_seconds: if outlasts_motes {
                look.exposure.life
            } else {
                0.0
            },
        };
        let mut stand_in = self.commands.spawn((
            fading,
            Root {
                jump_offset: root.jump_offset,
                ..default()
            },
            (
                transform.compute_transform(),
                transform,
                InheritedVisibility::VISIBLE,
                layers,
            ),
            (
                EffectSeed(root.seed?),
                EffectScale(root.scale),
                item.phase.copied().unwrap_or_default(),
            ),
        ));
        if let Some(look) = item.look {
            stand_in.insert(look.clone());
        }
        stand_in.insert_if(NotShadowCaster, || item.has_no_shadow);
        Some(stand_in)
    }
}

/// A frame with no real time passing is a still, and starts no fade.
pub(crate) fn despawn_faded_roots(
    mut roots: Query<(Entity, &mut FadingOut)>,
    clock: Res<EffectClock>,
    mut commands: Commands,
) {
    for (entity, mut fading) in &mut roots {
        let is_skipped = clock.is_settling() || (fading.is_added() && clock.real_delta() == 0.0);
        if fading.real_seconds > 0.0 {
            fading.real_seconds -= clock.real_delta();
        } else {
            fading.effect_seconds -= clock.delta();
        }
        if is_skipped || fading.real_seconds.max(fading.effect_seconds) <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
