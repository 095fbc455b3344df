//! Scenarios that do not fit their map.

use formicary_harvest::world::Policy;

use crate::support::{field, try_world};

#[test]
fn a_mistake_is_named() {
    let map = field(30, 10, &[[20, 0, 21, 9]]);
    let cases = [
        ("depots = [{ at = [20, 3] }]", "the depot at (20, 3) is in a wall"),
        ("depots = [{ at = [30, 3] }]", "the depot at (30, 3) is off the map"),
        ("supplies = [{ at = [nan, 3], loads = 1 }]", "is off the map"),
        (
            "depots = [{ at = [1, 1] }]\nsupplies = [{ at = [25, 3], loads = 1 }]",
            "the supply at (25, 3) cannot be reached from any depot that takes ore",
        ),
        ("harvesters = [{ count = 1, size = 9 }]", "`size` must be between 0 and 4, but is 9"),
        ("harvesters = [{ count = 4000000000 }]", "the number of harvesters"),
        ("sight = 500", "`sight` must be between 2 and 32, but is 500"),
        (
            "events = [{ tick = 5, action = 'remove-depot', at = [25, 1] }]",
            "the event at tick 5: there is no depot at (25, 1)",
        ),
        (
            "events = [{ tick = 5, action = 'close', from = [0, 0], to = [19, 9] }]",
            "the event at tick 5: the depot at",
        ),
    ];
    for (scenario, cause) in cases {
        let result = try_world(&map, Policy::Colony, scenario).and_then(|mut world| world.run());
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
