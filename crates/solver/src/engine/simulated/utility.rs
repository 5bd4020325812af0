//! What a simulated player thinks of an afterstate: a weighted sum of things that people look for.
//!
//! Most terms are counted in bytes, which is twice as fast as in 16 bits. A count that could pass
//! 255 saturates there.

use fearless_simd::prelude::*;

use super::lanes::{Boards, Bytes, COLUMNS, ROWS, WEIGHTS, Words, look_up, only, widen};
use super::styles::Style;

/// The *height* of each rank: half its square, so that disorder matters more among large tiles.
const HEIGHTS: [u8; 16] = [0, 1, 2, 5, 8, 13, 18, 25, 32, 41, 50, 61, 72, 85, 98, 113];
/// The weight of each cell of the top two rows, in eighths. It is greatest in the corner.
const NEARNESS: [i16; 8] = [24, 12, 6, 3, 8, 4, 2, 1];
/// How serious a jam is, by the number of empty cells.
const CROWDING: [u8; 16] = [0, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Returns the utility of each afterstate. Terms that the style ignores are skipped, for speed.
#[inline(always)]
pub(super) fn utility<S: Simd>(boards: &Boards<S>, style: &Style) -> Words<S> {
    let empty_cells = boards.count_empty();
    let mut utility = widen(empty_cells) * style.empty_cells;
    if style.disorder != 0 {
        utility -= disorder(boards, style.snakes) * style.disorder;
    }
    if style.corner != 0 {
        utility += corner(boards) * style.corner;
    }
    if style.chains != 0 {
        utility += widen(chains(boards)) * style.chains;
    }
    if style.pairs != 0 || style.roughness != 0 || style.jam != 0 {
        let Neighbours { pairs, roughness } = Neighbours::of(boards);
        utility += widen(pairs) * style.pairs - widen(roughness) * style.roughness;
        if style.jam != 0 {
            utility -= widen(jam(boards, pairs, empty_cells)) * style.jam;
        }
    }
    utility
}

/// Sums over every two tiles that share a line, with at most empty cells between them.
struct Neighbours<S: Simd> {
    /// The sum of the ranks of the equal pairs, with each pair's rank counted once.
    pairs: Bytes<S>,
    /// The sum of the differences in rank between neighbours.
    roughness: Bytes<S>,
}

impl<S: Simd> Neighbours<S> {
    #[inline(always)]
    fn of(boards: &Boards<S>) -> Self {
        let mut sums = Self {
            pairs: boards.zero(),
            roughness: boards.zero(),
        };
        for row in ROWS {
            sums.add_line(boards, row);
        }
        for column in COLUMNS {
            sums.add_line(boards, column);
        }
        sums
    }

    #[inline(always)]
    fn add_line(&mut self, boards: &Boards<S>, line: [usize; 4]) {
        let mut previous = boards.cells[line[0]];
        for &index in &line[1..] {
            let rank = boards.cells[index];
            let (lower, higher) = (rank.min(previous), rank.max(previous));
            let pair = only(rank, rank.simd_eq(previous));
            let step = only(higher - lower, !lower.simd_eq(0));
            self.pairs = self.pairs.saturating_add(pair);
            self.roughness = self.roughness.saturating_add(step);
            // An empty cell hands the previous tile on, because a slide would close the gap.
            previous = rank | only(previous, rank.simd_eq(0));
        }
    }
}

/// Returns the sum of every rise in height on the way from the top or from the left. A player who
/// `snakes` reads each lower row in the direction that rises less.
#[inline(always)]
fn disorder<S: Simd>(boards: &Boards<S>, snakes: bool) -> Words<S> {
    let mut heights = [boards.zero(); 16];
    for (height, &rank) in heights.iter_mut().zip(&boards.cells) {
        *height = look_up(HEIGHTS, rank);
    }
    let mut sum = widen(rises(&heights, ROWS[0]));
    for column in COLUMNS {
        sum += widen(rises(&heights, column));
    }
    for [a, b, c, d] in [ROWS[1], ROWS[2], ROWS[3]] {
        let mut least = rises(&heights, [a, b, c, d]);
        if snakes {
            least = least.min(rises(&heights, [d, c, b, a]));
        }
        sum += widen(least);
    }
    sum
}

/// Returns the sum of the rises along one line. That is at most two full heights, so it fits.
#[inline(always)]
fn rises<S: Simd>(heights: &[Bytes<S>; 16], line: [usize; 4]) -> Bytes<S> {
    let [a, b, c, d] = line;
    heights[b].saturating_sub(heights[a])
        + heights[c].saturating_sub(heights[b])
        + heights[d].saturating_sub(heights[c])
}

/// Returns the sum of each tile's weight, times its nearness to the corner.
#[inline(always)]
fn corner<S: Simd>(boards: &Boards<S>) -> Words<S> {
    let mut eighths = widen(boards.zero());
    for (index, nearness) in NEARNESS.into_iter().enumerate() {
        eighths += widen(look_up(WEIGHTS, boards.cells[index])) * nearness;
    }
    eighths >> 3
}

/// Returns the sum of the ranks of the tiles that touch both their equal and their double. Merging
/// such a tile can start a chain.
#[inline(always)]
fn chains<S: Simd>(boards: &Boards<S>) -> Bytes<S> {
    let mut sum = boards.zero();
    for row in 0..4 {
        for col in 0..4 {
            let rank = boards.cells[4 * row + col];
            let starts_chain = boards.touches(row, col, rank) & boards.touches(row, col, rank + 1);
            sum = sum.saturating_add(only(rank, starts_chain));
        }
    }
    sum
}

/// Returns the crowding of each board that is *jammed*: it has no pair, and a new 2 could not touch
/// another 2. This stands in for looking a move ahead, which is too slow for rollouts.
#[inline(always)]
fn jam<S: Simd>(boards: &Boards<S>, pairs: Bytes<S>, empty_cells: Bytes<S>) -> Bytes<S> {
    let mut is_jammed = pairs.simd_eq(0);
    let two = boards.zero() + 1;
    for row in 0..4 {
        for col in 0..4 {
            let is_empty = boards.cells[4 * row + col].simd_eq(0);
            is_jammed &= !(is_empty & boards.touches(row, col, two));
        }
    }
    only(look_up(CROWDING, empty_cells), is_jammed)
}

#[cfg(test)]
mod tests {
    use super::super::styles::{BEGINNER, CASUAL, GOOD};
    use super::*;

    /// The lanes wrap around silently, so this adds up the most that each term can be.
    #[test]
    fn no_utility_can_overflow() {
        let byte = i32::from(u8::MAX);
        let corner_eighths = i32::from(WEIGHTS[15]) * i32::from(NEARNESS.iter().sum::<i16>());
        assert!(corner_eighths <= i16::MAX.into());
        for style in [&BEGINNER, &CASUAL, &GOOD].into_iter().flatten() {
            let terms = [
                (style.empty_cells, 16),
                (style.pairs, byte),
                (style.chains, byte),
                (style.corner, corner_eighths / 8),
                (style.disorder, 8 * 2 * i32::from(HEIGHTS[15])),
                (style.roughness, byte),
                (style.jam, CROWDING[1].into()),
                (style.down, 1),
                (style.right, 1),
                (style.noise, byte),
            ];
            let most: i32 = (terms.iter())
                .map(|&(weight, term)| i32::from(weight) * term)
                .sum();
            assert!(most < i16::MAX.into(), "{most}");
        }
    }
}
