//! One tick of a game, as layers to draw and lemmings to point at. For the studio; not promised.

use formicary_playtest::{Layout, Rules, Skill, Tally};
use formicary_scene::{Point, Rect, Scene};

use super::sprites::Cast;
use super::{Heat, Lens};
use crate::playtest::Game;
use crate::playtest::game::State;

/// A game after one tick. Its scenes, and the layers for them, are in units of which a lemming is
/// [`BODY`](Self::BODY) tall.
pub struct Moment {
    /// The terrain and the scenery.
    pub map: Scene,
    /// A layer with the lemmings.
    pub cast: Scene,
    /// The clock and the head counts.
    pub tally: Tally,
    /// Each skill that the level offers, and what is left of it.
    pub supplies: Vec<(Skill, u32)>,
    /// Each skill with a lemming that would take it, and the middle of that lemming.
    takers: Vec<(Skill, usize, Point)>,
}

impl Lens {
    pub(super) fn natural<G: Game>(game: &G) -> Self {
        let layout = game.rules().layout();
        let scale = Moment::BODY / layout.body as f32;
        let size = [layout.width, layout.height].map(|side| side as f32 * scale);
        Self { scale, foot: G::FOOT, body: Moment::BODY, size }
    }
}

impl Moment {
    /// A lemming's height, which is also the side of a tile.
    pub const BODY: f32 = 16.0;

    /// `before` is the state a tick earlier, which tells how the lemmings move.
    pub(in crate::playtest) fn of<G: Game>(game: &G, before: &State<G>, state: &State<G>) -> Self {
        let (rules, lens) = (game.rules(), Lens::natural(game));
        let (tally, start) = (rules.tally(state), rules.start());
        let [mut map, mut cast] = [(); 2].map(|()| Scene::new(lens.size[0], lens.size[1]));
        map.place(&game.draw_map(state), [0.0, 0.0], lens.scale);
        let mut actors = Cast::default();
        [before, state].into_iter().for_each(|state| actors.watch(rules, state));
        actors.beat = (tally.tick / rules.layout().ticks_per_body.min(3)) as usize;
        actors.draw(rules, state, &mut cast, lens);
        let offered = Skill::ALL.iter().filter(|&&skill| rules.supply(&start, skill) > 0);
        let supplies: Vec<_> = offered.map(|&skill| (skill, rules.supply(state, skill))).collect();
        let mut takers = Vec::new();
        for id in 0..tally.entered {
            let pose = rules.lemming(state, id).pose;
            let [x, y] = lens.foot((pose.x, pose.y));
            let accepted = supplies.iter().filter(|&&(skill, _)| rules.accepts(state, id, skill));
            takers.extend(accepted.map(|&(skill, _)| (skill, id, [x, y - Self::BODY / 2.0])));
        }
        Self { map, cast, tally, supplies, takers }
    }

    /// The nearest lemming within `reach` of a point that would take a skill now, and its middle.
    pub fn taker(&self, skill: Skill, [x, y]: Point, reach: f32) -> Option<(usize, Point)> {
        let gap = |at: Point| (at[0] - x).hypot(at[1] - y);
        let near = self.takers.iter().filter(|taker| taker.0 == skill && gap(taker.2) <= reach);
        near.min_by(|a, b| gap(a.2).total_cmp(&gap(b.2))).map(|&(_, id, at)| (id, at))
    }
}

/// A layer with the heat of each square that a search has tried.
pub(in crate::playtest) fn effort_cells(layout: &Layout, tries: &[(i32, i32, u64)]) -> Scene {
    let heat = Heat::of(layout, tries);
    let [width, height] = heat.squares.map(|count| count as f32 * Moment::BODY);
    let mut layer = Scene::new(width, height);
    layer.cells(&heat.cells, Rect::new(0.0, 0.0, width, height));
    layer
}
