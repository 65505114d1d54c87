//! Where the machines stand.

use bevy::prelude::*;

use crate::preset::Orbit;

/// The floor that one machine has to itself, in metres.
pub const BAY: Vec2 = Vec2::new(7.2, 4.8);

/// Bays in a grid that is centred on the origin.
#[derive(Clone, Copy)]
pub struct FloorPlan {
    count: u32,
    pub grid: UVec2,
    /// The width and depth of one bay, in metres.
    pub bay_size: Vec2,
}

impl FloorPlan {
    pub fn new(count: u32) -> Self {
        let columns = f64::from(count).sqrt().ceil() as u32;
        Self {
            count,
            grid: UVec2::new(columns, count.div_ceil(columns)),
            bay_size: BAY,
        }
    }

    pub fn with_bay_size(self, bay_size: Vec2) -> Self {
        Self { bay_size, ..self }
    }

    /// The width and depth of all the bays.
    pub fn size(&self) -> Vec2 {
        self.grid.as_vec2() * self.bay_size
    }

    /// The middle of each bay, from the front row back.
    pub fn bays(self) -> impl Iterator<Item = Vec3> {
        (0..self.count).map(move |index| {
            let cell = UVec2::new(index % self.grid.x, self.grid.y - 1 - index / self.grid.x);
            let place = (cell.as_vec2() + 0.5) * self.bay_size - 0.5 * self.size();
            Vec3::new(place.x, 0.0, place.y)
        })
    }

    /// Moves a camera that framed the plan `before` so that it frames this one.
    pub fn reframe(&self, before: &Self, camera: &mut Orbit) {
        let reach = |plan: &Self| {
            (plan.grid.x as f32)
                .powf(1.08)
                .min(1.3 * plan.grid.x as f32)
        };
        let scale = reach(self) / reach(before);
        camera.distance = (camera.distance * scale).min(10_000.0);
        camera.focus[2] *= scale;
    }
}
