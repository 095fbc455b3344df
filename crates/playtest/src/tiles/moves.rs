//! The short moves from a cell, by which solvers estimate the distance to an exit.

use super::grid::{Grid, Tile};
use super::physics::{Action, BRICKS, Body};
use crate::{Move, Pose, Skill};

pub(super) fn list(grid: &Grid, from: Pose, mut visit: impl FnMut(Move)) {
    match grid.tile(from.x, from.y) {
        Tile::Steel => return,
        Tile::Exit => return visit(Move { to: None, skill: None, share: 0.0, ticks: 0 }),
        _ => {}
    }
    let mut offer = |body, skill, share| {
        if let Some((to, ticks)) = come_to_rest(grid, body) {
            visit(Move { to, skill, share, ticks });
        }
    };

    let plain = step(grid, from, None);
    offer(plain, None, 0.0);
    for ability in [Skill::Climber, Skill::Floater] {
        let gifted = step(grid, from, Some(ability));
        if come_to_rest(grid, gifted) != come_to_rest(grid, plain) {
            offer(gifted, Some(ability), 1.0);
        }
    }

    let stroke = |skill| {
        let mut worker = Body::standing(from);
        worker.begin(Action::of(skill)?);
        worker.stroke(grid).map(|(x, y)| Pose { x, y, ..from })
    };
    for skill in [Skill::Basher, Skill::Miner, Skill::Digger] {
        if let Some(to) = stroke(skill) {
            offer(Body::standing(to), Some(skill), 0.0);
            offer(Body::standing(to), Some(Skill::Exploder), 1.0);
        }
    }
    // These two leave the lemming standing where the map may show no ground.
    let turned = Pose { facing: from.facing.turned(), ..from };
    visit(Move { to: Some(turned), skill: Some(Skill::Blocker), share: 1.0, ticks: 1 });
    if let to @ Some(_) = stroke(Skill::Builder) {
        visit(Move { to, skill: Some(Skill::Builder), share: 1.0 / f32::from(BRICKS), ticks: 1 });
    }
}

/// A walker with `ability`, one step on from `from`.
fn step(grid: &Grid, from: Pose, ability: Option<Skill>) -> Body {
    let mut body = Body::standing(from);
    body.abilities = ability.map_or(body.abilities, |ability| body.abilities.with(ability));
    body.walk(grid);
    body
}

/// Where `body` walks again (`None` in an exit) and after how many ticks, unless it dies.
fn come_to_rest(grid: &Grid, mut body: Body) -> Option<(Option<Pose>, u32)> {
    let mut ticks = 1;
    loop {
        body.settle(grid);
        match body.action {
            Action::Walking => return Some((Some(body.pose), ticks)),
            Action::Saved => return Some((None, ticks)),
            Action::Lost => return None,
            _ => body.roam(grid),
        }
        ticks += 1;
    }
}
