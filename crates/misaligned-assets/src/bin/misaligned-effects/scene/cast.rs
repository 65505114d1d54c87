//! The effect roots of each layout.

use bevy::{platform::collections::HashMap, prelude::*};
use misaligned_assets::{prelude::FlowExtent, *};
use misaligned_stage::furniture::VENT_HEIGHT;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use super::{
    Scene,
    floor_plan::BAY,
    level_roots,
    monitors::Programme,
    props::{self, LEDGE, SPOUT, TANK, VENT, VESSEL},
    readouts::{OnRoute, Role},
};
use crate::preset::{Layout, RootPhase};

/// What the roots on stage were spawned for. They are spawned anew when it changes.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Casting {
    stage: Option<(Layout, u32, bool)>,
    seed: u64,
    enabled: [bool; 2],
    phases: Vec<RootPhase>,
}

/// Names a root in the preset's phases.
#[derive(Component, Clone, Copy)]
pub struct RootNumber(pub u32);

/// How many root numbers are reserved for each bay.
fn get_root_number_stride(layout: Layout) -> u32 {
    match layout {
        Layout::Level => 32,
        _ => 16,
    }
}

/// Spawns the roots of one bay.
struct Bay<'a, 'w, 's> {
    commands: &'a mut Commands<'w, 's>,
    origin: Vec3,
    random: ChaCha8Rng,
    /// The number of the next root.
    number: u32,
    phases: &'a HashMap<u32, EffectPhase>,
    level: Option<Level>,
    /// Seeds are drawn for the roots left out too, so that the others stay the same.
    enabled: bool,
    /// The shares of the preset's amount and rate that this machine runs at.
    load: Vec2,
}

impl Bay<'_, '_, '_> {
    fn spawn(&mut self, at: Vec3, role: Role, effect: impl Bundle) -> Option<Entity> {
        let role = Role {
            amount: role.amount * self.load.x,
            rate: role.rate * self.load.y,
            ..role
        };
        let root = (
            EffectSeed(self.random.next_u64()),
            Transform::from_translation(self.origin + at),
            role,
            effect,
        );
        let number = self.number;
        self.number += 1;
        let mut root = self
            .enabled
            .then(|| self.commands.spawn((root, RootNumber(number))))?;
        if let Some(&phase) = self.phases.get(&number) {
            root.insert(phase);
        }
        if let Some(level) = self.level {
            root.insert(LevelOverride(level));
        }
        Some(root.id())
    }

    fn pool(&mut self, [x, z]: [f32; 2], role: Role) -> Option<Entity> {
        self.spawn(Vec3::new(x, 0.0, z), role, ThoughtPool::default())
    }

    fn flow(&mut self, [from, to]: [Option<Entity>; 2], route: &[[f32; 3]], role: Role) {
        let route = route.iter().copied().map(Vec3::from).collect();
        self.spawn(
            Vec3::ZERO,
            role,
            ThoughtFlow {
                route,
                from,
                to,
                ..default()
            },
        );
    }

    fn thought(&mut self, layout: Layout) {
        match layout {
            Layout::Desk => {}
            Layout::Level => self.spawn_level_thought(),
            Layout::Machine | Layout::Building => {
                let [from, to] = [Role::SOURCE, Role::SINK].map(|role| self.pool([0.0; 2], role));
                self.spawn(
                    Vec3::ZERO,
                    Role::PLAIN,
                    (
                        ThoughtFlow {
                            from,
                            to,
                            ..default()
                        },
                        OnRoute,
                    ),
                );
            }
            Layout::Gestures => {
                let tank = self.spawn(
                    TANK,
                    Role::SOURCE,
                    ThoughtPool {
                        vessel: Some(VESSEL),
                        ..default()
                    },
                );
                let shared = self.pool([0.45, 1.2], Role::SINK);
                let source = self.pool(
                    [-2.6, 0.95],
                    Role {
                        amount: 0.4,
                        ..Role::SOURCE
                    },
                );
                let (x, top, face) = (2.45, LEDGE.max.y, LEDGE.max.z);
                let on_ledge = Role {
                    amount: 0.4,
                    ..Role::SINK
                };
                let upper = self.spawn(
                    Vec3::new(x, top, face - 0.78),
                    on_ledge,
                    ThoughtPool::default(),
                );
                let thin = Role {
                    amount: 0.17,
                    rate: 0.53,
                    ..Role::PLAIN
                };
                self.flow([None, tank], &[SPOUT.into()], thin);
                self.flow(
                    [source, shared],
                    &[[-1.7, 0.0, 1.55]],
                    Role {
                        rate: 0.47,
                        ..Role::PLAIN
                    },
                );
                let climb = [[x, 0.0, 2.1], [x, 0.0, face], [x, top, face]];
                self.flow(
                    [shared, upper],
                    &climb,
                    Role {
                        amount: 1.0,
                        rate: 0.62,
                        ..Role::PLAIN
                    },
                );
                self.flow(
                    [shared, None],
                    &[[0.1, 0.0, 2.35], [-1.7, 0.0, 2.35]],
                    Role { rate: 0.2, ..thin },
                );
            }
        }
    }

    fn spawn_level_thought(&mut self) {
        let second_look = LookOverride(level_roots::SECOND_LOOK);
        let mut pools = Vec::new();
        for spec in level_roots::POOLS {
            let pool = ThoughtPool {
                vessel: spec.has_vessel.then_some(VESSEL),
                ..default()
            };
            let root = self.spawn(spec.position.into(), spec.role, pool);
            if let Some(root) = root.filter(|_| spec.has_second_look) {
                self.commands.entity(root).insert(second_look.clone());
            }
            pools.push(root);
        }
        for spec in level_roots::FLOWS {
            let flow = ThoughtFlow {
                route: spec.route.iter().copied().map(Vec3::from).collect(),
                from: spec.source_index.and_then(|index| pools[index]),
                ..default()
            };
            let Some(root) = self.spawn(Vec3::ZERO, spec.role, flow) else {
                continue;
            };
            let mut root = self.commands.entity(root);
            root.insert_if(second_look.clone(), || spec.has_second_look);
            if let Some(end) = spec.extent_end {
                root.insert(FlowExtent { start: 0.0, end });
            }
        }
    }

    fn spawn_level_exposure(&mut self) {
        for spec in level_roots::DUST_SOURCES {
            let dust = ExposureDust {
                drift_direction: spec.drift_direction,
                ..default()
            };
            self.spawn(spec.position.into(), spec.role, dust);
        }
        let positions = level_roots::TRAIL
            .iter()
            .map(|&position| self.origin + Vec3::from(position));
        let trail = ExposureTrail::new(positions, 0.0);
        self.spawn(Vec3::ZERO, Role::PLAIN, trail);
    }

    /// In a building, no two machines are alike.
    fn vary_load(&mut self, layout: Layout) {
        if layout == Layout::Building {
            let [amount, rate] = [(); 2].map(|()| self.random.next_u32() as f32 / u32::MAX as f32);
            self.load = Vec2::new(0.25.lerp(1.0, amount), 0.1.lerp(1.0, rate));
        }
    }

    fn monitors(&mut self, layout: Layout, number: u64, glass: &[Handle<Mesh>]) {
        self.enabled = true;
        for (index, ((monitor, at), glass)) in
            props::monitors(layout).into_iter().zip(glass).enumerate()
        {
            let programme = match (layout, index) {
                (Layout::Building, _) => Programme::Status {
                    machine: number,
                    load: self.load,
                },
                (_, 0) => Programme::Preset,
                (_, 1) => Programme::Rain,
                _ => Programme::Console,
            };
            self.spawn(
                at + monitor.glass(),
                Role::PLAIN,
                (programme, Mesh3d(glass.clone())),
            );
        }
    }

    fn exposure(&mut self, layout: Layout) {
        if layout == Layout::Desk {
            return;
        }
        if layout == Layout::Level {
            return self.spawn_level_exposure();
        }
        let back = self.origin.z - 0.5 * BAY.y;
        let dust = ExposureDust {
            ground: Ground::Below(VENT_HEIGHT),
            drift_direction: Vec3::new(1.0, 0.0, 0.06),
            bounds: Some(Aabb3d {
                min: Vec3A::new(-1e5, -1.0, back + 0.05),
                max: Vec3A::splat(1e5),
            }),
            ..default()
        };
        self.spawn(VENT + Vec3::Y * VENT_HEIGHT, Role::PLAIN, dust);
        if layout == Layout::Gestures {
            let path = [
                [0.7, -0.7],
                [0.1, -0.1],
                [-0.6, 0.25],
                [-1.3, 0.15],
                [-1.6, -0.6],
                [-1.55, -1.4],
            ];
            let point = |[x, z]: [f32; 2]| TrailPoint {
                position: self.origin + Vec3::new(x, 0.0, z),
                strength: 0.0,
            };
            self.spawn(
                Vec3::ZERO,
                Role::PLAIN,
                ExposureTrail {
                    points: path.map(point).into(),
                },
            );
        }
    }
}

pub(super) fn spawn(
    scene: Res<Scene>,
    mut casting: ResMut<Casting>,
    roots: Query<Entity, With<Role>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let enabled = [scene.thought.enabled, scene.exposure.enabled];
    if !casting.set_if_neq(Casting {
        stage: Some((scene.layout, scene.roots, scene.side_by_side)),
        seed: scene.seed,
        enabled,
        phases: scene.phases.clone(),
    }) {
        return;
    }
    roots
        .iter()
        .for_each(|root| commands.entity(root).despawn());
    let glass = props::monitors(scene.layout)
        .into_iter()
        .map(|(monitor, _)| meshes.add(Rectangle::from_size(monitor.0)));
    let glass: Vec<Handle<Mesh>> = glass.collect();
    let phases = scene
        .phases
        .iter()
        .map(|own| (own.root, own.phase()))
        .collect();
    let bays = scene
        .rooms()
        .flat_map(|room| (0..).zip(room.bays()).map(move |bay| (room.level, bay)));
    for (level, (index, origin)) in bays {
        let mut random = ChaCha8Rng::seed_from_u64(scene.seed);
        random.set_stream(index);
        let mut bay = Bay {
            commands: &mut commands,
            origin,
            random,
            number: index as u32 * get_root_number_stride(scene.layout),
            phases: &phases,
            level,
            enabled: enabled[0],
            load: Vec2::ONE,
        };
        bay.vary_load(scene.layout);
        bay.thought(scene.layout);
        bay.enabled = enabled[1];
        bay.vary_load(scene.layout);
        bay.exposure(scene.layout);
        bay.monitors(scene.layout, index, &glass);
    }
}
