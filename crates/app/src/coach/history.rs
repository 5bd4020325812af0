//! The player's history: which games count, the level that they show, and their reviews.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use twenty48_core::Game;
use twenty48_solver::{Effort, Level, Review, Reviewer, Skill};

use super::reviewed::{accuracy_of, own_directions, position_in, sample_of};
use super::{CoachPosition, LevelSource, ReviewedGame, Study};
use crate::storage::{GameId, Library, StoredGame};

/// The level, the habit and the drill come from this many of the latest games.
const RECENT_GAMES: usize = 10;
/// At most this many stored games are opened in search of those, as autoplay may have played many.
const SEARCHED_GAMES: usize = 100;
/// A game that autoplay took part in counts only if the player made this many of its moves.
const LEAST_MOVES: usize = 50;
/// A drill or the games page reviews only this many last moves of a game, so that it never takes long.
const STUDIED_MOVES: usize = 5000;
/// This many reviews are kept, which is enough for the recent games, the one in play and one other.
const KEPT_REVIEWS: usize = RECENT_GAMES + 2;

/// Reviews a player's games, all at the player's own level.
///
/// Its methods may take seconds, and return early with what they have once `cancel` is set. Clones
/// share the latest reviews, so asking again for the same game costs next to nothing.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    library: Option<Library>,
    /// The library's games, where the caller has listed them already.
    listing: Option<Arc<[StoredGame]>>,
    asked_level: Option<Level>,
    effort: Effort,
    kept: Arc<Mutex<Vec<Arc<ReviewedGame>>>>,
}

/// A level, and why it was chosen.
#[derive(Clone, Copy)]
pub(crate) struct ChosenLevel {
    level: Level,
    source: LevelSource,
}

/// A stored game that counts toward the player's level and habit.
pub(crate) struct RecentGame {
    pub(crate) stored: StoredGame,
    pub(crate) game: Game,
}

impl Coach {
    /// A coach for the games in `library`. With no `level`, it finds the one that fits.
    pub fn new(library: Option<Library>, level: Option<Level>, effort: Effort) -> Self {
        Self {
            library,
            listing: None,
            asked_level: level,
            effort,
            kept: Arc::default(),
        }
    }

    /// The same coach, for a caller that has just listed the library. It does not read the folder again.
    #[must_use]
    pub fn with_listing(&self, games: &[StoredGame]) -> Self {
        Self {
            listing: Some(games.into()),
            ..self.clone()
        }
    }

    /// Reviews one game. `on_progress` gets the review so far, now and then during a long one.
    pub fn review(
        &self,
        game: &Game,
        cancel: &AtomicBool,
        on_progress: &dyn Fn(ReviewedGame),
    ) -> Arc<ReviewedGame> {
        let chosen = self.level_for(&[game], cancel);
        self.review_at(game, chosen, usize::MAX, cancel, on_progress)
    }

    /// Reviews `games` at one level. `on_progress` gets the number of moves judged so far.
    pub fn study(&self, games: &[Game], cancel: &AtomicBool, on_progress: &dyn Fn(usize)) -> Study {
        let chosen = self.level_for(&Vec::from_iter(games), cancel);
        self.study_at(games, chosen, usize::MAX, cancel, on_progress)
    }

    /// Reviews the player's last ten games of one size. If the player has made a move in `first`,
    /// that game is reviewed too, and comes first. `on_progress` gets the share of the work that is done, from 0 to 1.
    pub fn study_recent(
        &self,
        size: usize,
        first: Option<&Game>,
        cancel: &AtomicBool,
        on_progress: &dyn Fn(f64),
    ) -> Study {
        let recent = self.recent_games(&self.stored_games(), size, cancel);
        let mut games: Vec<Game> = recent.into_iter().map(|recent| recent.game).collect();
        let first = first.filter(|first| own_directions(first).next().is_some());
        // The level comes from the recent games alone where there are any, as it does in a review.
        let chosen = match (self.asked(), games.is_empty()) {
            (Some(asked), _) => asked,
            (None, false) => fitting_level(&games, LevelSource::RecentGames),
            (None, true) => fitting_level(first, LevelSource::TheseMoves),
        };
        if let Some(first) = first {
            games.retain(|game| game != first);
            games.insert(0, first.clone());
        }
        let moves_in = |game: &Game| own_directions(game).count().min(STUDIED_MOVES);
        let total: usize = games.iter().map(moves_in).sum();
        let report = |done: usize| on_progress(done as f64 / total.max(1) as f64);
        self.study_at(&games, chosen, STUDIED_MOVES, cancel, &report)
    }

    /// The accuracy of each of the player's last ten games of one size, with the latest first.
    pub fn recent_accuracies(&self, size: usize, cancel: &AtomicBool) -> Vec<(GameId, f64)> {
        let recent = self.recent_games(&self.stored_games(), size, cancel);
        let wanted = recent
            .iter()
            .take_while(|_| !cancel.load(Ordering::Relaxed));
        wanted
            .map(|recent| (recent.stored.id(), accuracy_of(&recent.game)))
            .collect()
    }

    /// The position before move `number` of `game`, which may be the move that is due now.
    pub fn position(&self, game: &Game, number: usize, cancel: &AtomicBool) -> CoachPosition {
        let level = self.level_for(&[game], cancel).level;
        position_in(game, number, level, self.effort)
    }

    /// Every stored game, with the latest first. A folder that cannot be read has none.
    fn stored_games(&self) -> Arc<[StoredGame]> {
        if let Some(listing) = &self.listing {
            return listing.clone();
        }
        let listing = self
            .library
            .as_ref()
            .and_then(|library| library.games().ok());
        listing.unwrap_or_default().games.into()
    }

    /// The last ten of `stored` that have this size and enough of the player's own moves.
    pub(crate) fn recent_games(
        &self,
        stored: &[StoredGame],
        size: usize,
        cancel: &AtomicBool,
    ) -> Vec<RecentGame> {
        let Some(library) = &self.library else {
            return Vec::new();
        };
        let candidates = stored
            .iter()
            .filter(|stored| stored.size == size && !stored.set_board);
        let mut recent = Vec::new();
        for stored in candidates
            .filter(|it| !it.outcome.is_barely_begun())
            .take(SEARCHED_GAMES)
        {
            if recent.len() == RECENT_GAMES || cancel.load(Ordering::Relaxed) {
                break;
            }
            let Ok(game) = library.load(stored) else {
                continue;
            };
            let own_moves = own_directions(&game).count();
            if own_moves >= LEAST_MOVES || own_moves == game.history().len() {
                recent.push(RecentGame {
                    stored: stored.clone(),
                    game,
                });
            }
        }
        recent
    }

    fn asked(&self) -> Option<ChosenLevel> {
        let level = self.asked_level?;
        Some(ChosenLevel {
            level,
            source: LevelSource::Asked,
        })
    }

    /// The player's own games are judged at the level of their recent ones, so that the risks of
    /// one can be compared with the next. Other games may be anyone's, so their own moves
    /// decide their level.
    fn level_for(&self, games: &[&Game], cancel: &AtomicBool) -> ChosenLevel {
        if let Some(asked) = self.asked() {
            return asked;
        }
        let stored = self.stored_games();
        let is_stored = |game: &&Game| !game.is_begun() || stored.iter().any(|it| it.holds(game));
        let are_own = games
            .iter()
            .all(|game| !game.is_imported() && is_stored(game));
        // If the games differ in size, the size nearest 4x4 decides, as only 4x4 has a choice of levels.
        let sizes = games.iter().map(|game| game.board().size());
        let size = sizes.min_by_key(|size| size.abs_diff(4)).unwrap_or(4);
        if are_own {
            let recent = self.recent_games(&stored, size, cancel);
            if !recent.is_empty() {
                return fitting_level(recent.iter().map(|it| &it.game), LevelSource::RecentGames);
            }
        }
        let of_that_size = games.iter().filter(|game| game.board().size() == size);
        fitting_level(of_that_size.copied(), LevelSource::TheseMoves)
    }

    fn study_at(
        &self,
        games: &[Game],
        chosen: ChosenLevel,
        most_moves: usize,
        cancel: &AtomicBool,
        on_progress: &dyn Fn(usize),
    ) -> Study {
        let mut reviewed = Vec::new();
        let mut done = 0;
        for game in games.iter().take_while(|_| !cancel.load(Ordering::Relaxed)) {
            let report = |so_far: ReviewedGame| on_progress(done + so_far.review.judged);
            let one = self.review_at(game, chosen, most_moves, cancel, &report);
            done += one.review.judged;
            on_progress(done);
            reviewed.push(one);
        }
        Study::of(reviewed)
    }

    fn review_at(
        &self,
        game: &Game,
        chosen: ChosenLevel,
        most_moves: usize,
        cancel: &AtomicBool,
        on_progress: &dyn Fn(ReviewedGame),
    ) -> Arc<ReviewedGame> {
        if let Some(kept) = self.kept_review(game, chosen) {
            return kept;
        }
        let shared_game = Arc::new(game.clone());
        let accuracy = accuracy_of(game);
        let with_game = |review: Review| ReviewedGame {
            game: shared_game.clone(),
            review,
            accuracy,
            level_source: chosen.source,
            effort: self.effort,
        };
        let review = Reviewer::new(chosen.level)
            .with_effort(self.effort)
            .with_cancel(cancel)
            .with_last_moves(most_moves)
            .on_progress(&|so_far| on_progress(with_game(so_far)))
            .review_game(game);
        let reviewed = Arc::new(with_game(review));
        // Only whole reviews are kept, and no long ones, which would hold too much memory.
        if !cancel.load(Ordering::Relaxed) && reviewed.review.risks().len() <= STUDIED_MOVES {
            self.keep(reviewed.clone());
        }
        reviewed
    }

    fn kept_review(&self, game: &Game, chosen: ChosenLevel) -> Option<Arc<ReviewedGame>> {
        let kept = self.kept.lock().ok()?;
        let is_wanted = |reviewed: &&Arc<ReviewedGame>| {
            reviewed.review.level == chosen.level.on(game.board())
                && reviewed.level_source == chosen.source
                && *reviewed.game == *game
        };
        kept.iter().find(is_wanted).cloned()
    }

    fn keep(&self, reviewed: Arc<ReviewedGame>) {
        if let Ok(mut kept) = self.kept.lock() {
            kept.insert(0, reviewed);
            kept.truncate(KEPT_REVIEWS);
        }
    }
}

/// The level that fits the player's own moves in `games`.
fn fitting_level<'a>(
    games: impl IntoIterator<Item = &'a Game>,
    source: LevelSource,
) -> ChosenLevel {
    let moves: Vec<_> = games.into_iter().flat_map(sample_of).collect();
    ChosenLevel {
        level: Skill::of(&moves).level,
        source,
    }
}
