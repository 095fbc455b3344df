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
    // Most cells are in mid-air, and on a tall map following each to the end would take minutes.
    let longest = if grid.is_solid(from.x, from.y + 1) { u32::MAX } else { 32 };
    let come_to_rest = |body| come_to_rest(grid, body, longest);
    let mut offer = |body, skill, share| {
        if let Some((to, ticks)) = come_to_rest(body) {
            visit(Move { to, skill, share, ticks });
        }
    };

    let plain = step(grid, from, None);
    offer(plain, None, 0.0);
    for ability in [Skill::Climber, Skill::Floater] {
        let gifted = step(grid, from, Some(ability));
        if come_to_rest(gifted) != come_to_rest(plain) {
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
fn come_to_rest(grid: &Grid, mut body: Body, longest: u32) -> Option<(Option<Pose>, u32)> {
    for ticks in 1..longest {
        body.settle(grid);
        match body.action {
            Action::Walking => return Some((Some(body.pose), ticks)),
            Action::Saved => return Some((None, ticks)),
            Action::Lost => break,
            _ => body.roam(grid),
        }
    }
    None
}
