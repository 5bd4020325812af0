//! Defines what passes between the game and a front-end.
//!
//! A front-end is given a [`View`] to show, and answers with a [`Command`]. The next view holds an
//! [`Event`], which says what that command did.

use std::io;

use twenty48_core::{Board, Direction, Game, Position};

use crate::coach::{Ask, Tutor};
use crate::{Daily, Event, GameId, Saving};

/// Shows the game.
pub trait Renderer {
    /// Shows `view`. It is called at the start, and once after each command. By then the command's
    /// result has been saved.
    fn render(&mut self, view: &View<'_>) -> io::Result<()>;
}

/// Finds out what the player wants.
pub trait Input {
    /// Waits for the next command, or returns `None` to quit. Whatever does not change the game,
    /// such as help, prompts and animation, happens inside this call.
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>>;
}

/// What a player can ask for.
///
/// A replay ignores every command but [`Seek`](Self::Seek) and [`Coach`](Self::Coach).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Play a move, unless the guard holds it back.
    Move(Direction),
    /// Take a move back.
    Undo,
    /// Play an undone move again.
    Redo,
    /// Start a game of the same size, from this seed or a fresh one.
    New(Option<u64>),
    /// Start a game from this board, with this seed or else the current one.
    SetBoard(Board, Option<u64>),
    /// Work out a slide without playing it.
    Peek(Direction),
    /// Ask the solver for the best move, and wait for its answer.
    Hint,
    /// Let the solver, or the simulated player of the session's level, play this many moves. The
    /// command returns when they have been played.
    Auto(u64),
    /// Mark the game assisted, for a front-end that runs the solver itself.
    Assist,
    /// In a replay, go to the position after this many moves.
    Seek(usize),
    /// Have the solver rate every legal move, and wait for it.
    Analyse,
    /// Leave this game for a stored one.
    Resume(GameId),
    /// Check that the game is still on disk. A front-end may send this while the player is idle.
    Save,
    /// Start a game of this size. The one in play can still be resumed.
    NewOfSize(usize),
    /// Play today's game of this size, resuming it if it is begun.
    Daily(usize),
    /// Play a move that autoplay chose, for a front-end that runs the solver itself. The game is
    /// marked assisted, and a review does not count the move as the player's.
    AutoMove(Direction),
    /// Ask the coach, and wait for its reply. While the coach has an exercise open, the commands to
    /// move, to undo and for a hint go to the exercise, and those that would change the game are
    /// refused.
    Coach(Ask),
}

/// Everything that a front-end may show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The game, with its seed, history and assisted mark. In an exercise, it is that of the
    /// exercise.
    pub game: &'a Game,
    /// The position to show. It is the game's own, or an earlier one in a replay.
    pub position: &'a Position,
    /// What the last command did.
    pub event: &'a Event,
    /// Whether the last command made the winning tile.
    pub just_won: bool,
    /// Whether this is a replay.
    pub replay: bool,
    /// The best score on this size of board, this game included. Points made with undo or hints
    /// count, but none from autoplay's first move on.
    pub best: u64,
    /// The best score on this size of board with this game left out, which is the score to beat.
    pub best_of_others: u64,
    /// Whether the player has begun any game but this one, on any size of board.
    pub has_other_games: bool,
    /// Whether the game is being saved, and where.
    pub saving: &'a Saving,
    /// Every warning for the player so far, such as one about a damaged file. The list only grows,
    /// and its text is [`printable`](crate::printable).
    pub notices: &'a [String],
    /// Which daily game this is, if it is one.
    pub daily: Option<Daily>,
    /// A line about the result for the player to share with others, once a daily game has ended.
    pub share: Option<&'a str>,
    /// The coach, which has something to [say](Tutor::say) after a command that was for it.
    pub coach: &'a Tutor,
}

impl View<'_> {
    /// Returns whether the player made any of this game's moves, so that it can be reviewed.
    pub fn has_own_moves(&self) -> bool {
        (0..self.game.history().len()).any(|index| !self.game.is_autoplayed(index))
    }

    /// Returns whether this game has beaten [`best_of_others`](Self::best_of_others). A first game
    /// has nothing to beat, so it is never a new best.
    pub fn is_new_best(&self) -> bool {
        !self.replay && self.best_of_others > 0 && self.best > self.best_of_others
    }
}
