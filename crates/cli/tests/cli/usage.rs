use crate::program::Scratch;

#[test]
fn an_unknown_command_is_a_usage_error() {
    let run = Scratch::new().run(&["dance"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("dance"), "{run:?}");
}

#[test]
fn a_misspelt_setting_is_shown_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("search.toml", "ants = true\nnest = 2\n");
    let run = scratch.run(&["solve", "--config", "search.toml"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("line 2") && run.stderr.contains("`nest`"), "{run:?}");
}

#[test]
fn help_is_no_error() {
    let run = Scratch::new().run(&["solve", "--help"]);
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains("Usage: formicary solve"), "{run:?}");
}

#[test]
fn completions_know_the_flags_of_subcommands() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let run = Scratch::new().run(&["completions", shell]);
        assert_eq!(run.status, 0);
        assert!(run.stdout.contains("lix-root") && run.stdout.contains("with-colony"), "{shell}");
    }
    let run = Scratch::new().run(&["completions", "conch"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("possible values: bash"), "{run:?}");
}

#[test]
fn shared_flags_work_on_either_side_of_a_subcommand_and_others_only_after_it() {
    let run = |line: &str| Scratch::new().run(&line.split(' ').collect::<Vec<_>>());
    let state = |line: &str| {
        let scratch = Scratch::new();
        assert_eq!(scratch.run(&line.split(' ').collect::<Vec<_>>()).status, 0, "{line}");
        scratch.read("player.json")
    };
    let before = state("waves --seed 3 next player.json");
    assert_eq!(before, state("waves next player.json --seed 3"));
    assert_ne!(before, state("waves next player.json"));
    assert!(run("bot --json test --fields 2").stdout.contains("\"fields\":2"));
    for (line, flag) in
        [("waves --levels 3 next a.json", "--levels"), ("bot --paper test", "--paper")]
    {
        let refused = run(line);
        assert!(refused.status == 2 && refused.stderr.contains(flag), "{refused:?}");
    }
}
