//! The playtester finds the routes through a level. Any game that implements `Rules` will do.
use formicary::playtest::tiles::Level;
use formicary::playtest::{Colony, ColonySettings, Rules};
use formicary::search::Seed;

const LEVEL: &str = "
    lemmings: 5
    basher: 1
    builder: 2

    .......##...........
    .>.....##...........
    .......##.........E.
    ############..======
    ============..======
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level: Level = LEVEL.parse()?;
    let mut colony = Colony::new(&level, ColonySettings::default(), Seed::new(7));
    while colony.steps() < 2_000_000 && !colony.is_exhausted() {
        colony.round();
    }
    for route in colony.routes() {
        println!("won in tick {} by {:?}", route.won_at, route.assignments);
        assert_eq!(level.tally(&level.play(&route.assignments)).saved, 5);
    }
    assert!(!colony.routes().is_empty());
    Ok(())
}
