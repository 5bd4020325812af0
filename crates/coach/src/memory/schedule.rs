//! Works out from the player's answers which lessons are passed, and when each position is due.
//!
//! The result depends only on the *set* of lines. A sync tool may shuffle them, double them or
//! split them among copies of the file, and none of that makes a difference.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::ToSpan;
use jiff::civil::Date;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::Level;

use crate::{LEVELS, Lesson};

/// Each line begins with the version of its format, and lines of other versions are skipped. A
/// heading would not do, as two programs may create the file at once.
pub(super) const VERSION: &str = "1";
/// A position returns this many days after its first miss, after its second, and so on.
const INTERVALS: [i32; 5] = [1, 3, 7, 14, 30];

/// The result of one question. Of several on one day, the one that is listed last here counts:
/// whoever missed a position has seen its answer, so another try on that day proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Skipped,
    Right,
    Wrong,
}

/// A position of a drill, as it was in the player's game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrillPosition {
    pub(crate) level: Level,
    pub(crate) board: Board,
    pub(crate) played: Direction,
}

/// Where a position stands in the drill. A round prefers the variants that are listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// The position was missed, and has been due to be asked again since this day.
    Due(Date),
    New,
    Skipped,
    /// The position was missed, and will be due on this day.
    Resting(Date),
    Retired,
}

/// The missed positions that are to be asked again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Due {
    /// How many are due today.
    pub now: usize,
    /// How many will be due on a later day.
    pub later: usize,
    /// The first of those later days.
    pub next_day: Option<Date>,
    /// The player's present day.
    pub today: Date,
}

/// A summary of all the player's answers, as of today.
#[derive(Debug, PartialEq)]
pub(crate) struct Memory {
    today: Date,
    /// How many different answers there are.
    pub(crate) answers: u64,
    /// The history of each drill position, by its [`key`].
    drilled: BTreeMap<String, Tries>,
    /// The days on which each quiz position was asked, by its [`key`].
    quizzed: HashMap<String, BTreeSet<Date>>,
    passed_lessons: HashSet<String>,
}

#[derive(Debug, Default, PartialEq)]
struct Tries {
    /// The level and the move of the latest line, as they stand in the file.
    level: String,
    played: String,
    marks: BTreeMap<Date, Mark>,
}

/// One line of the file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line<'a> {
    day: Date,
    fact: Fact<'a>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fact<'a> {
    Drill {
        mark: Mark,
        level: &'a str,
        board: &'a str,
        played: &'a str,
    },
    Quiz(&'a str, Mark),
    Passed(&'a str),
}

/// Returns the lines of `text`, without those that are damaged or of another version.
pub(super) fn lines_in(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split(['\r', '\n']).filter_map(|line| {
        // Files that were joined into one can have a byte-order mark before any line.
        let fields = Vec::from_iter(line.trim_start_matches('\u{feff}').split_whitespace());
        let [VERSION, day, ref rest @ ..] = fields[..] else {
            return None;
        };
        let fact = match *rest {
            ["drill", level, board, played, mark] => Fact::Drill {
                mark: Mark::named(mark)?,
                level,
                board,
                played,
            },
            ["quiz", board, mark] => Fact::Quiz(board, Mark::named(mark)?),
            ["lesson", name, "passed"] => Fact::Passed(name),
            _ => return None,
        };
        let day = day.parse().ok()?;
        Some(Line { day, fact })
    })
}

impl Memory {
    pub(crate) fn of(text: &str, today: Date) -> Self {
        let lines: BTreeSet<Line<'_>> = lines_in(text).collect();
        let mut memory = Self {
            today,
            answers: lines.len() as u64,
            drilled: BTreeMap::new(),
            quizzed: HashMap::new(),
            passed_lessons: HashSet::new(),
        };
        // The set is sorted by day and then by mark, so a later line always overrules an earlier.
        for Line { day, fact } in lines {
            match fact {
                Fact::Drill {
                    mark,
                    level,
                    board,
                    played,
                } => {
                    let tries = memory.drilled.entry(board.into()).or_default();
                    tries.level = level.into();
                    tries.played = played.into();
                    tries.marks.insert(day, mark);
                }
                Fact::Quiz(board, _) => {
                    _ = memory.quizzed.entry(board.into()).or_default().insert(day)
                }
                Fact::Passed(name) => _ = memory.passed_lessons.insert(name.into()),
            }
        }
        memory
    }

    pub(crate) fn status(&self, board: &Board) -> Status {
        let tries = self.drilled.get(&key(board));
        tries.map_or(Status::New, |it| it.status(self.today))
    }

    /// Returns every position that was missed and is not yet solved.
    pub(crate) fn missed(&self) -> impl Iterator<Item = DrillPosition> {
        let is_missed = |tries: &Tries| {
            matches!(
                tries.status(self.today),
                Status::Due(_) | Status::Resting(_)
            )
        };
        let missed = (self.drilled.iter()).filter(move |(_, tries)| is_missed(tries));
        missed.filter_map(|(board, tries)| tries.position(board))
    }

    /// Counts the missed positions whose boards are `wanted`.
    pub(crate) fn due(&self, wanted: impl Fn(&Board) -> bool) -> Due {
        let mut now = 0;
        let mut later_days = Vec::new();
        for position in self.missed().filter(|it| wanted(&it.board)) {
            match self.status(&position.board) {
                Status::Resting(day) => later_days.push(day),
                _ => now += 1,
            }
        }
        Due {
            now,
            later: later_days.len(),
            next_day: later_days.into_iter().min(),
            today: self.today,
        }
    }

    pub(crate) fn days_quizzed(&self, board: &Board) -> usize {
        self.quizzed.get(&key(board)).map_or(0, BTreeSet::len)
    }

    pub(crate) fn has_passed(&self, lesson: Lesson) -> bool {
        self.passed_lessons.contains(lesson.name())
    }

    /// Returns each lesson, with whether the player has passed it.
    pub(crate) fn course(&self) -> Vec<(Lesson, bool)> {
        Lesson::all().map(|it| (it, self.has_passed(it))).collect()
    }
}

impl Tries {
    fn status(&self, today: Date) -> Status {
        // It may be tomorrow in another time zone, but a later day comes from a wrong clock. Such a
        // day counts as long ago, so that it neither hides a position nor outweighs a real answer.
        let is_plausible = |day: Date| day <= today.saturating_add(1.day());
        let mut marks = Vec::from_iter(self.marks.iter().map(|(&day, &mark)| (day, mark)));
        marks.sort_by_key(|&(day, _)| is_plausible(day));

        let misses = marks
            .iter()
            .filter(|(_, mark)| *mark == Mark::Wrong)
            .count();
        let last_miss = match marks.iter().rfind(|(_, mark)| *mark != Mark::Skipped) {
            None => return Status::Skipped,
            Some((_, Mark::Right)) => return Status::Retired,
            Some(&(day, _)) if !is_plausible(day) => return Status::Due(today),
            Some(&(day, _)) => day,
        };
        let due_day = last_miss.saturating_add(INTERVALS[misses.min(INTERVALS.len()) - 1].days());
        if today < due_day {
            return Status::Resting(due_day);
        }
        Status::Due(due_day)
    }

    /// Returns the position with this `key`, unless its line was damaged so that it cannot be
    /// asked.
    fn position(&self, key: &str) -> Option<DrillPosition> {
        let board: Board = key.replace(',', " ").parse().ok()?;
        let played: Direction = self.played.parse().ok()?;
        let level = LEVELS.into_iter().find(|it| it.name() == self.level)?;
        Position::from_board(board, 0).ok()?.play(played)?;
        (self::key(&board) == key).then_some(DrillPosition {
            level,
            board,
            played,
        })
    }
}

impl Status {
    pub(crate) fn is_due(self) -> bool {
        matches!(self, Self::Due(_))
    }

    /// Returns whether a position with this status may be asked today.
    pub(crate) fn is_waiting(self) -> bool {
        self <= Self::Skipped
    }
}

impl Mark {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Skipped => "skipped",
        }
    }

    fn named(name: &str) -> Option<Self> {
        let mut marks = [Self::Right, Self::Wrong, Self::Skipped].into_iter();
        marks.find(|mark| mark.name() == name)
    }
}

/// Returns a board as one field of a line.
pub(super) fn key(board: &Board) -> String {
    board.to_string().replace(' ', ",")
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use rand::seq::{IndexedRandom, SliceRandom};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::super::Answers;
    use super::*;

    const BOARD: &str = "2,4,8,16/4,64,128,256/8,32,16,64/0,16,8,128";

    /// The status on 10 March 2030 after these marks, each on its day of that month.
    fn status_after(marks: &[(i8, &str)]) -> Status {
        let line = |(day, mark): &(i8, &str)| {
            format!("1 2030-03-{day:02} drill casual {BOARD} left {mark}\n")
        };
        let memory = Memory::of(
            &String::from_iter(marks.iter().map(line)),
            date(2030, 3, 10),
        );
        memory.status(&BOARD.parse().unwrap())
    }

    #[test]
    fn a_position_is_due_at_growing_intervals_until_it_is_solved_on_a_day_without_a_miss() {
        let day = |day| date(2030, 3, day);
        for (marks, status) in [
            (&[][..], Status::New),
            (&[(1, "skipped")], Status::Skipped),
            (&[(1, "right")], Status::Retired),
            (&[(9, "wrong")], Status::Due(day(10))),
            (&[(9, "wrong"), (10, "skipped")], Status::Due(day(10))),
            (&[(9, "wrong"), (10, "right")], Status::Retired),
            (&[(10, "wrong"), (10, "right")], Status::Resting(day(11))),
            (&[(1, "wrong"), (8, "wrong")], Status::Resting(day(11))),
            (
                &[(1, "wrong"), (2, "wrong"), (5, "wrong")],
                Status::Resting(day(12)),
            ),
            // A day in UTC, or from further east, can be the player's tomorrow.
            (&[(11, "wrong")], Status::Resting(day(12))),
            // A later one is from a wrong clock.
            (&[(30, "wrong")], Status::Due(day(10))),
            (&[(30, "wrong"), (10, "right")], Status::Retired),
        ] {
            assert_eq!(status_after(marks), status, "{marks:?}");
        }
    }

    #[test]
    fn shuffling_doubling_and_splitting_the_answers_leaves_the_schedule_as_it_is() {
        let names = [
            "answers.txt",
            "answers (conflicted copy).txt",
            "Copy of answers.txt",
        ];
        for seed in 0..100 {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut lines = Vec::new();
            for _ in 0..random.random_range(1..60) {
                let day = twenty48_store::Date::now().day() - random.random_range(-3..20).days();
                let board = BOARD.replacen('2', ["2", "16", "32"].choose(&mut random).unwrap(), 1);
                let level = LEVELS.choose(&mut random).unwrap();
                let mark = ["right", "wrong", "skipped"].choose(&mut random).unwrap();
                lines.push(match random.random_range(0..6) {
                    0 => format!("1 {day} lesson corner passed\n"),
                    1 => format!("1 {day} quiz {board} {mark}\n"),
                    _ => format!("1 {day} drill {level} {board} left {mark}\n"),
                });
            }
            let whole = lines.concat();

            lines.extend_from_within(..random.random_range(0..=lines.len()));
            lines.shuffle(&mut random);
            let folder = tempfile::tempdir().unwrap();
            for (name, part) in names.iter().zip(lines.chunks(lines.len().div_ceil(3))) {
                std::fs::write(folder.path().join(name), part.concat()).unwrap();
            }
            let answers = Answers::new(Some(folder.path().into()));
            let merged = answers.memory(&|warning| panic!("{warning}"));
            assert_eq!(merged, Memory::of(&whole, merged.today), "seed {seed}");
        }
    }
}
