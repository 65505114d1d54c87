//! Real renders under the cameras that games have.

use bevy::{
    anti_alias::taa::TemporalAntiAliasing,
    camera::{Hdr, Viewport, visibility::RenderLayers},
    core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass},
    prelude::*,
    render::{render_asset::RenderAssetBytesPerFrame, view::NoIndirectDrawing},
};
use misaligned_assets::*;
use misaligned_capture::{Capture, RgbImage};

use crate::{room::*, world::*};

type Fit = fn(&mut EntityWorldMut);

fn fog() -> DistanceFog {
    DistanceFog {
        falloff: FogFalloff::Exponential { density: 0.05 },
        ..default()
    }
}

/// Checks that every kind of mesh draws under each camera.
fn draws_under(cameras: &[Fit]) {
    let mut room = Room::new();
    let glass = Mesh3d(
        room.capture
            .world_mut()
            .add_asset(Plane3d::new(Vec3::Y, Vec2::splat(0.3))),
    );
    for (index, fit) in cameras.iter().enumerate() {
        let old = room.camera;
        room.edit(old).despawn();
        let camera = room.spawn((above(0.0, 5.0), Capture::camera()));
        room.camera = camera;
        fit(&mut room.edit(camera));
        let bare = room.look();
        let roots = room.furnish();
        let slugs = room.spawn(flow(&[[-2.0, 0.0, 0.2], [2.0, 0.0, 0.2]], 0.1));
        let far = room.spawn((
            ThoughtPool::new(0.1),
            flow(&[[0.0; 3], [0.0, 0.0, -2.0]], 0.9),
            Transform::from_xyz(2.4, 0.0, 0.2),
            LevelOverride(Level::Far),
        ));
        let screen = room.spawn((
            TerminalScreen::default(),
            glass.clone(),
            Transform::from_xyz(-2.3, 0.1, -1.7),
        ));
        let picture = room.look();
        assert!(shows_both(&picture, &bare), "camera {index}");
        assert!(
            changed(&picture, &bare, 4..20, 0..16) > 100,
            "the screen under camera {index}"
        );
        assert!(
            changed(&picture, &bare, 140..160, 25..70) > 100,
            "the far root under camera {index}"
        );
        for root in roots.into_iter().chain([slugs, far, screen]) {
            room.edit(root).despawn();
        }
    }
}

#[test]
fn the_effects_draw_with_msaa_hdr_fog_and_prepasses() {
    draws_under(&[
        |camera| _ = camera.insert((Hdr, DepthPrepass, fog())),
        |camera| _ = camera.insert((NormalPrepass, DepthPrepass, MotionVectorPrepass)),
    ]);
}

#[test]
fn the_effects_draw_with_gpu_culling() {
    draws_under(&[
        |camera| _ = camera.remove::<NoIndirectDrawing>(),
        |camera| _ = camera.insert(DepthPrepass).remove::<NoIndirectDrawing>(),
    ]);
}

#[test]
fn the_effects_draw_deferred_and_with_taa() {
    draws_under(&[
        |camera| _ = camera.insert((Msaa::Off, DepthPrepass, DeferredPrepass)),
        |camera| _ = camera.insert((Msaa::Off, Hdr, TemporalAntiAliasing::default())),
        |camera| {
            _ = camera.insert((
                Msaa::Off,
                Hdr,
                TemporalAntiAliasing::default(),
                DeferredPrepass,
                fog(),
            ))
        },
        |camera| _ = camera.insert((Msaa::Off, NormalPrepass)),
    ]);
}

/// Depth from any other pose would hide the liquid, or cut its shape out of the floor.
#[test]
fn a_depth_prepass_follows_the_moving_liquid() {
    let mut room = Room::new();
    room.furnish();
    room.spawn(flow(&[[-2.0, 0.0, 0.2], [2.0, 0.0, 0.2]], 0.1));
    let camera = room.camera;
    for seconds in [1.0, 4.0] {
        room.clock().seek(seconds);
        room.edit(camera).remove::<DepthPrepass>();
        let plain = room.look();
        room.edit(camera).insert(DepthPrepass);
        // Where a flow crosses its pool, a tie in depth can go either way.
        assert!(differing(&room.look(), &plain) <= 2);
    }
}

#[test]
fn each_half_of_a_split_screen_shows_its_own_layers_and_no_camera_is_no_fault() {
    let mut room = Room::new();
    let half = |order: isize| {
        let viewport = Viewport {
            physical_position: UVec2::X * 80 * order as u32,
            physical_size: UVec2::new(80, 120),
            ..default()
        };
        (
            Camera {
                order,
                viewport: Some(viewport),
                ..default()
            },
            RenderLayers::layer(0).with(1 + order as usize),
        )
    };
    let (left, right) = (
        room.camera,
        room.spawn((above(0.0, 5.0), Capture::camera())),
    );
    room.capture.frame(SIZE, FRAME).unwrap();
    room.edit(left).insert(half(0));
    room.edit(right).insert(half(1));
    let bare = room.capture.frame(SIZE, FRAME).unwrap();
    room.spawn((
        ThoughtPool::new(0.8),
        Transform::from_xyz(0.0, 0.0, 1.2),
        RenderLayers::layer(1),
        SnapInputs,
    ));
    room.spawn((
        ExposureDust {
            amount: 0.0,
            ..dust()
        },
        Transform::from_xyz(-1.0, 0.0, -1.2),
        RenderLayers::layer(2),
        SnapInputs,
    ));
    let picture = room.capture.frame(SIZE, FRAME).unwrap();
    let quarters = [(0, 0), (80, 0), (0, 66), (80, 66)]
        .map(|(x, y)| changed(&picture, &bare, x..x + 80, y..y + 54));
    assert!(matches!(quarters, [0, (200..), (200..), 0]), "{quarters:?}");

    [left, right]
        .into_iter()
        .for_each(|camera| room.edit(camera).despawn());
    room.capture.frame(SIZE, FRAME).unwrap();
}

#[test]
fn effects_show_beyond_the_far_plane_as_the_floor_does() {
    let mut room = Room::new();
    room.furnish();
    let (usual, camera) = (room.look(), room.camera);
    room.edit(camera)
        .insert(Projection::from(PerspectiveProjection {
            far: 2.0,
            ..default()
        }));
    assert_eq!(differing(&room.look(), &usual), 0);
}

#[test]
fn a_game_that_rations_uploads_gets_every_effect_in_the_end() {
    let mut room = Room::new();
    room.furnish();
    let usual = room.look();
    let world = room.capture.world_mut();
    world.insert_resource(RenderAssetBytesPerFrame::new(50_000));
    // A new bake of the same shape, with meshes to upload.
    world.resource_mut::<EffectLook>().thought.sheet.tension += 1e-4;
    room.look();
    (0..16).for_each(|_| room.capture.step(default()).unwrap());
    assert!(differing(&room.look(), &usual) <= 2);
}

#[test]
fn a_mirror_camera_shows_the_mirror_image() {
    let mut room = Room::new();
    let bare = room.look();
    room.furnish();
    room.spawn_screen(Vec3::new(-2.3, 0.1, -1.7));
    let usual = room.look();
    let mirrored_transform = above(0.0, 5.0).1.with_scale(Vec3::new(-1.0, 1.0, 1.0));
    room.edit(room.camera)
        .insert(mirrored_transform)
        .get_mut::<Camera>()
        .unwrap()
        .invert_culling = true;
    let mirrored = room.look();
    let flipped = RgbImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        *mirrored.get_pixel(SIZE.x - 1 - x, y)
    });
    // Multisampling is not symmetric, so edges differ.
    let (error, effects) = (distance(&flipped, &usual), distance(&usual, &bare));
    assert!(error * 6 < effects, "{error} of {effects}");
    assert!(changed(&flipped, &bare, 4..20, 0..16) > 100, "the screen");
}

#[test]
fn a_viewport_of_zero_width_is_no_error() {
    let mut room = Room::new();
    room.furnish();
    let usual = room.look();
    let viewport = Viewport {
        physical_size: UVec2::new(0, 8),
        ..default()
    };
    room.edit(room.camera).get_mut::<Camera>().unwrap().viewport = Some(viewport);
    (0..2).for_each(|_| room.capture.step(default()).unwrap());
    room.edit(room.camera).get_mut::<Camera>().unwrap().viewport = None;
    assert!(room.look() == usual);
}
