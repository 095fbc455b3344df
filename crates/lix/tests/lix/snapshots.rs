//! What a search relies on: snapshots that play on like their original, and ticks that are cheap.

use formicary_lix::{Level, World};
use formicary_playtest::{Ground, Lemming, Rules, Skill, Tally, contract};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixture::level;

const TICKS: usize = 400;

/// A wrapping map with two floors, steel and a gadget of every kind but the catapult.
const PLAYGROUND: &str = "#SIZE_X 200\n#SIZE_Y 160\n#TORUS_X 1\n#TORUS_Y 1\n#INITIAL 12\n\
    #SPAWN_INTERVAL 9\n#EXPLODER2 9\n:2x2.H: 19 30\n:2x2.H: 150 100 r\n:170x30: 0 60\n\
    :200x24: 0 130\n:16x40: 90 20\n:20x10.S: 60 130\n:sheet 30x1.T: 70 50\n:12x12.G: 130 50\n\
    :8x24.W: 180 108\n:6x6.F: 110 0\n:#FLING_SPEED_Y -14;#FLING_SPEED_X 4;10x10.T: 20 120";

fn playground() -> Level {
    level(&format!("{PLAYGROUND}\n:#FLING_NONPERMANENT 1;#FLING_SPEED_Y -9;sheet 20x1.T: 110 120"))
}

/// Without the catapult, which a forecast takes for ready.
#[test]
fn lix_keeps_the_contract_of_rules() {
    contract::check(&level(PLAYGROUND), 200);
}

/// (tick from the start, lix, skill)
type Plan = Vec<(usize, usize, Skill)>;

fn plans() -> impl Strategy<Value = Plan> {
    prop::collection::vec((0..TICKS, 0..12_usize, prop::sample::select(Skill::ALL)), 0..60)
}

fn step(level: &Level, world: &mut World, plan: &Plan, tick: usize) {
    for &(_, lix, skill) in plan.iter().filter(|assignment| assignment.0 == tick) {
        level.assign(world, lix, skill);
    }
    level.advance(world);
}

fn crowd(level: &Level, world: &World) -> (Tally, Vec<Lemming>, Vec<u32>) {
    let tally = level.tally(world);
    let lix = (0..tally.entered).map(|id| level.lemming(world, id)).collect();
    (tally, lix, Skill::ALL.iter().map(|&skill| level.supply(world, skill)).collect())
}

fn map(level: &Level, world: &World) -> Vec<Ground> {
    (0..200 * 160).map(|pixel| level.ground(world, pixel % 200, pixel / 200)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_restored_snapshot_goes_on_like_a_straight_run(
        plan in plans(),
        detour in plans(),
        saved_at in 0..TICKS,
    ) {
        let level = playground();
        let (mut straight, mut used) = (level.start(), level.start());
        (0..saved_at).for_each(|tick| step(&level, &mut straight, &plan, tick));
        (0..TICKS).for_each(|tick| step(&level, &mut used, &detour, tick));
        used.clone_from(&straight);
        let mut copies = [used, straight.clone()];
        for tick in saved_at..TICKS {
            step(&level, &mut straight, &plan, tick);
            for copy in &mut copies {
                step(&level, copy, &plan, tick);
                prop_assert_eq!(crowd(&level, copy), crowd(&level, &straight));
            }
        }
        prop_assert!(copies.iter().all(|copy| map(&level, copy) == map(&level, &straight)));
    }

    #[test]
    fn assigning_advancing_and_restoring_allocate_nothing(plan in plans()) {
        let level = playground();
        let (mut world, mut snapshot) = (level.start(), level.start().clone());
        let allocations = allocation_counter::measure(|| {
            for tick in 0..TICKS {
                step(&level, &mut world, &plan, tick);
                snapshot.clone_from(&world);
            }
        });
        prop_assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn the_allocation_counter_sees_a_new_state() {
    let level = playground();
    assert!(
        allocation_counter::measure(|| drop(std::hint::black_box(level.start()))).count_total > 0
    );
}
