//! Expected values are worked out from the paper's equations and tables.

use super::*;
use crate::shooter::settings;

fn paper(seed: u64) -> Paper {
    Paper::new(Director::new(settings(), 0).unwrap(), Seed::new(seed))
}

#[test]
fn the_score_is_equation_1_in_hours() {
    for (ships_lost, seconds, score) in
        [(0, 144.0, 30.0), (1, 72.0, 30.0), (2, 48.0, 30.0), (0, 40.0, 108.0), (3, 60.0, 18.0)]
    {
        assert_eq!(player_score(&Results::new(ships_lost, seconds)), score);
    }
}

#[test]
fn fitness_is_equation_2() {
    let tally = |ships_destroyed, killed| EnemyResults {
        ships_destroyed,
        killed,
        ..EnemyResults::new(1, 5)
    };
    assert_eq!(enemy_fitness(Some(&tally(0, 5))), 1.0 / 6.0);
    assert_eq!(enemy_fitness(Some(&tally(2, 3))), 0.75);
    assert_eq!(enemy_fitness(None), 1.0);
}

#[test]
fn the_change_in_score_sets_the_direction_from_30_up() {
    let mut paper = paper(0);
    // Scores of 108, 54, 54, 18, 27 and 30.
    let levels = [(0, 40.0), (1, 40.0), (1, 40.0), (3, 60.0), (3, 40.0), (1, 72.0)];
    let expected =
        [Change::Harder, Change::Easier, Change::Held, Change::Held, Change::Held, Change::Harder];
    for ((ships_lost, seconds), change) in levels.into_iter().zip(expected) {
        let before = paper.wave.enemies.clone();
        paper.next(&Results::new(ships_lost, seconds)).unwrap();
        assert_eq!(paper.wave.change, change);
        assert_eq!(paper.wave.enemies == before, change == Change::Held);
    }
}

#[test]
fn crossover_exchanges_the_genes_of_a_segment() {
    let mut pair = [[0.0; 16], [1.0; 16]];
    exchange(&mut pair, 10..14);
    assert_eq!(pair[0], [0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 1., 1., 1., 1., 0., 0.]);
    assert_eq!(pair[1], pair[0].map(|gene| 1.0 - gene));
}

#[test]
fn compensation_brings_each_gene_back_into_table_2() {
    let cases = [
        (0, 1.0, 1.0, -1.0),
        (0, 0.0, -1.0, -1.0),
        (COOLDOWN_GENE, 0.9, 0.3, 0.8),
        (COOLDOWN_GENE, 0.7, -0.25, 0.75),
        (SPEED_GENE, 6.0, 3.0, 5.0),
        (SPEED_GENE, 4.0, 1.5, 5.5),
        (WEAPON_GENE, 2.0, 1.0, 0.0),
        (WEAPON_GENE, 0.0, -1.0, 2.0),
        (RETREAT_GENE, -1.0, 0.0, -1.0),
        (RETREAT_GENE, -1.0, 3.0, 7.0),
        (RETREAT_GENE, 6.0, -2.0, -1.0),
        (RETREAT_GENE, 10.0, 4.0, 8.0),
    ];
    for (gene, value, variation, expected) in cases {
        let found = compensate(gene, value, variation);
        assert!(
            (found - expected).abs() < 1e-12,
            "gene {gene}: {value} + {variation} gave {found}"
        );
    }
}

#[test]
fn variations_fill_the_ranges_of_table_2() {
    let mut stream = Seed::new(0).stream();
    for (gene, reach) in
        [(0, 1.0), (COOLDOWN_GENE, 0.3), (SPEED_GENE, 3.0), (WEAPON_GENE, 1.0), (RETREAT_GENE, 4.0)]
    {
        let drawn: Vec<f64> = (0..2000).map(|_| variation(gene, &mut stream) / reach).collect();
        assert!(drawn.iter().all(|share| share.abs() <= 1.0));
        assert!(
            drawn.iter().any(|&share| share > 0.99) && drawn.iter().any(|&share| share < -0.99)
        );
    }
}

#[test]
fn three_pairs_in_four_cross_and_the_sort_order_picks_the_parents() {
    // Parent k is all k, so that a child shows where each gene came from.
    let parents: Vec<Chromosome> = (0..6).map(|parent| [parent.into(); 16]).collect();
    let fitness = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6];
    let mut stream = Seed::new(0).stream();
    // With weights w = 1..6, a first parent averages 70/21; its mate, drawn from the others, 3.171.
    for (change, expected) in [(Change::Harder, 3.252), (Change::Easier, 5.0 - 3.252)] {
        let children: Vec<_> =
            (0..3000).flat_map(|_| crossed(&parents, &fitness, change, &mut stream)).collect();
        let mean = children.as_flattened().iter().sum::<f64>() / (16 * children.len()) as f64;
        assert!((mean - expected).abs() < 0.04, "{change:?}: {mean}");
        // Two of the 256 pairs of ends exchange everything, which mixes nothing.
        let mixed =
            children.iter().filter(|child| child.iter().any(|&gene| gene != child[0])).count();
        assert!((mixed as f64 / 18_000.0 - 0.75 * 254.0 / 256.0).abs() < 0.015, "{mixed}");
    }
}

#[test]
fn one_child_in_four_mutates() {
    let parent = encode(Flight::try_from(&paper(0).wave.enemies[0].genes).unwrap());
    let mut children = vec![parent; 20_000];
    mutate(&mut children, &mut Seed::new(0).stream());
    // A segment holds the first direction with chance 31/256, and the speed with 1 - (13² + 2²)/256.
    let share = |gene: usize| {
        children.iter().filter(|child| child[gene] != parent[gene]).count() as f64 / 20_000.0
    };
    assert!((share(SPEED_GENE) - 0.25 * 83.0 / 256.0).abs() < 0.006, "{}", share(SPEED_GENE));
    assert!((share(0) - 0.25 * 31.0 / 256.0 * 2.0 / 3.0).abs() < 0.003, "{}", share(0));
}

#[test]
fn genes_stay_in_table_2_for_ever() {
    let mut paper = paper(1);
    for level in 0..500 {
        paper.next(&Results::new(level % 2, 45.0)).unwrap();
        assert!(
            paper.wave.enemies.iter().all(|enemy| paper.rater.threat_of(&enemy.genes).is_some())
        );
    }
}
