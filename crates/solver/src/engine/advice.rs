//! Which move to advise, once the risks are known.

use twenty48_core::{Board, Direction};

use super::Rating;
use crate::Symmetry;
use crate::odds::sudden_death_chance;
use crate::search::SearchBoard;
use crate::shape::{corner, top_left_weight};

/// Rollouts cannot tell smaller risks than this apart, so a verdict counts them all as this.
pub(crate) const LEAST_SHOWN_RISK: f64 = 0.01;

/// Returns the whole percentage that the player is shown for `risk`.
pub(crate) fn shown_percent(risk: f64) -> f64 {
    (100.0 * risk.max(LEAST_SHOWN_RISK)).round()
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
