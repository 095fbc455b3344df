//! Finds a level that was renamed or moved.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use strsim::osa_distance;

use crate::playtest::case::Case;
use crate::playtest::game::{Editable, play_through};
use crate::playtest::inputs::identity;
use crate::playtest::library::with_game;
use crate::playtest::{Game, LevelFile, Library, Wanted, from_here, portable, text_files};

/// Lix comes with about 900 levels.
const MOST_CANDIDATES: usize = 10_000;
/// How far below its folder a tile level is looked for.
const TILE_DEPTH: usize = 4;

/// What speaks for a level being the one that a replay means, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Wins,
    SameTitle,
    SimilarName,
}

/// A level on which the replay wins or, failing that, one with its level's title or nearly its
/// name. `go_on` is asked now and then.
pub(super) fn find(
    case: &Case,
    library: &Library,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<LevelFile> {
    let missing = match &case.level {
        Ok(file) => file.path.clone(),
        Err(_) => case.path.with_file_name(case.pointer.as_ref()?),
    };
    let root = case.level.as_ref().ok().and_then(|file| file.lix_root.clone());
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let (wanted, most_typos) = (name(&missing), (name(&missing).len() / 4).min(3));
    let mut candidates: Vec<_> = candidates(case, &missing, root.as_deref())
        .into_iter()
        .map(|path| {
            (
                osa_distance(&wanted, &name(&path)),
                osa_distance(&portable(&missing), &portable(&path)),
                path,
            )
        })
        .collect();
    candidates.sort();
    candidates.dedup();
    let title = case
        .embedded(library, root.clone())
        .map(|old| with_game!(&old, game => game.title().to_owned()));
    let weigh = |(typos, _, path): &(usize, usize, PathBuf)| {
        let file = LevelFile { path: path.clone(), lix_root: root.clone() };
        let is_similar = *typos <= most_typos;
        let evidence = with_game!(&library.open(&file).level.ok()?, game => {
            let has_title = !game.title().is_empty() && title.as_deref() == Some(game.title());
            // A stranger's level may be won by chance, but hardly with most of the assignments.
            let is_meant = |used: usize, until| {
                let orders = game.orders(&case.text);
                let due = orders.iter().filter(|order| order.assignment.tick <= until).count();
                is_similar || has_title || used > 0 && 4 * used >= 3 * due
            };
            let win = play_through(game, &case.text).1;
            let wins = win.is_some_and(|win| is_meant(win.assignments.len(), win.won_at));
            [(wins, Evidence::Wins), (has_title, Evidence::SameTitle), (is_similar, Evidence::SimilarName)]
        });
        Some((evidence.into_iter().find(|&(holds, _)| holds)?.1, file))
    };
    let mut best: Option<(Evidence, LevelFile)> = None;
    for batch in candidates.chunks(8) {
        let weighed: Vec<_> = batch.par_iter().filter_map(weigh).collect();
        best = best.into_iter().chain(weighed).min_by_key(|&(evidence, _)| evidence);
        if matches!(best, Some((Evidence::Wins, _))) || !go_on() {
            break;
        }
    }
    best.map(|(_, file)| file)
}

/// All levels of a Lix installation. For a tile level, those around the replay and the old place.
fn candidates(case: &Case, missing: &Path, root: Option<&Path>) -> Vec<PathBuf> {
    let folders = match root {
        Some(root) => vec![(root.join("levels"), usize::MAX)],
        None => {
            let is_folder = |above: &&Path| above.is_dir();
            let near = [&case.path, missing].map(|path| {
                identity(path.ancestors().skip(1).find(is_folder).unwrap_or(Path::new(".")))
            });
            // A step further up, as long as that stays inside the working directory.
            let above = near.iter().filter_map(|folder| folder.parent());
            let above = above.filter(|folder| from_here(folder).is_relative()).map(Path::to_owned);
            near.iter().cloned().chain(above).map(|folder| (folder, TILE_DEPTH)).collect()
        }
    };
    let files =
        folders.iter().flat_map(|(folder, depth)| text_files(folder, Wanted::Levels, *depth));
    files.flatten().take(MOST_CANDIDATES).map(|path| from_here(&path)).collect()
}
