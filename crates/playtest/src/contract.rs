//! What every implementation of [`Rules`] must do, checked by playing random games.

use std::ops::ControlFlow;

use formicary_search::{Seed, Stream};

use crate::{Activity, Facing, Fate, Lemming, Pose, Rules, Skill, Subject, Tally, UNLIMITED};

/// The length of a game, and how far ahead a forecast is compared, in crossings of a cell.
const STEPS: u32 = 120;
const FORECAST: u32 = 25;

/// Plays `games` random games of a level. Call it from a test of each new game.
///
/// # Panics
/// At the first promise of [`Rules`] that is broken, naming it.
pub fn check<R: Rules>(rules: &R, games: u64) {
    let layout = rules.layout();
    assert!(layout.body > 0 && layout.ticks_per_body > 0, "a lemming has a size and a speed");
    assert!((layout.grain as u32).is_power_of_two(), "the grain is a power of two");
    assert!(!layout.hatches.is_empty(), "there is a hatch");
    let mut spare = rules.start();
    for game in 0..games {
        play(rules, &mut spare, &mut Seed::new(game).stream());
    }
}

/// `spare` holds the leftovers of another game, which restoring a snapshot must wipe out.
fn play<R: Rules>(rules: &R, spare: &mut R::State, stream: &mut Stream) {
    let layout = rules.layout();
    let mut state = rules.start();
    for _ in 0..STEPS {
        spare.clone_from(&state);
        if stream.chance(0.2) {
            let lemming = stream.below(rules.tally(&state).entered.min(3) + 1);
            let supplied = |&skill: &Skill| rules.supply(&state, skill) > 0 || stream.chance(0.1);
            let skills = Vec::from_iter(Skill::ALL.iter().copied().filter(supplied));
            if let Some(&skill) = stream.pick(&skills) {
                check_assignment(rules, &mut state, lemming, skill);
                rules.assign(spare, lemming, skill);
            }
        }
        for _ in 0..layout.ticks_per_body {
            check_tick(rules, &mut state);
            rules.advance(spare);
        }
        assert_eq!(
            view(rules, spare),
            view(rules, &state),
            "a snapshot plays on like its original"
        );
        let tally = rules.tally(&state);
        if tally.over {
            return;
        } else if tally.working == 0 && tally.entered > 0 && stream.chance(0.1) {
            check_forecast(rules, &state, stream.below(tally.entered));
            check_moves(rules, &state, stream);
        }
    }
}

/// All that a solver can see of a state, but for the ground.
fn view<R: Rules>(rules: &R, state: &R::State) -> (Tally, Vec<Lemming>, Vec<u32>) {
    let tally = rules.tally(state);
    let lemmings = (0..tally.entered).map(|lemming| rules.lemming(state, lemming));
    let supplies = Skill::ALL.iter().map(|&skill| rules.supply(state, skill));
    (tally, lemmings.collect(), supplies.collect())
}

fn check_assignment<R: Rules>(rules: &R, state: &mut R::State, lemming: usize, skill: Skill) {
    let (before, supply) = (view(rules, state), rules.supply(state, skill));
    let accepted = rules.accepts(state, lemming, skill);
    assert_eq!(rules.assign(state, lemming, skill), accepted, "`accepts` foretells `assign`");
    if accepted {
        let alive = before.1.get(lemming).is_some_and(|lemming| lemming.activity.is_alive());
        assert!(alive && supply > 0, "a {skill} needs a supply and a living lemming");
        let left = if supply == UNLIMITED { supply } else { supply - 1 };
        assert_eq!(rules.supply(state, skill), left, "an assignment spends one {skill}");
    } else {
        assert_eq!(view(rules, state), before, "a refused {skill} changes nothing");
    }
}

fn check_tick<R: Rules>(rules: &R, state: &mut R::State) {
    let (before, were, _) = view(rules, state);
    rules.advance(state);
    let (after, are, _) = view(rules, state);
    assert_eq!(after.tick, before.tick + 1, "`advance` plays one tick");
    assert!((before.entered..=rules.layout().crowd).contains(&after.entered), "each enters once");
    assert!(after.alive + after.saved <= after.entered, "nobody is counted twice");
    assert!(after.over || after.saved >= before.saved, "the saved stay saved");
    assert!(after.over || rules.time_limit().is_none_or(|last| after.tick < last), "time runs out");
    for (was, is) in were.iter().zip(&are).filter(|(was, _)| !was.activity.is_alive()) {
        assert_eq!(was.activity, is.activity, "a lemming that is out of play stays so");
    }
}

fn check_forecast<R: Rules>(rules: &R, state: &R::State, lemming: usize) {
    if !rules.lemming(state, lemming).activity.is_alive() {
        return;
    }
    let (mut foreseen, most) = (Vec::new(), (FORECAST * rules.layout().ticks_per_body) as usize);
    let fate = rules.foresee(state, Subject::Lemming(lemming), |seen| {
        foreseen.push(seen);
        if foreseen.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if fate == Fate::Uncertain {
        return;
    }
    let mut state = state.clone();
    for seen in foreseen {
        rules.advance(&mut state);
        assert_eq!(rules.lemming(&state, lemming), seen, "`foresee` shows what playing on does");
    }
    let saved = rules.lemming(&state, lemming).activity == Activity::Saved;
    assert_eq!(fate == Fate::Saved, saved, "`foresee` knows who is saved");
}

fn check_moves<R: Rules>(rules: &R, state: &R::State, stream: &mut Stream) {
    let layout = rules.layout();
    let mut corner = |length: i32| stream.below(length as usize) as i32 & -layout.grain;
    let (x, y) = (corner(layout.width), corner(layout.height));
    for facing in [Facing::Left, Facing::Right] {
        rules.moves(state, Pose { x, y, facing }, |way| {
            let on_map =
                |to: Pose| (0..layout.width).contains(&to.x) && (0..layout.height).contains(&to.y);
            assert!(way.to.is_none_or(on_map), "a move ends on the map: {way:?}");
            assert!((0.0..=1.0).contains(&way.share), "a move uses at most one skill: {way:?}");
        });
    }
}
