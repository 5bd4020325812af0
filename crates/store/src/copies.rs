//! Finds files that hold the same game, so that it is listed only once. No file is touched.
//!
//! When a sync tool meets two states of a file, it keeps both, under names that are alike. A file
//! manager does the same for a copy. Files with one seed and such names form a *family*. Within a
//! family, a file is left out if another one holds the same game, played at least as far.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use twenty48_core::Game;

use super::index::{Index, Stamp};
use super::stored::{self, StoredGame};
use super::{file, names};

/// A game in a folder, which may turn out to be a copy.
pub(super) struct Entry<'a> {
    /// The file's name in the folder. For a linked game, this is the name of the link.
    pub(super) name: &'a str,
    pub(super) stamp: Stamp,
    pub(super) game: StoredGame,
}

/// Returns the games of `entries` without the copies, in no particular order.
pub(super) fn without_copies(
    mut entries: Vec<Entry<'_>>,
    index: &mut Index<'_>,
) -> Vec<StoredGame> {
    // Of two equal files, the one with the shorter name is the original, so it comes first.
    let mut order: Vec<&Entry<'_>> = entries.iter().collect();
    order.sort_unstable_by_key(|entry| (entry.game.seed, entry.name.len(), entry.name));

    let mut copies = HashSet::new();
    let seeds = order.chunk_by(|a, b| a.game.seed == b.game.seed);
    for same_seed in seeds.filter(|entries| entries.len() > 1) {
        for family in families(same_seed).filter(|family| family.len() > 1) {
            let places = copies_in(&family, index);
            copies.extend(places.iter().filter_map(|&it| Some(family.get(it)?.name)));
        }
    }
    entries.retain(|entry| !copies.contains(entry.name));
    entries.into_iter().map(|entry| entry.game).collect()
}

/// Groups games of one seed into families by their names. `entries` must be sorted with the
/// shortest name first, and each family keeps that order.
fn families<'a, 'b>(
    entries: &[&'a Entry<'b>],
) -> impl Iterator<Item = Vec<&'a Entry<'b>>> + use<'a, 'b> {
    let mut family_of_name: HashMap<&str, &str> = HashMap::new();
    let mut families: HashMap<&str, Vec<_>> = HashMap::new();
    for &entry in entries {
        // `Copy of NAME`, in any language, joins the family of the file NAME.
        let original = names::without_leading_words(entry.name)
            .find_map(|name| family_of_name.get(name).copied());
        let family = original.unwrap_or_else(|| names::family(entry.name));
        family_of_name.insert(entry.name, family);
        families.entry(family).or_default().push(entry);
    }
    families.into_values()
}

/// Returns the indexes of the copies in `family`. Finding them means reading every file, so the
/// answer is cached for as long as no file in the family changes.
fn copies_in(family: &[&Entry<'_>], index: &mut Index<'_>) -> Vec<usize> {
    let mut hasher = DefaultHasher::new();
    for entry in family {
        (entry.name, entry.stamp).hash(&mut hasher);
    }
    let fingerprint = hasher.finish();
    if let Some(places) = index.copies(fingerprint) {
        return places.to_vec();
    }

    let games: Vec<(usize, Game)> = (family.iter().enumerate())
        .filter_map(|(place, entry)| Some((place, entry.game.load().ok()?)))
        .collect();
    let all_were_read = games.len() == family.len();
    let places = among(games.iter().map(|(place, game)| (*place, game)));
    if all_were_read {
        index.add_copies(fingerprint, &places);
    }
    places
}

/// How far the game in one file has got.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// The game's start and actions. An earlier state's text is a prefix of a later one's.
    text: String,
    /// The file's place in its family.
    place: usize,
}

/// Returns the places of the `games` that are copies: those that another has played further, and
/// those that equal an earlier one.
pub(super) fn among<'a>(games: impl Iterator<Item = (usize, &'a Game)>) -> Vec<usize> {
    let state = |(place, game): (usize, &Game)| {
        let text = if game.is_imported() {
            stored::start_and_turns(game)
        } else {
            file::start_and_actions(game)
        };
        State { text, place }
    };
    let mut states: Vec<State> = games.map(state).collect();
    // In sorted order, the texts that continue a text come straight after it.
    states.sort_unstable();
    let mut places = Vec::new();
    let mut runs = states.chunk_by(|a, b| a.text == b.text).peekable();
    while let Some(equal) = runs.next() {
        let next = runs.peek();
        let is_continued = next.is_some_and(|next| next[0].text.starts_with(&equal[0].text));
        let copies = if is_continued { equal } else { &equal[1..] };
        places.extend(copies.iter().map(|state| state.place));
    }
    places
}
