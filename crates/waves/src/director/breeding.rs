//! Breeds many candidates, and picks those that fit the rank and are least like what went before.

use formicary_search::{Stream, operators};

use super::threat::Threat;
use crate::Settings;
use crate::schema::{Genome, Schema};

/// The paper's chance of a crossover.
const CROSSOVER: f64 = 0.75;
/// The most mutations that are tried to bring one candidate near the rank.
const STEERING_TRIES: usize = 48;

pub(super) struct Breeder<'a> {
    pub schema: &'a Schema,
    pub threat: &'a Threat<'a>,
    pub settings: &'a Settings,
    /// Never empty.
    pub parents: &'a [&'a Genome],
    /// What the player has met lately, and what is already in this wave.
    pub seen: &'a [&'a Genome],
}

struct Candidate {
    genome: Genome,
    threat: f64,
    /// The distance to the nearest pattern that was seen or picked.
    novelty: f64,
}

impl Breeder<'_> {
    /// `count` patterns whose threats average `aim`, as nearly as the genes allow.
    pub fn breed(&self, count: usize, aim: f64, stream: &mut Stream) -> Vec<Genome> {
        let mut candidates: Vec<Candidate> =
            (0..self.settings.candidates).map(|_| self.candidate(aim, stream)).collect();
        let mut owed = aim * count as f64;
        let mut picked = Vec::with_capacity(count);
        for left in (1..=count).rev() {
            // Early picks may stray for novelty's sake; later ones make up for them.
            let wanted = owed / left as f64;
            let leeway = self.tolerance() * (left as f64 / count as f64).max(0.25);
            let merit = |candidate: &Candidate| {
                let miss = (candidate.threat - wanted) / leeway;
                // Without the small addition, copies would all tie at no merit whatever their threat.
                (candidate.novelty * candidate.novelty + 1e-6) / (1.0 + miss * miss)
            };
            let best = (0..candidates.len())
                .max_by(|&a, &b| merit(&candidates[a]).total_cmp(&merit(&candidates[b])));
            let best = candidates
                .swap_remove(best.expect("there are at least as many candidates as places"));
            for rival in &mut candidates {
                rival.novelty =
                    rival.novelty.min(self.schema.distance(&rival.genome, &best.genome));
            }
            owed -= best.threat;
            picked.push(best.genome);
        }
        picked
    }

    fn tolerance(&self) -> f64 {
        self.settings.variety.max(0.005)
    }

    fn candidate(&self, aim: f64, stream: &mut Stream) -> Candidate {
        let parent = |stream: &mut Stream| *stream.pick(self.parents).expect("there is a parent");
        let mut genome = parent(stream).clone();
        if stream.chance(CROSSOVER) {
            operators::two_point(&mut genome, parent(stream), stream);
        }
        for _ in 0..=stream.below(8) {
            self.schema.mutate(&mut genome, stream);
        }
        let mut threat = self.steer(&mut genome, aim.clamp(0.0, self.settings.ceiling), stream);
        // The ceiling is a promise, so what steering could not bring under it is tamed by force.
        let start = stream.below(genome.len());
        for place in (start..genome.len()).chain(0..start) {
            if threat > self.settings.ceiling {
                genome[place] = self.threat.mildest[place];
                threat = self.threat.of(&genome);
            }
        }
        let novelty =
            self.seen.iter().map(|seen| self.schema.distance(seen, &genome)).fold(1.0, f64::min);
        Candidate { genome, threat, novelty }
    }

    /// Keeps the mutations that bring the threat nearer to `aim`, until it is near enough.
    fn steer(&self, genome: &mut Genome, aim: f64, stream: &mut Stream) -> f64 {
        let (mut threat, mut trial) = (self.threat.of(genome), Genome::new());
        let near_enough = self.tolerance() * stream.between(0.25, 1.0);
        for _ in 0..STEERING_TRIES {
            if (threat - aim).abs() <= near_enough {
                break;
            }
            trial.clone_from(genome);
            self.schema.mutate(&mut trial, stream);
            let tried = self.threat.of(&trial);
            if (tried - aim).abs() < (threat - aim).abs() {
                std::mem::swap(genome, &mut trial);
                threat = tried;
            }
        }
        threat
    }
}
