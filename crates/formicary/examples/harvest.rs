//! A harvester finds the ore behind a wall, and hauls it home.
use formicary::harvest::*;
use formicary::maps::{Cell, Grid, Regions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The game's own map, cut into places. The colony learns only what it is shown.
    let map = Regions::new(Grid::new(48, 48, |cell| cell.x != 20 || cell.y > 40)?, 1.0);
    let place = |x, y| map.place_of(Cell::new(x, y)).ok_or("that cell is a wall");
    let (graph, home, mine) = (map.graph(), place(2, 2)?, place(45, 2)?);
    let (unit, mut at, mut ore, mut delivered) = (UnitId(1), home, 5, 0);

    let mut colony = Colony::new(Settings::default(), Seed::new(7))?;
    colony.set_depot(DepotId(1), Depot::new(home, graph.position(home)))?;
    colony.add_unit(unit, Harvester::default(), home)?;
    for _ in 0..1000 {
        colony.see(unit, &[Sighting::of(graph, at)])?;
        if at == mine {
            colony.see_supply(unit, Supply::new(SupplyId(1), mine, ore))?;
        }
        colony.tick();
        let order = colony.order(unit)?;
        match (order.route.first(), order.intent) {
            (Some(&next), _) => {
                at = next; // A real game would walk there.
                colony.report(unit, Report::Entered(next))?;
            }
            (None, Intent::Fetch(supply)) => {
                ore -= 1;
                colony.report(unit, Report::Loaded(supply, 1))?;
            }
            (None, Intent::Deliver(_)) => {
                delivered += 1;
                colony.report(unit, Report::Unloaded)?;
            }
            (None, _) => {}
        }
    }
    println!("delivered {delivered} loads");
    assert_eq!(delivered, 5);
    Ok(())
}
