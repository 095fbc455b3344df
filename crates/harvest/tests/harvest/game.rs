//! The smallest game that can drive a colony: units hop along a graph and see only where they are.

use formicary_harvest::*;

#[derive(Clone)]
pub struct Game {
    pub graph: Graph,
    pub ore: Vec<(PlaceId, u32)>,
    pub units: Vec<PlaceId>,
    pub delivered: u32,
}

impl Game {
    /// A square of `side` by `side` places 8 apart, with the depot in place 0.
    pub fn square(side: u32, units: usize, ore: &[(u32, u32)]) -> Self {
        let mut graph = Graph::default();
        for index in 0..side * side {
            let position = Point::new(f64::from(index % side * 8), f64::from(index / side * 8));
            let place = graph.add_place(position);
            if index % side > 0 {
                graph.connect(place, PlaceId(index - 1));
            }
            if index >= side {
                graph.connect(place, PlaceId(index - side));
            }
        }
        let ore = ore.iter().map(|&(place, loads)| (PlaceId(place), loads)).collect();
        Self { graph, ore, units: vec![PlaceId(0); units], delivered: 0 }
    }

    pub fn colony(&self, settings: Settings) -> Colony {
        let mut colony = Colony::new(settings, Seed::new(5)).unwrap();
        colony.set_depot(DepotId(0), Depot::new(PlaceId(0), Point::default())).unwrap();
        for (id, &place) in (0..).map(UnitId).zip(&self.units) {
            colony.add_unit(id, Harvester::default(), place).unwrap();
        }
        colony
    }

    pub fn play(&mut self, colony: &mut Colony, ticks: u32) {
        for _ in 0..ticks {
            for (id, &at) in (0..).map(UnitId).zip(&self.units) {
                colony.see(id, &[Sighting::of(&self.graph, at)]).unwrap();
                for (supply, &(_, loads)) in (0..).zip(&self.ore).filter(|(_, ore)| ore.0 == at) {
                    colony.see_supply(id, Supply::new(SupplyId(supply), at, loads)).unwrap();
                }
            }
            colony.tick();
            for (id, at) in (0..).map(UnitId).zip(&mut self.units) {
                let order = colony.order(id).unwrap();
                let report = match (order.route.first(), order.intent) {
                    (Some(&next), _) => {
                        assert!(self.graph.links(*at).iter().any(|link| link.to == next));
                        *at = next;
                        Report::Entered(next)
                    }
                    (None, Intent::Fetch(supply)) => {
                        let left = &mut self.ore[supply.0 as usize].1;
                        let taken = 1.min(*left);
                        *left -= taken;
                        Report::Loaded(supply, taken)
                    }
                    (None, Intent::Deliver(_)) => {
                        self.delivered += 1;
                        Report::Unloaded
                    }
                    (None, _) => continue,
                };
                colony.report(id, report).unwrap();
            }
        }
    }
}
