//! Monte Carlo rollouts: playing on from a move many times, to count how often the game is lost.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::Spawn;

use crate::search::SearchBoard;

/// A risk is the chance of losing within this many moves, so a rollout is this long.
pub const HORIZON: u32 = 100;

/// The result of some rollouts from one afterstate.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) rollouts: u32,
    pub(super) losses: u32,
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

/// Plays rollouts from the afterstate `start`, until there are `most_rollouts` of them or they have
/// taken `most_time`. A `policy` that searches adds its time, in nodes, to its second argument.
///
/// Every call uses the same seeds. With these common random numbers, a difference between two moves
/// owes as little as possible to luck, and a board always gets the same risk.
pub(super) fn tally<B: SearchBoard>(
    start: B,
    most_rollouts: u32,
    most_time: u64,
    mut policy: impl FnMut(B, &mut u64) -> Step<B>,
) -> Tally {
    let mut tally = Tally {
        rollouts: 0,
        losses: 0,
    };
    let mut time_spent = 0;
    while tally.rollouts < most_rollouts && time_spent < most_time {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(tally.rollouts.into());
        let mut afterstate = start;
        for _ in 0..HORIZON {
            match policy(spawn(afterstate, &mut random), &mut time_spent) {
                Step::MovedTo(next) => afterstate = next,
                Step::Safe => break,
                Step::Lost => {
                    tally.losses += 1;
                    break;
                }
            }
        }
        tally.rollouts += 1;
    }
    tally
}

/// Adds a random new tile to `afterstate`.
#[inline(always)]
fn spawn<B: SearchBoard>(afterstate: B, random: &mut impl Rng) -> B {
    let place = random.next_u32() % afterstate.count_empty();
    let two_and_four = afterstate
        .spawns()
        .nth(place as usize)
        .expect("the cell was counted");
    let is_four = random.next_u32().is_multiple_of(Spawn::TILES_PER_FOUR);
    two_and_four[usize::from(is_four)]
}
