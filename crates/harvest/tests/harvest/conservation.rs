//! Whatever happens, no load is created or lost.

use formicary_harvest::world::{Ambush, Change, Crew, DepotSpec, Lattice, Policy, SupplySpec};
use formicary_harvest::{Point, Seed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{field, try_world};

fn change() -> impl Strategy<Value = Change> {
    (0..11, 0..5_u8, 0..4_u8, 1..5_u32).prop_map(|(action, x, y, count)| {
        // Few enough positions that changes meet each other.
        let at = Point::new(f64::from(x * 9 + 1), f64::from(y * 9 + 1));
        let (from, to) = (Point::new(at.x - 4.0, at.y - 9.0), Point::new(at.x + 2.0, at.y + 4.0));
        let mut crew = Crew::new(count);
        (crew.capacity, crew.size) = (count, f64::from(y));
        match action {
            0 | 1 => Change::Close { from, to },
            2 => Change::Open { from, to },
            3 => Change::AddDepot(DepotSpec::new(at)),
            4 => Change::RemoveDepot { at },
            5 => Change::AddSupply(SupplySpec::new(at, count)),
            6 => Change::AddAmbush(Ambush::new(at, 2.0)),
            7 => Change::RemoveAmbush { at },
            8 => Change::AddHarvesters(crew),
            9 => Change::RemoveHarvesters { count },
            _ => Change::Order { count, to: at },
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_load_is_waiting_carried_or_delivered(
        policy in prop::sample::select(Policy::ALL),
        on_graph: bool,
        script in prop::collection::vec((change(), 1..40), 1..25),
    ) {
        let mut lattice = Lattice::default();
        (lattice.columns, lattice.rows, lattice.obstacles) = (5, 4, 0);
        let map = if on_graph { lattice.map(Seed::new(0)).unwrap() } else { field(40, 30, &[[14, 4, 15, 22]]) };
        let scenario = "depots = [{ at = [1, 1] }]\nrespawn = 20\nscatter = { supplies = 3, harvesters = 6 }";
        let (mut world, mut placed) = (try_world(&map, policy, scenario).unwrap(), 60);
        for (change, ticks) in script {
            if let (Ok(()), Change::AddSupply(supply)) = (world.apply(&change), &change) {
                placed += u64::from(supply.loads);
            }
            for _ in 0..ticks {
                world.step().unwrap();
                let outcome = world.outcome();
                prop_assert_eq!(outcome.waiting + outcome.carried + outcome.delivered, placed);
                prop_assert_eq!(outcome.total, placed);
            }
        }
    }
}
