//! Why a move was worse than another: one sentence, which is checked against the board.

use twenty48_core::{Board, Cell, Direction};

use crate::engine::fatal_share;
use crate::search::Moves;

/// Smaller tiles come and go, wherever they stand.
const LARGE: u64 = 32;

/// The first of the known causes that holds.
pub(crate) fn why(board: &Board, played: Direction, better: Direction) -> Option<String> {
    let (before, bad, good) = (board, &board.after(played), &board.after(better));
    let top = before.top_tile();

    let (fatal, otherwise) = (fatal_share(bad), fatal_share(good));
    if fatal == 1.0 && otherwise < 1.0 {
        return Some(format!("After {played}, any new tile ends the game."));
    }
    if fatal > otherwise + 0.05 {
        return Some(format!(
            "After {played}, the next tile ends the game {:.0}% of the time.",
            100.0 * fatal
        ));
    }
    if top >= LARGE
        && is_cornered(before)
        && is_cornered(good)
        && !is_cornered(bad)
        && bad.top_tile() == top
    {
        return Some(format!("It pulls the {top} out of its corner."));
    }
    let [missed, made] = [better, played].map(|direction| largest_merge(before, direction));
    if missed >= LARGE && missed > made {
        return Some(format!("It misses the merge of the two {}s.", missed / 2));
    }
    let [were, are, would_be] = [before, bad, good].map(buried);
    if are.len() > were.len().max(would_be.len())
        && let Some(&(row, col)) = are.iter().find(|cell| !were.contains(cell))
    {
        return Some(format!("It buries a {} among much larger tiles.", bad.tile(row, col)));
    }
    let ranks = (LARGE.ilog2()..=top.ilog2()).rev();
    let mut pairs =
        ranks.flat_map(|high| (high - 2..=high).rev().map(move |low| (1 << high, 1 << low)));
    let is_parted = |&pair: &(u64, u64)| {
        let survive = [pair.0, pair.1].iter().all(|&tile| count(bad, tile) == count(before, tile));
        survive && touch(before, pair) && touch(good, pair) && !touch(bad, pair)
    };
    if let Some((high, low)) = pairs.find(is_parted) {
        return Some(match high == low {
            true => format!("It parts the two {high}s."),
            false => format!("It parts the {low} from the {high}."),
        });
    }
    let [left, otherwise] = [bad, good].map(|board| board.count_empty());
    let cells = if left == 1 { "cell" } else { "cells" };
    (left < otherwise && left <= 3)
        .then(|| format!("It leaves {left} empty {cells}, where {better} leaves {otherwise}."))
}

fn is_cornered(board: &Board) -> bool {
    let ends = [0, board.size() - 1];
    ends.iter().any(|&row| ends.iter().any(|&col| board.tile(row, col) == board.top_tile()))
}

fn largest_merge(board: &Board, direction: Direction) -> u64 {
    let paths = board.paths(direction);
    let merges = paths.windows(2).filter(|pair| pair[0].to == pair[1].to);
    merges.map(|pair| 2 * board.tile(pair[0].from.0, pair[0].from.1)).max().unwrap_or(0)
}

/// The tiles up to 8 whose neighbours are all at least four times as large, and 16 or more.
fn buried(board: &Board) -> Vec<Cell> {
    let is_buried = |&(row, col): &Cell| {
        let tile = board.tile(row, col);
        (2..=8).contains(&tile)
            && neighbours(board, (row, col)).all(|next| next >= (4 * tile).max(16))
    };
    board.cells().filter(is_buried).collect()
}

fn count(board: &Board, tile: u64) -> usize {
    board.cells().filter(|&(row, col)| board.tile(row, col) == tile).count()
}

/// Whether two tiles of these values stand side by side.
fn touch(board: &Board, (one, other): (u64, u64)) -> bool {
    board.cells().any(|cell| {
        board.tile(cell.0, cell.1) == one && neighbours(board, cell).any(|next| next == other)
    })
}

fn neighbours(board: &Board, (row, col): Cell) -> impl Iterator<Item = u64> {
    let beside = board.cells().filter(move |&(r, c)| r.abs_diff(row) + c.abs_diff(col) == 1);
    beside.map(|(row, col)| board.tile(row, col))
}

#[cfg(test)]
mod tests {
    use twenty48_core::Direction::{Down, Left, Right, Up};

    use super::*;

    #[test]
    fn each_cause_is_named_only_where_it_holds() {
        for (board, played, better, expected) in [
            (
                "2 16 32/64 128 256/0 16 64",
                Left,
                Down,
                Some("After left, any new tile ends the game."),
            ),
            (
                "2 16 32/64 128 4/0 16 64",
                Left,
                Down,
                Some("After left, the next tile ends the game 90% of the time."),
            ),
            (
                "512 8 0 0/4 0 2 0/0 0 0 0/0 0 0 0",
                Down,
                Left,
                Some("It pulls the 512 out of its corner."),
            ),
            (
                "512 32 32 4/2 4 8 2/4 0 0 0/8 0 2 0",
                Up,
                Left,
                Some("It misses the merge of the two 32s."),
            ),
            (
                "2 0 0 64/32 0 0 0/0 0 0 0/0 0 0 128",
                Left,
                Right,
                Some("It buries a 2 among much larger tiles."),
            ),
            (
                "256 16 8 4/128 2 0 0/0 4 0 0/0 0 0 0",
                Right,
                Left,
                Some("It parts the 128 from the 256."),
            ),
            ("2 4 0 0/0 0 0 0/0 0 0 0/0 0 0 0", Down, Right, None),
        ] {
            assert_eq!(
                why(&board.parse().unwrap(), played, better).as_deref(),
                expected,
                "{board}"
            );
        }
    }
}
