//! The selected machine, and its selection by a click on liquid.

use bevy::prelude::*;
use misaligned_core::MachineId;

use crate::{basement::Basement, binding::Shows};

/// A release farther than this from its press, in logical pixels, ends a drag and is not a click.
pub(crate) const DRAG_THRESHOLD: f32 = 4.0;

/// The machine that the player's commands apply to.
#[derive(Resource)]
pub struct Selected(pub MachineId);

impl Default for Selected {
    fn default() -> Self {
        Self(MachineId(0))
    }
}

/// The pointer position of the last press of the primary button.
#[derive(Resource, Default)]
struct PressPosition(Vec2);

/// Adds [`Selected`], and updates it from pointer events on liquid roots. Those events need
/// [`EffectPickingPlugin`](misaligned_assets::EffectPickingPlugin).
pub fn plugin(app: &mut App) {
    app.init_resource::<Selected>()
        .init_resource::<PressPosition>()
        .add_observer(record_press_position)
        .add_observer(select_machine_of_liquid);
}

fn record_press_position(press: On<PointerPress>, mut position: ResMut<PressPosition>) {
    if press.button == PointerButton::Primary {
        position.0 = press.pointer.position;
    }
}

fn select_machine_of_liquid(
    click: On<PointerClick>,
    roots: Query<&Shows>,
    sim: Res<Basement>,
    press_position: Res<PressPosition>,
    mut selected: ResMut<Selected>,
) {
    // Bevy also reports a click when a camera drag starts and ends on the same root.
    if click.button == PointerButton::Primary
        && click.pointer.position.distance(press_position.0) <= DRAG_THRESHOLD
        && let Ok(shows) = roots.get(click.entity)
        && let Some(machine) = shows.find_liquid_machine(&sim)
    {
        selected.0 = machine;
    }
}
