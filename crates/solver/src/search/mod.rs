//! Expectimax: the best of the player's moves, averaged over the tiles that may appear.
//!
//! A pass follows each line until it has become too unlikely, so forced lines go deep and open
//! ones stay shallow. Passes reach further and further, for as long as the board is worth it.

mod board;
mod memory;
mod transpositions;
mod tuning;

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::Direction;

pub(crate) use board::SearchBoard;
pub(crate) use memory::{EvaluationCache, Memory};
pub(crate) use transpositions::TranspositionTable;
pub(crate) use tuning::Budget;
use tuning::TUNING;

/// How bad a board is, from 0 to `LOST`.
pub(crate) type Cost = u32;
pub(crate) const LOST: Cost = 1 << 30;
/// The cost of a move that changes nothing.
const BLOCKED: Cost = Cost::MAX;

pub(crate) trait Evaluation {
    type Board: SearchBoard;

    /// The cost of a board that awaits its new tile, with no lookahead. Always under `LOST`.
    fn cost(&mut self, after: Self::Board) -> Cost;

    /// The cost past which a move is not worth a search, beside one that was found to cost `best`.
    fn pruning_threshold(&self, best: Cost) -> Cost;

    /// The nodes after which no further pass begins, where a usual board gets about `base`.
    fn allowance(&self, base: u64, findings: Findings) -> u64;

    /// The time that a node takes, where the network's takes 1.
    fn node_cost(&self) -> u64;
}

/// What the passes so far have found.
#[derive(Clone, Copy)]
pub(crate) struct Findings {
    pub(crate) best: Cost,
    pub(crate) second: Cost,
    /// How many of the boards met were lost games.
    pub(crate) lost_per_million: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// Only the best move matters, so the others are dropped as they fall behind.
    Choose,
    /// Every move is searched equally far.
    Rate,
}

/// Legal moves with their costs, best first.
pub(crate) type Ranking = Vec<(Cost, Direction)>;

pub(crate) struct Search<'a, E> {
    evaluation: &'a mut E,
    table: &'a mut TranspositionTable,
    cancel: &'a AtomicBool,
    nodes: u64,
    lost_nodes: u64,
    node_limit: u64,
}

impl<'a, E: Evaluation> Search<'a, E> {
    pub(crate) fn new(
        evaluation: &'a mut E,
        table: &'a mut TranspositionTable,
        cancel: &'a AtomicBool,
    ) -> Self {
        table.forget();
        Self {
            evaluation,
            table,
            cancel,
            nodes: 0,
            lost_nodes: 0,
            node_limit: 0,
        }
    }

    pub(crate) fn evaluation(&self) -> &E {
        self.evaluation
    }

    /// The time taken so far, in the network's nodes.
    pub(crate) fn spent(&self) -> u64 {
        (self.nodes + 1) * self.evaluation.node_cost()
    }

    pub(crate) fn rank(&mut self, board: E::Board, budget: Budget, aim: Aim) -> Ranking {
        self.node_limit = budget.limit / self.evaluation.node_cost();
        let moves = self.moves(board);
        let mut ranking: Ranking = Direction::ALL
            .map(|way| (moves[way as usize].0, way))
            .into();
        ranking.retain(|&(cost, _)| cost != BLOCKED);
        ranking.sort_by_key(|&(cost, _)| cost);
        let has_choice = ranking.len() > usize::from(aim == Aim::Choose);
        for pass in (0..TUNING.passes).take_while(|_| has_choice && budget.limit > 0) {
            let (mut deeper, mut best) = (ranking.clone(), LOST);
            let reach = TUNING.first_reach * TUNING.further.pow(pass);
            for (cost, way) in &mut deeper {
                let margin = u64::from(self.evaluation.pruning_threshold(best) - best)
                    * TUNING.first_margin
                    * TUNING.margin_eighths.pow(pass)
                    / 8_u64.pow(pass);
                if aim == Aim::Rate || u64::from(*cost) <= u64::from(best) + margin {
                    *cost = self.average(moves[*way as usize].1, reach);
                    best = best.min(*cost);
                }
            }
            if self.must_stop() {
                break;
            }
            deeper.sort_by_key(|&(cost, _)| cost);
            ranking = deeper;
            let (best, lost_per_million) = (
                ranking[0].0,
                1_000_000 * self.lost_nodes / self.nodes.max(1),
            );
            let second = if aim == Aim::Choose {
                ranking[1].0
            } else {
                best
            };
            if self.nodes
                > self.evaluation.allowance(
                    budget.base,
                    Findings {
                        best,
                        second,
                        lost_per_million,
                    },
                )
            {
                break;
            }
        }
        ranking
    }

    fn must_stop(&self) -> bool {
        self.nodes > self.node_limit || self.cancel.load(Ordering::Relaxed)
    }

    /// For each of `Direction::ALL`: the cost, or `BLOCKED`, and the board before its new tile.
    #[inline(always)]
    fn moves(&mut self, board: E::Board) -> [(Cost, E::Board); 4] {
        let mut moves = [(BLOCKED, board); 4];
        for direction in Direction::ALL {
            let after = board.after(direction);
            if after != board {
                moves[direction as usize] = (self.evaluation.cost(after), after);
            }
        }
        moves
    }

    /// The mean cost over every new tile.
    fn average(&mut self, after: E::Board, reach: u64) -> Cost {
        if let Some(cost) = self.table.get(after.key(), reach) {
            return cost;
        }
        if self.must_stop() {
            return LOST;
        }
        let cells = u64::from(after.count_empty());
        let each = reach * TUNING.kept_eighths / (8 * cells);
        let mut sum = 0;
        for [with_two, with_four] in after.spawns() {
            let two = self.best(with_two, each);
            let four = if each < TUNING.least_reach && cells >= TUNING.roomy {
                two
            } else {
                self.best(with_four, each / 9)
            };
            sum += 9 * u64::from(two) + u64::from(four);
        }
        let cost = (sum / (10 * cells)) as Cost;
        self.table.set(after.key(), reach, cost);
        cost
    }

    /// The cost of the best move.
    #[inline(always)]
    fn best(&mut self, board: E::Board, reach: u64) -> Cost {
        let mut moves = self.moves(board);
        let least = moves.iter().fold(LOST, |least, &(cost, _)| least.min(cost));
        self.nodes += 1;
        self.lost_nodes += u64::from(least == LOST);
        if least == LOST || reach < TUNING.least_reach {
            return least;
        }
        // Best-looking first, so that its real cost can rule the others out.
        moves.sort_by_key(|&(cost, _)| cost);
        let mut best = LOST;
        for (cost, after) in moves {
            if cost <= self.evaluation.pruning_threshold(best) {
                best = best.min(self.average(after, reach));
            }
        }
        best
    }
}
