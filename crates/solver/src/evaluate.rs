//! How good a board is: the sum of a score for each row and each column.
//!
//! Only arithmetic that IEEE 754 defines exactly is used, so that every platform agrees.

use twenty48_core::Board;

/// Found by the search in `tune.rs`.
pub(crate) const TUNED: Weights = Weights {
    empty: 649.0,
    pair: 1_150.0,
    pair_per_rank: 48.6,
    step: 4.08,
    bulk: 12.8,
    inner_bulk: 0.289,
    edge_zigzag: 13.2,
    inner_zigzag: 9.25,
    uphill: 0.213,
    rough: 5.17,
    loss: 923_000.0,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    /// For an empty cell.
    pub(crate) empty: f32,
    /// For two tiles that can merge.
    pub(crate) pair: f32,
    pub(crate) pair_per_rank: f32,
    /// For a tile next to its half, which is a merge in the making.
    pub(crate) step: f32,
    /// Against every tile by its size, so that merging large ones pays.
    pub(crate) bulk: f32,
    /// More of the same away from the edge.
    pub(crate) inner_bulk: f32,
    /// Against a line that both rises and falls.
    pub(crate) edge_zigzag: f32,
    pub(crate) inner_zigzag: f32,
    /// The share of that for any rise at all, which draws large tiles to the top left.
    pub(crate) uphill: f32,
    /// Against neighbours of different size.
    pub(crate) rough: f32,
    /// Against losing the game.
    pub(crate) loss: f32,
}

/// Differences in score that matter to a search.
#[derive(Clone, Copy)]
pub(crate) struct Stakes {
    /// How far a lost game lies below the position searched.
    pub(crate) loss: f32,
    /// A move that looks this much worse than what another really achieves is not searched.
    pub(crate) hopeless: f32,
}

impl Weights {
    /// The score of a line of ranks: `[along an edge, further in]`.
    pub(crate) fn line(&self, ranks: &[u8]) -> [f32; 2] {
        let (mut score, mut bulk, mut rise, mut fall) = (0.0, 0.0, 0.0, 0.0);
        let (mut last_tile, mut unpaired) = (0, 0);
        for &rank in ranks {
            if rank == 0 {
                score += self.empty;
                continue;
            }
            let size = f32::from(rank);
            bulk += squared(rank) * size * size.sqrt();
            if rank == unpaired {
                score += self.pair + self.pair_per_rank * size;
                unpaired = 0;
            } else {
                unpaired = rank;
            }
            if last_tile != 0 {
                score -= self.rough * (squared(rank) - squared(last_tile)).abs();
                if rank.abs_diff(last_tile) == 1 {
                    score += self.step * squared(rank.min(last_tile));
                }
            }
            last_tile = rank;
        }
        for pair in ranks.windows(2) {
            let slope = height(pair[1]) - height(pair[0]);
            rise += slope.max(0.0);
            fall -= slope.min(0.0);
        }
        let zigzag = f32::min(rise, fall) + self.uphill * rise;
        score -= self.bulk * bulk;
        [
            score - self.edge_zigzag * zigzag,
            score - self.inner_zigzag * zigzag - self.inner_bulk * bulk,
        ]
    }

    pub(crate) fn board(&self, board: &Board) -> f32 {
        let size = board.size();
        let mut score = 0.0;
        for line in 0..size {
            let (mut row, mut col) = ([0; 8], [0; 8]);
            for i in 0..size {
                (row[i], col[i]) = (board.rank(line, i), board.rank(i, line));
            }
            let place = usize::from(line != 0 && line != size - 1);
            score += self.line(&row[..size])[place] + self.line(&col[..size])[place];
        }
        score
    }

    /// Past the tiles that the weights were tuned on, the stakes grow to keep pace with them.
    pub(crate) fn stakes(&self, board: &Board) -> Stakes {
        let top_rank = board.top_tile().max(1 << 14).ilog2() as u8;
        Stakes {
            loss: self.loss * height(top_rank) / height(14),
            hopeless: if top_rank < 16 { 12_000.0 } else { 200_000.0 },
        }
    }

    /// The board turned so that its large tiles lie toward the top left, and by how many quarters.
    pub(crate) fn upright(&self, board: &Board) -> (Board, usize) {
        let turned = std::iter::successors(Some(*board), |board| Some(board.rotate()));
        let scored = turned.zip(0..4).map(|view| (self.board(&view.0), view));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are four turns").1
    }
}

fn squared(rank: u8) -> f32 {
    f32::from(rank) * f32::from(rank)
}

fn height(rank: u8) -> f32 {
    squared(rank) * squared(rank)
}
