//! Says what the files in the data folder are called. docs/formats.md lists them.

use std::path::{Path, PathBuf};

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};

/// The ending of a game's record.
pub(super) const GAME: &str = ".2048";
/// The ending of a file that holds the path of a game outside the data folder.
pub(super) const LINK: &str = ".link";
/// The ending of an empty file that marks a game as given up. It follows that game's whole name.
pub(super) const ABANDONED: &str = ".abandoned";

/// The time that a game's name begins with, in UTC, such as `20261225-103315`.
const TIME_FORMAT: &str = "%Y%m%d-%H%M%S";
const TIME_LENGTH: usize = 15;

/// Returns the name for a game that begins now.
pub(super) fn of_new_game(seed: u64) -> String {
    format!("{}-{seed}{GAME}", Timestamp::now().strftime(TIME_FORMAT))
}

/// Returns when a game began, if its name tells.
pub(super) fn start_of(name: &str) -> Option<Timestamp> {
    let time = DateTime::strptime(TIME_FORMAT, name.get(..TIME_LENGTH)?).ok()?;
    TimeZone::UTC.to_timestamp(time).ok()
}

/// Returns the start of `name` that stays when a sync tool makes a copy. That is the time, if the
/// name begins with one. Otherwise it is the `game` of `game.2048` or `game (conflict).2048`.
pub(super) fn family(name: &str) -> &str {
    if start_of(name).is_some() {
        return &name[..TIME_LENGTH];
    }
    name.split(['.', ' ', '(']).next().unwrap_or(name)
}

/// Returns what is left of `name` after its first word, after its first two words, and so on.
pub(super) fn without_leading_words(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices(' ').map(|(space, _)| &name[space + 1..])
}

/// Returns the name of the link to the file at `target`. One file always gets the same link.
pub(super) fn of_link(target: &str) -> String {
    format!("{:08x}{LINK}", crc32fast::hash(target.as_bytes()))
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Returns the names to try if `NAME.2048` is taken: `NAME_2.2048`, `NAME_3.2048` and so on.
pub(super) fn alternatives(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let stem = path.with_extension("");
    (2_u64..).map(move |number| with_suffix(&stem, &format!("_{number}{GAME}")))
}
