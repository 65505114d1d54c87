//! The people, as figures that walk smoothly between the Sim's ticks.

use std::f32::consts::TAU;

use bevy::prelude::*;
use misaligned_core::PersonId;
use misaligned_stage::chalk::{self, Block, CHALK, PUTTY, SLATE};

use crate::basement::{Basement, on_floor, standing};

/// The height of the hips, and the length of two steps, in metres.
const HIP: f32 = 0.8;
const STRIDE: f32 = 1.3;

/// How far a leg swings, in radians.
const SWING: f32 = 0.42;

/// How quickly a figure turns to its heading and comes to rest, for each second.
const AGILITY: f32 = 9.0;

/// With more people than this, they are built without their details.
const DETAILED_PEOPLE: usize = 60;

#[derive(Component)]
struct Figure {
    person: PersonId,
    /// Where the person was at the last two ticks.
    path: [Vec3; 2],
    walked: f32,
    /// From 0 when standing to 1 when walking.
    pace: f32,
}

/// 1 for the left leg, and −1 for the right.
#[derive(Component)]
struct Leg(f32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(FixedPostUpdate, remember)
        .add_systems(Update, walk);
}

fn spawn(
    sim: Res<Basement>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    let arm = |side: f32| Block::at([0.27 * side, 0.78, 0.0], [0.11, 0.62, 0.14], 0.05, CHALK);
    let body = [
        Block::at([0.0, 0.66, 0.0], [0.44, 0.78, 0.31], 0.1, CHALK),
        Block::at([0.0, 1.46, 0.01], [0.22, 0.26, 0.24], 0.1, PUTTY),
        Block::at([0.0, 1.56, 0.09], [0.19, 0.08, 0.1], 0.03, SLATE),
        arm(-1.0),
        arm(1.0),
    ];
    let leg = [Block::at([0.0, -HIP, 0.0], [0.15, HIP, 0.17], 0.06, SLATE)];
    let detailed = sim.layout().people.len() <= DETAILED_PEOPLE;
    let body = Mesh3d(meshes.add(chalk::mesh(body, detailed)));
    let leg = Mesh3d(meshes.add(chalk::mesh(leg, true)));
    let matte = MeshMaterial3d(materials.add(chalk::material()));

    for person in sim.layout().person_ids() {
        let pose = sim.pose(person);
        let figure = Figure {
            person,
            path: [on_floor(pose.position); 2],
            walked: 0.25 * STRIDE,
            pace: pose.walking.into(),
        };
        let mut figure = commands.spawn((
            figure,
            body.clone(),
            matte.clone(),
            standing(pose.position, pose.heading),
        ));
        for side in [1.0, -1.0].into_iter().filter(|_| detailed) {
            figure.with_child((
                Leg(side),
                leg.clone(),
                matte.clone(),
                Transform::from_xyz(0.1 * side, HIP, 0.0),
            ));
        }
    }
}

fn remember(sim: Res<Basement>, mut figures: Query<&mut Figure>) {
    for mut figure in &mut figures {
        figure.path = [figure.path[1], on_floor(sim.pose(figure.person).position)];
    }
}

fn walk(
    sim: Res<Basement>,
    (time, ticks): (Res<Time>, Res<Time<Fixed>>),
    mut figures: Query<(&mut Figure, &mut Transform)>,
    mut legs: Query<(&Leg, &ChildOf, &mut Transform), Without<Figure>>,
) {
    for (mut figure, mut transform) in &mut figures {
        let pose = sim.pose(figure.person);
        let position = figure.path[0].lerp(figure.path[1], ticks.overstep_fraction());
        figure.walked = (figure.walked + position.distance(transform.translation)) % STRIDE;
        figure
            .pace
            .smooth_nudge(&pose.walking.into(), AGILITY, time.delta_secs());
        transform.translation = position;
        transform.rotation.smooth_nudge(
            &standing(pose.position, pose.heading).rotation,
            AGILITY,
            time.delta_secs(),
        );
    }
    for (Leg(side), owner, mut transform) in &mut legs {
        if let Ok((figure, _)) = figures.get(owner.parent()) {
            transform.rotation = Quat::from_rotation_x(
                side * SWING * figure.pace * (TAU * figure.walked / STRIDE).sin(),
            );
        }
    }
}
