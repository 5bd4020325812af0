//! The evaluation of boards that the network cannot take: a score for each row and each column.
//!
//! The weights were found by an evolution strategy over whole games.

use twenty48_core::{Board, Direction};

use super::rollout::{Step, tally};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::Effort;
use crate::search::{Aim, Budget, Cost, Evaluation, Findings, LOST, Search, SearchBoard};

/// For an empty cell.
const EMPTY: i64 = 64_900;
/// For two tiles that can merge, and for each of their ranks.
const PAIR: i64 = 115_000;
const PAIR_PER_RANK: i64 = 4860;
/// For a tile next to its half, which is a merge in the making.
const STEP: i64 = 408;
/// Against neighbours of different size.
const ROUGH: i64 = 517;
/// Against every tile by its size, so that merging large ones pays: along an edge, and further in.
const BULK: [i64; 2] = [1280, 1309];
/// Against a line that both rises and falls: along an edge, and further in.
const ZIGZAG: [i64; 2] = [1320, 925];
/// The thousandths of that for any rise at all, which draws large tiles to the top left.
const UPHILL: i64 = 213;
/// Against losing the game.
const LOSS: i64 = 92_300_000;
/// A move that scores this much less than another is not searched.
const HOPELESS: i64 = 1_200_000;

/// The cost of the board that a search starts from. A lost game lies `LOSS` below that board.
const START: Cost = LOST / 8 * 7;

/// A trial ends early, as safe, with this many empty cells.
const ROOMY: u32 = 10;
/// With no more empty cells than this, a trial looks ahead.
const TIGHT: u32 = 5;
const MOST_ROLLOUTS: u32 = 400;

pub(super) struct HeuristicEngine;

impl Engine for HeuristicEngine {
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction> {
        let ((board, turns), budget) = (upright(board), effort.budget());
        let (mut evaluation, table) = (Heuristic::around(&board), work.memory.for_search(budget).0);
        let ranking =
            Search::new(&mut evaluation, table, work.cancel).rank(board, budget, Aim::Choose);
        Some(Direction::ALL[(ranking.first()?.1 as usize + 4 - turns) % 4])
    }

    /// Its costs are no chances, so risks come from trials alone.
    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let table = work.memory.for_search(Budget::ONE_ITERATION).0;
        let mut step = |board: Board, spent: &mut u64| {
            let cells = board.count_empty() + 1;
            if cells >= ROOMY {
                return Step::Safe;
            }
            let mut evaluation = Heuristic::around(&board);
            let mut search = Search::new(&mut evaluation, table, work.cancel);
            let budget = if cells <= TIGHT {
                Budget::ONE_ITERATION
            } else {
                Budget::NO_LOOKAHEAD
            };
            let ranking = search.rank(board, budget, Aim::Choose);
            *spent += search.spent();
            ranking
                .first()
                .map_or(Step::Lost, |&(_, way)| Step::MovedTo(board.after(way)))
        };
        let nodes = if pass == Pass::Careful { 70_000 } else { 1500 };
        let rate = |way| {
            Rating::tried(
                way,
                tally(
                    upright(&board.after(way)).0,
                    MOST_ROLLOUTS,
                    nodes,
                    &mut step,
                ),
            )
        };
        Rating::in_order(board, board.legal_moves().map(rate))
    }

    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        let ((board, turns), table) = (
            upright(board),
            work.memory.for_search(Budget::ONE_ITERATION).0,
        );
        let played = Direction::ALL[(played as usize + turns) % 4];
        let mut evaluation = Heuristic::around(&board);
        let ranking = Search::new(&mut evaluation, table, work.cancel).rank(
            board,
            Budget::ONE_ITERATION,
            Aim::Rate,
        );
        Regret::from_ranking(&ranking, played, &evaluation)
    }
}

/// Judges boards against the one that a search starts from.
struct Heuristic {
    start: i64,
    /// The cost of a point of score, in 65536ths.
    rate: i64,
    cells: u64,
    crowding: usize,
}

impl Heuristic {
    fn around(board: &Board) -> Self {
        // Past the tiles that the weights were tuned on, a loss grows to keep pace with them.
        let top_rank = board.top_tile().max(1 << 14).ilog2() as u8;
        let rate = (i64::from(LOST - START) << 16) / (LOSS * height(top_rank) / height(14));
        // Games are lost where large tiles, which will not merge away soon, leave little room.
        let room = board
            .cells()
            .filter(|&(row, col)| board.tile(row, col) < 128)
            .count();
        let crowding = (if board.size() == 3 { 12_usize } else { 16 }).saturating_sub(room);
        Self {
            start: score(board),
            rate,
            cells: board.size().pow(2) as u64,
            crowding,
        }
    }
}

impl Evaluation for Heuristic {
    type Board = Board;

    fn cost(&mut self, after: Board) -> Cost {
        let cost = i64::from(START) + (((self.start - score(&after)) * self.rate) >> 16);
        // Well short of a loss, so that certain defeat never looks best.
        cost.clamp(0, (LOST - (LOST - START) / 8).into()) as Cost
    }

    fn pruning_threshold(&self, best: Cost) -> Cost {
        best + (HOPELESS * i64::from(LOST - START) / LOSS) as Cost
    }

    /// More where the board is crowded and the search meets lost games, less where one move is well ahead.
    fn allowance(
        &self,
        base: u64,
        Findings {
            best,
            second,
            lost_per_million,
        }: Findings,
    ) -> u64 {
        let calm = (0..self.crowding).fold(base, |nodes, _| nodes * 37 / 20);
        let margin = u64::from(self.pruning_threshold(0));
        calm * (1000 + 45 * lost_per_million.isqrt()) / 1000 * margin
            / (margin + u64::from(second - best))
            / (4 * self.cells)
    }

    fn node_cost(&self) -> u64 {
        self.cells / 4
    }
}

/// The board turned so that its large tiles lie toward the top left, and by how many quarters.
fn upright(board: &Board) -> (Board, usize) {
    let turned = std::iter::successors(Some(*board), |board| Some(board.rotate()));
    turned
        .zip(0..4)
        .max_by_key(|(board, _)| score(board))
        .expect("there are four turns")
}

fn score(board: &Board) -> i64 {
    let size = board.size();
    let both_lines = |line: usize| {
        let (mut row, mut col) = ([0; 8], [0; 8]);
        for i in 0..size {
            (row[i], col[i]) = (board.rank(line, i), board.rank(i, line));
        }
        let place = usize::from(line != 0 && line != size - 1);
        line_score(&row[..size], place) + line_score(&col[..size], place)
    };
    (0..size).map(both_lines).sum()
}

/// `place` is 0 along an edge, and 1 further in.
fn line_score(ranks: &[u8], place: usize) -> i64 {
    let (mut score, mut rise, mut fall) = (0, 0, 0);
    let (mut last_tile, mut unpaired) = (0, 0);
    for &rank in ranks {
        if rank == 0 {
            score += EMPTY;
            continue;
        }
        score -= BULK[place] * BULKS[usize::from(rank)];
        if rank == unpaired {
            score += PAIR + PAIR_PER_RANK * i64::from(rank);
            unpaired = 0;
        } else {
            unpaired = rank;
        }
        if last_tile != 0 {
            score -= ROUGH * (squared(rank) - squared(last_tile)).abs();
            if rank.abs_diff(last_tile) == 1 {
                score += STEP * squared(rank.min(last_tile));
            }
        }
        last_tile = rank;
    }
    for pair in ranks.windows(2) {
        let slope = height(pair[1]) - height(pair[0]);
        rise += slope.max(0);
        fall -= slope.min(0);
    }
    score - ZIGZAG[place] * (1000 * rise.min(fall) + UPHILL * rise) / 1000
}

/// Each rank to the power of 3.5.
const BULKS: [i64; 256] = {
    let (mut bulks, mut rank) = ([0; 256], 0);
    while rank < 256 {
        bulks[rank] = (rank as i64).pow(7).isqrt();
        rank += 1;
    }
    bulks
};

fn squared(rank: u8) -> i64 {
    i64::from(rank).pow(2)
}

fn height(rank: u8) -> i64 {
    i64::from(rank).pow(4)
}
