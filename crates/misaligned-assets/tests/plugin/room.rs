//! A room to take real pictures in. A shader that fails to compile or validate fails the picture.

use bevy::{app::Plugins, prelude::*};
use misaligned_assets::*;
use misaligned_capture::{Capture, RgbImage};

use crate::world::*;

pub const SIZE: UVec2 = UVec2::new(160, 120);
pub const TRAIL: [[f32; 3]; 2] = [[0.0, 0.0, -1.8], [2.0, 0.0, -1.8]];
pub const ROUTE: [[f32; 3]; 2] = [[-2.5, 0.0, 1.0], [2.5, 0.0, 1.0]];

/// A lit floor, seen from above. The picture is 5.5 m wide.
pub struct Room {
    pub capture: Capture,
    pub floor: Entity,
    pub camera: Entity,
    pub sun: Entity,
}

impl Room {
    pub fn new() -> Self {
        Self::with_plugins(())
    }

    pub fn with_plugins<M>(plugins: impl Plugins<M>) -> Self {
        let mut capture =
            Capture::build(|app| _ = app.add_plugins(MaterialEffectsPlugin).add_plugins(plugins))
                .unwrap()
                .waiting_for(|world| !world.resource::<EffectStats>().baking);
        let world = capture.world_mut();
        let floor = (
            Mesh3d(world.add_asset(Plane3d::new(Vec3::Y, Vec2::splat(20.0)))),
            MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.6, 0.6, 0.6))),
        );
        let floor = world.spawn(floor).id();
        let sun = world
            .spawn((
                DirectionalLight {
                    illuminance: 4000.0,
                    shadow_maps_enabled: true,
                    ..default()
                },
                Transform::default().looking_to(Vec3::new(0.0, -0.4, 1.0), Vec3::Y),
            ))
            .id();
        let camera = world.spawn((above(0.0, 5.0), Capture::camera())).id();
        Self {
            capture,
            floor,
            camera,
            sun,
        }
    }

    pub fn spawn(&mut self, root: impl Bundle) -> Entity {
        self.capture.world_mut().spawn(root).id()
    }

    pub fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.capture.world_mut().entity_mut(entity)
    }

    pub fn clock(&mut self) -> Mut<'_, EffectClock> {
        self.capture.world_mut().resource_mut()
    }

    /// The picture now, without settling.
    pub fn look(&mut self) -> RgbImage {
        self.capture.still(SIZE, |_| {}).unwrap()
    }

    /// Renders the image with every input at its target and no history.
    pub fn render_settled(&mut self) -> RgbImage {
        self.capture
            .still(SIZE, |world| world.resource_mut::<EffectClock>().settle())
            .unwrap()
    }

    /// The counts of the last frame.
    pub fn get_stats(&mut self) -> EffectStats {
        receive_render_stats(self.capture.world_mut());
        self.capture.world().resource::<EffectStats>().clone()
    }

    /// Spawns `mesh` with a `material`.
    pub fn spawn_mesh(
        &mut self,
        mesh: impl Into<Mesh>,
        material: impl Into<StandardMaterial>,
        position: Vec3,
    ) -> Entity {
        let world = self.capture.world_mut();
        let components = (
            Mesh3d(world.add_asset(mesh)),
            MeshMaterial3d::<StandardMaterial>(world.add_asset(material)),
        );
        self.spawn((components, Transform::from_translation(position)))
    }

    /// Spawns a screen of 0.6 m square that faces upwards.
    pub fn spawn_screen(&mut self, position: Vec3) -> Entity {
        let mesh = Mesh3d(
            self.capture
                .world_mut()
                .add_asset(Plane3d::new(Vec3::Y, Vec2::splat(0.3))),
        );
        self.spawn((
            TerminalScreen::default(),
            mesh,
            Transform::from_translation(position),
        ))
    }

    pub fn set_floor_color(&mut self, color: Color) {
        let material =
            MeshMaterial3d::<StandardMaterial>(self.capture.world_mut().add_asset(color));
        self.edit(self.floor).insert(material);
    }

    /// Runs frames at 60 fps, with the camera off for speed.
    pub fn wait(&mut self, frames: usize) {
        let camera = self.camera;
        self.edit(camera).get_mut::<Camera>().unwrap().is_active = false;
        (0..frames).for_each(|_| self.capture.step(FRAME).unwrap());
        self.edit(camera).get_mut::<Camera>().unwrap().is_active = true;
    }

    /// A sheet between two pools in the lower half of the picture, and dust in the upper.
    pub fn furnish(&mut self) -> [Entity; 5] {
        let [from, to] = ROUTE.map(|at| {
            self.spawn((
                ThoughtPool::new(0.5),
                Transform::from_translation(at.into()),
            ))
        });
        let sheet = self.spawn(ThoughtFlow {
            from: Some(from),
            to: Some(to),
            ..flow(&ROUTE, 0.9)
        });
        let source = self.spawn((dust(), Transform::from_xyz(-1.8, 0.0, -1.0)));
        [from, to, sheet, source, self.spawn(trail(TRAIL))]
    }
}

/// The pixels that plainly differ, within some columns and rows.
pub fn changed(
    a: &RgbImage,
    b: &RgbImage,
    columns: std::ops::Range<u32>,
    rows: std::ops::Range<u32>,
) -> usize {
    let differs = |&(x, y): &(u32, u32)| {
        (0..3).any(|i| a.get_pixel(x, y)[i].abs_diff(b.get_pixel(x, y)[i]) > 12)
    };
    columns
        .flat_map(|x| rows.clone().map(move |y| (x, y)))
        .filter(differs)
        .count()
}

pub fn shows_both(picture: &RgbImage, bare: &RgbImage) -> bool {
    changed(picture, bare, 0..160, 0..55) > 400 && changed(picture, bare, 0..160, 70..120) > 1000
}

/// The pixels that plainly differ anywhere.
pub fn differing(a: &RgbImage, b: &RgbImage) -> usize {
    changed(a, b, 0..SIZE.x, 0..SIZE.y)
}

/// The sum of the differences in all channels.
pub fn distance(a: &RgbImage, b: &RgbImage) -> u32 {
    a.iter()
        .zip(b.iter())
        .map(|(a, b)| u32::from(a.abs_diff(*b)))
        .sum()
}

/// The mean colour of `image` where it plainly differs from `background`, from 0 to 255.
pub fn get_foreground_color(image: &RgbImage, background: &RgbImage) -> Vec3 {
    let pixels = image
        .enumerate_pixels()
        .filter(|&(x, y, _)| changed(image, background, x..x + 1, y..y + 1) > 0);
    let colors: Vec<Vec3> = pixels
        .map(|(.., pixel)| pixel.0.map(f32::from).into())
        .collect();
    assert!(colors.len() >= 50, "only {} pixels differ", colors.len());
    colors.iter().sum::<Vec3>() / colors.len() as f32
}
