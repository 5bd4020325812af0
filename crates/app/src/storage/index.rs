//! A cache of each game's result, so that thousands need not be replayed at every start.
//!
//! Every line has its own checksum, and counts only while its game's file has the same
//! length and date. So it needs no lock, and damage to it costs only time.

use std::collections::HashMap;
use std::fs::{Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use twenty48_core::Game;

pub(super) const FILE_NAME: &str = "index-1.cache";

/// Changes whenever a file does. Ordered by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    pub(crate) nanoseconds: u64,
    length: u64,
}

impl Stamp {
    pub(super) fn of(file: &Metadata) -> Self {
        let age = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self { nanoseconds: age.unwrap_or_default().as_nanos() as u64, length: file.len() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(crate) size: usize,
    pub(crate) seed: u64,
    pub(crate) score: u64,
    pub(crate) top_tile: u64,
    pub(crate) moves: u64,
    pub(crate) begun: bool,
    pub(crate) won: bool,
    pub(crate) over: bool,
    pub(crate) assisted: bool,
    pub(crate) set_board: bool,
}

impl Summary {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            size: game.board().size(),
            seed: game.seed(),
            score: game.position().score(),
            top_tile: game.board().top_tile(),
            moves: game.position().moves() as u64,
            begun: game.is_begun(),
            won: game.board().is_won(),
            over: game.board().is_over(),
            assisted: game.is_assisted(),
            set_board: game.set_board().is_some(),
        }
    }
}

/// Each file's last good line, by its name.
pub(super) fn parse(index: &str) -> HashMap<&str, (Stamp, Summary)> {
    let lines: Vec<_> = index.lines().filter_map(parse_line).collect();
    lines.into_iter().collect()
}

fn parse_line(line: &str) -> Option<(&str, (Stamp, Summary))> {
    let (checksum, line) = line.split_at_checked(8)?;
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(line.as_bytes())) {
        return None;
    }
    let (numbers, name) = line.split_once('/')?;
    let mut numbers = numbers.split_ascii_whitespace();
    let mut next = || numbers.next()?.parse::<u64>().ok();
    let stamp = Stamp { nanoseconds: next()?, length: next()? };
    let (size, seed, score, top_tile, moves) =
        (next()? as usize, next()?, next()?, next()?, next()?);
    let flags = next()?;
    let [begun, won, over, assisted, set_board] = [4, 3, 2, 1, 0].map(|bit| flags >> bit & 1 == 1);
    let summary =
        Summary { size, seed, score, top_tile, moves, begun, won, over, assisted, set_board };
    Some((name, (stamp, summary)))
}

pub(super) fn line(name: &str, stamp: Stamp, summary: Summary) -> String {
    let Stamp { nanoseconds, length } = stamp;
    let Summary { size, seed, score, top_tile, moves, begun, won, over, assisted, set_board } =
        summary;
    let flags =
        [begun, won, over, assisted, set_board].iter().fold(0, |f, &on| f << 1 | u8::from(on));
    let line =
        format!(" {nanoseconds} {length} {size} {seed} {score} {top_tile} {moves} {flags}/{name}");
    format!("{:08x}{line}\n", crc32fast::hash(line.as_bytes()))
}

pub(super) fn append(path: &Path, lines: &str) -> io::Result<()> {
    OpenOptions::new().append(true).create(true).open(path)?.write_all(lines.as_bytes())
}
