//! The fast grid: a 4x4 board in a `u64`, four bits a cell, first cell lowest.

use twenty48_core::{Board, slide_line};

use crate::evaluate::Weights;
use crate::grid::{BLOCKED, Grid};

const ROWS: usize = 1 << 16;

/// Tables with an entry for every possible row.
pub(crate) struct Bitboards {
    slides: Box<[Slides; ROWS]>,
    scores: Box<[[f32; 2]; ROWS]>,
}

/// A row after `[left, right]`, in the forms that scoring a move needs. Aligned, so that it
/// lies in one cache line.
#[derive(Debug)]
#[repr(align(32))]
struct Slides {
    /// The slid row stood up as the first column, which saves transposing the board.
    column: [u64; 2],
    scores: [[f32; 2]; 2],
}

/// Packs a 4x4 board, unless 65536, which four bits cannot hold, is within reach of a search.
pub(crate) fn pack(board: &Board) -> Option<u64> {
    const LOOKAHEAD: u64 = 256;
    let sum: u64 = board.cells().map(|(row, col)| board.tile(row, col)).sum();
    let ranks = board.cells().map(|(row, col)| u64::from(board.rank(row, col)));
    (board.size() == 4 && sum + LOOKAHEAD < 65536)
        .then(|| ranks.enumerate().map(|(cell, rank)| rank << (4 * cell)).sum())
}

impl Bitboards {
    pub(crate) fn new(weights: &Weights) -> Self {
        let slid = |mut line: [u8; 4]| {
            slide_line(&mut line, |_, _| {});
            line
        };
        let reversed = |[a, b, c, d]: [u8; 4]| [d, c, b, a];
        let packed = |line: [u8; 4], bits: u32| {
            line.iter().rfold(0, |cells, &rank| cells << bits | u64::from(rank))
        };
        let scores = table(|line| weights.line(&line));
        let slides = table(|line| {
            let after = [slid(line), reversed(slid(reversed(line)))];
            Slides {
                column: after.map(|line| packed(line, 16)),
                scores: after.map(|line| scores[row(packed(line, 4), 0)]),
            }
        });
        Self { slides, scores }
    }

    /// For a slide `[left, right]`: the score, or `BLOCKED`, and the board after it, transposed.
    #[inline(always)]
    fn left_and_right(&self, board: u64, transposed: u64) -> [(f32, u64); 2] {
        let rows = [0, 1, 2, 3].map(|index| &self.slides[row(board, index)]);
        [0, 1].map(|way| {
            let after = (0..4).fold(0, |after, i| after | rows[i].column[way] << (4 * i));
            let along = sum_lines(|index| rows[index].scores[way]);
            let across = sum_lines(|index| self.scores[row(after, index)]);
            (if after == transposed { BLOCKED } else { along + across }, after)
        })
    }
}

/// Adds the scores of four parallel lines, each given as `[on the edge, inside]`.
#[inline(always)]
fn sum_lines(line: impl Fn(usize) -> [f32; 2]) -> f32 {
    (line(0)[0] + line(1)[1]) + (line(2)[1] + line(3)[0])
}

impl Grid for Bitboards {
    type Board = u64;
    const KEY_IS_FREE: bool = true;

    fn node_cost(&self) -> u64 {
        1
    }

    #[inline(always)]
    fn moves(&self, board: u64) -> [(f32, u64); 4] {
        let transposed = transpose(board);
        let [left, right] = self.left_and_right(board, transposed);
        let [up, down] = self.left_and_right(transposed, board);
        [up, (right.0, transpose(right.1)), down, (left.0, transpose(left.1))]
    }

    fn spawns(board: u64) -> impl Iterator<Item = [u64; 2]> {
        let mut empty = empty_marks(board);
        std::iter::from_fn(move || {
            let two = empty & empty.wrapping_neg();
            empty ^= two;
            (two != 0).then_some([board | two, board | two << 1])
        })
    }

    fn empty_cells(board: u64) -> u32 {
        empty_marks(board).count_ones()
    }

    fn key(board: u64) -> u64 {
        board
    }
}

fn table<T: std::fmt::Debug>(entry: impl Fn([u8; 4]) -> T) -> Box<[T; ROWS]> {
    let lines = (0..ROWS).map(|row| [0, 4, 8, 12].map(|shift| (row >> shift & 15) as u8));
    lines.map(entry).collect::<Vec<_>>().try_into().expect("one entry a row")
}

fn row(board: u64, index: usize) -> usize {
    usize::from((board >> (16 * index)) as u16)
}

/// The lowest bit of each empty cell.
fn empty_marks(board: u64) -> u64 {
    let folded = board | board >> 2;
    !(folded | folded >> 1) & 0x1111_1111_1111_1111
}

/// Swaps cells across the diagonal of each 2x2 block, then the blocks across the main one.
fn transpose(board: u64) -> u64 {
    let swap = |bits: u64, mask: u64, distance: u32| {
        let differing = (bits ^ bits >> distance) & mask;
        bits ^ differing ^ differing << distance
    };
    swap(swap(board, 0x0000_F0F0_0000_F0F0, 12), 0x0000_0000_FF00_FF00, 24)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{evaluate::TUNED, grid::AnyGrid};

    fn board_of(ranks: impl IntoIterator<Item = u8>) -> Board {
        let empty = Board::empty(4).unwrap();
        empty.cells().zip(ranks).fold(empty, |board, ((r, c), rank)| board.with_rank(r, c, rank))
    }

    fn assert_agrees_with_core(fast: &Bitboards, board: Board) {
        let Some(bits) = pack(&board) else { return };
        let slow = AnyGrid { weights: TUNED, size: 4 };
        for (fast, slow) in fast.moves(bits).into_iter().zip(slow.moves(board)) {
            assert_eq!(Some(fast.1), pack(&slow.1), "{board}");
            assert!(fast.0 == slow.0 || (fast.0 - slow.0).abs() < 4.0, "{board}");
        }
        assert_eq!(Bitboards::empty_cells(bits), AnyGrid::empty_cells(board));
    }

    #[test]
    fn every_row_slides_as_in_core() {
        let fast = Bitboards::new(&TUNED);
        for row in 0..ROWS {
            let ranks = [0, 4, 8, 12].map(|shift| (row >> shift & 15) as u8);
            assert_agrees_with_core(&fast, board_of(ranks));
        }
    }

    #[test]
    fn whole_boards_move_and_spawn_as_in_core() {
        let fast = Bitboards::new(&TUNED);
        let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
        proptest!(config, |(ranks in prop::array::uniform16(prop_oneof![0..3u8, 0..12u8]))| {
            let board = board_of(ranks);
            assert_agrees_with_core(&fast, board);
            let slow = AnyGrid::spawns(board).map(|pair| pair.map(|b| pack(&b).unwrap()));
            prop_assert!(Bitboards::spawns(pack(&board).unwrap()).eq(slow));
        });
    }

    #[test]
    fn a_board_that_could_make_65536_is_not_packed() {
        assert!(pack(&board_of([15, 14])).is_some());
        assert_eq!(pack(&board_of([15, 15])), None);
        assert_eq!(pack(&board_of([15, 14, 14])), None);
    }
}
