//! A saved colony, and then whatever calls a game might make, sensible or not.
//!
//! A checksum guards the saved text, so it is the calls that bring a colony into odd states.
#![no_main]

use formicary_harvest::*;

formicary_fuzz::target!(check);

const SIDE: u32 = 3;

fn check(saved: &str, calls: &str) {
    let Ok(mut colony) = Colony::load(saved) else { return };
    let graph = square();
    for &[call, id, place] in calls.as_bytes().as_chunks().0 {
        let _ = obey(&mut colony, &graph, call, id % 3, PlaceId(u32::from(place) % (SIDE * SIDE)));
    }
    let saved = colony.save();
    assert_eq!(Colony::load(&saved).expect("our own save loads").save(), saved);
}

/// The map on which the stored sample was saved.
fn square() -> Graph {
    let mut graph = Graph::default();
    for index in 0..SIDE * SIDE {
        let (x, y) = (index % SIDE, index / SIDE);
        let place = graph.add_place(Point::new(f64::from(8 * x), f64::from(8 * y)));
        for (has_neighbour, back) in [(x > 0, 1), (y > 0, SIDE)] {
            if has_neighbour {
                graph.connect(place, PlaceId(index - back));
            }
        }
    }
    graph
}

fn obey(
    colony: &mut Colony,
    graph: &Graph,
    call: u8,
    id: u8,
    place: PlaceId,
) -> Result<(), ColonyError> {
    let (unit, supply, depot) = (UnitId(id.into()), SupplyId(id.into()), DepotId(id.into()));
    let position = graph.position(place);
    match call % 20 {
        0 => colony.add_unit(unit, Harvester::default(), place)?,
        1 => colony.remove_unit(unit)?,
        2 => colony.set_depot(depot, Depot::new(place, position))?,
        3 => colony.remove_depot(depot)?,
        4 => colony.forget_supply(supply),
        5 => colony.see(unit, &[Sighting::of(graph, place)])?,
        6 => colony.see(unit, &[Sighting::new(place, position, &[])])?,
        7 => colony.see_supply(unit, Supply::new(supply, place, u32::from(call / 20)))?,
        8 => colony.report(unit, Report::Entered(place))?,
        9 => colony.report(unit, Report::Loaded(supply, place.0))?,
        10 => colony.report(unit, Report::Unloaded)?,
        11 => colony.report(unit, Report::Blocked)?,
        12 => colony.report(unit, Report::Died)?,
        13 => colony.command(unit, Command::GoTo(place, position))?,
        14 => colony.command(unit, Command::Harvest(supply))?,
        15 => colony.command(unit, Command::Hold)?,
        16 => colony.command(unit, Command::Resume)?,
        _ => {
            colony.tick();
            if let Some(&next) = colony.order(unit)?.route.first() {
                colony.report(unit, Report::Entered(next))?;
            }
        }
    }
    Ok(())
}
