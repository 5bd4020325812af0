//! Finds the differences between two moves on one board, and picks the one that matters most.
//!
//! A tile that can end the game comes first, and then the corner. The other differences compete by
//! their *stake*: roughly, the value of the tiles that they put at risk. Mere room comes last.
//!
//! The weights and limits in these modules were set by reading the reasons for the mistakes of
//! real and simulated games on their boards. They decide which true statement is made, and never
//! whether a move is a mistake.

mod corner;
mod layout;
mod lookahead;
mod merges;
mod room;

use twenty48_core::{Board, Direction};

use super::afterstate::Afterstate;
use super::difference::Difference;
use crate::review::Cause;

/// A board, with what each of the two moves makes of it.
pub(super) struct Choice {
    before: Board,
    played: Afterstate,
    better: Afterstate,
}

/// A difference that holds, and how much it matters.
struct Candidate {
    difference: Difference,
    /// The stake is in tile values. Making a 64 has a stake of 64.
    stake: f64,
}

impl Choice {
    pub(super) fn new(before: Board, played: Direction, better: Direction) -> Self {
        Self {
            before,
            played: Afterstate::new(&before, played),
            better: Afterstate::new(&before, better),
        }
    }

    pub(super) fn main_difference(&self) -> Difference {
        if let Some(difference) = self.fatal().or_else(|| self.lost_corner()) {
            return difference;
        }
        let (small_pairs, useful_pairs): (Vec<_>, Vec<_>) = self
            .missed_pairs()
            .into_iter()
            .partition(|it| it.difference.cause() == Cause::Space);
        let small_pair = highest(small_pairs).map(|it| it.difference);
        self.highest_stake(highest(useful_pairs))
            .or_else(|| self.lost_room(small_pair))
            .unwrap_or(Difference::Unexplained)
    }

    /// Returns the difference with the highest stake. Of two equal stakes, the one that is listed
    /// first wins.
    fn highest_stake(&self, missed_pair: Option<Candidate>) -> Option<Difference> {
        let mut candidates = vec![
            missed_pair,
            self.dead_end(),
            self.left_edge(),
            self.risked_corner(),
            self.risked_edge(),
        ];
        // A tidy board is of no use to a player who is about to run out of moves.
        if !self.runs_out_of_merges() {
            candidates.extend([
                self.parted_tiles(),
                self.tile_in_middle(),
                self.gap_in_edge(),
                self.trapped_tile(),
                self.early_merge(),
            ]);
        }
        let best = highest(candidates.into_iter().flatten())?;
        Some(best.difference)
    }
}

/// Returns the first of the candidates with the highest stake.
fn highest(candidates: impl IntoIterator<Item = Candidate>) -> Option<Candidate> {
    let candidates = candidates.into_iter();
    candidates.min_by(|one, other| other.stake.total_cmp(&one.stake))
}
