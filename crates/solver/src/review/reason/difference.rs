//! The kinds of thing that can make the move played worse than the better one.
//!
//! Each kind is a statement about both moves, and is reported only if all of it is true.

use twenty48_core::Direction;

use super::afterstate::{Pair, Tile};
use crate::odds::EndingTile;
use crate::review::Cause;
use crate::shape::LEAST_USEFUL_PAIR;

/// While the largest tile is below this value, it does not matter where it stands.
pub(super) const LEAST_CORNER_TILE: u64 = 16;

/// What the move played does, and the better move does not. An edge is named by the direction that
/// slides toward it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Difference {
    /// The very next tile can end the game, and is less likely to after the better move.
    Fatal {
        played: EndingTile,
        better: Option<EndingTile>,
        /// A pair that the better move lines up, which is why no tile ends the game after it.
        lifeline: Option<Pair>,
    },
    /// The game is more likely to end within two more moves, even if they are the best ones.
    DeadEnd {
        played_chance: f64,
        better_chance: f64,
    },

    /// The largest tile leaves its corner. The better move leaves it there, or in another corner.
    LeavesCorner { tile: Tile, stays_put: bool },
    /// The largest tile stays out of the corners, and the better move puts it in one.
    MissesCorner { tile: Tile },
    /// After some new tiles, every move takes the largest tile out of its corner.
    RisksCorner { tile: Tile, better_is_safe: bool },

    /// A large tile leaves the edge that holds the largest one.
    LeavesEdge {
        tile: Tile,
        edge: Direction,
        was_full: bool,
    },
    /// After some new tiles, every move takes a large tile off that edge.
    RisksEdge {
        tile: Tile,
        edge: Direction,
        better_is_safe: bool,
    },
    /// That edge has an empty cell, and the better move leaves it full.
    LeavesGap { tile: Tile, edge: Direction },
    /// A large tile ends up on no edge, and the better move leaves it on one.
    InMiddle { tile: Tile, was_in_middle: bool },
    /// A smaller tile comes between two large ones, which the better move leaves side by side.
    Wedges {
        wedge: Tile,
        larger: Tile,
        smaller: Tile,
    },
    /// Two large tiles end up apart, and the better move leaves them side by side.
    Apart {
        larger: Tile,
        smaller: Tile,
        were_together: bool,
    },
    /// A small tile ends up with only much larger tiles around it.
    Traps { tile: Tile, was_trapped: bool },
    /// A pair merges, and the result is not lined up with its `equal`. The better move waits.
    MergesTooSoon { pair: Pair, equal: Tile },

    /// The better move merges a pair, and the move played does not.
    MissesMerge { pair: Pair, stays_lined_up: bool },
    /// The better move leaves a pair lined up, and the move played does not.
    MissesLineUp { pair: Pair, was_lined_up: bool },
    /// The better move leaves a pair lined up, and the move played does not. Merge after merge can
    /// follow from that pair, until a tile of value `end` is made.
    MissesChain {
        pair: Pair,
        was_lined_up: bool,
        end: u64,
    },

    /// The board is nearly full and has no pair lined up. The better move leaves this one.
    NothingToMerge { pair: Pair },
    /// The move played leaves fewer empty cells.
    Crowds {
        played_empty: usize,
        better_empty: usize,
    },

    /// None of the other kinds holds.
    Unexplained,
}

impl Difference {
    pub(super) fn cause(&self) -> Cause {
        match self {
            Self::Fatal { .. } => Cause::Fatal,
            Self::LeavesCorner { .. } | Self::MissesCorner { .. } | Self::RisksCorner { .. } => {
                Cause::Corner
            }
            Self::LeavesEdge { .. }
            | Self::RisksEdge { .. }
            | Self::LeavesGap { .. }
            | Self::InMiddle { .. }
            | Self::Wedges { .. }
            | Self::Apart { .. }
            | Self::Traps { .. }
            | Self::MergesTooSoon { .. } => Cause::Order,
            Self::MissesMerge { pair, .. } | Self::MissesLineUp { pair, .. }
                if pair.value() < LEAST_USEFUL_PAIR =>
            {
                Cause::Space
            }
            Self::MissesMerge { .. } | Self::MissesLineUp { .. } | Self::MissesChain { .. } => {
                Cause::Merge
            }
            Self::DeadEnd { .. } | Self::NothingToMerge { .. } | Self::Crowds { .. } => {
                Cause::Space
            }
            Self::Unexplained => Cause::Other,
        }
    }

    /// Returns the tiles that the sentences about this difference name.
    pub(super) fn tiles(&self) -> Vec<Tile> {
        match *self {
            Self::LeavesCorner { tile, .. }
            | Self::MissesCorner { tile }
            | Self::RisksCorner { tile, .. }
            | Self::LeavesEdge { tile, .. }
            | Self::RisksEdge { tile, .. }
            | Self::LeavesGap { tile, .. }
            | Self::InMiddle { tile, .. }
            | Self::Traps { tile, .. } => vec![tile],
            Self::Wedges {
                wedge,
                larger,
                smaller,
            } => vec![wedge, larger, smaller],
            Self::Apart {
                larger, smaller, ..
            } => vec![larger, smaller],
            Self::MergesTooSoon { pair, equal } => vec![pair.first, pair.second, equal],
            Self::Fatal {
                lifeline: Some(pair),
                ..
            }
            | Self::MissesMerge { pair, .. }
            | Self::MissesLineUp { pair, .. }
            | Self::MissesChain { pair, .. }
            | Self::NothingToMerge { pair } => vec![pair.first, pair.second],
            Self::Fatal { lifeline: None, .. }
            | Self::DeadEnd { .. }
            | Self::Crowds { .. }
            | Self::Unexplained => Vec::new(),
        }
    }
}
