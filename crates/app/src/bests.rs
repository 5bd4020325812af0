//! Compares the game in play with the player's other games. That gives the score to beat, and
//! tells which try at the daily game this is.

use std::fmt;

use twenty48_core::{Board, Game};
use twenty48_store::{Autosave, Date, Listing, StoredGame};

use crate::counted;

/// Which daily game this is. It displays as `Daily 2026-12-25, first try`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Daily {
    /// The day that the game belongs to, in UTC.
    pub date: jiff::civil::Date,
    /// Which try this is, counted from 1. It is unknown if the session has no stored games.
    pub attempt: Option<usize>,
}

impl fmt::Display for Daily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Daily {}", self.date)?;
        match self.attempt {
            Some(1) => write!(f, ", first try"),
            Some(attempt) => write!(f, ", retry {}", attempt - 1),
            None => Ok(()),
        }
    }
}

/// What the player's other games mean for the game in play.
#[derive(Default)]
pub(crate) struct PersonalBests {
    /// The best scores of the other games, indexed by the size of the board.
    by_size: [u64; *Board::SIZES.end() + 1],
    /// Whether there are any other games, on any size of board.
    pub(crate) has_other_games: bool,
    /// The result of the last daily game that ended in this session, as a line for the player to
    /// share.
    pub(crate) share: Option<String>,
}

impl PersonalBests {
    /// Returns the score that `game` has to beat.
    pub(crate) fn best(&self, game: &Game) -> u64 {
        self.by_size[game.board().size()]
    }

    /// Counts the score of `game`, which the player is leaving, toward the score to beat.
    pub(crate) fn record_score(&mut self, game: &Game) {
        self.has_other_games |= game.is_begun();
        let best = &mut self.by_size[game.board().size()];
        *best = score_toward_best(game).max(*best);
    }

    /// Reads the best scores of the other stored games when `game` comes into play. Returns which
    /// daily game `game` is, or `None` if it is not a daily game.
    ///
    /// A caller that has already listed the games of this size passes them as `known`.
    pub(crate) fn compare_with_library(
        &mut self,
        game: &Game,
        autosave: &Autosave,
        known: Option<Listing>,
    ) -> Option<Daily> {
        let size = game.board().size();
        let listing = known.or_else(|| autosave.library()?.list([size]).ok());
        let stored = listing.iter().flat_map(|listing| &listing.games);
        let (own, others): (Vec<_>, Vec<_>) =
            stored.partition(|stored| stored.seed == game.seed() && autosave.holds(&stored.file));

        let best = &mut self.by_size[size];
        for other in others.iter().filter(|other| !other.set_board) {
            *best = other.own_best.max(*best);
        }
        self.has_other_games |= !others.is_empty() || has_games_of_another_size(autosave, size);

        let date = own.first().map_or_else(Date::now, |own| own.started);
        if game.set_board().is_some() || game.seed() != date.daily_seed() {
            return None;
        }
        let attempt = listing
            .is_some()
            .then(|| 1 + earlier_attempts(game.seed(), &own, &others));
        let daily = Some(Daily {
            date: date.daily_day(),
            attempt,
        });
        if game.board().is_over() {
            self.finish(game, daily);
        }
        daily
    }

    /// Notes that `game` has ended. For a daily game, this writes the line for the player to share.
    pub(crate) fn finish(&mut self, game: &Game, daily: Option<Daily>) {
        let Some(Daily { date, attempt }) = daily else {
            return;
        };
        let size = match game.board().size() {
            4 => String::new(),
            size => format!(" {size}x{size}"),
        };
        let score = game.position().score();
        let tile = game.board().top_tile();
        let moves = counted(game.position().moves() as u64, "move");
        let help = if game.is_assisted() {
            "assisted"
        } else {
            "unassisted"
        };
        let retry = if attempt > Some(1) { ", retry" } else { "" };
        self.share = Some(format!(
            "twenty48 {date}{size}: {score} points, tile {tile}, {moves}, {help}{retry}"
        ));
    }
}

/// Returns the score with which `game` competes for the best score. A game from a board that the
/// player set up does not compete.
pub(crate) fn score_toward_best(game: &Game) -> u64 {
    if game.set_board().is_some() {
        return 0;
    }
    game.own_best()
}

fn has_games_of_another_size(autosave: &Autosave, size: usize) -> bool {
    let Some(library) = autosave.library() else {
        return false;
    };
    let mut other_sizes = Board::SIZES.filter(|&other| other != size);
    other_sizes.any(|other| library.has_games_of(other))
}

/// Counts the daily games of `seed` that began before the game in play. `own` is that game as it is
/// stored, and is empty if it is new.
fn earlier_attempts(seed: u64, own: &[&StoredGame], others: &[&StoredGame]) -> usize {
    // The file's name settles a tie between games that began in the same second.
    let began_before = |a: &StoredGame, b: &StoredGame| (a.started, &a.file) < (b.started, &b.file);
    others
        .iter()
        .filter(|other| other.seed == seed && other.is_daily())
        .filter(|other| own.iter().all(|own| began_before(other, own)))
        .count()
}
