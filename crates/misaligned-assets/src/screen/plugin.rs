use bevy::{prelude::*, render::RenderApp};

use super::{
    channels::{self, Channels},
    components::TerminalScreen,
    material::{self, Phosphor, ScreenMaterial},
    records::{self, ScreenTable},
    state::ScreenState,
};
use crate::{
    instance::root_updates::remove_state,
    render::{extract::ExtractFunctions, plugin::load_shaders},
    schedule::{EffectSystems, InternalSystems},
};

pub(crate) fn add_screens(app: &mut App) {
    app.init_resource::<Channels>()
        .init_resource::<ScreenTable>()
        .add_observer(remove_state::<TerminalScreen, ScreenState>)
        .add_observer(records::release_screen)
        .add_systems(
            PostUpdate,
            (
                records::update_screens.in_set(EffectSystems::Read),
                (|mut table: ResMut<ScreenTable>| table.free_released())
                    .in_set(InternalSystems::FreeSlots),
                records::claim_screens.in_set(InternalSystems::Claim),
                (
                    records::request_channel_levels,
                    channels::draw_channels,
                    records::write_screen_records,
                )
                    .chain()
                    .in_set(EffectSystems::Shape),
            ),
        );
}

pub(crate) fn add_screen_rendering(app: &mut App) {
    load_shaders!(app, "screen.wesl");
    let has_material = resource_exists::<ScreenMaterial>;
    let needs_material = not(has_material).and_then(any_with_component::<TerminalScreen>);
    app.add_plugins(MaterialPlugin::<Phosphor>::default())
        .add_observer(material::detach_material)
        .add_systems(
            PostUpdate,
            (
                material::create_material.run_if(needs_material),
                material::attach_material.run_if(has_material),
            )
                .chain()
                .in_set(EffectSystems::Submit),
        );
    app.sub_app_mut(RenderApp)
        .world_mut()
        .resource_mut::<ExtractFunctions>()
        .0
        .push(material::upload_screens);
}
