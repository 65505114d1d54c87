//! What the renderer keeps between frames, and how it is restored.

use bevy::{
    diagnostic::DiagnosticsStore,
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    prelude::*,
    render::{
        diagnostic::RenderDiagnosticsPlugin,
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
        renderer::RenderDevice,
    },
    world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer},
};
use misaligned_assets::*;
use serde::de::DeserializeSeed;

use crate::{room::*, world::*};

#[test]
fn a_still_frame_uploads_the_same_few_bytes_for_any_number_of_roots_and_an_edit_only_its_record() {
    let mut room = Room::new();
    let [pool, ..] = room.furnish();
    let measure_upload = |room: &mut Room| {
        room.capture.step(FRAME).unwrap();
        room.get_stats().upload_bytes
    };
    let uploads = [0, 2000].map(|added_count| {
        for index in 0..added_count {
            room.spawn((
                ThoughtPool::new(0.5),
                flow(&ROUTE, 0.5),
                dust(),
                Transform::from_xyz(100.0 + 6.0 * index as f32, 0.0, 0.0),
            ));
        }
        room.render_settled();
        (0..3).for_each(|_| _ = measure_upload(&mut room));
        measure_upload(&mut room)
    });
    assert!(
        uploads[0] == uploads[1] && (1..256).contains(&uploads[0]),
        "{uploads:?}"
    );

    room.edit(pool).insert(ThoughtPool::new(0.9));
    let added_bytes = measure_upload(&mut room) - uploads[0];
    assert!((1..256).contains(&added_bytes), "{added_bytes}");
    // The shader eases it.
    let before = room.look();
    assert_eq!(measure_upload(&mut room), uploads[0]);
    assert!(differing(&room.capture.frame(SIZE, 20 * FRAME).unwrap(), &before) > 100);
}

#[test]
fn triangles_are_counted_for_what_is_in_view() {
    let mut room = Room::new();
    // A drift is one quad. Its root is outside the view.
    let source = room.spawn((
        ExposureDust::new(0.0, 0.0, 1.0),
        Transform::from_xyz(-3.3, 0.0, 0.0),
    ));
    room.look();
    assert_eq!(room.get_stats().triangles, 2);
    room.edit(source)
        .insert(Transform::from_xyz(30.0, 0.0, 0.0));
    room.render_settled();
    assert_eq!(room.get_stats().triangles, 0);
}

#[test]
fn roots_that_are_disabled_for_a_frame_resume() {
    let mut room = Room::new();
    let bare = room.look();
    let roots = [
        room.furnish().as_slice(),
        &[room.spawn_screen(Vec3::new(-2.3, 0.1, -1.7))],
    ]
    .concat();
    let before = room.look();
    roots
        .iter()
        .for_each(|&root| _ = room.edit(root).insert(Disabled));
    assert_eq!(changed(&room.look(), &bare, 24..160, 0..120), 0);
    roots
        .iter()
        .for_each(|&root| _ = room.edit(root).remove::<Disabled>());
    assert_eq!(differing(&room.look(), &before), 0);
}

#[test]
fn the_effects_return_after_a_lost_device() {
    #[derive(Resource)]
    struct DeviceWasLost;

    let mut room = Room::new();
    room.furnish();
    room.spawn_screen(Vec3::new(-2.3, 0.1, -1.7));
    let before = room.look();
    let world = room.capture.world_mut();
    world.insert_resource(RenderErrorHandler(|_, world, _| {
        world.insert_resource(DeviceWasLost);
        RenderErrorPolicy::Recover(default())
    }));
    let lost_device = world.resource::<RenderDevice>().clone();
    lost_device.wgpu_device().destroy();
    _ = lost_device.poll(wgpu::PollType::wait_indefinitely());
    for _ in 0..10 {
        room.capture.update(default());
    }
    assert!(room.capture.world().contains_resource::<DeviceWasLost>());
    assert_eq!(differing(&room.look(), &before), 0);
}

#[test]
fn a_scene_with_every_root_type_and_linked_pools_round_trips() {
    let mut room = Room::with_plugins(|app: &mut App| _ = app.register_type::<Transform>());
    let roots = room.furnish();
    let screen = TerminalScreen::default().with_text("a \"quoted\"\nline");
    let screen_root = room.spawn((
        screen.clone(),
        EffectScale(2.0),
        EffectSeed(7),
        LevelOverride(Level::Medium),
        SnapInputs,
    ));
    let roots = [roots.as_slice(), &[screen_root]].concat();
    let mesh = Mesh3d(room.capture.world_mut().add_asset(Sphere::new(0.4)));
    room.edit(screen_root).insert(mesh.clone());
    let before = room.render_settled();
    // It has no asset path.
    room.edit(screen_root).remove::<Mesh3d>();

    let world = room.capture.world_mut();
    let registry = world.resource::<AppTypeRegistry>().clone();
    let builder = DynamicWorldBuilder::from_world(world, &registry.read())
        .extract_entities(roots.iter().copied())
        .build();
    let text = builder.serialize(&registry.read()).unwrap();
    roots.iter().for_each(|&root| _ = world.despawn(root));
    let deserializer = WorldDeserializer {
        type_registry: &registry.read(),
        load_from_path: &mut world.resource::<AssetServer>().clone(),
    };
    let scene = deserializer
        .deserialize(&mut ron::Deserializer::from_str(&text).unwrap())
        .unwrap();
    let mut entity_map = EntityHashMap::default();
    scene.write_to_world(world, &mut entity_map).unwrap();

    let restored_flow = world.get::<ThoughtFlow>(entity_map[&roots[2]]).unwrap();
    assert_eq!(
        [restored_flow.from, restored_flow.to],
        [0, 1].map(|index| Some(entity_map[&roots[index]]))
    );
    assert_eq!(world.get(entity_map[&screen_root]), Some(&screen));
    room.edit(entity_map[&screen_root]).insert(mesh);
    assert!(room.render_settled() == before);
}

#[test]
fn diagnostics_report_the_times_and_the_counts() {
    let mut room = Room::with_plugins((EffectDiagnosticsPlugin, RenderDiagnosticsPlugin));
    room.furnish();
    room.look();
    (0..6).for_each(|_| room.capture.step(default()).unwrap());
    let stats = room.get_stats();
    let world = room.capture.world();
    let get_value = |path| {
        world
            .resource::<DiagnosticsStore>()
            .get(&path)
            .unwrap()
            .value()
    };
    assert_eq!(get_value(EffectDiagnosticsPlugin::ROOTS), Some(5.0));
    assert_eq!(
        get_value(EffectDiagnosticsPlugin::MOTES),
        Some(stats.motes.into())
    );
    assert_eq!(
        get_value(EffectDiagnosticsPlugin::TRIANGLES),
        Some(stats.triangles as f64)
    );
    assert!(stats.triangles > 10_000 && stats.motes >= 9600);
    assert!(get_value(EffectDiagnosticsPlugin::CPU_TIME) > Some(0.0));
    let has_timestamps = world
        .resource::<RenderDevice>()
        .features()
        .contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);
    assert_eq!(
        get_value(EffectDiagnosticsPlugin::GPU_TIME) > Some(0.0),
        has_timestamps
    );
}

/// Saved scenes and remote protocol requests name types by these paths.
#[test]
fn reflected_types_keep_the_paths_of_the_first_release() {
    let app = bare_app();
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let paths = "
        clock::EffectClock exposure::ExposureDust exposure::Ground exposure::ExposureTrail
        exposure::TrailPoint exposure::look::ExposureLook lod::Level lod::LodPolicy lod::ForcedLevel
        lod::LevelOverride lod::LodPriority lod::ShownLevel lod::viewers::LodCamera look::EffectLook
        look::LookFile phase::EffectPhase phase::PhaseAnchor root::EffectSeed root::SnapInputs
        screen::TerminalScreen screen::look::ScreenLook stats::EffectStats stats::LevelCounts
        thought::ThoughtFlow thought::FlowDirection thought::ThoughtPool thought::Vessel
        thought::look::ThoughtLook";
    for path in paths.split_whitespace() {
        assert!(
            registry
                .get_with_type_path(&format!("misaligned_assets::{path}"))
                .is_some(),
            "{path}"
        );
    }
}

#[test]
fn a_flow_that_is_despawned_at_the_end_of_a_frame_is_still_drawn_in_it_and_then_fades() {
    #[derive(Component)]
    struct DespawnInLast;

    let despawn_marked = |roots: Query<Entity, With<DespawnInLast>>, mut commands: Commands| {
        roots
            .iter()
            .for_each(|root| commands.entity(root).despawn())
    };
    let mut room =
        Room::with_plugins(move |app: &mut App| _ = app.add_systems(Last, despawn_marked));
    let [_, _, linked_flow, ..] = room.furnish();
    room.clock().paused = true;
    let before = room.look();
    room.edit(linked_flow).insert(DespawnInLast);
    assert_eq!(
        differing(&room.capture.frame(SIZE, FRAME).unwrap(), &before),
        0
    );
    let [early, late] = [1, 90].map(|frame_count| {
        differing(
            &room.capture.frame(SIZE, frame_count * FRAME).unwrap(),
            &before,
        )
    });
    assert!(early * 3 < late, "{early} and {late} pixels differ");
}
