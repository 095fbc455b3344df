use super::*;
use crate::Skill::{self, *};
use crate::tiles::Level;

/// A wall between hatch and exit, on a floor above a cellar that leads there too.
const TWO_WAYS: &str = "lemmings: 3\nsave: 2\nbasher: 1\ndigger: 1\nblocker: 1\nfloater: 1
    ..........#.......
    >.........#.......
    ###############...
    .................E
    ==================";

fn route(assignments: &[(Tick, usize, Skill)]) -> Option<Route> {
    let assignments: Vec<_> = assignments
        .iter()
        .map(|&(tick, lemming, skill)| Assignment { tick, lemming, skill })
        .collect();
    Route::of(&TWO_WAYS.parse::<Level>().unwrap(), &assignments, &mut 0)
}

fn skills(route: &Route) -> Vec<Skill> {
    route.solution.assignments.iter().map(|given| given.skill).collect()
}

#[test]
fn a_loss_is_no_route() {
    assert!(route(&[(3, 0, Floater)]).is_none());
}

#[test]
fn needless_and_refused_assignments_are_stripped() {
    let padded =
        route(&[(2, 0, Floater), (3, 2, Basher), (4, 0, Digger), (9, 2, Blocker)]).unwrap();
    assert_eq!(skills(&padded), [Digger]);
}

#[test]
fn the_same_job_by_another_lemming_or_elsewhere_on_the_floor_is_the_same_route() {
    let early = route(&[(3, 0, Digger)]).unwrap();
    let late = route(&[(11, 1, Digger)]).unwrap();
    assert_eq!(early.signature, late.signature);
}

#[test]
fn another_way_past_the_obstacle_is_another_route() {
    let mut routes = Routes::default();
    for assignments in [[(11, 1, Digger)], [(11, 0, Basher)], [(3, 0, Digger)]] {
        routes.add(route(&assignments).unwrap());
    }
    let kept: Vec<_> = routes.solutions().iter().map(|win| win.assignments[0].skill).collect();
    assert_eq!(kept, [Digger, Basher]);
}

#[test]
fn a_bridge_that_passes_over_an_island_is_the_same_route_as_two_that_touch_it() {
    let leg = |to, skill| Leg {
        from: None,
        to: Basin::Exit(to),
        passage: Passage::By(skill),
        trail: [].into(),
    };
    assert_eq!(outline(&[leg(1, Builder), leg(2, Builder)]), outline(&[leg(2, Builder)]));
    assert_ne!(outline(&[leg(1, Basher), leg(2, Builder)]), outline(&[leg(2, Builder)]));
}
