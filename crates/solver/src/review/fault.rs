//! What one move does to a board that another does not. Each fault is checked on both boards.

use twenty48_core::{Board, Cell, Direction};

use super::shape::{self, corner, tile};
use crate::engine::sudden_death_chance;
use crate::search::SearchBoard;

/// Smaller tiles come and go, wherever they stand.
const LARGE: u64 = 32;
/// Two chances differ if they are this far apart.
const CLEAR: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    /// The next tile ends the game with this chance. It lands beside the tiles.
    Fatal(f64),
    LeavesCorner,
    StaysOutOfCorner,
    /// The next tile can force the tile out of its corner.
    Exposes,
    /// A smaller tile, or a gap, comes between two on the edge.
    Splits {
        by: u64,
    },
    LeavesEdge,
    Parts,
    Buries,
    MissesMerge,
    /// The better move brings the two tiles into line.
    MissesLineUp,
    /// The empty cells after each move. The better one merges the tiles.
    Crowds([u32; 2]),
    Unknown,
}

/// The tiles that a fault is about, and the move after which they stand in these cells.
pub(super) type Found = (Fault, Vec<Cell>, Option<Direction>);

pub(super) struct Comparison {
    before: Board,
    played: Direction,
    better: Direction,
    bad: Board,
    good: Board,
}

impl Comparison {
    pub(super) fn new(before: Board, played: Direction, better: Direction) -> Self {
        Self {
            before,
            played,
            better,
            bad: before.after(played),
            good: before.after(better),
        }
    }

    /// The gravest fault that holds.
    pub(super) fn fault(&self) -> Found {
        let checks: [&dyn Fn() -> Option<Found>; 11] = [
            &|| self.fatal(),
            &|| self.corner(),
            &|| self.missed_merge(LARGE),
            &|| self.split_edge(),
            &|| self.left_edge(),
            &|| self.parted(),
            &|| self.buried(),
            &|| self.missed_line_up(LARGE / 2),
            &|| self.crowded(),
            &|| self.missed_merge(4),
            &|| self.missed_line_up(2),
        ];
        checks
            .iter()
            .find_map(|check| check())
            .unwrap_or((Fault::Unknown, Vec::new(), None))
    }

    fn after_played(&self, fault: Fault, cells: impl Into<Vec<Cell>>) -> Option<Found> {
        Some((fault, cells.into(), Some(self.played)))
    }

    fn fatal(&self) -> Option<Found> {
        let chance = sudden_death_chance(&self.bad);
        let last = self
            .bad
            .empty_cells()
            .next()
            .filter(|_| chance > sudden_death_chance(&self.good) + CLEAR)?;
        self.after_played(
            Fault::Fatal(chance),
            shape::neighbours(&self.bad, last).collect::<Vec<_>>(),
        )
    }

    fn corner(&self) -> Option<Found> {
        let top = self.before.top_tile();
        corner(&self.good).filter(|_| top >= LARGE / 2 && self.bad.top_tile() == top)?;
        let anywhere = self
            .before
            .cells()
            .find(|&cell| tile(&self.before, cell) == top)?;
        match (corner(&self.before), corner(&self.bad)) {
            (Some(cell), None) => Some((Fault::LeavesCorner, vec![cell], None)),
            (None, None) => Some((Fault::StaysOutOfCorner, vec![anywhere], None)),
            (_, Some(cell))
                if shape::forced_out(&self.bad) > shape::forced_out(&self.good) + CLEAR =>
            {
                self.after_played(Fault::Exposes, [cell])
            }
            _ => None,
        }
    }

    fn missed_merge(&self, least: u64) -> Option<Found> {
        let largest = |way| shape::merges(&self.before, way).first().copied();
        let value = |pair: Option<[Cell; 2]>| pair.map_or(0, |[cell, _]| tile(&self.before, cell));
        let missed = largest(self.better);
        (value(missed) >= least && value(missed) > value(largest(self.played))).then_some((
            Fault::MissesMerge,
            missed?.into(),
            None,
        ))
    }

    fn split_edge(&self) -> Option<Found> {
        // Each cell on an edge that holds less than the large tiles on both its sides.
        let dips = |board: &Board| {
            let threes = shape::edges(board).into_iter().flat_map(|edge| {
                edge.windows(3)
                    .map(|three| [three[0], three[1], three[2]])
                    .collect::<Vec<_>>()
            });
            let depth = |[a, between, b]: [Cell; 3]| {
                let sides = tile(board, a).min(tile(board, b));
                if sides >= LARGE / 2 && 2 * tile(board, between) < sides {
                    sides
                } else {
                    0
                }
            };
            threes.map(|three| (depth(three), three)).max()
        };
        let (depth, [a, between, b]) = dips(&self.bad)?;
        let was_there = depth <= dips(&self.before)?.0
            && tile(&self.before, between) == tile(&self.bad, between);
        let is_new = depth > dips(&self.good)?.0 && !was_there;
        self.after_played(
            Fault::Splits {
                by: tile(&self.bad, between),
            },
            [a, b],
        )
        .filter(|_| is_new)
    }

    fn left_edge(&self) -> Option<Found> {
        let largest_inside = |board: &Board| {
            let inside = |line: usize| (1..board.size() - 1).contains(&line);
            let cells = board
                .cells()
                .filter(|&(row, col)| inside(row) && inside(col));
            cells.map(|cell| (tile(board, cell), cell)).max()
        };
        let (value, cell) = largest_inside(&self.bad)?;
        let least = LARGE.max(self.before.top_tile() / 4);
        let is_new =
            value > largest_inside(&self.good)?.0 && value > largest_inside(&self.before)?.0;
        self.after_played(Fault::LeavesEdge, [cell])
            .filter(|_| is_new && value >= least)
    }

    fn parted(&self) -> Option<Found> {
        let values = |board: &Board, pair: [Cell; 2]| pair.map(|cell| tile(board, cell));
        let count =
            |board: &Board, value| board.cells().filter(|&it| tile(board, it) == value).count();
        let is_parted = |&pair: &[Cell; 2]| {
            let both @ [high, low] = values(&self.before, pair);
            let touch = |board: &Board| shape::touching(board).any(|it| values(board, it) == both);
            let survive = both
                .iter()
                .all(|&it| count(&self.bad, it) == count(&self.before, it));
            high >= LARGE && 4 * low >= high && survive && touch(&self.good) && !touch(&self.bad)
        };
        let parted = shape::touching(&self.before).filter(is_parted);
        Some((
            Fault::Parts,
            parted
                .max_by_key(|&pair| values(&self.before, pair))?
                .into(),
            None,
        ))
    }

    fn buried(&self) -> Option<Found> {
        let [were, are, would_be] = [&self.before, &self.bad, &self.good].map(shape::buried);
        let cell = are
            .iter()
            .find(|cell| !were.contains(cell) && !would_be.contains(cell))?;
        self.after_played(Fault::Buries, [*cell])
            .filter(|_| are.len() > would_be.len())
    }

    fn missed_line_up(&self, least: u64) -> Option<Found> {
        let pair = shape::best_pair(&self.good)?;
        let ready = shape::best_pair(&self.bad).map_or(0, |[cell, _]| tile(&self.bad, cell));
        let merged = shape::merges(&self.before, self.played);
        let made = merged
            .first()
            .map_or(0, |&[cell, _]| tile(&self.before, cell));
        let value = tile(&self.good, pair[0]);
        (value >= least && value > ready.max(made))
            .then(|| (Fault::MissesLineUp, pair.into(), Some(self.better)))
    }

    fn crowded(&self) -> Option<Found> {
        let empty @ [left, otherwise] = [self.bad, self.good].map(SearchBoard::count_empty);
        let merges = shape::merges(&self.before, self.better);
        (left < otherwise).then(|| (Fault::Crowds(empty), merges.concat(), None))
    }
}
