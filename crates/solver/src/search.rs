//! Expectimax: the best of the player's moves, averaged over the tiles that may appear.

use std::sync::atomic::{AtomicBool, Ordering};

use prefetch_index::prefetch_index;

use crate::effort::Budget;
use crate::evaluate::Stakes;
use crate::grid::{BLOCKED, Grid};

const MAX_DEPTH: i32 = 24;
/// With this many empty cells, a last new tile is taken to be a 2.
const ROOMY: u32 = 4;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    value: f32,
    search: u16,
    depth: u16,
}

/// The values of boards already seen. Each search starts afresh, so none depends on another.
pub(crate) struct Table {
    entries: Vec<Entry>,
    search: u16,
    shift: u32,
}

impl Table {
    pub(crate) fn new(bits: u32) -> Self {
        Self { entries: vec![Entry::default(); 1 << bits], search: 0, shift: 64 - bits }
    }

    fn forget(&mut self) {
        if self.search == u16::MAX {
            self.entries.fill(Entry::default());
            self.search = 0;
        }
        self.search += 1;
    }

    fn slot(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize
    }
}

pub(crate) struct Search<'a, G> {
    grid: &'a G,
    table: &'a mut Table,
    cancel: &'a AtomicBool,
    stakes: Stakes,
    lost_value: f32,
    /// No live board counts for less, so certain defeat never looks best.
    live_floor: f32,
    nodes: u64,
    lost_nodes: u64,
    node_limit: u64,
}

impl<'a, G: Grid> Search<'a, G> {
    pub(crate) fn new(
        grid: &'a G,
        table: &'a mut Table,
        stakes: Stakes,
        cancel: &'a AtomicBool,
    ) -> Self {
        let (lost_value, live_floor, node_limit) = (0.0, 0.0, u64::MAX);
        Self {
            grid,
            table,
            cancel,
            stakes,
            lost_value,
            live_floor,
            nodes: 0,
            lost_nodes: 0,
            node_limit,
        }
    }

    /// Nodes visited so far, in the bitboard's units.
    pub(crate) fn spent(&self) -> u64 {
        self.nodes * self.grid.node_cost()
    }

    /// The legal moves as `(value, index in Direction::ALL)`, best first, searched
    /// deeper and deeper until the budget is spent.
    pub(crate) fn rank(
        &mut self,
        board: G::Board,
        budget: &Budget,
        crowded: u32,
    ) -> Vec<(f32, usize)> {
        let moves = self.begin(board);
        let legal = (0..4).map(|index| (moves[index].0, index)).filter(|m| m.0 != BLOCKED);
        let mut ranked: Vec<_> = legal.collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        if ranked.len() < 2 {
            return ranked;
        }
        self.node_limit = budget.limit / self.grid.node_cost();
        for depth in 1..=MAX_DEPTH {
            let mut deeper = ranked.clone();
            let mut best = BLOCKED;
            for (value, index) in &mut deeper {
                if depth <= 2 || *value + self.stakes.hopeless >= best {
                    *value = self.before_spawn(moves[*index].1, depth);
                    best = best.max(*value);
                }
            }
            if self.must_stop() {
                break;
            }
            ranked = deeper;
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            let lost_share = self.lost_nodes as f32 / self.nodes as f32;
            if self.spent() as f32 > budget.nodes(crowded, lost_share, ranked[0].0 - ranked[1].0) {
                break;
            }
        }
        ranked
    }

    /// The board after the best move at a fixed `depth`, where 0 is no lookahead.
    pub(crate) fn glance(&mut self, board: G::Board, depth: i32) -> Option<G::Board> {
        let moves = self.begin(board);
        self.best_of(moves, depth).map(|(_, after)| after)
    }

    fn begin(&mut self, board: G::Board) -> [(f32, G::Board); 4] {
        self.table.forget();
        self.nodes += 1;
        let moves = self.grid.moves(board);
        self.lost_value = top_score(&moves) - self.stakes.loss;
        self.live_floor = self.lost_value + self.stakes.loss / 8.0;
        moves
    }

    fn must_stop(&self) -> bool {
        self.nodes > self.node_limit || self.cancel.load(Ordering::Relaxed)
    }

    /// The mean value over every new tile.
    fn before_spawn(&mut self, board: G::Board, depth: i32) -> f32 {
        let key = G::key(board);
        let (slot, search) = (self.table.slot(key), self.table.search);
        let known = self.table.entries[slot];
        if known.key == key && known.search == search && i32::from(known.depth) >= depth {
            return known.value;
        }
        if self.must_stop() {
            return self.lost_value;
        }
        let cells = G::empty_cells(board);
        let mut sum = 0.0;
        for [with_two, with_four] in G::spawns(board) {
            let two = self.before_move(with_two, depth - 1);
            sum += if depth == 1 && cells >= ROOMY {
                two
            } else {
                // A 4 is rare, so it is searched less deeply.
                0.9 * two + 0.1 * self.before_move(with_four, depth - 2)
            };
        }
        let value = sum / cells as f32;
        self.table.entries[slot] = Entry { key, value, search, depth: depth as u16 };
        value
    }

    /// The value of the best move.
    #[inline(always)]
    fn before_move(&mut self, board: G::Board, depth: i32) -> f32 {
        self.nodes += 1;
        let moves = self.grid.moves(board);
        let top = top_score(&moves);
        if top == BLOCKED {
            self.lost_nodes += 1;
            self.lost_value
        } else if depth <= 0 {
            larger(top, self.live_floor)
        } else {
            self.best_of(moves, depth).map_or(self.lost_value, |(value, _)| value)
        }
    }

    fn best_of(&mut self, mut moves: [(f32, G::Board); 4], depth: i32) -> Option<(f32, G::Board)> {
        // A deep search otherwise spends much of its time waiting for these entries.
        if G::KEY_IS_FREE {
            for (_, after) in moves {
                prefetch_index(&self.table.entries, self.table.slot(G::key(after)));
            }
        }
        // Best-looking first, so that its real value can rule the others out.
        for (i, j) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            if moves[i].0 < moves[j].0 {
                moves.swap(i, j);
            }
        }
        let mut best = (BLOCKED, moves[0].1);
        for (score, after) in moves {
            if score == BLOCKED || larger(score, self.live_floor) + self.stakes.hopeless < best.0 {
                break;
            }
            let value = if depth == 0 { score } else { self.before_spawn(after, depth) };
            if value > best.0 {
                best = (value, after);
            }
        }
        (best.0 != BLOCKED).then_some(best)
    }
}

#[inline(always)]
fn top_score<B>(moves: &[(f32, B); 4]) -> f32 {
    larger(larger(moves[0].0, moves[1].0), larger(moves[2].0, moves[3].0))
}

/// One instruction, where `f32::max` spends several on NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
