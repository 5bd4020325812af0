//! The public face of the engines: choosing, playing and analysing moves.

use std::fmt;
use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction, Game};

use crate::engine::{self, GameInPlay, Pass, Rating, Work};
use crate::search::Memory;
use crate::{Analysis, Effort, Level};

/// Finds good moves. The same board and effort always give the same answer, on every system.
///
/// A solver builds its tables on first use, so keep one for many moves.
pub struct Solver {
    effort: Effort,
    level: Level,
    memory: Memory,
    /// The game that `play` expects to go on with.
    game: Option<GameInPlay>,
}

/// The `cancel` flag of calls that cannot be cancelled.
static NEVER: AtomicBool = AtomicBool::new(false);

impl Solver {
    /// Creates a solver that thinks this hard, at the level [`Level::Solver`].
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            level: Level::Solver,
            memory: Memory::default(),
            game: None,
        }
    }

    /// Sets the level of the player that the solver's best moves and risks are meant for.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Returns how hard the solver thinks.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Returns the level of the player that the solver's best moves and risks are meant for.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Returns the best move, or `None` when the game is over.
    pub fn best_move(&mut self, board: &Board) -> Option<Direction> {
        self.best_move_until(board, &NEVER)
    }

    /// Returns the same move as [`best_move`](Self::best_move) or, once `cancel` is set, the best
    /// move so far.
    pub(crate) fn best_move_until(
        &mut self,
        board: &Board,
        cancel: &AtomicBool,
    ) -> Option<Direction> {
        let mut work = Work {
            memory: &mut self.memory,
            cancel,
        };
        engine::pick(board, self.level).choose(board, self.effort, &mut work)
    }

    /// Returns the move that the level's own player makes, after `moves` others in the game of this
    /// `seed`. At the solver's level this is [`best_move`](Self::best_move) or, once `cancel` is
    /// set, the best move so far.
    ///
    /// A simulated player's style comes from the seed, and its random errors from both numbers, so
    /// its games can be repeated. Some styles stay with one corner. For as long as each call is for
    /// the next move of the same game, that is the corner which the first board had.
    pub fn play(
        &mut self,
        board: &Board,
        seed: u64,
        moves: usize,
        cancel: &AtomicBool,
    ) -> Option<Direction> {
        let ongoing = (self.game).filter(|game| game.seed == seed && game.moves == moves);
        let game = ongoing.unwrap_or(GameInPlay {
            seed,
            moves,
            home: *board,
        });
        self.game = Some(GameInPlay {
            moves: moves + 1,
            ..game
        });
        let mut work = Work {
            memory: &mut self.memory,
            cancel,
        };
        engine::pick(board, self.level).play(board, self.effort, &game, &mut work)
    }

    /// Prepares [`play`](Self::play) to go on with `game`, in the corner that the person had before
    /// their last move. The risk of that move assumes this.
    pub fn take_over(&mut self, game: &Game) {
        if self.level.on(game.board()) == Level::Solver {
            return;
        }
        let moves = game.history().len();
        let last_own_move = (0..moves).rfind(|&index| !game.is_autoplayed(index));
        self.game = Some(GameInPlay {
            seed: game.seed(),
            moves,
            home: *game.position_after(last_own_move.unwrap_or(0)).board(),
        });
    }

    /// Returns what each legal move risks. The best move is that of [`best_move`](Self::best_move).
    ///
    /// ```
    /// use twenty48_core::Direction;
    /// use twenty48_solver::{Effort, Solver};
    ///
    /// let board = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128".parse()?;
    /// let analysis = Solver::new(Effort::Quick).analyse(&board);
    /// assert_eq!(analysis.risk(Direction::Left), Some(1.0)); // any new tile then ends the game
    /// assert_eq!(analysis.best(), Some(Direction::Down));
    /// # Ok::<(), twenty48_core::BoardError>(())
    /// ```
    pub fn analyse(&mut self, board: &Board) -> Analysis {
        let level = self.level.on(board);
        let ratings = self.rate(board, Pass::Careful, &NEVER);
        let best = match level {
            Level::Solver => self.best_move(board),
            _ => engine::advice_among(board, &ratings, None),
        };
        Analysis::new(&ratings, best, level)
    }

    /// Returns the move that the solver itself plays at this `effort`, whatever its level.
    pub(crate) fn own_choice(
        &mut self,
        board: &Board,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Direction> {
        let mut work = Work {
            memory: &mut self.memory,
            cancel,
        };
        engine::pick(board, Level::Solver).choose(board, effort, &mut work)
    }

    /// Rates every legal move for a player of [`level`](Self::level). The least risk comes first.
    pub(crate) fn rate(&mut self, board: &Board, pass: Pass, cancel: &AtomicBool) -> Vec<Rating> {
        let mut work = Work {
            memory: &mut self.memory,
            cancel,
        };
        engine::pick(board, self.level).rate(board, pass, &mut work)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("effort", &self.effort)
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}
