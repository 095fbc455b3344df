//! `solve`, `verify` and `show` on tile levels, and the published methods on both games.

use crate::program::{Run, Scratch};

const GAP: &str =
    "Gap\nlemmings: 3\ntime: 90\nbuilder: 2\n..........\n..........\n>........E\n====.=====\n";

fn run(scratch: &Scratch, command: &str) -> Run {
    scratch.run(&Vec::from_iter(command.split(' ')))
}

fn replays(run: &Run) -> Vec<String> {
    assert_eq!(run.status, 0, "{run:?}");
    serde_json::from_value(run.json()[0]["replays"].clone()).unwrap()
}

#[test]
fn every_method_solves_a_tile_level_and_its_replay_verifies() {
    let scratch = Scratch::new();
    scratch.write("my levels/gap.txt", GAP);
    for method in ["colony", "ga", "ants-random", "ants-sense"] {
        let solved = scratch.run(&[
            "solve",
            "my levels",
            "--first",
            "--json",
            "--no-pictures",
            "--method",
            method,
        ]);
        let verdict = &scratch.run(&["verify", &replays(&solved)[0], "--json"]).json()[0];
        assert_eq!(
            (&verdict["status"], &verdict["level"]),
            (&"OK".into(), &"my levels/gap.txt".into())
        );
    }
}

#[test]
fn the_published_methods_solve_a_lix_level() {
    let scratch = Scratch::new();
    run(&scratch, "verify --out lix");
    for method in ["ga", "ants-random", "ants-sense"] {
        let flags = format!(
            "--method {method} --paper=2013 --first --steps 300000000 --no-pictures --json"
        );
        let solved =
            run(&scratch, &format!("solve lix/example/levels/2-many-ways-home.txt {flags}"));
        assert_eq!(
            scratch.run(&["verify", &replays(&solved)[0], "--lix-root", "lix/example"]).status,
            0
        );
    }
}

#[test]
fn the_same_steps_give_the_same_replays_at_any_thread_count() {
    let scratch = Scratch::new();
    let texts = |threads: u8| {
        let command = format!(
            "solve quarry --paper --steps 2000000 --no-pictures --json --threads {threads}"
        );
        Vec::from_iter(replays(&run(&scratch, &command)).iter().map(|path| scratch.read(path)))
    };
    assert_eq!(texts(1), texts(5));
}

#[test]
fn the_ants_leave_a_picture_of_their_graph_and_replays_can_be_shown() {
    let scratch = Scratch::new();
    let solved = run(&scratch, "solve trapdoor --paper --first --json");
    assert!(scratch.path("formicary-out/solve/trapdoor/graph.png").is_file(), "{solved:?}");
    let shown = run(&scratch, &format!("show quarry {} --json", replays(&solved)[0])).json();
    assert_eq!((&shown[0]["level"], &shown[1]["status"]), (&"quarry".into(), &"OK".into()));
}

#[test]
fn each_paper_has_its_preset() {
    let scratch = Scratch::new();
    for (flag, settings) in [
        ("--paper", ["rounds = 500", "mutation = 0.01"]),
        ("--paper=2013", ["rounds = 200", "mutation = 0.1\n"]),
    ] {
        let printed = run(&scratch, &format!("solve {flag} --print-config")).stdout;
        assert!(settings.iter().all(|line| printed.contains(line)), "{printed}");
    }
    scratch.write("odd.toml", "evaporation = 2.0");
    assert!(run(&scratch, "solve --paper --config odd.toml").stderr.contains("between 0 and 1"));
    assert_eq!(run(&scratch, "solve --paper --method colony").status, 2);
}

#[test]
fn a_replay_that_fails_says_why() {
    let scratch = Scratch::new();
    scratch.write("gap.txt", GAP);
    for (replay, exit, status, message) in [
        (
            "level: gap.txt\n1 0 builder",
            1,
            "FAIL",
            "lemming 0 could not take its builder in tick 1",
        ),
        ("level: doorway", 1, "FAIL-T", "the time runs out"),
        ("level: gone.txt", 1, "NO-LEV", "there is no level gone.txt"),
        ("level: gap.txt\n4 0 baker", 2, "NO-PTR", "line 2: the skill must be one of"),
        ("4 0 builder", 2, "NO-PTR", "names no level"),
        (GAP, 2, "NO-PTR", "this is a level"),
    ] {
        scratch.write("replay.txt", replay);
        let verified = run(&scratch, "verify replay.txt --json");
        assert_eq!(
            (verified.status, &verified.json()[0]["status"]),
            (exit, &status.into()),
            "{verified:?}"
        );
        assert!(verified.stdout.contains(message), "{verified:?}");
    }
}

#[test]
fn a_trace_has_a_line_for_each_lemming_and_tick() {
    let scratch = Scratch::new();
    scratch.write("step.txt", "lemmings: 1\n>E\n==");
    scratch.write("replay.txt", "level: step.txt");
    assert_eq!(
        run(&scratch, "verify replay.txt --trace").stdout,
        "1 0 0 0 right walking\n2 0 1 0 right saved\n"
    );
}

#[test]
fn a_level_saved_as_utf_16_is_read_and_a_slip_shows_its_file_and_line() {
    let scratch = Scratch::new();
    scratch.write(
        "wide.txt",
        Vec::from_iter(format!("\u{feff}{GAP}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    scratch.write("slip.txt", GAP.replace("====.", "==.."));
    let solved = run(&scratch, "solve wide.txt slip.txt --first --no-pictures --json");
    assert_eq!((solved.status, &solved.json()[0]["status"]), (2, &"solved".into()));
    assert!(solved.stderr.contains("slip.txt: line 8: this row has 9 cells"), "{solved:?}");
}

#[test]
fn a_title_may_start_like_a_line_of_lix() {
    let scratch = Scratch::new();
    for title in ["$100 challenge", "!!!", ":-)"] {
        scratch.write("gap.txt", GAP.replacen("Gap", title, 1));
        let solved = run(&scratch, "solve gap.txt --first --json --no-pictures");
        assert_eq!(solved.json()[0]["title"], title, "{solved:?}");
    }
}
