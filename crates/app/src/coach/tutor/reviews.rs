//! The tutor's reviews, and the level at which each is made.

use std::sync::Arc;

use twenty48_core::Game;

use super::{Refusal, Task, Tutor};
use crate::coach::history::{NamedGame, STUDIED_MOVES, Standing};
use crate::coach::reviewed::own_directions;
use crate::coach::{Exercise, LevelSource, Progress, Report, ReviewedGame, Study, Watch};

impl Tutor {
    /// Reviews the game in play without looking for the habit, which could take much longer.
    #[doc(hidden)]
    pub fn review_alone(&self, game: &Game, watch: Watch<'_>) -> ReviewedGame {
        let coach = self.coach.for_one_task();
        let task = Task { game, coach, watch };
        task.review(game, self.standing(&task))
    }

    /// Reviews `games` together. `are_recent` says that they are the player's recent ones.
    pub(crate) fn review_several(
        &self,
        games: &[NamedGame],
        are_recent: bool,
        watch: Watch<'_>,
    ) -> Report {
        let most_moves = if are_recent {
            STUDIED_MOVES
        } else {
            usize::MAX
        };
        let standing = (self.coach).standing_of(&Vec::from_iter(games.iter().map(|it| &it.game)));
        let study = self.coach.study_at(games, standing, most_moves, watch);
        Report::new(None, study, are_recent, &self.answers.memory())
    }

    /// Returns the standing of the game in play: the level at which it is judged, and why. The
    /// standing stays the same for as long as the game is open.
    pub(super) fn standing(&self, task: &Task<'_>) -> Standing {
        if let Some(&standing) = self.standing.get() {
            return standing;
        }
        let standing = task.coach.standing_of(&[task.game]);
        // Work is cancelled when the game moves on. `task.game` may then differ from its file, and
        // so be taken for someone else's game. Such a standing is not kept.
        if task.watch.is_cancelled() {
            return standing;
        }
        *self.standing.get_or_init(|| standing)
    }

    /// Returns the standing of some of the player's stored games, which are all of one size. If the
    /// game in play is the player's own and has that size too, they share its standing.
    fn standing_of_stored(&self, games: &[&Game], task: &Task<'_>) -> Standing {
        let is_same_size = |game: &&Game| game.board().size() == task.game.board().size();
        let shared = games.iter().all(is_same_size).then(|| self.standing(task));
        (shared.filter(|it| it.is_own)).unwrap_or_else(|| task.coach.standing_of(games))
    }

    /// Returns the last review, or else a new one of the game in view.
    pub(super) fn report_in_question(&self, task: &Task<'_>) -> Report {
        (self.report.clone()).unwrap_or_else(|| self.review_game_in_view(task))
    }

    /// Reviews the try at a challenge if one is open, and otherwise the game in play.
    pub(super) fn review_game_in_view(&self, task: &Task<'_>) -> Report {
        let Some(Exercise::Challenge(challenge)) = &self.exercise else {
            return self.review_one(task.game, self.standing(task), task);
        };
        let standing = Standing {
            level: challenge.lesson.level(),
            source: LevelSource::Challenge,
            is_own: false,
        };
        self.review_one(&challenge.game, standing, task)
    }

    pub(super) fn review_stored(&self, number: usize, task: &Task<'_>) -> Result<Report, Refusal> {
        let games = task.coach.stored_games();
        let stored = games.iter().find(|game| game.number == number);
        let (Some(stored), Some(library)) = (stored, task.coach.library()) else {
            let message = format!("there is no game {number}: type games for the list");
            return Err(Refusal::new("no_game", message));
        };
        let game = library.load(stored).map_err(Refusal::unreadable)?;
        Ok(self.review_one(&game, self.standing_of_stored(&[&game], task), task))
    }

    pub(super) fn review_recent(&self, task: &Task<'_>) -> Result<Report, Refusal> {
        let size = task.game.board().size();
        let study = self.recent_study(size, task);
        if study.games.is_empty() {
            let message = format!("no recent game of {size}x{size} is stored yet");
            return Err(Refusal::new("no_game", message));
        }
        Ok(Report::new(None, study, true, &self.answers.memory()))
    }

    pub(super) fn recent_study(&self, size: usize, task: &Task<'_>) -> Study {
        let recent = task.coach.recent_games(size);
        if recent.is_empty() {
            return Study::default();
        }
        let games = Vec::from_iter(recent.iter().map(|it| &it.game));
        let standing = self.standing_of_stored(&games, task);
        (task.coach).study_at(&recent, standing, STUDIED_MOVES, task.watch)
    }

    /// Reviews one game. If it is the player's own, its habit is that of their recent games.
    fn review_one(&self, game: &Game, standing: Standing, task: &Task<'_>) -> Report {
        let alone = Arc::new(task.review(game, standing));
        let mut study = Study::default();
        if standing.is_own && alone.review.judged > 0 {
            let recent = task.coach.recent_games(game.board().size());
            let report_with_game = |progress: Progress| {
                (task.watch.on_progress)(Progress {
                    review: Some(alone.clone()),
                    is_on_other_games: true,
                    ..progress
                });
            };
            let watch = Watch {
                on_progress: &report_with_game,
                ..task.watch
            };
            study = (task.coach).study_at(&recent, standing, STUDIED_MOVES, watch);
        }
        let is_recent = !study.games.is_empty();
        if !is_recent {
            study = Study::of(vec![alone.clone()]);
        }
        let reviewed = alone.with_habit(study.habit.map(|habit| habit.cause));
        Report::new(
            Some(reviewed.into()),
            study,
            is_recent,
            &self.answers.memory(),
        )
    }
}

impl Task<'_> {
    /// Reviews the whole of `game`, and reports the partial review through `watch` as it goes.
    fn review(&self, game: &Game, standing: Standing) -> ReviewedGame {
        let total = own_directions(game).count();
        let on_progress = |so_far: ReviewedGame| {
            (self.watch.on_progress)(Progress {
                done: so_far.review.judged,
                total,
                review: Some(so_far.into()),
                is_on_other_games: false,
            });
        };
        (self.coach).review_at(game, standing, usize::MAX, self.watch.cancel, &on_progress)
    }
}
