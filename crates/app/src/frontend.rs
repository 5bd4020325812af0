//! The contract between the game and a front-end.

use std::io;

use twenty48_core::{Board, Direction, Game, Position, Slide, Turn};
use twenty48_solver::{Analysis, Effort, Level};

use crate::{Daily, GameId, Library, Saving};

/// Shows the game.
pub trait Renderer {
    /// Called at the start and once after each command, when the result is already on disk.
    fn render(&mut self, view: &View<'_>) -> io::Result<()>;
}

/// Finds out what the player wants.
pub trait Input {
    /// Waits for the next command, or gives `None` to quit. What leaves the game
    /// alone, such as help, prompts and animation, happens in here.
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>>;
}

/// What a player can ask for. A replay heeds only [`Seek`](Self::Seek) and [`Practise`](Self::Practise).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Play a move.
    Move(Direction),
    /// Take a move back.
    Undo,
    /// Play an undone move again.
    Redo,
    /// Start a game of the same size, from this seed or a fresh one.
    New(Option<u64>),
    /// Start a game from this board, with the current seed.
    SetBoard(Board),
    /// Work out a slide without playing it.
    Peek(Direction),
    /// Ask the solver, and wait for it.
    Hint,
    /// Let the solver, or the simulated player of the session's level, play this many moves, and wait for it.
    Auto(u64),
    /// Mark the game assisted, for a front-end that runs the solver itself.
    Assist,
    /// In a replay, go to the position after this many moves.
    Seek(usize),
    /// Start a game from this board and seed.
    SetBoardAndSeed(Board, u64),
    /// Have the solver rate every legal move, and wait for it.
    Analyse,
    /// Put the game aside, untouched, and play from this board, in memory and with tiles of its own.
    Practise(Board),
    /// End the practice, and go back to what was put aside.
    Return,
    /// Leave this game for a stored one.
    Resume(GameId),
    /// Make sure that the game is still on disk. A front-end may send this while the player is idle.
    Save,
    /// Start a game of this size. The one in play can still be resumed.
    NewOfSize(usize),
    /// Play today's game of this size, resuming it if it is begun.
    Daily(usize),
    /// Play a move that autoplay chose, for a front-end that runs the solver itself. The game is
    /// marked assisted, and a review does not count the move as the player's.
    AutoMove(Direction),
}

/// What the last command did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A new game or a replay began.
    Started,
    /// A stored game was taken up again.
    Resumed,
    /// A move was played.
    Moved(Turn),
    /// Nothing could move that way.
    Blocked(Direction),
    /// This move was taken back.
    Undone(Direction),
    /// An undone move was played again.
    Redone(Turn),
    /// Undo was asked for at the start of the game.
    NothingToUndo,
    /// Redo was asked for with no undone move.
    NothingToRedo,
    /// The board for a new game was refused.
    BadBoard(twenty48_core::BoardError),
    /// What this move would do.
    Peeked(Direction, Slide),
    /// The solver's choice, unless the game is over.
    Hinted(Option<Direction>),
    /// The solver played this many moves.
    Autoplayed(u64),
    /// A replay went somewhere other than the next move.
    Jumped,
    /// The position is as it was.
    Unchanged,
    /// What each legal move risks.
    Analysed(Analysis),
    /// A practice ended.
    Returned,
}

/// Everything that a front-end may show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The game, with its seed, history and assisted mark.
    pub game: &'a Game,
    /// What to show: the game's own position, or an earlier one in a replay.
    pub position: &'a Position,
    /// What just happened.
    pub event: &'a Event,
    /// Whether that made the winning tile.
    pub just_won: bool,
    /// Whether this is a replay.
    pub replay: bool,
    /// The best score on this size, this game included. Assisted scores count only if it is assisted.
    pub best: u64,
    /// Whether the game is being kept.
    pub saving: &'a Saving,
    /// [`printable`](crate::printable) news about stored games, such as a damaged file.
    pub notices: &'a [String],
    /// How hard the solver should think.
    pub effort: Effort,
    /// Whether this is a practice, which [`Command::Return`] ends.
    pub practice: bool,
    /// The same, with this game left out.
    pub best_of_others: u64,
    /// Which daily game this is, if it is one.
    pub daily: Option<Daily>,
    /// A line to pass on, once a daily game has ended.
    pub share: Option<&'a str>,
    /// The stored games, where this session uses them.
    pub library: Option<&'a Library>,
    /// Who is assumed to play on, if the player has said.
    pub level: Option<Level>,
}

impl View<'_> {
    /// Whether the score has passed that of every other game like this one.
    pub fn is_new_best(&self) -> bool {
        !self.replay && self.best_of_others > 0 && self.best > self.best_of_others
    }
}
