//! A move's *regret*: how much worse it is than the best move on its board.

use twenty48_core::Direction;

use crate::search::{Evaluation, LOST, RankedMove};

/// The gap between a move and the best one, on two scales that mean the same for every engine.
#[derive(Clone, Copy)]
pub(crate) struct Regret {
    /// The gap on a scale where 1 means that the move is clearly worse than the best.
    pub(crate) relative: f64,
    /// The gap as a share of the cost of a lost game, or 0 if the engine has no such scale.
    pub(crate) absolute: f64,
}

impl Regret {
    /// Reads the regret of `played` from a search's `ranking`, unless the move was forced or not
    /// legal. A move is clearly worse than the best if the search would prune it.
    pub(super) fn from_ranking(
        ranking: &[RankedMove],
        played: Direction,
        evaluation: &impl Evaluation,
    ) -> Option<Self> {
        if ranking.len() < 2 {
            return None;
        }
        let cost = ranking.iter().find(|it| it.direction == played)?.cost;
        let best = ranking[0].cost;
        let clearly_worse = (evaluation.pruning_threshold(best) - best).max(1);
        let gap = f64::from(cost - best);
        Some(Self {
            relative: gap / f64::from(clearly_worse),
            absolute: gap / f64::from(LOST),
        })
    }
}
