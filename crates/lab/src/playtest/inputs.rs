//! From the paths that a user names to the files to work on, and the names of their outputs.

use std::collections::HashSet;
use std::path::{self, Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Library;
use super::folder::Series;
use crate::files::FileError;
use crate::lix;

/// A file to work on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// Where it is, from the working directory.
    pub path: PathBuf,
    /// Where its outputs go under the output folder: its own folders, and its name without the
    /// ending. No two inputs share it.
    pub name: PathBuf,
    /// Whether the user named the file itself, and not a folder above it.
    pub(crate) is_named: bool,
}

/// What to look for in folders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Of a whole Lix installation only its `levels`, and none of the replays that we wrote.
    Levels,
    /// Of a whole Lix installation all but its `levels` and `images`.
    Replays,
}

/// Each named file and the text files in each named folder, in order and once each, and what
/// went wrong with folders. A named file is listed whether or not it exists.
pub fn find_inputs(
    paths: &[PathBuf],
    wanted: Wanted,
    library: &Library,
) -> (Vec<Input>, Vec<FileError>) {
    let (mut inputs, mut errors) = (Vec::new(), Vec::new());
    let (mut files, mut names) = (HashSet::new(), HashSet::new());
    for named in paths {
        let found = match named.is_dir() {
            true => text_files(named, wanted, usize::MAX).collect(),
            false => vec![Ok(named.clone())],
        };
        if found.is_empty() {
            let kind = if wanted == Wanted::Levels { "level" } else { "replay" };
            errors.push(FileError::new(named, format!("this folder holds no {kind} (*.txt)")));
        }
        for file in found {
            match file {
                Ok(path) if files.insert(identity(&path)) => {
                    let name = unique(mirrored(&path, named, library), &mut names);
                    inputs.push(Input { is_named: path == *named, path, name });
                }
                Ok(_) => {}
                Err(error) => errors.push(error),
            }
        }
    }
    (inputs, errors)
}

/// The levels or replays at most `depth` folders down, sorted by name.
pub(crate) fn text_files(
    folder: &Path,
    wanted: Wanted,
    depth: usize,
) -> impl Iterator<Item = Result<PathBuf, FileError>> {
    let walk = WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(move |entry| is_searched(entry, wanted));
    entries.filter_map(move |entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        Err(error) => Some(Err(FileError::new(error.path().unwrap_or(folder), &error))),
    })
}

fn is_searched(entry: &DirEntry, wanted: Wanted) -> bool {
    let name = entry.file_name().to_string_lossy();
    if entry.depth() == 0 {
        return true;
    }
    // Hidden files include the `._name.txt` that macOS leaves beside each file of an archive.
    if name.starts_with('.') {
        return false;
    }
    if entry.file_type().is_dir() {
        let is_wanted_part = match wanted {
            Wanted::Levels => name == "levels",
            Wanted::Replays => name != "levels" && name != "images",
        };
        return is_wanted_part || !entry.path().parent().is_some_and(lix::is_root);
    }
    is_text_file(entry.path()) && (wanted == Wanted::Replays || !is_route_file(entry.path()))
}

/// Whether a file that was found in a folder is to be taken for a level.
pub(crate) fn is_level_file(path: &Path) -> bool {
    is_text_file(path) && !is_route_file(path)
}

/// Whether `solve` or `audit` wrote this replay, which a search for levels must pass over.
fn is_route_file(path: &Path) -> bool {
    [Series::ROUTES, Series::BEST].iter().chain(&Series::OF_AUDITS).any(|series| series.holds(path))
}

fn is_text_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".txt") && !name.ends_with(".x.txt")
}

/// The name for the outputs of a file that no user named, apart from those `taken`.
pub(super) fn output_name(path: &Path, library: &Library, taken: &mut HashSet<String>) -> PathBuf {
    unique(mirrored(path, path, library), taken)
}

/// Leaves out the files that were only found in a folder and are not wanted, unless that is all.
pub(super) fn weed(inputs: &mut Vec<Input>, is_weed: impl Fn(&Path) -> bool) {
    let is_kept = |input: &Input| input.is_named || !is_weed(&input.path);
    if inputs.iter().any(is_kept) {
        inputs.retain(is_kept);
    }
}

/// The same for all paths to one file.
pub(super) fn identity(path: &Path) -> PathBuf {
    spellings(path).last().unwrap_or(path.to_owned())
}

/// The path under Lix's `levels`, else from the working directory, else from the named folder.
fn mirrored(path: &Path, named: &Path, library: &Library) -> PathBuf {
    let here = spellings(path).map(|path| from_here(&path)).find(|path| path.is_relative());
    let below_named = || path.strip_prefix(named.parent().unwrap_or(named)).unwrap_or(path).into();
    let place: PathBuf =
        library.lix.pointer_to(path).map(PathBuf::from).or(here).unwrap_or_else(below_named);
    let is_plain = |part: &Component| matches!(part, Component::Normal(_));
    let name: PathBuf = place.with_extension("").components().filter(is_plain).collect();
    // Outputs are found again by their paths as text, so those must be Unicode.
    name.to_string_lossy().into_owned().into()
}

/// Names that differ only in letter case are one name on some file systems.
fn unique(name: PathBuf, taken: &mut HashSet<String>) -> PathBuf {
    let mut candidate = name.clone();
    for number in 2.. {
        if taken.insert(portable(&candidate).to_lowercase()) {
            break;
        }
        candidate.clone_from(&name);
        candidate.as_mut_os_string().push(format!("-{number}"));
    }
    candidate
}

/// A file's absolute path as typed, so that a linked pack stays inside its installation, and
/// then with links resolved.
pub(crate) fn spellings(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let goes_only_down =
        |path: &PathBuf| path.components().all(|part| part != Component::ParentDir);
    [path::absolute(path).ok().filter(goes_only_down), path.canonicalize().ok()]
        .into_iter()
        .flatten()
}

/// An absolute path, shortened if it lies under the working directory.
pub(crate) fn from_here(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).to_owned()
}

/// A path as text, with forward slashes on every system.
pub(crate) fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

/// Refuses an `output` that is one of the `inputs`.
pub(super) fn spare<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), FileError> {
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    let is_it = |input: &Path| {
        input.file_name() == output.file_name()
            && input.canonicalize().is_ok_and(|input| input == existing)
    };
    match inputs.into_iter().any(is_it) {
        true => Err(FileError::new(
            output,
            "an output would overwrite this input; choose another --out",
        )),
        false => Ok(()),
    }
}
