//! Designer's rules, the table of the best wins, and design smells, as users see them.

use formicary_playtest::{Area, Restrictions, Rules, Solution};
use serde::{Deserialize, Serialize};

use super::game::Editable;
use super::{Game, Route};
use crate::page::{Cell, Page, Table};

/// The win with the fewest skills that was found to save so many.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Best {
    /// What it saves, and with what.
    #[serde(flatten)]
    pub route: Route,
    /// The path of its replay.
    pub replay: String,
}

pub(super) fn add_table(page: &mut Page, best: &[Best]) {
    if best.is_empty() {
        return;
    }
    let mut table = Table::new(["Saved", "Fewest skills", "Which", "Replay"]);
    for Best { route, replay } in best {
        let (count, skills) = (route.skill_count().into(), route.skill_list().into());
        table.row([Cell::from(route.saved), count, skills, replay.as_str().into()]);
    }
    page.heading("Fewest skills for each number saved").table(&table);
    page.paragraph("These are the best that the search found. Better ones may exist.");
}

/// The options that ask for these restrictions, each with a space before it.
pub fn options_for(restrictions: &Restrictions) -> String {
    let caps = restrictions.caps.iter().map(|(skill, most)| match most {
        0 => format!(" --ban {skill}"),
        _ => format!(" --cap {skill}={most}"),
    });
    let area =
        |Area { x, y, width, height }: &Area| format!(" --ban-area={x},{y},{width},{height}");
    let save = restrictions.save.map(|save| format!(" --save {save}"));
    caps.chain(restrictions.banned_areas.iter().map(area)).chain(save).collect()
}

/// Warnings about restrictions that change nothing, or why the level cannot meet them.
pub(super) fn check<G: Game>(game: &G, restrictions: &Restrictions) -> Result<Vec<String>, String> {
    let (rules, layout) = (game.rules(), game.rules().layout());
    if let Some(save) = restrictions.save.filter(|&save| save > layout.crowd) {
        return Err(format!(
            "--save asks for {save}, but only {} {} enter",
            layout.crowd,
            G::LEMMINGS
        ));
    }
    let start = rules.start();
    let absent = restrictions.caps.keys().filter(|&&skill| rules.supply(&start, skill) == 0);
    let absent = absent.map(|skill| format!("the level offers no {skill} to ban or cap"));
    let misses = |from: i32, length: u32, size: i32| {
        from >= size || from.saturating_add_unsigned(length) <= 0
    };
    let outside = restrictions.banned_areas.iter().filter(|area| {
        misses(area.x, area.width, layout.width) || misses(area.y, area.height, layout.height)
    });
    let outside = outside.map(|Area { x, y, .. }| {
        format!(
            "the area at {x},{y} is off the map, which is {} by {}",
            layout.width, layout.height
        )
    });
    let lower = restrictions.save.filter(|&save| save < layout.required).map(|save| {
        format!("--save {save} changes nothing, since the level asks for {}", layout.required)
    });
    Ok(absent.chain(outside).chain(lower).collect())
}

/// What looks like a slip in a level's design.
pub(super) fn smells<G: Editable>(game: &G) -> Vec<String> {
    let (rules, layout) = (game.rules(), game.rules().layout());
    let has_exit = !layout.exits.is_empty();
    let no_exit = (!has_exit).then(|| "the level has no exit, so it cannot be won".to_owned());
    let idle = has_exit.then(|| Solution::of(rules, &[])).flatten();
    let idle = idle.map(|win| format!("the level wins with no input, in tick {}", win.won_at));
    let (quota, crowd) = (game.written_quota(), layout.crowd);
    let greedy = (quota > crowd).then(|| {
        format!(
            "the quota is {quota}, but only {crowd} {} enter; the game asks for all of them",
            G::LEMMINGS
        )
    });
    no_exit.into_iter().chain(idle).chain(greedy).collect()
}
