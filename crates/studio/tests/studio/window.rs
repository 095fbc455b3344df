use egui::{ViewportCommand, ViewportEvent, ViewportId};

use crate::user::User;

#[test]
fn a_bad_file_gives_a_message_and_leaves_the_tab_as_it_was() {
    for (tab, name, text, cause, kept) in [
        ("playtest", "bad.txt", "lemmings: many\n>..E\n====", "line 1", "First Steps"),
        ("harvest", "bad.toml", "graph = {}\nsigth = 3", "sigth", "of 190 loads"),
        ("harvest", "bad.map", "type octile\nheight x", "line 2", "of 190 loads"),
        ("waves", "bad.toml", "target = -1", "target must be", "RANK 0.45"),
        ("bots", "bad.json", "{", "formicary-bot", "The built-in bot"),
    ] {
        let mut user = User::at(tab);
        user.drop_file(&user.write(name, text));
        let message = user.read(name);
        assert!(message.contains(cause), "{message}");
        user.read(kept);
        user.click("Dismiss");
        assert!(!user.sees(name));
    }
}

#[test]
fn a_dropped_file_opens_in_the_tab_that_suits_it() {
    let mut user = User::at("waves");
    let map =
        format!("type octile\nheight 20\nwidth 30\nmap\n{}", (".".repeat(30) + "\n").repeat(20));
    user.drop_file(&user.write("plain.map", &map));
    user.read("of 200 loads");
}

/// Asks to close the window, and says whether the studio refused.
fn refuses_to_close(user: &mut User) -> bool {
    let viewport = user.window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    user.window.step();
    let commands = &user.window.output().viewport_output[&ViewportId::ROOT].commands;
    let refuses = commands.contains(&ViewportCommand::CancelClose);
    user.settle();
    refuses
}

#[test]
fn closing_asks_about_edits_in_any_tab() {
    let mut user = User::at("waves");
    assert!(!refuses_to_close(&mut user));
    user.type_into("Ships to lose a level", "2");
    user.click("Bots");
    assert!(refuses_to_close(&mut user));
    user.read("Discard your wave settings?");
    user.click("Keep");
    assert!(refuses_to_close(&mut user));
    user.click("Discard");
    assert!(!refuses_to_close(&mut user));
}

#[test]
fn a_paused_tab_asks_for_no_frames() {
    let mut user = User::at("harvest");
    let delay = |user: &User| user.window.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    assert!(delay(&user).as_secs() < 1);
    user.click("Pause");
    user.window.run_steps(8);
    assert_eq!(delay(&user), std::time::Duration::MAX);
}

#[test]
fn the_seed_is_typed_or_stepped() {
    let mut user = User::at("harvest");
    user.type_into("Seed", "18446744073709551614");
    user.click("Next seed");
    assert_eq!(user.copy_command().last().unwrap(), "18446744073709551615");
    user.type_into("Seed", "-1");
    user.read("A seed is a whole number");
}
