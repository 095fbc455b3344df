//! Finds the outside data (real levels, replays and maps) that some tests and benchmarks read.
//!
//! That data keeps its own licences, so it lives beside the project: in the folder named by
//! `FORMICARY_DATA`, by default `../shared`.

use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};

/// A test's name, and its body, which gets the data folder.
pub type DataTest = (&'static str, fn(&Path));

/// The data folder, or `None` if the default one is absent.
///
/// # Panics
/// If `FORMICARY_DATA` names a folder that does not exist, so that a check cannot pass by skipping.
pub fn data_folder() -> Option<PathBuf> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let named = std::env::var_os("FORMICARY_DATA");
    let folder = workspace.join(named.as_deref().unwrap_or("../shared".as_ref()));
    assert!(named.is_none() || folder.is_dir(), "FORMICARY_DATA: no folder {}", folder.display());
    folder.is_dir().then_some(folder)
}

/// The `main` of a test program with `harness = false`. Without the data, its tests are
/// reported as ignored.
pub fn run_with_data(tests: &[DataTest]) -> ! {
    let trials = tests.iter().map(|&(name, test)| {
        let trial = Trial::test(name, move || {
            test(&data_folder().ok_or("the outside data is absent")?);
            Ok(())
        });
        trial.with_ignored_flag(data_folder().is_none())
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit()
}
