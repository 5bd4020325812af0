//! What is known of a stored game without replaying it.

use std::fmt;
use std::path::PathBuf;

use jiff::Timestamp;
use twenty48_core::{Game, Position};

/// How far a game got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The points.
    pub score: u64,
    /// The largest tile.
    pub top_tile: u64,
    /// The moves, without any that were undone.
    pub moves: u64,
    /// Whether the goal was reached.
    pub won: bool,
    /// Whether no move is left.
    pub over: bool,
}

impl From<&Position> for Outcome {
    fn from(position: &Position) -> Self {
        let (board, moves) = (position.board(), position.moves() as u64);
        let (won, over) = (board.is_won(), board.is_over());
        Self {
            score: position.score(),
            top_tile: board.top_tile(),
            moves,
            won,
            over,
        }
    }
}

/// A moment, which displays as its day in UTC: `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub(crate) Timestamp);

impl Date {
    pub(crate) fn now() -> Self {
        Self(Timestamp::now())
    }

    /// The seed of that day's daily game.
    pub(crate) fn daily_seed(self) -> u64 {
        let day = jiff::tz::Offset::UTC.to_datetime(self.0);
        (i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day()))
            as u64
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        jiff::tz::Offset::UTC.to_datetime(self.0).date().fmt(f)
    }
}

/// Names a stored game, even after others were played and its number changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId(u32, u64);

/// What a record says, and so what the index may remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Summary {
    pub(super) size: usize,
    pub(super) seed: u64,
    pub(super) outcome: Outcome,
    pub(super) unassisted: Outcome,
    pub(super) begun: bool,
    pub(super) assisted: bool,
    pub(super) set_board: bool,
}

impl Summary {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            size: game.board().size(),
            seed: game.seed(),
            outcome: game.position().into(),
            unassisted: game.unassisted().into(),
            begun: game.is_begun(),
            assisted: game.is_assisted(),
            set_board: game.set_board().is_some(),
        }
    }
}

/// A game in the [`Library`](crate::Library).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredGame {
    /// Its place among all games, where 1 is the latest.
    pub number: usize,
    /// Its record.
    pub file: PathBuf,
    /// When it began.
    pub started: Date,
    /// When it was last played.
    pub played: Date,
    /// The side of its board.
    pub size: usize,
    /// Its seed.
    pub seed: u64,
    /// Where it stands.
    pub outcome: Outcome,
    /// Where it stood before the first undo or help.
    pub unassisted: Outcome,
    /// Whether there was any.
    pub assisted: bool,
    /// Whether it began from a set board, and so has no place in the scores.
    pub set_board: bool,
    /// Whether it was given up for a new one.
    pub abandoned: bool,
    /// Whether its file is one that the player named, outside the data folder.
    pub(crate) linked: bool,
}

impl StoredGame {
    /// For [`Command::Resume`](crate::Command::Resume).
    pub fn id(&self) -> GameId {
        GameId(
            crc32fast::hash(self.file.as_os_str().as_encoded_bytes()),
            self.seed,
        )
    }

    /// Whether it is the daily game of the day on which it began.
    pub fn is_daily(&self) -> bool {
        !self.set_board && self.seed == self.started.daily_seed()
    }

    /// Whether it is the one to resume for the daily game of this seed.
    pub(crate) fn is_daily_of(&self, seed: u64) -> bool {
        self.seed == seed && !self.set_board && !self.linked
    }

    /// `over`, `abandoned` or `unfinished`.
    pub(crate) fn status(&self, outcome: &Outcome) -> &'static str {
        match (outcome.over, self.abandoned) {
            (true, _) => "over",
            (false, true) => "abandoned",
            (false, false) => "unfinished",
        }
    }

    /// Those of `assisted`, `daily`, `set board`, and `under way` or `abandoned` that hold.
    pub fn marks(&self) -> Vec<&'static str> {
        let left = if self.abandoned {
            "abandoned"
        } else {
            "under way"
        };
        let marks = [
            (self.assisted, "assisted"),
            (self.is_daily(), "daily"),
            (self.set_board, "set board"),
            (!self.outcome.over, left),
        ];
        marks
            .into_iter()
            .filter_map(|(holds, mark)| holds.then_some(mark))
            .collect()
    }

    /// What it counts for in the assisted or the unassisted scores. A game that had help counts in
    /// both, once the player had made a move alone.
    pub fn result(&self, assisted: bool) -> Option<&Outcome> {
        let result = match assisted {
            true => self.assisted.then_some(&self.outcome),
            false => (self.unassisted.moves > 0).then_some(&self.unassisted),
        };
        result.filter(|_| !self.set_board)
    }

    /// Whether it is a real game that the player broke off, to come back to it.
    pub(crate) fn is_waiting(&self) -> bool {
        let has_a_move = self.outcome.moves.max(self.unassisted.moves) > 0;
        has_a_move && !(self.outcome.over || self.abandoned || self.set_board || self.linked)
    }
}
