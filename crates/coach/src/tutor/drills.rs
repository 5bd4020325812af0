//! Starts a drill, and decides which games it draws on.

use super::{Task, Tutor};
use crate::exercise::Exercise;
use crate::exercise::selection::Pool;
use crate::memory::Memory;
use crate::{Refusal, Reply, Report};

impl Tutor {
    pub(super) fn drill(&mut self, task: &Task<'_>) -> Result<Reply, Refusal> {
        let memory = self.memory(task);
        let (_, pool) = self.positions_to_drill(&memory, task)?;
        let seed = self.next_seed(&memory, task);
        let round = pool.round(&memory, seed, task.history.watch.cancel);
        Ok(self.begin(Exercise::Round(round.into()), task))
    }

    pub(super) fn drill_habit(&mut self, task: &Task<'_>) -> Result<Reply, Refusal> {
        let memory = self.memory(task);
        let (report, pool) = self.positions_to_drill(&memory, task)?;
        if report.examples().is_empty() {
            return Err(Refusal::new(
                "no_mistake",
                "your games show no clear habit to drill",
            ));
        }
        let seed = self.next_seed(&memory, task);
        let round = pool.round_on_habit(&report, seed, task.history.watch.cancel);
        Ok(self.begin(Exercise::Round(round.into()), task))
    }

    /// Returns the review of the games that a drill is about, and the positions that it may ask.
    fn positions_to_drill(
        &mut self,
        memory: &Memory,
        task: &Task<'_>,
    ) -> Result<(Report, Pool), Refusal> {
        let (report, is_players_own) = self.games_to_drill(task);
        if !is_players_own {
            // A drill of games that the player chose keeps to those games.
            let chosen = Pool::new(&report, &[]);
            let missed = Vec::from_iter(memory.missed().filter(|it| chosen.has(&it.board)));
            let pool = Pool::new(&report, &missed);
            return Ok((report, pool));
        }
        // A missed position is asked again even if its game is not among the recent ones.
        let size = report
            .games
            .first()
            .map_or(task.game, |it| &it.game)
            .board()
            .size();
        let missed = Vec::from_iter(memory.missed().filter(|it| it.board.size() == size));
        let pool = Pool::new(&report, &missed);
        if pool.is_empty() {
            // Games that cannot be read must not pass for games without mistakes.
            task.history.listing()?;
        }
        Ok((report, pool))
    }

    /// Returns the games that a drill is about, and whether they stand for all the player's games.
    fn games_to_drill(&mut self, task: &Task<'_>) -> (Report, bool) {
        if self.named_games.is_some() {
            return (
                Report::new(None, self.review_named_games(task), false),
                false,
            );
        }
        let mut report = Report::clone(&self.report_in_question(task));
        let is_game_in_play = (report.game.as_ref()).is_some_and(|it| *it.game == *task.game);
        // A game on a pipe is not stored, but it is the player's own, so the drill also draws on
        // their recent games.
        let is_players_own = report.is_recent || (is_game_in_play && !task.game.is_imported());
        if is_players_own && !report.is_recent {
            let recent = task.history.recent_games(task.game.board().size());
            if !recent.is_empty() {
                report = Report::new(
                    report.game,
                    self.review_stored_games(&recent, None, task),
                    true,
                );
            }
        }
        report.games = report.all_games().cloned().collect();
        (report, is_players_own)
    }
}
