//! How a game stands among the player's others: the score to beat, and the daily game.

use std::fmt;

use twenty48_core::Game;

use crate::counted;
use crate::storage::{Autosave, Date, Listing, StoredGame};

/// Which daily game this is. It displays as `Daily 2026-12-25, first try`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Daily {
    /// Its day.
    pub date: Date,
    /// 1 for a first try. Unknown where no games are stored.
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

#[derive(Default)]
pub(crate) struct PersonalBests {
    /// The best scores of other games, by size and then by the assisted mark.
    bests: [[u64; 2]; 9],
    /// The result of the last daily game that ended in this session.
    pub(crate) share: Option<String>,
}

impl PersonalBests {
    /// The best score of the other games of this size. An assisted game has both kinds to beat.
    pub(crate) fn best(&self, game: &Game) -> u64 {
        let [unassisted, assisted] = self.bests[game.board().size()];
        if game.is_assisted() {
            unassisted.max(assisted)
        } else {
            unassisted
        }
    }

    /// Counts a game that the player leaves.
    pub(crate) fn count(&mut self, game: &Game) {
        if game.set_board().is_none() {
            let [unassisted, assisted] = &mut self.bests[game.board().size()];
            *unassisted = game.unassisted().score().max(*unassisted);
            if game.is_assisted() {
                *assisted = game.position().score().max(*assisted);
            }
        }
    }

    /// Learns what the library holds beside `game`, and tells whether that is a daily one.
    /// A caller that has listed the games of this size passes them as `known`.
    pub(crate) fn take_up(
        &mut self,
        game: &Game,
        autosave: &Autosave,
        known: Option<Listing>,
    ) -> Option<Daily> {
        let size = game.board().size();
        let listing = known.or_else(|| autosave.library()?.list([size]).ok());
        let is_own =
            |stored: &&StoredGame| stored.seed == game.seed() && autosave.holds(&stored.file);
        let games = listing.as_ref().map_or(&[][..], |listing| &listing.games);
        let (own, others): (Vec<_>, Vec<_>) = games.iter().partition(is_own);
        for (assisted, best) in [false, true].into_iter().zip(&mut self.bests[size]) {
            let results = others.iter().filter_map(|stored| stored.result(assisted));
            *best = results.map(|result| result.score).fold(*best, u64::max);
        }

        let date = own.first().map_or_else(Date::now, |own| own.started);
        let is_earlier = |other: &&&StoredGame| {
            let is_before =
                |own: &&StoredGame| (other.started, &other.file) < (own.started, &own.file);
            other.seed == game.seed() && other.is_daily() && own.iter().all(is_before)
        };
        let attempt = listing
            .is_some()
            .then(|| 1 + others.iter().filter(is_earlier).count());
        let is_daily = game.set_board().is_none() && game.seed() == date.daily_seed();
        let daily = is_daily.then_some(Daily { date, attempt });
        if game.board().is_over() {
            self.finish(game, daily);
        }
        daily
    }

    /// To be called when `game` ends.
    pub(crate) fn finish(&mut self, game: &Game, daily: Option<Daily>) {
        let Some(Daily { date, attempt }) = daily else {
            return;
        };
        let (end, size) = (game.position(), game.board().size());
        self.share = Some(format!(
            "twenty48 {date}{}: {} points, tile {}, {}, {}{}",
            if size == 4 {
                String::new()
            } else {
                format!(" {size}x{size}")
            },
            end.score(),
            end.board().top_tile(),
            counted(end.moves() as u64, "move"),
            if game.is_assisted() {
                "assisted"
            } else {
                "unassisted"
            },
            if attempt > Some(1) { ", retry" } else { "" },
        ));
    }
}
