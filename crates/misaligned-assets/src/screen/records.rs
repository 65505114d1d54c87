//! Assigns each screen its channel, and writes its record for the shader.

use bevy::{camera::primitives::Aabb, ecs::entity_disabling::Disabled, prelude::*};
use bytemuck::{Pod, Zeroable};

use super::{
    channel::has_ticked, channels::Channels, components::TerminalScreen, encoding,
    state::ScreenState,
};
use crate::{
    clock::EffectClock,
    instance::{
        looks::Looks,
        root::{EffectSeed, MAX_ROOTS, Root},
        slots::SlotTable,
    },
    lod::{
        activation::ActiveRoots,
        cost::Cost,
        detail::Detail,
        index::{EffectKind, Footprint, SpatialIndex},
        state::Lod,
        viewers::{Viewers, get_distance_to_bounds},
    },
    settings::lod::Level,
    warning::{WarningKind, Warnings},
};

/// A screen with a longer diagonal than this, in root units, counts as that much nearer, so that a
/// billboard is not a blur.
const TYPICAL_DIAGONAL: f32 = 2.0;

/// `Screen` in screen.wesl. The default is dark.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ScreenRecord {
    size: [u32; 2],
    offsets: [u32; 2],
    mean: [f32; 3],
    split: f32,
    closeness: f32,
    nearness: f32,
    brightness: f32,
    scanlines: f32,
    glow: f32,
    vignette: f32,
    glass: f32,
    padding: u32,
}

#[derive(Resource, Deref, DerefMut)]
pub(super) struct ScreenTable(SlotTable<ScreenRecord>);

impl Default for ScreenTable {
    fn default() -> Self {
        Self(SlotTable::new("screens", MAX_ROOTS))
    }
}

fn get_magnification(root: &Root, bounds: Aabb3d) -> f32 {
    (2.0 * bounds.half_size().length() / (TYPICAL_DIAGONAL * root.scale)).max(1.0)
}

fn get_lod_distance(root: &Root, bounds: Aabb3d, viewers: &Viewers) -> f32 {
    let get_local_distance =
        |eye| get_distance_to_bounds(root.get_origin() + eye * root.scale, bounds) / root.scale;
    viewers.get_lod_distance(root, get_local_distance) / get_magnification(root, bounds)
}

type ScreenComponents = (
    Entity,
    Ref<'static, Root>,
    Ref<'static, TerminalScreen>,
    &'static mut ScreenState,
    &'static Lod,
    Option<&'static EffectSeed>,
    Option<Ref<'static, Aabb>>,
);

pub(super) fn update_screens(
    mut screens: Query<ScreenComponents, Allow<Disabled>>,
    (mut channels, mut table): (ResMut<Channels>, ResMut<ScreenTable>),
    (mut index, mut warnings): (ResMut<SpatialIndex>, ResMut<Warnings>),
    (clock, looks, viewers): (Res<EffectClock>, Res<Looks>, Res<Viewers>),
) {
    let look = looks.get_global();
    for (entity, root, screen, mut state, lod, seed, mesh_bounds) in &mut screens {
        if root.is_changed()
            || screen.is_changed()
            || mesh_bounds.as_ref().is_some_and(Ref::is_changed)
        {
            let local = mesh_bounds.as_deref().copied().unwrap_or_default();
            let bounds = Aabb3d::new(
                root.transform.transform_point3a(local.center),
                root.transform.matrix3.abs() * local.half_extents.abs(),
            );
            state.bounds =
                (root.is_shown() && screen.size.area() > 0 && bounds.half_size().is_finite())
                    .then_some(bounds);
            let create_footprint = |bounds| Footprint {
                bounds,
                scale: root.scale * get_magnification(&root, bounds),
                tile_count: 0,
            };
            index.set_footprint(
                entity,
                EffectKind::Screen,
                state.bounds.map(create_footprint),
            );
            if let Err(error) = table.allocate(&mut state.slot, 1) {
                warnings.warn_once(entity, WarningKind::RecordMemory, error);
            }
        }
        // Bevy measures a mesh a frame after it is spawned, and never if it is not to be culled.
        let bounds_in_view = state
            .bounds
            .filter(|&bounds| mesh_bounds.is_none() || viewers.is_in_view(&root, bounds));
        state.distance = bounds_in_view
            .map(|bounds| get_lod_distance(&root, bounds, &viewers))
            .filter(|distance| mesh_bounds.is_some() || distance.is_finite());

        // Acquiring a channel is costly, so a screen does it at most once for each refresh.
        let period = match state
            .distance
            .map(|distance| lod.get_detail(distance, &look.lod).get_mesh_level())
        {
            Some(Level::Close) => 0.0,
            Some(Level::Medium) => look.screen.medium_refresh,
            Some(Level::Far) | None => look.screen.far_refresh,
        };
        let seed = seed.map_or(0, |seed| seed.0);
        state.is_stale |= screen.is_changed() || state.seed != seed;
        let is_urgent = state.channel.is_none() || clock.is_settling() || clock.delta() == 0.0;
        let frame_times = [clock.seconds() - f64::from(clock.delta()), clock.seconds()];
        if state.is_stale
            && (is_urgent || has_ticked(frame_times, period, root.variation.sample_unit(0)))
        {
            match channels.acquire_channel(state.channel, &screen, seed, &clock) {
                Ok(key) => state.channel = Some(key),
                Err(error) => {
                    warnings.warn_once(entity, WarningKind::Stack, error);
                    // Going dark would bypass the flash limit. A still does not depend on the past.
                    state.channel.take_if(|_| clock.is_still());
                }
            }
            (state.seed, state.is_stale) = (seed, false);
        }
        let gain = looks.get(root.look_row).screen.get_peak_gain();
        state.channel = state
            .channel
            .map(|key| channels.retain_channel(key, gain, &clock));
    }
}

pub(super) fn claim_screens(
    mut screens: Query<(&Root, &ScreenState, &mut Lod)>,
    active: Res<ActiveRoots>,
    (looks, viewers): (Res<Looks>, Res<Viewers>),
) {
    for &entity in &active.current {
        if let Ok((root, state, mut lod)) = screens.get_mut(entity)
            && let Some(bounds) = state.bounds
        {
            let distance = get_lod_distance(root, bounds, &viewers);
            let level = Detail::from_distance(distance, looks.get_policy()).get_mesh_level();
            lod.claim(
                distance,
                Cost::restrict([Cost::SCREEN; 2], level),
                state.distance.is_some(),
            );
        }
    }
}

pub(super) fn request_channel_levels(
    screens: Query<(&ScreenState, &Lod)>,
    mut channels: ResMut<Channels>,
    looks: Res<Looks>,
) {
    for (state, lod) in &screens {
        if let Some((distance, key)) = state.distance.zip(state.channel)
            && let Some(channel) = channels.get_mut(key)
        {
            channel.request_level(
                lod.get_detail(distance, looks.get_policy())
                    .get_mesh_level(),
            );
        }
    }
}

pub(super) fn write_screen_records(
    screens: Query<(&Root, &ScreenState, &Lod)>,
    (mut channels, mut table): (ResMut<Channels>, ResMut<ScreenTable>),
    looks: Res<Looks>,
) {
    for (root, state, lod) in screens
        .iter()
        .filter(|(_, state, _)| !state.slot.is_empty())
    {
        let look = &looks.get(root.look_row).screen;
        let mut record = ScreenRecord {
            brightness: look.brightness,
            scanlines: look.scanlines,
            glow: look.glow,
            vignette: look.vignette,
            glass: look.glass,
            ..default()
        };
        if let Some((distance, key)) = state.distance.zip(state.channel)
            && let Some(channel) = channels.get_mut(key)
        {
            record.mean = channel.mean;
            if let Some((offset, split)) = channel.get_cell_layout() {
                let (detail, size) = (
                    lod.get_detail(distance, looks.get_policy()),
                    channel.get_size(),
                );
                record.size = [size.columns(), size.rows()].map(|count| count as u32);
                record.offsets = [offset, offset + encoding::count_pyramid_words(size)]
                    .map(|offset| offset as u32);
                (record.split, record.closeness, record.nearness) =
                    (split, detail.get_closeness(), 1.0 - detail.get_farness());
            }
        }
        table.set(state.slot.get_index(), record);
    }
}

pub(super) fn release_screen(
    event: On<Remove<ScreenState>>,
    mut screens: Query<&mut ScreenState, Allow<Disabled>>,
    (mut table, mut index): (ResMut<ScreenTable>, ResMut<SpatialIndex>),
) {
    if let Ok(mut state) = screens.get_mut(event.entity) {
        table.release(&mut state.slot);
        index.set_footprint(event.entity, EffectKind::Screen, None);
    }
}
