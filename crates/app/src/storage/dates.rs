//! When each game was played. A record holds no time, and a copy of its file gets a new one, so
//! the time of each state that a file was seen in is noted here.

use std::collections::HashMap;
use std::fs::Metadata;

use jiff::{SignedDuration, Timestamp};

pub(super) const FILE_NAME: &str = "dates.txt";

/// Whether a clock that is right could have shown this. One that lost its time shows 1970, 1980 or
/// the first day of 2000.
pub(super) fn is_plausible(time: Timestamp) -> bool {
    const DAY: i64 = 86_400;
    const YEAR_2000: i64 = 946_684_800;
    time.as_second() > YEAR_2000 + DAY
        && time.duration_since(Timestamp::now()) < SignedDuration::from_secs(DAY)
}

/// A file, as it was when it had this length.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) time: Timestamp,
    length: u64,
}

impl Sighting {
    pub(super) fn of(file: &Metadata) -> Self {
        let time = file.modified().ok().and_then(|time| time.try_into().ok());
        Self {
            time: time.unwrap_or_default(),
            length: file.len(),
        }
    }

    /// Nothing, if the time is wrong: noted, it would outlive the file's own.
    pub(super) fn line(self, name: &str, seed: u64) -> String {
        let line = format!(
            "{} {} {seed} {name}\n",
            self.time.as_nanosecond(),
            self.length
        );
        if is_plausible(self.time) {
            line
        } else {
            String::new()
        }
    }
}

/// For each file name and seed, its sightings. A sync tool may merge them in any order.
pub(super) struct Dates<'a>(HashMap<(&'a str, u64), Vec<Sighting>>);

impl<'a> Dates<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        let parse_line = |line: &'a str| {
            let mut fields = line.splitn(4, ' ');
            let time =
                Timestamp::from_nanosecond(fields.next()?.parse::<i64>().ok()?.into()).ok()?;
            let (length, seed) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
            Some(((fields.next()?, seed), Sighting { time, length }))
        };
        let mut dates = HashMap::<_, Vec<Sighting>>::new();
        for (game, seen) in text
            .lines()
            .filter_map(parse_line)
            .filter(|(_, seen)| is_plausible(seen.time))
        {
            dates.entry(game).or_default().push(seen);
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
        let noted = self.0.get(&(name, seed)).map_or(&[][..], Vec::as_slice);
        let own = Some(now.time).filter(|&time| is_plausible(time));
        let first = noted
            .iter()
            .map(|seen| seen.time)
            .chain(own)
            .min()
            .unwrap_or(now.time);
        let played = noted
            .iter()
            .filter(|seen| seen.length == now.length)
            .map(|seen| seen.time)
            .min();
        (
            first,
            played.filter(|&played| own.is_none_or(|own| played <= own)),
        )
    }
}
