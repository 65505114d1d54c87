//! The game's frontend. It draws the Sim's layout, and shows its readouts through the effects plugin.
//!
//! [`binding`] is the only module that touches both. Nothing here draws an effect itself, and
//! nothing but a player's command writes to the Sim.

pub mod basement;
pub mod binding;
pub mod building;
pub mod look_file;
mod people;
pub mod selection;
pub mod shot;
pub mod view;
pub mod window;

use bevy::prelude::*;

/// Everything but the window: the Sim in the [`Basement`](basement::Basement) resource, its rooms,
/// its people and its effects.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        basement::plugin,
        binding::plugin,
        building::plugin,
        people::plugin,
        view::plugin,
    ));
}
