//! The level's moves, stored backwards, so that distances can spread out from the exits.

use rayon::prelude::*;

use super::grid::Grid;
use crate::{Rules, Skill};

/// A move, seen from where it ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub from: u32,
    pub skill: Option<Skill>,
    /// [`Move::share`](crate::Move::share), in 255ths.
    pub share: u8,
    pub ticks: u16,
}

/// A node for each cell and facing, and a last one for having been saved.
#[derive(Debug)]
pub(super) struct Graph {
    pub grid: Grid,
    /// Where each node's edges begin.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Graph {
    pub fn new<R: Rules>(rules: &R, state: &R::State) -> Self {
        const NODES_A_TASK: usize = 4096;
        let grid = Grid::new(rules.layout(), rules.layout().grain);
        let moves_from = |first: usize| {
            let mut moves = Vec::new();
            for from in first..(first + NODES_A_TASK).min(grid.len()) {
                rules.moves(state, grid.corner(from), |step| {
                    let (share, ticks) =
                        ((step.share * 255.0) as u8, step.ticks.min(u16::MAX.into()) as u16);
                    let to = step.to.map_or(grid.len(), |to| grid.node(to));
                    moves.push((
                        to as u32,
                        Edge { from: from as u32, skill: step.skill, share, ticks },
                    ));
                });
            }
            moves.into_boxed_slice()
        };
        let batches: Vec<_> =
            (0..grid.len()).into_par_iter().step_by(NODES_A_TASK).map(moves_from).collect();

        // A counting sort by destination. Filling each node from its end leaves `starts` right.
        let mut starts = vec![0; grid.len() + 2];
        batches.iter().flatten().for_each(|&(to, _)| starts[to as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut edges = vec![Edge::default(); starts[grid.len() + 1] as usize];
        for (to, edge) in batches.into_iter().flatten() {
            starts[to as usize] -= 1;
            edges[starts[to as usize] as usize] = edge;
        }
        Self { grid, starts, edges }
    }

    pub fn exit(&self) -> usize {
        self.grid.len()
    }

    pub fn edges_into(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// For each skill, the share that its moves use up, if it has any moves.
    pub fn shares(&self) -> [Option<u8>; Skill::COUNT] {
        let mut shares = [None; Skill::COUNT];
        for edge in &self.edges {
            edge.skill.inspect(|&skill| shares[skill as usize] = Some(edge.share));
        }
        shares
    }
}
