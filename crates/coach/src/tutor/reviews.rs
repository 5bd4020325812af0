//! The tutor's reviews, and which games they are about.

use std::cell::LazyCell;
use std::sync::Arc;

use twenty48_core::Game;

use super::{Task, Tutor};
use crate::exercise::Exercise;
use crate::history::{RECENT_MOVES, Standing};
use crate::{LevelSource, NamedGame, Refusal, Report, ReviewedGame, Watch};

impl Tutor {
    /// Reviews the game in play without looking for the habit, which could take much longer.
    pub fn review_alone(&self, game: &Game, watch: Watch<'_>) -> Arc<ReviewedGame> {
        let task = self.task(game, watch);
        task.history.review_whole(game, self.standing(&task))
    }

    /// Returns the player's last ten games of the size of `game`, which is the game in play.
    pub fn recent_games(&self, game: &Game) -> Result<Vec<NamedGame>, Refusal> {
        recent_games(&self.task(game, Watch::none()))
    }

    /// Returns a clone with no exercise, whose practices are about `game`.
    #[must_use]
    pub fn about(&self, game: &Arc<ReviewedGame>) -> Self {
        let mut report = self.report.as_deref().cloned().unwrap_or_default();
        report.game = Some(game.clone());
        Self {
            report: Some(report.into()),
            exercise: None,
            card: None,
            ..self.clone()
        }
    }

    /// Returns the standing of the game in play, which stays the same while that game is open.
    pub(super) fn standing(&self, task: &Task<'_>) -> Standing {
        if let Some(&standing) = self.standing.get() {
            return standing;
        }
        let standing = task.history.standing_of(task.game);
        // Work is cancelled when the game moves on. `task.game` may then differ from its file, and
        // so be taken for someone else's game. Such a standing is not kept.
        if task.history.watch.is_cancelled() {
            return standing;
        }
        *self.standing.get_or_init(|| standing)
    }

    fn standing_of(&self, game: &Game, task: &Task<'_>) -> Standing {
        if game == task.game {
            return self.standing(task);
        }
        task.history.standing_of(game)
    }

    /// Returns the last review, or else a new one.
    pub(super) fn report_in_question(&mut self, task: &Task<'_>) -> Arc<Report> {
        (self.report.clone()).unwrap_or_else(|| self.review_subject(task))
    }

    /// Returns the review of the one game that a practice is about.
    pub(super) fn game_in_question(&mut self, task: &Task<'_>) -> Arc<ReviewedGame> {
        let game = self.report_in_question(task).game.clone();
        let game = game.or_else(|| self.review_game_in_play(task).game.clone());
        game.expect("the report is on one game")
    }

    /// Reviews the try at a challenge, or the named games, or else the game in play.
    pub(super) fn review_subject(&mut self, task: &Task<'_>) -> Arc<Report> {
        if let Some(Exercise::Challenge(challenge)) = self.exercise.clone() {
            let standing = Standing {
                level: challenge.lesson.level(),
                source: LevelSource::Challenge,
                is_own: false,
            };
            return self.review_one(&challenge.game, standing, task);
        }
        // Whoever looks at a game with moves in it means that game.
        let is_game_meant = self.exercise.is_none() && !task.game.history().is_empty();
        match self
            .named_games
            .clone()
            .filter(|_| !is_game_meant)
            .as_deref()
        {
            None => self.review_game_in_play(task),
            Some([only]) => self.review_one(&only.game, self.standing_of(&only.game, task), task),
            Some(_) => self.review_named(task),
        }
    }

    fn review_game_in_play(&mut self, task: &Task<'_>) -> Arc<Report> {
        self.named_games = None;
        self.review_one(task.game, self.standing(task), task)
    }

    pub(super) fn review_stored(
        &mut self,
        number: usize,
        task: &Task<'_>,
    ) -> Result<Arc<Report>, Refusal> {
        let games = &task.history.listing()?.games;
        let Some(stored) = games.iter().find(|game| game.number == number) else {
            let message = format!("there is no game {number}: type games for the list");
            return Err(Refusal::new("no_game", message));
        };
        let game = stored.load()?;
        self.named_games = None;
        Ok(self.review_one(&game, self.standing_of(&game, task), task))
    }

    pub(super) fn review_recent(&mut self, task: &Task<'_>) -> Result<Arc<Report>, Refusal> {
        let games = self.review_stored_games(&recent_games(task)?, None, task);
        self.named_games = None;
        Ok(self.keep_report(None, games, true, task))
    }

    pub(super) fn review_named(&mut self, task: &Task<'_>) -> Arc<Report> {
        self.keep_report(None, self.review_named_games(task), false, task)
    }

    pub(super) fn review_named_games(&self, task: &Task<'_>) -> Vec<Arc<ReviewedGame>> {
        let history = &task.history;
        let named = self.named_games.as_deref().unwrap_or_default();
        let of_others =
            LazyCell::new(|| history.standing_of_others(named.iter().map(|it| &it.game)));
        let standing_of = |game: &Game| {
            if history.is_own(game) {
                return self.standing_of(game, task);
            }
            *of_others
        };
        history.review_each(named, standing_of, usize::MAX, None)
    }

    /// Reviews some of the player's own games. `finished` can be shown in the meantime.
    pub(super) fn review_stored_games(
        &self,
        games: &[NamedGame],
        finished: Option<&Arc<ReviewedGame>>,
        task: &Task<'_>,
    ) -> Vec<Arc<ReviewedGame>> {
        let standing_of = |game: &Game| self.standing_of(game, task);
        (task.history).review_each(games, standing_of, RECENT_MOVES, finished)
    }

    /// Reviews one game. If it is the player's own, its habit is that of their recent games.
    fn review_one(&mut self, game: &Game, standing: Standing, task: &Task<'_>) -> Arc<Report> {
        let reviewed = task.history.review_whole(game, standing);
        let mut games = Vec::new();
        if standing.is_own && reviewed.review.judged > 0 {
            let recent = task.history.recent_games(game.board().size());
            games = self.review_stored_games(&recent, Some(&reviewed), task);
        }
        let is_recent = !games.is_empty();
        if !is_recent {
            games.push(reviewed.clone());
        }
        self.keep_report(Some(reviewed), games, is_recent, task)
    }

    fn keep_report(
        &mut self,
        game: Option<Arc<ReviewedGame>>,
        games: Vec<Arc<ReviewedGame>>,
        is_recent: bool,
        task: &Task<'_>,
    ) -> Arc<Report> {
        let mut report = Report::new(game, games, is_recent);
        report.suggest(&self.memory(task), self.is_guarding());
        self.report.insert(report.into()).clone()
    }
}

fn recent_games(task: &Task<'_>) -> Result<Vec<NamedGame>, Refusal> {
    task.history.listing()?;
    let size = task.game.board().size();
    let games = task.history.recent_games(size);
    if games.is_empty() {
        let message = format!("no recent game of {size}x{size} is stored yet");
        return Err(Refusal::new("no_game", message));
    }
    Ok(games)
}
