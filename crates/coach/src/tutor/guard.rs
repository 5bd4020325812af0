//! The guard, which watches the real game and holds a mistake back before it is made.

use twenty48_core::{Direction, Game};
use twenty48_solver::Level;

use super::{Task, Tutor};
use crate::history::position_in;
use crate::{CoachPosition, Refusal, Reply, Watch};

#[derive(Clone, Debug, Default)]
pub(super) struct Guard {
    is_on: bool,
    /// The position in play, unless the guard is off or cannot help there.
    position: Option<CoachPosition>,
    /// The moves that were held back on that position. The player may now insist on any of them.
    held: Vec<Direction>,
}

impl Tutor {
    /// Returns whether the guard is on.
    pub fn is_guarding(&self) -> bool {
        self.guard.is_on
    }

    /// Returns whether the guard holds back this move of the game in play. The reply is then a
    /// [`Reply::Warning`], and the same move is let through at the next call.
    ///
    /// This waits until the board is rated. That work began when the board appeared.
    #[inline]
    pub fn holds_back(&mut self, direction: Direction) -> bool {
        let Some(position) = &self.guard.position else {
            return false;
        };
        if self.guard.held.contains(&direction) {
            return false;
        }
        let assessment = self.assessor.assess(position, Watch::none().cancel);
        let Some(mistake) = assessment.and_then(|it| it.mistake(position.number, direction)) else {
            return false;
        };
        self.guard.held.push(direction);
        self.reply = Some(Reply::Warning(mistake.into()));
        true
    }

    pub(super) fn set_guard(&mut self, is_on: bool, task: &Task<'_>) -> Result<Reply, Refusal> {
        self.guard = Guard::default();
        if is_on {
            self.guard_position(task)?;
            self.guard.is_on = true;
        }
        Ok(Reply::Guard(is_on))
    }

    /// Follows the game to its new board. Where the guard cannot help, it warns of that and stays
    /// on for the next game.
    pub(super) fn watch_board(&mut self, game: &Game) {
        self.warnings.clear();
        if self.guard.is_on
            && let Err(refusal) = self.guard_position(&self.task(game, Watch::none()))
        {
            self.warnings.push(refusal.message);
        }
    }

    /// Starts to rate the board in play, so that the verdict is ready when the player moves.
    fn guard_position(&mut self, task: &Task<'_>) -> Result<(), Refusal> {
        self.guard.position = None;
        self.guard.held.clear();
        let board = task.game.board();
        let cause = match self.standing(task).level.on(board) {
            Level::Solver if Level::Casual.on(board) == Level::Solver => {
                "on this board: the coach knows the risks for people only on an ordinary 4x4 board"
            }
            Level::Solver => "at the level solver: choose another with --level",
            level => {
                let number = task.game.history().len() + 1;
                let position = position_in(task.game, number, level, self.settings.effort);
                self.assessor.prepare(position.clone());
                self.guard.position = Some(position);
                return Ok(());
            }
        };
        Err(Refusal::new(
            "no_guard",
            format!("the guard cannot help {cause}"),
        ))
    }
}
