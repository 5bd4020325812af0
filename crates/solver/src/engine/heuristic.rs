//! The engine for the boards that no network takes: expectimax over a heuristic.
//!
//! The heuristic gives each row and each column a *utility*, which is higher on a better board. The
//! heuristic rewards empty cells and possible merges, and penalises lines that are not monotonic or
//! not smooth. Its weights are in units of utility, and were found by an evolution strategy over
//! whole games. A utility is not a probability, so risks come from rollouts alone.

use twenty48_core::{Board, Direction};

use super::rollout::{self, Step};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::search::{Aim, Budget, Cost, Evaluation, Findings, LOST, Search, SearchBoard};
use crate::{Effort, Symmetry};

/// Each empty cell of a line earns this reward.
const EMPTY_CELL: i64 = 64_900;
/// Two tiles that can merge earn `PAIR`, plus `PAIR_PER_RANK` times their rank.
const PAIR: i64 = 115_000;
const PAIR_PER_RANK: i64 = 4860;
/// A tile next to one of half its value earns this reward, times the smaller rank squared.
const NEAR_PAIR: i64 = 408;
/// Two neighbours lose this much utility, times the difference between their squared ranks.
const SMOOTHNESS: i64 = 517;
/// Any rise along a line loses this many thousandths of the line's monotonicity weight. This
/// penalty draws the large tiles to the top left.
const RISE_THOUSANDTHS: i64 = 213;

/// The weights that differ between a line on the edge of the board and a line further in.
struct LineWeights {
    /// Each tile loses this much utility, times its rank to the power of 3.5. This penalty makes
    /// merges pay.
    tile: i64,
    /// A line that both rises and falls loses this much utility, times the lesser of its rise and
    /// its fall. Both are measured in [`height`].
    monotonicity: i64,
}

const EDGE_LINE: LineWeights = LineWeights {
    tile: 1280,
    monotonicity: 1320,
};
const INNER_LINE: LineWeights = LineWeights {
    tile: 1309,
    monotonicity: 925,
};

/// A lost game counts as this much less utility than the board at the root has.
const LOSS: i64 = 92_300_000;
/// The weights were tuned on tiles up to this rank. Past that rank, [`LOSS`] grows with the largest
/// tile, as the other penalties do.
const TUNED_RANK: u8 = 14;
/// A move with this much less utility than the best is not searched.
const PRUNING_MARGIN: i64 = 1_200_000;

/// The board at the root has this cost. Better boards cost less, and worse ones more.
const ROOT_COST: Cost = LOST / 8 * 7;
/// No board that is still in play costs more than this, so that certain defeat never looks best.
const HIGHEST_COST: Cost = LOST - (LOST - ROOT_COST) / 8;

/// A rollout ends as survived on an afterstate with at least this many empty cells.
const EMPTY_CELLS_TO_BE_SAFE: u32 = 10;
/// A rollout searches only after an afterstate with at most this many empty cells.
const EMPTY_CELLS_TO_SEARCH: u32 = 3;
/// A move gets at most this many rollouts.
const MOST_ROLLOUTS: u32 = 240;
/// No further rollout of a move begins once its rollouts have taken this much time. Time is counted
/// in nodes of the 4x4 network.
const ROUGH_ROLLOUT_TIME: u32 = 1500;
const CAREFUL_ROLLOUT_TIME: u32 = 450_000;

pub(super) struct HeuristicEngine;

impl Engine for HeuristicEngine {
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction> {
        let view = best_rotation(board);
        let board = view.board(board);
        let budget = effort.budget();
        let ranking = new_search(&board, budget, work).rank(board, budget, Aim::Choose);
        Some(view.inverse().direction(ranking.first()?.direction))
    }

    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let rate = |direction| {
            let afterstate = board.after(direction);
            let rotated = best_rotation(&afterstate).board(&afterstate);
            Rating::new(direction, roll_out(rotated, pass, work))
        };
        Rating::sorted(board, board.legal_moves().map(rate))
    }

    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        let view = best_rotation(board);
        let board = view.board(board);
        let mut search = new_search(&board, Budget::ONE_ITERATION, work);
        let ranking = search.rank(board, Budget::ONE_ITERATION, Aim::Rate);
        Regret::from_ranking(&ranking, view.direction(played), search.evaluation())
    }
}

/// Sets up a search of `board`.
fn new_search<'a>(board: &Board, budget: Budget, work: &'a mut Work<'_>) -> Search<'a, Heuristic> {
    let table = work.memory.tables(budget).transpositions;
    Search::new(Heuristic::at_root(board), table, work.cancel)
}

/// Returns the share of rollouts from `afterstate` that are lost. The rollouts use a small search
/// on crowded boards, and none on others.
fn roll_out(afterstate: Board, pass: Pass, work: &mut Work<'_>) -> f64 {
    let most_time = match pass {
        Pass::Rough => ROUGH_ROLLOUT_TIME,
        Pass::Trial | Pass::Careful => pass.share_of(CAREFUL_ROLLOUT_TIME),
    };
    let policy = |board: Board, time_spent: &mut u64| {
        let empty_before_new_tile = board.count_empty() + 1;
        if empty_before_new_tile >= EMPTY_CELLS_TO_BE_SAFE {
            return Step::Safe;
        }
        let budget = if empty_before_new_tile <= EMPTY_CELLS_TO_SEARCH {
            Budget::ONE_ITERATION
        } else {
            Budget::NO_LOOKAHEAD
        };
        let mut search = new_search(&board, budget, work);
        let ranking = search.rank(board, budget, Aim::Choose);
        *time_spent += search.time_spent();
        match ranking.first() {
            Some(best) => Step::MovedTo(board.after(best.direction)),
            None => Step::Lost,
        }
    };
    rollout::run(
        afterstate,
        0..pass.share_of(MOST_ROLLOUTS),
        most_time.into(),
        policy,
    )
    .risk()
}

/// The heuristic, as the evaluation of one search. A cost must lie within bounds and a utility
/// need not, so costs are relative to the board at the root.
struct Heuristic {
    root_utility: i64,
    /// One unit of utility is worth this much cost, in fixed point with 16 bits after the point.
    cost_per_utility: i64,
    /// The number of cells on the board.
    cells: u64,
    /// The board at the root has this many cells too few for comfortable play.
    crowding: usize,
}

impl Heuristic {
    fn at_root(board: &Board) -> Self {
        let top_rank = board.top_tile().max(1 << TUNED_RANK).ilog2() as u8;
        let loss = LOSS * height(top_rank) / height(TUNED_RANK);
        // Games are lost where large tiles, which will not merge away soon, leave little room.
        let usable_cells = board
            .cells()
            .filter(|&(row, col)| board.tile(row, col) < 128)
            .count();
        let comfortable_cells: usize = if board.size() == 3 { 12 } else { 16 };
        Self {
            root_utility: utility(board),
            cost_per_utility: (i64::from(LOST - ROOT_COST) << 16) / loss,
            cells: board.size().pow(2) as u64,
            crowding: comfortable_cells.saturating_sub(usable_cells),
        }
    }
}

impl Evaluation for Heuristic {
    type Board = Board;

    fn cost(&mut self, afterstate: Board) -> Cost {
        let utility_lost = self.root_utility - utility(&afterstate);
        let cost = i64::from(ROOT_COST) + ((utility_lost * self.cost_per_utility) >> 16);
        cost.clamp(0, HIGHEST_COST.into()) as Cost
    }

    fn pruning_threshold(&self, best: Cost) -> Cost {
        best + (PRUNING_MARGIN * i64::from(LOST - ROOT_COST) / LOSS) as Cost
    }

    /// The allowance grows where the board is crowded and where the search meets lost games. The
    /// allowance shrinks where one move is well ahead, and on large boards, whose nodes are slow.
    fn node_allowance(&self, base: u64, findings: Findings) -> u64 {
        // Each missing cell multiplies the allowance by 1.85.
        let for_crowding = (0..self.crowding).fold(base, |nodes, _| nodes * 37 / 20);
        // One lost game in 2,000 nodes about doubles the allowance.
        let for_losses = for_crowding * (1000 + 45 * findings.lost_per_million.isqrt()) / 1000;
        // A lead of one pruning margin halves the allowance.
        let margin = u64::from(self.pruning_threshold(0));
        let for_lead = for_losses * margin / (margin + u64::from(findings.lead));
        for_lead / (4 * self.cells)
    }

    fn time_per_node(&self) -> u64 {
        self.cells / 4
    }
}

/// Returns the rotation of `board` that suits the heuristic, which wants the large tiles at the top
/// left.
fn best_rotation(board: &Board) -> Symmetry {
    let rotations = Symmetry::all().into_iter().take(4);
    let best = rotations.max_by_key(|rotation| utility(&rotation.board(board)));
    best.expect("there are four rotations")
}

/// Returns the sum of the utilities of all rows and columns.
fn utility(board: &Board) -> i64 {
    let size = board.size();
    let row_and_column = |line: usize| {
        let mut row = [0; 8];
        let mut column = [0; 8];
        for i in 0..size {
            row[i] = board.rank(line, i);
            column[i] = board.rank(i, line);
        }
        let is_on_edge = line == 0 || line == size - 1;
        let weights = if is_on_edge { &EDGE_LINE } else { &INNER_LINE };
        line_utility(&row[..size], weights) + line_utility(&column[..size], weights)
    };
    (0..size).map(row_and_column).sum()
}

fn line_utility(ranks: &[u8], weights: &LineWeights) -> i64 {
    let mut utility = 0;
    // `previous` is the rank of the last tile. `unpaired` is the same, unless that tile is in a
    // pair already. Empty cells are skipped, as a slide closes them. A rank of 0 means that there
    // is no such tile.
    let mut previous = 0;
    let mut unpaired = 0;
    for &rank in ranks {
        if rank == 0 {
            utility += EMPTY_CELL;
            continue;
        }
        utility -= weights.tile * RANKS_TO_THE_3_5[usize::from(rank)];
        if rank == unpaired {
            utility += PAIR + PAIR_PER_RANK * i64::from(rank);
            unpaired = 0;
        } else {
            unpaired = rank;
        }
        if previous != 0 {
            utility -= SMOOTHNESS * (squared(rank) - squared(previous)).abs();
            if rank.abs_diff(previous) == 1 {
                utility += NEAR_PAIR * squared(rank.min(previous));
            }
        }
        previous = rank;
    }

    let mut rise = 0;
    let mut fall = 0;
    for pair in ranks.windows(2) {
        let slope = height(pair[1]) - height(pair[0]);
        rise += slope.max(0);
        fall -= slope.min(0);
    }
    utility - weights.monotonicity * (1000 * rise.min(fall) + RISE_THOUSANDTHS * rise) / 1000
}

/// Each rank to the power of 3.5.
const RANKS_TO_THE_3_5: [i64; 256] = {
    let mut powers = [0; 256];
    let mut rank = 0;
    while rank < 256 {
        powers[rank] = (rank as i64).pow(7).isqrt();
        rank += 1;
    }
    powers
};

fn squared(rank: u8) -> i64 {
    i64::from(rank).pow(2)
}

/// Returns the size of a tile for monotonicity. The high power makes large tiles matter most.
fn height(rank: u8) -> i64 {
    i64::from(rank).pow(4)
}
