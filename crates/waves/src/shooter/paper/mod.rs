//! The method of Park and Seo, "Genetic Algorithm-Based Movement Patterns for Scrolling-Shooter
//! Games". Where the paper is silent or slips, a comment says what was chosen.

use formicary_search::{Seed, Selection, Stream, operators};

use super::design::{COOLDOWN, RETREAT_ROW, SPEED};
use super::flight::{ROWS, WEAPONS};
use super::{Flight, FlightError};
use crate::{Change, Director, Enemy, EnemyResults, Origin, Results, ResultsError, Wave};

/// Below this score nothing evolves.
const THRESHOLD: f64 = 30.0;
/// The chance for each pair of parents.
const CROSSOVER: f64 = 0.75;
/// The chance for each child.
const MUTATION: f64 = 0.25;

/// The directions, then these four.
type Chromosome = [f64; ROWS + 4];
const COOLDOWN_GENE: usize = ROWS;
const SPEED_GENE: usize = ROWS + 1;
const WEAPON_GENE: usize = ROWS + 2;
const RETREAT_GENE: usize = ROWS + 3;
const NO_RETREAT: f64 = -1.0;

/// Equation 1. The paper gives no unit of time; in seconds or minutes no player could reach the
/// threshold, and in hours it works. The ships used are those lost and the last.
fn player_score(results: &Results) -> f64 {
    1.2 * 3600.0 / ((f64::from(results.ships_lost) + 1.0) * results.seconds)
}

/// Equation 2. A kind that is not in the results never appeared.
fn enemy_fitness(tally: Option<&EnemyResults>) -> f64 {
    tally.map_or(1.0, |tally| {
        (f64::from(tally.ships_destroyed) + 1.0) / (f64::from(tally.killed) + 1.0)
    })
}

/// Which way to evolve. An equal score holds.
fn direction(score: f64, previous: f64) -> Change {
    if score < THRESHOLD { Change::Held } else { Change::between(previous, score) }
}

/// The paper's director.
#[derive(Clone, Debug)]
pub(super) struct Paper {
    wave: Wave,
    /// Only rates the patterns, so that ranks can be compared between directors.
    rater: Director,
    previous_score: f64,
    seed: Seed,
}

impl Paper {
    /// Starts from the first wave of `rater`.
    pub fn new(rater: Director, seed: Seed) -> Self {
        // The first level has no previous score, so it is compared with the threshold.
        Self { wave: rater.wave().clone(), rater, previous_score: THRESHOLD, seed }
    }

    pub fn wave(&self) -> &Wave {
        &self.wave
    }

    pub fn next(&mut self, results: &Results) -> Result<(), ResultsError> {
        results.check(&self.wave)?;
        let score = player_score(results);
        let previous = std::mem::replace(&mut self.previous_score, score);
        let change = direction(score, previous);
        self.wave.level += 1;
        self.wave.change = change;
        self.wave.reasons = vec![match change {
            Change::Held if score < THRESHOLD => {
                format!("The score of {score:.1} is under 30, so nothing evolves.")
            }
            Change::Held => format!("The score stayed at {score:.1}, so nothing evolves."),
            Change::Harder => format!(
                "The score rose from {previous:.1} to {score:.1}, so the fittest enemies breed."
            ),
            Change::Easier => format!(
                "The score fell from {previous:.1} to {score:.1}, so the weakest enemies breed."
            ),
        }];
        if change != Change::Held {
            self.evolve(results)
                .expect("the paper's patterns were checked when the campaign began");
        }
        Ok(())
    }

    fn evolve(&mut self, results: &Results) -> Result<(), FlightError> {
        let Wave { level, change, enemies, rank, .. } = &mut self.wave;
        let parents: Vec<Chromosome> = enemies
            .iter()
            .map(|enemy| Flight::try_from(&enemy.genes).map(encode))
            .collect::<Result<_, _>>()?;
        let fitness: Vec<f64> =
            enemies.iter().map(|enemy| enemy_fitness(results.of(enemy.id))).collect();
        let mut stream = self.seed.index((*level).into()).stream();
        let mut children = crossed(&parents, &fitness, *change, &mut stream);
        mutate(&mut children, &mut stream);
        let first_id = enemies.iter().map(|enemy| enemy.id + 1).max().unwrap_or(1);
        let enemy = |(child, id)| {
            let genes = decode(child).pattern();
            Enemy {
                id,
                origin: Origin::Bred(*level),
                threat: self.rater.threat_of(&genes).unwrap_or(*rank),
                genes,
            }
        };
        *enemies = children.iter().zip(first_id..).map(enemy).collect();
        *rank = crate::wave::mean_threat(enemies);
        Ok(())
    }
}

/// The paper sorts by fitness, descending to get harder and ascending to get easier, and names no
/// selection scheme. Here the first of six weighs 6 and the last 1, and two parents always differ.
fn crossed(
    parents: &[Chromosome],
    fitness: &[f64],
    change: Change,
    stream: &mut Stream,
) -> Vec<Chromosome> {
    let order: Vec<f64> = fitness
        .iter()
        .map(|&fitness| if change == Change::Harder { fitness } else { -fitness })
        .collect();
    let selector = Selection::Rank.among(&order);
    let mut children = Vec::new();
    while children.len() < parents.len() {
        let first = selector.pick(stream);
        let mut pair = [parents[first], parents[selector.pick_other(first, stream)]];
        if stream.chance(CROSSOVER) {
            exchange(&mut pair, operators::segment(ROWS + 4, stream));
        }
        children.extend(pair);
    }
    children.truncate(parents.len());
    children
}

fn mutate(children: &mut [Chromosome], stream: &mut Stream) {
    operators::each_with_chance(children, MUTATION, stream, |child, stream| {
        for gene in operators::segment(child.len(), stream) {
            child[gene] = compensate(gene, child[gene], variation(gene, stream));
        }
    });
}

fn exchange([first, second]: &mut [Chromosome; 2], segment: std::ops::Range<usize>) {
    first[segment.clone()].swap_with_slice(&mut second[segment]);
}

/// Table 2's variation ranges.
fn variation(gene: usize, stream: &mut Stream) -> f64 {
    match gene {
        COOLDOWN_GENE => stream.between(-0.3, 0.3),
        SPEED_GENE => stream.between(-3.0, 3.0),
        RETREAT_GENE => stream.below(9) as f64 - 4.0,
        _ => stream.below(3) as f64 - 1.0,
    }
}

/// Adds a variation and brings the gene back into Table 2's limit range. The paper's own rule is
/// only in a figure. Here amounts reflect at their limits and categories wrap round.
fn compensate(gene: usize, value: f64, variation: f64) -> f64 {
    match gene {
        COOLDOWN_GENE => operators::reflect(value + variation, COOLDOWN),
        SPEED_GENE => operators::reflect(value + variation, SPEED),
        WEAPON_GENE => (value + variation).rem_euclid(3.0),
        RETREAT_GENE => {
            // From -1 no variation reaches 5, so "no retreat" stands just before the first row.
            let off = f64::from(RETREAT_ROW.start() - 1);
            let row =
                operators::reflect(value.max(off) + variation, off..=f64::from(*RETREAT_ROW.end()));
            if row == off { NO_RETREAT } else { row }
        }
        _ => (value + variation + 1.0).rem_euclid(3.0) - 1.0,
    }
}

fn encode(flight: Flight) -> Chromosome {
    std::array::from_fn(|gene| match gene {
        COOLDOWN_GENE => flight.cooldown,
        SPEED_GENE => flight.speed,
        WEAPON_GENE => f64::from(flight.weapon as u8),
        RETREAT_GENE => flight.retreat.map_or(NO_RETREAT, f64::from),
        row => flight.directions[row].into(),
    })
}

fn decode(chromosome: &Chromosome) -> Flight {
    Flight {
        directions: std::array::from_fn(|row| chromosome[row] as i8),
        cooldown: chromosome[COOLDOWN_GENE],
        speed: chromosome[SPEED_GENE],
        weapon: WEAPONS[chromosome[WEAPON_GENE] as usize].1,
        retreat: (chromosome[RETREAT_GENE] != NO_RETREAT).then_some(chromosome[RETREAT_GENE] as u8),
    }
}

#[cfg(test)]
mod tests;
