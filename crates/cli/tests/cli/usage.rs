use crate::program::Scratch;

#[test]
fn an_unknown_command_is_a_usage_error() {
    let run = Scratch::new().run(&["dance"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("dance"), "{run:?}");
}
