//! What one move does well, for a hint.

use std::fmt;

use twenty48_core::{Board, Direction};

use super::afterstate::{Afterstate, Pair, Placed, Tile};
use super::difference::LEAST_CORNER_TILE;
use super::names::{Medium, Names};
use crate::Symmetry;
use crate::odds::sudden_death_chance;
use crate::shape::{LEAST_USEFUL_PAIR, corner, is_corner, is_on_edge};

/// The most useful true thing to say of one move. A purpose displays as a short clause with no
/// subject and no full stop, to follow "Sliding left ".
///
/// ```
/// use twenty48_core::Direction::Left;
/// use twenty48_solver::Purpose;
///
/// let board = "256 64 64 8/2 4 2 0/2 0 0 0/0 0 0 0".parse()?;
/// assert_eq!(Purpose::of(&board, Left).to_string(), "merges the two 64s");
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Purpose {
    board: Board,
    merit: Merit,
}

/// The kinds of thing that a move can do well.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Merit {
    OnlyMove,
    /// After every other move, the new tile can end the game.
    OnlySafeMove,
    /// The largest tile was in no corner, and now is.
    TakesCorner(Tile),
    KeepsCorner(Tile),
    Merges(Pair),
    LinesUp(Pair),
    KeepsLinedUp(Pair),
    /// The largest tile does not move.
    KeepsInPlace(Tile),
    /// The largest tile moves to the edge that the move slides toward.
    ReachesEdge {
        tile: Tile,
        edge: Direction,
    },
    /// This is true of every move, so it is the last resort.
    Gathers {
        edge: Direction,
    },
}

impl Purpose {
    /// Describes a move that is legal on `board`.
    pub fn of(board: &Board, direction: Direction) -> Self {
        Self {
            board: *board,
            merit: main_merit(board, direction),
        }
    }

    /// Returns the same clause for a screen reader. Each tile is given with its place on the board
    /// before the move, counted from 1.
    pub fn spoken(&self) -> String {
        self.clause(Medium::Spoken)
    }

    fn clause(&self, medium: Medium) -> String {
        let names = Names::new(&self.board, Symmetry::IDENTITY, medium);
        match self.merit {
            Merit::OnlyMove => "is the only move".into(),
            Merit::OnlySafeMove => "is the only move that cannot end the game".into(),
            Merit::TakesCorner(tile) => format!("puts {} in a corner", names.tile(tile)),
            Merit::KeepsCorner(tile) => format!("keeps {} in its corner", names.tile(tile)),
            Merit::Merges(pair) => format!("merges {}", names.pair(pair)),
            Merit::LinesUp(pair) => format!("lines up {}", names.pair(pair)),
            Merit::KeepsLinedUp(pair) => format!("keeps {} lined up", names.pair(pair)),
            Merit::KeepsInPlace(tile) => format!("keeps {} in place", names.tile(tile)),
            Merit::ReachesEdge { tile, edge } => {
                format!("moves {} to the {}", names.tile(tile), names.edge(edge))
            }
            Merit::Gathers { edge } => format!("packs the tiles toward the {}", names.edge(edge)),
        }
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.clause(Medium::Written))
    }
}

/// Returns the merit to name. Staying in the game comes first, then what the move does for large
/// tiles, then for small ones.
fn main_merit(before: &Board, direction: Direction) -> Merit {
    let other_moves = before.legal_moves().filter(|&other| other != direction);
    let others: Vec<Board> = other_moves.map(|it| before.slide(it).board).collect();
    if others.is_empty() {
        return Merit::OnlyMove;
    }
    let after = Afterstate::new(before, direction);
    let can_end = |afterstate: &Board| sudden_death_chance(afterstate) > 0.0;
    if !can_end(&after.board) && others.iter().all(can_end) {
        return Merit::OnlySafeMove;
    }

    let for_corner = corner_merit(before, &after);
    let corner_matters = before.top_tile() >= LEAST_CORNER_TILE;
    if let Some(merit @ Merit::TakesCorner(_)) = for_corner
        && corner_matters
    {
        return merit;
    }
    if let Some(merit) = pair_merit(before, &after, LEAST_USEFUL_PAIR) {
        return merit;
    }
    let others_lose_corner = others.iter().all(|other| corner(other).is_none());
    if let Some(merit) = for_corner
        && corner_matters
        && others_lose_corner
    {
        return merit;
    }
    pair_merit(before, &after, 0)
        .or(for_corner)
        .or_else(|| largest_tile_merit(&after, direction))
        .unwrap_or(Merit::Gathers { edge: direction })
}

fn corner_merit(before: &Board, after: &Afterstate) -> Option<Merit> {
    let Placed { tile, cell } = after.cornered()?;
    if tile.merged_with.is_some() {
        // The merge that makes a new largest tile says more.
        return None;
    }
    if cell == tile.origin {
        return Some(Merit::KeepsCorner(tile));
    }
    (!is_corner(before, tile.origin)).then_some(Merit::TakesCorner(tile))
}

/// Returns the largest pair, from `least_value` up, that the move merges or leaves lined up.
fn pair_merit(before: &Board, after: &Afterstate, least_value: u64) -> Option<Merit> {
    let merged = after.merged().find(|pair| pair.value() >= least_value);
    let merged_value = merged.map_or(0, |pair| pair.value());
    let mut lined_up = after.lined_up().into_iter();
    // A merge is plainer to see, so a line-up must be of larger tiles than the merge makes.
    match lined_up.find(|pair| pair.value() >= least_value && pair.value() > 2 * merged_value) {
        Some(pair) if pair.was_lined_up(before) => Some(Merit::KeepsLinedUp(pair)),
        Some(pair) => Some(Merit::LinesUp(pair)),
        None => merged.map(Merit::Merges),
    }
}

fn largest_tile_merit(after: &Afterstate, direction: Direction) -> Option<Merit> {
    let Placed { tile, cell } = *after.tiles.first()?;
    if cell == tile.origin {
        return Some(Merit::KeepsInPlace(tile));
    }
    let edge = direction;
    is_on_edge(&after.board, cell, edge).then_some(Merit::ReachesEdge { tile, edge })
}
