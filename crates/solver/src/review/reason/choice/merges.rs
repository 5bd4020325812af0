//! Differences in the merges that two moves make, or make possible.
//!
//! A *chain* is a run of moves that each merge the result of the last one: two 32s make a 64, which
//! is lined up with another 64, and so on.

use twenty48_core::{Board, Cell, Direction};

use super::{Candidate, Choice};
use crate::review::reason::afterstate::{Afterstate, Pair, Placed};
use crate::review::reason::difference::Difference;
use crate::shape::{self, LEAST_USEFUL_PAIR, corner};

/// Chains are followed for at most this many merges. The limit bounds the search on large boards.
const LONGEST_CHAIN: u32 = 8;
/// Each further merge of a chain doubles the tile, but a new tile may get in its way. So the stake
/// grows by only this factor.
const CHAIN_GROWTH: f64 = 1.6;
/// A chain is worth naming if it makes a tile of at least this value.
const LEAST_CHAIN_END: u64 = 32;
/// A merge that is only put off has this share of the stake of one that is lost.
const PUT_OFF_SHARE: f64 = 0.25;
/// A merge that comes too soon has this share of the value that it makes as its stake.
const TOO_SOON_SHARE: f64 = 0.1;

/// A pair that a move merges or leaves lined up.
struct Opportunity {
    pair: Pair,
    is_merged: bool,
    /// This bit set holds the values of the tiles that the pair leads to. Each value is one bit
    /// already.
    makes: u64,
}

impl Opportunity {
    /// Returns the *gain*: the largest tile that this opportunity leads to, and that none of
    /// `others` leads to in as few merges. There is none if `others` has the same pair.
    fn gain_over(&self, others: &[Opportunity]) -> Option<u64> {
        let mut only_here = self.makes;
        for other in others {
            if is_same(other.pair, self.pair) {
                return None;
            }
            if other.pair.value() >= self.pair.value() {
                only_here &= !other.makes;
            }
        }
        only_here.checked_ilog2().map(|rank| 1 << rank)
    }

    /// Returns the stake of leading to a tile of value `gain`.
    fn stake(&self, gain: u64) -> f64 {
        let made = 2 * self.pair.value();
        let further_merges = (gain / made).ilog2();
        made as f64 * CHAIN_GROWTH.powi(further_merges as i32)
    }
}

impl Choice {
    /// Returns the pairs that the better move merges or lines up, and the move played does not.
    pub(super) fn missed_pairs(&self) -> Vec<Candidate> {
        let played = opportunities(&self.played);
        let better = opportunities(&self.better);
        // The move played is not blamed for missing a pair if it has a more valuable one of its
        // own.
        let own_stakes = played
            .iter()
            .filter_map(|it| Some(it.stake(it.gain_over(&better)?)));
        let own_stake = own_stakes.fold(0.0, f64::max);

        let mut candidates = Vec::new();
        for opportunity in &better {
            if let Some(gain) = opportunity.gain_over(&played) {
                let candidate = self.lost(opportunity, gain);
                candidates.extend(candidate.filter(|it| it.stake > own_stake));
            } else if opportunity.is_merged
                && played.iter().any(|it| is_same(it.pair, opportunity.pair))
            {
                candidates.extend(self.put_off(opportunity.pair));
            }
        }
        candidates
    }

    /// Describes a pair that the move played neither merges nor leaves lined up, so that it loses
    /// `gain`. Returns `None` for a chain that is too small to name.
    fn lost(&self, opportunity: &Opportunity, gain: u64) -> Option<Candidate> {
        let pair = opportunity.pair;
        let was_lined_up = pair.was_lined_up(&self.before);
        let is_chain = gain > 2 * pair.value();
        if is_chain && gain < LEAST_CHAIN_END {
            return None;
        }
        let difference = if is_chain {
            Difference::MissesChain {
                pair,
                was_lined_up,
                end: gain,
            }
        } else if opportunity.is_merged {
            Difference::MissesMerge {
                pair,
                stays_lined_up: false,
            }
        } else {
            Difference::MissesLineUp { pair, was_lined_up }
        };
        Some(Candidate {
            difference,
            stake: opportunity.stake(gain),
        })
    }

    /// Returns a candidate if the move played merges a pair out of line with the tile that the
    /// result should join next, and the better move leaves that pair lined up.
    pub(super) fn early_merge(&self) -> Option<Candidate> {
        let board = &self.played.board;
        let waiting = self.better.lined_up();
        for Placed { tile, cell } in self.played.tiles.iter().copied() {
            let Some(pair) = tile.halves() else {
                continue;
            };
            let mut directions = Direction::ALL.into_iter();
            if pair.value() < LEAST_USEFUL_PAIR
                || !waiting.iter().any(|&it| is_same(it, pair))
                || directions.any(|toward| shape::partner(board, cell, toward).is_some())
            {
                continue;
            }
            let mut others = self.played.tiles.iter().map(|it| it.tile);
            if let Some(equal) = others.find(|&it| it != tile && it.value == tile.value) {
                return Some(Candidate {
                    difference: Difference::MergesTooSoon { pair, equal },
                    stake: TOO_SOON_SHARE * tile.value as f64,
                });
            }
        }
        None
    }

    /// Describes a pair that the better move merges, and the move played only leaves lined up.
    /// Returns `None` if the pair is small, or the move played merges as much.
    fn put_off(&self, pair: Pair) -> Option<Candidate> {
        let merges_as_much = self.played.merged().any(|it| it.value() >= pair.value());
        if merges_as_much || pair.value() < LEAST_USEFUL_PAIR {
            return None;
        }
        Some(Candidate {
            difference: Difference::MissesMerge {
                pair,
                stays_lined_up: true,
            },
            stake: PUT_OFF_SHARE * 2.0 * pair.value() as f64,
        })
    }
}

/// Returns the pairs that a move merges, and then those that it leaves lined up.
fn opportunities(afterstate: &Afterstate) -> Vec<Opportunity> {
    let mut opportunities = Vec::new();
    for pair in afterstate.merged() {
        // If the merged tile starts a chain, it is also in one of the pairs below.
        opportunities.push(Opportunity {
            pair,
            is_merged: true,
            makes: 2 * pair.value(),
        });
    }
    for pair in afterstate.lined_up() {
        let cells = [pair.first, pair.second].map(|tile| afterstate.cell_of(tile));
        let mut makes = 2 * pair.value();
        if let [Some(first), Some(second)] = cells {
            makes |= chain(&afterstate.board, first, second, LONGEST_CHAIN);
        }
        opportunities.push(Opportunity {
            pair,
            is_merged: false,
            makes,
        });
    }
    opportunities
}

/// Returns the bit set of values made by merging the tiles in two cells, then the result with its
/// equal, and so on, one merge a move. New tiles are ignored, and no move may give up the corner.
fn chain(board: &Board, one: Cell, other: Cell, merges_left: u32) -> u64 {
    if merges_left == 0 {
        return 0;
    }
    let is_in_row = one.0 == other.0;
    let directions = if is_in_row {
        [Direction::Left, Direction::Right]
    } else {
        [Direction::Up, Direction::Down]
    };
    let has_corner = corner(board).is_some();
    let mut makes = 0;
    for direction in directions {
        let after = board.slide(direction).board;
        if has_corner && corner(&after).is_none() {
            continue;
        }
        // Of three equal tiles in a line, each direction merges another two.
        let mut merges = board.merges(direction).into_iter();
        let Some(merge) = merges.find(|it| it.from.contains(&one) && it.from.contains(&other))
        else {
            continue;
        };
        makes |= merge.value;
        for toward in Direction::ALL {
            if let Some(partner) = shape::partner(&after, merge.to, toward) {
                makes |= chain(&after, merge.to, partner, merges_left - 1);
            }
        }
    }
    makes
}

fn is_same(one: Pair, other: Pair) -> bool {
    one == other || (one.first == other.second && one.second == other.first)
}
