//! Maps the Sim's named readouts to the plugin's components. It only ever reads the Sim.

use bevy::prelude::*;
use misaligned_assets::{
    terminal::{Ambient, AmbientScene, Content, Layer, Mood, Palette, Size, Stack},
    *,
};
use misaligned_core::{Extent, MachineId, MachineState, PersonId, RouteId, Sim, SinkId, Wall};
use misaligned_stage::furniture::{MACHINE, Monitor, VENT_HEIGHT};

use crate::basement::{Basement, on_floor, standing};

/// The draught that carries dust along a drift, in metres a second.
const DRAUGHT: f32 = 0.48;

/// The `amount` of the burst from a machine that becomes overloaded.
const OVERLOAD_BURST_AMOUNT: f32 = 0.9;

/// The height of that burst above the machine's vent, in metres.
const OVERLOAD_BURST_HEIGHT: f32 = 0.15;

/// The readout that an effect root shows. Despawn them all, and they come back as they were.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    /// `queue`, as a pool.
    Queue(MachineId),
    /// `sink`, as a pool.
    Sink(SinkId),
    /// `work_in_flight` and `work_extent`, as a flow.
    WorkInFlight(RouteId),
    /// `exposure_amount`, `emission` and `residue`, as dust.
    Exposure(MachineId),
    /// `carrier_trail`, as scuffs.
    CarrierTrail(PersonId),
    /// `machine_state`, on a monitor.
    MachineState(MachineId),
}

impl Shows {
    /// Returns the machine whose work this root shows, or `None` if the root is not liquid.
    ///
    /// For a sink, that is the machine with the fullest route to it, if any of them holds work.
    pub fn find_liquid_machine(self, sim: &Sim) -> Option<MachineId> {
        let layout = sim.layout();
        match self {
            Self::Queue(machine) => Some(machine),
            Self::WorkInFlight(route) => Some(layout[route].machine),
            Self::Sink(sink) => layout
                .route_ids()
                .filter(|&route| layout[route].sink == sink)
                .map(|route| (sim.work_in_flight(route).amount, layout[route].machine))
                .filter(|&(amount, _)| amount > 0.0)
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, machine)| machine),
            Self::Exposure(_) | Self::CarrierTrail(_) | Self::MachineState(_) => None,
        }
    }
}

/// Adds the effects plugin, and keeps its roots in step with the [`Basement`].
pub fn plugin(app: &mut App) {
    let has_news = resource_changed::<Basement>.or_else(any_match_filter::<Added<Shows>>);
    app.add_plugins(MaterialEffectsPlugin).add_systems(
        Update,
        (
            spawn.run_if(not(any_with_component::<Shows>)),
            (thought, exposure, screens).run_if(has_news),
        )
            .chain(),
    );
    app.add_systems(FixedPostUpdate, trigger_overload_bursts);
}

fn spawn(sim: Res<Basement>, meshes: Option<ResMut<Assets<Mesh>>>, mut commands: Commands) {
    let layout = sim.layout();
    let at = |point| Transform::from_translation(on_floor(point));
    let mut pool = |shows, point| {
        commands
            .spawn((shows, ThoughtPool::default(), at(point)))
            .id()
    };
    let queues: Vec<Entity> = layout
        .machine_ids()
        .map(|id| pool(Shows::Queue(id), layout[id].queue_pool))
        .collect();
    let sinks: Vec<Entity> = layout
        .sink_ids()
        .map(|id| pool(Shows::Sink(id), layout[id].pool))
        .collect();

    for id in layout.route_ids() {
        let route = &layout[id];
        let flow = ThoughtFlow {
            route: route.points.iter().copied().map(on_floor).collect(),
            from: Some(queues[route.machine.0]),
            to: Some(sinks[route.sink.0]),
            ..default()
        };
        commands.spawn((
            Shows::WorkInFlight(id),
            flow,
            get_flow_extent(&sim, id),
            EffectSeed(id.0 as u64),
        ));
    }
    for id in layout.person_ids() {
        commands.spawn((Shows::CarrierTrail(id), ExposureTrail::default()));
    }

    let glass = meshes
        .map(|mut meshes| meshes.add(Rectangle::from_size(Monitor::ON_MACHINE.0)))
        .unwrap_or_default();
    for id in layout.machine_ids() {
        let (machine, room) = (&layout[id], layout[layout[id].room].rect);
        let inset = Vec3::new(1.0, 0.0, 1.0) * Wall::THICKNESS;
        let dust = ExposureDust {
            wind: on_floor(machine.drift) * DRAUGHT,
            drift_direction: on_floor(machine.drift),
            ground: Ground::Below(VENT_HEIGHT),
            // Inner walls are drawn only 0.55 m high, so their surfaces do not contain the dust.
            bounds: Some(Aabb3d::from_min_max(
                on_floor(room.min) + inset - Vec3::Y,
                on_floor(room.max) - inset + Vec3::Y * 9.0,
            )),
            ..default()
        };
        let vent = on_floor(machine.vent) + Vec3::Y * VENT_HEIGHT;
        // A click passes through dust to the liquid behind it.
        commands.spawn((
            Shows::Exposure(id),
            dust,
            Transform::from_translation(vent),
            Pickable::IGNORE,
        ));

        let on_top = Transform::from_translation(Vec3::Y * MACHINE.y + Monitor::ON_MACHINE.glass());
        let place = standing(machine.position, machine.facing) * on_top;
        commands.spawn((
            Shows::MachineState(id),
            TerminalScreen::default(),
            Shown::default(),
            Mesh3d(glass.clone()),
            place,
        ));
    }
}

fn get_flow_extent(sim: &Sim, route: RouteId) -> FlowExtent {
    let Extent { start, end } = sim.work_extent(route);
    FlowExtent { start, end }
}

fn thought(
    sim: Res<Basement>,
    mut pools: Query<(&Shows, &mut ThoughtPool)>,
    mut flows: Query<(&Shows, &mut ThoughtFlow, &mut FlowExtent)>,
) {
    for (&shows, mut pool) in &mut pools {
        match shows {
            Shows::Queue(machine) => pool.amount = sim.queue(machine).share,
            Shows::Sink(sink) => pool.amount = sim.sink(sink).share,
            _ => {}
        }
    }
    for (&shows, mut flow, mut extent) in &mut flows {
        if let Shows::WorkInFlight(route) = shows {
            let work = sim.work_in_flight(route);
            (flow.amount, flow.rate) = (work.amount, work.rate);
            extent.set_if_neq(get_flow_extent(&sim, route));
        }
    }
}

fn exposure(
    sim: Res<Basement>,
    mut sources: Query<(&Shows, &mut ExposureDust)>,
    mut trails: Query<(&Shows, &mut ExposureTrail)>,
) {
    for (&shows, mut dust) in &mut sources {
        if let Shows::Exposure(machine) = shows {
            dust.amount = sim.exposure_amount(machine).share;
            dust.emission = sim.emission(machine).share;
            dust.residue = sim.residue(machine).share;
        }
    }
    for (&shows, mut trail) in &mut trails {
        if let Shows::CarrierTrail(person) = shows {
            let points = sim.carrier_trail(person);
            trail.points.clear();
            trail.points.extend(points.map(|point| TrailPoint {
                position: on_floor(point.position),
                strength: point.strength,
            }));
        }
    }
}

/// Which machines were overloaded at `tick`, by machine index.
#[derive(Default)]
struct OverloadSnapshot {
    tick: u64,
    is_overloaded: Vec<bool>,
}

/// Triggers a burst for each machine that is overloaded, and was not at the previous tick.
///
/// Without a snapshot of that tick, as at start-up or after a load, it only takes a new snapshot.
fn trigger_overload_bursts(
    sim: Res<Basement>,
    mut snapshot: Local<OverloadSnapshot>,
    mut commands: Commands,
) {
    let layout = sim.layout();
    let is_consecutive =
        snapshot.tick + 1 == sim.tick() && snapshot.is_overloaded.len() == layout.machines.len();
    snapshot.tick = sim.tick();
    snapshot.is_overloaded.resize(layout.machines.len(), false);
    for id in layout.machine_ids() {
        let is_overloaded = sim.machine_state(id) == MachineState::Overloaded;
        let was_overloaded = std::mem::replace(&mut snapshot.is_overloaded[id.0], is_overloaded);
        if is_consecutive && is_overloaded && !was_overloaded {
            commands.trigger(ExposureBurst {
                position: on_floor(layout[id].vent) + Vec3::Y * OVERLOAD_BURST_HEIGHT,
                amount: OVERLOAD_BURST_AMOUNT,
                wind: on_floor(layout[id].drift) * DRAUGHT,
                ..default()
            });
        }
    }
}

/// The readouts that a monitor was last set from: its state, its throttle and its queue in tenths.
#[derive(Component, Default, PartialEq)]
struct Shown(Option<(MachineState, u8, usize)>);

fn screens(
    sim: Res<Basement>,
    mut monitors: Query<(&Shows, &mut TerminalScreen, &mut Shown)>,
) -> Result {
    for (&shows, mut screen, mut shown) in &mut monitors {
        let Shows::MachineState(machine) = shows else {
            continue;
        };
        let (state, tenths) = (
            sim.machine_state(machine),
            (sim.queue(machine).share * 10.0).round() as usize,
        );
        if shown.set_if_neq(Shown(Some((state, sim.throttle(machine).0, tenths)))) {
            *screen = monitor(&sim, machine, state, tenths)?;
        }
    }
    Ok(())
}

/// What a machine's monitor shows in each state.
fn monitor(
    sim: &Sim,
    machine: MachineId,
    state: MachineState,
    tenths: usize,
) -> Result<TerminalScreen> {
    let throttle = sim.throttle(machine);
    let layer = |id: &str, opacity| Layer::named(id).map(|layer| Layer { opacity, ..layer });
    let text = layer("content", 1.0)?;
    let calm = Mood {
        arousal: -0.6,
        ..default()
    };
    let (layers, palette, mood, progress) = match state {
        MachineState::Idle => (
            vec![layer("starfield", 1.0)?, text],
            Palette::Rosedust,
            calm,
            None,
        ),
        MachineState::Working => {
            let mood = Mood {
                pleasure: 0.5,
                arousal: 2.0 * throttle.share() - 1.0,
                dominance: 0.3,
            };
            (
                vec![layer("plasma", 0.3)?, text],
                Palette::Rosedust,
                mood,
                None,
            )
        }
        MachineState::Overloaded => {
            let mood = Mood {
                pleasure: -0.8,
                arousal: 1.0,
                dominance: -0.6,
            };
            let mut strain = layer("overflow", 1.0)?;
            strain.timing.repeat = strain.effect.length().unwrap_or_default();
            (
                vec![layer("fire", 0.9)?, text, strain],
                Palette::Nerv,
                mood,
                None,
            )
        }
        MachineState::ShuttingDown { progress } => (
            vec![text, layer("dissolution", 1.0)?],
            Palette::Rosedust,
            calm,
            Some(progress),
        ),
        MachineState::Booting { progress } => (
            vec![text, layer("shelling", 1.0)?],
            Palette::Rosedust,
            default(),
            Some(progress),
        ),
        MachineState::Off => (Vec::new(), Palette::Rosedust, calm, None),
    };
    let scene = if state == MachineState::Idle {
        AmbientScene::Starfield
    } else {
        AmbientScene::Off
    };
    let name = sim.layout()[machine].name.to_uppercase();
    let queue = "█".repeat(tenths) + &"░".repeat(10 - tenths);
    Ok(TerminalScreen {
        size: Size::clamped(24, 8),
        stack: Stack {
            palette,
            ambient: Ambient { scene, ..default() },
            ..Stack::new(layers)
        },
        mood,
        content: Content::from_text(&format!(
            "{name}\n{}\n\nTHROTTLE {:3}%\nQUEUE    {queue}",
            state_name(state).to_uppercase(),
            throttle.0
        )),
        progress,
        activity: 0,
    })
}

/// What the player calls a state.
pub fn state_name(state: MachineState) -> &'static str {
    match state {
        MachineState::Idle => "idle",
        MachineState::Working => "working",
        MachineState::Overloaded => "overloaded",
        MachineState::ShuttingDown { .. } => "shutting down",
        MachineState::Off => "off",
        MachineState::Booting { .. } => "booting",
    }
}
