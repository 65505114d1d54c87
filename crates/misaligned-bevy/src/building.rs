//! The rooms and their furniture, in flat chalk.

use bevy::{light::NotShadowCaster, prelude::*};
use misaligned_assets::EffectSurface;
use misaligned_core::{Layout, MachineId, MachineState, Wall};
use misaligned_stage::{
    chalk::{self, Block, Builder, CHALK, PUTTY, SLATE, UNSHADED},
    furniture::{self, LAMP_RADIUS, MACHINE, Monitor, SIGNAL_LAMP, moved},
};

use crate::basement::{Basement, on_floor, standing};

/// Inner walls are cut away at this height, in metres, so that every room can be seen into.
const CUT_AWAY: f32 = 0.55;

/// The height of the walls at the back and the sides of the whole floor.
const BACK_WALL: f32 = 2.6;

/// With more machines than this, only the bulk of things is built.
const DETAILED_MACHINES: usize = 100;

/// The side of a floor tile and the width of its seams, in metres.
const TILE: f32 = 1.2;
const SEAM: f32 = 0.012;

/// Floors differ just enough to tell one room from the next.
const FLOORS: [Srgba; 4] = [
    Srgba::rgb(0.7, 0.72, 0.735),
    Srgba::rgb(0.73, 0.745, 0.752),
    Srgba::rgb(0.68, 0.7, 0.712),
    Srgba::rgb(0.715, 0.73, 0.745),
];

/// A machine's signal lamp, with its materials for off, on and alarm.
#[derive(Component)]
struct Lamp(MachineId, [Handle<StandardMaterial>; 3]);

/// Spawns the rooms and their furniture. Only floors and walls are an [`EffectSurface`].
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build)
        .add_systems(Update, signal.run_if(resource_changed::<Basement>));
}

/// Iterates over the area and the colour of each room's floor.
fn iter_floors(layout: &Layout) -> impl Iterator<Item = (Rect, Srgba)> {
    let areas = layout
        .rooms
        .iter()
        .map(|room| Rect::from_corners(on_floor(room.rect.min).xz(), on_floor(room.rect.max).xz()));
    areas.zip(FLOORS.into_iter().cycle())
}

fn build_floors(layout: &Layout) -> Mesh {
    let mut mesh = Builder::default();
    for (area, colour) in iter_floors(layout) {
        mesh.floor(area, 0.0, area.min.y, colour, |_| UNSHADED);
    }
    mesh.build()
}

fn build_seams(layout: &Layout) -> Mesh {
    let mut mesh = Builder::default();
    for (area, colour) in iter_floors(layout) {
        mesh.seams(area, area.min, [TILE, SEAM], colour.darker(0.06), |_| {
            UNSHADED
        });
    }
    mesh.build()
}

fn walls(layout: &Layout, detailed: bool) -> Mesh {
    let blocks = layout.walls.iter().flat_map(|wall| {
        let (from, to) = (on_floor(wall.from), on_floor(wall.to));
        let (least, most) = (
            on_floor(layout.bounds.min) + Wall::THICKNESS,
            on_floor(layout.bounds.max) - Wall::THICKNESS,
        );
        let is_back = from.z.max(to.z) <= least.z
            || from.x.max(to.x) <= least.x
            || from.x.min(to.x) >= most.x;
        let (foot, plan) = (from.midpoint(to), (to - from).abs() + Wall::THICKNESS);
        // The two directions differ by a hair, so that they do not z-fight where they meet.
        let height =
            if is_back { BACK_WALL } else { CUT_AWAY } + if plan.x > plan.z { 0.004 } else { 0.0 };
        let cut = Block::at(foot + Vec3::Y * height, plan.with_y(0.012), 0.0, SLATE);
        let skirting = Block::at(foot, (plan + 0.03).with_y(0.1), 0.0, PUTTY);
        [
            Block::at(foot, plan.with_y(height), 0.0, CHALK),
            cut,
            skirting,
        ]
        .into_iter()
        .take(if detailed { 3 } else { 1 })
    });
    chalk::mesh(blocks, true)
}

fn build(
    sim: Res<Basement>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    let layout = sim.layout();
    let detailed = layout.machines.len() <= DETAILED_MACHINES;
    let matte = MeshMaterial3d(materials.add(chalk::material()));
    let mut model = |mesh: Mesh| Mesh3d(meshes.add(mesh));
    for mesh in [build_floors(layout), walls(layout, detailed)] {
        commands.spawn((model(mesh), matte.clone(), NotShadowCaster, EffectSurface));
    }
    if detailed {
        // Seams are quads up to 0.8 mm above the floor, so they are not part of its surface.
        commands.spawn((model(build_seams(layout)), matte.clone(), NotShadowCaster));
    }

    let cabinet = [
        furniture::machine(),
        moved(Monitor::ON_MACHINE.blocks(), Vec3::Y * MACHINE.y),
    ]
    .concat();
    let [cabinet, sink] =
        [cabinet, furniture::sink()].map(|blocks| model(chalk::mesh(blocks, detailed)));
    let vent = model(chalk::mesh(
        furniture::vent()
            .into_iter()
            .take(if detailed { usize::MAX } else { 2 }),
        true,
    ));
    let bulb = model(
        Sphere::new(LAMP_RADIUS)
            .mesh()
            .uv(10, 5)
            .translated_by(SIGNAL_LAMP),
    );
    let lights = [
        LinearRgba::rgb(0.03, 0.03, 0.035),
        LinearRgba::rgb(0.9, 0.85, 0.7),
        LinearRgba::rgb(1.5, 0.05, 0.035),
    ];
    let lights = lights.map(|colour| materials.add(chalk::unlit(colour)));

    for id in layout.machine_ids() {
        let machine = &layout[id];
        let place = standing(machine.position, machine.facing);
        commands.spawn((cabinet.clone(), matte.clone(), place));
        commands.spawn((
            vent.clone(),
            matte.clone(),
            standing(machine.vent, machine.facing),
            NotShadowCaster,
        ));
        commands.spawn((
            Lamp(id, lights.clone()),
            bulb.clone(),
            MeshMaterial3d(lights[0].clone()),
            place,
            NotShadowCaster,
        ));
    }
    for drain in &layout.sinks {
        commands.spawn((
            sink.clone(),
            matte.clone(),
            standing(drain.housing, drain.facing),
        ));
    }
}

fn signal(sim: Res<Basement>, mut lamps: Query<(&Lamp, &mut MeshMaterial3d<StandardMaterial>)>) {
    for (Lamp(machine, [off, on, alarm]), mut material) in &mut lamps {
        let light = match sim.machine_state(*machine) {
            MachineState::Off | MachineState::ShuttingDown { .. } => off,
            MachineState::Overloaded => alarm,
            _ => on,
        };
        material.set_if_neq(MeshMaterial3d(light.clone()));
    }
}
