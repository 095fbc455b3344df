//! The graph that guides the search must not lack the everyday ways to use a skill.

use std::collections::HashSet;

use formicary_playtest::{Facing, Pose, Rules, Skill};

use crate::fixture::level;

/// Whether moves with these skills alone lead from (20, 98), facing right, to an exit.
fn leads_home(terrain: &str, skills: &[Skill]) -> bool {
    let level = level(&format!("#SIZE_X 320\n#SIZE_Y 240\n:2x2.H: 19 78\n{terrain}"));
    let (state, grain) = (level.start(), level.layout().grain);
    let mut open = vec![Some(Pose { x: 20, y: 98, facing: Facing::Right })];
    let mut seen = HashSet::new();
    while let Some(pose) = open.pop() {
        let Some(pose) = pose else { return true };
        let cell = Pose { x: pose.x / grain * grain, y: pose.y / grain * grain, ..pose };
        if seen.insert(cell) {
            level.moves(&state, cell, |step| {
                open.extend(
                    step.skill.is_none_or(|skill| skills.contains(&skill)).then_some(step.to),
                );
            });
        }
    }
    false
}

#[test]
fn a_digger_comes_out_of_a_ceiling_of_any_thickness() {
    for thickness in 16..24 {
        let terrain = format!(":320x{thickness}: 0 100\n:320x20: 0 180\n:12x12.G: 250 170");
        assert!(leads_home(&terrain, &[Skill::Digger]), "{thickness}");
        assert!(!leads_home(&terrain, &[]));
    }
}

#[test]
fn a_tunnel_can_begin_at_the_top_of_a_stair() {
    // The wall's foot is steel, and a room with the exit lies behind its upper part.
    for wall in [100, 102, 104, 106] {
        let terrain =
            format!(":320x20: 0 100\n:40x100: {wall} 0\n:200x20.S: {wall} 80\n:12x12.G: 250 70");
        assert!(leads_home(&terrain, &[Skill::Builder, Skill::Basher]), "{wall}");
        assert!(
            !leads_home(&terrain, &[Skill::Builder]) && !leads_home(&terrain, &[Skill::Basher])
        );
    }
}
