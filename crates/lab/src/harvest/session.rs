//! Policies that run side by side, a tick at a time, while somebody changes their world.

use formicary_harvest::Seed;
use formicary_harvest::world::{Change, Event, Policy, World, WorldError};
use formicary_scene::{Line, LineChart, Scene};

use super::report::thinned;
use super::{Input, run};

const CHART_POINTS: usize = 120;

/// One input under several policies, all at the same tick.
pub struct Session {
    input: Input,
    seed: u64,
    worlds: Vec<(Policy, World)>,
}

impl Session {
    /// At the first tick, with each policy's usual settings.
    pub fn new(input: Input, policies: &[Policy], seed: u64) -> Result<Self, WorldError> {
        let world = |&policy: &Policy| {
            Ok((policy, input.world(policy, &policy.preset(), Seed::new(seed))?))
        };
        let worlds = policies.iter().map(world).collect::<Result<_, WorldError>>()?;
        Ok(Self { input, seed, worlds })
    }

    /// The input, with every change so far as an event, so that it repeats this session.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Each policy and its world.
    pub fn worlds(&self) -> &[(Policy, World)] {
        &self.worlds
    }

    /// The ticks run.
    pub fn tick(&self) -> u64 {
        self.worlds.first().map_or(0, |(_, world)| world.tick())
    }

    /// Whether every world is over.
    pub fn is_over(&self) -> bool {
        self.worlds.iter().all(|(_, world)| world.is_over())
    }

    /// Runs one tick. After an error the session cannot go on.
    pub fn step(&mut self) -> Result<(), WorldError> {
        self.worlds.iter_mut().try_for_each(|(_, world)| world.step())
    }

    /// Makes a change in every world or, if one refuses it, in none.
    pub fn apply(&mut self, change: Change) -> Result<(), WorldError> {
        let tick = self.tick();
        // An event comes after those that are already due in its tick.
        if self.input.scenario.events.iter().any(|event| event.tick == tick) {
            self.step()?;
            return self.apply(change);
        }
        for index in 0..self.worlds.len() {
            if let Err(refusal) = self.worlds[index].1.apply(&change) {
                self.undo(index)?;
                return Err(refusal);
            }
        }
        self.input.scenario.events.push(Event::new(tick, change));
        Ok(())
    }

    /// Plays the first `count` worlds again, without the change that was just made in them.
    fn undo(&mut self, count: usize) -> Result<(), WorldError> {
        let policies: Vec<_> = self.worlds[..count].iter().map(|&(policy, _)| policy).collect();
        let mut again = Self::new(self.input.clone(), &policies, self.seed)?;
        (0..self.tick()).try_for_each(|_| again.step())?;
        self.worlds.splice(..count, again.worlds);
        Ok(())
    }

    /// The worlds side by side, as a report draws them.
    pub fn picture(&self) -> Scene {
        let each = self.worlds.iter().map(|(policy, world)| run::picture(world, *policy));
        Scene::grid(&each.collect::<Vec<_>>(), self.worlds.len(), 0.0)
    }

    /// The loads delivered over time. World `i` is `Role::Series(i)`.
    pub fn deliveries(&self) -> LineChart {
        let chart = LineChart::new("Loads delivered", "tick", "").including_y(0.0);
        self.worlds.iter().fold(chart, |chart, (_, world)| {
            let outcome = world.outcome();
            let now = (outcome.ticks as f64, outcome.delivered as f64);
            let line = Line::new("", thinned(world.deliveries(), CHART_POINTS).chain([now]));
            chart.line(line).including_y(outcome.total as f64)
        })
    }
}

#[cfg(test)]
mod tests {
    use formicary_harvest::Point;
    use formicary_harvest::world::SupplySpec;

    use super::*;

    const POLICIES: [Policy; 2] = [Policy::Colony, Policy::Random];

    fn run(session: &mut Session, until: u64) {
        (session.tick()..until).for_each(|_| session.step().unwrap());
    }

    #[test]
    fn the_saved_scenario_repeats_a_session_with_its_changes() {
        let mut session = Session::new(Input::built_in("valley").unwrap(), &POLICIES, 3).unwrap();
        run(&mut session, 40);
        session.apply(Change::AddSupply(SupplySpec::new(Point::new(16.0, 36.0), 9))).unwrap();
        session.apply(Change::RemoveSupply { at: Point::new(8.0, 6.0) }).unwrap();
        session.apply(Change::RemoveSupply { at: Point::new(15.0, 36.0) }).unwrap_err();
        run(&mut session, 300);

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("changed.toml");
        session.input().save(&file).unwrap();
        let mut again = Session::new(Input::load(&file, &[]).unwrap(), &POLICIES, 3).unwrap();
        run(&mut again, 300);
        assert_eq!(again.input.scenario.events.len(), 3, "the bridge, and the two that fit");
        // The first has been drawn before, and so draws only the fog that has changed since.
        session.picture();
        run(&mut session, 400);
        run(&mut again, 400);
        assert!(session.picture() == again.picture());
    }
}
