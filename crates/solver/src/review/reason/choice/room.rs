//! Differences in how near the board is to being full, and the game to its end.

use super::lookahead::ending_chance;
use super::{Candidate, Choice};
use crate::odds::ending_tile;
use crate::review::reason::difference::Difference;

/// A dead end is the end of the game within this many more moves. The sentence gives the number.
const DEAD_END_MOVES: usize = 2;
/// A dead end is named only if its chance is this much higher after the move played.
const CLEARLY_MORE_DEADLY: f64 = 0.08;
/// A board is nearly full if it has at most this many empty cells.
const NEARLY_FULL: usize = 3;

impl Choice {
    /// Returns a difference if the very next tile is more likely to end the game after the move
    /// played.
    pub(super) fn fatal(&self) -> Option<Difference> {
        let played = ending_tile(&self.played.board)?;
        let better = ending_tile(&self.better.board);
        if better >= Some(played) {
            return None;
        }
        let lifeline = match better {
            None => self.better.lined_up().first().copied(),
            Some(_) => None,
        };
        Some(Difference::Fatal {
            played,
            better,
            lifeline,
        })
    }

    /// Returns a candidate if the game is more likely to end soon after the move played. That puts
    /// every tile at stake.
    pub(super) fn dead_end(&self) -> Option<Candidate> {
        let played_chance = ending_chance(&self.played.board, DEAD_END_MOVES);
        if played_chance < CLEARLY_MORE_DEADLY {
            return None;
        }
        let better_chance = ending_chance(&self.better.board, DEAD_END_MOVES);
        let added_chance = played_chance - better_chance;
        if added_chance < CLEARLY_MORE_DEADLY {
            return None;
        }
        Some(Candidate {
            difference: Difference::DeadEnd {
                played_chance,
                better_chance,
            },
            // Squaring keeps a small chance from hiding a reason that the player can see.
            stake: added_chance.powi(2) * self.before.top_tile() as f64,
        })
    }

    /// Returns whether the move played leaves hardly any empty cell and no pair, where the better
    /// move leaves a pair.
    pub(super) fn runs_out_of_merges(&self) -> bool {
        self.played.empty_cells() < NEARLY_FULL
            && self.played.lined_up().is_empty()
            && !self.better.lined_up().is_empty()
    }

    /// Returns a difference if the move played leaves less room, or no way to make more, on a board
    /// that is short of it. `small_pair` is the pair of 2s or 4s that it misses, if there is one.
    pub(super) fn lost_room(&self, small_pair: Option<Difference>) -> Option<Difference> {
        let played_empty = self.played.empty_cells();
        let better_empty = self.better.empty_cells();
        let crowds = Difference::Crowds {
            played_empty,
            better_empty,
        };
        let is_half_full = 2 * played_empty <= self.before.size().pow(2);
        if is_half_full && better_empty >= played_empty + 2 {
            return Some(crowds);
        }
        if better_empty < played_empty || !is_half_full {
            return None;
        }
        let is_nearly_full = played_empty <= NEARLY_FULL;
        if is_nearly_full
            && self.played.lined_up().is_empty()
            && let Some(&pair) = self.better.lined_up().first()
        {
            return Some(Difference::NothingToMerge { pair });
        }
        if small_pair.is_some() {
            return small_pair;
        }
        // One cell more matters only when there are hardly any.
        (played_empty < NEARLY_FULL && better_empty > played_empty).then_some(crowds)
    }
}
