//! What all nests of a colony share.

use std::sync::Mutex;

use formicary_search::Stream;

use super::ColonySettings;
use super::compass::{Beliefs, Compass};
use super::favours::Favours;
use super::forager::Forager;
use super::graph::Graph;
use super::grid::Grid;
use super::panel::Panel;
use super::pheromone::Repellent;
use super::prices::Prices;
use super::tedium::Tedium;
use crate::gene::Gene;
use crate::routes::Routes;
use crate::{Rules, Skill};

pub(super) struct Commons<'a, R: Rules> {
    pub rules: &'a R,
    pub settings: ColonySettings,
    pub graph: Graph,
    pub favours: Favours,
    pub places: Grid,
    /// For each place, whether the untouched level has ground to stand on there.
    pub has_floor: Vec<bool>,
    pub repellent: Repellent,
    pub tedium: Tedium,
    pub routes: Routes,
    /// Plans that each new nest begins with.
    pub heirlooms: Vec<Vec<Gene>>,
    idle_foragers: Mutex<Vec<Forager<R::State>>>,
}

impl<'a, R: Rules> Commons<'a, R> {
    pub fn new(rules: &'a R, settings: ColonySettings) -> Self {
        // Each nest keeps tables by place, which must stay small on a huge map.
        let mut grids =
            (0..).map(|halvings| Grid::new(rules.layout(), rules.layout().body << halvings));
        let places =
            grids.find(|grid| grid.len() <= 1 << 15).expect("the squares grow without end");
        let graph = Graph::new(rules);
        let mut has_floor = vec![false; places.len()];
        for node in (0..graph.exit()).filter(|&node| graph.is_floor(node)) {
            has_floor[places.node(graph.grid.corner(node as usize))] = true;
        }
        Self {
            rules,
            settings,
            favours: Favours::new(rules, &graph),
            graph,
            places,
            has_floor,
            repellent: Repellent::new(rules.layout()),
            tedium: Tedium::default(),
            routes: Routes::default(),
            heirlooms: Vec::new(),
            idle_foragers: Mutex::default(),
        }
    }

    pub fn draw_compass(&self, panel: &Panel, stream: &mut Stream) -> Compass {
        let prices = Prices::draw(self.rules, panel, stream);
        let tolls = self.repellent.tolls(self.graph.grid, stream);
        Compass::new(
            &self.graph,
            &self.favours,
            Beliefs::draw(self.rules.layout(), stream),
            prices,
            &tolls,
        )
    }

    pub fn with_forager<T>(&self, work: impl FnOnce(&mut Forager<R::State>) -> T) -> T {
        let idle = || self.idle_foragers.lock().expect("nothing panics under this lock");
        let forager = idle().pop();
        let mut forager = forager.unwrap_or_else(|| Forager::new(self.rules));
        let result = work(&mut forager);
        idle().push(forager);
        result
    }

    /// The skills that a new nest may use. Once there are routes, most nests do without a skill
    /// from some of them, and so must find another.
    pub fn draw_panel(&self, stream: &mut Stream) -> Panel {
        let start = self.rules.start();
        let known = self.routes.solutions();
        let bans = if known.is_empty() { 0 } else { stream.below(known.len().min(4) + 2) };
        let mut ban =
            || Some(stream.pick(known).and_then(|route| stream.pick(&route.assignments))?.skill);
        let banned: Vec<Skill> = (0..bans).filter_map(|_| ban()).collect();
        let has_spare_lives = self.rules.layout().crowd > self.rules.layout().required;
        Panel::of(|skill| {
            self.rules.supply(&start, skill) > 0
                && (has_spare_lives || !skill.is_fatal())
                && !banned.contains(&skill)
        })
    }
}
