//! Faults that players have reported in other games' harvesters.

use formicary_harvest::world::Change;
use formicary_harvest::{Intent, Point, Reason, Settings, SupplyId};

use crate::support::{field, watch, world};

fn share(seen: &[(Point, Intent)], holds: impl Fn(Point, Intent) -> bool) -> f64 {
    seen.iter().filter(|&&(at, intent)| holds(at, intent)).count() as f64 / seen.len() as f64
}

#[test]
fn trips_go_back_to_a_near_field_that_has_been_refilled() {
    // The near field is out of sight of the depot and of the far one's trail.
    let map = field(60, 20, &[[7, 8, 7, 12]]);
    let mut world = world(
        &map,
        "depots = [{ at = [10, 10] }]
         harvesters = [{ count = 4 }]
         supplies = [{ at = [5, 10], loads = 8 }, { at = [50, 10], loads = 9000 }]
         events = [{ tick = 1500, action = 'add-supply', at = [5, 10], loads = 9000 }]",
    );
    let fetching = |seen: &[_], id| share(seen, |_, intent| intent == Intent::Fetch(SupplyId(id)));
    watch(&mut world, 1000);
    assert!(fetching(&watch(&mut world, 1500), 1) > 0.4);
    watch(&mut world, 1500 + 2 * u64::from(Settings::default().revisit_after));
    let later = watch(&mut world, 4000);
    assert!(fetching(&later, 0) > 0.4 && fetching(&later, 1) == 0.0);
}

#[test]
fn a_field_that_grows_back_is_harvested_as_fast_as_it_grows() {
    let mut world = world(
        &field(60, 20, &[]),
        "depots = [{ at = [4, 10] }]
         harvesters = [{ count = 6 }]
         supplies = [{ at = [40, 10], loads = 10, regrowth = 0.02 }]",
    );
    watch(&mut world, 5000);
    assert!(world.outcome().delivered >= 100, "{:?}", world.outcome());
}

#[test]
fn work_resumes_when_ore_appears_long_after_the_last_ran_out() {
    let mut world = world(
        &field(80, 60, &[[30, 0, 32, 45]]),
        "depots = [{ at = [4, 4] }]
         harvesters = [{ count = 4 }]
         supplies = [{ at = [20, 10], loads = 4 }]
         events = [{ tick = 2000, action = 'add-supply', at = [70, 5], loads = 8 }]",
    );
    watch(&mut world, 1000);
    assert_eq!(world.outcome().delivered, 4);
    let outcome = world.run().unwrap();
    assert!(outcome.delivered == 12 && outcome.ticks < 4500, "{outcome:?}");
}

#[test]
fn the_leash_holds_until_an_order_overrides_it() {
    let mut world = world(
        &field(100, 16, &[]),
        "depots = [{ at = [4, 8] }]
         harvesters = [{ count = 3, leash = 30 }]
         supplies = [{ at = [20, 8], loads = 3 }, { at = [90, 8], loads = 6 }]",
    );
    // The leash is measured to the middles of regions.
    assert_eq!(share(&watch(&mut world, 2500), |at, _| at.x > 4.5 + 30.0 + 8.0), 0.0);
    assert_eq!(world.outcome().delivered, 3);
    let order = Change::Order { count: 3, to: Point::new(90.0, 8.0) };
    world.apply(&order).unwrap();
    watch(&mut world, 2600);
    // Now that the supply has been seen, the same order means to harvest it.
    world.apply(&order).unwrap();
    assert_eq!(world.run().unwrap().delivered, 9);
}

#[test]
fn a_guarded_field_is_left_alone_until_an_order_says_otherwise() {
    let mut world = world(
        &field(64, 24, &[]),
        "depots = [{ at = [4, 12] }]
         harvesters = [{ count = 3 }]
         supplies = [{ at = [41, 12], loads = 3 }]
         ambushes = [{ at = [46, 12], radius = 1, visible = true }]",
    );
    watch(&mut world, 3000);
    assert_eq!((world.outcome().delivered, world.outcome().deaths), (0, 0));
    world.apply(&Change::Order { count: 1, to: Point::new(41.0, 12.0) }).unwrap();
    assert_eq!(world.run().unwrap().delivered, 3);
}

#[test]
fn an_ambush_at_the_depot_s_door_does_not_kill_every_recruit() {
    // It shares the depot's region, and lies on the straight way to the ore.
    let mut world = world(
        &field(64, 40, &[]),
        "respawn = 20
         depots = [{ at = [17, 20] }]
         harvesters = [{ count = 4 }]
         supplies = [{ at = [50, 20], loads = 60 }]
         events = [{ tick = 300, action = 'add-ambush', at = [22, 20], radius = 1 }]",
    );
    watch(&mut world, 3000);
    let outcome = world.outcome();
    assert!((1..=8).contains(&outcome.deaths) && outcome.delivered == 60, "{outcome:?}");
}

#[test]
fn with_no_ore_work_and_memory_stay_flat_and_the_order_says_why() {
    let mut world = world(&field(64, 64, &[]), "scatter = { supplies = 0, harvesters = 200 }");
    let mut spell = |until| {
        let (mut work, mut waiting) = (0, Vec::new());
        while world.tick() < until {
            let next = world.tick() + 1;
            waiting = watch(&mut world, next);
            work += world.colony().unwrap().work_done();
        }
        let idle = share(&waiting, |_, intent| intent == Intent::Wait(Reason::NothingToFind));
        (work as f64, world.colony().unwrap().save().len() as f64, idle)
    };
    let (_, early, late) = (spell(1000), spell(4000), spell(7000));
    assert!(late.0 < 1.25 * early.0 && late.0 < 3000.0 * 200.0, "{early:?} {late:?}");
    assert!(late.1 < 1.1 * early.1 && late.2 > 0.5, "{early:?} {late:?}");
}

#[test]
fn a_load_goes_to_another_depot_when_its_own_is_lost() {
    let mut world = world(
        &field(120, 16, &[]),
        "depots = [{ at = [4, 8] }, { at = [115, 8] }]
         harvesters = [{ count = 4, at = [4, 8] }]
         supplies = [{ at = [35, 8], loads = 20 }]",
    );
    while world.outcome().carried == 0 {
        world.step().unwrap();
    }
    world.apply(&Change::RemoveDepot { at: Point::new(4.0, 8.0) }).unwrap();
    assert_eq!(world.run().unwrap().delivered, 20);
}

#[test]
fn harvesters_leave_a_far_depot_for_a_new_near_one() {
    let mut world = world(
        &field(120, 16, &[]),
        "depots = [{ at = [4, 8] }]
         harvesters = [{ count = 4 }]
         supplies = [{ at = [110, 8], loads = 500 }]
         events = [{ tick = 1000, action = 'add-depot', at = [90, 8] }]",
    );
    watch(&mut world, 1300);
    assert_eq!(share(&watch(&mut world, 1800), |at, _| at.x < 80.0), 0.0);
}

#[test]
fn ten_harvesters_all_deliver_through_an_approach_one_cell_wide() {
    let mut world = world(
        &field(50, 15, &[[0, 0, 20, 6], [0, 8, 20, 14]]),
        "depots = [{ at = [0, 7] }]
         harvesters = [{ count = 10 }]
         supplies = [{ at = [45, 2], loads = 30 }]",
    );
    assert_eq!(world.run().unwrap().delivered, 30);
}

#[test]
fn a_big_harvester_takes_the_wide_detour_and_a_small_one_the_door() {
    let map = field(48, 48, &[[22, 0, 25, 3], [22, 5, 25, 39]]);
    for (size, through_door) in [(1, true), (3, false)] {
        let mut world = world(
            &map,
            &format!(
                "depots = [{{ at = [6, 4] }}]
                 harvesters = [{{ count = 2, size = {size} }}]
                 supplies = [{{ at = [47, 0], loads = 10 }}]"
            ),
        );
        let seen = watch(&mut world, 2500);
        let in_door = share(&seen, |at, _| (22.0..26.0).contains(&at.x) && at.y < 40.0);
        assert_eq!((in_door > 0.0, world.outcome().delivered), (through_door, 10), "size {size}");
    }
}
