//! Short searches that start from a known win, and must do without a part of it.

use formicary_search::Stream;

use super::steps::NEAR;
use crate::gene::Gene;
use crate::{Area, Restricted, Rules};

/// A win to search from, with the bans under which it was found.
pub(super) struct Lead<'a, R> {
    pub genes: Vec<Gene>,
    pub rules: Restricted<'a, R>,
}

/// What one short search may do, and the plans that it begins with.
pub(super) struct Probe<'a, R> {
    pub rules: Restricted<'a, R>,
    pub plans: Vec<Vec<Gene>>,
}

impl<'a, R: Rules> Probe<'a, R> {
    /// Bans the gene at `target` under `rules`, and sometimes another.
    pub fn around(
        genes: &[Gene],
        target: usize,
        mut rules: Restricted<'a, R>,
        stream: &mut Stream,
    ) -> Self {
        ban(&mut rules, genes, target, stream);
        if stream.chance(0.3) {
            ban(&mut rules, genes, stream.below(genes.len()), stream);
        }
        let worker = genes[target].lemming;
        let keep = |is_kept: &mut dyn FnMut(usize, &Gene) -> bool| -> Vec<Gene> {
            let kept = genes.iter().enumerate().filter(|&(index, gene)| is_kept(index, gene));
            kept.map(|(_, &gene)| gene).collect()
        };
        let mut plans = vec![genes[..target].to_vec(), genes[..stream.below(target + 1)].to_vec()];
        // Most of the old plan would draw the search back to the old route, so some go without.
        if stream.chance(0.7) {
            plans.push(keep(&mut |index, _| index != target));
            plans.push(keep(&mut |index, gene| index < target || gene.lemming != worker));
            plans.push(keep(&mut |_, gene| gene.lemming != worker));
            plans.push(keep(&mut |index, gene| index != target && gene.lemming == worker));
            for _ in 0..3 {
                let other = stream.below(genes.len());
                plans.push(keep(&mut |index, _| index != target && index != other));
            }
        }
        plans.retain(|plan| !plan.is_empty());
        plans.dedup();
        Self { rules, plans }
    }
}

fn ban<R: Rules>(rules: &mut Restricted<R>, genes: &[Gene], target: usize, stream: &mut Stream) {
    let Gene { skill, place, .. } = genes[target];
    let uses = genes.iter().filter(|gene| gene.skill == skill).count();
    if skill.is_lasting() || stream.chance(0.25) {
        rules.cap(skill, if stream.chance(0.3) { stream.below(uses) } else { uses - 1 });
    } else {
        let reach = (NEAR * rules.layout().body) << stream.below(2);
        rules.forbid(skill, Area::around(place, reach));
    }
}
