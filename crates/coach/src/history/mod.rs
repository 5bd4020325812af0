//! The player's history: which games count, and their reviews.

mod cache;
mod level;
mod list;
mod report;
mod reviewed;
pub(crate) mod trend;

use std::cell::OnceCell;
use std::sync::{Arc, Mutex};

use twenty48_core::Game;
use twenty48_solver::{Effort, Level, Review, Reviewer};
use twenty48_store::{Error, Fingerprint, Listing, StoredGame};

use crate::{Settings, Watch, Work};
use cache::Cache;
pub use level::LevelSource;
pub(crate) use level::Standing;
pub use list::GameList;
pub use report::{Example, NextStep, Report};
pub use reviewed::ReviewedGame;
pub(crate) use reviewed::position_in;
use reviewed::{accuracy_of, own_directions};

/// The level, the habit and the drill each come from this many games.
const RECENT_GAMES: usize = 10;
/// At most this many stored games are opened in search of those, as autoplay may have played many.
const SEARCHED_GAMES: usize = 100;
/// A game that autoplay took part in counts only if the player made this many of its moves.
const LEAST_MOVES: usize = 50;
/// Only this many last moves of a recent game are reviewed. That is the whole of any 4x4 game short
/// of 65536, and it keeps a huge game on a large board from holding everything up.
pub(crate) const RECENT_MOVES: usize = 30_000;
/// This many reviews stay in memory: the recent games, the one in play and one other.
const KEPT_REVIEWS: usize = RECENT_GAMES + 2;

/// A game, with the name by which the player knows it.
#[derive(Clone, Debug)]
pub struct NamedGame {
    /// A name such as `Game 3`, or that of a file.
    pub name: String,
    /// The game.
    pub game: Game,
}

/// The latest reviews. They serve a run that cannot write to any folder.
pub(crate) type KeptReviews = Arc<Mutex<Vec<ReviewedGame>>>;

/// The player's games as one request sees them. It lists the folder at most once.
///
/// Its methods may take seconds, and return early with what they have once the watch is cancelled.
pub(crate) struct History<'a> {
    settings: Settings,
    kept: KeptReviews,
    pub(crate) watch: Watch<'a>,
    listing: OnceCell<Result<Arc<Listing>, Error>>,
    cache: Cache,
}

impl<'a> History<'a> {
    /// With a `listing`, the folder is not read.
    pub(crate) fn new(
        settings: Settings,
        kept: KeptReviews,
        listing: Option<Arc<Listing>>,
        watch: Watch<'a>,
    ) -> Self {
        Self {
            cache: Cache::new(settings.library.as_ref().map(|it| it.root())),
            listing: listing.map(|it| OnceCell::from(Ok(it))).unwrap_or_default(),
            settings,
            kept,
            watch,
        }
    }

    pub(crate) fn listing(&self) -> Result<&Arc<Listing>, Error> {
        let go_on = |done: usize, total: usize| {
            self.watch.report(Work::Listing, done, total, None);
            !self.watch.is_cancelled()
        };
        let list = || match &self.settings.library {
            Some(library) => library.games_while(&go_on).map(Arc::new),
            None => Ok(Arc::default()),
        };
        self.listing
            .get_or_init(list)
            .as_ref()
            .map_err(Error::clone)
    }

    /// Returns the result of listing the folder, if this request needed that.
    pub(crate) fn listed(&self) -> Option<&Result<Arc<Listing>, Error>> {
        self.listing.get()
    }

    /// Returns every stored game that can be read, with the latest first.
    fn stored_games(&self) -> &[StoredGame] {
        self.listing().map_or(&[], |listing| &listing.games)
    }

    /// Returns the last ten games that have this size and enough of the player's own moves.
    pub(crate) fn recent_games(&self, size: usize) -> Vec<NamedGame> {
        self.load_recent(self.stored_games().iter().filter(|it| may_count(it, size)))
    }

    /// Opens the first ten of `candidates` in which the player made enough moves.
    fn load_recent<'g>(&self, candidates: impl Iterator<Item = &'g StoredGame>) -> Vec<NamedGame> {
        let load = |stored: &StoredGame| {
            let game = stored.load().ok()?;
            let own_moves = own_directions(&game).count();
            let counts = own_moves >= LEAST_MOVES || own_moves == game.history().len();
            let name = format!("Game {}", stored.number);
            counts.then_some(NamedGame { name, game })
        };
        candidates
            .take(SEARCHED_GAMES)
            .filter_map(load)
            .take(RECENT_GAMES)
            .collect()
    }

    /// Reviews the whole of `game`, and reports the partial review as it goes.
    pub(crate) fn review_whole(&self, game: &Game, standing: Standing) -> Arc<ReviewedGame> {
        let total = own_directions(game).count();
        let on_progress = |so_far: ReviewedGame| {
            self.watch
                .report(Work::Game, so_far.review.judged, total, Some(so_far.into()));
        };
        Arc::new(self.review(game, standing, usize::MAX, &on_progress))
    }

    /// Reviews the last `most_moves` of each of `games`. `finished` is a review that the player can
    /// be shown in the meantime.
    pub(crate) fn review_each(
        &self,
        games: &[NamedGame],
        standing_of: impl Fn(&Game) -> Standing,
        most_moves: usize,
        finished: Option<&Arc<ReviewedGame>>,
    ) -> Vec<Arc<ReviewedGame>> {
        let moves_in = |it: &NamedGame| own_directions(&it.game).count().min(most_moves);
        let total = games.iter().map(moves_in).sum();
        let report = |done: usize| {
            self.watch
                .report(Work::OtherGames, done, total, finished.cloned())
        };
        let mut reviewed = Vec::new();
        let mut done = 0;
        for NamedGame { name, game } in games.iter().take_while(|_| !self.watch.is_cancelled()) {
            report(done);
            let on_progress = |so_far: ReviewedGame| report(done + so_far.review.judged);
            let mut one = self.review(game, standing_of(game), most_moves, &on_progress);
            one.name = name.clone();
            done += one.review.judged;
            reviewed.push(Arc::new(one));
        }
        reviewed
    }

    /// Returns the review of the last `most_moves` of `game`, and reuses a kept one if it can.
    fn review(
        &self,
        game: &Game,
        standing: Standing,
        most_moves: usize,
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
        let cached_accuracy = self.cache.accuracy(fingerprint);
        let accuracy = cached_accuracy.unwrap_or_else(|| accuracy_of(game));
        let shared_game = Arc::new(game.clone());
        let with_game = |review: Review| ReviewedGame {
            game: shared_game.clone(),
            review,
            accuracy,
            level_source: standing.source,
            name: String::new(),
            effort: self.settings.effort,
            fingerprint,
        };

        let moves = game.history().len().min(most_moves);
        // The effort makes no difference at the levels for people.
        let effort = if level == Level::Solver {
            self.settings.effort
        } else {
            Effort::Quick
        };
        let settings = format!("{effort:?}-{moves}").to_lowercase();
        let cached = self.cache.review(fingerprint, level, &settings);
        let is_new = cached.is_none();
        let reviewed = with_game(cached.unwrap_or_else(|| {
            Reviewer::new(level)
                .with_effort(effort)
                .with_cancel(self.watch.cancel)
                .with_last_moves(moves)
                .on_progress(&|so_far| on_progress(with_game(so_far)))
                .review_game(game)
        }));
        if self.watch.is_cancelled() || reviewed.review.judged == 0 {
            return reviewed;
        }
        if is_new {
            self.cache
                .keep_review(fingerprint, &settings, &reviewed.review);
        }
        if cached_accuracy.is_none() {
            self.cache.accuracies.keep(fingerprint.0, accuracy);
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
        if reviewed.game.history().len() <= RECENT_MOVES
            && let Ok(mut kept) = self.kept.lock()
        {
            kept.insert(0, reviewed.clone());
            kept.truncate(KEPT_REVIEWS);
        }
    }
}

/// Returns whether `game` has this size, and may say something about the player.
fn may_count(game: &StoredGame, size: usize) -> bool {
    game.size == size && !game.set_board && !game.outcome.is_barely_begun()
}
