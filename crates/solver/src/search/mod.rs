//! Expectimax search with iterative deepening, for any board and any [`Evaluation`].
//!
//! The tree has two kinds of node. At a *decision node* the player moves, and its cost is that of
//! the best move. The result is an *afterstate*: the board after a move, before its new tile. That
//! is a *chance node*, and its cost is the mean over every tile that may appear.
//!
//! An iteration has no fixed depth. It gives the root some probability mass, which each chance node
//! divides among its new tiles, and a branch ends when its mass falls below a probability
//! threshold. So forced sequences are searched deeply, and open boards only a move or two ahead.
//! Each iteration starts with more mass than the last, until the board has had its budget of nodes.

mod board;
mod memory;
mod transpositions;
mod tuning;

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::Direction;

use crate::odds::TWOS_PER_FOUR;
pub use board::SearchBoard;
pub(crate) use memory::{EvaluationCache, Memory};
use transpositions::TranspositionTable;
pub(crate) use tuning::Budget;

/// How bad a board is, from 0 to [`LOST`]. A cost is an integer, so every system finds the same
/// move.
pub(crate) type Cost = u32;
/// The cost of a board with no legal move.
pub(crate) const LOST: Cost = 1 << 30;
/// The cost of a move that is not legal. This sorts after every real cost.
const ILLEGAL: Cost = Cost::MAX;

/// What the search needs to know about boards: a value network, or a heuristic.
pub(crate) trait Evaluation {
    type Board: SearchBoard;

    /// Returns the cost of an afterstate, with no lookahead. That cost is always under [`LOST`].
    fn cost(&mut self, afterstate: Self::Board) -> Cost;

    /// Returns the cost above which a move is not searched, once another is known to cost `best`.
    fn pruning_threshold(&self, best: Cost) -> Cost;

    /// Returns the number of nodes after which no further iteration begins. A usual board gets
    /// about `base` nodes, and a dangerous one more.
    fn node_allowance(&self, base: u64, findings: Findings) -> u64;

    /// Returns the time that a node takes, as a multiple of the time that the 4x4 network takes.
    fn time_per_node(&self) -> u64;
}

/// What the iterations so far have found, from which an evaluation decides whether to go on.
#[derive(Clone, Copy)]
pub(crate) struct Findings {
    /// The cost of the best move.
    pub(crate) best: Cost,
    /// How much more the second best move costs. The lead is 0 when the aim is to rate every move.
    pub(crate) lead: Cost,
    /// How many of every million decision nodes were lost games.
    pub(crate) lost_per_million: u64,
}

/// What the caller wants from a search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// Only the best move matters, so the others are pruned as they fall behind.
    Choose,
    /// Every move is searched equally far, so that their costs can be compared.
    Rate,
}

/// A legal move with its cost.
#[derive(Clone, Copy)]
pub(crate) struct RankedMove {
    pub(crate) direction: Direction,
    pub(crate) cost: Cost,
}

/// An afterstate with its cost before any search.
#[derive(Clone, Copy)]
struct Child<B> {
    cost: Cost,
    afterstate: B,
}

/// The search of one board.
pub(crate) struct Search<'a, E> {
    evaluation: E,
    table: &'a mut TranspositionTable,
    cancel: &'a AtomicBool,
    /// How many decision nodes have been visited, and how many of those were lost games.
    nodes: u64,
    lost_nodes: u64,
    /// The iteration in progress is abandoned after this many nodes.
    node_limit: u64,
}

impl<'a, E: Evaluation> Search<'a, E> {
    pub(crate) fn new(
        evaluation: E,
        table: &'a mut TranspositionTable,
        cancel: &'a AtomicBool,
    ) -> Self {
        table.clear();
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
        &self.evaluation
    }

    /// Returns the time taken so far, counted in nodes of the 4x4 network.
    pub(crate) fn time_spent(&self) -> u64 {
        (self.nodes + 1) * self.evaluation.time_per_node()
    }

    /// Returns the legal moves, best first, with their costs from the last complete iteration.
    pub(crate) fn rank(&mut self, board: E::Board, budget: Budget, aim: Aim) -> Vec<RankedMove> {
        self.node_limit = budget.limit / self.evaluation.time_per_node();
        let children = self.children(board);
        let unsearched = |direction: Direction| RankedMove {
            direction,
            cost: children[direction as usize].cost,
        };
        let mut ranking = Vec::from(Direction::ALL.map(unsearched));
        ranking.retain(|it| it.cost != ILLEGAL);
        ranking.sort_by_key(|it| it.cost);
        let is_forced_choice = aim == Aim::Choose && ranking.len() == 1;
        if ranking.is_empty() || is_forced_choice || budget.limit == 0 {
            return ranking;
        }

        for iteration in 0..tuning::MOST_ITERATIONS {
            let mass = tuning::FIRST_MASS * tuning::MASS_GROWTH.pow(iteration);
            let mut deeper = ranking.clone();
            let mut best = LOST;
            for ranked in &mut deeper {
                let threshold = self.root_pruning_threshold(best, iteration);
                if aim == Aim::Rate || u64::from(ranked.cost) <= threshold {
                    let afterstate = children[ranked.direction as usize].afterstate;
                    ranked.cost = self.chance_node(afterstate, mass);
                    best = best.min(ranked.cost);
                }
            }
            if self.must_stop() {
                break;
            }
            deeper.sort_by_key(|it| it.cost);
            ranking = deeper;
            let findings = self.findings(&ranking, aim);
            if self.nodes > self.evaluation.node_allowance(budget.base, findings) {
                break;
            }
        }
        ranking
    }

    /// Returns the cost above which a move at the root is not searched in this `iteration`.
    ///
    /// The margin starts wider than inside the tree, because a wrong cut here changes the answer.
    /// The margin narrows with each iteration, as the costs become more reliable.
    fn root_pruning_threshold(&self, best: Cost, iteration: u32) -> u64 {
        let inner_margin = u64::from(self.evaluation.pruning_threshold(best) - best);
        let margin = inner_margin
            * tuning::FIRST_ROOT_MARGIN
            * tuning::ROOT_MARGIN_KEPT_EIGHTHS.pow(iteration)
            / 8_u64.pow(iteration);
        u64::from(best) + margin
    }

    fn findings(&self, ranking: &[RankedMove], aim: Aim) -> Findings {
        let best = ranking[0].cost;
        Findings {
            best,
            lead: match aim {
                Aim::Choose => ranking[1].cost - best,
                Aim::Rate => 0,
            },
            lost_per_million: 1_000_000 * self.lost_nodes / self.nodes.max(1),
        }
    }

    fn must_stop(&self) -> bool {
        self.nodes > self.node_limit || self.cancel.load(Ordering::Relaxed)
    }

    /// Evaluates each move of `Direction::ALL`. One that is not legal costs [`ILLEGAL`].
    #[inline(always)]
    fn children(&mut self, board: E::Board) -> [Child<E::Board>; 4] {
        let mut children = [Child {
            cost: ILLEGAL,
            afterstate: board,
        }; 4];
        for direction in Direction::ALL {
            let afterstate = board.after(direction);
            if afterstate != board {
                let cost = self.evaluation.cost(afterstate);
                children[direction as usize] = Child { cost, afterstate };
            }
        }
        children
    }

    /// Returns the expected cost of an afterstate, over every new tile.
    fn chance_node(&mut self, afterstate: E::Board, mass: u64) -> Cost {
        if let Some(cost) = self.table.get(afterstate.key(), mass) {
            return cost;
        }
        if self.must_stop() {
            // Any cost will do, because `rank` discards an unfinished iteration.
            return LOST;
        }
        let cells = u64::from(afterstate.count_empty());
        let mass_per_cell = mass * tuning::MASS_KEPT_EIGHTHS / (8 * cells);
        let ignores_fours = mass_per_cell < tuning::PROBABILITY_THRESHOLD
            && cells >= tuning::EMPTY_CELLS_TO_IGNORE_FOURS;
        let mut sum = 0;
        for [with_two, with_four] in afterstate.spawns() {
            let two = self.decision_node(with_two, mass_per_cell);
            let four = if ignores_fours {
                two
            } else {
                self.decision_node(with_four, mass_per_cell / TWOS_PER_FOUR)
            };
            sum += TWOS_PER_FOUR * u64::from(two) + u64::from(four);
        }
        let cost = (sum / ((TWOS_PER_FOUR + 1) * cells)) as Cost;
        self.table.set(afterstate.key(), mass, cost);
        cost
    }

    /// Returns the cost of the best move on `board`, or [`LOST`] if there is none.
    #[inline(always)]
    fn decision_node(&mut self, board: E::Board, mass: u64) -> Cost {
        let mut children = self.children(board);
        let least = children
            .iter()
            .fold(LOST, |least, child| least.min(child.cost));
        self.nodes += 1;
        self.lost_nodes += u64::from(least == LOST);
        if least == LOST || mass < tuning::PROBABILITY_THRESHOLD {
            return least;
        }
        // The most promising move goes first, so that its searched cost can prune the others.
        children.sort_by_key(|child| child.cost);
        let mut best = LOST;
        for child in children {
            if child.cost <= self.evaluation.pruning_threshold(best) {
                best = best.min(self.chance_node(child.afterstate, mass));
            }
        }
        best
    }
}
