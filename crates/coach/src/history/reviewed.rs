//! One game together with its review.

use std::sync::Arc;

use twenty48_core::{Board, Direction, Game};
use twenty48_solver::{
    Cause, Effort, Level, Mistake, Review, Skill, avoided_direction, own_moves_of,
};
use twenty48_store::Fingerprint;

use crate::{CoachPosition, LevelSource};

/// A player's skill is measured on an even sample of at most this many moves of a game.
const SAMPLED_MOVES: usize = 2000;

/// A game with its review.
#[derive(Clone, Debug)]
pub struct ReviewedGame {
    /// The game.
    pub game: Arc<Game>,
    /// What went wrong in the player's own moves.
    pub review: Review,
    /// How close those moves were to the solver's, from 0 to 1.
    pub accuracy: f64,
    /// Why the review has its level.
    pub level_source: LevelSource,
    /// The name by which the player knows the game, if it is one of several.
    pub name: String,
    pub(super) effort: Effort,
    pub(crate) fingerprint: Fingerprint,
}

impl ReviewedGame {
    /// Returns how often the player broke the rule against `habit`, as a share of the boards on
    /// which that rule forbade a move.
    pub(crate) fn habit_rate(&self, habit: Cause) -> f64 {
        let count = self.review.rule_count(habit);
        f64::from(count.breaks) / f64::from(count.occasions.max(1))
    }

    /// Returns every mistake, with those to look at first at the front. Of an episode, which is a
    /// run of mistakes close together, the lesser mistakes go to the end of the list.
    pub fn mistakes(&self) -> Vec<&Mistake> {
        let Review {
            mistakes, episodes, ..
        } = &self.review;
        let mut seen = std::collections::HashSet::new();
        let in_order = mistakes
            .iter()
            .chain(episodes)
            .chain(self.review.all_mistakes());
        in_order
            .filter(|mistake| seen.insert(mistake.number))
            .collect()
    }

    /// Returns the position before move `number`, counted from 1, if the game has that move.
    pub fn position(&self, number: usize) -> Option<CoachPosition> {
        if !(1..=self.game.history().len()).contains(&number) {
            return None;
        }
        Some(position_in(
            &self.game,
            number,
            self.review.level,
            self.effort,
        ))
    }

    /// Returns whether the game is over, and the player made its last move.
    pub fn is_lost_by_player(&self) -> bool {
        let moves = self.game.history().len();
        self.game.board().is_over() && moves > 0 && !self.game.is_autoplayed(moves - 1)
    }

    /// Returns whether the player lost although their last moves were sound.
    pub fn is_bad_luck(&self) -> bool {
        self.is_lost_by_player() && self.review.ends_soundly
    }

    /// Returns the number of the mistake from which a lost game never recovered.
    pub fn turning_point(&self) -> Option<usize> {
        self.review
            .turning_point
            .filter(|_| self.is_lost_by_player())
    }

    /// Returns the number of the move from which a lost game could hardly be saved any more.
    pub fn lost_from(&self) -> Option<usize> {
        self.review.lost_from.filter(|_| self.is_lost_by_player())
    }
}

/// Returns the moves of `game` that autoplay did not make.
pub(super) fn own_directions(game: &Game) -> impl Iterator<Item = Direction> {
    let numbered = game.history().iter().enumerate();
    numbered
        .filter(|&(index, _)| !game.is_autoplayed(index))
        .map(|(_, &direction)| direction)
}

/// Returns the position before move `number` of `game`, to be judged at `level`.
pub(crate) fn position_in(
    game: &Game,
    number: usize,
    level: Level,
    effort: Effort,
) -> CoachPosition {
    CoachPosition {
        board: *game.position_after(number.saturating_sub(1)).board(),
        number,
        level,
        effort,
        avoided: avoided_direction(own_directions(game)),
    }
}

/// Returns an even sample of the player's own moves, small enough to measure their [`Skill`] on.
pub(super) fn sample_of(game: &Game) -> Vec<(Board, Direction)> {
    let step = own_directions(game).count().div_ceil(SAMPLED_MOVES).max(1);
    own_moves_of(game).step_by(step).collect()
}

/// Returns the accuracy of the player's own moves in `game`.
pub(super) fn accuracy_of(game: &Game) -> f64 {
    Skill::of(&sample_of(game)).accuracy
}
