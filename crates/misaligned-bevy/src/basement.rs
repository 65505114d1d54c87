//! Runs the Sim at its own fixed tick.

use bevy::prelude::*;
use misaligned_core::{Point, Sim};

/// The game's one truth.
#[derive(Resource, Deref, DerefMut)]
pub struct Basement(pub Sim);

/// Steps the [`Basement`] with virtual time, which is where to pause it and change its speed.
pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(Sim::TICKS_PER_SECOND as f64))
        .add_systems(FixedUpdate, |mut basement: ResMut<Basement>| {
            basement.step()
        });
}

/// A point or a direction of the floor plan, in the world.
pub fn on_floor(point: Point) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// The place of something that stands at `position` with its +Z side towards `facing`.
pub fn standing(position: Point, facing: Point) -> Transform {
    Transform::from_translation(on_floor(position)).looking_to(-on_floor(facing), Vec3::Y)
}
