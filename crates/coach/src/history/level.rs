//! Chooses the level at which a game is judged.
//!
//! The player's own game gets the level of the games that they finished before it. That level is
//! known from the first move, so a review never calls a hinted move a mistake, and no later game
//! can change it. Any other game may be anyone's, so its own moves decide.

use std::hash::{DefaultHasher, Hash, Hasher};

use twenty48_core::Game;
use twenty48_solver::{Level, Skill};
use twenty48_store::{Fingerprint, StoredGame};

use super::reviewed::sample_of;
use super::{History, SEARCHED_GAMES, may_count};
use crate::LEVELS;

/// The only size of board that has a choice of levels.
const SIZE_WITH_LEVELS: usize = 4;

/// Why a game was judged at its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelSource {
    /// The player asked for the level.
    Asked,
    /// The level was estimated from the player's earlier games.
    EarlierGames,
    /// The level was estimated from the reviewed games themselves.
    TheseMoves,
    /// The game was a try at a challenge, so it is judged at the level of that lesson.
    Challenge,
}

/// How the coach looks on a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub(crate) level: Level,
    pub(crate) source: LevelSource,
    /// Whether the game is the player's own, and so shares the habit of the recent ones.
    pub(crate) is_own: bool,
}

impl History<'_> {
    pub(crate) fn standing_of(&self, game: &Game) -> Standing {
        let earlier = self.games_before(game);
        let standing = |level: Level, source: LevelSource| Standing {
            level,
            source,
            is_own: earlier.is_some(),
        };
        if let Some(asked) = self.settings.level {
            return standing(asked, LevelSource::Asked);
        }
        if game.board().size() != SIZE_WITH_LEVELS {
            return standing(Level::Solver, LevelSource::TheseMoves);
        }
        match earlier.and_then(|stored| self.level_of_finished(stored)) {
            Some(level) => standing(level, LevelSource::EarlierGames),
            None => standing(fitting_level([game]), LevelSource::TheseMoves),
        }
    }

    /// Returns the standing of those `games` that are not the player's own. They are taken to be by
    /// one person, so they share a level.
    pub(crate) fn standing_of_others<'g>(&self, games: impl Iterator<Item = &'g Game>) -> Standing {
        let counts = |game: &&Game| game.board().size() == SIZE_WITH_LEVELS && !self.is_own(game);
        let (level, source) = match self.settings.level {
            Some(asked) => (asked, LevelSource::Asked),
            None => (fitting_level(games.filter(counts)), LevelSource::TheseMoves),
        };
        Standing {
            level,
            source,
            is_own: false,
        }
    }

    pub(crate) fn is_own(&self, game: &Game) -> bool {
        self.games_before(game).is_some()
    }

    /// Returns the stored games that were played before `game`, with the latest first, or `None` if
    /// it is not the player's own. A game that is still under way comes after all others.
    fn games_before(&self, game: &Game) -> Option<&[StoredGame]> {
        if self.settings.library.is_none() || game.is_imported() {
            return None;
        }
        let stored = self.stored_games();
        if game.history().is_empty() {
            return Some(stored);
        }
        let fingerprint = Fingerprint::of(game);
        let place = stored
            .iter()
            .rposition(|it| it.fingerprint == fingerprint)?;
        if is_finished(&stored[place]) {
            return Some(&stored[place + 1..]);
        }
        Some(stored)
    }

    /// Returns the level of the latest finished games among `stored`, if any of them counts.
    fn level_of_finished(&self, stored: &[StoredGame]) -> Option<Level> {
        let finished = stored
            .iter()
            .filter(|it| may_count(it, SIZE_WITH_LEVELS) && is_finished(it));
        let mut hasher = DefaultHasher::new();
        for game in finished.clone().take(SEARCHED_GAMES) {
            game.fingerprint.0.hash(&mut hasher);
        }
        let key = hasher.finish();
        if let Some(name) = self.cache.levels.get(key) {
            return LEVELS.into_iter().find(|level| level.name() == name);
        }
        let games = self.load_recent(finished);
        if games.is_empty() {
            return None;
        }
        let level = fitting_level(games.iter().map(|it| &it.game));
        self.cache.levels.keep(key, level);
        Some(level)
    }
}

fn is_finished(game: &StoredGame) -> bool {
    game.outcome.over || game.abandoned
}

/// Returns the level that fits the player's own moves in `games`.
fn fitting_level<'a>(games: impl IntoIterator<Item = &'a Game>) -> Level {
    let moves: Vec<_> = games.into_iter().flat_map(sample_of).collect();
    Skill::of(&moves).level
}
