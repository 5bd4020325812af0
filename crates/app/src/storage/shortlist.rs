//! With thousands of games, even a glance at each file would delay the first frame. So a
//! large folder gets a short list of those that matter then: the latest and the best.
//!
//! The list is a folder with one file a game, holding its line of the index or nothing yet,
//! so that two windows never write over each other. Like the index, it is only a cache.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use super::index;
use super::shelf::{Shelf, Stored, file_names};
use super::store::ABANDONED;

const FOLDER: &str = "recent-1.cache";
/// The index of about 400 games. Fewer are all read in a moment.
const LARGE_INDEX: u64 = 32 << 10;
const KEPT_OF_EACH_KIND: usize = 8;

fn is_large(folder: &Path) -> bool {
    folder.join(index::FILE_NAME).metadata().is_ok_and(|index| index.len() > LARGE_INDEX)
}

/// The listed games, if the folder has a list and needs one.
pub(super) fn read(folder: &Path, size: usize) -> Option<Shelf> {
    let list = folder.join(FOLDER);
    let mut names = file_names(&list);
    if names.is_empty() || !is_large(folder) {
        return None;
    }
    let index: Vec<u8> =
        names.iter().flat_map(|name| fs::read(list.join(name))).flatten().collect();
    let marks = names.iter().map(|name| format!("{name}{ABANDONED}"));
    names.extend(marks.filter(|mark| folder.join(mark).exists()).collect::<Vec<_>>());
    let (shelf, _) = Shelf::read(folder, size, names, &index);
    update(folder, &shelf);
    Some(shelf)
}

/// Lists a game that is about to be played, if its folder has a list.
pub(super) fn add(game: &Path) {
    if let Some(name) = game.file_name() {
        let _ = fs::write(game.with_file_name(FOLDER).join(name), "");
    }
}

/// Lists those of `shelf` that matter, and strikes off its others.
pub(super) fn update(folder: &Path, shelf: &Shelf) {
    let list = folder.join(FOLDER);
    if !is_large(folder) || fs::create_dir_all(&list).is_err() {
        return;
    }
    let mut kept: Vec<&Stored> = Vec::new();
    let mut games: Vec<&Stored> = shelf.games.iter().collect();
    games.sort_by_key(|&game| Reverse(game.recency()));
    kept.extend(games.iter().take(KEPT_OF_EACH_KIND));
    kept.extend(games.iter().filter(|game| game.is_waiting()).take(KEPT_OF_EACH_KIND));
    games.retain(|game| !game.summary.set_board);
    games.sort_by_key(|game| Reverse(game.summary.score));
    for assisted in [false, true] {
        kept.extend(
            games.iter().filter(|game| game.summary.assisted == assisted).take(KEPT_OF_EACH_KIND),
        );
    }

    for name in file_names(&list) {
        let is_it = |game: &Stored| game.name == name;
        // One that is not on the shelf but exists was begun just now, in another window.
        let is_judged = shelf.games.iter().any(is_it) || !folder.join(&name).exists();
        if is_judged && !kept.iter().copied().any(is_it) {
            let _ = fs::remove_file(list.join(name));
        }
    }
    for game in kept {
        let (entry, line) = (list.join(&game.name), game.index_line());
        if fs::read_to_string(&entry).ok().as_ref() != Some(&line) {
            let _ = fs::write(entry, line);
        }
    }
}
