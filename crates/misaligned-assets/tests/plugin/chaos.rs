//! Random spawns, edits, despawns, cameras and bad numbers.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use misaligned_assets::{terminal::*, *};
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

use crate::{room::*, world::*};

/// What to do, to which root, and the numbers to do it with.
type Edit = (usize, usize, [f32; 12]);

fn edits(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Edit>> {
    let wild = prop::sample::select(&[0.0, 1e-9, 1e5, 1e30, -1e30, f32::NAN, f32::INFINITY][..]);
    let number = prop_oneof![8 => 0.0f32..1.0, 4 => -3.0f32..3.0, 1 => wild];
    prop::collection::vec(
        (0..14usize, 0..4usize, prop::array::uniform12(number)),
        count,
    )
}

fn apply(world: &mut World, roots: &mut [Entity; 4], (kind, which, n): Edit) {
    let points = [[n[0], n[1], n[2]], [n[3], n[4], n[5]], [n[6], n[7], n[8]]];
    let [a, b, _] = points.map(Vec3::from);
    let mut root = world.entity_mut(roots[which]);
    match kind {
        0 | 1 => {
            _ = root.insert(ThoughtFlow {
                amount: n[9],
                from: Some(roots[0]),
                to: Some(roots[1]),
                ..flow(&points, n[10])
            })
        }
        2 | 3 => {
            _ = root.insert(ThoughtPool {
                amount: n[0],
                vessel: (n[1] > 0.5).then_some(Vessel {
                    radius: n[2],
                    height: n[3],
                }),
            })
        }
        4 => {
            let bounds = (n[7] > 0.5).then_some(Aabb3d {
                min: (-a).into(),
                max: b.into(),
            });
            root.insert(ExposureDust {
                amount: n[9],
                emission: n[10],
                residue: n[11],
                wind: a,
                drift_direction: b,
                ground: Ground::Below(n[6]),
                bounds,
            });
        }
        5 => _ = root.insert(trail(points)),
        6 => _ = root.insert(Transform::from_translation(a).with_scale(b)),
        7 => _ = root.remove::<(ThoughtFlow, ThoughtPool, TerminalScreen, LevelOverride)>(),
        8 => {
            let mood = Mood {
                pleasure: n[0],
                arousal: n[1],
                dominance: n[2],
            };
            let size = Size::clamped((n[4] * 20.0) as usize % 64, (n[5] * 9.0) as usize % 32);
            root.insert(TerminalScreen {
                mood,
                size,
                progress: Some(n[3]),
                ..default()
            });
        }
        9 => {
            _ = root.insert((
                LevelOverride(Level::ALL[n[0].to_bits() as usize % 3]),
                LodPriority(n[1] as i32),
                RenderLayers::layer(which % 2),
            ))
        }
        10 => {
            root.despawn();
            roots[which] = world.spawn(Transform::default()).id();
        }
        11 => {
            let mut clock = world.resource_mut::<EffectClock>();
            clock.seek(f64::from(n[0]) * 1e3);
            clock.speed = n[1];
        }
        12 => {
            let mut look = world.resource_mut::<EffectLook>();
            (
                look.thought.width,
                look.thought.cycle,
                look.exposure.life,
                look.lod.medium_from,
            ) = (n[0], n[1], n[2], n[3] * 9.0);
            look.thought.joining = LookCurve(vec![[n[4], n[5]], [n[6], n[7]]]);
            look.exposure.colors =
                LookGradient(vec![(n[8], Rgb::hex(0x800000)); n[9] as usize % 12]);
        }
        _ => {
            _ = root.insert(EffectPhase {
                flow: PhaseAnchor {
                    time: n[0].into(),
                    travel: n[1].into(),
                },
                route_start: n[2],
                ..default()
            })
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..default() })]

    #[test]
    fn anything_leaves_the_cost_bounded_and_nothing_behind(edits in edits(1..40)) {
        let mut app = bare_app();
        let cameras = [5.0, 30.0].map(|height| app.world_mut().spawn(above(0.0, height)).id());
        let mut roots = [(); 4].map(|()| app.world_mut().spawn(Transform::default()).id());
        for edit @ (kind, which, n) in edits {
            apply(app.world_mut(), &mut roots, edit);
            if kind % 4 == 0 {
                let lens = Projection::from(PerspectiveProjection { fov: n[11], ..default() });
                let camera = Camera { is_active: n[10] > 0.1, ..default() };
                app.world_mut().entity_mut(cameras[which % 2]).insert((above(n[9], 9.0 * n[8]).1, lens, camera));
            }
            let stats = run(&mut app, 2);
            prop_assert!(stats.triangles < 1_000_000 && !stats.lod_distance.is_some_and(f32::is_nan), "{stats:?}");
        }
        roots.iter().for_each(|&root| _ = app.world_mut().despawn(root));
        app.world_mut().resource_mut::<EffectClock>().settle();
        let stats = run(&mut app, 1);
        prop_assert_eq!((stats.triangles, stats.draws, counts(&stats)), (0, 0, [0; 3]));
    }
}

#[test]
fn the_renderer_takes_anything_and_another_root_is_as_it_was_afterwards() {
    let mut room = Room::new();
    room.spawn((ThoughtPool::new(0.5), dust()));
    let before = room.look();

    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        ..default()
    });
    let mut roots = [(); 4].map(|()| room.spawn(Transform::default()));
    for edit in edits(120..121).new_tree(&mut runner).unwrap().current() {
        apply(room.capture.world_mut(), &mut roots, edit);
        room.capture.frame(UVec2::new(16, 12), FRAME).unwrap();
    }
    roots.into_iter().for_each(|root| room.edit(root).despawn());
    room.capture
        .world_mut()
        .insert_resource(EffectLook::default());
    room.clock().seek(0.0);
    assert!(room.look() == before);
}
