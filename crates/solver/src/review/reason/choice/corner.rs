//! Differences in whether the largest tile has a corner.

use twenty48_core::{Board, Direction};

use super::lookahead::forced_chance;
use super::{Candidate, Choice};
use crate::review::reason::difference::{Difference, LEAST_CORNER_TILE};
use crate::shape::{corner, is_corner};

/// A forced move is named only if its chance is this much higher after the move played.
pub(super) const CLEARLY_MORE_FORCED: f64 = 0.08;

impl Choice {
    /// Returns a difference if the better move leaves the largest tile in a corner, and the move
    /// played does not.
    pub(super) fn lost_corner(&self) -> Option<Difference> {
        let cornered = self.better.cornered()?;
        let tile = cornered.tile;
        if tile.value < LEAST_CORNER_TILE || self.played.cornered().is_some() {
            return None;
        }
        // If only one of the moves makes a larger tile, that merge is the difference.
        if self.played.cell_of(tile).is_none() || self.played.board.top_tile() > tile.value {
            return None;
        }
        if tile.merged_with.is_none() && is_corner(&self.before, tile.origin) {
            let stays_put = cornered.cell == tile.origin;
            return Some(Difference::LeavesCorner { tile, stays_put });
        }
        Some(Difference::MissesCorner { tile })
    }

    /// Returns a candidate if both moves leave the largest tile in a corner, but the next move may
    /// have to take it out.
    pub(super) fn risked_corner(&self) -> Option<Candidate> {
        let tile = self.played.cornered()?.tile;
        if tile.value < LEAST_CORNER_TILE || self.better.cornered()?.tile != tile {
            return None;
        }
        let loses_corner = |board: &Board, direction: Direction| {
            let after = board.slide(direction).board;
            corner(&after).is_none() && after.top_tile() == tile.value
        };
        let played_chance = forced_chance(&self.played.board, loses_corner);
        if played_chance < CLEARLY_MORE_FORCED {
            return None;
        }
        let better_chance = forced_chance(&self.better.board, loses_corner);
        let added_chance = played_chance - better_chance;
        if added_chance < CLEARLY_MORE_FORCED {
            return None;
        }
        Some(Candidate {
            difference: Difference::RisksCorner {
                tile,
                better_is_safe: better_chance == 0.0,
            },
            stake: added_chance * tile.value as f64,
        })
    }
}
