//! The rules of 4x4, for many games at once.
//!
//! A vector holds one cell of every game, and a game keeps the same *lane* in all 16 vectors. Lanes
//! cannot branch, so each `if` of the rules is a comparison, which gives a mask, and a `select`.
//!
//! Everything that touches a vector must be inlined into the function that `dispatch!` compiles for
//! each instruction set. That is why this code has `#[inline(always)]`, and loops where closures
//! would be usual.

use fearless_simd::{i16x32, mask8x32, prelude::*, u8x16, u8x32, u16x16};
use twenty48_core::{Board, Direction};

/// The number of games that are played at once. It is the same for every instruction set.
pub(super) const LANES: usize = 32;

/// One byte for each game.
pub(super) type Bytes<S> = u8x32<S>;
/// One signed 16-bit number for each game.
pub(super) type Words<S> = i16x32<S>;
/// One truth value for each game.
pub(super) type Mask<S> = mask8x32<S>;

/// The cells of each row, from the left.
pub(super) const ROWS: [[usize; 4]; 4] =
    [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]];
/// The cells of each column, from the top.
pub(super) const COLUMNS: [[usize; 4]; 4] =
    [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];

/// The *weight* of each rank: a 16th of its cube, so that the largest tiles count for most.
pub(super) const WEIGHTS: [u8; 16] = [0, 0, 1, 2, 4, 8, 14, 21, 32, 46, 63, 83, 108, 137, 172, 211];

/// The bits in the fraction that picks a new tile's cell. Times 16 cells, it still fits in a `u16`.
pub(super) const PLACE_BITS: u32 = 12;

/// One new tile for each game.
pub(super) struct NewTiles {
    /// How far along the empty cells the tile lands, as a fraction of [`PLACE_BITS`] bits.
    pub(super) places: [u16; LANES],
    pub(super) ranks: [u8; LANES],
}

/// The boards of all the games.
#[derive(Clone, Copy)]
pub(super) struct Boards<S: Simd> {
    /// The rank in each cell, row by row: 0 for no tile, 1 for a 2, 2 for a 4, and so on.
    pub(super) cells: [Bytes<S>; 16],
}

impl<S: Simd> Boards<S> {
    /// Puts the same board in every lane.
    #[inline(always)]
    pub(super) fn splat(simd: S, board: &Board) -> Self {
        let mut cells = [Bytes::splat(simd, 0); 16];
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = Bytes::splat(simd, board.rank(index / 4, index % 4));
        }
        Self { cells }
    }

    /// Returns the board in the first lane.
    #[inline(always)]
    pub(super) fn first(&self) -> Board {
        let mut board = Board::empty(4).expect("4 is a size");
        for (index, cell) in self.cells.iter().enumerate() {
            board = board.with_rank(index / 4, index % 4, cell[0]);
        }
        board
    }

    /// Returns a vector of zeros.
    #[inline(always)]
    pub(super) fn zero(&self) -> Bytes<S> {
        Bytes::splat(self.cells[0].simd, 0)
    }

    #[inline(always)]
    pub(super) fn count_empty(&self) -> Bytes<S> {
        let mut count = self.zero();
        for cell in &self.cells {
            count = increment(count, cell.simd_eq(0));
        }
        count
    }

    #[inline(always)]
    pub(super) fn equals(&self, other: &Self) -> Mask<S> {
        let mut differences = self.zero();
        for index in 0..16 {
            differences |= self.cells[index] ^ other.cells[index];
        }
        differences.simd_eq(0)
    }

    /// Returns the lanes in which a cell shares a side with one that holds `rank`.
    #[inline(always)]
    pub(super) fn touches(&self, row: usize, col: usize, rank: Bytes<S>) -> Mask<S> {
        let index = 4 * row + col;
        let mut found = Mask::splat(rank.simd, false);
        if row > 0 {
            found |= self.cells[index - 4].simd_eq(rank);
        }
        if row < 3 {
            found |= self.cells[index + 4].simd_eq(rank);
        }
        if col > 0 {
            found |= self.cells[index - 1].simd_eq(rank);
        }
        if col < 3 {
            found |= self.cells[index + 1].simd_eq(rank);
        }
        found
    }

    /// Takes the boards of `other` in the lanes of `mask`.
    #[inline(always)]
    pub(super) fn replace(&mut self, mask: Mask<S>, other: &Self) {
        for index in 0..16 {
            self.cells[index] = mask.select(other.cells[index], self.cells[index]);
        }
    }

    /// Returns the afterstates of a move. A direction is only an order in which to read the cells.
    #[inline(always)]
    pub(super) fn slide(&self, direction: Direction) -> Self {
        let (lines, is_backward) = match direction {
            Direction::Up => (COLUMNS, false),
            Direction::Right => (ROWS, true),
            Direction::Down => (COLUMNS, true),
            Direction::Left => (ROWS, false),
        };
        // With a loop here, the compiler copies the boards through memory.
        let mut after = *self;
        after.slide_cells(lines[0], is_backward);
        after.slide_cells(lines[1], is_backward);
        after.slide_cells(lines[2], is_backward);
        after.slide_cells(lines[3], is_backward);
        after
    }

    #[inline(always)]
    fn slide_cells(&mut self, [a, b, c, d]: [usize; 4], is_backward: bool) {
        let [a, b, c, d] = if is_backward {
            [d, c, b, a]
        } else {
            [a, b, c, d]
        };
        let cells = &mut self.cells;
        [cells[a], cells[b], cells[c], cells[d]] =
            slide_line([cells[a], cells[b], cells[c], cells[d]]);
    }

    /// Adds a tile to each board that has an empty cell.
    #[inline(always)]
    pub(super) fn spawn(&mut self, tiles: &NewTiles) {
        let simd = self.cells[0].simd;
        // The fraction times the number of empty cells needs 16 bits, and so two vectors.
        let (low, high) = self.count_empty().widen();
        let (low_places, high_places) = tiles.places.split_at(LANES / 2);
        let low = (low * u16x16::from_slice(simd, low_places)) >> PLACE_BITS;
        let high = (high * u16x16::from_slice(simd, high_places)) >> PLACE_BITS;
        let place = low.narrow(high);

        let ranks = Bytes::load_array(simd, tiles.ranks);
        let mut empty_cells_passed = self.zero();
        for cell in &mut self.cells {
            let is_empty = cell.simd_eq(0);
            *cell |= only(ranks, is_empty & empty_cells_passed.simd_eq(place));
            empty_cells_passed = increment(empty_cells_passed, is_empty);
        }
    }

    /// Turns each board so that its heaviest edge is the top, and its heavier side the left.
    #[inline(always)]
    pub(super) fn turn_to_top_left(&mut self) {
        let (top, bottom) = (self.weight(ROWS[0]), self.weight(ROWS[3]));
        let (left, right) = (self.weight(COLUMNS[0]), self.weight(COLUMNS[3]));
        let mirrors = right.simd_gt(left);
        let flips = bottom.simd_gt(top);
        let transposes = left.max(right).simd_gt(top.max(bottom));
        for &[a, b, c, d] in &ROWS {
            self.swap(mirrors, a, d);
            self.swap(mirrors, b, c);
        }
        for &[a, b, c, d] in &COLUMNS {
            self.swap(flips, a, d);
            self.swap(flips, b, c);
        }
        for (one, other) in [(1, 4), (2, 8), (3, 12), (6, 9), (7, 13), (11, 14)] {
            self.swap(transposes, one, other);
        }
    }

    /// Returns the sum of the [`WEIGHTS`] of the tiles in one line.
    #[inline(always)]
    fn weight(&self, line: [usize; 4]) -> Bytes<S> {
        let mut sum = self.zero();
        for index in line {
            sum = sum.saturating_add(look_up(WEIGHTS, self.cells[index]));
        }
        sum
    }

    /// Swaps two cells in the lanes of `mask`.
    #[inline(always)]
    fn swap(&mut self, mask: Mask<S>, one: usize, other: usize) {
        let difference = only(self.cells[one] ^ self.cells[other], mask);
        self.cells[one] ^= difference;
        self.cells[other] ^= difference;
    }
}

/// Slides one line of each game toward index 0, as [`twenty48_core::slide_line`] does.
#[inline(always)]
fn slide_line<S: Simd>(mut line: [Bytes<S>; 4]) -> [Bytes<S>; 4] {
    // The gaps close first, so that tiles which can merge are neighbours.
    for index in [2, 1, 0] {
        let is_gap = line[index].simd_eq(0);
        remove(&mut line, index, is_gap);
    }
    for index in [0, 1, 2] {
        let merges = line[index].simd_eq(line[index + 1]) & !line[index].simd_eq(0);
        line[index] = increment(line[index], merges);
        remove(&mut line, index + 1, merges);
    }
    line
}

/// Removes the cell at `index` in the lanes of `mask`, and closes the gap with the later cells.
#[inline(always)]
fn remove<S: Simd>(line: &mut [Bytes<S>; 4], index: usize, mask: Mask<S>) {
    for cell in index..3 {
        line[cell] = mask.select(line[cell + 1], line[cell]);
    }
    line[3] = only(line[3], !mask);
}

/// Adds 1 in the lanes of `mask`. A true lane has all its bits set, which is -1.
#[inline(always)]
fn increment<S: Simd>(bytes: Bytes<S>, mask: Mask<S>) -> Bytes<S> {
    bytes - mask.to_vector().cast_unsigned()
}

/// Keeps the lanes of `mask`, and sets the others to 0.
#[inline(always)]
pub(super) fn only<S: Simd>(bytes: Bytes<S>, mask: Mask<S>) -> Bytes<S> {
    bytes & mask.to_vector().cast_unsigned()
}

/// Returns the entry of `table` for each lane. An index past the end gets the last entry.
#[inline(always)]
pub(super) fn look_up<S: Simd>(table: [u8; 16], indices: Bytes<S>) -> Bytes<S> {
    let table = Bytes::block_splat(u8x16::load_array(indices.simd, table));
    table.swizzle_dyn_within_blocks(indices.min(15))
}

#[inline(always)]
pub(super) fn widen<S: Simd>(bytes: Bytes<S>) -> Words<S> {
    let (low, high) = bytes.widen();
    low.combine(high).cast_signed()
}

/// Returns the lanes in which `one` is greater than `other`.
#[inline(always)]
pub(super) fn exceeds<S: Simd>(one: Words<S>, other: Words<S>) -> Mask<S> {
    let (one_low, one_high) = one.split();
    let (other_low, other_high) = other.split();
    (one_low.simd_gt(other_low)).narrow(one_high.simd_gt(other_high))
}

/// Sets the lanes of `mask` to the lowest number.
#[inline(always)]
pub(super) fn rule_out<S: Simd>(words: Words<S>, mask: Mask<S>) -> Words<S> {
    let (low, high) = mask.widen();
    let lowest = Words::splat(words.simd, i16::MIN);
    words
        .simd
        .combine_mask16x16(low, high)
        .select(lowest, words)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn every_line_slides_as_it_does_in_the_game() {
        // These are all the tiles that a game on 4x4 can make.
        const RANKS: usize = 18;
        let line_of =
            |number: usize| [0, 1, 2, 3].map(|cell| (number / RANKS.pow(cell) % RANKS) as u8);
        for first in (0..RANKS.pow(4)).step_by(LANES) {
            let slid = dispatch!(Level::new(), simd => {
                let cell = |index: usize| Bytes::from_fn(simd, |lane| line_of(first + lane)[index]);
                slide_line([0, 1, 2, 3].map(cell)).map(|cell| cell.to_array())
            });
            for lane in 0..LANES {
                let mut expected = line_of(first + lane);
                twenty48_core::slide_line(&mut expected, |_, _| {});
                assert_eq!(slid.map(|cell| cell[lane]), expected);
            }
        }
    }

    #[test]
    fn new_tiles_fall_evenly_on_the_empty_cells() {
        let board: Board = "2 0 8 16/4 64 0 256/8 32 16 64/0 16 8 0".parse().unwrap();
        let mut counts = std::collections::HashMap::new();
        for place in 0..1 << PLACE_BITS {
            let tiles = NewTiles {
                places: [place; LANES],
                ranks: [2; LANES],
            };
            let spawned = dispatch!(Level::new(), simd => {
                let mut boards = Boards::splat(simd, &board);
                boards.spawn(&tiles);
                boards.first()
            });
            *counts.entry(spawned).or_insert(0) += 1;
        }
        for (row, col) in board.empty_cells() {
            assert_eq!(counts[&board.with_rank(row, col, 2)], (1 << PLACE_BITS) / 4);
        }
    }
}
