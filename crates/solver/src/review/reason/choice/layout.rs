//! Differences in how the large tiles lie: along one edge, side by side, with no small tile among
//! them. Large tiles that lie so can merge later, and leave the rest of the board free.

use twenty48_core::{Board, Cell, Direction};

use super::corner::CLEARLY_MORE_FORCED;
use super::lookahead::forced_chance;
use super::{Candidate, Choice, highest};
use crate::review::reason::afterstate::{Afterstate, Placed, Tile};
use crate::review::reason::difference::Difference;
use crate::shape::{
    self, LARGE, are_neighbours, edge_values, is_in_middle, is_on_edge, main_edge, neighbours,
    opposite,
};

/// A tile is much larger than another if it is at least this many times its value.
const MUCH_LARGER: u64 = 4;

// Each stake below is this share of the value of a tile.
/// The tile leaves the main edge.
const OFF_EDGE_SHARE: f64 = 1.0;
/// The tile is the smaller of two that end up apart.
const APART_SHARE: f64 = 0.5;
/// The tile ends up in the middle.
const MIDDLE_SHARE: f64 = 0.4;
/// The tile is the second largest on a main edge that has a gap.
const GAP_SHARE: f64 = 0.1;
/// The tile is the smallest of those around a trapped one.
const TRAP_SHARE: f64 = 0.5;

impl Choice {
    /// Returns a candidate if a large tile leaves the main edge, where the better move keeps it.
    pub(super) fn left_edge(&self) -> Option<Candidate> {
        let edge = main_edge(&self.before)?;
        let is_on_it = |cell| is_on_edge(&self.before, cell, edge);
        let leaves = |placed: &Placed| {
            placed.tile.merged_with.is_none()
                && is_on_it(placed.tile.origin)
                && !is_on_it(placed.cell)
                && self.better.cell_of(placed.tile).is_some_and(is_on_it)
        };
        let tile = large_tiles(&self.played).find(leaves)?.tile;
        Some(Candidate {
            difference: Difference::LeavesEdge {
                tile,
                edge,
                was_full: is_full(&self.before, edge),
            },
            stake: OFF_EDGE_SHARE * tile.value as f64,
        })
    }

    /// Returns a candidate if the next move may have to take a large tile off the main edge.
    pub(super) fn risked_edge(&self) -> Option<Candidate> {
        let edge = main_edge(&self.played.board)?;
        let chance = |board: &Board, cell: Cell| {
            forced_chance(board, |board, direction| {
                // Only a move away from the edge takes tiles off it.
                direction == opposite(edge) && {
                    let mut paths = board.paths(direction).into_iter();
                    paths.any(|path| path.from == cell && path.to != cell)
                }
            })
        };
        let is_on_it = |cell: &Cell| is_on_edge(&self.before, *cell, edge);
        for Placed { tile, cell } in large_tiles(&self.played).filter(|it| is_on_it(&it.cell)) {
            let Some(better_cell) = self.better.cell_of(tile).filter(is_on_it) else {
                continue;
            };
            let played_chance = chance(&self.played.board, cell);
            if played_chance < CLEARLY_MORE_FORCED {
                continue;
            }
            let better_chance = chance(&self.better.board, better_cell);
            let added_chance = played_chance - better_chance;
            if added_chance >= CLEARLY_MORE_FORCED {
                return Some(Candidate {
                    difference: Difference::RisksEdge {
                        tile,
                        edge,
                        better_is_safe: better_chance == 0.0,
                    },
                    stake: added_chance * OFF_EDGE_SHARE * tile.value as f64,
                });
            }
        }
        None
    }

    /// Returns a candidate if the move played leaves an empty cell on the main edge, and the better
    /// move leaves that edge full and with no pair. A move along such an edge shifts none of its
    /// tiles.
    pub(super) fn gap_in_edge(&self) -> Option<Candidate> {
        let edge = main_edge(&self.better.board)?;
        if is_full(&self.played.board, edge) || !is_locked(&self.better.board, edge) {
            return None;
        }
        let is_on_it = |cell| is_on_edge(&self.before, cell, edge);
        let mut on_edge = self.better.tiles.iter().filter(|it| is_on_it(it.cell));
        let tile = on_edge.next()?.tile;
        let second = on_edge.next()?.tile;
        if !self.played.cell_of(tile).is_some_and(is_on_it) {
            return None;
        }
        Some(Candidate {
            difference: Difference::LeavesGap { tile, edge },
            stake: GAP_SHARE * second.value as f64,
        })
    }

    /// Returns a candidate if one of the largest tiles ends up in the middle, and the better move
    /// leaves it on an edge.
    pub(super) fn tile_in_middle(&self) -> Option<Candidate> {
        let tile = largest_only_in_middle(&self.played, &self.better)?;
        let other_way = largest_only_in_middle(&self.better, &self.played);
        let is_among_largest = MUCH_LARGER * tile.value >= self.before.top_tile();
        if !is_among_largest || other_way.is_some_and(|it| it.value >= tile.value) {
            return None;
        }
        let was_in_middle = tile.merged_with.is_some() || is_in_middle(&self.before, tile.origin);
        Some(Candidate {
            difference: Difference::InMiddle {
                tile,
                was_in_middle,
            },
            stake: MIDDLE_SHARE * tile.value as f64,
        })
    }

    /// Returns a candidate if two large tiles that belong together are side by side only after the
    /// better move.
    pub(super) fn parted_tiles(&self) -> Option<Candidate> {
        let parted = only_together(&self.better, &self.played)?;
        let other_way = only_together(&self.played, &self.better);
        if other_way.is_some_and(|it| it.smaller.value >= parted.smaller.value) {
            return None;
        }
        let Neighbours { larger, smaller } = parted;
        let both_existed = larger.merged_with.or(smaller.merged_with).is_none();
        let difference = match self.new_wedge(larger, smaller) {
            Some(wedge) => Difference::Wedges {
                wedge,
                larger,
                smaller,
            },
            None => Difference::Apart {
                larger,
                smaller,
                were_together: both_existed && are_neighbours(larger.origin, smaller.origin),
            },
        };
        // The further apart their values are, the longer it is until they can merge.
        let closeness = 2.0 * smaller.value as f64 / larger.value as f64;
        Some(Candidate {
            difference,
            stake: APART_SHARE * closeness * smaller.value as f64,
        })
    }

    /// Returns the small tile that the move played pushes into the one cell between two others.
    fn new_wedge(&self, larger: Tile, smaller: Tile) -> Option<Tile> {
        let board = &self.played.board;
        let from = self.played.cell_of(larger)?;
        let to = self.played.cell_of(smaller)?;
        let between = Direction::ALL.into_iter().find_map(|direction| {
            let next = shape::step(board, from, direction)?;
            (shape::step(board, next, direction)? == to).then_some(next)
        })?;
        let wedge = self.played.tile_in(between)?;
        let is_new = wedge.origins().all(|origin| {
            !are_neighbours(origin, larger.origin) || !are_neighbours(origin, smaller.origin)
        });
        (is_new && wedge.value < smaller.value).then_some(wedge)
    }

    /// Returns a candidate if a small tile is trapped only after the move played, which also traps
    /// more tiles in all.
    pub(super) fn trapped_tile(&self) -> Option<Candidate> {
        let trapped_after = |afterstate: &Afterstate| {
            let tiles = afterstate.tiles.iter();
            let walls = tiles.filter_map(|it| trap_wall(&afterstate.board, it.cell));
            walls.sum::<u64>()
        };
        if trapped_after(&self.played) <= trapped_after(&self.better) {
            return None;
        }
        let mut candidates = Vec::new();
        for &Placed { tile, cell } in &self.played.tiles {
            let Some(wall) = trap_wall(&self.played.board, cell) else {
                continue;
            };
            let mut outcomes = self.better.tiles.iter().filter(|placed| {
                let mut origins = placed.tile.origins();
                origins.any(|origin| tile.origins().any(|it| it == origin))
            });
            if outcomes.any(|it| trap_wall(&self.better.board, it.cell).is_some()) {
                continue;
            }
            let was_trapped =
                tile.merged_with.is_none() && trap_wall(&self.before, tile.origin).is_some();
            candidates.push(Candidate {
                difference: Difference::Traps { tile, was_trapped },
                stake: TRAP_SHARE * wall as f64,
            });
        }
        highest(candidates)
    }
}

/// Two large tiles that stand side by side.
struct Neighbours {
    larger: Tile,
    smaller: Tile,
}

/// Returns the largest two tiles that belong together, and are side by side after one move but not
/// after the other. A tile belongs with the next larger value on the board.
fn only_together(together: &Afterstate, apart: &Afterstate) -> Option<Neighbours> {
    for smaller in large_tiles(together) {
        let values = together.tiles.iter().map(|it| it.tile.value);
        let next_value = values.filter(|&it| it > smaller.tile.value).min();
        let Some(apart_cell) = apart.cell_of(smaller.tile) else {
            continue;
        };
        // The smaller tile is as well off beside another tile of that value, or beside its equal.
        let is_still_paired = neighbours(&apart.board, apart_cell).any(|cell| {
            let value = shape::tile(&apart.board, cell);
            Some(value) == next_value || value == smaller.tile.value
        });
        if is_still_paired {
            continue;
        }
        // The larger tile misses nothing if it has another neighbour of the smaller one's value.
        let lacks_such_neighbour = |cell: Cell| {
            let mut around = neighbours(&apart.board, cell);
            around.all(|it| shape::tile(&apart.board, it) != smaller.tile.value)
        };
        let larger = large_tiles(together).find(|it| {
            Some(it.tile.value) == next_value
                && are_neighbours(it.cell, smaller.cell)
                && apart.cell_of(it.tile).is_some_and(lacks_such_neighbour)
        });
        if let Some(larger) = larger {
            return Some(Neighbours {
                larger: larger.tile,
                smaller: smaller.tile,
            });
        }
    }
    None
}

/// Returns the largest of the large tiles that are in the middle after one move, and not after the
/// other.
fn largest_only_in_middle(inside: &Afterstate, outside: &Afterstate) -> Option<Tile> {
    let board = &inside.board;
    let placed = large_tiles(inside).find(|placed| {
        let other_cell = outside.cell_of(placed.tile);
        is_in_middle(board, placed.cell) && other_cell.is_some_and(|it| !is_in_middle(board, it))
    })?;
    Some(placed.tile)
}

/// Returns the value of the smallest neighbour, if the cell holds a small tile with only much
/// larger ones around it.
fn trap_wall(board: &Board, cell: Cell) -> Option<u64> {
    let value = shape::tile(board, cell);
    let around = neighbours(board, cell).map(|it| shape::tile(board, it));
    let wall = around.min()?;
    (value < LARGE && wall >= MUCH_LARGER * value).then_some(wall)
}

/// Returns the large tiles, the largest first.
fn large_tiles(afterstate: &Afterstate) -> impl Iterator<Item = Placed> {
    let tiles = afterstate.tiles.iter().copied();
    tiles.take_while(|placed| placed.tile.value >= LARGE)
}

fn is_full(board: &Board, edge: Direction) -> bool {
    edge_values(board, edge).all(|value| value != 0)
}

/// Returns whether the edge is full, and no two of its tiles can merge.
fn is_locked(board: &Board, edge: Direction) -> bool {
    let mut side_by_side = edge_values(board, edge).zip(edge_values(board, edge).skip(1));
    is_full(board, edge) && side_by_side.all(|(one, other)| one != other)
}
