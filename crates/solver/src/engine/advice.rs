//! Which move to advise, once the risks are known.

use twenty48_core::{Board, Direction};

use super::Rating;
use crate::Symmetry;
use crate::odds::sudden_death_chance;
use crate::search::SearchBoard;
use crate::shape::{corner, top_left_weight};

/// Returns the whole percentage that the player is shown for `risk`. The number is never below 1,
/// because rollouts cannot tell smaller risks apart.
pub(crate) fn shown_percent(risk: f64) -> f64 {
    (100.0 * risk).round().max(1.0)
}

/// Returns the move with the least risk, given the sorted `ratings` of the moves on `board`.
///
/// Of moves whose risks are shown as the same number, the solver's `own_choice` wins if it is
/// among them. Otherwise the lessons decide: do not let the new tile end the game, have the largest
/// tile in a corner, and keep the other tiles near the corner that the player is using.
pub(crate) fn advice_among(
    board: &Board,
    ratings: &[Rating],
    own_choice: Option<Direction>,
) -> Option<Direction> {
    let least = shown_percent(ratings.first()?.risk);
    let view = Symmetry::to_top_left(board);
    let merit = |direction: Direction| {
        let afterstate = board.after(direction);
        (
            Some(direction) == own_choice,
            -sudden_death_chance(&afterstate),
            corner(&afterstate).is_some(),
            top_left_weight(&view.board(&afterstate)),
        )
    };
    let safest = ratings.iter().filter(|it| shown_percent(it.risk) == least);
    safest.map(|rating| rating.direction).reduce(|best, next| {
        if merit(next) > merit(best) {
            next
        } else {
            best
        }
    })
}
