//! The C interface, called as C calls it. `.ci/engines` also runs real C and C# programs.

#![allow(unsafe_code, reason = "these are the calls of a C program")]

mod calls;
mod header;
mod manual;
mod mistakes;

use std::ffi::{CStr, CString, c_char};

use formicary_c::*;

const GENES: &CStr = cr#"{"genes": [
    {"name": "pack", "kind": "number", "min": 1, "max": 8, "whole": true, "threat": 2},
    {"name": "gun", "kind": "choice", "options": ["pea", "laser"]},
    {"name": "moves", "kind": "sequence", "length": 3, "options": ["walk", "leap", "spin"]}],
    "patterns": [{"name": "boss", "pinned": true,
        "genes": {"pack": 7, "gun": "laser", "moves": ["spin", "walk", "leap"]}}]}"#;

fn last_error() -> String {
    unsafe { CStr::from_ptr(fmc_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
fn ok(status: FmcStatus) {
    assert_eq!(status, FmcStatus::Ok, "{}", last_error());
}

/// What a call writes to its last argument.
#[track_caller]
fn answer<T: Default>(call: impl FnOnce(*mut T) -> FmcStatus) -> T {
    let mut answer = T::default();
    ok(call(&mut answer));
    answer
}

#[track_caller]
fn text(call: impl FnOnce(*mut *const c_char) -> FmcStatus) -> String {
    unsafe { CStr::from_ptr(answer(call)) }.to_str().unwrap().to_owned()
}

fn colony() -> FmcColony {
    answer(|colony| unsafe { fmc_colony_new(c"{}".as_ptr(), 7, colony) })
}

fn director() -> FmcDirector {
    answer(|director| unsafe { fmc_director_new(GENES.as_ptr(), 7, director) })
}

fn bot() -> FmcBot {
    let file =
        CString::new(include_str!("../../../../crates/formicary/examples/bot.json")).unwrap();
    answer(|bot| unsafe { fmc_bot_load(file.as_ptr(), bot) })
}
