//! When each game was played. A record holds no time, and a copy of its file gets a new one, so
//! the time of each state that a file was seen in is noted here.

use std::collections::HashMap;
use std::fs::Metadata;

use jiff::Timestamp;

pub(super) const FILE_NAME: &str = "dates.txt";

/// A file, as it was when it had this length.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) time: Timestamp,
    length: u64,
}

impl Sighting {
    pub(super) fn of(file: &Metadata) -> Self {
        let time = file.modified().ok().and_then(|time| time.try_into().ok());
        Self { time: time.unwrap_or_default(), length: file.len() }
    }

    pub(super) fn line(self, name: &str, seed: u64) -> String {
        format!("{} {} {seed} {name}\n", self.time.as_nanosecond(), self.length)
    }
}

/// For each file name and seed: the earliest time, and the last sighting.
pub(super) struct Dates<'a>(HashMap<(&'a str, u64), (Timestamp, Sighting)>);

impl<'a> Dates<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        let parse_line = |line: &'a str| {
            let mut fields = line.splitn(4, ' ');
            let time =
                Timestamp::from_nanosecond(fields.next()?.parse::<i64>().ok()?.into()).ok()?;
            let (length, seed) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
            Some(((fields.next()?, seed), Sighting { time, length }))
        };
        let mut dates = HashMap::new();
        for (game, seen) in text.lines().filter_map(parse_line) {
            let (first, last) = dates.entry(game).or_insert((seen.time, seen));
            *first = seen.time.min(*first);
            if last.length != seen.length || seen.time < last.time {
                *last = seen;
            }
        }
        Self(dates)
    }

    /// When the game was first seen, and when it was last played if that is noted already.
    /// A record grows with every action, so the same length means that nothing was played since.
    pub(super) fn of(
        &self,
        name: &str,
        seed: u64,
        now: Sighting,
    ) -> (Timestamp, Option<Timestamp>) {
        let Some(&(first, last)) = self.0.get(&(name, seed)) else { return (now.time, None) };
        (
            first.min(now.time),
            (last.length == now.length && last.time <= now.time).then_some(last.time),
        )
    }
}
