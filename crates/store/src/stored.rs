//! Describes a stored game by the facts that a list needs, without its moves.

use std::fmt;
use std::path::PathBuf;

use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, civil};
use twenty48_core::{Game, Position};

use crate::{Error, reading};

/// How far a game got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The score.
    pub score: u64,
    /// The largest tile.
    pub top_tile: u64,
    /// The number of moves, without any that were undone.
    pub moves: u64,
    /// Whether the goal was reached.
    pub won: bool,
    /// Whether no move is left.
    pub over: bool,
}

impl Outcome {
    /// Returns whether the game was left so early that it says nothing about the player.
    pub fn is_barely_begun(&self) -> bool {
        self.moves < 50 && !self.over
    }
}

impl From<&Position> for Outcome {
    fn from(position: &Position) -> Self {
        let board = position.board();
        Self {
            score: position.score(),
            top_tile: board.top_tile(),
            moves: position.moves() as u64,
            won: board.is_won(),
            over: board.is_over(),
        }
    }
}

/// A moment, which displays as its day in the system's time zone: `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub(crate) Timestamp);

impl Date {
    /// Returns the present moment.
    pub fn now() -> Self {
        Self(Timestamp::now())
    }

    /// Returns the player's own day, by the system's time zone.
    pub fn day(self) -> civil::Date {
        TimeZone::system().to_datetime(self.0).date()
    }

    /// Returns the day of the daily game. That goes by UTC, so that it is the same for everyone.
    pub fn daily_day(self) -> civil::Date {
        Offset::UTC.to_datetime(self.0).date()
    }

    /// Returns the seed of the daily game, which is its day written as YYYYMMDD.
    pub fn daily_seed(self) -> u64 {
        let day = self.daily_day();
        let digits =
            i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day());
        digits as u64
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.day().fmt(f)
    }
}

/// Names a stored game, even after others were played and its number changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId {
    path_hash: u32,
    /// A named file may be given a new game, so its path alone is not enough.
    seed: u64,
}

/// A hash of all that a review of a game depends on. It names the game in the coach's caches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    /// Returns the fingerprint of `game`.
    pub fn of(game: &Game) -> Self {
        // A game that was played elsewhere has no seed, so each of its new tiles must count.
        let facts = if game.is_imported() {
            start_and_turns(game)
        } else {
            format!(
                "{} {} {}",
                game.seed(),
                game.position_after(0).board(),
                game.board()
            )
        };
        let moves = (game.history().iter().enumerate())
            .map(|(index, &direction)| 2 * direction as u8 + u8::from(game.is_autoplayed(index)));
        // This is FNV-1a. The standard library's hash may change between versions of Rust.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(facts.bytes().chain(moves).fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

/// Returns the first board of `game` and each move with its new tile, as text that only ever grows.
pub(super) fn start_and_turns(game: &Game) -> String {
    let mut position = game.position_after(0);
    let mut text = format!("{};", position.board());
    for turn in game.history().iter().filter_map(|&it| position.play(it)) {
        let spawn = turn.spawn;
        text += &format!(
            "{}{}{}{}",
            turn.direction as u8, spawn.row, spawn.col, spawn.value
        );
    }
    text
}

/// The facts that come from a record alone. They are what the cache holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Summary {
    pub(super) size: usize,
    pub(super) seed: u64,
    pub(super) outcome: Outcome,
    pub(super) unassisted: Outcome,
    pub(super) own_best: u64,
    pub(super) begun: bool,
    pub(super) assisted: bool,
    pub(super) set_board: bool,
    pub(super) fingerprint: Fingerprint,
}

impl Summary {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            size: game.board().size(),
            seed: game.seed(),
            outcome: game.position().into(),
            unassisted: game.unassisted().into(),
            own_best: game.own_best(),
            begun: game.is_begun(),
            assisted: game.is_assisted(),
            set_board: game.set_board().is_some(),
            fingerprint: Fingerprint::of(game),
        }
    }
}

/// A game in the [`Library`](crate::Library).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    /// Its place among all games, where 1 is the latest.
    pub number: usize,
    /// The file that holds its record.
    pub file: PathBuf,
    /// When it began.
    pub started: Date,
    /// When it was last played.
    pub played: Date,
    /// The number of cells along a side of its board.
    pub size: usize,
    /// Its seed.
    pub seed: u64,
    /// How far the game has got.
    pub outcome: Outcome,
    /// How far the game had got before the first undo or help.
    pub unassisted: Outcome,
    /// The highest score that the player reached, as [`Game::own_best`] defines it.
    pub own_best: u64,
    /// Whether the player used undo or had help.
    pub assisted: bool,
    /// Whether it began from a set board, and so has no place in the scores.
    pub set_board: bool,
    /// Whether it was given up for a new one.
    pub abandoned: bool,
    /// Whether its file is one that the player named, outside the data folder.
    pub(crate) linked: bool,
    /// Its name in the coach's caches.
    pub fingerprint: Fingerprint,
}

impl StoredGame {
    /// Reads the game, with all its moves.
    pub fn load(&self) -> Result<Game, Error> {
        reading::read(&self.file, &mut Vec::new())
    }

    /// Returns a name by which this game can be found in a later listing.
    pub fn id(&self) -> GameId {
        GameId {
            path_hash: crc32fast::hash(self.file.as_os_str().as_encoded_bytes()),
            seed: self.seed,
        }
    }

    /// Returns whether this game is the daily game of the day on which it began.
    pub fn is_daily(&self) -> bool {
        !self.set_board && self.seed == self.started.daily_seed()
    }

    /// Returns whether `--daily` may resume this game, on the day whose daily seed is `seed`.
    pub fn is_daily_of(&self, seed: u64) -> bool {
        self.seed == seed && !self.set_board && !self.linked
    }

    /// Returns `over`, `abandoned` or `unfinished`, for one of this game's two outcomes.
    pub fn status(&self, outcome: &Outcome) -> &'static str {
        if outcome.over {
            "over"
        } else if self.abandoned {
            "abandoned"
        } else {
            "unfinished"
        }
    }

    /// Returns the labels to show beside this game in a list. The possible labels are `assisted`,
    /// `daily`, `set board`, and either `under way` or `abandoned`.
    pub fn marks(&self) -> Vec<&'static str> {
        let mut marks = Vec::new();
        if self.assisted {
            marks.push("assisted");
        }
        if self.is_daily() {
            marks.push("daily");
        }
        if self.set_board {
            marks.push("set board");
        }
        if !self.outcome.over {
            marks.push(if self.abandoned {
                "abandoned"
            } else {
                "under way"
            });
        }
        marks
    }

    /// Returns this game's entry in the assisted or the unassisted scores, if it has one. A game
    /// that had help is in both, provided that the player made a move before the help.
    pub fn result(&self, assisted: bool) -> Option<&Outcome> {
        if self.set_board {
            None
        } else if assisted {
            self.assisted.then_some(&self.outcome)
        } else {
            (self.unassisted.moves > 0).then_some(&self.unassisted)
        }
    }

    /// Returns whether this is an ordinary unfinished game, which may resume by itself when the
    /// program starts.
    pub fn is_waiting(&self) -> bool {
        let has_a_move = self.outcome.moves > 0 || self.unassisted.moves > 0;
        has_a_move && !(self.outcome.over || self.abandoned || self.set_board || self.linked)
    }
}
