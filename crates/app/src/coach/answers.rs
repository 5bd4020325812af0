//! The player's answers in drills and lessons, and when each position is due again.
//!
//! The answers are lines in one file, which docs/formats.md describes. Nothing else is stored: the
//! state of a position is worked out from its lines.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan, tz::Offset};
use twenty48_core::{Board, Direction};
use twenty48_solver::Level;

use crate::storage::{append_durably, text_of};
use crate::text::LEVELS;

const FILE_NAME: &str = "answers.txt";
/// Each line begins with the version of its format, and lines of other versions are skipped. A
/// heading would not do, as two programs may create the file at once.
const VERSION: &str = "1";
/// A position returns this many days after its first miss, after its second, and so on.
const INTERVALS: [i32; 5] = [1, 3, 7, 14, 30];

/// The result of one question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Right,
    Wrong,
    Skipped,
}

/// A position of a drill, as it was in the player's game.
#[derive(Clone, Copy, Debug)]
pub(super) struct DrillPosition {
    pub(super) level: Level,
    pub(super) board: Board,
    pub(super) played: Direction,
}

/// The file of answers. Clones share the lines that could not be written to the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Answers {
    /// The file, or `None` in a run that neither reads nor stores answers.
    path: Option<PathBuf>,
    /// The lines of this run that are not in the file.
    unsaved: Arc<Mutex<String>>,
}

/// A summary of all the player's answers, as of today.
pub(super) struct Memory {
    today: Date,
    /// How many answers there are.
    pub(super) answers: u64,
    /// The history of each drill position, by its [`key`].
    drilled: HashMap<String, History>,
    /// How often each quiz position has been asked, by its [`key`].
    quizzed: HashMap<String, usize>,
    passed_lessons: HashSet<String>,
}

#[derive(Default)]
struct History {
    /// The level, the board and the move, as they stand in the file.
    fields: [String; 3],
    misses: usize,
    last_miss: Option<Date>,
    is_solved: bool,
}

/// Where a position stands in the drill. A drill prefers the variants that are listed first,
/// except that a few returning positions go before all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    New,
    /// The position was missed, and is due to be asked again.
    Returning,
    Skipped,
    /// The position was missed, and is not yet due to be asked again.
    Resting,
    Retired,
}

impl Answers {
    /// Keeps the answers in a file in `data_dir`, or only in memory if `data_dir` is `None`.
    pub(super) fn new(data_dir: Option<PathBuf>) -> Self {
        Self {
            path: data_dir.map(|folder| folder.join(FILE_NAME)),
            unsaved: Arc::default(),
        }
    }

    /// Returns a summary of all answers. The file is read at every call, because another window may
    /// have added to it.
    pub(super) fn memory(&self) -> Memory {
        let mut memory = Memory {
            today: today(),
            answers: 0,
            drilled: HashMap::new(),
            quizzed: HashMap::new(),
            passed_lessons: HashSet::new(),
        };
        let saved = self.path.as_deref().map(text_of).unwrap_or_default();
        let unsaved = self.unsaved.lock().map(|it| it.clone()).unwrap_or_default();
        for line in saved.lines().chain(unsaved.lines()) {
            memory.answers += u64::from(memory.take_in(line).is_some());
        }
        memory
    }

    pub(super) fn note_drill(&self, position: DrillPosition, mark: Mark) -> Result<(), String> {
        let DrillPosition {
            level,
            board,
            played,
        } = position;
        self.note(&format!(
            "drill {level} {} {played} {}",
            key(&board),
            mark.name()
        ))
    }

    pub(super) fn note_quiz(&self, board: &Board, mark: Mark) -> Result<(), String> {
        self.note(&format!("quiz {} {}", key(board), mark.name()))
    }

    pub(super) fn note_passed(&self, lesson: &str) -> Result<(), String> {
        self.note(&format!("lesson {lesson} passed"))
    }

    /// Stores one line. If the file cannot be written, the line lasts only for this run, and the
    /// first such failure gives a warning for the player.
    fn note(&self, fields: &str) -> Result<(), String> {
        let line = format!("{VERSION} {} {fields}\n", today());
        let failure = match &self.path {
            None => None,
            Some(path) => match append_durably(path, &line) {
                Ok(()) => return Ok(()),
                Err(error) => Some(format!(
                    "not saving your answers: {}: {error}",
                    path.display()
                )),
            },
        };
        let mut unsaved = self.unsaved.lock().expect("adding a line does not panic");
        let is_first = unsaved.is_empty();
        unsaved.push_str(&line);
        failure.filter(|_| is_first).map_or(Ok(()), Err)
    }
}

impl Memory {
    /// Adds one line of the file to the summary. Returns `None` if the line is damaged or of
    /// another version.
    fn take_in(&mut self, line: &str) -> Option<()> {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [VERSION, day, ref rest @ ..] = fields[..] else {
            return None;
        };
        let day: Date = day.parse().ok()?;
        match *rest {
            ["drill", level, board, played, mark] => {
                let mark = Mark::named(mark)?;
                let history = self.drilled.entry(board.into()).or_default();
                history.fields = [level, board, played].map(String::from);
                history.take_in(day, mark);
            }
            ["quiz", board, mark] => {
                Mark::named(mark)?;
                *self.quizzed.entry(board.into()).or_default() += 1;
            }
            ["lesson", name, "passed"] => _ = self.passed_lessons.insert(name.into()),
            _ => return None,
        }
        Some(())
    }

    pub(super) fn status(&self, board: &Board) -> Status {
        let history = self.drilled.get(&key(board));
        history.map_or(Status::New, |it| it.status(self.today))
    }

    /// Returns every position that was missed and is not yet solved, the longest waiting first.
    pub(super) fn missed(&self) -> Vec<DrillPosition> {
        let unsolved = (self.drilled.values()).filter(|it| it.misses > 0 && !it.is_solved);
        let mut histories = Vec::from_iter(unsolved);
        histories.sort_by_key(|it| (it.last_miss, &it.fields));
        histories
            .into_iter()
            .filter_map(History::position)
            .collect()
    }

    pub(super) fn times_quizzed(&self, board: &Board) -> usize {
        self.quizzed.get(&key(board)).copied().unwrap_or(0)
    }

    pub(super) fn has_passed(&self, lesson: &str) -> bool {
        self.passed_lessons.contains(lesson)
    }
}

impl History {
    fn take_in(&mut self, day: Date, mark: Mark) {
        // Whoever missed a position today has seen its answer, so another try proves nothing.
        if self.last_miss == Some(day) {
            return;
        }
        match mark {
            Mark::Right => self.is_solved = true,
            Mark::Wrong => {
                self.is_solved = false;
                self.misses += 1;
                self.last_miss = Some(day);
            }
            Mark::Skipped => {}
        }
    }

    fn status(&self, today: Date) -> Status {
        if self.is_solved {
            return Status::Retired;
        }
        let Some(last_miss) = self.last_miss else {
            return Status::Skipped;
        };
        let interval = INTERVALS[self.misses.min(INTERVALS.len()) - 1];
        // A miss in the future comes from a wrong clock, and must not hide the position for years.
        if (last_miss..last_miss.saturating_add(interval.days())).contains(&today) {
            return Status::Resting;
        }
        Status::Returning
    }

    fn position(&self) -> Option<DrillPosition> {
        let [level, board, played] = &self.fields;
        let board: Board = board.replace(',', " ").parse().ok()?;
        let played: Direction = played.parse().ok()?;
        let level = LEVELS.into_iter().find(|it| it.name() == level)?;
        let is_legal = board.legal_moves().any(|legal| legal == played);
        is_legal.then_some(DrillPosition {
            level,
            board,
            played,
        })
    }
}

impl Status {
    /// Returns whether a position with this status may be asked today.
    pub(super) fn is_waiting(self) -> bool {
        self < Self::Resting
    }
}

impl Mark {
    fn name(self) -> &'static str {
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
fn key(board: &Board) -> String {
    board.to_string().replace(' ', ",")
}

/// Returns the day in UTC, unless `TWENTY48_TODAY` names another.
fn today() -> Date {
    let chosen = std::env::var("TWENTY48_TODAY").ok();
    let chosen = chosen.and_then(|day| day.trim().parse().ok());
    chosen.unwrap_or_else(|| Offset::UTC.to_datetime(Timestamp::now()).date())
}
