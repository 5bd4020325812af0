//! What the files in the data folder are called. docs/saving.md lists them.

use std::path::{Path, PathBuf};

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};

pub(super) const GAME: &str = ".2048";
pub(super) const LINK: &str = ".link";
pub(super) const ABANDONED: &str = ".abandoned";

const TIME: &str = "%Y%m%d-%H%M%S";
const TIME_LENGTH: usize = 15;

/// The name of a game begun now.
pub(super) fn of_new_game(seed: u64) -> String {
    format!("{}-{seed}{GAME}", Timestamp::now().strftime(TIME))
}

/// When the game was begun, if its name tells.
pub(super) fn start_of(name: &str) -> Option<Timestamp> {
    TimeZone::UTC
        .to_timestamp(DateTime::strptime(TIME, name.get(..TIME_LENGTH)?).ok()?)
        .ok()
}

/// What a name has in common with those of its copies.
pub(super) fn family(name: &str) -> &str {
    let end = start_of(name).map_or(name.find(['.', ' ', '(']), |_| Some(TIME_LENGTH));
    &name[..end.unwrap_or(name.len())]
}

/// Returns what is left of `name` after its first word, after its first two words, and so on.
pub(super) fn without_leading_words(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices(' ').map(|(space, _)| &name[space + 1..])
}

pub(super) fn of_link(target: &str) -> String {
    format!("{:08x}{LINK}", crc32fast::hash(target.as_bytes()))
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Other names for a game of the data folder: `NAME_2.2048`, `NAME_3.2048` and so on.
pub(super) fn copies(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let stem = path.with_extension("");
    (2_u64..).map(move |copy| with_suffix(&stem, &format!("_{copy}{GAME}")))
}
