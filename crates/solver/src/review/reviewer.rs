//! Runs a review: it judges the moves of a game on all cores, from the last to the first.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use twenty48_core::{Board, Direction, Game};

use super::find::{Find, LikelyFinds};
use super::summary::ReviewInProgress;
use super::verdict::{PlayedMove, Setting, Verdict};
use super::{Assessment, Review, avoided_direction};
use crate::engine::HORIZON;
use crate::{Effort, Level, Solver};

/// Moves are judged in batches of this many, so that a long game's boards are never all in memory.
const BATCH: usize = 1024;

static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

/// Reviews games.
///
/// ```
/// use twenty48_core::{Direction, Game};
/// use twenty48_solver::{Level, Reviewer};
///
/// // This player goes round the four directions until the game is lost.
/// let mut game = Game::new(4, 1)?;
/// for direction in Direction::ALL.repeat(100) {
///     game.play(direction);
/// }
///
/// let review = Reviewer::new(Level::Casual).review_game(&game);
/// for mistake in &review.mistakes {
///     println!("Move {}: {} was better. {}", mistake.number, mistake.better, mistake.why);
/// }
/// assert!(!review.mistakes.is_empty());
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Reviewer<'a> {
    level: Level,
    effort: Effort,
    last_moves: usize,
    cancel: &'a AtomicBool,
    on_progress: Option<&'a dyn Fn(Review)>,
}

impl<'a> Reviewer<'a> {
    /// Creates a reviewer for a player of this level. [`Skill`](crate::Skill) finds a person's
    /// level.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            effort: Effort::default(),
            last_moves: usize::MAX,
            cancel: &NEVER_CANCELLED,
            on_progress: None,
        }
    }

    /// Sets how hard the solver thinks about its own choice of move.
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Judges only this many of a game's last moves, to bound the time that a review takes.
    pub fn with_last_moves(self, last_moves: usize) -> Self {
        Self { last_moves, ..self }
    }

    /// Once `cancel` is set, a review stops and returns what it has.
    pub fn with_cancel(self, cancel: &'a AtomicBool) -> Self {
        Self { cancel, ..self }
    }

    /// Hands over the review so far, about every thousand moves of a long game.
    pub fn on_progress(self, on_progress: &'a dyn Fn(Review)) -> Self {
        Self {
            on_progress: Some(on_progress),
            ..self
        }
    }

    /// Reviews the player's own moves of `game`. Autoplay's moves count neither for nor against
    /// them.
    pub fn review_game(&self, game: &Game) -> Review {
        let history = game.history();
        let own_indices = (0..history.len()).filter(|&index| !game.is_autoplayed(index));
        let length = own_indices.clone().next_back().map_or(0, |last| last + 1);
        let avoided = avoided_direction(own_indices.map(|index| history[index]));
        let level = self.level.on(game.board());
        self.run(level, length, avoided, |range| {
            own_moves_in(game, range).collect()
        })
    }

    /// Reviews a game that is given as each board and the move played on it. A move that is not
    /// legal on its board is skipped.
    pub fn review_moves(&self, moves: &[(Board, Direction)]) -> Review {
        let avoided = avoided_direction(moves.iter().map(|&(_, direction)| direction));
        let level = moves
            .first()
            .map_or(self.level, |(board, _)| self.level.on(board));
        let played_move = |index: usize| {
            let (board, direction) = moves[index];
            PlayedMove {
                number: index + 1,
                board,
                direction,
            }
        };
        self.run(level, moves.len(), avoided, |range| {
            range.map(played_move).collect()
        })
    }

    /// Reviews a game of `length` moves. `moves_in` gives the moves to judge among those with the
    /// indices in a range.
    fn run(
        &self,
        level: Level,
        length: usize,
        avoided: Option<Direction>,
        moves_in: impl Fn(Range<usize>) -> Vec<PlayedMove>,
    ) -> Review {
        let setting = Setting {
            avoided,
            ending_starts: (length + 1).saturating_sub(HORIZON as usize),
            cancel: self.cancel,
        };
        let mut so_far = ReviewInProgress::new(length, level);
        let first = length.saturating_sub(self.last_moves);
        let mut likely_finds = LikelyFinds::default();
        let mut end = length;
        while end > first && !self.cancel.load(Ordering::Relaxed) {
            let start = end.saturating_sub(BATCH).max(first);
            let moves = moves_in(start..end);
            end = start;
            // A report of progress takes time, so a batch of autoplay's moves must not cause one.
            if moves.is_empty() {
                continue;
            }
            for (played, verdict) in self.judge(&moves, &setting) {
                likely_finds.consider(played, &verdict.analysis);
                so_far.add(verdict.number - 1, verdict);
            }
            if let Some(on_progress) = self.on_progress
                && end > first
            {
                on_progress(so_far.review());
            }
        }
        so_far.findings.likely_finds = likely_finds.numbers();
        so_far.findings.best_find = self.best_find(&likely_finds);
        so_far.review()
    }

    /// Returns the first of the `likely` finds that earns praise once it is assessed.
    fn best_find(&self, likely: &LikelyFinds) -> Option<Find> {
        let mut solver = Solver::new(self.effort).with_level(self.level);
        likely.praiseworthy().find_map(|played| {
            let assessment = Assessment::of(&mut solver, &played.board, self.cancel)?;
            Find::new(played.number, played.direction, assessment)
        })
    }

    /// Returns the verdict on each move of one batch, with the last move first.
    fn judge(&self, moves: &[PlayedMove], setting: &Setting<'_>) -> Vec<(PlayedMove, Verdict)> {
        let Self {
            level,
            effort,
            cancel,
            ..
        } = *self;
        let wanted = moves
            .iter()
            .rev()
            .take_while(|_| !cancel.load(Ordering::Relaxed));
        // The bridge gives each thread the next move when it is free, as some moves take far longer
        // than others.
        let mut verdicts: Vec<(PlayedMove, Verdict)> = wanted
            .par_bridge()
            .map_init(
                || Solver::new(effort).with_level(level),
                |solver, played| {
                    let verdict = Verdict::on(solver, played, setting)?;
                    Some((*played, verdict))
                },
            )
            .flatten()
            .collect();
        // A fixed order makes the sums, and so the review, the same on every run.
        verdicts.sort_by_key(|(played, _)| std::cmp::Reverse(played.number));
        verdicts
    }
}

impl std::fmt::Debug for Reviewer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reviewer")
            .field("level", &self.level)
            .field("effort", &self.effort)
            .finish_non_exhaustive()
    }
}

/// Returns the moves that the player made, among those of `game` with the indices in `range`.
fn own_moves_in(game: &Game, range: Range<usize>) -> impl Iterator<Item = PlayedMove> {
    let mut position = game.position_after(range.start);
    range.filter_map(move |index| {
        let turn = position.play(game.history()[index])?;
        (!game.is_autoplayed(index)).then_some(PlayedMove {
            number: index + 1,
            board: turn.before,
            direction: turn.direction,
        })
    })
}

/// Returns each board of a game on which the player moved, with that move. Autoplay's moves are
/// left out.
pub fn own_moves_of(game: &Game) -> impl Iterator<Item = (Board, Direction)> {
    own_moves_in(game, 0..game.history().len()).map(|played| (played.board, played.direction))
}
