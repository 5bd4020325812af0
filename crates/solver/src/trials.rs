//! Playing on from a move, many times and with little search, to see how often the game is lost.

use std::sync::atomic::AtomicBool;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Bitboard, Board};

use crate::handmade::{HandMade, upright};
use crate::moves::Moves;
use crate::network::Network;
use crate::search::{Aim, Budget, Cost, LOST, Search};
use crate::table::Table;

/// A trial is this many moves long.
pub(crate) const HORIZON: u32 = 100;
/// A trial ends early, as safe, with this many empty cells or with less than this danger.
const ROOMY: u32 = 10;
const CALM: Cost = LOST / 12;
/// With no more empty cells than this, the hand-made evaluation looks ahead.
const TIGHT: u32 = 5;

const NO_LOOKAHEAD: Budget = Budget { base: 0, limit: 0 };
const ONE_PASS: Budget = Budget { base: 0, limit: u64::MAX };

#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub(crate) trials: u32,
    pub(crate) losses: u32,
}

/// What became of a trial on one board.
enum Step<B> {
    Lost,
    Safe,
    MovedTo(B),
}

pub(crate) struct Trials<'a> {
    pub(crate) table: &'a mut Table,
    pub(crate) cancel: &'a AtomicBool,
    /// No further trial begins after the time of this many nodes.
    pub(crate) nodes: u64,
}

impl Trials<'_> {
    pub(crate) fn by_hand(&mut self, after: &Board) -> Tally {
        tally(upright(after).0, 400, self.nodes, |board, spent| {
            let cells = board.count_empty() + 1;
            if cells >= ROOMY {
                return Step::Safe;
            }
            let mut evaluation = HandMade::around(&board);
            let mut search = Search::new(&mut evaluation, self.table, self.cancel);
            let budget = if cells <= TIGHT { ONE_PASS } else { NO_LOOKAHEAD };
            let ranking = search.rank(board, budget, Aim::Choose);
            *spent += search.spent();
            ranking.first().map_or(Step::Lost, |&(_, way)| Step::MovedTo(board.after(way)))
        })
    }

    pub(crate) fn by_network(&mut self, after: Bitboard, network: &mut Network) -> Tally {
        tally(after, 64, self.nodes, |board, spent| {
            let mut search = Search::new(network, self.table, self.cancel);
            let ranking = search.rank(board, ONE_PASS, Aim::Choose);
            *spent += search.spent();
            match ranking.first() {
                None => Step::Lost,
                Some(&(danger, _)) if danger < CALM => Step::Safe,
                Some(&(_, way)) => Step::MovedTo(board.after(way)),
            }
        })
    }
}

/// Every move gets the same seeds, so that luck tells them apart as little as it can.
fn tally<B: Moves>(
    start: B,
    most_trials: u32,
    nodes: u64,
    mut step: impl FnMut(B, &mut u64) -> Step<B>,
) -> Tally {
    let (mut trials, mut losses, mut spent) = (0, 0, 0);
    while trials < most_trials && spent < nodes {
        let (mut after, mut random) = (start, Xoshiro256PlusPlus::seed_from_u64(trials.into()));
        for _ in 0..HORIZON {
            let place = random.next_u32() % after.count_empty();
            let spawned = after.spawns().nth(place as usize).expect("the cell was counted");
            match step(spawned[usize::from(random.next_u32().is_multiple_of(10))], &mut spent) {
                Step::MovedTo(next) => after = next,
                Step::Safe => break,
                Step::Lost => {
                    losses += 1;
                    break;
                }
            }
        }
        trials += 1;
    }
    Tally { trials, losses }
}
