//! Remembers when each game was played.
//!
//! A record holds no time, and copying a file gives it a new date. So each time that a game's file
//! is seen with a new length, its date and length are noted in `dates.txt`. Such a note is a
//! [`Sighting`].

use std::collections::HashMap;
use std::fs::Metadata;

use jiff::{SignedDuration, Timestamp};

pub(super) const FILE_NAME: &str = "dates.txt";

/// Returns whether a clock that is right could have shown `time`. A clock that has lost its time
/// shows 1970, 1980 or the first day of 2000.
pub(super) fn is_plausible(time: Timestamp) -> bool {
    const SECONDS_PER_DAY: i64 = 86_400;
    const START_OF_2000: i64 = 946_684_800;
    let ahead = time.duration_since(Timestamp::now());
    time.as_second() > START_OF_2000 + SECONDS_PER_DAY
        && ahead < SignedDuration::from_secs(SECONDS_PER_DAY)
}

/// The date that a file had when it had this length.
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

    /// Returns this sighting as a line for the file of dates. An implausible time gives an empty
    /// string, because the line would keep that time even after the file's own date was put right.
    pub(super) fn line(self, name: &str, seed: u64) -> String {
        if !is_plausible(self.time) {
            return String::new();
        }
        let nanoseconds = self.time.as_nanosecond();
        format!("{nanoseconds} {} {seed} {name}\n", self.length)
    }
}

/// Which game a sighting is of. A linked file may get a new game, so its name is not enough.
#[derive(PartialEq, Eq, Hash)]
struct GameKey<'a> {
    name: &'a str,
    seed: u64,
}

/// The sightings of every game in a folder. Their order does not matter, because a sync tool may
/// merge the lines in any way.
pub(super) struct Dates<'a>(HashMap<GameKey<'a>, Vec<Sighting>>);

/// What the sightings say about one game.
pub(super) struct GameDates {
    pub(super) first_seen: Timestamp,
    /// When the game was last played, or `None` if its present state has not been noted yet.
    pub(super) last_played: Option<Timestamp>,
}

impl<'a> Dates<'a> {
    /// Parses the file of dates, and skips the lines that are damaged or have an implausible time.
    pub(super) fn parse(text: &'a str) -> Self {
        let mut dates = HashMap::<_, Vec<Sighting>>::new();
        for (game, sighting) in text.lines().filter_map(parse_line) {
            if is_plausible(sighting.time) {
                dates.entry(game).or_default().push(sighting);
            }
        }
        Self(dates)
    }

    /// Returns the dates of a game whose file now looks like `current`.
    pub(super) fn of(&self, name: &str, seed: u64, current: Sighting) -> GameDates {
        let noted = self.0.get(&GameKey { name, seed });
        let noted = noted.map_or(&[][..], Vec::as_slice);
        let file_time = is_plausible(current.time).then_some(current.time);
        let times = noted.iter().map(|sighting| sighting.time).chain(file_time);

        // A record grows with every action, so the same length means that nothing was played since.
        let first_with_this_length = noted
            .iter()
            .filter(|sighting| sighting.length == current.length)
            .map(|sighting| sighting.time)
            .min();
        // Copying only makes a date later. If the file's own date is earlier, it is the true one.
        let is_no_later_than_file = |noted: &Timestamp| file_time.is_none_or(|it| *noted <= it);
        GameDates {
            first_seen: times.min().unwrap_or(current.time),
            last_played: first_with_this_length.filter(is_no_later_than_file),
        }
    }
}

fn parse_line(line: &str) -> Option<(GameKey<'_>, Sighting)> {
    let mut fields = line.splitn(4, ' ');
    let nanoseconds: i64 = fields.next()?.parse().ok()?;
    let time = Timestamp::from_nanosecond(nanoseconds.into()).ok()?;
    let length = fields.next()?.parse().ok()?;
    let seed = fields.next()?.parse().ok()?;
    let name = fields.next()?;
    Some((GameKey { name, seed }, Sighting { time, length }))
}
