//! What the commands that read levels and replays share.

use std::path::{Path, PathBuf};

use clap::Args;
use formicary_lab::files::FileError;
use formicary_lab::playtest::{Input, Library, Wanted, find_inputs};

use crate::console::{self, Answer};

/// The folder, in the output folder, into which the built-in example is written.
pub const EXAMPLE: &str = "example";

#[derive(Args)]
pub struct LixRoot {
    /// The folder that holds Lix's `images` and `levels` [default: the nearest above each input]
    #[arg(long, value_name = "DIR")]
    lix_root: Option<PathBuf>,
}

/// The files to work on.
pub struct Given {
    pub library: Library,
    pub inputs: Vec<Input>,
    pub is_example: bool,
    /// Bad input if a folder could not be searched. That has been reported.
    pub answer: Answer,
}

impl LixRoot {
    /// The files that `paths` stand for. With no paths, `install` writes the example into `out`.
    pub fn gather(
        &self,
        paths: &[PathBuf],
        wanted: Wanted,
        out: &Path,
        install: fn(&Path) -> Result<PathBuf, FileError>,
    ) -> anyhow::Result<Given> {
        let is_example = paths.is_empty();
        anyhow::ensure!(
            !is_example || self.lix_root.is_none(),
            "--lix-root only says where Lix is; also name the files or folders to work on"
        );
        let library = Library::new(self.lix_root.as_deref())?;
        let paths = if is_example { &[install(&out.join(EXAMPLE))?] } else { paths };
        let (inputs, errors) = find_inputs(paths, wanted, &library);
        let answer = errors.into_iter().map(console::error).max().unwrap_or(Answer::Yes);
        Ok(Given { library, inputs, is_example, answer })
    }
}
