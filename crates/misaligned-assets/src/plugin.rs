use bevy::{
    asset::AssetEventSystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    prelude::*,
    render::{RenderApp, renderer::RenderDevice},
};

use crate::{
    clock::{EffectClock, advance_clock},
    diagnostics::{LastSettledFrame, apply_render_report},
    exposure::{
        burst::ExposureBurst,
        components::{ExposureDust, ExposureTrail},
        plugin::{add_exposure, add_exposure_rendering},
    },
    instance::{
        looks::Looks,
        phase::EffectPhase,
        root::{EffectScale, EffectSeed, RootTable, SnapInputs},
        root_updates::{add_root_observers, update_roots},
        transient::despawn_faded_roots,
        transition::{TransitioningRoots, continue_transitions},
    },
    lod::{
        activation::{ActiveRoots, activate_roots},
        budget::{ExtraMoteShares, update_levels},
        components::{ForcedLevel, LevelOverride, LodCamera, LodPriority, ShownLevel},
        index::SpatialIndex,
        viewers::{Viewers, update_viewers},
    },
    render::{
        plan::FramePlan,
        plugin::{add_renderer, find_missing_capability, load_shaders},
        readback::LatestReport,
    },
    schedule::{EffectSystems, InternalSystems},
    screen::{
        components::TerminalScreen,
        plugin::{add_screen_rendering, add_screens},
    },
    settings::{
        loader::{LookLoader, apply_look_file},
        look::{EffectLook, LookFile, LookOverride},
    },
    stats::EffectStats,
    surface::meshes::{EffectSurface, Surfaces, add_surface_observers, update_surfaces},
    thought::{
        components::{FlowExtent, ThoughtFlow, ThoughtPool},
        plugin::{add_thought, add_thought_rendering},
    },
    warning::{EffectWarning, WarningKind, Warnings},
};

/// Draws Thought, Exposure and terminal screens. Add it after `DefaultPlugins`.
///
/// Without a renderer it still runs, and keeps [`EffectStats`].
#[derive(Default)]
pub struct MaterialEffectsPlugin;

impl Plugin for MaterialEffectsPlugin {
    fn build(&self, app: &mut App) {
        add_frame_systems(app);
        add_root_observers(app);
        add_surface_observers(app);
        add_thought(app);
        add_exposure(app);
        add_screens(app);
        app.register_type::<(EffectClock, EffectLook, EffectStats, ForcedLevel, LookFile)>()
            .register_type::<(
                EffectSeed,
                EffectScale,
                EffectPhase,
                LookOverride,
                SnapInputs,
            )>()
            .register_type::<(EffectSurface, ExposureBurst, FlowExtent)>()
            .register_type::<(LevelOverride, LodPriority, LodCamera, ShownLevel)>()
            .register_type::<(
                ThoughtFlow,
                ThoughtPool,
                ExposureDust,
                ExposureTrail,
                TerminalScreen,
            )>();

        if app.is_plugin_added::<AssetPlugin>() {
            let apply_look_file = apply_look_file.run_if(resource_exists::<LookFile>);
            app.init_asset::<EffectLook>()
                .register_asset_reflect::<EffectLook>()
                .init_asset_loader::<LookLoader>()
                .add_systems(
                    PostUpdate,
                    apply_look_file
                        .in_set(EffectSystems::Prepare)
                        .before(update_roots),
                );
        }
        if app.get_sub_app(RenderApp).is_some() {
            load_shaders!(
                app,
                "instance/easing.wesl",
                "instance/time.wesl",
                "instance/variation.wesl"
            );
            add_renderer(app);
            add_thought_rendering(app);
            add_exposure_rendering(app);
            add_screen_rendering(app);
        }
    }

    fn finish(&self, app: &mut App) {
        if let Some(message) = app
            .world()
            .get_resource::<RenderDevice>()
            .and_then(find_missing_capability)
        {
            error!("{message}; they are not drawn");
            app.world_mut().resource_mut::<Warnings>().adapter =
                Some(EffectWarning::new(WarningKind::Adapter, message));
        }
    }
}

/// Starts the frame's plan, and its [`EffectStats::warning`] with any warning that lasts.
fn begin_plan(
    mut plan: ResMut<FramePlan>,
    warnings: Res<Warnings>,
    mut stats: ResMut<EffectStats>,
) {
    plan.clear();
    stats.baking = false;
    stats.warning = warnings.get_first().cloned();
}

fn add_frame_systems(app: &mut App) {
    use EffectSystems::*;

    app.init_resource::<ActiveRoots>()
        .init_resource::<EffectClock>()
        .init_resource::<EffectLook>()
        .init_resource::<EffectStats>()
        .init_resource::<ExtraMoteShares>()
        .init_resource::<ForcedLevel>()
        .init_resource::<FramePlan>()
        .init_resource::<LastSettledFrame>()
        .init_resource::<LatestReport>()
        .init_resource::<Looks>()
        .init_resource::<RootTable>()
        .init_resource::<SpatialIndex>()
        .init_resource::<Surfaces>()
        .init_resource::<TransitioningRoots>()
        .init_resource::<Viewers>()
        .init_resource::<Warnings>()
        .configure_sets(
            PostUpdate,
            (
                (Prepare, Read, Level, Shape, Submit)
                    .chain()
                    .after(TransformSystems::Propagate)
                    .after(CameraUpdateSystems)
                    .after(VisibilitySystems::VisibilityPropagate)
                    .before(AssetEventSystems)
                    .before(VisibilitySystems::CheckVisibility),
                InternalSystems::ReceiveFits.in_set(Prepare),
                InternalSystems::FreeSlots
                    .in_set(Level)
                    .before(activate_roots),
                InternalSystems::Claim
                    .in_set(Level)
                    .after(activate_roots)
                    .before(update_levels),
                (InternalSystems::PlanLiquid, InternalSystems::PlanDust)
                    .chain()
                    .in_set(Shape),
            ),
        )
        .add_systems(
            PostUpdate,
            (
                (
                    advance_clock,
                    despawn_faded_roots,
                    continue_transitions,
                    update_surfaces,
                )
                    .chain()
                    .before(InternalSystems::ReceiveFits)
                    .in_set(Prepare),
                (update_roots, update_viewers)
                    .chain()
                    .after(InternalSystems::ReceiveFits)
                    .in_set(Prepare),
                (activate_roots, update_levels, begin_plan)
                    .chain()
                    .in_set(Level),
                (|mut table: ResMut<RootTable>| table.records.free_released())
                    .in_set(InternalSystems::FreeSlots),
                apply_render_report.in_set(Submit),
            ),
        );
}
