//! What tiles and edges are called, in writing and in speech.

use twenty48_core::{Board, Cell, Direction};

use super::afterstate::{Pair, Tile};
use crate::{Symmetry, shape};

/// How the words reach the player.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Medium {
    /// The player sees the board, so a tile's value is enough.
    Written,
    /// The player has only heard the board before the move, so each tile gets its place on that.
    Spoken,
}

/// Names things that were found on a turned board as they are on the real one.
pub(super) struct Names<'a> {
    /// The real board before the move.
    before: &'a Board,
    turn_back: Symmetry,
    medium: Medium,
}

impl<'a> Names<'a> {
    pub(super) fn new(before: &'a Board, turn_back: Symmetry, medium: Medium) -> Self {
        Self {
            before,
            turn_back,
            medium,
        }
    }

    /// Names a tile. The written name is "the 64", "a 64" if there are several, or "the merged 64".
    /// The spoken name is "the 64 now at row 1, column 2", or "the 64 made from the 32s now at row
    /// 1, column 2 and row 1, column 3".
    pub(super) fn tile(&self, tile: Tile) -> String {
        let value = tile.value;
        match (self.medium, tile.halves()) {
            (Medium::Spoken, None) => format!("the {value} now at {}", place(self.origin(tile))),
            (Medium::Spoken, Some(halves)) => {
                format!("the {value} made from {}", self.pair(halves))
            }
            (Medium::Written, Some(_)) => format!("the merged {value}"),
            (Medium::Written, None) if self.count(value) == 1 => format!("the {value}"),
            (Medium::Written, None) => format!("{} {value}", article(value)),
        }
    }

    /// Names a pair. The written name is "the two 64s", or "two 64s" if the board does not show
    /// just those. The spoken name is "the 64s now at row 1, column 2 and row 1, column 3".
    pub(super) fn pair(&self, pair: Pair) -> String {
        let value = pair.value();
        let both_exist = pair.existed();
        // The listener hears a tile that is on the board first, and otherwise the reading order.
        let mut tiles = [pair.first, pair.second];
        tiles.sort_by_key(|&tile| (tile.merged_with.is_some(), self.origin(tile)));
        let [first, second] = tiles;
        match self.medium {
            Medium::Written if both_exist && self.count(value) == 2 => format!("the two {value}s"),
            Medium::Written => format!("two {value}s"),
            Medium::Spoken if both_exist => format!(
                "the {value}s now at {} and {}",
                place(self.origin(first)),
                place(self.origin(second))
            ),
            Medium::Spoken => format!("{} and {}", self.tile(first), self.tile(second)),
        }
    }

    pub(super) fn edge(&self, edge: Direction) -> &'static str {
        shape::edge_name(self.turn_back.direction(edge))
    }

    fn origin(&self, tile: Tile) -> Cell {
        self.turn_back.cell(self.before, tile.origin)
    }

    /// Returns how many tiles of this value there are before the move.
    fn count(&self, value: u64) -> usize {
        let values = self.before.cells().map(|it| shape::tile(self.before, it));
        values.filter(|&it| it == value).count()
    }
}

fn place((row, col): Cell) -> String {
    format!("row {}, column {}", row + 1, col + 1)
}

/// Returns the article for a value, as in "an 8", "an 8192" and "a 16".
fn article(value: u64) -> &'static str {
    if value.to_string().starts_with('8') {
        "an"
    } else {
        "a"
    }
}
