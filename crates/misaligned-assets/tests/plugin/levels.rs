use bevy::{
    camera::{ScalingMode, visibility::RenderLayers},
    prelude::*,
};
use misaligned_assets::*;

use crate::world::*;

fn pool_under_camera(height: f32) -> (App, Entity, Entity) {
    let mut app = bare_app();
    let pool = app.world_mut().spawn(ThoughtPool::new(0.5)).id();
    let camera = app.world_mut().spawn(above(0.0, height)).id();
    (app, pool, camera)
}

fn lod_distance(app: &mut App) -> f32 {
    run(app, 1).lod_distance.unwrap()
}

#[test]
fn a_narrow_lens_and_an_orthographic_zoom_bring_a_root_close() {
    let (mut app, _, camera) = pool_under_camera(40.0);
    let usual = lod_distance(&mut app);
    assert!((usual - 39.87).abs() < 0.02);

    let fov = 2.0 * (22.5f32.to_radians().tan() / 10.0).atan();
    app.world_mut()
        .entity_mut(camera)
        .insert(Projection::from(PerspectiveProjection { fov, ..default() }));
    assert!((lod_distance(&mut app) - usual / 10.0).abs() < 0.01);

    for (viewport_height, expected) in [(4.0, [1, 0, 0]), (12.0, [0, 1, 0]), (40.0, [0, 0, 1])] {
        let scaling_mode = ScalingMode::FixedVertical { viewport_height };
        let mut lens = Projection::from(OrthographicProjection {
            scaling_mode,
            far: 3000.0,
            ..OrthographicProjection::default_3d()
        });
        lens.update(100.0, 100.0);
        app.world_mut()
            .entity_mut(camera)
            .insert((above(0.0, 2000.0).1, lens));
        assert_eq!(counts(&run(&mut app, 60)), expected);
    }
}

#[test]
fn the_far_end_of_a_long_route_is_close_to_a_camera_that_stands_there() {
    let mut app = bare_app();
    app.world_mut()
        .spawn(flow(&[[0.0; 3], [40.0, 0.0, 0.0]], 0.1));
    let looking_back = Transform::from_xyz(42.0, 1.5, 0.0).looking_at(Vec3::X * 30.0, Vec3::Y);
    app.world_mut().spawn((Camera3d::default(), looking_back));
    let by_piece = run(&mut app, 1);
    assert_eq!(counts(&by_piece), [1, 0, 0]);

    app.insert_resource(ForcedLevel(Some(Level::Close)));
    assert!(by_piece.triangles * 2 < run(&mut app, 60).triangles);
}

#[test]
fn the_nearest_camera_on_a_roots_layers_drives_it_unless_one_is_marked() {
    let (mut app, _, main) = pool_under_camera(30.0);
    let second = app
        .world_mut()
        .spawn((above(0.0, 3.0), RenderLayers::layer(1)))
        .id();
    assert!(lod_distance(&mut app) > 29.0);
    app.world_mut().entity_mut(second).remove::<RenderLayers>();
    assert!(lod_distance(&mut app) < 3.0);
    app.world_mut().entity_mut(main).insert(LodCamera);
    assert!(lod_distance(&mut app) > 29.0);
}

#[test]
fn with_no_camera_or_out_of_view_nothing_is_drawn() {
    let (mut app, _, camera) = pool_under_camera(3.0);
    assert!(run(&mut app, 1).triangles > 0);
    app.world_mut()
        .entity_mut(camera)
        .insert(above(30.0, 3.0).1);
    assert_eq!(run(&mut app, 1).triangles, 0);
    app.world_mut().despawn(camera);
    assert_eq!(
        (run(&mut app, 1).triangles, run(&mut app, 1).lod_distance),
        (0, None)
    );
}

#[test]
fn a_forced_level_fades_in_while_paused_and_a_roots_own_wins() {
    let mut app = bare_app();
    let source = app.world_mut().spawn(dust()).id();
    app.world_mut().spawn(above(0.0, 4.0));
    let close = run(&mut app, 2).motes;
    app.world_mut().resource_mut::<EffectClock>().paused = true;
    app.insert_resource(ForcedLevel(Some(Level::Far)));

    let fade: Vec<u32> = (0..45).map(|_| run(&mut app, 1).motes).collect();
    assert!(fade[0] > close * 9 / 10 && fade[44] == 0);
    assert!(
        fade.windows(2)
            .all(|pair| pair[1] <= pair[0] && pair[0] - pair[1] < close / 10)
    );

    app.world_mut()
        .entity_mut(source)
        .insert(LevelOverride(Level::Medium));
    assert_eq!(counts(&run(&mut app, 45)), [0, 1, 0]);
}

#[test]
fn the_budget_caps_a_crowd_and_serves_priority_before_distance() {
    let mut app = bare_app();
    let mut look = app.world_mut().resource_mut::<EffectLook>();
    (look.exposure.motes, look.exposure.medium_share) = (1000, 0.1);
    (look.lod.close_motes, look.lod.medium_motes) = (1000, 250);
    app.world_mut().spawn(above(0.0, 5.0));
    let mut spawn = |amount, x| {
        app.world_mut()
            .spawn((
                ExposureDust { amount, ..dust() },
                Transform::from_xyz(x, 0.0, 0.0),
            ))
            .id()
    };
    (0..50).for_each(|index| _ = spawn(1.0, 0.01 * index as f32));
    let farthest = spawn(0.5, 1.0);

    let crowd = run(&mut app, 1);
    assert_eq!((counts(&crowd), crowd.motes), ([1, 3, 47], 1000 + 250));
    app.world_mut().entity_mut(farthest).insert(LodPriority(1));
    let served = run(&mut app, 60);
    assert_eq!((counts(&served), served.motes), ([1, 2, 48], 500 + 200));
}

#[test]
fn two_roots_do_not_trade_the_last_of_the_budget_as_the_camera_jitters() {
    let mut app = bare_app();
    app.world_mut()
        .resource_mut::<EffectLook>()
        .lod
        .close_pieces = 1;
    for x in [-1.0, 1.0] {
        app.world_mut()
            .spawn((ThoughtPool::new(0.5), Transform::from_xyz(x, 0.0, 0.0)));
    }
    let camera = app.world_mut().spawn(above(0.0, 4.0)).id();
    let first = run(&mut app, 1);
    assert_eq!(counts(&first), [1, 1, 0]);
    for frame in 0..100 {
        app.world_mut()
            .entity_mut(camera)
            .insert(above(if frame % 6 < 3 { 0.1 } else { -0.1 }, 4.0).1);
        assert_eq!(run(&mut app, 1).triangles, first.triangles);
    }
}

#[test]
fn a_camera_that_jitters_on_a_threshold_does_not_flap_the_level() {
    for threshold in [9.0, 24.0] {
        let mut app = bare_app();
        let source = app.world_mut().spawn(dust()).id();
        let camera = app.world_mut().spawn(above(0.0, threshold)).id();
        let first = run(&mut app, 2);
        let level = *app.world().get::<ShownLevel>(source).unwrap();
        for frame in 0..40 {
            let height = threshold * [0.997, 1.003][frame % 2];
            app.world_mut()
                .entity_mut(camera)
                .insert(above(0.0, height).1);
            let stats = run(&mut app, 1);
            assert_eq!(
                (stats.roots, app.world().get(source)),
                (first.roots, Some(&level))
            );
            assert!(stats.motes.abs_diff(first.motes) * 20 < first.motes);
        }
    }
}
