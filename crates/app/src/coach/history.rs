//! The player's history: which games count, the level that they show, and their reviews.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use twenty48_core::Game;
use twenty48_solver::{Effort, Level, Review, Reviewer, Skill};

use super::reviewed::{accuracy_of, own_directions, position_in, sample_of};
use super::{CoachPosition, LevelSource, Progress, ReviewedGame, Study, Watch};
use crate::storage::{Accuracies, Fingerprint, GameId, Library, ReviewCache, StoredGame};

/// The level, the habit and the drill come from this many of the latest games.
const RECENT_GAMES: usize = 10;
/// At most this many stored games are opened in search of those, as autoplay may have played many.
const SEARCHED_GAMES: usize = 100;
/// A game that autoplay took part in counts only if the player made this many of its moves.
const LEAST_MOVES: usize = 50;
/// Only this many last moves of a recent game are reviewed. That is the whole of any 4x4 game short
/// of 65536, and it keeps a huge game on a large board from holding everything up.
pub(super) const STUDIED_MOVES: usize = 30_000;
/// This many reviews stay in memory: the recent games, the one in play and one other.
const KEPT_REVIEWS: usize = RECENT_GAMES + 2;

/// Reviews a player's games, all at the player's own level. A front-end has no need of it, because
/// its session has a [`Tutor`](super::Tutor).
///
/// Its methods may take seconds, and return early with what they have once `cancel` is set. Each
/// review is kept in the library's folder, so asking for it again costs next to nothing.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    library: Option<Library>,
    /// The library's games, for a coach that is to list them only once.
    listing: Option<Arc<OnceLock<Arc<[StoredGame]>>>>,
    pub(super) asked_level: Option<Level>,
    pub(super) effort: Effort,
    /// The latest reviews, which clones share. They serve a coach that cannot write to any folder.
    kept: Arc<Mutex<Vec<ReviewedGame>>>,
}

/// How the coach looks on some games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub(super) level: Level,
    pub(super) source: LevelSource,
    /// Whether the games are the player's own, and so share the habit of the recent ones.
    pub(super) is_own: bool,
}

/// A game, with the name by which the player knows it.
#[derive(Clone, Debug)]
pub(crate) struct NamedGame {
    pub(crate) name: String,
    pub(crate) game: Game,
}

impl Coach {
    /// Creates a coach for the games in `library`. With no `level`, it finds the one that fits.
    pub fn new(library: Option<Library>, level: Option<Level>, effort: Effort) -> Self {
        Self {
            library,
            listing: None,
            asked_level: level,
            effort,
            kept: Arc::default(),
        }
    }

    /// Returns the same coach for a caller that has just listed the library, so that the folder is
    /// not read again.
    #[must_use]
    pub fn with_listing(&self, games: &[StoredGame]) -> Self {
        Self {
            listing: Some(Arc::new(OnceLock::from(Arc::from(games)))),
            ..self.clone()
        }
    }

    /// Returns the same coach for one piece of work, which lists the library at most once.
    pub(super) fn for_one_task(&self) -> Self {
        Self {
            listing: Some(self.listing.clone().unwrap_or_default()),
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
        let standing = self.standing_of(&[game]);
        Arc::new(self.review_at(game, standing, usize::MAX, cancel, on_progress))
    }

    /// Reviews `games` at one level. `on_progress` gets the number of moves judged so far.
    pub fn study(&self, games: &[Game], cancel: &AtomicBool, on_progress: &dyn Fn(usize)) -> Study {
        let unnamed = |game: &Game| NamedGame {
            name: String::new(),
            game: game.clone(),
        };
        let watch = Watch {
            cancel,
            on_progress: &|progress| on_progress(progress.done),
        };
        self.study_named(&Vec::from_iter(games.iter().map(unnamed)), watch)
    }

    /// Reviews the player's last ten games of one size. If the player has made a move in `first`,
    /// that game is reviewed too, and comes first. `on_progress` gets the share of the work that is
    /// done, from 0 to 1.
    #[deprecated(note = "ask a `Tutor` for `Ask::ReviewRecent`")]
    pub fn study_recent(
        &self,
        size: usize,
        first: Option<&Game>,
        cancel: &AtomicBool,
        on_progress: &dyn Fn(f64),
    ) -> Study {
        let first = first.filter(|first| own_directions(first).next().is_some());
        let recent = self.recent_games(size).into_iter().map(|it| it.game);
        let others = recent.filter(|game| Some(game) != first);
        let games: Vec<Game> = first.cloned().into_iter().chain(others).collect();
        let total: usize = games.iter().map(|it| own_directions(it).count()).sum();
        let report = |done: usize| on_progress(done as f64 / total.max(1) as f64);
        self.study(&games, cancel, &report)
    }

    /// Returns the accuracy of each of the player's last ten games of one size, latest first.
    #[deprecated(note = "ask a `Tutor` for `Ask::ReviewRecent`")]
    pub fn recent_accuracies(&self, size: usize, cancel: &AtomicBool) -> Vec<(GameId, f64)> {
        let recent = self.recent(size).into_iter();
        recent
            .take_while(|_| !cancel.load(Ordering::Relaxed))
            .map(|(stored, game)| (stored.id(), accuracy_of(&game)))
            .collect()
    }

    /// Returns the position before move `number` of `game`, which may be the move that is due now.
    #[deprecated(note = "ask a `Tutor`, which keeps one level for a game")]
    pub fn position(&self, game: &Game, number: usize, _cancel: &AtomicBool) -> CoachPosition {
        position_in(game, number, self.standing_of(&[game]).level, self.effort)
    }

    /// Returns every stored game, with the latest first. A folder that cannot be read has none.
    pub(super) fn stored_games(&self) -> Arc<[StoredGame]> {
        let list = || {
            let listing = self.library.as_ref().and_then(|it| it.games().ok());
            Arc::from(listing.unwrap_or_default().games)
        };
        match &self.listing {
            Some(listing) => listing.get_or_init(list).clone(),
            None => list(),
        }
    }

    /// Returns the last ten games that have this size and enough of the player's own moves.
    pub(crate) fn recent_games(&self, size: usize) -> Vec<NamedGame> {
        let named = |(stored, game): (StoredGame, Game)| NamedGame {
            name: format!("Game {}", stored.number),
            game,
        };
        self.recent(size).into_iter().map(named).collect()
    }

    fn recent(&self, size: usize) -> Vec<(StoredGame, Game)> {
        let load = |stored: &StoredGame| {
            let game = self.library.as_ref()?.load(stored).ok()?;
            let own_moves = own_directions(&game).count();
            let counts = own_moves >= LEAST_MOVES || own_moves == game.history().len();
            counts.then(|| (stored.clone(), game))
        };
        (self.stored_games().iter())
            .filter(|it| it.size == size && !it.set_board && !it.outcome.is_barely_begun())
            .take(SEARCHED_GAMES)
            .filter_map(load)
            .take(RECENT_GAMES)
            .collect()
    }

    pub(crate) fn library(&self) -> Option<&Library> {
        self.library.as_ref()
    }

    /// Returns the accuracy of each game that has been reviewed.
    pub(crate) fn accuracies(&self) -> Accuracies {
        self.cache().map(|it| it.accuracies()).unwrap_or_default()
    }

    fn cache(&self) -> Option<ReviewCache<'_>> {
        let data_dir = self.library.as_ref()?.root();
        Some(ReviewCache { data_dir })
    }

    /// Chooses the level for `games`. This is the only place that does.
    ///
    /// The player's own games are judged at the level of their recent ones, so that the risks of
    /// one can be compared with the next. Other games may be anyone's, so their own moves decide.
    pub(super) fn standing_of(&self, games: &[&Game]) -> Standing {
        let coach = self.for_one_task();
        let is_stored = |game: &Game| {
            let fingerprint = Fingerprint::of(game);
            (coach.stored_games().iter()).any(|it| it.fingerprint == fingerprint)
        };
        let is_own = self.library.is_some()
            && (games.iter())
                .all(|it| !it.is_imported() && (it.history().is_empty() || is_stored(it)));
        let standing = |level: Level, source: LevelSource| Standing {
            level,
            source,
            is_own,
        };
        if let Some(asked) = self.asked_level {
            return standing(asked, LevelSource::Asked);
        }
        // Only 4x4 has a choice of levels, so among games of several sizes those decide.
        let sizes = games.iter().map(|game| game.board().size());
        let size = sizes.min_by_key(|size| size.abs_diff(4)).unwrap_or(4);
        if size != 4 {
            return standing(Level::Solver, LevelSource::TheseMoves);
        }
        let recent = if is_own {
            coach.recent_games(size)
        } else {
            Vec::new()
        };
        if !recent.is_empty() {
            let level = fitting_level(recent.iter().map(|it| &it.game));
            return standing(level, LevelSource::RecentGames);
        }
        let of_that_size = games.iter().filter(|game| game.board().size() == size);
        standing(
            fitting_level(of_that_size.copied()),
            LevelSource::TheseMoves,
        )
    }

    /// Reviews the whole of each of `games`, at the level that fits them.
    pub(crate) fn study_named(&self, games: &[NamedGame], watch: Watch<'_>) -> Study {
        let standing = self.standing_of(&Vec::from_iter(games.iter().map(|it| &it.game)));
        self.study_at(games, standing, usize::MAX, watch)
    }

    /// Reviews the last `most_moves` of each of `games`.
    pub(super) fn study_at(
        &self,
        games: &[NamedGame],
        standing: Standing,
        most_moves: usize,
        watch: Watch<'_>,
    ) -> Study {
        let moves_in = |it: &NamedGame| own_directions(&it.game).count().min(most_moves);
        let total = games.iter().map(moves_in).sum();
        let report = |done: usize| {
            (watch.on_progress)(Progress {
                done,
                total,
                ..Progress::default()
            });
        };
        let mut reviewed = Vec::new();
        let mut done = 0;
        for NamedGame { name, game } in games.iter().take_while(|_| !watch.is_cancelled()) {
            report(done);
            let on_progress = |so_far: ReviewedGame| report(done + so_far.review.judged);
            let one = self.review_at(game, standing, most_moves, watch.cancel, &on_progress);
            done += one.review.judged;
            reviewed.push(Arc::new(ReviewedGame {
                name: name.clone(),
                ..one
            }));
        }
        Study::of(reviewed)
    }

    /// Returns the review of the last `most_moves` of `game`, and reuses a kept one if it can.
    pub(super) fn review_at(
        &self,
        game: &Game,
        standing: Standing,
        most_moves: usize,
        cancel: &AtomicBool,
        on_progress: &dyn Fn(ReviewedGame),
    ) -> ReviewedGame {
        let level = standing.level.on(game.board());
        let fingerprint = Fingerprint::of(game);
        if let Some(kept) = self.kept_review(fingerprint, level) {
            return ReviewedGame {
                level_source: standing.source,
                ..kept
            };
        }
        let cached_accuracy = self.accuracies().of(fingerprint);
        let accuracy = cached_accuracy.unwrap_or_else(|| accuracy_of(game));
        let shared_game = Arc::new(game.clone());
        let with_game = |review: Review| {
            ReviewedGame::new(
                shared_game.clone(),
                review,
                accuracy,
                standing.source,
                self.effort,
            )
        };

        let moves = game.history().len().min(most_moves);
        // The effort makes no difference at the levels for people.
        let effort = if level == Level::Solver {
            self.effort
        } else {
            Effort::Quick
        };
        let settings = format!("{effort:?}-{moves}").to_lowercase();
        let cached = (self.cache()).and_then(|it| it.review(fingerprint, level, &settings));
        let is_new = cached.is_none();
        let reviewed = with_game(cached.unwrap_or_else(|| {
            Reviewer::new(level)
                .with_effort(effort)
                .with_cancel(cancel)
                .with_last_moves(moves)
                .on_progress(&|so_far| on_progress(with_game(so_far)))
                .review_game(game)
        }));
        if cancel.load(Ordering::Relaxed) || reviewed.review.judged == 0 {
            return reviewed;
        }
        if let Some(cache) = self.cache() {
            if is_new {
                cache.keep_review(fingerprint, &settings, &reviewed.review);
            }
            if cached_accuracy.is_none() {
                cache.keep_accuracy(fingerprint, accuracy);
            }
        }
        self.keep_in_memory(&reviewed);
        reviewed
    }

    fn kept_review(&self, game: Fingerprint, level: Level) -> Option<ReviewedGame> {
        let kept = self.kept.lock().ok()?;
        let is_wanted = |it: &&ReviewedGame| it.review.level == level && it.fingerprint == game;
        kept.iter().find(is_wanted).cloned()
    }

    /// Keeps `reviewed`, unless its game is so long that the review may be of only a part of it.
    fn keep_in_memory(&self, reviewed: &ReviewedGame) {
        if reviewed.game.history().len() <= STUDIED_MOVES
            && let Ok(mut kept) = self.kept.lock()
        {
            kept.insert(0, reviewed.clone());
            kept.truncate(KEPT_REVIEWS);
        }
    }
}

/// Returns the level that fits the player's own moves in `games`.
fn fitting_level<'a>(games: impl IntoIterator<Item = &'a Game>) -> Level {
    let moves: Vec<_> = games.into_iter().flat_map(sample_of).collect();
    Skill::of(&moves).level
}
