//! Where the camera looks, and the light that it sees by.

use bevy::prelude::*;
use misaligned_core::{Layout, MachineId};
use misaligned_stage::rig::{self, Lighting};

use crate::basement::on_floor;

/// From this near, in metres, a view is of one machine.
const ONE_MACHINE: f32 = 6.0;

/// A place on an orbit. Angles are in degrees.
#[derive(Debug, Clone, Copy)]
pub struct View {
    /// The point that the camera looks at.
    pub focus: Vec3,
    /// The orbit radius, in metres.
    pub distance: f32,
    /// At 0 the camera looks north.
    pub yaw: f32,
    /// The angle above the floor.
    pub pitch: f32,
}

impl View {
    /// The whole floor.
    pub fn of_floor(layout: &Layout) -> Self {
        let size = on_floor(layout.bounds.max) - on_floor(layout.bounds.min);
        Self {
            focus: on_floor(layout.bounds.centre()) + Vec3::Z * 0.06 * size.z,
            distance: (0.95 * size.x).max(1.45 * size.z),
            yaw: 0.0,
            pitch: 56.0,
        }
    }

    /// One machine from its front, with its queue and its vent.
    pub fn of_machine(layout: &Layout, id: MachineId) -> Self {
        let machine = &layout[id];
        Self {
            focus: on_floor(machine.queue_pool).lerp(on_floor(machine.vent), 0.35) + Vec3::Y * 0.6,
            distance: ONE_MACHINE,
            // Turned a little towards the south, from where the walls are cut away.
            yaw: 0.75 * machine.facing.x.atan2(machine.facing.y).to_degrees(),
            pitch: 30.0,
        }
    }

    /// The view at some distance on the way from a machine out to the whole floor.
    pub fn at_distance(layout: &Layout, id: MachineId, distance: f32) -> Self {
        let (near, far) = (Self::of_machine(layout, id), Self::of_floor(layout));
        let share = ((distance - near.distance) / (far.distance - near.distance)).clamp(0.0, 1.0);
        let turned = share.sqrt();
        Self {
            focus: near.focus.lerp(far.focus, share),
            distance,
            yaw: near.yaw.lerp(far.yaw, turned),
            pitch: near.pitch.lerp(far.pitch, turned),
        }
    }

    /// The camera's place.
    pub fn transform(self) -> Transform {
        rig::on_orbit(self.focus, self.distance, self.yaw, self.pitch)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(rig::plugin)
        .add_systems(Update, follow_camera);
}

/// Spends the shadow map and the depth range on the floor that is in view.
fn follow_camera(
    mut cameras: Query<(&Transform, &mut Projection), Changed<Transform>>,
    mut lighting: ResMut<Lighting>,
) {
    for (camera, mut projection) in &mut cameras {
        let to_floor = camera.translation.y.abs().max(0.3) / camera.back().y.max(0.2);
        lighting.shadows = Lighting::shadows_around(to_floor, (0.6 * to_floor).max(5.0));
        if let Projection::Perspective(lens) = &mut *projection {
            (lens.near, lens.far) = (0.05, 200.0 + 4.0 * to_floor);
        }
    }
}
