//! Monte Carlo rollouts: playing on from a move many times, to count how often the game is lost.

use std::ops::Range;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::Spawn;

use crate::search::SearchBoard;

/// A risk is the chance of losing within this many moves, so a rollout is this long.
pub const HORIZON: u32 = 100;

/// The result of some rollouts from one afterstate.
#[derive(Clone, Copy)]
pub(super) struct Rollouts {
    pub(super) count: u32,
    pub(super) losses: u32,
}

impl Rollouts {
    /// Returns the share of the rollouts that were lost.
    pub(super) fn risk(self) -> f64 {
        f64::from(self.losses) / f64::from(self.count)
    }
}

/// What a rollout's policy does on one board.
pub(super) enum Step<B> {
    /// There is no legal move.
    Lost,
    /// The rollout ends early, and counts as survived.
    Safe,
    /// The policy moved, and this is the afterstate.
    MovedTo(B),
}

/// Plays one rollout from the afterstate `start` for each of `seeds`, but begins no more once they
/// have taken `most_time`. A `policy` that searches adds its time, in nodes, to its second
/// argument.
///
/// Callers give every move the same seeds. With these common random numbers, a difference between
/// two moves owes as little as possible to luck, and a board always gets the same risk.
pub(super) fn run<B: SearchBoard>(
    start: B,
    seeds: Range<u32>,
    most_time: u64,
    mut policy: impl FnMut(B, &mut u64) -> Step<B>,
) -> Rollouts {
    let mut rollouts = Rollouts {
        count: 0,
        losses: 0,
    };
    let mut time_spent = 0;
    for seed in seeds {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        let mut afterstate = start;
        for _ in 0..HORIZON {
            match policy(spawn(afterstate, &mut random), &mut time_spent) {
                Step::MovedTo(next) => afterstate = next,
                Step::Safe => break,
                Step::Lost => {
                    rollouts.losses += 1;
                    break;
                }
            }
        }
        rollouts.count += 1;
        if time_spent >= most_time {
            break;
        }
    }
    rollouts
}

/// Adds a random new tile to `afterstate`.
#[inline(always)]
pub fn spawn<B: SearchBoard>(afterstate: B, random: &mut impl Rng) -> B {
    let place = random.next_u32() % afterstate.count_empty();
    let two_and_four = afterstate
        .spawns()
        .nth(place as usize)
        .expect("the cell was counted");
    let is_four = random.next_u32().is_multiple_of(Spawn::TILES_PER_FOUR);
    two_and_four[usize::from(is_four)]
}
