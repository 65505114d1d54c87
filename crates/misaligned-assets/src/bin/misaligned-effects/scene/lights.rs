//! The two lighting rigs.

use bevy::prelude::*;
use misaligned_stage::{furniture::SIGNAL_LAMP, rig::Lighting};

use super::{Scene, camera, props::SOURCE};
use crate::preset::{Layout, Rig};

/// The most bays that get lamps of their own in the dark rig.
const LIT_BAYS: usize = 64;

/// A light of the dark rig.
#[derive(Component)]
pub(super) struct Lamp;

/// The values that the lights were last spawned for.
type LightingKey = (Rig, Layout, u32, bool, f32);

pub(super) fn place(
    scene: Res<Scene>,
    mut lighting: ResMut<Lighting>,
    lamps: Query<Entity, With<Lamp>>,
    mut lit: Local<Option<LightingKey>>,
    mut commands: Commands,
) {
    let stage = &scene.stage;
    let rig = match stage.rig {
        Rig::Bright => Lighting::default(),
        Rig::Dark => Lighting {
            key: 110.0,
            fill: 26.0,
            backdrop: Color::srgb_u8(5, 6, 8),
            ..default()
        },
    };
    // Around as much of the room as is worth a shadow from here.
    let reach = (0.9 * camera::room_radius(&scene)).min(2.2 * scene.camera.distance.max(1.5));
    *lighting = Lighting {
        key: rig.key * stage.key,
        key_color: Srgba::from_u8_array_no_alpha(stage.key_color.0).into(),
        key_bearing: [stage.key_yaw, stage.key_pitch],
        fill: rig.fill * stage.fill,
        shadows: Lighting::shadows_around(camera::standoff(&scene), reach),
        ..rig
    };

    let wanted = Some((
        stage.rig,
        scene.layout,
        scene.roots,
        scene.side_by_side,
        stage.key,
    ));
    if std::mem::replace(&mut *lit, wanted) == wanted {
        return;
    }
    lamps
        .iter()
        .for_each(|lamp| commands.entity(lamp).despawn());
    let is_level = scene.layout == Layout::Level;
    for bay in scene
        .rooms()
        .flat_map(|room| room.bays().take(LIT_BAYS))
        .filter(|_| stage.rig == Rig::Dark)
    {
        let work_lamp = SpotLight {
            color: Color::srgb(1.0, 0.985, 0.96),
            intensity: 1_850_000.0 * stage.key,
            range: 16.0,
            inner_angle: 0.2,
            outer_angle: if is_level { 1.0 } else { 0.56 },
            shadow_maps_enabled: scene.roots == 1,
            ..default()
        };
        let above = Transform::from_translation(bay + Vec3::new(-0.3, 6.5, 1.6));
        commands.spawn((
            Lamp,
            work_lamp,
            above.looking_at(bay + Vec3::Z * 0.3, Vec3::NEG_Z),
        ));
        if is_level {
            continue;
        }
        let signal = PointLight {
            color: Color::srgb(1.0, 0.1, 0.08),
            intensity: 250.0,
            range: 2.5,
            ..default()
        };
        commands.spawn((
            Lamp,
            signal,
            Transform::from_translation(bay + SOURCE + SIGNAL_LAMP + Vec3::Z * 0.2),
        ));
    }
}
