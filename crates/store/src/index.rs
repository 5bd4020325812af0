//! A cache of each game's result, so that thousands of games need not be replayed at every start.
//!
//! Lines are only ever appended. Each begins with its own CRC-32, and counts only while the files
//! that it describes are unchanged. So damage to the cache costs only time.
//!
//! | Kind of line | What follows the checksum |
//! |---|---|
//! | a game | the numbers of its [`Stamp`] and its [`Summary`], then `/` and its name |
//! | the copies in a family of files | `copies`, the family's fingerprint, and each copy's place |

use std::collections::HashMap;
use std::fs::Metadata;
use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

use super::line_file::{verified, with_checksum};
use super::stored::{Fingerprint, Outcome, Summary};

pub(super) const FILE_NAME: &str = "index-2.cache";

/// How a line about copies begins.
const COPIES: &str = " copies ";

/// Facts about a file that change whenever its contents do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stamp {
    /// When it was last written, in nanoseconds since 1970.
    modified: u64,
    length: u64,
    /// A number that changes when the file is replaced, even by a sync tool that keeps the date and
    /// the length.
    identity: u64,
}

impl Stamp {
    /// A stamp that matches no file.
    pub(super) const NONE: Self = Self {
        modified: 0,
        length: 0,
        identity: 0,
    };

    pub(super) fn of(file: &Metadata) -> Self {
        Self {
            modified: nanoseconds_since_1970(file.modified()),
            length: file.len(),
            identity: identity(file),
        }
    }
}

/// Mixes the time of the last change of status with the inode number. Where times are whole
/// seconds, a file that was replaced at once differs only in its inode.
#[cfg(unix)]
fn identity(file: &Metadata) -> u64 {
    use std::os::unix::fs::MetadataExt;
    let changed = (file.ctime() as u64)
        .wrapping_mul(1_000_000_000)
        .wrapping_add(file.ctime_nsec() as u64);
    changed ^ file.ino().rotate_left(32)
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> u64 {
    nanoseconds_since_1970(file.created())
}

fn nanoseconds_since_1970(time: io::Result<SystemTime>) -> u64 {
    let age = time.ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
    age.unwrap_or_default().as_nanos() as u64
}

/// What the cache says of one game.
#[derive(Clone, Copy)]
pub(super) struct Cached {
    /// The stamp that the game's file had when it was read.
    pub(super) stamp: Stamp,
    pub(super) summary: Summary,
}

/// The cache of one folder.
#[derive(Default)]
pub(super) struct Index<'a> {
    games: HashMap<&'a str, Cached>,
    copies: HashMap<u64, Vec<usize>>,
    /// The lines that were added since the cache was parsed, and are not in the file yet.
    pub(super) new_lines: String,
}

impl<'a> Index<'a> {
    /// Parses the cache, and skips damaged lines. Of several lines about one game, the last counts.
    pub(super) fn parse(text: &'a str) -> Self {
        let mut index = Self::default();
        for line in text.lines().filter_map(verified) {
            match line.strip_prefix(COPIES) {
                Some(numbers) => index.copies.extend(parse_copies(numbers)),
                None => index.games.extend(parse_game(line)),
            }
        }
        index
    }

    pub(super) fn game(&self, name: &str) -> Option<Cached> {
        self.games.get(name).copied()
    }

    pub(super) fn add_game(&mut self, name: &str, stamp: Stamp, summary: &Summary) {
        self.new_lines += &game_line(name, stamp, summary);
    }

    /// Returns the places of the copies in the family of files that has this fingerprint.
    pub(super) fn copies(&self, fingerprint: u64) -> Option<&[usize]> {
        self.copies.get(&fingerprint).map(Vec::as_slice)
    }

    pub(super) fn add_copies(&mut self, fingerprint: u64, places: &[usize]) {
        let places: String = places.iter().map(|place| format!(" {place}")).collect();
        self.new_lines += &with_checksum(&format!("{COPIES}{fingerprint}{places}"));
    }
}

fn parse_copies(numbers: &str) -> Option<(u64, Vec<usize>)> {
    let mut numbers = numbers.split(' ');
    let fingerprint = numbers.next()?.parse().ok()?;
    let places: Option<_> = numbers.map(|place| place.parse().ok()).collect();
    Some((fingerprint, places?))
}

/// Returns the line for one game. `parse_game` reads the numbers in the same order.
pub(super) fn game_line(name: &str, stamp: Stamp, summary: &Summary) -> String {
    let mut numbers = vec![stamp.modified, stamp.length, stamp.identity];
    for outcome in [summary.outcome, summary.unassisted] {
        numbers.extend([outcome.score, outcome.top_tile, outcome.moves]);
        numbers.extend([outcome.won, outcome.over].map(u64::from));
    }
    numbers.extend([summary.size as u64, summary.seed]);
    numbers.extend([summary.begun, summary.assisted, summary.set_board].map(u64::from));
    numbers.extend([summary.fingerprint.0, summary.own_best]);
    let numbers: String = numbers.iter().map(|number| format!(" {number}")).collect();
    with_checksum(&format!("{numbers}/{name}"))
}

fn parse_game(line: &str) -> Option<(&str, Cached)> {
    let (numbers, name) = line.split_once('/')?;
    let mut numbers = numbers
        .split_ascii_whitespace()
        .map_while(|number| number.parse::<u64>().ok());
    let stamp = Stamp {
        modified: numbers.next()?,
        length: numbers.next()?,
        identity: numbers.next()?,
    };
    let summary = Summary {
        outcome: parse_outcome(&mut numbers)?,
        unassisted: parse_outcome(&mut numbers)?,
        size: numbers.next()? as usize,
        seed: numbers.next()?,
        begun: numbers.next()? == 1,
        assisted: numbers.next()? == 1,
        set_board: numbers.next()? == 1,
        fingerprint: Fingerprint(numbers.next()?),
        own_best: numbers.next()?,
    };
    Some((name, Cached { stamp, summary }))
}

fn parse_outcome(numbers: &mut impl Iterator<Item = u64>) -> Option<Outcome> {
    Some(Outcome {
        score: numbers.next()?,
        top_tile: numbers.next()?,
        moves: numbers.next()?,
        won: numbers.next()? == 1,
        over: numbers.next()? == 1,
    })
}
