//! A game with its history, which gives undo, redo and the record.
//!
//! New tiles come from the seed, so the moves alone determine every position. The history therefore
//! keeps moves, and only some positions. Any other position is found by replaying from one of
//! those.

use std::collections::VecDeque;

use crate::{Board, BoardError, Direction, Position, Turn};

/// How many moves lie between two positions that the history keeps. At this distance the history
/// costs a few bytes a move, and an undo replays too few moves to notice.
const CHECKPOINT_EVERY: usize = 64;
/// How many of the latest positions are kept for undo.
const MAX_RECENT: usize = 2 * CHECKPOINT_EVERY;

/// One step of a game. A record lists them all, so that reading it rebuilds the same history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Direction),
    Undo,
    Redo,
    /// The player had help for the first time.
    Assist,
    AutoMove(Direction),
}

/// A [`Position`] with its history: unlimited undo and redo, and a [`record`](Self::record).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    seed: u64,
    from_set_board: bool,
    /// The position before the first undo or help, once there has been any.
    before_help: Option<Position>,
    /// The highest score that the player had when they undid a move, or when autoplay first moved.
    earlier_best: u64,
    position: Position,
    /// The moves that led to `position`, then those that redo would play.
    moves: Vec<Direction>,
    /// Whether autoplay made each move of `moves`. Moves past its end are the player's, so it stays
    /// empty in a game without autoplay.
    autoplayed: Vec<bool>,
    /// Whether `actions` holds a move by autoplay, which needs format 2 of the record.
    pub(crate) has_auto_move: bool,
    /// The position at every `CHECKPOINT_EVERY`th move of `moves`, from move 0.
    checkpoints: Vec<Position>,
    /// The positions just before `position`, oldest first. With these, most undos replay nothing.
    recent: VecDeque<Position>,
    /// Everything that was done, including what was undone again.
    pub(crate) actions: Vec<Action>,
}

impl Game {
    /// Starts a game with two tiles. A size and a seed give the same game in every release.
    pub fn new(size: usize, seed: u64) -> Result<Self, BoardError> {
        Ok(Self::starting_at(Position::new(size, seed)?, seed, false))
    }

    /// Starts from a set board, as [`Position::from_board`] does.
    pub fn from_board(board: Board, seed: u64) -> Result<Self, BoardError> {
        Ok(Self::starting_at(
            Position::from_board(board, seed)?,
            seed,
            true,
        ))
    }

    /// Builds a game that was played elsewhere. `opening` must hold the tiles that appeared in it.
    pub(crate) fn imported(opening: Position, moves: &[Direction]) -> Self {
        let mut game = Self::starting_at(opening, 0, true);
        // No actions are noted, because a record could not reproduce the tiles.
        for &direction in moves {
            game.play_new_move(direction);
        }
        game
    }

    /// Returns whether the game was [played elsewhere](Self::from_verse). The seed of such a game
    /// means nothing.
    pub fn is_imported(&self) -> bool {
        self.position.is_scripted()
    }

    fn starting_at(position: Position, seed: u64, from_set_board: bool) -> Self {
        Self {
            seed,
            from_set_board,
            before_help: None,
            earlier_best: 0,
            checkpoints: vec![position.clone()],
            position,
            moves: Vec::new(),
            autoplayed: Vec::new(),
            has_auto_move: false,
            recent: VecDeque::new(),
            actions: Vec::new(),
        }
    }

    /// Returns the seed that the new tiles come from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns the board given to [`from_board`](Self::from_board), if the game began that way.
    pub fn set_board(&self) -> Option<&Board> {
        self.from_set_board.then(|| self.checkpoints[0].board())
    }

    /// Returns the current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Returns the board of [`position`](Self::position).
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// Returns the moves that lead from the start to here, without any that were undone.
    pub fn history(&self) -> &[Direction] {
        &self.moves[..self.position.moves()]
    }

    /// Returns the position after the first `moves` of [`history`](Self::history), or the current
    /// position if the history is shorter than that.
    pub fn position_after(&self, moves: usize) -> Position {
        let moves = moves.min(self.position.moves());
        let mut position = self.checkpoints[moves / CHECKPOINT_EVERY].clone();
        for &direction in &self.moves[position.moves()..moves] {
            position.play(direction);
        }
        position
    }

    /// Returns whether anything has been done in this game, even if it was undone again.
    pub fn is_begun(&self) -> bool {
        !self.actions.is_empty()
    }

    /// Returns whether the player has used undo, or had help. The mark is never taken off.
    pub fn is_assisted(&self) -> bool {
        self.before_help.is_some()
    }

    /// Returns what the player reached alone: the position before the first undo or help.
    pub fn unassisted(&self) -> &Position {
        self.before_help.as_ref().unwrap_or(&self.position)
    }

    /// Returns the highest score that the player has reached, with or without help, even if it was
    /// undone again. Nothing counts from autoplay's first move on.
    pub fn own_best(&self) -> u64 {
        if self.has_auto_move {
            return self.earlier_best;
        }
        self.earlier_best.max(self.position.score())
    }

    /// Notes that the player had help, such as a hint.
    pub fn mark_assisted(&mut self) {
        if !self.is_assisted() {
            self.before_help = Some(self.position.clone());
            self.actions.push(Action::Assist);
        }
    }

    /// Plays a move and forgets what could be redone. A blocked move returns `None` and changes
    /// nothing.
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        let turn = self.play_new_move(direction)?;
        self.actions.push(Action::Move(direction));
        Some(turn)
    }

    /// Plays a move as [`play`](Self::play) does, but marks the move as autoplay's and the game as
    /// assisted. A review uses the mark to judge only the player's own moves.
    ///
    /// ```
    /// use twenty48_core::{Direction, Game};
    ///
    /// let mut game = Game::new(4, 7)?;
    /// game.play(Direction::Left);
    /// game.autoplay(Direction::Up);
    /// assert!(!game.is_autoplayed(0) && game.is_autoplayed(1));
    /// assert_eq!(game.unassisted().moves(), 1);
    /// # Ok::<(), twenty48_core::BoardError>(())
    /// ```
    pub fn autoplay(&mut self, direction: Direction) -> Option<Turn> {
        let before = self.position.clone();
        let own_best = self.own_best();
        let turn = self.play_new_move(direction)?;
        self.earlier_best = own_best;
        self.autoplayed.resize(before.moves(), false);
        self.autoplayed.push(true);
        self.before_help.get_or_insert(before);
        self.has_auto_move = true;
        self.actions.push(Action::AutoMove(direction));
        Some(turn)
    }

    /// Returns whether [`autoplay`](Self::autoplay) made the move at `index` in
    /// [`history`](Self::history). A move that is undone and redone keeps its mark. An index past
    /// the end gives false.
    pub fn is_autoplayed(&self, index: usize) -> bool {
        index < self.position.moves() && self.autoplayed.get(index) == Some(&true)
    }

    /// Plays a move in place of any that could be redone.
    #[inline]
    fn play_new_move(&mut self, direction: Direction) -> Option<Turn> {
        let earlier_moves = self.position.moves();
        let turn = self.advance(direction)?;
        self.moves.truncate(earlier_moves);
        self.autoplayed.truncate(earlier_moves);
        self.moves.push(direction);
        self.checkpoints
            .truncate(earlier_moves / CHECKPOINT_EVERY + 1);
        if self.moves.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(self.position.clone());
        }
        Some(turn)
    }

    /// Takes back the last move and returns it, if there is one.
    ///
    /// The random state goes back too, so the same move brings the same tile.
    pub fn undo(&mut self) -> Option<Direction> {
        let &direction = self.history().last()?;
        self.earlier_best = self.own_best();
        self.before_help
            .get_or_insert_with(|| self.position.clone());
        if self.recent.is_empty() {
            self.refill_recent();
        }
        self.position = self.recent.pop_back()?;
        self.actions.push(Action::Undo);
        Some(direction)
    }

    /// Plays the last undone move again, if there is one.
    pub fn redo(&mut self) -> Option<Turn> {
        let &direction = self.moves.get(self.position.moves())?;
        self.actions.push(Action::Redo);
        self.advance(direction)
    }

    /// Fills `recent` by replaying from the last checkpoint before the current position.
    fn refill_recent(&mut self) {
        let last_move = self.position.moves() - 1;
        let mut position = self.checkpoints[last_move / CHECKPOINT_EVERY].clone();
        for &direction in &self.moves[position.moves()..=last_move] {
            self.recent.push_back(position.clone());
            position.play(direction);
        }
    }

    /// Plays a move on `position`, and leaves the list of moves as it is.
    fn advance(&mut self, direction: Direction) -> Option<Turn> {
        // An unassisted game has had no undo, so it keeps no recent positions and is cheap to
        // clone.
        let before = self.is_assisted().then(|| self.position.clone());
        let turn = self.position.play(direction)?;
        if self.recent.len() == MAX_RECENT {
            self.recent.pop_front();
        }
        self.recent.extend(before);
        Some(turn)
    }
}
