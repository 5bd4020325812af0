//! What one move does well, for a hint.

use std::fmt;

use twenty48_core::{Board, Direction};

use super::afterstate::{Afterstate, Placed};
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
    direction: Direction,
}

impl Purpose {
    /// Describes a move that is legal on `board`.
    pub fn of(board: &Board, direction: Direction) -> Self {
        Self {
            board: *board,
            direction,
        }
    }

    /// Returns the same clause for a screen reader. Each tile is given with its place on the board
    /// before the move, counted from 1.
    pub fn spoken(&self) -> String {
        self.clause(Medium::Spoken)
    }

    fn clause(&self, medium: Medium) -> String {
        let names = Names::new(&self.board, Symmetry::IDENTITY, medium);
        main_merit(&self.board, self.direction, &names)
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.clause(Medium::Written))
    }
}

/// Returns the merit to name. Staying in the game comes first, then what the move does for large
/// tiles, then for small ones.
fn main_merit(before: &Board, direction: Direction, names: &Names) -> String {
    let other_moves = before.legal_moves().filter(|&other| other != direction);
    let others: Vec<Board> = other_moves.map(|it| before.slide(it).board).collect();
    if others.is_empty() {
        return "is the only move".into();
    }
    let after = Afterstate::new(before, direction);
    let can_end = |afterstate: &Board| sudden_death_chance(afterstate) > 0.0;
    if !can_end(&after.board) && others.iter().all(can_end) {
        return "is the only move that cannot end the game".into();
    }

    // If a merge made the tile in the corner, that merge says more.
    let cornered = after.cornered().filter(|it| it.tile.merged_with.is_none());
    let takes_corner = cornered
        .filter(|it| !is_corner(before, it.tile.origin))
        .map(|it| format!("puts {} in a corner", names.tile(it.tile)));
    let keeps_corner = cornered
        .filter(|it| it.cell == it.tile.origin)
        .map(|it| format!("keeps {} in its corner", names.tile(it.tile)));
    let corner_matters = before.top_tile() >= LEAST_CORNER_TILE;
    if corner_matters && let Some(merit) = takes_corner {
        return merit;
    }
    if let Some(merit) = pair_merit(before, &after, LEAST_USEFUL_PAIR, names) {
        return merit;
    }
    let others_lose_corner = others.iter().all(|other| corner(other).is_none());
    if corner_matters
        && others_lose_corner
        && let Some(merit) = keeps_corner
    {
        return merit;
    }
    pair_merit(before, &after, 0, names)
        .or(takes_corner)
        .or(keeps_corner)
        .or_else(|| largest_tile_merit(&after, direction, names))
        // This is true of every move, so it is the last resort.
        .unwrap_or_else(|| format!("packs the tiles toward the {}", names.edge(direction)))
}

/// Names the largest pair, from `least_value` up, that the move merges or leaves lined up.
fn pair_merit(
    before: &Board,
    after: &Afterstate,
    least_value: u64,
    names: &Names,
) -> Option<String> {
    let merged = after.merged().find(|pair| pair.value() >= least_value);
    let merged_value = merged.map_or(0, |pair| pair.value());
    let mut lined_up = after.lined_up().into_iter();
    // A merge is plainer to see, so a line-up must be of larger tiles than the merge makes.
    match lined_up.find(|pair| pair.value() >= least_value && pair.value() > 2 * merged_value) {
        Some(pair) if pair.was_lined_up(before) => {
            Some(format!("keeps {} lined up", names.pair(pair)))
        }
        Some(pair) => Some(format!("lines up {}", names.pair(pair))),
        None => merged.map(|pair| format!("merges {}", names.pair(pair))),
    }
}

fn largest_tile_merit(after: &Afterstate, direction: Direction, names: &Names) -> Option<String> {
    let Placed { tile, cell } = *after.tiles.first()?;
    if cell == tile.origin {
        return Some(format!("keeps {} in place", names.tile(tile)));
    }
    is_on_edge(&after.board, cell, direction).then(|| {
        format!(
            "moves {} to the {}",
            names.tile(tile),
            names.edge(direction)
        )
    })
}
