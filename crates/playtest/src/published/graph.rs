//! The constraint graph: a node for each cell, the moves between them, and the ants' pheromones.

use formicary_search::Evaporation;

use crate::{Facing, Layout, Pose, Skill};

/// Cuts a map into square cells as tall as a lemming, numbered row by row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    side: i32,
    columns: i32,
    rows: i32,
}

impl Cells {
    pub fn of(layout: &Layout) -> Self {
        let count = |length: i32| (length + layout.body - 1) / layout.body;
        Self { side: layout.body, columns: count(layout.width), rows: count(layout.height) }
    }

    /// The cell that holds the middle of a lemming.
    #[inline]
    pub fn node(self, pose: Pose) -> u32 {
        let (column, row) = match self.side {
            1 => (pose.x, pose.y),
            side => (pose.x / side, (pose.y - side / 2) / side),
        };
        (row.max(0).min(self.rows - 1) * self.columns + column.max(0).min(self.columns - 1)) as u32
    }

    fn place(self, node: usize) -> (i32, i32) {
        (node as i32 % self.columns, node as i32 / self.columns)
    }
}

/// The choice of a skill at a node. A path is a sequence of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Decision {
    pub node: u32,
    pub facing: Facing,
    pub skill: Skill,
}

/// A move that an ant has made in one step. Cells are (column, row).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The cell that it leaves.
    pub from: (i32, i32),
    /// The cell that it reaches.
    pub to: (i32, i32),
    /// The job that opens it, or `None` for walking, falling and climbing.
    pub job: Option<Skill>,
}

/// What successful ants have left for one skill at one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pheromone {
    /// The column and row.
    pub cell: (i32, i32),
    /// The way that the ants faced.
    pub facing: Facing,
    /// The skill that they took.
    pub skill: Skill,
    /// The sum of their fitness, less what has evaporated.
    pub value: f64,
}

/// The deposits for each skill, for one node and facing.
type Deposits = [f64; Skill::COUNT];

/// A level as the ants know it.
///
/// The graph is dynamic: which moves exist depends on what an ant has dug and built so far. So the
/// rules supply each edge as an ant comes to it, and the graph keeps all that any ant has walked.
#[derive(Clone, Debug)]
pub struct ConstraintGraph {
    cells: Cells,
    /// For each node, where its edges lead and by which job.
    edges: Vec<Vec<(u32, Option<Skill>)>>,
    /// For each node and facing, an index into `deposits`. Most share the first, which stays empty.
    marks: Vec<[u32; 2]>,
    deposits: Vec<Deposits>,
}

impl ConstraintGraph {
    pub(super) fn new(layout: &Layout) -> Self {
        let cells = Cells::of(layout);
        let nodes = (cells.columns * cells.rows) as usize;
        let deposits = vec![Deposits::default()];
        Self { cells, edges: vec![Vec::new(); nodes], marks: vec![[0; 2]; nodes], deposits }
    }

    /// Every edge, by the node that it leaves.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.edges.iter().enumerate().flat_map(move |(from, edges)| {
            let from = self.cells.place(from);
            edges.iter().map(move |&(to, job)| Edge {
                from,
                to: self.cells.place(to as usize),
                job,
            })
        })
    }

    /// Every pheromone, by node.
    pub fn pheromones(&self) -> impl Iterator<Item = Pheromone> {
        let poses =
            (0..self.marks.len()).flat_map(|node| [(node, Facing::Left), (node, Facing::Right)]);
        let all = poses.flat_map(move |(node, facing)| {
            let (cell, values) = (self.cells.place(node), self.deposits(node as u32, facing));
            Skill::ALL.iter().zip(values).map(move |(&skill, &value)| Pheromone {
                cell,
                facing,
                skill,
                value,
            })
        });
        all.filter(|pheromone| pheromone.value > 0.0)
    }

    #[inline]
    pub(super) fn link(&mut self, from: u32, to: u32, job: Option<Skill>) {
        let edges = &mut self.edges[from as usize];
        if from != to && !edges.contains(&(to, job)) {
            edges.push((to, job));
        }
    }

    #[inline]
    pub(super) fn deposits(&self, node: u32, facing: Facing) -> &Deposits {
        &self.deposits[self.marks[node as usize][usize::from(facing == Facing::Right)] as usize]
    }

    pub(super) fn deposit(&mut self, Decision { node, facing, skill }: Decision, value: f64) {
        let mark = &mut self.marks[node as usize][usize::from(facing == Facing::Right)];
        if *mark == 0 {
            *mark = self.deposits.len() as u32;
            self.deposits.push(Deposits::default());
        }
        self.deposits[*mark as usize][skill as usize] += value;
    }

    pub(super) fn evaporate(&mut self, evaporation: Evaporation) {
        for value in self.deposits.as_flattened_mut() {
            *value = evaporation.fade(*value);
        }
    }
}
