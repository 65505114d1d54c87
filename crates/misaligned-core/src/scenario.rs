//! How games start: the Basement, and generated floors.

use std::{mem, ops::RangeInclusive};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    Layout, Percent, Sim, Work,
    layout::plan,
    sim::{Totals, dust::Dust, engine::Engine, flow::Flow, tank::Tank, walker::Walker},
};

/// Output, pump speed and throttle in percent, in the plan's order.
const BASEMENT_MACHINES: [(u64, u8, u8); plan::MACHINES.len()] = [
    (85, 90, 100), // Oracle makes more than the Old Drain can take.
    (30, 70, 100),
    (15, 58, 100),
    (12, 20, 100),
    (80, 90, 100), // Trainer is the busiest, and shares the stuffy Boiler Room with Oracle.
    (36, 45, 100),
    (45, 60, 0), // Dreamer idles until it is given some throttle.
];
/// Each sink's pace, in percent of a machine's full output.
const BASEMENT_PACES: [u64; plan::SINKS.len()] = [55, 190, 115, 60];
/// Each room's ventilation, in percent.
const BASEMENT_VENTILATION: [u8; plan::ROOMS.len()] = [3, 50, 70, 30];

/// The range of a generated room's load, in percent of a machine's full output.
const LOADS: RangeInclusive<u64> = 10..=95;
const IDLE_ONE_IN: u64 = 5;
const SECOND_ROUTE_ONE_IN: u64 = 3;
const SLOW_SINK_ONE_IN: u64 = 8;
/// The golden ratio's fraction in 32 bits. Steps of it never repeat, and neighbours land far apart.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

/// A floor was asked for with no machines, or with more than [`Sim::MAX_MACHINES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a floor holds from 1 to {max} machines, not {0}", max = Sim::MAX_MACHINES)]
pub struct MachineCountError(
    /// The number asked for.
    pub usize,
);

impl Sim {
    /// The most machines that a floor can hold.
    pub const MAX_MACHINES: usize = 20_000;

    /// The Basement: 26 × 16 m, with four rooms, seven machines, four sinks and four people.
    ///
    /// Left alone for a minute, Oracle is jammed behind the Old Drain, the Boiler Room is the most
    /// contaminated, Dreamer is idle, and the rest run well at different rates. The seed decides
    /// only where people start and when they rest.
    pub fn basement(seed: u64) -> Self {
        let layout = Layout::floor(plan::MACHINES.len(), || false);
        let engines = (layout.machines.iter().zip(BASEMENT_MACHINES))
            .map(|(machine, (output, pump, throttle))| {
                Engine::new(
                    of_full(output),
                    Percent(pump),
                    Percent(throttle),
                    machine.routes[0],
                )
            })
            .collect();
        let tanks = BASEMENT_PACES.map(|pace| Tank::new(of_full(pace))).into();
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self::start(
            layout,
            engines,
            tanks,
            &BASEMENT_VENTILATION.map(Percent),
            rng,
        )
    }

    /// A roughly square floor of exactly `count` machines.
    ///
    /// It is a grid of blocks on the Basement's plan, some of them mirrored. Every room has a
    /// load and a ventilation of its own. A few machines are idle, and a few sinks too slow.
    ///
    /// # Errors
    ///
    /// Refuses a `count` of 0 or above [`Sim::MAX_MACHINES`].
    pub fn with_machines(count: usize, seed: u64) -> Result<Self, MachineCountError> {
        if !(1..=Self::MAX_MACHINES).contains(&count) {
            return Err(MachineCountError(count));
        }
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let layout = Layout::floor(count, || one_in(&mut rng, 2));
        let first_load = rng.next_u32();
        let (least, most) = (of_full(*LOADS.start()), of_full(*LOADS.end()));

        let mut inflows = vec![Work::ZERO; layout.sinks.len()];
        let mut busy = vec![false; layout.rooms.len()];
        let mut engines = Vec::with_capacity(count);
        for machine in &layout.machines {
            let turn = GOLDEN_STEP
                .wrapping_mul(machine.room.0 as u32)
                .wrapping_add(first_load);
            let load = least + (most - least).part(turn.into(), 1 << u32::BITS);
            let output = load * percent(&mut rng, 70..=100);
            // A pump at least as fast as the output keeps the route itself from being the limit.
            let slowest = (output.0.div_ceil(of_full(1).0) as u8).max(20);
            let pump = percent(&mut rng, slowest..=100);
            // Only a machine with a busy neighbour may idle, or idle rooms would all be alike.
            let idle =
                mem::replace(&mut busy[machine.room.0], true) && one_in(&mut rng, IDLE_ONE_IN);
            let throttle = if idle { Percent(0) } else { Percent::FULL };
            let route = machine.routes[usize::from(one_in(&mut rng, SECOND_ROUTE_ONE_IN))];
            engines.push(Engine::new(output, pump, throttle, route));
            inflows[layout[route].sink.0] += output;
        }
        let tanks = (inflows.into_iter())
            .map(|inflow| {
                Tank::new(if one_in(&mut rng, SLOW_SINK_ONE_IN) {
                    inflow.part(1, 3).max(least)
                } else {
                    inflow + Work::FULL_OUTPUT * percent(&mut rng, 20..=100)
                })
            })
            .collect();
        let ventilation: Vec<_> = layout
            .room_ids()
            .map(|_| percent(&mut rng, 0..=100))
            .collect();
        Ok(Self::start(layout, engines, tanks, &ventilation, rng))
    }

    /// Routes and pools start empty, but the floor has the dust of long use.
    fn start(
        layout: Layout,
        engines: Vec<Engine>,
        tanks: Vec<Tank>,
        ventilation: &[Percent],
        mut rng: ChaCha8Rng,
    ) -> Self {
        let dust: Vec<_> = (engines.iter().zip(&layout.machines))
            .map(|(engine, at)| Dust::after_long_use(engine.emission(), ventilation[at.room.0]))
            .collect();
        let emitted = dust.iter().map(|dust| dust.air + dust.residue).sum();
        Self {
            flows: layout
                .routes
                .iter()
                .map(|route| Flow::new(route.cell_count))
                .collect(),
            walkers: layout
                .people
                .iter()
                .map(|who| Walker::new(&who.round, &mut rng))
                .collect(),
            totals: Totals {
                emitted,
                ..Totals::default()
            },
            tick: 0,
            layout,
            rng,
            engines,
            dust,
            tanks,
        }
    }
}

fn of_full(percent: u64) -> Work {
    Work::FULL_OUTPUT.part(percent, 100)
}

fn one_in(rng: &mut ChaCha8Rng, chances: u64) -> bool {
    rng.next_u64().is_multiple_of(chances)
}

fn percent(rng: &mut ChaCha8Rng, range: RangeInclusive<u8>) -> Percent {
    Percent(range.start() + (rng.next_u32() % range.len() as u32) as u8)
}
