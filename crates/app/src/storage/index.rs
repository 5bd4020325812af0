//! A cache of each game's result, so that thousands need not be replayed at every start.
//!
//! Every line has its own checksum, and counts only while its game's file is unchanged.
//! So it needs no lock, and damage to it costs only time.

use std::collections::HashMap;
use std::fs::Metadata;

use super::stored::{Outcome, Summary};

pub(super) const FILE_NAME: &str = "index-2.cache";

/// Changes whenever a file does.
pub(super) type Stamp = [u64; 3];

pub(super) fn stamp(file: &Metadata) -> Stamp {
    let since_1970 = |time: std::io::Result<std::time::SystemTime>| {
        let age = time
            .ok()
            .and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        age.unwrap_or_default().as_nanos() as u64
    };
    // A sync tool may keep the length and the date, but it cannot set these. Where times are whole
    // seconds, a file that was replaced at once differs only in its inode.
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        (file.ctime() as u64)
            .wrapping_mul(1_000_000_000)
            .wrapping_add(file.ctime_nsec() as u64)
            ^ file.ino().rotate_left(32)
    };
    #[cfg(not(unix))]
    let changed = since_1970(file.created());
    [since_1970(file.modified()), file.len(), changed]
}

/// Each file's last good line, by its name.
pub(super) fn parse(index: &str) -> HashMap<&str, (Stamp, Summary)> {
    index.lines().filter_map(parse_line).collect()
}

fn parse_line(line: &str) -> Option<(&str, (Stamp, Summary))> {
    let (checksum, line) = line.split_at_checked(8)?;
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(line.as_bytes())) {
        return None;
    }
    let (numbers, name) = line.split_once('/')?;
    let mut numbers = numbers.split_ascii_whitespace();
    let mut next = || numbers.next()?.parse::<u64>().ok();
    let stamp = [next()?, next()?, next()?];
    let mut outcome = || {
        let (score, top_tile, moves) = (next()?, next()?, next()?);
        Some(Outcome {
            score,
            top_tile,
            moves,
            won: next()? == 1,
            over: next()? == 1,
        })
    };
    let (outcome, unassisted) = (outcome()?, outcome()?);
    let (size, seed) = (next()? as usize, next()?);
    let [begun, assisted, set_board] = [next()?, next()?, next()?].map(|flag| flag == 1);
    Some((
        name,
        (
            stamp,
            Summary {
                size,
                seed,
                outcome,
                unassisted,
                begun,
                assisted,
                set_board,
            },
        ),
    ))
}

pub(super) fn line(name: &str, stamp: Stamp, summary: &Summary) -> String {
    let Summary {
        size,
        seed,
        outcome,
        unassisted,
        begun,
        assisted,
        set_board,
    } = *summary;
    let outcomes =
        [outcome, unassisted].map(|o| [o.score, o.top_tile, o.moves, o.won.into(), o.over.into()]);
    let rest = [
        size as u64,
        seed,
        begun.into(),
        assisted.into(),
        set_board.into(),
    ];
    let numbers = stamp.iter().chain(outcomes.as_flattened()).chain(&rest);
    let line = numbers
        .map(|number| format!(" {number}"))
        .collect::<String>()
        + "/"
        + name;
    format!("{:08x}{line}\n", crc32fast::hash(line.as_bytes()))
}
