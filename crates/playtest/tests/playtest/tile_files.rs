//! Levels and replays as people really type and save them.

use std::fmt::Debug;
use std::str::FromStr;

use formicary_playtest::Rules;
use formicary_playtest::tiles::{Level, ReadError, Replay};

const CLEAN: &str = "format: 1\nlemmings: 3\nbuilder: 2\n\n>...E\n##.==\n#####\n";
const REPLAY: &str =
    "format: 1\nlevel: a b/c.txt\n\n// tick, lemming, skill\n3 0 builder\n9 1 miner\n";

#[track_caller]
fn refused<T: FromStr<Err = ReadError> + Debug>(text: &str, message: &str) {
    let error = text.parse::<T>().unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn untidy_levels_read_like_the_clean_one() {
    let clean: Level = CLEAN.parse().unwrap();
    assert_eq!((clean.layout().crowd, clean.layout().required, clean.layout().width), (3, 3, 5));
    for untidy in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n\t"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(": ", " = "),
        CLEAN.replace(':', ""),
        CLEAN.replace("builder", "builders"),
        CLEAN.to_uppercase(),
        CLEAN.to_lowercase(),
        format!("// a note\n{CLEAN}"),
    ] {
        assert_eq!(untidy.parse(), Ok(clean.clone()), "{untidy:?}");
    }
}

#[test]
fn a_first_line_that_is_no_setting_is_the_title() {
    let titles = ["Level 3", "Save the day", "# Part 2: the gap", "THE END", "EEK", "=== Gap ==="];
    for title in titles {
        let level: Level = format!("{title}\n{CLEAN}").parse().unwrap();
        assert_eq!((level.title(), level.layout().height), (title, 3));
    }
    assert_eq!(format!("{CLEAN}Title: Gap").parse::<Level>().unwrap().title(), "Gap");
}

#[test]
fn a_slip_shows_its_line() {
    for (from, to, message) in [
        ("##.==", "##.=", "line 6: this row has 4 cells where others have 5; air is `.`\n    ##.="),
        (">...E", ">..E", "line 5: this row has 4 cells"),
        ("##.==", "##?==", "line 6: cell 3 is '?'"),
        ("##.==", "##\t==", "line 6: cell 3 is '\\t'"),
        ("##.==", "## ==", "line 6: cell 3 is ' '"),
        ("##.==", "xx.oo", "line 6: expected a row of the map"),
        ("format: 1", "lemings: 1", "line 1: expected a row of the map"),
        ("format: 1", "time: soon", "line 1: `time` must be a whole number"),
        ("format: 1", "save: 4", "line 1: `save` must be a whole number from 1 to 3"),
        ("format: 1", "builder: 1", "line 3: `builder` is given twice"),
        ("builder: 2", "builder: -2", "line 3: `builder` must be a whole number from 0 to 1000"),
        ("format: 1", "format: 2\nlava: 1", "line 1: this needs a newer Formicary"),
        (">", ".", "no hatch"),
        ("E", ".", "no exit"),
    ] {
        refused::<Level>(&CLEAN.replace(from, to), message);
    }
    refused::<Level>("", "there is no map");
}

#[test]
fn a_map_may_reach_the_limit_but_not_pass_it() {
    let wide = format!(">{}E", ".".repeat(998));
    assert_eq!(wide.parse::<Level>().unwrap().layout().width, 1000);
    refused::<Level>(&format!("{wide}."), "line 1: the map is wider than the limit of 1000");
    refused::<Level>(&">E\n".repeat(1001), "line 1001: the map is higher than the limit of 1000");
}

#[test]
fn a_replay_reads_back_as_written_however_untidy() {
    let clean: Replay = REPLAY.parse().unwrap();
    assert_eq!(clean.to_string(), REPLAY);
    let untidy = "\u{feff}My run\r\nLEVEL = a b/c.txt\r\n9\t1\tMiner\r\n\r\n 3 0  BUILDER";
    assert_eq!(untidy.parse(), Ok(clean));
}

#[test]
fn a_damaged_replay_shows_its_line() {
    refused::<Replay>(&REPLAY.replace("miner", "jumper"), "line 6: the skill must be one of");
    refused::<Replay>(
        &REPLAY.replace("9 1", "9"),
        "line 6: expected a tick, a lemming and a skill",
    );
    refused::<Replay>(&REPLAY.replace("3 0", "0 0"), "line 5: the tick must be");
    refused::<Replay>("3 0 builder", "names no level");
}
