//! Whatever the player does, nothing is made or lost unaccounted, and a game can be repeated.

use misaligned_core::{Command, MachineId, Percent, Sim};
use proptest::{prelude::*, test_runner::RngSeed};

/// Which machine, which kind of command, its setting, and how many ticks to wait afterwards.
type Move = (usize, u8, u8, u64);

fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec((0..100_usize, 0..4_u8, 0..=110_u8, 0..120_u64), 1..40)
}

fn play(sim: &mut Sim, (machine, kind, setting, wait): Move) {
    let machine = MachineId(machine % sim.layout().machines.len());
    let command = match kind {
        0 => Command::Throttle(Percent(setting)),
        1 => Command::Stop,
        2 => Command::Start,
        _ => Command::Reroute(sim.layout()[machine].routes[usize::from(setting % 2)]),
    };
    let before = sim.clone();
    if sim.command(machine, command).is_err() {
        assert!(*sim == before, "a refused {command:?} changed the game");
    }
    sim.run(wait);
}

fn games() -> impl Strategy<Value = Sim> {
    let floor = |(count, seed)| Sim::with_machines(count, seed).unwrap();
    prop_oneof![
        any::<u64>().prop_map(Sim::basement),
        (1..20_usize, any::<u64>()).prop_map(floor)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn work_is_conserved(mut sim in games(), moves in moves()) {
        for next in moves {
            play(&mut sim, next);
            let all = sim.work_ledger();
            prop_assert_eq!(all.made, all.queued + all.in_flight + all.in_sinks + all.consumed);
            let shown = sim.layout().route_ids().map(|id| sim.work_in_flight(id).quantity).sum();
            prop_assert_eq!(all.in_flight, shown);
        }
    }

    #[test]
    fn exposure_is_conserved(mut sim in games(), moves in moves()) {
        for next in moves {
            play(&mut sim, next);
            let all = sim.exposure_ledger();
            let present = all.airborne + all.residue + all.carried + all.in_trails;
            prop_assert_eq!(all.emitted, present + all.removed);
        }
    }

    #[test]
    fn flows_change_smoothly(mut sim in games(), moves in moves()) {
        let flows = |sim: &Sim| -> Vec<_> {
            sim.layout().route_ids().map(|id| sim.work_in_flight(id)).collect()
        };
        for (machine, kind, setting, wait) in moves {
            play(&mut sim, (machine, kind, setting, 0));
            for _ in 0..wait {
                let before = flows(&sim);
                sim.step();
                for (was, is) in before.iter().zip(flows(&sim)) {
                    prop_assert!((is.amount - was.amount).abs() <= 0.1);
                    prop_assert!((is.rate - was.rate).abs() <= 0.1 && is.rate <= 1.0);
                }
            }
        }
    }

    #[test]
    fn the_state_after_ten_thousand_ticks_is_repeatable(seed: u64, moves in moves()) {
        let [first, second] = [(); 2].map(|()| {
            let mut sim = Sim::basement(seed);
            moves.iter().for_each(|&next| play(&mut sim, next));
            sim.run(10_000 - sim.tick());
            sim
        });
        prop_assert!(first == second);
    }
}
